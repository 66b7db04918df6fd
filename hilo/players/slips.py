"""Slips of the tongue: saying higher for lower, or the reverse, on the pile that was meant."""

import dataclasses
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from hilo.arrays import Array, ones
from hilo.masks import highest
from hilo.players import answers
from hilo.players.player import Player, with_habit
from hilo.players.view import View

Chance = float | Callable[[View], Any]


def with_slips(player: Player, chance: Chance) -> Player:
    """`player`, but slipping with this chance. A call of "same" never slips."""
    call = partial(_slipping, player, chance)
    if callable(chance):  # the user's code, so the new player has no recipe
        return dataclasses.replace(player, name=f"{player.name}, slips", call=call)
    words = f"says the wrong word on {chance * 100:g}% of calls"
    return with_habit(player, f"slips {chance}", words, call=call)


def _slipping(player: Player, chance: Chance, view: View) -> tuple[Array, ...]:
    needed = view.open & view.asked
    up, down, *same = answers.scores(player, player.call(view), needed, view.rules.same_call)
    best, means_higher = np.maximum(up, down), up >= down
    if player.recipe is None:
        best, *same = _as_ones_and_zeros([best, *same], needed)

    chances: Any = chance
    if callable(chance):
        chances = answers.chance_of_slip(player, chance(view), view.asked)
    slipped = view.random.random(len(view.asked), np.float32) < chances
    says_higher = means_higher ^ slipped
    # The word that is said keeps the pile's best score, so the choice of pile stands.
    return best - ones(~says_higher), best - ones(says_higher), *same


def _as_ones_and_zeros(scores: list[Array], needed: Array) -> list[Array]:
    """The same choice, as 1 for each game's top score and 0 for the rest.

    A user's own scores may be infinite or unsigned, so that taking 1 from them does not lower them.
    """
    on_top = highest(np.concatenate(scores), np.concatenate([needed] * len(scores)))
    return np.split(ones(on_top), len(scores))
