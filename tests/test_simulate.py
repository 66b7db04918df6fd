"""The tables, the seed promise, and values from programs independent of this one."""

import hashlib

import numpy as np
import pandas as pd
import pytest
import scipy.stats
from helpers import BEAT, FOUR, HIGHER, any_rules, assert_near, assert_same_run, rows, tables_of
from hypothesis import given

import hilo
from hilo import engine
from hilo.cards import full_deck
from hilo.engine import shuffle
from hilo.players import NAMED
from hilo.runs.description import describe
from hilo.runs.plan import Plan


def assert_drinks_add_up(run, unit):
    drinks, seats = run.drinks, run.seats.set_index([unit, "seat"])[["sips", "shots"]]
    totals = drinks.groupby([unit, "seat"])[["sips", "shots"]].sum()
    assert rows(totals.reindex(seats.index, fill_value=0)) == rows(seats)
    assert not drinks.duplicated([unit, "call", "seat", "cause"]).any()
    assert rows(drinks[[unit, "call"]]) == sorted(rows(drinks[[unit, "call"]]))


@pytest.mark.slow
@given(any_rules(), tables_of(*NAMED))
def test_every_card_is_accounted_for_and_the_sips_add_up(rules, table):
    run = hilo.simulate(rules, table, games=30, seed=1, trace=True)
    games, seats, piles = run.games.set_index("game"), run.seats, run.piles
    stayed = rules.missed_card_stays & ~run.calls.right & (run.calls.cards_left > 0)  # R16
    in_piles = piles.groupby("game").length.sum() - stayed.groupby(run.calls.game).sum()
    if rules.tie_reopens and rules.can_be_lost:  # R22: a revived pile's card was in a missed one
        in_piles -= piles.groupby("game").size() - rules.piles
    assert (in_piles + games.cards_left == rules.cards).all()
    assert (seats.filter(like="sips_").sum(axis=1) == seats.sips).all()
    totals = ["calls", "misses", "sips", "shots"]
    assert rows(seats.groupby("game")[totals].sum()) == rows(games[totals])
    assert piles.sips.sum() == (seats.sips_miss + seats.sips_deck).sum()
    assert ((piles.sips > 0) == piles.seat.notna()).all()
    assert_drinks_add_up(run, "game")
    assert (piles.ended == "miss").sum() == games.misses.sum() == (~run.calls.right).sum()
    assert (piles.groupby("game").length.max() == games.longest_pile).all()


def test_columns():
    run = hilo.simulate(BEAT, FOUR, games=3, seed=1, trace=True)
    evenings = hilo.simulate_evenings(BEAT, FOUR, evenings=3, seed=1, trace=True)
    seats = "seat player calls misses sips shots sips_miss sips_deck sips_post sips_gift"
    expected = [
        (run.games, "game calls misses sips shots longest_pile cards_left piles_left won"),
        (run.seats, f"game {seats}"),
        (run.piles, "game length ended tie seat sips"),
        (run.calls, "game call seat pile top higher card right length cards_left same"),
        (run.drinks, "game call seat cause sips shots"),
        (evenings.drinks, "evening call seat cause sips shots"),
        (evenings.seats, f"evening {seats} biggest_drink"),
    ]
    for table, columns in expected:
        assert " ".join(table) == columns
        assert {str(kind) for kind in table.dtypes} <= {
            "int32",
            "Int32",
            "bool",
            "boolean",
            "category",
        }
    assert not hasattr(evenings, "games")


def test_a_million_games_fit_in_half_a_gigabyte():
    for rules in (HIGHER, BEAT):
        run = hilo.simulate(rules, ["counter"] * 4, games=10_000, seed=1)
        assert sum(t.memory_usage(deep=True).sum() for t in (run.games, run.seats, run.piles)) < 5e6


def first_cards(rules, table, games):
    calls = hilo.simulate(rules, table, games=games, seed=9, trace=True).calls
    return rows(
        calls.query("game % 997 == 0 and game < 2_000 and cards_left == 42")[["game", "card"]]
    )


def test_a_deal_depends_on_the_seed_the_deck_and_the_game_alone():
    expected = first_cards(BEAT, ["casual"], 2_000)
    assert len(expected) == 3
    assert first_cards(BEAT.house("post", "again"), ["counter"] * 12, 45_000) == expected
    deals = shuffle.shuffled(full_deck(BEAT), 9, range(3_000))
    assert (
        shuffle.shuffled(full_deck(HIGHER), 9, range(1_999, 2_002)) == deals[:, 1_999:2_002]
    ).all()


def test_an_evening_does_not_depend_on_how_many_are_played():
    for rules in (HIGHER, BEAT.house("again")):
        few, many = (hilo.simulate_evenings(rules, FOUR, evenings=n, seed=3).seats for n in (5, 50))
        pd.testing.assert_frame_equal(few, many[:20])


@pytest.mark.parametrize("rules", [HIGHER.house("suit-bonus", "post"), BEAT.house("again")])
def test_tracing_an_evening_changes_nothing(rules):
    table = [hilo.Player.like("casual", slips=0.2), "counter"]
    plain, traced = (Plan.evenings(rules, table, 20, 300, 1, trace) for trace in (False, True))
    assert plain.batch_size == traced.batch_size
    runs = [hilo.simulate_evenings(rules, table, evenings=20, seed=1, trace=t) for t in (0, 1)]
    assert_same_run(*runs, tables=["seats"])
    assert_drinks_add_up(runs[1], "evening")


def test_batches_are_those_that_seeded_the_saved_runs():
    """These sizes are f48d20d's. A player's random draws, and a run's parts, depend on them."""
    strict = HIGHER.replace(suit_bonus=True, wrong_suit="miss", shot_after=2, lucky_rank=7)
    plans = [
        Plan.games(BEAT.house("4x4"), FOUR, 1, 1),
        Plan.games(BEAT, FOUR, 1, 1, trace=True),
        Plan.evenings(BEAT.house("post"), FOUR * 3, 1, 300, 1, trace=True),
        Plan.evenings(strict, FOUR, 1, 10_000, 1, trace=True),
    ]
    assert [plan.batch_size for plan in plans] == [37_500, 26_162, 32_000, 787]


def test_a_batch_of_the_longest_traced_evenings_is_small():
    plan = Plan.evenings(HIGHER.replace(ranks=1, ties="post"), ["casual"] * 200, 1, 10_000, 1, True)
    assert 0 < plan.batch_size * plan.memory < 300e6


@pytest.mark.parametrize(
    "rules",
    [
        HIGHER,
        HIGHER.replace(suit_bonus=True, wrong_suit="miss", missed_card_stays=True),
        BEAT.house("post", "again", "4x4", "lucky-seven", "three-is-too-many"),
        BEAT.house("pole").replace(ranks=4, decks=3, jokers=16, tie_reopens=True),
    ],
)
def test_the_estimate_of_memory_is_fair(rules):
    games, evenings = (
        Plan.games(rules, FOUR, 500, 1, True),
        Plan.evenings(rules, FOUR, 50, 300, 1, True),
    )
    for plan in (games, evenings):
        frames = plan.play_tables(range(plan.count)).values()
        assert 0.8 < plan.memory / sum(frame.memory_usage().sum() for frame in frames) < 1.2


@pytest.mark.parametrize("calls", [None, 40])
def test_the_scores_are_the_columns_of_seats(calls, monkeypatch):
    monkeypatch.setattr(Plan, "batch_size", 4)
    table = (hilo.Player.like("casual", slips=0.2), NAMED["counter"], NAMED["casual"])
    plan, part = Plan(BEAT.house("lucky-seven"), table, 1, 30, calls), range(8, 18)
    seats, scores = plan.play_tables(part)["seats"], plan.play_scores(part)
    assert list(scores) == list(seats)[3:]
    for name, score in scores.items():
        assert score.T.tolist() == seats[name].to_numpy().reshape(10, 3).tolist()


def test_a_table_rule_joins_a_runs_identity_only_when_it_is_used():
    plain, low = (describe(Plan.games(rules, FOUR, 1, 1)) for rules in BEAT.vary(aces_low=[0, 1]))
    assert " ".join(plain["rules"]) == (
        "game piles ranks suits decks ties tie_cost lucky_rank shot_after again right-call-clears"
    )
    assert low["rules"] == plain["rules"] | {"aces_low": True}


def test_a_drawn_seed_repeats_its_run():
    run = hilo.simulate(BEAT, FOUR, games=50)
    assert_same_run(run, hilo.simulate(BEAT, FOUR, games=50, seed=run.seed))


@pytest.mark.slow
def test_a_change_of_rows_needs_a_new_engine_version():
    digest, table = hashlib.sha256(), ["casual", "counter", "expert", "selfish"]
    for rules in (HIGHER.house("suit-bonus"), BEAT, BEAT.house("again", "4x4")):
        digest.update(hilo.simulate(rules, table, games=300, seed=1).seats.to_csv().encode())
        digest.update(
            hilo.simulate_evenings(rules, table, evenings=20, seed=1).seats.to_csv().encode()
        )
    assert (engine.VERSION, digest.hexdigest()[:12]) == (1, "cdc50db21eeb")


@pytest.mark.parametrize("random_bits", [26, 4])
def test_every_order_is_equally_likely_even_when_keys_collide(random_bits, monkeypatch):
    words, keep = shuffle._words, (2**random_bits - 1 << 6) * (2**32 + 1)
    monkeypatch.setattr(shuffle, "_words", lambda *args: words(*args) & np.uint64(keep))
    deals = shuffle.shuffled(full_deck(HIGHER.replace(ranks=4, suits=1)), 1, range(48_000))
    _, counts = np.unique(deals, axis=1, return_counts=True)
    assert len(counts) == 24
    assert scipy.stats.chisquare(counts).pvalue > 0.001


@pytest.mark.slow
@pytest.mark.parametrize(
    ("house", "player", "rate", "error"),
    [
        ([], "casual", 0.06941, 0.00006),
        ([], "counter", 0.13052, 0.00006),
        (["pole"], "casual", 0.268, 0.001),
        (["pole"], "counter", 0.427, 0.001),
    ],
)
def test_win_rates(house, player, rate, error):
    assert_near(
        hilo.simulate(BEAT.house(*house), [player], games=200_000, seed=1).games.won, rate, error
    )


def test_the_deck_is_emptied_as_often_as_published():
    # 82,602 in a million: github.com/Ivy-Moore/beatthebox
    emptied = hilo.simulate(BEAT, ["casual"], games=200_000, seed=2).games.cards_left == 0
    assert_near(emptied, 0.082602, 0.00028)


def test_the_first_call():
    misses = hilo.simulate_evenings(
        HIGHER, ["casual"], evenings=200_000, calls=1, seed=1
    ).seats.misses
    assert_near(1 - misses, 480 / 663)


def test_a_counters_right_calls_when_the_missed_card_stays():
    # 37.71 of 51: advancedsqlpuzzles.com/high-low-card-game
    rules = HIGHER.replace(missed_card_stays=True)
    games = hilo.simulate(rules, ["counter"], games=100_000, seed=1).games
    assert (games.calls == 51).all()
    assert_near(games.calls - games.misses, 37.71, 0.005)


def test_sips_by_seat():
    seats = hilo.simulate(HIGHER, ["counter"] * 4, games=100_000, seed=1).seats
    assert (seats.groupby("game").sips.sum() == 52).all()
    for seat, sips in enumerate([14.15, 14.16, 12.77, 10.93], 1):
        assert_near(seats.sips[seats.seat == seat], sips, 0.01)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "sips", "error"),
    [
        (HIGHER, 97.99, 0.01),
        (HIGHER.house("suit-bonus"), 152.36, 0.05),
        (BEAT, 93.73, 0.02),
        (BEAT.house("post"), 101.41, 0.02),
        (BEAT.house("again"), 93.34, 0.02),
        (HIGHER.replace(max_sips=1), 23.6, 0.1),
        (HIGHER.replace(suit_bonus=True, wrong_suit="miss"), 167.6, 0.1),
    ],
)
def test_sips_in_an_evening(rules, sips, error):
    seats = hilo.simulate_evenings(rules, FOUR, evenings=8_000, seed=1).seats
    assert_near(seats.groupby("evening").sips.mean(), sips, error)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"table": []}, "players at a table.*1 to 12, not 0"),
        ({"table": ["casual"] * 13}, "1 to 12, not 13"),
        ({"rules": HIGHER, "table": ["casual"] * 201}, "1 to 200, not 201"),
        ({"table": "casual"}, "A table is a list"),
        ({"table": ["conter"]}, "Did you mean 'counter'"),
        ({"rules": "beat-the-deck"}, "hilo.BEAT_THE_DECK"),
        ({"games": 0}, "games must be a whole number from 1"),
        ({"games": 10**8}, "limit in memory is 5 GB.*out="),
        ({"seed": -1}, "seed must be"),
        ({"workers": 0}, "workers must be"),
        ({"executor": 2}, "concurrent.futures.Executor"),
        ({"deals": []}, "deals is empty"),
        ({"deals": ["2c"], "games": 1}, "either games or deals"),
    ],
)
def test_bad_arguments_are_refused(arguments, message):
    with pytest.raises(ValueError, match=message):
        hilo.simulate(**{"rules": BEAT, "table": FOUR} | arguments)


def test_an_evening_has_a_limit():
    with pytest.raises(ValueError, match="calls must be a whole number from 1 to 10,000"):
        hilo.simulate_evenings(BEAT, FOUR, calls=10_001)
