"""Two players who improve on `counter`: one plays to win, and the other to drink least."""

import numpy as np

from hilo.arrays import Array
from hilo.players import endgame
from hilo.players.player import Player, built_in
from hilo.players.reference import by_count, likeliest_suit
from hilo.players.view import View

# After a miss you must call again, and may miss again. That risk is worth about this many sips.
NEXT_CALLS = 5


def to_win(view: View) -> tuple[Array, ...]:
    """Play the most lopsided pile. An evenly split one gains more from waiting for news."""
    if view.rules.jokers or not view.rules.can_be_lost:
        return by_count(view)
    lead = view.above - view.below
    cards_left = view.rules.cards - len(view.history)
    if cards_left > endgame.CARDS:
        return lead, -lead
    scores = np.array(by_count(view)[:2], float)
    piles = view.open.sum(axis=0)
    undecided = (piles > 0) & (piles <= cards_left)
    if undecided.any():
        # The chance of a win decides, and the odds of this call only break ties.
        scores[:, :, undecided] += np.round(1e6 * endgame.win_chances(view, undecided))
    return scores[0], scores[1]


def to_drink_least(view: View) -> tuple[Array, Array]:
    """Take the call with the least chance of a miss times its cost."""
    cost = view.lengths + NEXT_CALLS
    ties = view.ties * (view.rules.tie_cost if view.rules.ties == "miss" else 0)
    untied = view.rules.cards - len(view.history) - view.ties
    return (view.above - untied - ties) * cost, (view.below - untied - ties) * cost


EXPERT = built_in(Player("expert", to_win, suit=likeliest_suit), "counts cards, and plays to win")
SELFISH = built_in(
    Player("selfish", to_drink_least, suit=likeliest_suit),
    "counts cards, and avoids long piles",
    trusted=False,
)
