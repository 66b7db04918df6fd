"""Which columns of a frame are its labels, its values and its bounds."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
import pandas as pd
from pandas.api.types import is_bool_dtype, is_integer_dtype, is_numeric_dtype

from hilo.inputs import one_of, plain_text
from hilo.plots.style import COLOURS, GREY, OWN, distinct
from hilo.plots.text import SETTINGS, cell, phrase, title_of
from hilo.rules import GAMES, MARK, Rules

Data: TypeAlias = pd.DataFrame | pd.Series
Columns = str | list[str] | None
Game = Rules | str | None

BOUNDS = ["low", "high"]
_KEYS = {*SETTINGS, "game", "evening", "seat", "players"}  # numbers that label a row


@dataclass
class Group:
    """One line, or one colour of bars or of points."""

    name: str
    colour: str
    rows: pd.Index


class Rows:
    """A caller's data, with one number to draw in each row."""

    def __init__(self, data: Data, value: str | None, game: Game) -> None:
        self.given = _as_frame(data)
        self.flat, levels = _flattened(self.given)
        self.frame = self.flat
        columns = [column for column in self.flat if column not in levels]
        guessed = _value_columns(self.flat[columns], labelled=bool(levels))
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
        self.games = self._games(game)
        if "variant" in self.labels and self.games.nunique() > 1:
            # A setting that differs only from one game to the other says no more than the game.
            counts = self.frame[self.labels].groupby(self.games).nunique(dropna=False).max()
            self.labels = [c for c in self.labels if c not in SETTINGS or counts[c] > 1]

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
        if "game" not in self.frame and self.games.nunique() > 1:
            self.frame = self.frame.assign(game=self.games)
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
        return pd.Series([", ".join(row) for row in zip(*phrases, strict=True)] or "", self.index)

    @property
    def index(self) -> pd.Index:
        return self.frame.index

    def colours(self, baseline: str | None, *names: pd.Series) -> pd.Series:
        """The colour that each row asks for, by its game and its names, or else an empty text."""
        colours = self.games.map(COLOURS).fillna("").astype(object)
        for name in names:
            colours[name.str.startswith(MARK)] = OWN
        if baseline is not None:
            colours[np.any([name.isin(chosen([baseline], *names)) for name in names], 0)] = GREY
        return colours

    def series(self, names: pd.Series, baseline: str | None) -> list[Group]:
        """A group of rows for each name, in colours that differ."""
        asked = self.colours(baseline, names)
        groups = {str(name): rows for name, rows in asked.groupby(names, sort=False)}
        wanted = [rows.iloc[0] if rows.nunique() == 1 else "" for rows in groups.values()]
        # Where a plain game is drawn beside its variants, it is the one to keep its colour.
        plain = {COLOURS[name]: name for name in groups if name in COLOURS}
        wanted = [c * (plain.get(c, name) == name) for name, c in zip(groups, wanted, strict=True)]
        return [
            Group(name, colour, rows.index)
            for (name, rows), colour in zip(groups.items(), distinct(wanted), strict=True)
        ]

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

    def _games(self, game: Game) -> pd.Series:
        """The title of each row's game, where that is known."""
        games = pd.Series(None if game is None else _game_title(game), self.index, dtype=object)
        for column in filter(self._is_text, self.frame):
            games = games.where(games.notna(), self.frame[column].astype(object).map(_game_named))
        return games

    def _is_text(self, column: Hashable) -> bool:
        return not is_numeric_dtype(self.frame[column])

    def _choices(self) -> str:
        return ", ".join(map(str, self.frame))


def is_number(column: pd.Series) -> bool:
    return is_numeric_dtype(column) and not is_bool_dtype(column)


def finite(column: pd.Series) -> pd.Series:
    values = pd.Series(pd.to_numeric(column).to_numpy(float, na_value=np.nan), column.index)
    return values.where(np.isfinite(values))


def chosen(wanted: Iterable[object], *names: pd.Series) -> list[str]:
    """The names that a caller picked, each of which must be in the chart."""
    known = [name for name in pd.concat(names).unique() if name]
    picked = [plain_text(str(name)) for name in wanted]
    return [name if name in known else one_of(name, known, "name") for name in picked]


def _game_title(game: Rules | str) -> str:
    if isinstance(game, Rules):
        return GAMES[game.game]
    return _game_named(game) or one_of(game, GAMES.values(), "game")


def _game_named(name: object) -> str | None:
    text = str(name).removeprefix(MARK)
    return next((title for key, title in GAMES.items() if text.startswith((key, title))), None)


def _as_frame(data: Data) -> pd.DataFrame:
    if not isinstance(data, pd.DataFrame | pd.Series):
        raise ValueError(f"A chart needs a DataFrame or a Series, not a {type(data).__name__}.")
    if data.empty:
        raise ValueError("There is nothing to draw: the data is empty.")
    if isinstance(data, pd.Series):
        if not set(BOUNDS) <= set(data.index.get_level_values(-1)):
            return data.to_frame("value" if data.name is None else data.name)
        data = data.unstack() if data.index.nlevels > 1 else data.to_frame().T  # estimates
    if data.columns.nlevels > 1 or data.columns.has_duplicates:
        raise ValueError("Each column needs one name of its own. Rename or stack the columns.")
    return data.infer_objects().copy()


def _flattened(frame: pd.DataFrame) -> tuple[pd.DataFrame, list[Hashable]]:
    """The frame with the labels in its index as its first columns, and their names."""
    index = frame.index
    levels = {
        f"level_{n}" if name is None else name: index.get_level_values(n)
        for n, name in enumerate(index.names)
    }
    name, last = list(levels.items())[-1]
    if index.names[-1] is None and is_integer_dtype(last):
        only_estimates = len(frame.columns.difference(BOUNDS, sort=False)) == 1
        if not (only_estimates and np.any(last)):
            del levels[name]  # it only numbers the rows
    labels = pd.DataFrame({name: level for name, level in levels.items() if name not in frame})
    flat = frame.reset_index(drop=True)
    return (pd.concat([labels, flat], axis=1) if len(labels) else flat), list(labels)


def _value_columns(frame: pd.DataFrame, labelled: bool) -> list[Hashable]:
    numbers = [column for column in frame if is_numeric_dtype(frame[column])]
    if "value" in frame:
        return ["value"] if "value" in numbers or frame["value"].isna().all() else []
    if "low" in numbers[1:]:
        return [numbers[numbers.index("low") - 1]]
    numbers = [column for column in numbers if column not in BOUNDS]
    measured = [column for column in numbers if column not in _KEYS] or numbers[-1:]
    if not labelled and len(measured) > 1 and measured[0] == frame.columns[0]:
        return measured[1:]  # something must label the rows
    return measured
