"""The two reference players: one remembers nothing, and the other everything."""

import numpy as np

from hilo.arrays import Array, ones
from hilo.players.player import Player, built_in
from hilo.players.view import View
from hilo.rules import JOKER, LOWEST


def by_ranks(view: View) -> tuple[Array, Array]:
    """How many of the game's ranks lie on each side of each top card."""
    lower = view.tops - LOWEST
    return jokers_first(view, view.rules.ranks - 1 - lower, lower, view.rules.ranks)


def jokers_first(view: View, up: Array, down: Array, best: int) -> tuple[Array, Array]:
    """The scores, with `best` for either call on a joker, which cannot miss."""
    if not view.rules.jokers:
        return up, down
    wild = view.tops == JOKER
    return np.where(wild, best, up), np.where(wild, best, down)


def by_count(view: View) -> tuple[Array, ...]:
    """How many cards in the deck would not be a miss."""
    if view.rules.ties != "miss":  # so "same" is never better than the other calls
        return view.above + view.ties, view.below + view.ties
    if view.rules.same_call:
        return view.above, view.below, view.ties + view.jokers
    return view.above, view.below


def likeliest_suit(view: View, higher: Array) -> Array:
    """The suit with the most cards that would not be a miss."""
    rules, top = view.rules, view.tops[0]
    rises = np.arange(LOWEST, LOWEST + rules.ranks, dtype=np.int8)[:, None] - top
    direction = 2 * ones(higher) - 1
    needed = 1 if rules.ties == "miss" else 0  # ranks in the direction called
    right = (rises * direction >= needed) | (top == JOKER)
    cards = (view.unseen * ones(right)[:, None]).sum(axis=0, dtype=view.unseen.dtype)
    # `max` is far faster than `argmax`, so the suit rides in the two low bits. It is reversed
    # there, so that the first suit wins among equals.
    reversed_suits = 3 - np.arange(rules.suits, dtype=np.int16)[:, None]
    return 3 - ((np.int16(4) * cards + reversed_suits).max(axis=0) & 3)


CASUAL = built_in(Player("casual", by_ranks), "remembers nothing")
COUNTER = built_in(Player("counter", by_count, suit=likeliest_suit), "remembers every card")
