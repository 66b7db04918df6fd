"""Columns, labels and numbers in plain words, wrapped to the room that they have."""

import functools
import numbers
import re
import textwrap
import unicodedata
from collections.abc import Hashable

import numpy as np
import pandas as pd
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path
from pandas.api.types import is_numeric_dtype

from hilo.inputs import plain_text
from hilo.plots.style import TEXT
from hilo.rounding import figure
from hilo.rules import GAMES, SETTINGS

_TITLES: dict[Hashable, str] = {
    "variant": "Rules",
    "length": "Cards in the pile",
    "sips_saved": "Sips saved a game",
    "max_sips": "Most sips for a pile",
}
_COUNTED: dict[Hashable, str] = {
    "length": "card",
    **{plural: plural[:-1] for plural in ("players", "piles", "decks", "ranks", "suits", "calls")},
}
_NAMES: dict[Hashable, dict[str, str]] = {
    "game": GAMES,
    "ended": {"miss": "Missed", "deck": "Cut short", "open": "Left open", "cleared": "Cleared"},
}


def title_of(column: Hashable) -> str:
    """What a column holds, for an axis."""
    if re.fullmatch(r"level_\d+|index|variable", str(column)):  # pandas' names for what has no name
        return ""
    words = plain_text(str(column)).replace("_", " ").strip()
    return _TITLES.get(column, words[:1].upper() + words[1:])


def cell(column: Hashable, value: object) -> str:
    """A label as it reads beside its column's title."""
    if pd.isna(value):
        return "none"
    if isinstance(value, bool | np.bool_):
        return "yes" if value else "no"
    if isinstance(value, numbers.Real):
        return f"{value:,.10g}".replace("-", "−")
    if column == "measure":
        return title_of(value)
    return _NAMES.get(column, {}).get(str(value), plain_text(str(value)))


def cells(column: Hashable, values: pd.Series) -> pd.Series:
    """Labels for a spreadsheet, in which numbers stay numbers."""
    return values if is_numeric_dtype(values) else values.map(lambda value: cell(column, value))


def phrase(column: Hashable, value: object) -> str:
    """A label as it reads alone: "Seat 1", "3 decks" or "Aces low: yes"."""
    text, title = cell(column, value), title_of(column)
    if not title or (isinstance(value, str) and column not in SETTINGS):
        return text
    if not text[-1:].isdigit():
        return f"{title}: {text}"
    if column in _COUNTED:
        return f"{text} {_COUNTED[column]}{'s' * (text != '1')}"
    return f"{title} {text}"


def figures(estimates: pd.DataFrame, percent: bool, signed: bool = False) -> list[str]:
    """Each `value` as text, to the digits that the intervals support. Counts stay whole."""
    values, low, high = estimates.to_numpy().T
    own = (high - low) / 2
    # Margins of about one size are treated as equal, so that their values get the same decimals.
    usual = pd.Series(own).dropna().median()
    margins = np.where((usual / 2 <= own) & (own <= 2 * usual), usual, own)
    if not (np.nan_to_num(values) * (100 if percent else 1) % 1).any():
        margins = np.ones(len(values))
    return [
        "n/a" if np.isnan(value) else figure(value, margin, percent, signed)
        for value, margin in zip(values, margins, strict=True)
    ]


def joined(between: str, *parts: str) -> str:
    return between.join(filter(None, parts))


def width(text: str, size: float = TEXT, bold: bool = False) -> float:
    """The inches that the longest line takes."""
    return max(sum(_ems(letter, bold) for letter in line) for line in text.split("\n")) * size / 72


def height(text: str, size: float = TEXT) -> float:
    return len(text.splitlines()) * 1.22 * size / 72


def wrapped(text: str, inches: float, size: float = TEXT, bold: bool = False) -> str:
    text = plain_text(str(text))
    letters = min(len(text), int(inches * 72 / size * 2.5))
    while letters > 1 and width(textwrap.fill(text, letters), size, bold) > inches:
        letters -= 1
    lines = textwrap.wrap(text, max(letters, 1))
    if len(lines) > 1 and len(lines[-1]) < 5 and " " in lines[-2]:  # leave no short word alone
        lines[-2], moved = lines[-2].rsplit(" ", 1)
        lines[-1] = f"{moved} {lines[-1]}"
    return "\n".join(lines)


@functools.cache
def _ems(letter: str, bold: bool) -> float:
    if unicodedata.east_asian_width(letter) in "WF":  # not in our font, but a browser has them
        return 1.1
    font = FontProperties(family=["DejaVu Sans"], weight="bold" if bold else "normal", size=100)
    two, one = (
        text_to_path.get_text_width_height_descent(text, font, ismath=False)[0]
        for text in (f"|{letter}|", "||")  # between bars, or a space would measure nothing
    )
    return (two - one) / 100
