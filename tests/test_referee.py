"""The engine against the slow referee, row for row."""

import itertools
import random

import numpy as np
import pytest
from helpers import BEAT, HIGHER, any_rules, assert_near, rows, tables_of, with_own_rules
from hypothesis import given, settings
from hypothesis import strategies as st
from referee import JOKER, Referee, whole_deck, written

import hilo
from hilo.cards import full_deck, unpack
from hilo.engine.shuffle import shuffled
from hilo.rules import SETTINGS

MIXED = ["counter", "casual", "casual"]
EXHIBIT = HIGHER.house("right-call-clears", "suit-bonus", "pass-after-two", allow_prohibited=True)


def assert_games_agree(rules, table, games):
    shuffler = random.Random(1)
    decks = [shuffler.sample(whole_deck(rules), rules.cards) for _ in range(games)]
    run = hilo.simulate(rules, table, deals=[written(rules, deck) for deck in decks], trace=True)
    played = list(enumerate(Referee(rules, table).game(deck) for deck in decks))
    assert rows(run.calls) == [(k, *row) for k, game in played for row in game.call_rows]
    assert rows(run.piles) == [(k, *row) for k, game in played for row in game.pile_rows]
    assert rows(run.drinks) == [(k, *row) for k, game in played for row in game.drink_rows]
    assert rows(run.seats) == [(k, *row) for k, game in played for row in game.seat_rows()]
    assert rows(run.games) == [(k, *game.game_row()) for k, game in played]


def seeded_decks(rules, evening):
    for round_ in itertools.count():
        deck = shuffled(full_deck(rules), 5, range(evening, evening + 1), round_)
        yield [JOKER if card.value == 15 else card for card in unpack(deck[:, 0])]


def assert_evenings_agree(rules, table, evenings, calls):
    run = hilo.simulate_evenings(rules, table, evenings=evenings, calls=calls, seed=5, trace=True)
    seats, drinks = [], []
    for k in range(evenings):
        referee, decks = Referee(rules, table, calls), seeded_decks(rules, k)
        evening = referee.long_game(next(decks), sorted) if rules.again else referee.evening(decks)
        seats += [(k, *row) for row in evening.seat_rows("biggest_drink")]
        drinks += [(k, *row) for row in evening.drink_rows]
    assert rows(run.seats) == seats
    assert rows(run.drinks) == drinks


def sort_instead_of_reshuffling(patch, rules, evenings):
    """Both sides then know the order of the discards, and can be compared under `again` too."""
    deck = shuffled(full_deck(rules), 5, range(evenings))

    def order(held, *_):
        nonlocal deck
        positions = np.where(held, -1, deck).argsort(axis=0, kind="stable")
        deck = np.take_along_axis(deck, positions, axis=0)
        return positions

    patch.setattr("hilo.engine.evenings.reshuffle_order", order)


@pytest.mark.slow
@pytest.mark.parametrize("rules", [*hilo.variants(), EXHIBIT], ids=lambda rules: rules.name)
def test_every_rule_set(rules, monkeypatch):
    assert_games_agree(rules, MIXED, games=10)
    sort_instead_of_reshuffling(monkeypatch, rules, evenings=2)
    assert_evenings_agree(rules, MIXED, evenings=2, calls=120)


def table_rule_mixes(rules):
    """Every mix of the table rules, on a deck so small that ties and its last card come often."""
    both = [False, True]
    choices = {"max_sips": [None, 2], "wrong_suit": ["free", "miss"], "jokers": [0, 3]}
    # Aces low only renames the cards, and `any_rules` mixes it with the rest.
    keys = [key for key in rules.settings if SETTINGS[key].table_rule and key != "aces_low"]
    small = rules.replace(ranks=4, suits=2, decks=2, tie_cost=2, lucky_rank=3, shot_after=2)
    return small.vary(**{key: choices.get(key, both) for key in keys})


@pytest.mark.slow
@pytest.mark.parametrize(
    "base",
    [
        HIGHER.house("suit-bonus"),
        EXHIBIT.replace(ties="post"),
        BEAT.replace(piles=3),
        BEAT.replace(piles=3).house("pole"),
        BEAT.replace(piles=3).house("again", "post"),
    ],
    ids=lambda rules: rules.name,
)
def test_every_mix_of_table_rules(base, monkeypatch):
    for rules in table_rule_mixes(base):
        assert_games_agree(rules, MIXED, games=12)
        sort_instead_of_reshuffling(monkeypatch, rules, evenings=2)
        assert_evenings_agree(rules, MIXED, evenings=2, calls=30)


@pytest.mark.slow
@settings(max_examples=100)
@given(with_own_rules(any_rules()), tables_of("casual", "counter"))
def test_games_under_any_settings_and_own_rules(rules, table):
    assert_games_agree(rules, table, games=1 + 300 // rules.cards)


@pytest.mark.slow
@given(with_own_rules(any_rules()), tables_of("casual", "counter"), st.integers(1, 140))
def test_evenings_under_any_settings_and_own_rules(rules, table, calls):
    with pytest.MonkeyPatch.context() as patch:
        sort_instead_of_reshuffling(patch, rules, evenings=3)
        assert_evenings_agree(rules, table, evenings=3, calls=calls)


@pytest.mark.parametrize("seats", [63, 64, 127, 128, 200])
def test_large_tables(seats):
    rules = HIGHER.replace(decks=8, pass_after=1, suit_bonus=True, ties="post")
    assert_games_agree(rules, ["casual"] * seats, games=2)


@pytest.mark.slow
def test_r14_real_reshuffles_match_the_referees_on_average():
    rules, shuffler = BEAT.replace(ranks=5, suits=2, piles=3, again=True), random.Random(2)

    def shuffle(cards):
        return shuffler.sample(cards, len(cards))

    evenings = [
        Referee(rules, ["counter"], calls=60).long_game(shuffle(whole_deck(rules)), shuffle)
        for _ in range(1_000)
    ]
    expected = np.array([evening.seats[0]["sips_miss"] for evening in evenings])
    run = hilo.simulate_evenings(rules, ["counter"], evenings=20_000, calls=60, seed=1)
    assert_near(run.seats.sips, expected.mean(), expected.std() / len(expected) ** 0.5)
