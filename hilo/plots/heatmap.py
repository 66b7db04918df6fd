"""A grid of numbers over two settings, shaded by size."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import CenteredNorm, Colormap, LinearSegmentedColormap, to_rgb

from hilo.arrays import Array
from hilo.plots.chart import Chart
from hilo.plots.colours import Game, usual_colours
from hilo.plots.drawing.axes import FittedTicks, fit_side_by_side, set_axis_title, set_round_ticks
from hilo.plots.drawing.canvas import Canvas
from hilo.plots.drawing.text_size import text_height, text_width, wrap
from hilo.plots.reading.chart_data import ChartData
from hilo.plots.reading.download import download_table
from hilo.plots.reading.frames import Data
from hilo.plots.reading.wording import column_title
from hilo.plots.style import GREY, INDIGO, INK, TAN, TEXT_SIZE, styled

ROW_HEIGHT = 0.24  # inches
SMALLEST_SIZE = 6.5  # points, below which a number cannot be read


@styled()
def heatmap(
    data: Data,
    title: str = "",
    unit: str = "",
    *,
    x: str | None = None,
    y: str | None = None,
    value: str | None = None,
    xlabel: str = "",
    ylabel: str = "",
    percent: bool = False,
    signed: bool = False,
    game: Game = None,
    ax: Axes | None = None,
) -> Chart:
    """A shaded cell, with its number, for each pair of values in two columns.

        grid = hilo.BEAT_THE_DECK.vary(piles=range(4, 17), decks=[1, 2, 3])
        plots.heatmap(hilo.sweep(measure, grid, ...), "More piles are gentler", "Sips a player")

    `unit` says what the numbers in the column `value` are. The column `x` runs across and `y`
    down. By default, the label with more values runs down, where a phone has room for it. If the
    cells are too narrow for their numbers, a colour bar is drawn instead. With `signed`, gains and
    losses differ in colour. `help(hilo.plots)` has the other keywords.
    """
    rows = ChartData(data, value, game, percent, signed)
    y_column = rows.axis_column(y, taken=[x])
    labels_for_x = rows.remaining_labels(taken=[y_column])
    other_labels = [name for name in rows.labels if name not in labels_for_x]
    x_column = rows.axis_column(x, taken=other_labels)
    rows.require_unique([y_column, x_column])
    unit = unit or rows.unit
    xlabel = xlabel or column_title(x_column)
    ylabel = ylabel or column_title(y_column)

    x_positions, x_names = rows.categories(x_column)
    y_positions, y_names = rows.categories(y_column)
    values = np.full((len(y_names), len(x_names)), np.nan)
    values[y_positions, x_positions] = rows.points.value
    written = np.full(values.shape, "n/a", dtype=object)
    written[y_positions, x_positions] = rows.points.written

    canvas = Canvas(title, ax)
    axes = canvas.axes
    y_ticks = [wrap(name, 0.4 * canvas.width) for name in y_names]
    width = canvas.width
    if canvas.owns_figure:
        width -= max(map(text_width, y_ticks)) + 0.3  # for the y axis's ticks and title
    x_ticks = fit_side_by_side(x_names, width)
    row_height = max(ROW_HEIGHT, max(map(text_height, y_ticks)) + 0.06)
    height = max(len(y_ticks) * row_height, 0.9)
    canvas.add_height(height + x_ticks.height + 0.6)

    shades = _diverging_shades() if signed else _shades_of_game(rows.games)
    norm = CenteredNorm() if signed else None
    cells = axes.pcolormesh(values, cmap=shades, norm=norm, edgecolors="white", lw=0.8)
    room_in_cell = 0.88 * width / len(x_names)
    size = TEXT_SIZE * min(1, room_in_cell / max(map(text_width, written.flat)))
    if size < SMALLEST_SIZE:
        # As an inset, the bar moves with the axes, so the layout comes out the same every time.
        inset = axes.inset_axes((1.05, 0, 0.06, 1)) if canvas.owns_figure else None
        colour_bar = axes.figure.colorbar(cells, cax=inset)
        set_round_ticks(colour_bar.ax.yaxis, height, percent=percent, signed=signed)
    else:
        for across, down, text in zip(x_positions, y_positions, rows.points.written, strict=True):
            cell = axes.text(across + 0.5, down + 0.5, text, size=size, ha="center", va="center")
            cell.set(clip_on=True, in_layout=False)

    _set_ticks_like_a_table(axes, x_ticks, y_ticks)
    set_axis_title(axes.xaxis, xlabel, width)
    set_axis_title(axes.yaxis, ylabel, height + 0.5)
    _write_caption(axes, wrap(unit, width))

    description = [f"{unit} for {xlabel.lower()} {', '.join(x_names)}"]
    for name, line in zip(y_names, written, strict=True):
        description.append(f"{ylabel} {name}: {', '.join(line)}".strip())
    download = download_table(rows, unit, [], {y_column: ylabel, x_column: xlabel})
    return Chart(canvas, description, rows.given, download)


def _shades_of_game(games: pd.Series) -> Colormap:
    """Shades of the game's colour, if every row is of the same game."""
    colour, *other_colours = usual_colours(games, baseline=None).unique()
    if other_colours or not colour:
        colour = INDIGO
    return LinearSegmentedColormap.from_list("", [_tint(colour, 0.06), _tint(colour, 0.5)])


def _diverging_shades() -> Colormap:
    loss, no_change, gain = _tint(INDIGO, 0.5), _tint(GREY, 0.04), _tint(TAN, 0.8)
    return LinearSegmentedColormap.from_list("", [loss, no_change, gain])


def _tint(colour: str, strength: float) -> Array:
    """The colour mixed with white, so that dark text can be read on it."""
    return 1 - strength * (1 - np.array(to_rgb(colour)))


def _set_ticks_like_a_table(axes: Axes, x_ticks: FittedTicks, y_ticks: list[str]) -> None:
    """Headings along the top and down the side, with the first row uppermost and no frame."""
    axes.invert_yaxis()
    axes.spines[:].set_visible(False)
    axes.tick_params(length=0, labelcolor=INK, labeltop=True, labelbottom=False)
    axes.xaxis.set_label_position("top")
    x_centres, y_centres = np.arange(len(x_ticks.names)) + 0.5, np.arange(len(y_ticks)) + 0.5
    axes.set_xticks(x_centres, x_ticks.names, rotation=x_ticks.rotation, parse_math=False)
    axes.set_yticks(y_centres, y_ticks, rotation=0, parse_math=False)


def _write_caption(axes: Axes, caption: str) -> None:
    axes.annotate(
        caption,
        xy=(0.5, 0),
        xycoords="axes fraction",
        xytext=(0, -5),
        textcoords="offset points",
        ha="center",
        va="top",
    )
