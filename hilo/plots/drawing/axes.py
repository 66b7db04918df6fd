"""Ticks and titles for a chart's axes. Lengths are in inches."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.axis import Axis, XAxis
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, NullLocator

from hilo.plots.drawing.canvas import Canvas
from hilo.plots.drawing.text_size import text_height, text_width, wrap
from hilo.plots.reading.frames import all_whole
from hilo.plots.reading.wording import one_in
from hilo.plots.style import FAINT, HEIGHT, TEXT_SIZE

Y_AXIS_LENGTH = 2.5  # roughly, which is enough to choose a number of ticks
MOST_SEATS = 12  # an axis of whole numbers up to this skips none of them
SMALLEST_TICK_SIZE = 7.5  # points


def set_axis_title(axis: Axis, title: str, length: float) -> None:
    axis.set_label_text(wrap(title, length), parse_math=False)


def set_axis_titles(axes: Axes, xlabel: str, ylabel: str, x_length: float) -> None:
    """Both titles, for a chart of the usual height."""
    set_axis_title(axes.xaxis, xlabel, x_length + 0.4)  # it may overhang its axis a little
    set_axis_title(axes.yaxis, ylabel, HEIGHT - 0.6)  # less the room that the x axis takes


def set_round_ticks(
    axis: Axis, length: float, *, percent: bool = False, signed: bool = False, whole: bool = False
) -> None:
    """Ticks at round numbers, as many as fit an axis of this length."""
    tick_room = 0.4  # inches
    if isinstance(axis, XAxis):  # side by side, a percent sign and a plus sign each need more
        tick_room += 0.08 * sum([percent, signed])
    locator = MaxNLocator(
        nbins=np.clip(int(length / tick_room), 2, 9),
        steps=[1, 2, 5, 10],
        integer=whole,
        min_n_ticks=1 if whole else 2,
    )
    axis.set_major_locator(locator)
    axis.set_major_formatter(FuncFormatter(lambda value, _: _tick_text(value, percent, signed)))


def _tick_text(value: float, percent: bool, signed: bool) -> str:
    number = round(100 * value if percent else value, 12)
    sign = "+" if signed and number > 0 else ""
    unit = "%" if percent else ""
    return f"{sign}{number:z,.10g}{unit}".replace("-", "−")


def set_numeric_x_axis(axes: Axes, values: pd.Series, length: float) -> None:
    set_round_ticks(axes.xaxis, length, whole=all_whole(values))
    if _could_be_seats(values):
        ticks = range(int(values.min()), int(values.max()) + 1)
        axes.set_xticks(ticks)
        room = 0.8 * length / len(ticks)
        size_that_fits = TEXT_SIZE * room / text_width(str(ticks[-1]))
        if size_that_fits < TEXT_SIZE:
            axes.tick_params(axis="x", labelsize=max(size_that_fits, SMALLEST_TICK_SIZE))


def set_x_axis(canvas: Canvas, x: pd.Series, categories: list[str], length: float) -> None:
    """A tick for each of the categories, or if there are none, ticks for the numbers in `x`."""
    if not categories:
        set_numeric_x_axis(canvas.axes, x, length)
        return
    ticks = fit_side_by_side(categories, length)
    positions = range(len(categories))
    canvas.axes.set_xticks(positions, ticks.names, rotation=ticks.rotation, parse_math=False)
    canvas.add_height(ticks.height)


def set_y_axis(axes: Axes, values: pd.Series, *, percent: bool, signed: bool, log: bool) -> None:
    """The axis of the values, with its grid lines."""
    axes.set_axisbelow(True)
    axes.grid(axis="y", color=FAINT, lw=0.6)
    if log and (values > 0).any():
        _set_log_y_axis(axes, values[values > 0], percent)
        return
    set_round_ticks(axes.yaxis, Y_AXIS_LENGTH, percent=percent, signed=signed)
    if _could_be_seats(values) and not percent:
        axes.yaxis.set_major_locator(MaxNLocator(MOST_SEATS + 2, integer=True, min_n_ticks=1))


def _set_log_y_axis(axes: Axes, values: pd.Series, percent: bool) -> None:
    axes.set_yscale("log")
    set_round_ticks(axes.yaxis, Y_AXIS_LENGTH, percent=percent)
    is_narrow = values.max() < 100 * values.min()
    axes.yaxis.set_major_locator(LogLocator(subs=(1, 2, 5) if is_narrow else (1,), numticks=6))
    axes.yaxis.set_minor_locator(NullLocator())
    if values.max() <= 1 and not percent:
        axes.yaxis.set_major_formatter(FuncFormatter(_chance_tick_text))


def _chance_tick_text(chance: float, _position: int) -> str:
    return one_in(chance).replace(" million", "\nmillion")


def _could_be_seats(values: pd.Series) -> bool:
    known = values.dropna()
    return not known.empty and all_whole(known) and known.between(0, MOST_SEATS).all()


class FittedTicks(NamedTuple):
    names: list[str]
    rotation: int
    height: float


def fit_side_by_side(names: list[str], length: float) -> FittedTicks:
    """Names for the ticks of an x axis: wrapped, or turned on end if a word is too wide."""
    room = 0.9 * length / len(names)
    if any(text_width(word) > room for name in names for word in name.split()):
        return FittedTicks(names, rotation=90, height=max(map(text_width, names)))
    wrapped = [wrap(name, room) for name in names]
    return FittedTicks(wrapped, rotation=0, height=max(map(text_height, wrapped)))
