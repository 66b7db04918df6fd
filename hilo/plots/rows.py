"""A caller's data as the rows of a chart: a number in each, and the labels that name it."""

from collections.abc import Hashable
from typing import TypeAlias

import numpy as np
import pandas as pd
from pandas.api.types import is_bool_dtype, is_integer_dtype, is_numeric_dtype

from hilo.inputs import InputError, plain_text
from hilo.measures.estimates import value_column
from hilo.plots import text
from hilo.plots.colours import Game, games_of
from hilo.rules import SETTINGS

Data: TypeAlias = pd.DataFrame | pd.Series
Columns: TypeAlias = str | list[str] | None
Titles: TypeAlias = dict[Hashable, str]

BOUNDS = ["low", "high"]
_KEYS = {*SETTINGS, "game", "evening", "seat", "players"}  # numbers that label a row
_HEADINGS = {"value": "", "low": ", low end of 95% interval", "high": ", high end of 95% interval"}


class Rows:
    """`frame` is the data with a row for each number, and `labels` are the columns that name it.

    `points` has each row's `value`, `low` and `high`, and its `figure`, which is the value as text.
    """

    def __init__(self, data: Data, value: Hashable, game: Game, percent: bool, signed: bool):
        self.given, self.percent = as_frame(data), percent
        self.frame = frame = _flat(self.given)
        measures = _measures(self.given, labelled=len(frame.columns) > len(self.given.columns))
        drawn = measures if value is None else [value]
        if not drawn or not all(is_numeric_dtype(frame[self.column(c)]) for c in drawn):
            raise InputError(f"There are no numbers to draw in {drawn or self._choices()}.")

        others = [c for c in frame if c not in [*measures, *drawn, *BOUNDS]]
        first = min(map(list(frame).index, [*measures, *drawn]))
        self.labels = [c for c in others if c in frame.columns[:first]]
        if frame.duplicated(self.labels).any() if self.labels else len(frame) > 1:
            self.labels = [c for c in others if c in self.labels or not is_numeric_dtype(frame[c])]

        self.value = drawn[0]
        if len(drawn) > 1:  # a column for each group
            key, self.value = self.given.columns.name or "variable", "value"
            frame = frame[[*others, *drawn]].melt(others, drawn, key).infer_objects()
            frame[key] = frame[key].map(lambda c: text.title_of(c) if isinstance(c, str) else c)
            self.labels.append(key)
        bounds = [c for c in BOUNDS if c in frame and measures == [self.value]]
        self.points = pd.DataFrame(
            {"value": finite(frame[self.value]), "low": np.nan, "high": np.nan}
            | {bound: finite(frame[bound]) for bound in bounds}
        )
        self.points["figure"] = text.figures(self.points, percent, signed)
        self.frame, self.games = frame, games_of(frame, game)
        if "variant" in self.labels and SETTINGS.keys() & self.labels and self.games.nunique() > 1:
            # A setting that differs only from one game to the other says no more than the game.
            counts = frame[self.labels].groupby(self.games).nunique(dropna=False).max()
            kept = [c for c in self.labels if c not in SETTINGS or counts[c] > 1]
            self.labels = ["game", *(c for c in kept if c != "game")]
            self.frame = frame.assign(game=self.games)

    @property
    def unit(self) -> str:
        """What the values are, in plain words."""
        if self.value == "value" and "measure" in self.labels and self.frame.measure.nunique() == 1:
            return text.cell("measure", self.frame.measure.iloc[0])
        return text.title_of(self.value)

    def column(self, name: Hashable) -> Hashable:
        if not isinstance(name, Hashable) or name not in self.frame:
            raise InputError(f"There is no column {name!r}. Choose from: {self._choices()}.")
        return name

    def columns(self, names: Columns) -> list[Hashable]:
        listed = [] if names is None else names if isinstance(names, list) else [names]
        return list(map(self.column, listed))

    def axis(self, name: Hashable, *taken: Hashable) -> Hashable:
        """The column named, or the best label for an axis: numbers first, then the most values."""
        if name is not None:
            return self.column(name)
        if not (labels := [c for c in reversed(self.labels) if c not in taken]):
            raise InputError(
                f"No column is left to put on an axis. The columns are: {self._choices()}. "
                "Name one with x=, or use plots.dots."
            )
        counts = {c: self.frame[c].nunique(dropna=False) for c in self._varying(labels)}
        return max(counts, key=lambda c: (c != "variant", is_number(self.frame[c]), counts[c]))

    def labels_beside(self, *axes: Hashable) -> list[Hashable]:
        """The labels that tell rows apart once `axes` are taken, with nothing said twice.

        A sweep names each rule set twice, by `variant` and by its settings. The game and the
        settings serve if a setting is on an axis, and otherwise the name does.
        """
        taken = set(axes)
        if "variant" in self.labels:
            taken |= {"variant"} if taken & SETTINGS.keys() else {*SETTINGS, "game"}
        return self._varying([c for c in self.labels if c not in taken])

    def names(self, columns: list[Hashable]) -> pd.Series:
        """Each row's labels in these columns, as one text."""
        phrases = [[text.phrase(c, value) for value in self.frame[c]] for c in columns]
        return pd.Series(list(map(", ".join, zip(*phrases, strict=True))) or "", self.frame.index)

    def require_one_each(self, columns: list[Hashable]) -> None:
        if self.frame.duplicated(columns).any():
            raise InputError(
                f"Several rows have the same {' and '.join(map(str, columns))}. Keep one of each, "
                f"average them, or name the columns that tell them apart, from: {self._choices()}."
            )

    def table(self, unit: str, labels: list[Hashable], axes: Titles | None = None) -> pd.DataFrame:
        """The rows for a spreadsheet, under the chart's own words for its `unit` and its `axes`."""
        titles = {c: text.title_of(c) for c in self.labels + labels}
        titles |= axes or {}
        columns = [(title, text.cells(c, self.frame[c])) for c, title in titles.items()]
        for key, words in _HEADINGS.items():
            if key == "value" or self.points[key].notna().any():
                heading = unit + " (%)" * self.percent + words
                columns.append((heading, self.points[key] * (100 if self.percent else 1)))
        table: dict[str, pd.Series] = {}
        for title, cells in columns:
            title = plain_text(title) or ("Name" if len(table) == len(titles) - 1 else "Group")
            table[f"{title} {len(table) + 1}" if title in table else title] = cells
        return pd.DataFrame(table)

    def _varying(self, columns: list[Hashable]) -> list[Hashable]:
        """The columns that differ from row to row, or all of them if none does."""
        return [c for c in columns if self.frame[c].nunique(dropna=False) > 1] or columns

    def _choices(self) -> str:
        return ", ".join(map(str, self.frame))


def as_frame(data: Data) -> pd.DataFrame:
    if not isinstance(data, pd.DataFrame | pd.Series):
        raise InputError(f"A chart needs a DataFrame or a Series, not a {type(data).__name__}.")
    if data.empty:
        raise InputError("There is nothing to draw: the data is empty.")
    if isinstance(data, pd.Series):
        if not set(BOUNDS) <= set(data.index.get_level_values(-1)):
            return data.to_frame("value" if data.name is None else data.name).infer_objects()
        data = data.unstack() if data.index.nlevels > 1 else data.to_frame().T  # estimates
    if data.columns.nlevels > 1 or data.columns.has_duplicates:
        raise InputError("Each column needs one name of its own. Rename or stack the columns.")
    return data.infer_objects().copy()


def _flat(frame: pd.DataFrame) -> pd.DataFrame:
    """The frame with its index as its first columns, unless the index only numbers the rows."""
    names = [f"level_{n}" if name is None else name for n, name in enumerate(frame.index.names)]
    labels = frame.index.set_names(names).to_frame(index=False)
    last, only_estimates = labels[names[-1]], len(set(frame) - set(BOUNDS)) == 1
    numbered = frame.index.names[-1] is None and is_integer_dtype(last)
    if numbered and not (only_estimates and last.any()):
        names.pop()
    return labels[[c for c in names if c not in frame]].join(frame.reset_index(drop=True))


def _measures(frame: pd.DataFrame, labelled: bool) -> list[Hashable]:
    """The estimate's column, or else every column of numbers that is not a label."""
    if (estimate := value_column(frame)) is not None:
        return [estimate]
    numbers = [c for c in frame if is_numeric_dtype(frame[c]) and c not in BOUNDS]
    found = [c for c in numbers if c not in _KEYS] or numbers[-1:]
    return found[1:] if not labelled and found[1:] and found[0] == frame.columns[0] else found


def is_number(column: pd.Series) -> bool:
    return is_numeric_dtype(column) and not is_bool_dtype(column)


def finite(column: pd.Series) -> pd.Series:
    values = column.to_numpy(float, na_value=np.nan)
    return pd.Series(np.where(np.isfinite(values), values, np.nan), column.index)
