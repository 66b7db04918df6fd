"""Asks the parts of a user's own house rules about a call, and checks what they answer."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from hilo.arrays import Array, has_masked_values, is_truth_value_error, ones
from hilo.inputs import InputError
from hilo.masks import put, smallest_integer
from hilo.rules import HouseRule, Turn
from hilo.rules.house_rule import MAX_SIPS

# The fields of a `Turn`. Those that are not known are None.
Facts = Mapping[str, Array | int | None]

_NO_SUITS = (
    "A review never uses suits, and a written deal has them only if it writes each, as in 10h."
)
_WHY = {
    "suit": _NO_SUITS,
    "top_suit": _NO_SUITS,
    "rights_in_a_row": "A record has no seats, so it cannot be reviewed under this rule.",
}


def ask(rule: HouseRule, part: str, facts: Facts, asked: Array) -> Array:
    """The part's answer in the games that are `asked`, and false or 0 in all the others."""
    if not asked.any():
        return asked
    who = f"The {part} part of {rule.name!r}"
    try:
        answer = getattr(rule, part)(_turn(who, facts, asked))
    except InputError:
        raise
    except Exception as error:
        if is_truth_value_error(error):
            raise InputError(
                f"{who} used an array as one truth value. A turn holds many games at once, so in "
                "place of `if turn.right:` write `np.where(turn.right, this, that)`. Use & | ~ for "
                "and, or and not, with brackets round each comparison, and np.minimum for min."
            ) from None
        error.add_note(f"{who} raised this.")
        raise
    values = _one_for_each_game(who, answer, len(asked))
    if part == "right":
        return _verdicts(who, values) & asked
    return _sips(who, values) * ones(asked)


def _turn(who: str, facts: Facts, asked: Array) -> Turn:
    """A game that is not asked repeats one that is, so a rule sees only turns that can happen."""
    idle, example = ~asked, asked.argmax()

    def read(field: str) -> Array:
        values = facts[field]
        if values is None:
            raise InputError(f"{who} reads turn.{field}, which is not known here. {_WHY[field]}")
        if isinstance(values, int):
            return np.full(len(asked), values, np.int32)
        copy = values.astype(np.int8) if values.dtype == bool else values.copy()
        put(copy, idle, copy[example])
        return copy.astype(bool if values.dtype == bool else np.int32)

    return Turn(read)


def _one_for_each_game(who: str, answer: Any, games: int) -> Array:
    if type(answer) is np.ndarray and answer.shape == (games,):  # the usual answer, checked quickly
        return answer
    if has_masked_values(answer):
        raise InputError(f"{who} answered with masked values. Fill them in with .filled().")
    try:
        return np.broadcast_to(answer, games)
    except ValueError:
        raise InputError(
            f"{who} must answer with one value, or with one for each game, like turn.card."
        ) from None


def _verdicts(who: str, values: Array) -> Array:
    if values.dtype != bool:
        raise InputError(
            f"{who} answered {values.item(0)!r}. It must answer with booleans, such as "
            "turn.right | turn.tie."
        )
    return values


def _sips(who: str, values: Array) -> Array:
    if values.dtype == bool:
        return ones(values)
    if not _are_sips(values):
        wrong = next(one for one in values[:, None] if not _are_sips(one))
        raise InputError(
            f"{who} answered {wrong.item()!r}. Sips must be booleans, or whole "
            f"numbers from 0 to {MAX_SIPS:,}. To round, use // or np.ceil."
        )
    return values.astype(smallest_integer(int(values.max())))


def _are_sips(values: Array) -> bool:
    kind = values.dtype.kind
    are_whole = kind in "iu" or (kind == "f" and (values == values.round()).all())
    return bool(are_whole and values.min() >= 0 and values.max() <= MAX_SIPS)
