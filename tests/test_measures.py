"""Each measure of a run against a value worked out by other means."""

import numpy as np
import pandas as pd
import pytest
from helpers import BEAT, FOUR, HIGHER, rows

import hilo
from hilo import measures

FIVE = HIGHER.replace(ranks=5, suits=1)
# Piles of 2 missed and 3 cut short; 4 missed and 1 cut short; 5 missed, by seat 2.
DEALS = ["3c 2c 4c 6c 5c", "6c 3c 4c 2c 5c", "6c 3c 5c 4c 2c"]


@pytest.fixture
def three():
    return hilo.simulate(FIVE, ["casual"] * 2, deals=DEALS, trace=True)


def values(frame):
    """`value`, under the labels that stand before it."""
    return frame.set_index(list(frame.columns[: frame.columns.get_loc("value")])).value.to_dict()


def test_summary(three):
    assert values(measures.summary(three)) == pytest.approx(
        {
            "sips": 5,
            "calls": 10 / 3,
            "right calls": 7 / 10,
            "longest pile": 4,
            "missed pile": 11 / 3,
            "long misses": 0,
            "sips on ties": 0,
        }
    )


def test_ties_cost_sips_as_misses_and_under_post():
    rules, deal = HIGHER.replace(ranks=2, suits=2), "2c 3c 3d 2d"
    dear = hilo.simulate(rules.replace(tie_cost=3), ["casual"], deals=[deal])
    assert values(measures.summary(dear))["sips on ties"] == 9 / 10
    post = values(measures.summary(hilo.simulate(rules.house("post"), FOUR, deals=[deal])))
    assert post["sips on ties"] == 4 / 8
    assert np.isnan(post["missed pile"])  # there was none, which is not a pile of 0 cards


def test_change():
    plain = hilo.simulate(HIGHER, FOUR, games=2_000, seed=1)
    sooner = hilo.simulate(HIGHER.house("pass-after-two"), FOUR, games=2_000, seed=1)
    assert (measures.change(sooner, plain).set_index("measure") == 0).all(axis=None)
    runs = (hilo.simulate(BEAT, [player], games=50_000, seed=1) for player in ("counter", "casual"))
    gain = measures.change(*runs).set_index("measure").loc["games won"]
    assert abs(gain.value - (0.13052 - 0.06941)) < gain.high - gain.low


def test_the_two_mean_piles():
    piles = hilo.simulate(HIGHER, FOUR, games=50_000, seed=1).piles
    by_pile = measures.ratio(piles.length, 1, by=piles.game)
    by_sip = measures.ratio(piles.length * piles.sips, piles.sips, by=piles.game)
    assert [by_pile.value, by_sip.value] == pytest.approx([4.17, 5.80], abs=0.02)


def test_piles(three, monkeypatch):
    assert values(measures.pile_lengths(three)) == pytest.approx(
        dict.fromkeys([("miss", 2), ("miss", 4), ("miss", 5), ("deck", 1), ("deck", 3)], 1 / 3)
    )
    assert measures.pile_tail(three).empty
    monkeypatch.setattr("hilo.measures.piles.ENOUGH", 1)
    assert values(measures.pile_tail(three)) == pytest.approx({2: 1, 3: 2 / 3, 4: 2 / 3, 5: 1 / 3})
    assert values(measures.miss_chance(three)) == pytest.approx({1: 1 / 4, 3: 1 / 2, 4: 1})


def test_right_calls(three):
    assert values(measures.right_calls(three)) == pytest.approx(
        {1: 2 / 3, 2: 1, 3: 2 / 3, 4: 1 / 2}
    )
    lost, won = (
        hilo.simulate(BEAT.replace(ranks=5, suits=1, piles=2), ["casual"], deals=[deal], trace=True)
        for deal in ("3c 5c 2c 6c 4c", "2c 6c 5c 3c 4c")
    )
    assert values(measures.right_calls(lost, "piles_open")) == {1: 0, 2: 0}
    assert values(measures.right_calls(won, "piles_open", baseline=lost)) == {2: 1}


@pytest.mark.parametrize("rules", [{"ties": "right"}, {"same_call": True, "jokers": 6}])
def test_piles_that_reopen_are_counted_as_the_players_saw_them(rules):
    rules, seen = BEAT.replace(ranks=4, suits=4, decks=2, piles=3, tie_reopens=True, **rules), []

    def watch(view):
        seen.append(int(view.open.sum()))
        return hilo.players.COUNTER.call(view)

    for seed in range(12):
        seen.clear()
        run = hilo.simulate(rules, [hilo.Player("me", watch)], games=1, seed=seed, trace=True)
        calls = run.calls
        assert values(measures.right_calls(run, "piles_open")) == pytest.approx(
            calls.right.groupby(np.array(seen[: len(calls)])).mean().to_dict()
        )
    run = hilo.simulate(rules, ["counter"], games=500, seed=1, trace=True)
    assert len(run.piles) > 3 * 500
    chances = values(measures.miss_chance(run))
    misses = (~run.calls.right).groupby(run.calls.length - 1).mean()
    assert chances and chances == pytest.approx(misses[list(chances)].to_dict())


def test_a_few_right_calls_are_no_certainty():
    deals = ["2c 6c 5c 3c 4c"] * 1_000 + ["3c 5c 2c 6c 4c"] * 3
    run = hilo.simulate(
        BEAT.replace(ranks=5, suits=1, piles=2), ["casual"], deals=deals, trace=True
    )
    for baseline in (None, run):
        found = measures.right_calls(run, "piles_open", baseline).set_index("piles_open")
        assert list(found.low.isna()) == [True, False]


def test_seats(three):
    assert values(measures.seat_sips(three)) == pytest.approx(
        {(1, "casual"): 10 / 3, (2, "casual"): 5 / 3}
    )
    assert rows(measures.seat_gap(three)[["value", "low", "verdict"]]) == [
        (pytest.approx(2 / 3), 0, "borderline")
    ]
    assert list(measures.luck(three).value) == pytest.approx([1, 2 / 3, 1])


@pytest.fixture(scope="module")
def evenings():
    rules = BEAT.house("post", "lucky-seven", "three-is-too-many")
    table = ["counter", "casual", "casual"]
    return hilo.simulate_evenings(rules, table, evenings=100, calls=80, seed=1, trace=True)


def test_night(evenings):
    seats = evenings.seats
    nights = (seats.sips + 8 * seats.shots).groupby(seats.evening)
    assert values(measures.night(evenings, 8, share=0.5))["bad night"] == sorted(nights.max())[49]
    assert values(measures.night(evenings, sips_per_shot=8)) == pytest.approx(
        {
            "average player": nights.mean().mean(),
            "unluckiest player": nights.max().mean(),
            "bad night": sorted(nights.max())[94],
            "biggest drink": seats.groupby("evening").biggest_drink.max().mean(),
            "shots": seats.shots.mean(),
        }
    )


@pytest.mark.parametrize("calls", [1, 10, 80])
def test_worst_stretch_against_a_rolling_sum(evenings, calls):
    drinks = evenings.drinks.assign(cost=lambda rows: rows.sips + 2.5 * rows.shots)
    grid = drinks.pivot_table("cost", "call", ["evening", "seat"], "sum").reindex(range(1, 81))
    expected = grid.fillna(0).rolling(calls, min_periods=1).sum().max().groupby("evening").max()
    assert rows(measures.worst_stretch(evenings, calls, 2.5)) == list(expected.items())


def test_a_game_without_a_drink_has_a_worst_stretch_of_nothing():
    rules, deals = BEAT.replace(ranks=5, suits=1, piles=2), ["2c 6c 5c 3c 4c", "3c 5c 2c 6c 4c"]
    run = hilo.simulate(rules, ["casual"], deals=deals, trace=True)
    assert rows(measures.worst_stretch(run)) == [(0, 0), (1, 4)]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("games", [1, 200])
@pytest.mark.parametrize(
    "name",
    "summary pile_lengths pile_tail miss_chance right_calls seat_sips seat_gap luck".split(),  # noqa: SIM905
)
def test_a_measure_is_flat_and_the_same_on_a_saved_run(name, games, tmp_path):
    run = hilo.simulate(BEAT, FOUR, games=games, seed=1, trace=True)
    run.save(tmp_path)
    found = getattr(measures, name)(run)
    pd.testing.assert_frame_equal(found, getattr(measures, name)(hilo.load(tmp_path)))
    assert found.index.equals(pd.RangeIndex(len(found)))
    assert not (found.low > found.value + 1e-9).any()
    assert not (found.high < found.value - 1e-9).any()


def test_a_measure_says_what_kind_of_run_it_needs(three, evenings):
    untraced = hilo.simulate(BEAT, FOUR, games=5)
    for attempt, message in [
        (lambda: measures.summary(BEAT), "takes a run"),
        (lambda: measures.summary(evenings), "no games table"),
        (lambda: measures.night(three), "simulate_evenings"),
        (lambda: measures.worst_stretch(untraced), "trace=True"),
        (lambda: measures.worst_stretch(evenings, 81), "from 1 to 80"),
        (lambda: measures.worst_stretch(three, 5), "from 1 to 4"),
        (lambda: measures.scorecard(three), "hilo.review"),
        (lambda: measures.right_calls(three, "seat"), "cards_seen, piles_open"),
        (lambda: measures.change(three, untraced), "3 and 5 games"),
    ]:
        with pytest.raises(ValueError, match=message):
            attempt()
