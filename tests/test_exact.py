import itertools
import math
from fractions import Fraction

import numpy as np
import pytest
from helpers import BEAT, HIGHER, assert_near
from referee import Referee, whole_deck, written

import hilo
from hilo.exact.streaks import streak_table
from hilo.exact.support import HARMLESS
from hilo.exact.win import worst_trap

SMALL = BEAT.replace(ranks=5, suits=3, piles=3)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "player", "chance"),
    [
        (SMALL, "casual", Fraction(14194619, 84084000)),
        (SMALL, "counter", Fraction(4722031, 16816800)),
        (SMALL, "best", Fraction(859597, 3003000)),
        (BEAT.replace(suits=1, piles=1), "best", Fraction(326678010, math.factorial(13))),
        (
            BEAT.replace(ranks=9, suits=1, piles=1),
            "best",
            Fraction(62000, math.factorial(9)),
        ),  # OEIS A144188
    ],
)
def test_known_values(rules, player, chance):
    assert hilo.exact_win_chance(rules, player) == chance


@pytest.mark.slow
@pytest.mark.parametrize("house", [[], ["pole"]])
@pytest.mark.parametrize("player", ["casual", "counter"])
def test_the_simulation_is_held_to_the_exact_value(house, player):
    rules = SMALL.house(*house)
    won = hilo.simulate(rules, [player], games=200_000, seed=1).games.won
    assert_near(won, float(hilo.exact_win_chance(rules, player)))


@pytest.mark.slow
@pytest.mark.parametrize("ties", ["miss", "right"])
@pytest.mark.parametrize(("ranks", "suits"), [(4, 2), (8, 1)])
def test_with_six_cards_left_the_expert_plays_perfectly(ranks, suits, ties):
    rules = BEAT.replace(ranks=ranks, suits=suits, piles=2, ties=ties)
    deals = [written(rules, deck) for deck in itertools.permutations(whole_deck(rules))]
    wins = hilo.simulate(rules, ["expert"], deals=deals).games.won.sum()
    assert Fraction(int(wins), len(deals)) == hilo.exact_win_chance(rules, "best")


@pytest.mark.parametrize(
    ("rules", "player", "message"),
    [
        (BEAT, "best", "too large to solve.*2,000,000"),
        (SMALL.house("again"), "best", "cannot be won or lost"),
        (HIGHER.replace(ranks=3), "casual", "cannot be won or lost"),
        (SMALL, "expert", "casual, counter, best"),
    ],
)
def test_what_cannot_be_solved_is_refused(rules, player, message):
    with pytest.raises(ValueError, match=message):
        hilo.exact_win_chance(rules, player)


def test_the_best_odds_can_be_the_wrong_move():
    chances = worst_trap(SMALL, 5).moves.values()  # of a right call, and of a win
    best_odds, best_move = max(chances), max(chances, key=lambda pair: pair[::-1])
    assert best_odds[0] > best_move[0]


@pytest.mark.parametrize("player", ["casual", "counter"])
@pytest.mark.parametrize(
    ("ranks", "suits", "ties"),
    [(3, 2, "miss"), (3, 2, "right"), (6, 1, "miss"), (2, 3, "post"), (1, 4, "miss")],
)
def test_streaks_against_every_order_of_a_small_deck(player, ranks, suits, ties):
    rules = HIGHER.replace(ranks=ranks, suits=suits, ties=ties)
    games = [
        Referee(rules, [player]).game(deck) for deck in itertools.permutations(whole_deck(rules))
    ]
    streaks = np.array(
        [[*(row[6] for row in game.call_rows), False].index(False) for game in games]
    )
    table = hilo.streak_chances(rules, player, seed=1)
    assert list(table.chance) == pytest.approx(
        [(streaks >= n).mean() for n in range(1, rules.cards)]
    )
    assert (table.low == table.high).all()


@pytest.mark.slow
def test_streaks_on_the_full_deck():
    table = hilo.streak_chances(HIGHER, "counter", seed=1).set_index("calls")
    assert table.chance[1] == pytest.approx(480 / 663)
    assert table.chance[51] == pytest.approx(2.92e-8, rel=0.01)
    assert (table.high / table.chance < 1.01).all()


def test_a_thinned_sample_is_unbiased():
    rules = HIGHER.replace(ranks=6, suits=3)
    exact, thinned = (streak_table(rules, "counter", 1, sample).iloc[-1] for sample in (10**6, 40))
    assert exact.low == exact.high
    assert 0 < abs(thinned.chance - exact.chance) < thinned.high - thinned.low


@pytest.mark.parametrize("rules", [BEAT, HIGHER.replace(decks=3)])
def test_streaks_refuse_what_they_do_not_cover(rules):
    with pytest.raises(ValueError, match="Higher or Lower with up to 2 decks"):
        hilo.streak_chances(rules, "counter")


def test_a_setting_that_a_solver_does_not_allow_for_is_refused():
    with pytest.raises(ValueError, match=r"does not support wrong_suit='miss'.*supports: ranks"):
        hilo.streak_chances(HIGHER.replace(suit_bonus=True, wrong_suit="miss"), "casual")
    with pytest.raises(ValueError, match="does not support same_call=True"):
        hilo.streak_chances(HIGHER.replace(same_call=True), "counter")
    with pytest.raises(ValueError, match="does not support same_call=True"):
        hilo.exact_win_chance(SMALL.replace(same_call=True), "counter")


def test_the_supported_settings_hold_on_every_order_of_a_small_deck():
    settings = {"ranks": 3, "suits": 2, "tie_cost": 2, "lucky_rank": 14, "shot_after": 1}
    settings |= {"max_sips": 1, "miss_ends_turn": True, "aces_low": True}
    settings |= {"missed_card_counts": False}
    assert set(HARMLESS) < set(settings)

    def every_game(rules):
        deals = [written(rules, deck) for deck in itertools.permutations(whole_deck(rules))]
        return hilo.simulate(rules, ["counter"] * 2, deals=deals, trace=True)

    beat = BEAT.replace(**settings, piles=2)
    assert Fraction(every_game(beat).games.won.sum(), 720) == hilo.exact_win_chance(beat, "counter")
    higher = HIGHER.replace(**settings, pass_after=1, suit_bonus=True, missed_card_stays=True)
    calls = every_game(higher).calls
    unbroken = calls.right.groupby(calls.game).cummin().groupby(calls.call).mean()
    assert list(hilo.streak_chances(higher, "counter").chance) == pytest.approx(list(unbroken))
