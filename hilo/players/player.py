"""A player is four habits, each of which answers for a whole batch of games at once."""

# Annotations stay as written, so that help(Player) does not spell out NumPy's types.
from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from hilo.arrays import Array
from hilo.inputs import InputError
from hilo.players.view import View

Scores = Sequence[ArrayLike] | Array


def pass_at_once(view: View) -> bool:
    return True


def next_suit(view: View, higher: Array) -> Array:
    return (view.top_suits[0] + 1) % view.rules.suits


def give_left(view: View) -> np.int8:
    return np.int8(1)  # the engine checks narrow integers faster


@dataclass(frozen=True, repr=False)
class Player:
    """A way of playing. Answers for games where it is not this player's turn are ignored.

    call(view): scores for "higher", for "lower" and perhaps for "same", which broadcast to
        (piles, games). The best on an open pile is played: among equals the lowest-numbered pile,
        then the calls in that order. The third is ignored where the rules have no such call.
    passes(view): whether to pass, when allowed. This and the next two give (games,) or one value.
    suit(view, higher): the suit named, 0–3.
    gives(view): how many places to the left a gift goes, from 1 to seats − 1.
    """

    name: str
    call: Callable[[View], Scores]
    passes: Callable[[View], ArrayLike] = pass_at_once
    suit: Callable[[View, Array], ArrayLike] = next_suit
    gives: Callable[[View], ArrayLike] = give_left

    # Only hilo's own players set these three. `dataclasses.replace` resets them, so a player that
    # a user has altered counts as the user's own.
    # The recipe says all that the player does, whatever its name. It goes in a run's cache key.
    recipe: str | None = field(default=None, init=False)
    # A trusted player reads the engine's 8-bit arrays, and not copies. It must not change them.
    trusted: bool = field(default=False, init=False)
    habits: str = field(default="plays a way of your own", init=False)  # in plain words

    def __post_init__(self) -> None:
        if not isinstance(self.name, str) or not self.name.strip():
            raise InputError(f"A player's name must be some text, not {self.name!r}.")
        for habit in ("call", "passes", "suit", "gives"):
            if not callable(answer := getattr(self, habit)):
                raise InputError(f"{habit} must be a function of a view, not {answer!r}.")

    @staticmethod
    def like(
        base: str | Player,
        name: str | None = None,
        *,
        slips: float | Callable[[View], ArrayLike] = 0,
        never_passes: bool = False,
        remembers: int | None = None,
    ) -> Player:
        """Another player with some habits added, under a name of its own.

        base: a built-in player's name, or any `Player`.
        slips: the chance, from 0 to 1, of saying higher for lower or the reverse on the pile meant.
            It may be a function of the view that gives a chance for each game.
        never_passes: keeps calling in Higher or Lower, however long the streak.
        remembers: for `counter` alone, how many of the last cards turned stay in mind.
        """
        from hilo.players import like  # the built-in players are made from this class

        return like(base, name, slips, never_passes, remembers)

    def __repr__(self) -> str:
        return f"<Player: {self.name}>"


def built_in(player: Player, habits: str, *, trusted: bool = True) -> Player:
    """Mark a player as one of hilo's own. Its name becomes its recipe, so must be unique to it."""
    return _marked(player, player.name, trusted, habits)


def with_habit(player: Player, how: str, words: str = "", **answers: Any) -> Player:
    """`player` with some answers changed. `how` joins its recipe, so must name any arguments."""
    changed = replace(player, name=f"{player.name}, {how}", **answers)
    recipe = None if player.recipe is None else f"{player.recipe}, {how}"
    return _marked(changed, recipe, player.trusted, f"{player.habits}, {words or how}")


def renamed(player: Player, name: str) -> Player:
    return _marked(replace(player, name=name), player.recipe, player.trusted, player.habits)


def _marked(player: Player, recipe: str | None, trusted: bool, habits: str) -> Player:
    vars(player).update(recipe=recipe, trusted=trusted, habits=habits)  # since it is frozen
    return player
