import itertools
import math
from fractions import Fraction

import numpy as np
import pytest
from helpers import BEAT, HIGHER, assert_near
from referee import Referee, whole_deck, written

import hilo
from hilo.exact import streaks, win
from hilo.exact.support import HARMLESS
from hilo.exact.traps import worst_trap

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


def test_the_best_odds_can_be_the_wrong_move(tmp_path):
    moves = worst_trap(SMALL, 5)
    assert list(moves.loc[0]) == ["3, 4, 4, 6, 6", "5", "lower", 3 / 5, 11 / 30]
    assert list(moves.loc[moves.win.idxmax()]) == ["3, 4, 4, 6, 6", "4", "higher", 2 / 5, 13 / 30]
    for _ in ("cold", "warm"):
        assert worst_trap(SMALL, 5, cache=tmp_path).equals(moves)


def test_a_kept_win_chance_is_the_same_fraction_and_is_not_solved_again(tmp_path, monkeypatch):
    small = BEAT.replace(ranks=4, suits=3, piles=2)
    asked = list(itertools.product([small, small.house("pole")], ["casual", "best"]))
    fresh = [hilo.exact_win_chance(*question) for question in asked]
    assert len(set(fresh)) == len(asked)
    assert [hilo.exact_win_chance(*question, cache=tmp_path) for question in asked] == fresh
    monkeypatch.delattr(win.Solver, "layouts")
    assert [hilo.exact_win_chance(*question, cache=tmp_path) for question in asked] == fresh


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
    lengths = np.array(
        [[*(row[6] for row in game.call_rows), False].index(False) for game in games]
    )
    table = hilo.streak_chances(rules, player, seed=1)
    assert list(table.chance) == pytest.approx(
        [(lengths >= n).mean() for n in range(1, rules.cards)]
    )
    assert (table.low == table.high).all()


@pytest.mark.slow
def test_streaks_on_the_full_deck():
    table = hilo.streak_chances(HIGHER, "counter", seed=1, sample=5_000).set_index("calls")
    assert table.chance[1] == pytest.approx(480 / 663)
    assert table.chance[51] == pytest.approx(2.92e-8, rel=0.01)
    assert (table.high / table.chance < 1.01).all()


def test_a_thinned_sample_is_unbiased():
    rules = HIGHER.replace(ranks=6, suits=3)
    exact, thinned = (
        hilo.streak_chances(rules, "counter", 1, sample=sample).iloc[-1] for sample in (10**6, 40)
    )
    assert exact.low == exact.high
    assert 0 < abs(thinned.chance - exact.chance) < thinned.high - thinned.low


def test_kept_streaks_are_the_same_and_are_not_worked_out_again(tmp_path, monkeypatch):
    rules = HIGHER.replace(ranks=5)
    asked = [("casual", None, 9), ("counter", 1, 9), ("counter", 2, 9), ("counter", 1, 20)]

    def answers(cache):
        return [
            hilo.streak_chances(rules, player, seed, sample=sample, cache=cache).to_csv()
            for player, seed, sample in asked
        ]

    fresh = answers(None)
    assert len(set(fresh)) == len(fresh)
    assert answers(tmp_path) == fresh
    monkeypatch.delattr(streaks, "_by_calls")
    assert answers(tmp_path) == fresh


@pytest.mark.parametrize(
    ("options", "message"), [({}, "needs a seed"), ({"seed": 1, "sample": 0}, "sample must be")]
)
def test_a_bad_request_for_streaks_keeps_nothing(tmp_path, options, message):
    with pytest.raises(ValueError, match=message):
        hilo.streak_chances(HIGHER, "counter", cache=tmp_path / "kept", **options)
    assert not (tmp_path / "kept").exists()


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
