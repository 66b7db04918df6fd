"""A user's own house rule is never cached, is saved by name alone, and overflows nothing."""

import pandas as pd
import pytest
from helpers import ACES, ALL_FOR_ONE, BEAT, DIFFERENCE, FOUR, HAT_TRICK, HIGHER, assert_same_run

import hilo
from hilo import measures
from hilo.rules.house_rule import MAX_OWN_RULES, MAX_SIPS
from hilo.runs.plan import Plan

OURS = BEAT.house(DIFFERENCE, HAT_TRICK)
GAMES = {"games": 20, "seed": 1}
EVENINGS = {"evenings": 3, "calls": 20, "seed": 1}


@pytest.mark.parametrize(
    "sips",
    [
        lambda rules, cache: hilo.simulate(rules, FOUR, **GAMES, cache=cache).seats.sips,
        lambda rules, cache: (
            hilo.simulate_evenings(rules, FOUR, **EVENINGS, cache=cache).seats.sips
        ),
        lambda rules, cache: (
            hilo.sweep(measures.seat_sips, rules, FOUR, **GAMES, cache=cache).value
        ),
        lambda rules, cache: (
            hilo.sweep(lambda run: run.seats, rules, FOUR, **GAMES, cache=cache).sips
        ),
        lambda rules, cache: hilo.brutality(rules, **EVENINGS, cache=cache).sips,
        lambda rules, cache: hilo.fairness(rules, **GAMES, cache=cache).sips,
        lambda rules, cache: hilo.seat_bias(rules, **GAMES, cache=cache).most,
        lambda rules, cache: hilo.advantage(rules, "counter", **GAMES, cache=cache).sips_saved,
    ],
    ids=["games", "evenings", "sweep", "own measure", "brutality", "fairness", "bias", "advantage"],
)
def test_an_edit_under_the_same_name_is_always_seen(sips, tmp_path):
    price = 1
    rules = BEAT.house(hilo.HouseRule("Ours", cost=lambda turn: price))
    before = sips(rules, tmp_path)
    assert before.any()

    price = 2  # the very same function and rules, which now answer differently
    assert list(sips(rules, tmp_path)) == pytest.approx(list(2 * before))
    rewritten = BEAT.house(hilo.HouseRule("Ours", cost=lambda turn: 3))
    assert list(sips(rewritten, tmp_path)) == pytest.approx(list(3 * before))
    assert not list(tmp_path.iterdir())


def test_built_in_rules_beside_an_own_rule_are_still_cached(tmp_path):
    hilo.sweep(measures.summary, [OURS, BEAT], FOUR, **GAMES, cache=tmp_path)
    assert [path.parts[-3] for path in tmp_path.rglob("*.parquet")] == ["results"]


@pytest.mark.parametrize("writer", ["save", "out"])
def test_a_saved_run_keeps_the_names_and_can_be_measured_but_not_played(tmp_path, writer):
    run = hilo.simulate(OURS, FOUR, **GAMES, out=tmp_path if writer == "out" else None)
    if writer == "save":
        run.save(tmp_path)
    assert run.rules == OURS

    loaded = hilo.load(tmp_path)
    assert_same_run(loaded, run)
    assert loaded.rules.name == OURS.name
    assert loaded.rules != OURS
    pd.testing.assert_frame_equal(measures.summary(loaded), measures.summary(run))
    for use in [
        lambda rules: hilo.simulate(rules, FOUR, **GAMES, out=tmp_path),
        lambda rules: hilo.simulate_evenings(rules, FOUR),
        lambda rules: hilo.brutality([BEAT, rules]),
        lambda rules: hilo.seat_bias(rules),
        lambda rules: hilo.odds(rules, "7h"),
    ]:
        with pytest.raises(ValueError, match=r"only the name of .*Drink the difference"):
            use(loaded.rules)

    edited = BEAT.house(hilo.HouseRule(DIFFERENCE.name, cost=lambda turn: 1), HAT_TRICK)
    for other in (BEAT, BEAT.house(DIFFERENCE), edited):
        with pytest.raises(ValueError, match="different run"):
            hilo.simulate(other, FOUR, **GAMES, out=tmp_path)
    assert hilo.simulate(OURS, FOUR, **GAMES, out=tmp_path).rules == OURS


def test_the_most_sips_that_rules_can_give_overflow_nothing(tmp_path):
    def most(turn):
        return MAX_SIPS

    def never(turn):
        return False

    own = [
        hilo.HouseRule(f"Rule {n}", right=never, cost=most, gift=most, everyone=most)
        for n in range(MAX_OWN_RULES)
    ]
    rules = HIGHER.replace(ranks=1, decks=8, tie_cost=100, missed_card_stays=True).house(*own)
    run = hilo.simulate(rules, ["casual"] * 200, games=2, seed=1, out=tmp_path)
    each_call = MAX_SIPS * (100 + MAX_OWN_RULES + 200 * MAX_OWN_RULES)
    assert list(run.games.sips) == [31 * each_call] * 2
    assert run.seats.sips.sum() == 2 * 31 * each_call

    ranking = hilo.brutality(rules, players=200, evenings=2, calls=31 * 20, seed=1)
    assert ranking.sips[0] == pytest.approx(31 * 20 * each_call / 200)


@pytest.mark.parametrize("calls", [None, 10_000])
def test_a_traced_batch_stays_small_when_everyone_drinks_on_every_call(calls):
    rules = HIGHER.house(hilo.HouseRule("Cheers", everyone=lambda turn: 1))
    plan = Plan(rules, (hilo.players.CASUAL,) * 200, 1, 1, calls, trace=True)
    rows_in_a_game = 200 * (calls or rules.cards)
    assert 0 < plan.batch_size * rows_in_a_game <= 12_000_000


@pytest.mark.parametrize(
    ("solve", "rules"),
    [
        (lambda rules, cache: hilo.odds(rules, "7h").to_csv(), BEAT),
        (
            lambda rules, cache: hilo.exact_win_chance(rules, "best", cache=cache),
            BEAT.replace(ranks=3, suits=2, piles=2),
        ),
        (
            lambda rules, cache: hilo.streak_chances(rules, "casual", cache=cache).to_csv(),
            HIGHER.replace(ranks=3),
        ),
    ],
    ids=["odds", "win", "streaks"],
)
def test_exact_chances_refuse_only_a_rule_that_changes_them(solve, rules, tmp_path):
    assert solve(rules.house(DIFFERENCE, HAT_TRICK, ALL_FOR_ONE), tmp_path) == solve(
        rules, tmp_path
    )
    edited = hilo.HouseRule(DIFFERENCE.name, right=ACES.right)
    with pytest.raises(ValueError, match=r"Drink the difference.*right part"):
        solve(rules.house(edited, HAT_TRICK, ALL_FOR_ONE), tmp_path)
