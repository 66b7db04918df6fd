"""The rows that a chart draws: one number in each, its interval, and the labels that name it."""

from collections.abc import Hashable
from typing import TypeAlias

import numpy as np
import pandas as pd
from pandas.api.types import is_numeric_dtype

from hilo.inputs import InputError
from hilo.plots.colours import Game, games_of
from hilo.plots.reading import wording
from hilo.plots.reading.frames import (
    BOUNDS,
    Data,
    as_frame,
    find_labels,
    find_measures,
    finite,
    holds_numbers,
    with_index_as_columns,
)
from hilo.rules import SETTINGS

Columns: TypeAlias = str | list[str] | None

# The columns in which a sweep says how its rule sets differ.
RULE_COLUMNS = {*SETTINGS, "own_rules"}


class ChartData:
    """A caller's data in long form, with one row for each number to draw.

    given: the data as it came, as a DataFrame.
    frame: the data in long form, with its index as columns.
    value_column: the column of `frame` that holds the numbers.
    labels: the columns of `frame` that name the rows.
    points: each row's `value`, `low` and `high`, and `written`, which is the value as text.
    games: the title of each row's game, where it is known.
    """

    def __init__(self, data: Data, value: Hashable, game: Game, percent: bool, signed: bool):
        self.percent = percent
        self.given = as_frame(data)
        self.frame = with_index_as_columns(self.given)

        index_has_labels = len(self.frame.columns) > len(self.given.columns)
        measures = find_measures(self.given, index_has_labels)
        drawn = measures if value is None else [self.column(value)]
        if not drawn or not all(is_numeric_dtype(self.frame[name]) for name in drawn):
            raise InputError(f"There are no numbers to draw in {drawn or self._column_names()}.")
        self.labels = find_labels(self.frame, measures + drawn)
        self.value_column = drawn[0]
        if len(drawn) > 1:
            self._stack(drawn)

        self.points = pd.DataFrame({"value": finite(self.frame[self.value_column])})
        for bound in BOUNDS:
            # The bounds belong to the frame's own measure, not to another that the caller chose.
            applies = bound in self.frame and measures == [self.value_column]
            self.points[bound] = finite(self.frame[bound]) if applies else np.nan
        self.points["written"] = wording.written_values(self.points, percent, signed)

        self.games = games_of(self.frame, game)
        is_sweep = "variant" in self.labels and any(name in RULE_COLUMNS for name in self.labels)
        if is_sweep and self.games.nunique() > 1:
            self._label_by_game()

    def _stack(self, measures: list[Hashable]) -> None:
        """Turn a column for each group into one column of values, and a label for the group."""
        group = self.given.columns.name or "variable"
        others = [name for name in self.frame if name not in measures and name not in BOUNDS]
        self.frame = self.frame.melt(others, measures, var_name=group).infer_objects()
        self.frame[group] = self.frame[group].map(
            lambda name: wording.column_title(name) if isinstance(name, str) else name
        )
        self.labels.append(group)
        self.value_column = "value"

    def _label_by_game(self) -> None:
        """Make the game a label, in place of settings that differ only between the two games."""
        values_in_a_game = self.frame[self.labels].groupby(self.games).nunique(dropna=False).max()
        kept = [
            name for name in self.labels if name not in RULE_COLUMNS or values_in_a_game[name] > 1
        ]
        self.labels = ["game", *(name for name in kept if name != "game")]
        self.frame = self.frame.assign(game=self.games)

    @property
    def unit(self) -> str:
        """What the values are, in plain words."""
        is_one_measure = "measure" in self.labels and self.frame.measure.nunique() == 1
        if self.value_column == "value" and is_one_measure:
            return wording.short_label("measure", self.frame.measure.iloc[0])
        return wording.column_title(self.value_column)

    def column(self, name: Hashable) -> Hashable:
        """The name that the caller gave, once it is known to be a column's."""
        if not isinstance(name, Hashable) or name not in self.frame:
            raise InputError(f"There is no column {name!r}. Choose from: {self._column_names()}.")
        return name

    def columns(self, names: Columns) -> list[Hashable]:
        """As `column`, for a keyword that takes no name, one name or a list."""
        if names is None:
            return []
        if isinstance(names, list):
            return [self.column(name) for name in names]
        return [self.column(names)]

    def axis_column(self, name: Hashable, taken: list[Hashable]) -> Hashable:
        """The column that the caller named, or else the free label that best suits an axis."""
        if name is not None:
            return self.column(name)
        free = [label for label in self.labels if label not in taken]
        if not free:
            raise InputError(
                f"No column is left to put on an axis. The columns are: {self._column_names()}. "
                "Name one with x=, or use plots.dots."
            )

        def suitability(label: Hashable) -> tuple[bool, bool, int]:
            values = self.frame[label]
            return label != "variant", holds_numbers(values), values.nunique(dropna=False)

        return max(reversed(self._varying(free)), key=suitability)  # the last one wins a tie

    def remaining_labels(self, taken: list[Hashable]) -> list[Hashable]:
        """The labels that tell the rows apart, besides those already taken for another use.

        A sweep names each rule set twice: by `variant`, and by its game and settings. If a setting
        is taken, the game and the other settings remain. Otherwise `variant` does.
        """
        dropped = set(taken)
        if "variant" in self.labels:
            if any(name in RULE_COLUMNS for name in taken):
                dropped.add("variant")
            else:
                dropped.update(RULE_COLUMNS, ["game"])
        return self._varying([label for label in self.labels if label not in dropped])

    def names(self, columns: list[Hashable]) -> pd.Series:
        """Each row's name, made from its values in these columns. With no columns it is empty."""
        if not columns:
            return pd.Series("", self.frame.index)
        rows = zip(*(self.frame[column] for column in columns), strict=True)
        return pd.Series([wording.row_name(columns, row) for row in rows], self.frame.index)

    def categories(self, column: Hashable) -> tuple[pd.Series, list[str]]:
        """Each row's position among a column's distinct values, and those values as text.

        Numbers are sorted. Anything else keeps the order in which it first appears.
        """
        values = self.frame[column]
        positions, distinct = pd.factorize(
            values, sort=holds_numbers(values), use_na_sentinel=False
        )
        names = [wording.short_label(column, value) for value in distinct]
        return pd.Series(positions, values.index), names

    def require_unique(self, columns: list[Hashable]) -> None:
        if self.frame.duplicated(columns).any():
            raise InputError(
                f"Several rows have the same {' and '.join(map(str, columns))}. Keep one of each, "
                "average them, or name the columns that tell them apart. "
                f"The columns are: {self._column_names()}."
            )

    def _varying(self, columns: list[Hashable]) -> list[Hashable]:
        """The columns that differ from row to row, or all of them if none does."""
        varying = [name for name in columns if self.frame[name].nunique(dropna=False) > 1]
        return varying or columns

    def _column_names(self) -> str:
        return ", ".join(map(str, self.frame))
