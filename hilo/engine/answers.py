"""What a player answers, as arrays that the engine can rely on, or a refusal that says why not."""

from collections.abc import Sequence
from functools import reduce
from typing import Any

import numpy as np
from numpy.typing import DTypeLike

from hilo.arrays import Array
from hilo.inputs import InputError
from hilo.players import Player
from hilo.players.view import View

EXACT_AS_FLOAT = 2**53


def ask(player: Player, habit: str, view: View, extras: Sequence[Array]) -> Any:
    try:
        return getattr(player, habit)(view, *(extra.copy() for extra in extras))
    except ValueError as error:
        if "truth value of an array" not in str(error):
            raise
        raise InputError(
            f"{player.name!r} used an array as one truth value in {habit}. A view holds arrays for "
            "a whole batch of games at once, so in place of `if view.tops > 8:` write "
            "`np.where(view.tops > 8, this, that)`, and use & | ~ for and, or, not."
        ) from error


def scores(player: Player, answer: Any, is_open: Array, turn: Array, same: bool) -> list[Array]:
    """The scores for higher, for lower and, if it is offered and can be called, for same."""
    stacked = isinstance(answer, np.ndarray) and answer.ndim in (1, 3)  # 2 would be piles
    if not (stacked or isinstance(answer, tuple | list)) or len(answer) not in (2, 3):
        raise InputError(
            f"{player.name!r} must answer call with a pair: scores for higher and for lower, each "
            "of shape (piles, games). A third, for same, may follow."
        )
    sides = [_numbers(player, "call", side, is_open, turn) for side in answer[: 2 + same]]
    for side in sides:
        # `min` is NaN if any score is, and is far quicker than a search.
        if (
            side.dtype.kind == "f"
            and np.isnan(side.min())
            and (np.isnan(side) & is_open & turn).any()
        ):
            raise InputError(f"{player.name!r} gave NaN for an open pile. Scores must be numbers.")
    return _comparable(player, sides, is_open, turn)


def choice(
    player: Player, habit: str, answer: Any, valid: range, turn: Array, dtype: DTypeLike
) -> Array:
    """A whole number in the valid range, for each game in which it is the player's turn."""
    numbers = _numbers(player, habit, answer, turn)
    with np.errstate(invalid="ignore"):  # NaN where it is not their turn is ignored
        whole = numbers.astype(dtype)
    wrong = turn & ((whole != numbers) | (whole < valid[0]) | (whole > valid[-1]))
    if wrong.any():
        allowed = "true or false" if habit == "passes" else f"from {valid[0]} to {valid[-1]}"
        raise InputError(
            f"{player.name!r} answered {numbers[wrong][0]} for {habit}. It must be {allowed}."
        )
    return whole


def _numbers(player: Player, habit: str, answer: Any, *needed: Array) -> Array:
    """The answer in the shape of the first of the masks that together say where it is needed."""
    array, shape = np.asarray(answer), needed[0].shape
    if array.dtype.kind not in "biuf":
        raise InputError(f"{player.name!r} must answer {habit} with real numbers, not {answer!r}.")
    if array.dtype == bool:
        array = array.view(np.int8)
    try:
        array = array if array.shape == shape else np.full(shape, array)
    except ValueError:
        axes = "(piles, games)" if len(shape) == 2 else "(games,)"
        raise InputError(
            f"{player.name!r} answered {habit} with shape {array.shape}, which does not broadcast "
            f"to {axes} = {shape}."
        ) from None
    if isinstance(answer, np.ma.MaskedArray | list | tuple):  # a list may hold masked rows
        masked = np.ma.getmaskarray(np.ma.asarray(answer))
        if reduce(np.logical_and, needed, masked).any():
            raise InputError(
                f"{player.name!r} answered {habit} with a masked value where one is needed. Say "
                "what it stands for with .filled(): a move to avoid needs the lowest score."
            )
    return array


def _comparable(player: Player, sides: list[Array], is_open: Array, turn: Array) -> list[Array]:
    """NumPy compares some mixes of types as floats, which would round the largest integers."""
    if np.result_type(*sides).kind != "f":
        return sides
    if not any(_too_large(side) and _too_large(side[is_open & turn]) for side in sides):
        return sides
    if all(side.dtype.kind != "f" and side[is_open & turn].min() >= 0 for side in sides):
        return [side.astype(np.uint64) for side in sides]
    raise InputError(
        f"{player.name!r} gave scores of different types, with integers beyond 2**53 that cannot "
        "be compared exactly. Give all the scores one type."
    )


def _too_large(scores: Array) -> bool:
    is_wide = scores.dtype in (np.int64, np.uint64)
    return is_wide and max(int(scores.max()), -int(scores.min())) > EXACT_AS_FLOAT
