import re

import pandas as pd
import pytest
from browsing import opened

import hilo
from hilo import measures, plots
from hilo.measures.intervals import estimate, tidy
from hilo.prose import widgets, words


@pytest.mark.parametrize(
    ("bounded", "text"),
    [
        (estimate(93.73, 93.6, 93.9), "93.7"),
        (estimate(1.1538, 1.13, 1.18), "1.15"),
        (estimate(1.1538, 0.9, 1.4), "1.2"),
        (estimate(7.7, 2, 13), "8"),
        (estimate(-0.001, -0.3, 0.3), "0.0"),
        (estimate(0.00002, -0.0006, 0.0006), "0.00"),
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


@pytest.mark.parametrize(
    ("verdict", "best", "advised"),
    [
        ("fair", [4], []),
        ("unfair", [4], ["4"]),
        ("borderline", [2, 3], ["2", "3"]),
        ("unfair", [], []),
    ],
)
def test_a_seat_is_advised_only_where_the_game_is_not_fair(verdict, best, advised):
    gap = {"low": 0.14, "high": 0.17, "least": 9.41, "most": 11}
    row = pd.Series({"players": 4, "verdict": verdict, "best": best, **gap})
    assert re.findall(r"[\d.]+", words.where_to_sit(row)) == advised + ["1.6"] * bool(advised)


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


@pytest.mark.slow
def test_the_chooser_works_after_its_cell_is_run_again(browser, tmp_path):
    """JupyterLab replaces an output's HTML, and then runs the scripts in it."""
    study, sizes = hilo.Study(), [2, 4]
    output = widgets.size_chooser(study, sizes) + widgets.for_each_size(
        study, sizes, "for {}".format
    )
    run_cell = """html => document.querySelector(".jp-Notebook").replaceChildren(
        document.createRange().createContextualFragment(html))"""
    (tmp_path / "lab.html").write_text('<div class="jp-Notebook"></div>')
    with opened(browser, tmp_path / "lab.html") as page:
        for _ in range(2):
            page.evaluate(run_cell, output)
            assert page.inner_text(".by-size") == "for 4"
            page.select_option("select", "2")
            assert page.inner_text(".by-size") == "for 2"
        assert page.url.endswith("lab.html")
