"""`sweep`, and the functions that share their play, held to playing each rule set in full."""

import itertools
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from functools import partial

import numpy as np
import pandas as pd
import pytest
import scipy.stats
from helpers import ACES, ALL_FOR_ONE, BEAT, DIFFERENCE, FOUR, HAT_TRICK, HIGHER, any_rules, rows
from hypothesis import given, settings
from hypothesis import strategies as st

import hilo
from hilo import measures
from hilo.runs.plan import Plan
from hilo.sweeps import sharing
from hilo.workers.runner import Runner

GRID = BEAT.vary(piles=[4, 9], decks=[1, 2])
TIPSY = hilo.Player.like("casual", "tipsy", slips=0.2, never_passes=True)


def sweep(measure, variants=GRID, table=FOUR, **options):
    counts = {} if "evenings" in options else {"games": 20}
    return hilo.sweep(measure, variants, table, **{"seed": 1, "workers": 1} | counts | options)


def test_a_sweep_is_each_run_measured_in_the_order_given():
    found = sweep(lambda run: run.seats.sips.mean(), evenings=5, calls=50)
    runs = (hilo.simulate_evenings(rules, FOUR, evenings=5, calls=50, seed=1) for rules in GRID)
    assert list(found) == ["variant", "piles", "decks", "value"]
    assert rows(found) == [
        (run.rules.name, run.rules.piles, run.rules.decks, run.seats.sips.mean()) for run in runs
    ]


def test_settings_are_missing_in_the_other_game():
    found = sweep(lambda run: 1, {"a": HIGHER, "b": BEAT, "c": BEAT.replace(piles=4, lucky_rank=7)})
    assert rows(found[["variant", "piles", "pass_after", "lucky_rank"]]) == [
        ("a", None, 3, None),
        ("b", 9, None, None),
        ("c", 4, None, 7),
    ]
    assert "decks" not in found


@pytest.mark.parametrize(
    ("measure", "columns", "each"),
    [
        (lambda run: {"most": 3, "who": "me"}, ["most", "who"], 1),
        (lambda run: measures.mean(run.games.sips), ["value", "low", "high"], 1),
        (lambda run: run.games.won.any(), ["value"], 1),
        (lambda run: run.seats.groupby("seat")[["sips"]].mean(), ["seat", "sips"], 4),
        (lambda run: run.seats.groupby("seat").agg({"sips": ["max"]}), ["seat", "sips max"], 4),
        (lambda run: run.games[5:8][["game"]], ["index", "game"], 3),
        (lambda run: run.games[:0][["game"]], ["game"], 0),
        (lambda run: run.games.query("game in (1, 2, 9)")[["game"]], ["index", "game"], 3),
        (lambda run: measures.seat_sips(run).tail(1)[["low"]], ["index", "low"], 1),
        (measures.luck, ["measure", "value", "low", "high"], 3),
    ],
)
def test_what_a_measure_may_return(measure, columns, each):
    found = sweep(measure)
    assert list(found) == ["variant", "piles", "decks", *columns]
    assert list(found.variant) == [rules.name for rules in GRID for _ in range(each)]
    assert found.index.equals(pd.RangeIndex(4 * each))


@pytest.mark.parametrize(
    "measure",
    [
        lambda run: run.games.describe(),
        lambda run: run.games[["sips"]].quantile([0.1, 0.9]),
        lambda run: run.games[["sips"]].groupby(np.arange(20) % 2).mean(),
        lambda run: pd.DataFrame({"sips": [1, 2]}, range(5, 7)),
        lambda run: run.piles.groupby(run.piles.game.to_numpy() + 1)[["length"]].max(),
        lambda run: run.piles.groupby(run.piles.game.to_numpy() + 1)[["tie"]].max(),
        lambda run: pd.concat({"a": run.seats.groupby("seat")[["sips"]].mean()}),
    ],
)
def test_an_index_without_a_name_keeps_its_labels(measure):
    expected = measure(hilo.simulate(BEAT, FOUR, games=20, seed=1)).reset_index()
    pd.testing.assert_frame_equal(sweep(measure, [BEAT]).drop(columns="variant"), expected)


def test_row_numbers_are_kept_for_all_the_results_if_for_any():
    found = sweep(lambda run: run.games[run.rules.decks - 1 :][:2][["game"]])
    assert list(found["index"]) == list(found.game) == [0, 1, 1, 2] * 2


def test_a_sweep_without_a_seed_still_shares_its_deals():
    assert sweep(lambda run: run.seed, seed=None).value.nunique() == 1


@pytest.mark.slow
def test_a_sweep_gives_the_same_on_workers_and_executors(tmp_path):
    def measure(run):
        return {"sips": run.drinks.sips.sum(), "process": os.getpid()}

    here = sweep(measure, trace=True)
    on_workers = sweep(measure, trace=True, workers=2, cache=tmp_path)
    cached = sweep(measure, trace=True, cache=tmp_path)
    assert list(here.sips) == list(on_workers.sips) == list(cached.sips)
    assert os.getpid() not in set(on_workers.process)
    with ThreadPoolExecutor(2) as executor:
        pd.testing.assert_frame_equal(here, sweep(measure, trace=True, executor=executor))


MINE = hilo.Player("me", lambda view: (view.above, view.below))


@pytest.mark.parametrize(
    ("large_job", "workers"),
    [
        (lambda: sweep(measures.summary, workers=None), 2),
        (lambda: sweep(partial(measures.seat_gap, margin=0.1), table=[TIPSY], workers=None), 2),
        (lambda: hilo.brutality(GRID, evenings=2, calls=5), 2),
        (lambda: sweep(lambda run: 1, workers=None), 1),
        (lambda: sweep(measures.summary, table=[MINE], workers=None), 1),
        (lambda: sweep(measures.summary, [BEAT, BEAT.house(DIFFERENCE)], workers=None), 1),
        (lambda: hilo.brutality([BEAT, BEAT.house(DIFFERENCE)], evenings=2, calls=5), 1),
        (lambda: hilo.seat_bias([BEAT, BEAT.house(DIFFERENCE)], games=2), 1),
        (lambda: hilo.advantage(BEAT, MINE, games=2), 1),
    ],
)
def test_only_hilos_own_code_goes_to_workers_unasked(monkeypatch, large_job, workers):
    asked_for = []

    def in_this_process(runner, work, tasks):
        asked_for.append(runner.workers)
        return nullcontext(map(work, tasks))

    monkeypatch.setattr(Runner, "_results", in_this_process)
    monkeypatch.setattr("hilo.workers.cores", lambda: 2)
    large_job()
    assert max(asked_for) == 1  # it is not large yet
    monkeypatch.setattr("hilo.sweeps.gather._CARDS_WORTH_WORKERS", 0)
    large_job()
    assert max(asked_for) == workers


def test_an_interrupt_does_not_claim_to_have_kept_a_users_simulation(tmp_path):
    def interrupt(view):
        raise KeyboardInterrupt

    candidates = {"me": MINE, "stop": hilo.Player("stop", interrupt)}
    with pytest.raises(KeyboardInterrupt, match=r"after 2 of 3 .* your own is not kept"):
        hilo.compare_players(BEAT, candidates, games=5, seed=1, cache=tmp_path)
    assert len(list(tmp_path.rglob("*.parquet"))) == 1


def test_an_interrupt_does_not_offer_a_cache_that_would_keep_nothing():
    def interrupt(turn):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt, match="always played afresh"):
        hilo.fairness(BEAT.house(hilo.HouseRule("Stop", cost=interrupt)), games=5)


def test_stored_runs_do_not_hide_the_size_of_a_sweep_that_will_not_read_them(tmp_path, monkeypatch):
    sweep(lambda run: 1, cache=tmp_path)
    counted = []
    monkeypatch.setattr(sys.modules["hilo.sweeps.sweep"], "require_tables_fit", counted.append)
    sweep(hilo.measures.seat_gap, cache=tmp_path)
    assert len(counted) == 4


@pytest.fixture
def played(monkeypatch):
    plans = []
    for name in ("play", "play_scores"):

        def noted(plan, part, play=getattr(Plan, name)):  # noqa: B008
            plans.append(plan)
            return play(plan, part)

        monkeypatch.setattr(Plan, name, noted)
    return plans


def test_a_users_measure_is_run_afresh_on_kept_runs(tmp_path, played):
    assert list(sweep(lambda run: 1, cache=tmp_path).value) == [1] * 4
    assert list(sweep(lambda run: 2, cache=tmp_path).value) == [2] * 4
    assert len(played) == 4


@pytest.mark.parametrize(
    "answer",
    [
        lambda **cache: sweep(measures.summary, **cache),
        lambda **cache: hilo.brutality(GRID, table=["counter", TIPSY], evenings=5, seed=1, **cache),
        lambda **cache: hilo.advantage(BEAT, TIPSY, games=20, seed=1, **cache),
        lambda **cache: hilo.fairness(BEAT, games=20, seed=1, **cache),
        lambda **cache: hilo.seat_bias(GRID, [2, 5], games=20, seed=1, **cache),
    ],
    ids=["sweep", "brutality", "advantage", "fairness", "seat_bias"],
)
def test_hilos_own_answers_are_kept(answer, tmp_path, played, monkeypatch):
    monkeypatch.chdir(tmp_path)
    expected = answer()
    assert not list(tmp_path.iterdir())
    pd.testing.assert_frame_equal(answer(cache="data"), expected)
    played.clear()
    pd.testing.assert_frame_equal(answer(cache="data"), expected)
    assert not played


def test_a_users_player_is_never_kept(tmp_path):
    def saved(call):
        return hilo.advantage(HIGHER, hilo.Player("me", call), games=50, seed=1, cache=tmp_path)

    assert not saved(lambda view: (1, 0)).equals(saved(lambda view: (0, 1)))


def sips_each(run):
    return (run.seats.sips + 5 * run.seats.shots).groupby(run.seats.evening).mean()


def assert_ranked_as_if_played_in_full(rule_sets, table):
    counts = {"evenings": 4, "calls": 70, "seed": 1}
    full = sweep(lambda run: measures.mean(sips_each(run)), rule_sets, table, **counts)
    shared = hilo.brutality(rule_sets, table=table, sips_per_shot=5, **counts).set_index("variant")
    assert shared.loc[full.variant, ["sips", "low", "high"]].to_numpy() == pytest.approx(
        full[["value", "low", "high"]].to_numpy(), nan_ok=True
    )


def assert_judged_as_if_played_in_full(rule_sets, sizes):
    def measure(run):
        sips = measures.seat_sips(run).value
        return measures.seat_gap(run).assign(least=sips.min(), most=sips.max())

    shared = hilo.seat_bias(rule_sets, sizes, games=30, seed=1)
    numbers = ["value", "low", "high", "least", "most"]
    for size, found in shared.groupby("players"):
        full = sweep(measure, rule_sets, ["casual"] * size, games=30)
        assert list(found.variant) == list(full.variant)
        assert list(found.verdict) == list(full.verdict)
        assert found[numbers].to_numpy() == pytest.approx(
            full[numbers].to_numpy(), abs=1e-6, nan_ok=True
        )


@pytest.mark.slow
@pytest.mark.parametrize(("table", "plays"), [(["counter"] * 5, 10), (["selfish", TIPSY], 12)])
def test_the_56_are_a_dozen_plays_at_most(table, plays, played):
    hilo.brutality(hilo.variants(), table=table, evenings=2, calls=5, seed=1)
    assert len(played) == plays
    assert_ranked_as_if_played_in_full(hilo.variants(), table)


@pytest.mark.slow
def test_one_play_judges_every_size():
    assert_judged_as_if_played_in_full(hilo.variants(), [1, 7])


@pytest.mark.slow
@settings(max_examples=10)
@given(any_rules().filter(lambda r: r.cards < 60 and not r.right_call_clears), st.integers(1, 12))
def test_sharing_under_any_settings(rules, size):
    gifts = {"suit_bonus": [False, True]} if "suit_bonus" in rules.settings else {}
    lowest_card = 14 if rules.aces_low else 2
    family = rules.vary(ties=["right", "post"], lucky_rank=[None, lowest_card], **gifts)
    family = list(dict.fromkeys([rules, rules.replace(shot_after=None), *family]))
    assert_ranked_as_if_played_in_full(family, ["casual"] * size)
    assert_judged_as_if_played_in_full(family, [size])


@pytest.mark.slow
@pytest.mark.parametrize("player", ["casual", "tally", hilo.Player.like("counter", remembers=4)])
def test_sharing_with_jokers_and_revived_piles(player):
    beat, higher = BEAT.replace(jokers=3, tie_reopens=True, piles=4), HIGHER.replace(jokers=3)
    family = [beat.house("pole"), beat.house("post", "lucky-seven"), beat.replace(same_call=True)]
    family += [higher.house("pass-after-two"), higher.house("suit-bonus")]
    assert_ranked_as_if_played_in_full(family, [player] * 3)
    if player == "casual":
        assert_judged_as_if_played_in_full(family, [3])


def test_one_rule_set_is_read_off_what_a_ranking_kept(tmp_path, played):
    options = {"evenings": 5, "calls": 20, "seed": 1, "cache": tmp_path}
    ranking = hilo.brutality([BEAT.house("post", "lucky-seven"), BEAT.house("pole")], **options)
    assert hilo.brutality([BEAT.house("pole")], **options).sips[0] == ranking.sips[1]
    assert len(played) == 1


def test_a_player_who_heeds_their_sips_shares_nothing():
    def thirsty(view):
        return view.sips.sum(axis=0) % 2, 0.5

    rule_sets = [BEAT.house("pole"), BEAT.house("post")]
    assert len(set(map(sharing.with_all_extras, rule_sets))) == 1
    assert_ranked_as_if_played_in_full(rule_sets, [hilo.Player("thirsty", thirsty)] * 2)


@pytest.mark.parametrize("size", [1, 5])
def test_own_rules_are_played_in_full_beside_rules_that_share(size):
    rule_sets = [
        BEAT.house("pole"),
        BEAT.house("pole", HAT_TRICK),
        BEAT.house("post", "lucky-seven", "three-is-too-many", ALL_FOR_ONE, DIFFERENCE),
        HIGHER.house("pass-after-two", ACES, HAT_TRICK, ALL_FOR_ONE),
    ]
    assert_ranked_as_if_played_in_full(rule_sets, ["casual"] * size)
    assert_judged_as_if_played_in_full(rule_sets, [size, 3])


def test_a_sweep_has_a_column_for_own_rules_that_differ():
    ours = BEAT.house(DIFFERENCE, HAT_TRICK)
    found = sweep(lambda run: run.rules == ours, [BEAT, ours, ours.replace(piles=4)])
    assert rows(found.drop(columns="variant")) == [
        (9, "none", False),
        (9, "Drink the difference + Hat trick", True),
        (4, "Drink the difference + Hat trick", False),
    ]
    assert "own_rules" not in sweep(lambda run: 1, ours.vary(piles=[4, 9]))


def test_brutality():
    rule_sets = [HIGHER, BEAT.house("post", "three-is-too-many"), HIGHER.house("pass-after-two")]
    ranking = hilo.brutality(
        rule_sets, players=5, evenings=300, seed=1, calls=100, sips_per_shot=8, player="counter"
    )
    assert list(ranking) == ["variant", "sips", "low", "high", "tier", "rank_low", "rank_high"]
    assert rows(ranking[["variant", "tier", "rank_low", "rank_high"]]) == [
        (rule_sets[1].name, 1, 1, 1),
        (rule_sets[0].name, 2, 2, 3),
        (rule_sets[2].name, 2, 2, 3),
    ]


def test_compare_players():
    def seats(*table):
        return hilo.simulate(BEAT, table, games=500, seed=1).seats

    casuals = seats("casual", "casual").sips.to_numpy().reshape(-1, 2)
    runs = [seats("selfish", "casual"), seats("casual", "selfish")]
    mine, theirs = (
        np.stack([run.sips[run.player == name] for run in runs], axis=1)
        for name in ("selfish", "casual")
    )
    saved, lead = (casuals - mine).mean(axis=1), theirs - mine
    low, high = scipy.stats.ttest_1samp(saved, 0).confidence_interval()
    assert hilo.advantage(BEAT, "selfish", 2, 500, 1).to_dict("index") == {
        0: pytest.approx({"sips_saved": saved.mean(), "low": low, "high": high})
    }
    me = pd.concat(runs).query("player == 'selfish'")
    found = hilo.compare_players(BEAT, {"me": "selfish", "no change": "casual"}, 2, 500, 1)
    found = found.set_index(["player", "measure"]).value
    assert found["me"].to_dict() == pytest.approx(
        {
            "sips saved": saved.mean(),
            "share saved": 1 - mine.mean() / casuals.mean(),
            "passed on": theirs.mean() - casuals.mean(),
            "right calls": 1 - me.misses.sum() / me.calls.sum(),
            "lead": lead.mean(),
            "games to notice": np.ceil((1.644854 * lead.std() / lead.mean()) ** 2),
        }
    )
    assert np.isnan(found["no change", "games to notice"])
    assert rows(hilo.advantage(BEAT, "casual", games=1_000)) == [(0, 0, 0)]


def test_fairness():
    seats = hilo.fairness(HIGHER, players=4, games=50_000, seed=1, player="counter")
    assert list(seats) == ["seat", "sips", "low", "high"]
    assert (abs(seats.sips - [14.15, 14.16, 12.77, 10.93]) < seats.high - seats.low).all()


def test_seat_bias_settles_the_plain_games():
    found = hilo.seat_bias([HIGHER, BEAT], games=30_000, seed=1)
    assert list(found.verdict) == ["unfair", "fair"]
    assert found.best[0] == [4]


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: sweep("sips"), "function of a run"),
        (lambda: sweep(lambda run: run.games.sips.to_numpy()), "number, a dict.*not ndarray"),
        (lambda: sweep(lambda run: {"piles": 1}), "two columns named 'piles'"),
        (lambda: sweep(lambda run: run.games.set_index("game", drop=False)), "named 'game'"),
        (lambda: sweep(len, games=None), "one of games= and evenings="),
        (lambda: sweep(len, games=5, evenings=5), "one of games= and evenings="),
        (lambda: sweep(len, calls=5), "goes with evenings="),
        (lambda: sweep(len, games=10**9), r"GB\. Play at most [\d,]+\.$"),
        (lambda: sweep(len, seed=None, cache="data"), "seed"),
        (
            lambda: hilo.brutality([BEAT.house(hilo.HouseRule("A", cost=f)) for f in (len, abs)]),
            "both called",
        ),
        (lambda: hilo.brutality([]), "at least one"),
        (lambda: hilo.brutality([BEAT], evenings=1), "evenings must be"),
        (lambda: hilo.brutality([BEAT], sips_per_shot=-1), "sips_per_shot must be"),
        (lambda: hilo.brutality([BEAT], 5, table=FOUR), "stands in for players"),
        (lambda: hilo.brutality([HIGHER, BEAT], table=["casual"] * 13), "1 to 12"),
        (
            lambda: hilo.brutality(HIGHER.house("right-call-clears", allow_prohibited=True)),
            "prohibited",
        ),
        (lambda: hilo.brutality([BEAT], evenings=10**9), r"Play at most [\d,]+\.$"),
        (lambda: hilo.advantage(BEAT, "counter", games=10**9), r"Play at most [\d,]+\.$"),
        (lambda: hilo.fairness(BEAT, games=10**9), r"Play at most [\d,]+\.$"),
        (lambda: hilo.advantage(BEAT, "counter", players=13), "1 to 12"),
        (lambda: hilo.compare_players(BEAT, ["counter"]), "must be a dict"),
        (lambda: hilo.fairness(BEAT, players=2.5), "whole number"),
        (lambda: hilo.seat_bias(BEAT, range(1, 10**10)), "1 to 12, not 13"),
        (lambda: hilo.seat_bias(BEAT, itertools.repeat(4)), "number of sizes"),
        (lambda: hilo.seat_bias(BEAT, []), "number of sizes"),
        (lambda: hilo.seat_bias(BEAT, margin=5), "margin must be"),
    ],
)
def test_bad_input_is_refused(attempt, message):
    with pytest.raises(ValueError, match=message):
        attempt()
