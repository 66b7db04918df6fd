"""The ladder of memory, from `casual` to `counter`. Each takes the best odds by what it recalls."""

import numpy as np

from hilo.arrays import Array, ones
from hilo.players.player import Player, built_in
from hilo.players.reference import CASUAL, COUNTER, by_ranks
from hilo.players.view import View
from hilo.rules import LOWEST


def _without(view: View, values: Array) -> tuple[Array, Array]:
    """Scores for a full deck less these cards. A value of 0 stands for no card."""
    copies = view.rules.suits * view.rules.decks
    above, below = (ranks * copies for ranks in by_ranks(view))
    below += ones(values == 0).sum(axis=0, dtype=below.dtype)  # to be taken off again below
    for value in values:
        above -= ones(value > view.tops)
        below -= ones(value < view.tops)
    return _scores(view, above, below)


def _scores(view: View, above: Array, below: Array) -> tuple[Array, Array]:
    # Where a tie is right, only the far side of the top card can hurt.
    return (above, below) if view.rules.ties == "miss" else (-below, -above)


def _face_up(view: View) -> tuple[Array, Array]:
    """The open piles' top cards or, where there is only one pile, all of its cards."""
    if view.rules.piles > 1:
        return _without(view, view.tops * ones(view.open))
    recent = view.history[::-1][: view.lengths.max()]
    depths = np.arange(len(recent), dtype=view.lengths.dtype)[:, None]
    return _without(view, recent * ones(depths < view.lengths))


def _tally(view: View) -> tuple[Array, Array]:
    """One number, low cards seen less high cards seen, spread evenly over the ranks."""
    rules = view.rules
    twice_middle = 2 * LOWEST + rules.ranks - 1
    lows_less_highs = ones(2 * view.history < twice_middle) - ones(2 * view.history > twice_middle)
    spare_highs = lows_less_highs.sum(axis=0, dtype=view.lengths.dtype).astype(np.float32)
    per_rank = (rules.cards - len(view.history)) / rules.ranks
    tilt = spare_highs / max(rules.ranks // 2 * 2, 1)  # more of each high rank, fewer of each low
    above, below = (ranks.astype(np.float32) for ranks in by_ranks(view))
    return _scores(
        view,
        per_rank * above + tilt * np.minimum(above, below + 1),
        per_rank * below - tilt * np.minimum(below, above + 1),
    )


def last_cards(cards: int) -> Player:
    def call(view: View) -> tuple[Array, Array]:
        return _without(view, view.history[-cards:])

    return built_in(Player(f"last {cards} cards", call), trusted=True)


FACE_UP = built_in(Player("face-up cards", _face_up), trusted=True)
TALLY = built_in(Player("one tally", _tally), trusted=True)

LADDER = {
    "Nothing": CASUAL,
    "The face-up cards": FACE_UP,
    "The last 5 cards": last_cards(5),
    "The last 15 cards": last_cards(15),
    "One running tally": TALLY,
    "Every card": COUNTER,
}
