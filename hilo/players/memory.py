"""Players who remember a little. Each takes the best odds by what it recalls."""

import numpy as np

from hilo.arrays import Array, ones
from hilo.players.player import Player, built_in
from hilo.players.reference import by_ranks, jokers_first
from hilo.players.view import View
from hilo.rounding import counted
from hilo.rules import JOKER, LOWEST


def _without(view: View, values: Array) -> tuple[Array, Array]:
    """Scores for a full deck less these cards. A value of 0 stands for no card."""
    values = values * ones(values != JOKER)  # a joker favours neither side
    above, below = (ranks * view.rules.copies for ranks in by_ranks(view))
    # The loop would count each 0 as a card below the top, so that is made up for first.
    below += ones(values == 0).sum(axis=0, dtype=below.dtype)
    for value in values:
        above -= ones(value > view.tops)
        below -= ones(value < view.tops)
    return _scores(view, above, below)


def _scores(view: View, above: Array, below: Array) -> tuple[Array, Array]:
    # Where a tie is right, only the far side of the top card can hurt.
    up, down = (above, below) if view.rules.ties == "miss" else (-below, -above)
    return jokers_first(view, up, down, np.iinfo(up.dtype).max)


def _face_up(view: View) -> tuple[Array, Array]:
    """The open piles' top cards or, where there is only one pile, all of its cards."""
    if view.rules.piles > 1:
        return _without(view, view.tops * ones(view.open))
    recent = view.history[::-1][: view.lengths.max()]
    depths = np.arange(len(recent), dtype=view.lengths.dtype)[:, None]
    return _without(view, recent * ones(depths < view.lengths))


def _tally(view: View) -> tuple[Array, Array]:
    """One number, low cards seen less high cards seen, spread evenly over the ranks."""
    rules, seen = view.rules, view.history
    twice_middle = 2 * LOWEST + rules.ranks - 1
    lows, highs = 2 * seen < twice_middle, (2 * seen > twice_middle) & (seen != JOKER)
    spare_highs = (ones(lows) - ones(highs)).sum(axis=0, dtype=np.int32)
    # The player takes each rank to have cards left / ranks cards. The spare highs are then spread
    # over the ranks off the middle: each high rank has spare / those ranks more, and each low one
    # as many fewer. All is multiplied by both denominators, so that equal scores are exactly equal.
    per_rank = (rules.cards - len(seen)) * max(rules.ranks // 2 * 2, 1)
    tilt = spare_highs * rules.ranks
    above, below = (ranks.astype(np.int32) for ranks in by_ranks(view))
    # Among the ranks above a card, the high ones outnumber the low by min(above, below + 1).
    return _scores(
        view,
        per_rank * above + tilt * np.minimum(above, below + 1),
        per_rank * below - tilt * np.minimum(below, above + 1),
    )


def last_cards(cards: int) -> Player:
    def call(view: View) -> tuple[Array, Array]:
        return _without(view, view.history[-cards:])

    habits = f"remembers the last {counted(cards, 'card')}"
    return built_in(Player(f"counter, remembers {cards}", call), habits)


FACE_UP = built_in(Player("face-up cards", _face_up), "minds the face-up cards")
TALLY = built_in(Player("tally", _tally), "keeps a tally of low and high cards")
