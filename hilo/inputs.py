"""Names, numbers and files as people type them, or an `InputError` that says what is wrong."""

import difflib
import numbers
import os
import re
from collections.abc import Iterable
from pathlib import Path

import numpy as np

# Controls, marks that turn the text after them round, and what is no character at all.
_NOT_TEXT = re.compile(
    r"[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


class InputError(ValueError):
    """Something that the user gave cannot be used. Any other `ValueError` is a bug."""


def plain_text(text: str) -> str:
    """One line, without the characters that would break a figure or disturb their neighbours."""
    return " ".join(_NOT_TEXT.sub("", " ".join(text.split())).split())


def _squash(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold().replace("×", "x")))


def spells(typed: object, name: str) -> bool:
    return isinstance(typed, str) and _squash(typed) == _squash(name)


def one_of(typed: object, choices: Iterable[str], what: str) -> str:
    """The choice that `typed` spells, whatever its case, spaces and punctuation."""
    choices = list(choices)
    if type(typed) is str and typed in choices:
        return typed
    known = {_squash(choice): choice for choice in choices}
    word = _squash(str(typed))
    if isinstance(typed, str) and word in known:
        return known[word]
    nearest = difflib.get_close_matches(word, known, n=1, cutoff=0.75)
    hint = f" Did you mean {known[nearest[0]]!r}?" if nearest else ""
    raise InputError(f"Unknown {what} {typed!r}.{hint} Choose from: {', '.join(known.values())}.")


def respelled(
    pairs: Iterable[tuple[str, object]], keys: Iterable[str], what: str
) -> dict[str, object]:
    """The pairs under the proper spelling of their keys, each of which may come only once."""
    keys, result = list(keys), {}
    for typed, value in pairs:
        key = one_of(typed, keys, what)
        if key in result:
            raise InputError(f"The {what} {key!r} is given twice. Keep one.")
        result[key] = value
    return result


def whole_number(value: object, what: str, low: int, high: int) -> int:
    if _within(value, low, high) and value == int(value):  # type: ignore[call-overload]
        return int(value)  # type: ignore[call-overload]
    raise InputError(f"{what} must be a whole number from {low:,} to {high:,}, not {value!r}.")


def number(value: object, what: str, low: float, high: float) -> float:
    if _within(value, low, high):
        return float(value)  # type: ignore[arg-type]
    raise InputError(f"{what} must be a number from {low:,} to {high:,}, not {value!r}.")


def yes_or_no(value: object, what: str) -> bool:
    if not (isinstance(value, numbers.Real | np.bool_) and value in (False, True)):
        raise InputError(f"{what} must be true or false, not {value!r}.")
    return bool(value)


def _within(value: object, low: float, high: float) -> bool:
    is_number = isinstance(value, numbers.Real) and not isinstance(value, bool)
    return is_number and low <= value <= high  # type: ignore[operator]


def literal(value: object) -> object:
    """What a piece of text stands for, if it spells a number, a yes or no, or nothing."""
    if not isinstance(value, str):
        return value
    words = {"true": True, "yes": True, "false": False, "no": False, "none": None}
    for read in (int, float):
        try:
            return read(value)
        except ValueError:
            continue
    return words.get(value.strip().casefold(), value)


def user_path(path: object) -> Path:
    """With ~ for a home folder, if there is such a home."""
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"Expected the path of a file, not {path!r}.")
    return Path(os.path.expanduser(path))  # noqa: PTH111, since pathlib's own would raise


def read_text(path: str | Path, megabytes: int = 1) -> str:
    try:
        with user_path(path).open("rb") as file:
            content = file.read(megabytes * 1_000_000 + 1)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    if len(content) > megabytes * 1_000_000:
        raise InputError(f"{path} is larger than the limit of {megabytes} MB.")
    not_utf8 = InputError(f"{path} is not UTF-8 text: save it as UTF-8.")
    if b"\0" in content:  # valid in UTF-8, but never typed
        raise not_utf8
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise not_utf8 from None
