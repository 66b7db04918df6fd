"""Points on two measures, with a few of them named."""

from collections.abc import Iterable

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from hilo.plots import text
from hilo.plots.axes import (
    Legend,
    Reference,
    name_axis,
    references,
    rule_across,
    scale,
    value_axis,
)
from hilo.plots.chart import Chart, canvas, room
from hilo.plots.colours import Game, chosen, series_of
from hilo.plots.frames import BOUNDS, Data, finite, is_number
from hilo.plots.labels import name_lines, name_points
from hilo.plots.rows import Columns, Rows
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
    y: str | None = None,
    by: Columns = None,
    label: Columns = None,
    named: Iterable[str] | None = None,
    percent: bool = False,
    signed: bool = False,
    log: bool = False,
    reference: Reference = None,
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
    rows, marks = Rows(data, y, game), references(reference)
    numbers = [c for c in rows.flat if is_number(rows.flat[c]) and c not in [*BOUNDS, x]]
    if len(rows.frame) > len(rows.flat) or rows.value == x:  # no one column is the measure
        rows = Rows(data, numbers[-1] if numbers else y, game)
    others = [column for column in numbers if column != rows.value]
    if x is None and not others:
        raise ValueError(
            "A scatter needs two columns of numbers, and this has one. Use plots.dots."
        )
    across = others[0] if x is None else rows.numbers(x)
    xlabel, ylabel = xlabel or text.title_of(across), ylabel or rows.unit

    keys = [column for column in rows.labels_beside() if column != across]
    names = rows.names((rows.varying(keys) or keys) if label is None else rows.columns(label))
    points = rows.estimates.assign(x=finite(rows.frame[across]), label=names)
    points["figure"] = text.figures(points, percent, signed)
    if named is None:
        named = names[names != ""] if len(names) <= FEW else []
    own = names.str.startswith(MARK)
    picked = own | names.isin(chosen([named] if isinstance(named, str) else named, names))

    games = rows.games.fillna("").mask(own, MARK + "Your own")
    groups = games if by is None else rows.names(rows.columns(by))
    series = series_of(rows.games, groups, None)
    points["colour"] = pd.concat([pd.Series(one.colour, one.rows) for one in series])
    placed = points.dropna(subset=["x", "value"])
    picks = placed[picked[placed.index]]

    keyed = {one.name: one.colour for one in series if one.name}
    words = [text.wrapped(name, 0.4 * room(ax), SMALL) for name in picks.label]
    if sum(map(len, words)) > CROWDED:
        words = [str(n + 1) for n in range(len(picks))]
        keyed |= {f"{n}. {row.label}": row.colour for n, row in enumerate(picks.itertuples(), 1)}
    legend = Legend(list(keyed) or [""], ax)
    axes = canvas(title, HEIGHT + 0.4 + legend.depth, ax)

    for colour, group in placed.groupby("colour", sort=False):
        axes.scatter(group.x, group.value, 18, colour, alpha=0.75, lw=0)
    for at in marks.values():
        rule_across(axes, at)
    if any(marks):
        ends = [np.array([[points.x.min(), at], [points.x.max(), at]]) for at in marks.values()]
        name_lines(axes, [text.wrapped(n, 0.6, SMALL) for n in marks], [GREY] * len(ends), ends)

    value_axis(axes, points.value, percent, signed, log)
    scale(axes.xaxis, whole=not (points.x % 1).any())
    name_axis(axes.xaxis, xlabel, 0.8 * room(ax))
    name_axis(axes.yaxis, ylabel, HEIGHT - 0.2)
    legend.draw(axes, [Line2D([], [], color=c, marker="o", ms=4, ls="") for c in keyed.values()])

    if len(picks):
        axes.scatter(picks.x, picks.value, 30, list(picks.colour), edgecolors=INK, lw=0.8)
        places = (part[["x", "value"]].to_numpy() for part in (picks, placed))
        name_points(axes, words, list(picks.colour), *places)
    told = [f"{ylabel}, against {xlabel.lower()}", *_told(placed, picks)]
    return Chart(axes, title, told, rows.given, rows.flat)


def _told(points: pd.DataFrame, picks: pd.DataFrame) -> list[str]:
    if points.empty:
        return []
    lowest, highest = points.figure[[points.value.idxmin(), points.value.idxmax()]]
    return [
        f"The points run from {lowest} to {highest}, and across from {points.x.min():.4g} to "
        f"{points.x.max():.4g}",
        *(f"{row.label}: {row.figure} at {row.x:.4g}" for row in picks.itertuples()),
    ]
