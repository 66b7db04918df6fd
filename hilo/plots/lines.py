"""Lines with bands, each named where it ends."""

import itertools

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from hilo.plots.chart import Chart
from hilo.plots.colours import Game, Palette, group_colours, read_palette
from hilo.plots.drawing.axes import set_axis_titles, set_x_axis, set_y_axis
from hilo.plots.drawing.canvas import Canvas
from hilo.plots.drawing.label_placement import LINE_LABEL_GAP, label_lines
from hilo.plots.drawing.references import Reference, draw_horizontal_references, read_references
from hilo.plots.drawing.text_size import text_height, text_width, wrap
from hilo.plots.reading.chart_data import ChartData, Columns
from hilo.plots.reading.download import download_table
from hilo.plots.reading.frames import Data
from hilo.plots.reading.grouped_data import GroupedData
from hilo.plots.reading.wording import column_title, joined, one_in
from hilo.plots.style import GREY, HEIGHT, SMALL_SIZE, styled

MARKERS = "osD^v"  # so that lines differ by more than colour
MOST_MARKERS = 20  # a line with more points than this has no markers
NARROW_MARGIN, WIDE_MARGIN = 0.7, 1.1  # inches for the lines' names
AXIS_ROOM = 0.7  # inches that an axis takes, with its ticks and title
TINY_CHANCE = 1e-4


@styled()
def lines(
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
    steps: bool = False,
    from_zero: bool = True,
    reference: Reference = None,
    baseline: str | None = None,
    palette: Palette = None,
    game: Game = None,
    ax: Axes | None = None,
) -> Chart:
    """A named line for each group of rows, with a band for its interval.

        plots.lines(hilo.streak_chances(...), "A perfect game is rare", log=True)

    The column `y` is drawn against the column `x`, with a line for each value of `by`. By default,
    `x` is the numeric label with the most distinct values, and the other labels make the lines.
    Use `log` for the tail of a distribution, and `steps` when `x` is in whole numbers.
    `help(hilo.plots)` has the other keywords.
    """
    rows = ChartData(data, y, game, percent, signed)
    grouped = GroupedData(rows, x, by)
    references = read_references(reference)
    chosen_colours = read_palette(palette, grouped.group_columns)
    colours = group_colours(rows.games, grouped.points.group, baseline, chosen_colours)
    xlabel = xlabel or column_title(grouped.x_column)
    ylabel = ylabel or rows.unit

    points = grouped.points
    log = log and bool((points.value > 0).any())
    if not percent and _are_long_odds(points.value, log):
        points = points.assign(written=points.value.map(one_in, na_action="ignore"))
    if log:
        points = _for_log_scale(points)

    canvas = Canvas(title, ax)
    axes = canvas.axes
    description = [joined(", by ", ylabel, xlabel.lower())]
    paths = []
    for (name, colour), marker in zip(colours.items(), itertools.cycle(MARKERS)):
        line = points[points.group == name].sort_values("x")
        _draw_line(axes, line, colour, marker, steps)
        paths.append(line[["x", "value"]].to_numpy(float))
        description.append(_describe(name, line))
    paths += draw_horizontal_references(axes, references, points.x)

    set_y_axis(axes, points.value, percent=percent, signed=signed, log=log)
    if from_zero and not log:
        axes.update_datalim([(points.x.min(), 0)])
        axes.lines[-1].sticky_edges.y.append(0)  # so that no padding is added beyond 0
    axes.autoscale()

    margin = _margin_width([*colours, *references])
    names = [wrap(name, margin, SMALL_SIZE) for name in [*colours, *references]]
    names_height = sum(text_height(name, SMALL_SIZE) + LINE_LABEL_GAP for name in names)
    canvas.add_height(max(HEIGHT, AXIS_ROOM + names_height))
    if any(names):
        label_lines(axes, names, [*colours.values()] + [GREY] * len(references), paths)

    x_length = canvas.width - AXIS_ROOM - margin
    set_x_axis(canvas, points.x, grouped.categories, x_length)
    set_axis_titles(axes, xlabel, ylabel, x_length)
    download = download_table(rows, ylabel, grouped.group_columns, {grouped.x_column: xlabel})
    return Chart(canvas, description, rows.given, download)


def _are_long_odds(values: pd.Series, log: bool) -> bool:
    """Whether the values are chances that read best as "1 in 10,000"."""
    are_chances = values.dropna().between(0, 1).all()
    return are_chances and (log or values.between(0, TINY_CHANCE, inclusive="neither").any())


def _for_log_scale(points: pd.DataFrame) -> pd.DataFrame:
    """A log scale has no 0. Such a value is left out, and such a bound becomes value / 10."""
    value = points.value.where(points.value > 0)
    return points.assign(value=value, low=points.low.mask(points.low <= 0, value / 10))


def _margin_width(names: list[str]) -> float:
    """The inches to the right of the lines that their names may take."""
    if not any(names):
        return 0
    if any(len(name) > 20 for name in names):
        return WIDE_MARGIN
    longest_word = max(text_width(word, SMALL_SIZE) for name in names for word in name.split())
    return np.clip(longest_word, NARROW_MARGIN, WIDE_MARGIN)


def _draw_line(axes: Axes, line: pd.DataFrame, colour: str, marker: str, steps: bool) -> None:
    x, value, low, high = line[["x", "value", "low", "high"]].to_numpy(float).T
    known = line.value.notna()
    # A point with a gap on both sides makes no line or band, so it needs a marker and a bar.
    has_neighbour = known.shift(1, fill_value=False) | known.shift(-1, fill_value=False)
    alone = (known & ~has_neighbour).to_numpy()
    marked = alone if steps or len(line) > MOST_MARKERS else known
    shape = "steps-mid" if steps else "default"
    axes.plot(x, value, color=colour, marker=marker, ms=3.2, markevery=list(marked), ds=shape)
    if (high > low).any():
        axes.fill_between(
            x, low, high, color=colour, alpha=0.18, lw=0, step="mid" if steps else None
        )
        if alone.any():
            axes.vlines(x[alone], low[alone], high[alone], color=colour, lw=1)


def _describe(name: str, line: pd.DataFrame) -> str:
    """A line in words: its ends, and its highest and lowest points."""
    known = line.dropna(subset="value")
    if known.empty:
        return f"{name or 'The line'} has no values"
    notable = known.iloc[sorted({0, known.value.argmax(), known.value.argmin(), len(known) - 1})]
    values = ", ".join(notable.written + " at " + notable.x_text)
    return joined(": ", name, values)
