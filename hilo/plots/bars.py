"""Bars over whole numbers or names."""

import numpy as np
from matplotlib.axes import Axes

from hilo.plots import text
from hilo.plots.axes import Across, Legend, name_axis, value_axis
from hilo.plots.chart import Chart, canvas, room
from hilo.plots.colours import Game, series_of
from hilo.plots.frames import Data
from hilo.plots.rows import Columns, Rows
from hilo.plots.style import HEIGHT, INK, styled


@styled()
def bars(
    data: Data,
    title: str = "",
    xlabel: str = "",
    ylabel: str = "",
    *,
    x: str | None = None,
    y: str | None = None,
    by: Columns = None,
    percent: bool = False,
    signed: bool = False,
    log: bool = False,
    baseline: str | None = None,
    game: Game = None,
    ax: Axes | None = None,
) -> Chart:
    """A bar for each row, with a thin line for its interval.

        plots.bars(measures.pile_lengths(run), "Most piles are short", game=run.rules)

    The column `y` gives the heights, along the column `x`. The groups of `by` stand side by side,
    so that none hides another. Left out, the columns are guessed as in `lines`.
    `help(hilo.plots)` has the other keywords.
    """
    rows = Rows(data, y, game)
    column, groups = rows.along(x, by)
    series, across = series_of(rows.games, groups, baseline), Across(rows, column, 0.8 * room(ax))
    xlabel, ylabel = xlabel or text.title_of(column), ylabel or rows.unit
    figures = text.figures(rows.estimates, percent, signed)
    points = rows.estimates.assign(x=across.places, place=across.names, figure=figures)
    legend = Legend([one.name for one in series], ax)
    axes = canvas(title, HEIGHT - 0.3 + across.depth + legend.depth, ax)

    slot = 0.86 * min(np.diff(np.unique(points.x)), default=1) / len(series)
    marks, told = [], []
    for number, one in enumerate(series):
        own = points.loc[one.rows]
        middles = own.x + (number - (len(series) - 1) / 2) * slot
        marks.append(
            axes.bar(middles, own.value.fillna(0), slot, color=one.colour, in_layout=False)
        )
        # A line along each top keeps the shortest bars in sight, even on the axis.
        tops = own.value.where(own.value != 0)
        axes.hlines(tops, middles - slot / 2, middles + slot / 2, color=one.colour, zorder=3)
        axes.vlines(middles, own.low, own.high, color=INK, lw=0.7, zorder=4)
        tallest = own.dropna(subset="value").nlargest(6, "value").sort_values("x")
        heights = ", ".join(f"{bar.figure} at {bar.place}" for bar in tallest.itertuples())
        which = ", ".join(filter(None, [one.name, "the tallest" * (len(own) > len(tallest))]))
        told.append(": ".join(filter(None, [which, heights])))

    value_axis(axes, points.value, percent, signed, log)
    across.mark(axes, xlabel)
    name_axis(axes.yaxis, ylabel, HEIGHT - 0.7)
    legend.draw(axes, marks)
    what = ", by ".join(filter(None, [ylabel, xlabel.lower()]))
    return Chart(axes, title, [what, *told], rows.given, rows.flat)
