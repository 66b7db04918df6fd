"""The rows of a chart: each one's value and bounds, and the labels that name it."""

from collections.abc import Hashable, Iterable

import numpy as np
import pandas as pd
from pandas.api.types import is_numeric_dtype

from hilo.plots.colours import Game, games_of
from hilo.plots.frames import BOUNDS, Data, as_frame, finite, flattened, is_number, value_columns
from hilo.plots.text import SETTINGS, cell, phrase, title_of

Columns = str | list[str] | None


class Rows:
    """A caller's data, with one number to draw in each row."""

    def __init__(self, data: Data, value: str | None, game: Game) -> None:
        self.given = as_frame(data)
        self.flat, levels = flattened(self.given)
        self.frame = self.flat
        columns = [column for column in self.flat if column not in levels]
        guessed = value_columns(self.flat[columns], labelled=bool(levels))
        values = guessed if value is None else [self.numbers(value)]
        if not values:
            raise ValueError(f"There are no numbers to draw. The columns are: {self._choices()}.")

        first = min(list(self.flat).index(column) for column in [*guessed, *values])
        others = [column for column in self.flat if column not in [*guessed, *values, *BOUNDS]]
        self.labels = [c for c in others if c in self.flat.columns[:first]]
        if self.flat.duplicated(self.labels).any() if self.labels else len(self.flat) > 1:
            self.labels += [c for c in others if c not in self.labels and self._is_text(c)]

        self.value: Hashable = values[0]
        if len(values) > 1:  # a column for each series
            key, self.value = self.given.columns.name or "variable", "value"
            others = [column for column in others if column not in (key, self.value)]
            self.frame = self.flat[[*others, *values]].melt(others, values, key)
            if all(isinstance(column, str) for column in values):
                self.frame[key] = self.frame[key].map(title_of)
            self.frame = self.frame.infer_objects()
            self.labels.append(key)
        bounded = values == guessed == [self.value]
        self.estimates = pd.DataFrame(
            {
                "value": finite(self.frame[self.value]),
                **{
                    bound: finite(self.frame[bound]) if bounded and bound in self.frame else np.nan
                    for bound in BOUNDS
                },
            }
        )
        self.games = games_of(self.frame, game)
        if "variant" in self.labels and self.games.nunique() > 1:
            # A setting that differs only from one game to the other says no more than the game.
            counts = self.frame[self.labels].groupby(self.games).nunique(dropna=False).max()
            self.labels = [c for c in self.labels if c not in SETTINGS or counts[c] > 1]
            if "game" not in self.frame:
                self.frame = self.frame.assign(game=self.games)

    @property
    def unit(self) -> str:
        """What the values are, in plain words."""
        if self.value == "value" and "measure" in self.labels and not self.varying(["measure"]):
            return cell("measure", self.frame["measure"].iloc[0])
        return title_of(self.value)

    def column(self, name: Hashable) -> Hashable:
        if not isinstance(name, Hashable) or name not in self.frame:
            raise ValueError(f"There is no column {name!r}. Choose from: {self._choices()}.")
        return name

    def columns(self, names: str | list[str]) -> list[Hashable]:
        return [self.column(name) for name in (names if isinstance(names, list) else [names])]

    def numbers(self, name: Hashable) -> Hashable:
        if not is_numeric_dtype(self.frame[self.column(name)]):
            raise ValueError(f"The column {name!r} does not hold numbers, so it cannot be drawn.")
        return name

    def varying(self, columns: Iterable[Hashable]) -> list[Hashable]:
        return [column for column in columns if self.frame[column].nunique(dropna=False) > 1]

    def labels_beside(self, *axes: Hashable) -> list[Hashable]:
        """The labels that are left once `axes` are taken, with nothing said twice.

        A sweep names each rule set twice, by `variant` and by its settings. The settings serve if
        one of them is on an axis, and otherwise the name does.
        """
        labels = [column for column in self.labels if column not in axes]
        if "variant" not in self.labels:
            return labels
        if SETTINGS.isdisjoint(axes):
            return [column for column in labels if column not in {*SETTINGS, "game"}]
        if "game" not in self.labels and self.games.nunique() > 1:
            labels.insert(0, "game")
        return [column for column in labels if column != "variant"]

    def across(self, *taken: Hashable) -> Hashable:
        """The label that best makes an axis: numbers before text, and then the most values."""
        labels = [column for column in reversed(self.labels) if column not in taken]
        if not labels:
            raise ValueError(
                f"No column is left to put on an axis. The columns are: {self._choices()}. "
                "Name one with x=, or use plots.dots."
            )
        return max(
            self.varying(labels) or labels,
            key=lambda c: (
                c != "variant",
                is_number(self.frame[c]),
                self.frame[c].nunique(dropna=False),
            ),
        )

    def names(self, columns: list[Hashable]) -> pd.Series:
        """Each row's labels in these columns, as one text."""
        phrases = [[phrase(column, value) for value in self.frame[column]] for column in columns]
        return pd.Series(
            [", ".join(row) for row in zip(*phrases, strict=True)] or "", self.frame.index
        )

    def along(self, x: str | None, by: Columns) -> tuple[Hashable, pd.Series]:
        """The column that runs across a chart, and the name of each row's series."""
        groups = [] if by is None else self.columns(by)
        across = self.across(*groups) if x is None else self.column(x)
        if by is None:
            keys, at_each = self.labels_beside(across), self.frame[across].astype(object).map(str)
            # A label that only repeats the axis, as a player does a seat, makes no series.
            groups = [
                column
                for column in keys
                if self.frame[column].groupby(at_each).nunique(dropna=False).max() > 1
                or (column == self.labels[0] and self._is_text(column))
            ]
            groups = self.varying(groups) or groups
        self.require_one_each([across, *groups])
        return across, self.names(groups)

    def require_one_each(self, columns: list[Hashable]) -> None:
        if self.frame.duplicated(columns).any():
            raise ValueError(
                f"Several rows have the same {' and '.join(map(str, columns))}. Keep one of each, "
                f"average them, or name the columns that tell them apart, from: {self._choices()}."
            )

    def _is_text(self, column: Hashable) -> bool:
        return not is_numeric_dtype(self.frame[column])

    def _choices(self) -> str:
        return ", ".join(map(str, self.frame))
