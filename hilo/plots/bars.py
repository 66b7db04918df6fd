"""Bars over whole numbers or names."""

import numpy as np
from matplotlib.axes import Axes

from hilo.plots import text
from hilo.plots.axes import legend, value_axis
from hilo.plots.chart import Chart, canvas, room
from hilo.plots.colours import Game, Palette
from hilo.plots.groups import Groups
from hilo.plots.rows import Columns, Data, Rows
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
    palette: Palette = None,
    game: Game = None,
    ax: Axes | None = None,
) -> Chart:
    """A bar for each row, with a thin line for its interval.

        plots.bars(measures.pile_lengths(run), "Most piles are short", game=run.rules)

    The column `y` gives the heights, along the column `x`. The groups of `by` stand side by side,
    so that none hides another. Left out, the columns are chosen as in `lines`.
    `help(hilo.plots)` has the other keywords.
    """
    groups = Groups(Rows(data, y, game, percent, signed), x, by, baseline, palette)
    axes, points, count = canvas(title, HEIGHT - 0.2, ax), groups.points, len(groups.colours)
    slot, told = 0.86 * min(np.diff(np.unique(points.x)), default=1) / count, []
    for number, (name, colour) in enumerate(groups.colours.items()):
        own = points[points.group == name]
        middles = own.x + (number - (count - 1) / 2) * slot
        axes.bar(middles, own.value.fillna(0), slot, color=colour, in_layout=False)
        # A line along each top keeps the shortest bars in sight, even on the axis.
        tops = own.value.where(own.value != 0)
        axes.hlines(tops, middles - slot / 2, middles + slot / 2, color=colour, zorder=3)
        axes.vlines(middles, own.low, own.high, color=INK, lw=0.7, zorder=4)
        tallest = own.dropna(subset="value").nlargest(6, "value").sort_values("x")
        which = text.joined(", ", name, "the tallest" * (len(own) > len(tallest)))
        told.append(text.joined(": ", which, ", ".join(tallest.figure + " at " + tallest["at"])))

    value_axis(axes, points.value, percent, signed, log)
    legend(axes, groups.colours, "s", ax)
    return groups.chart(axes, title, xlabel, ylabel, told, 0.8 * room(ax))
