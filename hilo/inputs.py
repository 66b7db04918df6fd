"""Names, numbers and files as people type them, or an `InputError` that says what is wrong."""

import difflib
import numbers
import os
import re
import unicodedata
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import numpy as np

MAX_NAME = 200  # characters

# Control characters, marks that reverse the direction of text, and invalid code points.
_NOT_TEXT = re.compile(
    r"[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


class InputError(ValueError):
    """Something that the user gave cannot be used. Any other `ValueError` is a bug."""


def plain_text(text: str) -> str:
    """One line, without the characters that would break a figure or disturb their neighbours."""
    return " ".join(_NOT_TEXT.sub("", " ".join(text.split())).split())


def checked_name(typed: object, what: str) -> str:
    """A name or a title, as one line of plain text."""
    name = plain_text(str(typed))
    if isinstance(typed, Mapping | list) or not 0 < len(name) <= MAX_NAME:
        raise InputError(f"{what} must be text of 1 to {MAX_NAME} characters.")
    return name


def folded(name: str) -> str:
    """One spelling for a name, whatever its case and however its accents are encoded."""
    return unicodedata.normalize("NFC", name.casefold())


def squashed(name: str) -> str:
    """Only the letters and digits, in lower case, so that "Lucky Seven" matches "lucky-seven"."""
    return "".join(filter(str.isalnum, name.casefold().replace("×", "x")))


def spells(typed: object, name: str) -> bool:
    return isinstance(typed, str) and squashed(typed) == squashed(name)


def one_of(typed: object, choices: Iterable[str], what: str) -> str:
    """The choice that `typed` spells, whatever its case, spaces and punctuation."""
    choices = list(choices)
    if type(typed) is str and typed in choices:
        return typed
    known = {squashed(choice): choice for choice in choices}
    word = squashed(str(typed))
    if isinstance(typed, str) and word in known:
        return known[word]
    nearest = difflib.get_close_matches(word, known, n=1, cutoff=0.75)
    hint = f" Did you mean {known[nearest[0]]!r}?" if nearest else ""
    raise InputError(f"Unknown {what} {typed!r}.{hint} Choose from: {', '.join(known.values())}.")


def respelled(
    pairs: Iterable[tuple[str, object]], keys: Iterable[str], what: str
) -> dict[str, object]:
    """The pairs under the proper spelling of their keys, each of which may come only once."""
    keys = list(keys)
    result = {}
    for typed, value in pairs:
        key = one_of(typed, keys, what)
        if key in result:
            raise InputError(f"The {what} {key!r} is given twice. Keep one.")
        result[key] = value
    return result


def whole_number(value: Any, what: str, low: int, high: int) -> int:
    if _within(value, low, high) and value == int(value):
        return int(value)
    raise InputError(f"{what} must be a whole number from {low:,} to {high:,}, not {value!r}.")


def number(value: Any, what: str, low: float, high: float) -> float:
    if _within(value, low, high):
        return float(value)
    raise InputError(f"{what} must be a number from {low:,} to {high:,}, not {value!r}.")


def yes_or_no(value: object, what: str) -> bool:
    if not (isinstance(value, numbers.Real | np.bool_) and value in (False, True)):
        raise InputError(f"{what} must be true or false, not {value!r}.")
    return bool(value)


def _within(value: Any, low: float, high: float) -> bool:
    is_number = isinstance(value, numbers.Real) and not isinstance(value, bool)
    return is_number and low <= value <= high


def literal(value: object) -> object:
    """Text that spells a number, true, false, yes, no or none, as that value. Else unchanged."""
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
    """The path, with ~ expanded. Where ~name is no user, it stays as typed."""
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"Expected the path of a file, not {path!r}.")
    return Path(os.path.expanduser(path))  # noqa: PTH111, since pathlib's own would raise


def read_text(path: str | Path, megabytes: int = 1) -> str:
    """A file that someone typed, in any encoding that editors and spreadsheets save."""
    from bs4 import UnicodeDammit  # slow to import, and most programs read no such file

    limit = megabytes * 1_000_000
    try:
        with user_path(path).open("rb") as file:
            content = file.read(limit + 1)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    if len(content) > limit:
        raise InputError(f"{path} is larger than the limit of {megabytes} MB.")
    return UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
