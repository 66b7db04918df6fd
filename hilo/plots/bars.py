"""Bars over whole numbers or names."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from hilo.plots.chart import Chart
from hilo.plots.colours import Game, Palette, group_colours, read_palette
from hilo.plots.drawing.axes import set_axis_titles, set_x_axis, set_y_axis
from hilo.plots.drawing.canvas import Canvas
from hilo.plots.drawing.legend import add_legend
from hilo.plots.reading.chart_data import ChartData, Columns
from hilo.plots.reading.download import download_table
from hilo.plots.reading.frames import Data
from hilo.plots.reading.grouped_data import GroupedData
from hilo.plots.reading.wording import column_title, joined
from hilo.plots.style import HEIGHT, INK, styled

FILL = 0.86  # the share of the x axis that bars cover
MOST_DESCRIBED = 6  # bars of a group in the alt text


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

    The column `y` gives the heights, and the column `x` the positions. The groups of `by` stand
    side by side. Columns that you do not name are chosen as in `lines`.
    `help(hilo.plots)` has the other keywords.
    """
    rows = ChartData(data, y, game, percent, signed)
    grouped = GroupedData(rows, x, by)
    points = grouped.points
    chosen_colours = read_palette(palette, grouped.group_columns)
    colours = group_colours(rows.games, points.group, baseline, chosen_colours)
    xlabel = xlabel or column_title(grouped.x_column)
    ylabel = ylabel or rows.unit

    canvas = Canvas(title, ax)
    canvas.add_height(HEIGHT - 0.2)
    smallest_step = min(np.diff(np.unique(points.x)), default=1)
    bar_width = FILL * smallest_step / len(colours)
    description = [joined(", by ", ylabel, xlabel.lower())]
    for number, (name, colour) in enumerate(colours.items()):
        group = points[points.group == name]
        offset = (number - (len(colours) - 1) / 2) * bar_width
        _draw_bars(canvas.axes, group.assign(x=group.x + offset), bar_width, colour)
        description.append(_describe(name, group))

    x_length = 0.8 * canvas.width  # the y axis takes the rest
    set_y_axis(canvas.axes, points.value, percent=percent, signed=signed, log=log)
    set_x_axis(canvas, points.x, grouped.categories, x_length)
    set_axis_titles(canvas.axes, xlabel, ylabel, x_length)
    add_legend(canvas, colours, marker="s")
    download = download_table(rows, ylabel, grouped.group_columns, {grouped.x_column: xlabel})
    return Chart(canvas, description, rows.given, download)


def _draw_bars(axes: Axes, bars: pd.DataFrame, width: float, colour: str) -> None:
    axes.bar(bars.x, bars.value.fillna(0), width, color=colour, in_layout=False)
    # A line along each top keeps the shortest bars in sight, even on the axis.
    tops = bars.value.where(bars.value != 0)
    axes.hlines(tops, bars.x - width / 2, bars.x + width / 2, color=colour, zorder=3)
    axes.vlines(bars.x, bars.low, bars.high, color=INK, lw=0.7, zorder=4)


def _describe(name: str, bars: pd.DataFrame) -> str:
    tallest = bars.dropna(subset="value").nlargest(MOST_DESCRIBED, "value").sort_values("x")
    if len(tallest) < len(bars):
        name = joined(", ", name, "the tallest")
    heights = ", ".join(f"{bar.written} at {bar.x_text}" for bar in tallest.itertuples())
    return joined(": ", name, heights)
