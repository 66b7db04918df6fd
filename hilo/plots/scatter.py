"""Points on two measures, with a few of them named."""

from collections.abc import Hashable, Iterable

import pandas as pd
from matplotlib.axes import Axes

from hilo.inputs import InputError
from hilo.measures.estimates import value_column
from hilo.plots.chart import Chart
from hilo.plots.colours import Game, Palette, group_colours, read_palette
from hilo.plots.drawing.axes import set_axis_title, set_numeric_x_axis, set_y_axis
from hilo.plots.drawing.canvas import Canvas
from hilo.plots.drawing.label_placement import label_lines, label_points
from hilo.plots.drawing.legend import add_legend
from hilo.plots.drawing.references import Reference, draw_horizontal_references, read_references
from hilo.plots.drawing.text_size import wrap
from hilo.plots.reading.chart_data import ChartData, Columns
from hilo.plots.reading.download import download_table
from hilo.plots.reading.frames import BOUNDS, Data, as_frame, finite, holds_numbers
from hilo.plots.reading.wording import column_title, find_name
from hilo.plots.style import GREY, HEIGHT, INK, SMALL_SIZE, styled
from hilo.rules import MARK

FEW_POINTS = 6  # with no more than this, every point is named
MOST_LETTERS = 100  # in all the names together, beyond which the points are numbered instead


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

    By default, `y` is the last measure and `x` is the first other column of numbers. `label` is the
    column of the points' names. The names in `named` are written beside their points, and so are
    those of a study's own rule sets. Without `named`, a chart of up to six points names them all.
    If the names do not fit, the points are numbered and the names are listed under the chart.
    `percent`, `signed`, `log` and `reference` apply to the y axis. `help(hilo.plots)` has more.
    """
    frame = as_frame(data)
    rows = ChartData(frame, _default_y(frame, x) if y is None else y, game, percent, signed)
    references = read_references(reference)
    x_column = _x_column(rows, x)
    xlabel = xlabel or column_title(x_column)
    ylabel = ylabel or rows.unit

    name_columns = rows.columns(label)
    if not name_columns:
        name_columns = [column for column in rows.remaining_labels([]) if column != x_column]
    names = rows.names(name_columns)
    is_own_rules = names.str.startswith(MARK)
    group_columns = rows.columns(by)
    if by is None:
        groups = rows.games.fillna("").mask(is_own_rules, f"{MARK}Your own")
    else:
        groups = rows.names(group_columns)
    colours = group_colours(rows.games, groups, None, read_palette(palette, group_columns))
    points = rows.points.assign(
        x=finite(rows.frame[x_column]),
        label=names,
        colour=groups.map(colours),
        is_named=is_own_rules | _are_named(names, named),
    ).dropna(subset=["x", "value"])

    canvas = Canvas(title, ax)
    canvas.add_height(HEIGHT + 0.4)
    axes = canvas.axes
    for colour, group in points.groupby("colour", sort=False):
        axes.scatter(group.x, group.value, s=18, c=colour, alpha=0.75, lw=0)
    paths = draw_horizontal_references(axes, references, points.x)
    if any(references):
        reference_names = [wrap(name, 0.6, SMALL_SIZE) for name in references]
        label_lines(axes, reference_names, [GREY] * len(paths), paths)

    set_y_axis(axes, points.value, percent=percent, signed=signed, log=log)
    set_numeric_x_axis(axes, points.x, 0.7 * canvas.width)
    set_axis_title(axes.xaxis, xlabel, 0.8 * canvas.width)
    set_axis_title(axes.yaxis, ylabel, HEIGHT - 0.2)
    numbered_names = _name_points(canvas, points)
    add_legend(canvas, colours | numbered_names, marker="o")

    description = [f"{ylabel}, against {xlabel.lower()}", *_describe(points)]
    download = download_table(rows, ylabel, name_columns + group_columns, {x_column: xlabel})
    return Chart(canvas, description, rows.given, download)


def _default_y(frame: pd.DataFrame, x: str | None) -> Hashable:
    """The column of an estimate's value, or else the last column of numbers."""
    numeric = [name for name in frame if holds_numbers(frame[name]) and name not in [*BOUNDS, x]]
    if value_column(frame) in numeric:
        return value_column(frame)
    return numeric[-1] if numeric else None


def _x_column(rows: ChartData, x: str | None) -> Hashable:
    """The column that the caller named, or else the first column of numbers that is free."""
    free = [name for name in rows.frame if name not in [*BOUNDS, rows.value_column]]
    for name in rows.columns(x) or free:
        if holds_numbers(rows.frame[name]):
            return name
    raise InputError("A scatter needs two columns of numbers. For one, use plots.dots.")


def _are_named(names: pd.Series, named: Iterable[str] | None) -> pd.Series:
    if named is None:
        return (names != "") & (len(names) <= FEW_POINTS)
    if isinstance(named, str):
        named = [named]
    return names.isin([find_name(name, names) for name in named])


def _name_points(canvas: Canvas, points: pd.DataFrame) -> dict[str, str]:
    """Ring and label the named points. Returns the legend's entries, if they had to be numbered."""
    named = points[points.is_named]
    if named.empty:
        return {}
    labels = [wrap(name, 0.4 * canvas.width, SMALL_SIZE) for name in named.label]
    legend_entries = {}
    if sum(map(len, labels)) > MOST_LETTERS:
        labels = [str(number) for number in range(1, len(named) + 1)]
        for number, point in zip(labels, named.itertuples(), strict=True):
            legend_entries[f"{number}. {point.label}"] = point.colour

    colours = list(named.colour)
    canvas.axes.scatter(named.x, named.value, s=30, c=colours, edgecolors=INK, lw=0.8)
    position = ["x", "value"]
    label_points(
        canvas.axes, labels, colours, named[position].to_numpy(), points[position].to_numpy()
    )
    return legend_entries


def _describe(points: pd.DataFrame) -> list[str]:
    if points.empty:
        return []
    lowest, highest = points.written[[points.value.idxmin(), points.value.idxmax()]]
    extent = (
        f"The points run from {lowest} to {highest}, "
        f"and across from {points.x.min():.4g} to {points.x.max():.4g}"
    )
    named = points[points.is_named].itertuples()
    return [extent, *(f"{point.label}: {point.written} at {point.x:.4g}" for point in named)]
