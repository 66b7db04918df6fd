"""Points on two measures, with a few of them named."""

from collections.abc import Hashable, Iterable

import pandas as pd
from matplotlib.axes import Axes

from hilo.inputs import InputError
from hilo.measures.estimates import value_column
from hilo.plots import text
from hilo.plots.axes import (
    Reference,
    legend,
    name_axis,
    number_axis,
    references,
    rules_across,
    value_axis,
)
from hilo.plots.chart import Chart, canvas, room
from hilo.plots.colours import Game, Palette, chosen, group_colours, read_palette
from hilo.plots.labels import name_lines, name_points
from hilo.plots.rows import BOUNDS, Columns, Data, Rows, as_frame, finite, is_number
from hilo.plots.style import GREY, HEIGHT, INK, SMALL, styled
from hilo.rules import MARK

FEW = 6  # so many points are all named
CROWDED = 100  # letters in all the names, beyond which points are numbered and listed instead


@styled()
def scatter(
    data: Data,
    title: str = "",
    xlabel: str = "",
    ylabel: str = "",
    *,
    x: str | None = None,
    y: Hashable = None,
    by: Columns = None,
    label: Columns = None,
    named: Iterable[str] | None = None,
    percent: bool = False,
    signed: bool = False,
    log: bool = False,
    reference: Reference = None,
    palette: Palette = None,
    game: Game = None,
    ax: Axes | None = None,
) -> Chart:
    """A point for each row, coloured by its game or by the column `by`.

        plots.scatter(both, "Gentle and fair", x="sips", y="gap", named=["Beat the Deck + Pole"])

    Left out, `y` is the last measure and `x` the first other column of numbers. `label` is the
    column of the points' names. Those in `named` are written beside their points, clear of each
    other, as are a study's own rule sets. Without `named`, up to six points are all named.
    Names too many to fit are listed under the chart, and their points are numbered.
    `percent`, `signed`, `log` and `reference` are for the upright axis, as `help(hilo.plots)` says.
    """
    frame, marks = as_frame(data), references(reference)
    numbers = [c for c in frame if is_number(frame[c]) and c not in [*BOUNDS, x]]
    if y is None and numbers and value_column(frame) not in numbers:
        y = numbers[-1]
    rows = Rows(frame, y, game, percent, signed)
    spare = rows.columns(x) or [c for c in rows.frame if c not in [*BOUNDS, rows.value]]
    across = next((c for c in spare if is_number(rows.frame[c])), None)
    if across is None:
        raise InputError("A scatter needs two columns of numbers. For one, use plots.dots.")
    xlabel, ylabel = xlabel or text.title_of(across), ylabel or rows.unit

    keys = rows.columns(label) or [c for c in rows.labels_beside() if c != across]
    names = rows.names(keys)
    if named is None:
        named = names[names != ""] if len(names) <= FEW else []
    own = names.str.startswith(MARK)
    picked = own | names.isin(chosen([named] if isinstance(named, str) else named, names))

    games = rows.games.fillna("").mask(own, MARK + "Your own")
    groups = games if by is None else rows.names(rows.columns(by))
    keyed = group_colours(rows.games, groups, None, read_palette(palette, rows.columns(by)))
    points = rows.points.assign(x=finite(rows.frame[across]), label=names, colour=groups.map(keyed))
    placed = points.dropna(subset=["x", "value"])
    picks = placed[picked[placed.index]]

    words = [text.wrapped(name, 0.4 * room(ax), SMALL) for name in picks.label]
    if sum(map(len, words)) > CROWDED:
        words = [str(n + 1) for n in range(len(picks))]
        keyed |= {f"{n}. {row.label}": row.colour for n, row in enumerate(picks.itertuples(), 1)}
    axes = canvas(title, HEIGHT + 0.4, ax)

    for colour, group in placed.groupby("colour", sort=False):
        axes.scatter(group.x, group.value, 18, colour, alpha=0.75, lw=0)
    rules = rules_across(axes, marks, points.x)
    if any(marks):
        name_lines(axes, [text.wrapped(n, 0.6, SMALL) for n in marks], [GREY] * len(rules), rules)

    value_axis(axes, points.value, percent, signed, log)
    number_axis(axes, points.x, 0.7 * room(ax))
    name_axis(axes.xaxis, xlabel, 0.8 * room(ax))
    name_axis(axes.yaxis, ylabel, HEIGHT - 0.2)
    legend(axes, keyed, "o", ax)

    if len(picks):
        axes.scatter(picks.x, picks.value, 30, list(picks.colour), edgecolors=INK, lw=0.8)
        places = (part[["x", "value"]].to_numpy() for part in (picks, placed))
        name_points(axes, words, list(picks.colour), *places)
    told = [f"{ylabel}, against {xlabel.lower()}", *_told(placed, picks)]
    table = rows.table(ylabel, keys + rows.columns(by), {across: xlabel})
    return Chart(axes, title, told, rows.given, table)


def _told(points: pd.DataFrame, picks: pd.DataFrame) -> list[str]:
    if points.empty:
        return []
    lowest, highest = points.figure[[points.value.idxmin(), points.value.idxmax()]]
    return [
        f"The points run from {lowest} to {highest}, and across from {points.x.min():.4g} to "
        f"{points.x.max():.4g}",
        *(f"{row.label}: {row.figure} at {row.x:.4g}" for row in picks.itertuples()),
    ]
