"""Which colour each row or group gets, so that a game or a player looks the same in every chart."""

import itertools
from collections.abc import Hashable, Iterable, Mapping
from typing import Any

import pandas as pd
from matplotlib.colors import is_color_like, to_hex

from hilo.inputs import InputError, one_of, plain_text
from hilo.plots.reading import wording
from hilo.plots.style import GAME_COLOURS, GREY, OWN_RULES_COLOUR, PLAYER_COLOURS, SPARE_COLOURS
from hilo.rules import GAMES, MARK, Rules

Game = Rules | str | None
Palette = Mapping[Any, Any] | None


def games_of(frame: pd.DataFrame, game: Game) -> pd.Series:
    """The title of each row's game: the caller's `game`, or else one that the row's text names."""
    if isinstance(game, Rules):
        return pd.Series(GAMES[game.game], frame.index)
    if game is not None:
        return pd.Series(_game_named([game]) or one_of(game, GAMES.values(), "game"), frame.index)
    text_rows = frame.select_dtypes(exclude="number").to_numpy()
    return pd.Series([_game_named(row) for row in text_rows], frame.index)


def _game_named(names: Iterable[object]) -> str | None:
    """The title of the first game that one of the names starts with."""
    for name in names:
        for key, title in GAMES.items():
            if str(name).removeprefix(MARK).startswith((key, title)):
                return title
    return None


def usual_colours(games: pd.Series, baseline: str | None, *names: pd.Series) -> pd.Series:
    """The colour that goes with each row's names or its game, or "" if none does."""
    if baseline is not None:
        baseline = wording.find_name(baseline, pd.concat(names))
    rows = zip(games, *names, strict=True)
    colours = [_usual_colour(game, row_names, baseline) for game, *row_names in rows]
    return pd.Series(colours, games.index)


def _usual_colour(game: str, names: list[str], baseline: str | None) -> str:
    if baseline in names:
        return GREY
    for name in names:
        colour = PLAYER_COLOURS.get(name.casefold())
        is_taken_by_baseline = colour == GREY and baseline is not None
        if colour and not is_taken_by_baseline:
            return colour
    if any(name.startswith(MARK) for name in names):
        return OWN_RULES_COLOUR
    return GAME_COLOURS.get(game, "")


def spare_colours(in_use: Iterable[str]) -> list[str]:
    """Colours for whatever has none of its own, best first."""
    in_use = set(in_use)
    spare = [colour for colour in SPARE_COLOURS if colour not in in_use] or list(SPARE_COLOURS)
    of_players = set(PLAYER_COLOURS.values())
    shows_a_player = bool((in_use & of_players) - {GREY})  # grey may be any baseline
    if shows_a_player:
        # In a chart of players, a newcomer should not look like a built-in one who is absent.
        spare.sort(key=lambda colour: colour in of_players)
    return spare


def group_colours(
    games: pd.Series, groups: pd.Series, baseline: str | None, palette: dict[str, str]
) -> dict[str, str]:
    """A colour for each group: the palette's, or its usual one if that is free, or a spare one."""
    names = list(groups.unique())
    colours = {name: palette[name] for name in names if name in palette}
    usual = usual_colours(games, baseline, groups)
    # A plain game goes first, so that it keeps its colour when it is drawn beside its variants.
    for name in sorted(names, key=lambda name: name not in GAME_COLOURS):
        colour, *other_colours = usual[groups == name].unique()
        if colour and not other_colours and colour not in colours.values():
            colours.setdefault(name, colour)
    spare = itertools.cycle(spare_colours(colours.values()))
    return {name: colours[name] if name in colours else next(spare) for name in names}


def read_palette(palette: Palette, group_columns: list[Hashable]) -> dict[str, str]:
    """A caller's palette, keyed by the names that the chart gives its groups.

    A key may be such a name ("2 decks"), the value that it is made from (2), a tuple of those
    values, or the name of a column that is drawn as a group.
    """
    if palette is None:
        return {}
    if not isinstance(palette, Mapping):
        raise InputError(f'palette must be a dict such as {{"counter": "teal"}}, not {palette!r}.')
    as_typed, reworded = {}, {}
    for key, colour in palette.items():
        if not is_color_like(colour):
            raise InputError(
                f"The palette gives {key!r} the colour {colour!r}, which matplotlib does not know. "
                'Use a name such as "teal", or a code such as "#0072b2".'
            )
        as_typed[plain_text(str(key))] = to_hex(colour)
        reworded[wording.column_title(key)] = to_hex(colour)
        values = key if isinstance(key, tuple) else (key,)
        if len(values) == len(group_columns):
            reworded[wording.row_name(group_columns, values)] = to_hex(colour)
    return reworded | as_typed
