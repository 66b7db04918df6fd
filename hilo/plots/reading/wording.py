"""Columns, labels and values in plain words."""

import numbers
import re
from collections.abc import Hashable, Iterable

import numpy as np
import pandas as pd

from hilo import rounding
from hilo.inputs import one_of, plain_text
from hilo.plots.reading.frames import all_whole
from hilo.rules import GAMES, SETTINGS

COLUMN_TITLES: dict[Hashable, str] = {
    "variant": "Rules",
    "length": "Cards in the pile",
    "sips_saved": "Sips saved a game",
    "max_sips": "Most sips for a pile",
}
VALUE_NAMES: dict[Hashable, dict[str, str]] = {
    "game": GAMES,
    "own_rules": {"none": "No own rules"},
    "ended": {"miss": "Missed", "deck": "Cut short", "open": "Left open", "cleared": "Cleared"},
}
COUNTED_NOUNS: dict[Hashable, str] = {
    "length": "card",
    "players": "player",
    "piles": "pile",
    "decks": "deck",
    "ranks": "rank",
    "suits": "suit",
    "calls": "call",
}
UNNAMED_BY_PANDAS = re.compile(r"level_\d+|index|variable")


def column_title(column: Hashable) -> str:
    """What a column holds, as an axis would say it. It is empty if the column has no real name."""
    if UNNAMED_BY_PANDAS.fullmatch(str(column)):
        return ""
    words = plain_text(str(column)).replace("_", " ").strip()
    return COLUMN_TITLES.get(column, words[:1].upper() + words[1:])


def short_label(column: Hashable, value: object) -> str:
    """A label that is read beside its column's title, as a tick is: "1", "3" or "yes"."""
    if pd.isna(value):
        return "none"
    if isinstance(value, bool | np.bool_):
        return "yes" if value else "no"
    if isinstance(value, numbers.Real):
        return f"{value:,.10g}".replace("-", "−")
    if column == "measure":
        return column_title(value)
    return VALUE_NAMES.get(column, {}).get(str(value), plain_text(str(value)))


def full_label(column: Hashable, value: object) -> str:
    """A label that is read alone: "Seat 1", "3 decks" or "Aces low: yes"."""
    label, title = short_label(column, value), column_title(column)
    is_a_name = isinstance(value, str) and column not in SETTINGS
    if is_a_name or not title:
        return label
    if not label[-1:].isdigit():
        return f"{title}: {label}"
    if column in COUNTED_NOUNS:
        noun = COUNTED_NOUNS[column]
        return f"1 {noun}" if label == "1" else f"{label} {noun}s"
    return f"{title} {label}"


def row_name(columns: list[Hashable], values: Iterable[object]) -> str:
    """Several labels as one name, such as "Beat the Deck, 3 decks"."""
    return ", ".join(map(full_label, columns, values))


def find_name(typed: object, names: pd.Series) -> str:
    """The name in a chart that the caller means, whatever its case and punctuation."""
    return one_of(plain_text(str(typed)), [name for name in names.unique() if name], "name")


def written_values(points: pd.DataFrame, percent: bool, signed: bool) -> list[str]:
    """Each `value` as text, to the digits that its `low` and `high` support."""
    margins = (points.high - points.low) / 2
    # Margins of about one size count as equal, so that their values get the same decimals.
    typical = margins.dropna().median()
    margins = margins.mask(margins.between(typical / 2, typical * 2), typical)

    scale = 100 if percent else 1
    if all_whole(scale * points.value):  # such as counts, which need no decimals
        margins = np.fmax(margins, 1 / scale)
    return [
        "n/a" if np.isnan(value) else rounding.figure(value, margin, percent, signed)
        for value, margin in zip(points.value, margins, strict=True)
    ]


def one_in(chance: float) -> str:
    """A chance as in "1 in 2.5" or "1 in 34 million"."""
    if not 0 < chance < 1:
        return f"{chance:g}"
    if chance > 0.1:
        return f"1 in {1 / chance:.3g}"
    return f"1 in {rounding.roughly(1 / chance)}"


def joined(separator: str, *parts: str) -> str:
    """The parts that are not empty, joined."""
    return separator.join(part for part in parts if part)
