"""Charts: which columns they draw from each kind of frame."""

import re

import numpy as np
import pandas as pd
import pytest
from charts import BLUE, KINDS, ORANGE, bounded, drawn_lines, estimate, ranking, swept, words
from helpers import BEAT, HIGHER
from matplotlib.figure import Figure

import hilo
from hilo import measures, plots


def test_dots_draws_a_whole_ranking_in_its_order():
    frame = ranking().assign(tier=1, rank_low=1, rank_high=56)
    chart = plots.dots(frame)
    assert chart.figure.axes[0].collections[-1].get_offsets()[:, 0].tolist() == list(frame.sips)
    assert f"{frame.variant[0]}: 160; " in chart.alt
    pd.testing.assert_frame_equal(chart.data, frame)


SEATS = {"seat": [1, 2], "player": "casual", "value": [3.0, 4.5]}


ODDS = {"top": ["7h"], "higher": [0.5], "lower": [0.25]}


@pytest.mark.parametrize(
    ("data", "alt"),
    [
        (bounded(SEATS), "Value. Seat 1: 3.0; Seat 2: 4.5."),
        (bounded(SEATS | {"player": ["a", "b"]}), "Value. Seat 1, a: 3.0; Seat 2, b: 4.5."),
        (pd.DataFrame({"sips_saved": [1.1], "low": 0.9, "high": 1.3}), "Sips saved a game. 1.1."),
        (estimate(2.5), "Value. 2.5."),
        (pd.Series({"a": 1, "b": 2}, name="sips"), "Sips. a: 1; b: 2."),
        (pd.DataFrame({"a": estimate(1.5), "b": estimate(2)}).T, "Value. a: 1.5; b: 2.0."),
        (pd.DataFrame({4: estimate(1.5), 6: estimate(2)}).T, "Value. 4: 1.5; 6: 2.0."),
        (pd.concat({"a": estimate(1.5), "b": estimate(2)}), "Value. a: 1.5; b: 2.0."),
        (
            pd.concat({"a": bounded({"value": [1]}), "b": bounded({"value": [2]})}),
            "Value. a: 1; b: 2.",
        ),
        (
            pd.concat({"a": bounded(SEATS)[1:], "b": bounded(SEATS)}),
            "Value. a, Seat 2: 4.5; b, Seat 1: 3.0; b, Seat 2: 4.5.",
        ),
        (
            swept()[1:2].drop(columns=["low", "high"]),
            "Value. Beat the Deck + piles 4 + decks 2: 6.",
        ),
        (
            pd.DataFrame({"player": ["a", "b"], "measure": "Calls", "value": 1}),
            "Calls. a: 1; b: 1.",
        ),
        (pd.DataFrame(ODDS), "Value. Higher: 0.50; Lower: 0.25."),
        (pd.Series({"a": 38.23, "b": 0.069, "c": np.nan}), "Value. a: 38.2; b: 0.069; c: n/a."),
    ],
)
def test_dots_finds_the_labels_and_values(data, alt):
    assert plots.dots(data).alt == alt


def test_the_first_of_two_labels_gives_headings():
    frame = bounded({"variant": ["A", "B"] * 2, "ties": "x", "measure": list("ppqq"), "value": 1})
    assert [w for w in words(plots.dots(frame)) if w in list("ABPQ")] == list("APQBPQ")
    assert [w for w in words(plots.dots(frame, by="measure")) if w in list("ABPQ")] == list(
        "PABQAB"
    )


def test_another_column_does_not_borrow_the_bounds():
    chart = plots.dots(ranking(2).assign(tier=[1, 2]), value="tier")
    assert chart.figure.axes[0].get_xlim()[1] < 3


def test_percent_signed_and_a_reference():
    chart = plots.dots(
        pd.Series({"a": 0.125, "b": -0.05}), percent=True, signed=True, reference={"Margin": 0.3}
    )
    assert {"+12.5%", "−5.0%", "+10%", "Margin"} <= set(words(chart))
    assert chart.figure.axes[0].get_xlim()[1] > 0.3


@pytest.mark.slow
def test_what_hilo_returns_is_drawn_as_it_comes():
    table, few = ["casual"] * 2, {"games": 10, "seed": 1}
    run = hilo.simulate(BEAT, table, **few)
    both = [*HIGHER.vary(decks=[1, 2]), *BEAT.vary(decks=[1, 2])]

    def sweep(measure, variants):
        return hilo.sweep(measure, variants, table, workers=1, **few)

    sips = sweep(lambda run: run.games.sips.mean(), both)
    for chart, told in [
        (plots.dots(hilo.fairness(HIGHER, 2, **few)), "Sips. Seat 1: "),
        (plots.dots(hilo.advantage(BEAT, "counter", 2, **few)), "Sips saved a game. "),
        (plots.dots(sweep(measures.seat_sips, both[::2])), "; Beat the Deck, Seat 2: "),
        (plots.dots(sweep(measures.summary, both[::2])), "Higher or Lower, Sips: 52"),
        (plots.lines(sips), "by decks. Higher or Lower: 52 at 1, 104 at 2. Beat the Deck: "),
        (plots.lines(measures.pile_tail(run), log=True), "by cards in the pile. 1 at 2, 1 in "),
        (plots.bars(measures.pile_lengths(run)), "by cards in the pile. Missed"),
    ]:
        assert told in re.sub(r"\.0+\b", "", chart.alt)


def test_a_sweep_of_one_setting_is_one_line_for_each_game():
    chart = plots.lines(swept(piles=[9], games=[HIGHER, BEAT]).assign(piles=[None, None, 9, 9]))
    assert drawn_lines(chart) == [(BLUE, [[1, 10], [2, 11]]), (ORANGE, [[1, 10], [2, 11]])]
    assert {"Decks", HIGHER.name, BEAT.name} <= {*words(chart), *re.split(r"\. |: ", chart.alt)}


def test_an_own_rule_in_a_sweep_gets_a_line_of_its_own():
    double = hilo.HouseRule("Double", cost=lambda turn: 2 * turn.cost)
    grid = [*BEAT.vary(piles=[6, 9]), *BEAT.house(double).vary(piles=[6, 9])]
    sips = hilo.sweep(lambda run: run.games.sips.sum(), grid, ["casual"], games=5, seed=1)
    (_, plain), (_, doubled) = drawn_lines(chart := plots.lines(sips))
    assert doubled == [[piles, 2 * sips] for piles, sips in plain] and "Double" in words(chart)
    assert plots.dots(sips).alt.count("Double") == 2  # once in the name of each rule set


def test_a_sweep_of_two_settings_is_a_line_for_each_value_of_one():
    frame = swept(piles=[9, 4, 16])
    (first, one), (second, _) = drawn_lines(chart := plots.lines(frame))
    assert one == [[4, 5], [9, 10], [16, 17]] and first != second
    assert {"1 deck", "2 decks", "Piles"} <= set(words(chart))
    assert "16 piles: 17 at 1, 18 at 2." in plots.lines(frame, x="decks").alt


@pytest.mark.parametrize(
    ("setting", "values", "ticks"),
    [
        ("ties", ["miss", "post"], ["miss", "post"]),
        ("again", [False, True], ["no", "yes"]),
        ("shot_after", [None, 3], ["3", "none"]),
    ],
)
def test_a_setting_need_not_be_a_number(setting, values, ticks):
    chart = plots.lines(pd.DataFrame({"variant": ["a", "b"], setting: values, "value": [1, 2]}))
    assert [label.get_text() for label in chart.figure.axes[0].get_xticklabels()] == ticks
    assert len(drawn_lines(chart)) == 1


def test_chances_on_a_log_scale_read_as_one_in_so_many():
    frame = pd.DataFrame({"calls": [1, 2, 3], "chance": [0.5, 1e-4, 0], "low": 0, "high": 0.5})
    chart = plots.lines(frame, log=True)
    assert "1 in 100" in words(chart) and "1 in 2 at 1, 1 in 10,000 at 2" in chart.alt


@pytest.mark.slow
@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("kind", KINDS)
def test_thin_data_draws_without_a_warning(kind):
    frame = swept()
    for thin in [
        frame[:1],
        frame.assign(value=0, low=0, high=0),
        frame.assign(
            value=[1, np.nan, 2, 3], low=np.nan, high=[np.nan, 9, np.inf, 12]
        ).convert_dtypes(),
        frame.assign(value=np.nan, low=np.nan, high=np.nan),
    ]:
        chart = kind(thin, "Thin")
        assert "Thin" in words(chart) and "nan" not in " ".join([chart.alt, *words(chart)])


@pytest.mark.parametrize(
    ("draw", "message"),
    [
        *[(lambda kind=kind: kind(swept()[:0]), "empty") for kind in KINDS],
        (lambda: plots.dots([1, 2]), "DataFrame or a Series, not a list"),
        (lambda: plots.dots(swept()[["variant"]]), "no numbers"),
        (lambda: plots.dots(swept(), value="variant"), "no numbers to draw in .*variant"),
        (lambda: plots.lines(swept(), x="pile"), "no column 'pile'. Choose from: variant, decks"),
        (lambda: plots.lines(estimate(1)), "use plots.dots"),
        (lambda: plots.lines(pd.concat([swept()] * 2)), "Several rows have the same"),
        (lambda: plots.heatmap(swept(decks=[1]).drop(columns="decks")), "No column is left"),
        (lambda: plots.scatter(ranking()), "two columns of numbers"),
        (lambda: plots.scatter(swept(), named=["Nobody"]), "Unknown name"),
        (lambda: plots.dots(swept(), game="poker"), "Unknown game"),
        (lambda: plots.dots(swept(), reference="equal"), "reference must be a number"),
        (lambda: plots.dots(swept(), ax=Figure().subplots(2)), "one matplotlib Axes"),
        (lambda: plots.lines(swept(), palette="viridis"), "palette must be a dict"),
        (lambda: plots.bars(swept(), palette={4: "blu"}), "'blu'"),
    ],
)
def test_bad_input_is_refused(draw, message):
    with pytest.raises(ValueError, match=message):
        draw()
