"""Checks what a player answers, so that a mistake gets a clear error and never a wrong game."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import DTypeLike

from hilo.arrays import Array, has_masked_values, is_truth_value_error
from hilo.inputs import InputError
from hilo.players.player import Player
from hilo.players.view import View

_EXACT_AS_FLOAT = 2**53


def ask(player: Player, habit: str, view: View, extras: Sequence[Array]) -> Any:
    """Call one of the player's four functions, by its name."""
    try:
        return getattr(player, habit)(view, *(extra.copy() for extra in extras))
    except ValueError as error:
        if not is_truth_value_error(error):
            raise
        raise InputError(
            f"{player.name!r} used an array as one truth value in {habit}. A view holds arrays for "
            "a whole batch of games at once, so in place of `if view.tops > 8:` write "
            "`np.where(view.tops > 8, this, that)`, and use & | ~ for and, or, not."
        ) from error


def scores(player: Player, answer: Any, needed: Array, same_call: bool) -> list[Array]:
    """The scores for higher, for lower and, if it is offered and can be called, for same.

    `needed` is shaped (piles, games), and marks the open piles in the player's own games.
    """
    # An array with two axes is one side's scores, even if it happens to have two piles.
    is_stack = isinstance(answer, np.ndarray) and answer.ndim in (1, 3)
    if not (is_stack or isinstance(answer, tuple | list)) or len(answer) not in (2, 3):
        raise InputError(
            f"{player.name!r} must answer call with a pair: scores for higher and for lower, each "
            "of shape (piles, games). A third, for same, may follow."
        )
    offered = answer if same_call else answer[:2]
    sides = [_numbers(player, "call", side, needed.shape) for side in offered]
    if np.result_type(*sides).kind == "f":
        for side in sides:
            _check_comparable_as_floats(player, side, needed)
    return sides


def choice(
    player: Player, habit: str, answer: Any, valid: range, needed: Array, dtype: DTypeLike
) -> Array:
    """A whole number in the valid range, for each game in which one is `needed`."""
    numbers = _numbers(player, habit, answer, needed.shape)
    with np.errstate(invalid="ignore"):  # NaN is allowed where no answer is needed
        whole = numbers.astype(dtype)
    wrong = needed & ((whole != numbers) | (whole < valid[0]) | (whole > valid[-1]))
    if wrong.any():
        allowed = "true or false" if habit == "passes" else f"from {valid[0]} to {valid[-1]}"
        raise InputError(
            f"{player.name!r} answered {numbers[wrong][0]} for {habit}. It must be {allowed}."
        )
    return whole


def chance_of_slip(player: Player, answer: Any, needed: Array) -> Array:
    """A chance from 0 to 1, for each game in which one is `needed`."""
    chances = _numbers(player, "slips", answer, needed.shape)
    wrong = needed & ~((chances >= 0) & (chances <= 1))
    if wrong.any():
        raise InputError(
            f"{player.name!r} answered {chances[wrong][0]} for slips. A chance must be from 0 to "
            "1, which np.clip can see to."
        )
    return chances


def _numbers(player: Player, habit: str, answer: Any, shape: tuple[int, ...]) -> Array:
    if has_masked_values(answer):
        raise InputError(
            f"{player.name!r} answered {habit} with a masked value. Say what it stands for with "
            ".filled(): a move to avoid needs the lowest score."
        )
    array = np.asarray(answer)
    if array.dtype.kind not in "biuf":
        raise InputError(f"{player.name!r} must answer {habit} with real numbers, not {answer!r}.")
    if array.dtype == bool:
        array = array.view(np.int8)
    if array.shape == shape:
        return array
    try:
        return np.full(shape, array)
    except ValueError:
        axes = "(piles, games)" if len(shape) == 2 else "(games,)"
        raise InputError(
            f"{player.name!r} answered {habit} with shape {array.shape}, which does not broadcast "
            f"to {axes} = {shape}."
        ) from None


def _check_comparable_as_floats(player: Player, scores: Array, needed: Array) -> None:
    if scores.dtype.kind == "f":
        # `min` is NaN if any score is, and is far quicker than looking at each.
        if np.isnan(scores.min()) and np.isnan(scores[needed]).any():
            raise InputError(f"{player.name!r} gave NaN for an open pile. Scores must be numbers.")
    elif max(int(scores.max()), -int(scores.min())) > _EXACT_AS_FLOAT:
        raise InputError(
            f"{player.name!r} gave scores of different types, with integers beyond 2**53 that "
            "cannot be compared exactly. Give all the scores one type."
        )
