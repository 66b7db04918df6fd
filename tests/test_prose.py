import re

import pandas as pd
import pytest
from helpers import BEAT, HIGHER

import hilo
from hilo import measures, plots
from hilo.directives import PAGE_HTML
from hilo.measures.intervals import estimate, tidy
from hilo.prose import ranking, seating, widgets, words


@pytest.mark.parametrize(
    ("bounded", "text"),
    [
        (estimate(93.73, 93.6, 93.9), "93.7"),
        (estimate(1.1538, 1.13, 1.18), "1.15"),
        (estimate(1.1538, 0.9, 1.4), "1.2"),
        (estimate(7.7, 2, 13), "8"),
        (estimate(-0.001, -0.3, 0.3), "0.0"),
        (estimate(0.00002, -0.0006, 0.0006), "0.0000"),
        (estimate(0.0042, 0.004, 0.0044), "0.0042"),
        (estimate(0, 0, 0), "0"),
        (estimate(), "–"),
    ],
)
def test_numbers_are_rounded_to_what_the_interval_supports(bounded, text):
    assert words.amount(bounded) == text


@pytest.mark.parametrize(("percent", "told"), [(False, words.amount), (True, words.percent)])
def test_a_sentence_and_a_chart_round_alike(percent, told):
    rows = {
        name: estimate(value, value - 0.002, value + 0.002)
        for name, value in {"large": 164.27, "middling": 21.46, "small": 0.06941}.items()
    }
    chart = plots.dots(tidy(rows, "name"), percent=percent)
    drawn = {text.get_text() for text in chart.figure.axes[0].texts}
    assert {told(row) for row in rows.values()} <= drawn


def test_a_column_has_the_same_decimals_all_the_way_down():
    shares = {
        "a": estimate(0.01, 0.009, 0.011),
        "b": estimate(0.0112, 0.011, 0.012),
        "c": estimate(),
    }
    assert list(words.column(tidy(shares, "name"), percent=True)) == ["1.0%", "1.1%", "–"]


def test_a_small_value_keeps_its_digits_beside_a_large_one():
    sips = {
        "large": estimate(164.3, 163, 165),
        "small": estimate(0.31, 0.29, 0.33),
        "negative": estimate(-0.62, -0.64, -0.6),
        "nothing": estimate(0, 0, 0),
    }
    assert list(words.column(tidy(sips, "name"))) == ["164", "0.31", "−0.62", "0"]


def test_no_comparative_inside_the_noise():
    phrases = ("{} more", "{} fewer", "level")
    assert words.by_sign(estimate(2, 1, 3), *phrases) == "2 more"
    assert words.by_sign(estimate(-2, -3, -1), *phrases) == "2 fewer"
    assert words.by_sign(estimate(2, -1, 5), *phrases) == "level"


def test_no_winner_inside_the_noise():
    found = {"A": (9, 7, 11), "A + B": (9, 7, 11), "C": (7, 5, 9), "D": (1, 0, 2)}
    rows = tidy({name: estimate(*row) for name, row in found.items()}, "name").set_index("name")
    assert words.first(measures.rank(rows)) == "<b>A</b> or <b>C</b> (too close to call)"
    assert words.last(measures.rank(rows)) == "<b>D</b>"
    clear = measures.rank(rows.drop("C"))
    assert words.first(clear) == "<b>A</b>"
    assert list(clear.apply(words.places, axis=1)) == ["1–2", "1–2", "3"]


def test_a_row_with_no_interval_is_no_rival():
    rows = pd.DataFrame({"sips": [21, 1], "low": [20, None], "high": [22, None]}, ["A", "B"])
    assert words.first(measures.rank(rows)) == "<b>A</b>"


def test_the_simplest_of_two_twins_is_named_at_either_end():
    rows = pd.DataFrame({"sips": 5, "low": 4, "high": 6}, ["A", "A + B"])
    assert words.first(measures.rank(rows)) == words.last(measures.rank(rows)) == "<b>A</b>"


def test_many_rivals_are_owned_up_to():
    rows = pd.DataFrame({"sips": [7, 6, 5], "low": 1, "high": 9}, ["A", "B", "C"])
    assert "too close to call" in words.first(measures.rank(rows))


@pytest.mark.parametrize(
    ("move", "best", "advised"),
    [(False, [4], []), (True, [4], ["4"]), (True, [2, 3], ["2", "3"]), (True, [], [])],
)
def test_a_seat_is_advised_only_where_it_stands_out_and_is_worth_the_move(move, best, advised):
    gap = {"low": 0.14, "high": 0.17, "most": 11, "saving": 1.59}
    advice = pd.DataFrame([{"variant": "A", "players": 9, "move": move, "best": best, **gap}])
    for text in (seating.where_to_sit(advice.iloc[0]), seating.seat_table(advice, {"A": "A"})):
        assert re.findall(r"(?:[Ss]eat|or) (\d)", text) == advised
        assert "1.6" in text or not advised


def ranking_of(**sips):
    rows = {name: estimate(value, value - 0.1, value + 0.1) for name, value in sips.items()}
    return measures.rank(tidy(rows, "name").set_index("name"))


def test_sizes_with_the_same_winner_share_a_line():
    by_size = pd.concat(
        (ranking_of(A=9, B=1) if size in (1, 5) else ranking_of(A=1, B=9)).assign(players=size)
        for size in range(1, 6)
    )
    lines = re.findall("<li>(.*?)</li>", ranking.winners_by_size(by_size))
    assert [re.findall(r"\d|[AB]", line) for line in lines] == [
        ["1", "A"],
        ["2", "4", "B"],
        ["5", "A"],
    ]


def test_an_upset_is_a_change_after_which_the_winner_cannot_be_first():
    reranked = {
        "nothing": ranking_of(A=9, B=1),
        "close": ranking_of(A=9, B=9.1),
        "beaten": ranking_of(A=1, B=9),
        "banned": ranking_of(B=9),
    }
    assert re.findall(r"<li>If (\w+)", ranking.upsets("", "A", reranked)) == ["beaten", "banned"]


def test_a_finding_that_fails_is_withdrawn_in_the_notebook_and_absent_from_the_page(monkeypatch):
    shown = []
    monkeypatch.setattr(
        words, "display", lambda html, metadata=None: shown.append((html, metadata))
    )
    words.finding("It holds.", only_if=True)
    words.finding("It fails.", only_if=False)
    (holds, holds_metadata), (fails, fails_metadata) = shown
    assert words.WITHDRAWN not in holds.data
    assert holds_metadata is None
    assert words.WITHDRAWN in fails.data
    assert fails_metadata == {PAGE_HTML: ""}


def test_the_planners_address_has_the_house_rules_and_then_what_they_do_not_imply():
    rules = BEAT.house("post", "4x4").replace(max_sips=1, aces_low=True)
    assert widgets.planner_address(rules, 7) == (
        "your-table.html?rules=beat-the-deck+post+4x4&players=7&max_sips=1&aces_low=true"
    )


def test_a_house_rule_of_ones_own_gets_no_link_to_the_planner():
    ours = HIGHER.house(hilo.HouseRule("Ours", cost=lambda turn: 1))
    assert widgets.rule_cards({"ours": ours, "plain": HIGHER}, 4).count("href") == 1


@pytest.mark.parametrize("pace", [0.1, 0.25, 2.5, 6, 12.5])
def test_a_pace_is_given_as_it_was_typed(pace):
    assert words.duration(1, hilo.Study(seconds_per_call=pace)) == f"{pace} seconds"


def test_everyday_words():
    assert [words.chance(share) for share in (0.05, 0.53, 2.92e-8)] == [
        "1 game in 20",
        "53 games in 100",
        "1 game in 34 million",
    ]
    assert [words.duration(calls, hilo.Study()) for calls in (1, 31, 300)] == [
        "6 seconds",
        "3.1 minutes",
        "30 minutes",
    ]


def test_a_check_can_fail():
    assert words.check(estimate(0.5, 0.4, 0.6), 0.45).endswith("which agrees.")
    assert "1 such check in 20" in words.check(estimate(0.5, 0.4, 0.6), 0.62)
    for far in (0.25, 0.75):
        assert "distrust" in words.check(estimate(0.5, 0.4, 0.6), far)


def test_any_estimate_can_be_worded():
    frame = pd.DataFrame({"variant": ["A"], "sips": [93.73], "low": [93.6], "high": [93.9]})
    forms = [frame, frame.iloc[0], next(frame.itertuples())]
    assert {*map(words.amount, forms), *words.column(frame)} == {"93.7"}


def test_a_users_text_stays_text():
    for html in (words.name("★ <i>"), widgets.grid(pd.DataFrame({"<i>": "<i>"}, ["★ <i>"]))):
        assert "<i>" not in html
        assert "&lt;i&gt;" in html
