"""Habits other than memory. Each changes one thing about a player, so it can be priced alone."""

from collections.abc import Callable
from functools import reduce

import numpy as np

from hilo.arrays import Array, ones
from hilo.players.player import Player, built_in, with_habit
from hilo.players.reference import by_ranks, jokers_first
from hilo.players.view import View

EARLY_CALLS = 10
MIDDLING = (7, 9)
_OVERRIDING = np.int32(1_000)  # more than any of a built-in player's own scores


def _choosing(player: Player, how: str, pile_scores: Callable[[View, Array], Array]) -> Player:
    """`player`, but with new scores for the piles, made from the view and the player's own."""

    def call(view: View) -> tuple[Array, ...]:
        scores = [np.asarray(score) for score in player.call(view)]
        best = reduce(np.maximum, scores)
        piles = pile_scores(view, best)
        # On each pile, the call that the player likes best keeps the pile's whole score.
        return tuple(piles - ones(score < best) for score in scores)

    return with_habit(player, how, call=call)


def casual_pile(player: Player) -> Player:
    """Uses memory for the call alone."""
    return _choosing(player, "casual's pile", lambda view, _: np.maximum(*by_ranks(view)))


def thumb_pile(player: Player) -> Player:
    """Picks the pile by the rule of thumb, and uses memory for the call alone."""
    return _choosing(player, "rule of thumb's pile", lambda view, _: np.maximum(*_by_thumb(view)))


def shortest_pile(player: Player) -> Player:
    return _choosing(player, "shortest pile", lambda view, own: own - _OVERRIDING * view.lengths)


def random_pile(player: Player) -> Player:
    return _choosing(
        player,
        "random pile",
        lambda view, own: view.random.integers(1 << 30, size=own.shape, dtype=np.int32),
    )


def middling_piles(player: Player, *, avoid: bool) -> Player:
    """For the first few calls, stays off a 7, 8 or 9 if it can, or else makes straight for one."""

    def scores(view: View, own: Array) -> Array:
        early = len(view.history) < view.rules.piles + EARLY_CALLS
        middling = (view.tops >= MIDDLING[0]) & (view.tops <= MIDDLING[1])
        wanted = ~middling if avoid else middling
        return own + _OVERRIDING * (early & wanted)

    return _choosing(player, "avoids 7 to 9" if avoid else "seeks 7 to 9", scores)


def never_passes(player: Player) -> Player:
    return with_habit(player, "never passes", passes=_never)


def _never(view: View) -> bool:
    return False


def passes_from(player: Player, cards: int) -> Player:
    """Counts the pile, and keeps calling until it is this long."""
    how = f"passes from {cards} cards"
    return with_habit(player, how, passes=lambda view: view.lengths[0] >= cards)


def _coin(view: View) -> tuple[Array, Array]:
    heads = view.random.integers(2, size=len(view.seat), dtype=bool)
    return heads, ~heads


def _by_thumb(view: View) -> tuple[Array, Array]:
    """Steps from the middle card, less half a step for each card in the pile."""
    up, down = by_ranks(view)
    return jokers_first(view, 2 * up - view.lengths, 2 * down - view.lengths, 2 * view.rules.ranks)


COIN = built_in(Player("coin", _coin), "flips a coin")
