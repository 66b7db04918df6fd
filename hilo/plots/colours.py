"""Which game each row belongs to, and so which colour it is drawn in."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd
from pandas.api.types import is_numeric_dtype

from hilo.inputs import one_of, plain_text
from hilo.plots.style import COLOURS, GREY, OWN, distinct
from hilo.rules import GAMES, MARK, Rules

Game = Rules | str | None


@dataclass
class Group:
    """One line, or one colour of bars or of points."""

    name: str
    colour: str
    rows: pd.Index


def colours(games: pd.Series, baseline: str | None, *names: pd.Series) -> pd.Series:
    """The colour that each row asks for, by its game and its names, or else an empty text."""
    asked = games.map(COLOURS).fillna("").astype(object)
    for name in names:
        asked[name.str.startswith(MARK)] = OWN
    if baseline is not None:
        asked[np.any([name.isin(chosen([baseline], *names)) for name in names], 0)] = GREY
    return asked


def series_of(games: pd.Series, names: pd.Series, baseline: str | None) -> list[Group]:
    """A group of rows for each name, in colours that differ."""
    asked = colours(games, baseline, names)
    groups = {str(name): rows for name, rows in asked.groupby(names, sort=False)}
    wanted = [rows.iloc[0] if rows.nunique() == 1 else "" for rows in groups.values()]
    # Where a plain game is drawn beside its variants, it is the one to keep its colour.
    plain = {COLOURS[name]: name for name in groups if name in COLOURS}
    wanted = [c * (plain.get(c, name) == name) for name, c in zip(groups, wanted, strict=True)]
    return [
        Group(name, colour, rows.index)
        for (name, rows), colour in zip(groups.items(), distinct(wanted), strict=True)
    ]


def chosen(wanted: Iterable[object], *names: pd.Series) -> list[str]:
    """The names that a caller picked, each of which must be in the chart."""
    known = [name for name in pd.concat(names).unique() if name]
    picked = [plain_text(str(name)) for name in wanted]
    return [name if name in known else one_of(name, known, "name") for name in picked]


def games_of(frame: pd.DataFrame, game: Game) -> pd.Series:
    """The title of each row's game, where the caller gives it or the row's text names it."""
    games = pd.Series(None if game is None else _game_title(game), frame.index, dtype=object)
    for _, column in frame.items():
        if not is_numeric_dtype(column):
            games = games.where(games.notna(), column.astype(object).map(_game_named))
    return games


def _game_title(game: Rules | str) -> str:
    if isinstance(game, Rules):
        return GAMES[game.game]
    return _game_named(game) or one_of(game, GAMES.values(), "game")


def _game_named(name: object) -> str | None:
    text = str(name).removeprefix(MARK)
    return next((title for key, title in GAMES.items() if text.startswith((key, title))), None)
