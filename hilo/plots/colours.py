"""Which game each row belongs to, and so which colour it is drawn in."""

import itertools
from collections.abc import Hashable, Iterable, Mapping
from typing import Any

import pandas as pd
from matplotlib.colors import is_color_like, to_hex

from hilo.inputs import InputError, one_of, plain_text
from hilo.plots import text
from hilo.plots.style import COLOURS, GREY, OTHERS, OWN, PLAYER_COLOURS
from hilo.rules import GAMES, MARK, Rules

Game = Rules | str | None
Palette = Mapping[Any, Any] | None


def colours(games: pd.Series, baseline: str | None, *names: pd.Series) -> pd.Series:
    """The colour that each row asks for, by its game and its names, or else an empty text."""
    grey = [] if baseline is None else chosen([baseline], *names)

    def asked(game: str, *own: str) -> str:
        if set(own).intersection(grey):
            return GREY
        for name in own:
            colour = PLAYER_COLOURS.get(name.casefold())
            if colour and not (colour == GREY and grey):
                return colour
        return OWN if any(name.startswith(MARK) for name in own) else COLOURS.get(game, "")

    return pd.Series(map(asked, games, *names), games.index)


def spare_colours(taken: Iterable[str]) -> list[str]:
    """Colours for groups that have none. Beside a built-in player, the players' own come last."""
    taken, players = set(taken), set(PLAYER_COLOURS.values()) - {GREY}
    spare = [colour for colour in OTHERS if colour not in taken] or list(OTHERS)
    return sorted(spare, key=lambda colour: colour in players) if taken & players else spare


def group_colours(
    games: pd.Series, names: pd.Series, baseline: str | None, palette: dict[str, str]
) -> dict[str, str]:
    """A colour for each name: the palette's, the one that its rows ask for, or else a spare one."""
    asked = colours(games, baseline, names).groupby(names, sort=False).agg(set)
    # Where a plain game is drawn beside its variants, it is the one to keep its colour.
    owners = {COLOURS[name]: name for name in asked.index if name in COLOURS}
    found = {name: palette[name] for name in asked.index if name in palette}
    owners |= {colour: name for name, colour in found.items()}
    for name, (ink, *others) in asked.items():
        if name not in found and ink and not others and owners.setdefault(ink, name) == name:
            found[name] = ink
    spare = itertools.cycle(spare_colours(found.values()))
    return {name: found.get(name) or next(spare) for name in asked.index}


def read_palette(palette: Palette, columns: list[Hashable]) -> dict[str, str]:
    """A caller's palette, by the groups' names. A key may be a name, or a value in `columns`."""
    if palette is None:
        return {}
    if not isinstance(palette, Mapping):
        raise InputError(f'palette must be a dict such as {{"counter": "teal"}}, not {palette!r}.')
    exact, reworded = {}, {}
    for key, colour in palette.items():
        if not is_color_like(colour):
            raise InputError(
                f"The palette gives {key!r} the colour {colour!r}, which matplotlib does not know. "
                'Use a name such as "teal", or a code such as "#0072b2".'
            )
        values = key if isinstance(key, tuple) else (key,)
        exact[plain_text(str(key))] = to_hex(colour)
        reworded[text.title_of(key)] = to_hex(colour)
        reworded[", ".join(map(text.phrase, columns, values))] = to_hex(colour)
    reworded.pop("", None)
    return reworded | exact


def chosen(wanted: Iterable[object], *names: pd.Series) -> list[str]:
    """The names that a caller picked, each of which must be in the chart."""
    known = [name for name in pd.concat(names).unique() if name]
    picked = [plain_text(str(name)) for name in wanted]
    return [name if name in known else one_of(name, known, "name") for name in picked]


def games_of(frame: pd.DataFrame, game: Game) -> pd.Series:
    """The title of each row's game, where the caller gives it or the row's text names it."""
    if game is not None:
        named = GAMES[game.game] if isinstance(game, Rules) else _game_named(game)
        return pd.Series(named or one_of(game, GAMES.values(), "game"), frame.index)
    texts = frame.select_dtypes(exclude="number").to_numpy()
    return pd.Series([next(filter(None, map(_game_named, row)), None) for row in texts])


def _game_named(name: object) -> str | None:
    text = str(name).removeprefix(MARK)
    return next((title for key, title in GAMES.items() if text.startswith((key, title))), None)
