"""The parts that several charts share: scales, reference lines and legends."""

import numbers
from collections.abc import Hashable, Mapping
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.lines import Line2D
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, NullLocator

from hilo.arrays import Array
from hilo.inputs import InputError, plain_text
from hilo.plots import text
from hilo.plots.chart import grow, room
from hilo.plots.rows import is_number
from hilo.plots.style import FAINT, GREY, SMALL, TEXT
from hilo.rounding import roughly

Reference = float | Mapping[str, float] | None

DASHED: dict[str, Any] = {"color": GREY, "lw": 0.9, "ls": (0, (4, 2)), "zorder": 1.5}


def name_axis(axis: Axis, label: str, inches: float) -> None:
    axis.set_label_text(text.wrapped(label, inches), parse_math=False)


def scale(
    axis: Axis, inches: float, percent: bool = False, signed: bool = False, whole: bool = False
) -> None:
    """Round ticks, as many as there is room for."""

    def tick(value: float, _: int) -> str:
        number = round(value * (100 if percent else 1), 12)
        sign = "+" if signed and number > 0 else ""
        return f"{number:{sign}z,.10g}{'%' * percent}".replace("-", "−")

    each = 0.4 + 0.08 * (percent + signed) * (axis is axis.axes.xaxis)  # inches for a tick
    bins, steps = np.clip(int(inches / each), 2, 9), [1, 2, 5, 10]
    axis.set_major_locator(MaxNLocator(bins, steps=steps, integer=whole, min_n_ticks=2 - whole))
    axis.set_major_formatter(FuncFormatter(tick))


def number_axis(axes: Axes, values: pd.Series, inches: float) -> None:
    """The bottom axis, for numbers. Seats and players, from 1 to 12, each get a tick."""
    values = values.dropna()
    whole = not (values % 1).any()
    scale(axes.xaxis, inches, whole=whole)
    if whole and len(values) and values.between(0, 12).all():
        ticks = range(int(values.min()), int(values.max()) + 1)
        axes.set_xticks(ticks)
        fit = 0.8 * inches / len(ticks) / text.width(str(ticks[-1]))
        if fit < 1:
            axes.tick_params(axis="x", labelsize=max(fit * TEXT, 7.5))


def value_axis(axes: Axes, values: pd.Series, percent: bool, signed: bool, log: bool) -> None:
    """The upright axis. On a log scale, values of at most 1 read as "1 in 100"."""
    positive = values[values > 0]
    axes.set_axisbelow(True)
    axes.grid(axis="y", color=FAINT, lw=0.6)
    if not log or positive.empty:
        scale(axes.yaxis, 2.5, percent, signed)
        return
    axes.set_yscale("log")
    scale(axes.yaxis, 2.5, percent)
    narrow = positive.max() < 100 * positive.min()
    axes.yaxis.set_major_locator(LogLocator(subs=(1, 2, 5) if narrow else (1,), numticks=6))
    axes.yaxis.set_minor_locator(NullLocator())
    if positive.max() <= 1 and not percent:
        axes.yaxis.set_major_formatter(FuncFormatter(lambda p, _: one_in(p).replace(" m", "\nm")))


def one_in(chance: float) -> str:
    if chance >= 1 or chance <= 0:
        return f"{chance:g}"
    return f"1 in {1 / chance:.3g}" if chance > 0.1 else f"1 in {roughly(1 / chance)}"


def levels(column: Hashable, values: pd.Series) -> tuple[pd.Series, list[str]]:
    """Each value's place among the distinct ones, and their names. Only numbers are sorted."""
    places, distinct = pd.factorize(values, sort=is_number(values), use_na_sentinel=False)
    return pd.Series(places, values.index), [text.cell(column, value) for value in distinct]


def fitted(names: list[str], inches: float) -> tuple[list[str], int, float]:
    """Names to stand side by side: wrapped, or turned if they must be, and the inches they add."""
    slot = 0.9 * inches / max(len(names), 1)
    if all(text.width(word) <= slot for name in names for word in name.split()):
        names = [text.wrapped(name, slot) for name in names]
        return names, 0, max(map(text.height, names), default=0)
    return names, 90, max(map(text.width, names))


def references(reference: Reference) -> dict[str, float]:
    if reference is None:
        return {}
    named = reference if isinstance(reference, Mapping) else {"": reference}
    if not all(isinstance(at, numbers.Real) and np.isfinite(at) for at in named.values()):
        raise InputError(
            f'reference must be a number, or like {{"An equal share": 13}}, not {reference!r}.'
        )
    return {plain_text(str(name)): float(at) for name, at in named.items()}


def rules_across(axes: Axes, marks: dict[str, float], x: pd.Series) -> list[Array]:
    """Draw level reference lines, and give their ends."""
    for at in marks.values():
        axes.axhline(at, **DASHED)
    return [np.array([[x.min(), at], [x.max(), at]]) for at in marks.values()]


def legend(axes: Axes, colours: dict[str, str], marker: str, ax: Axes | None) -> None:
    """Name the colours: under a figure of our own, and inside the caller's axes."""
    names = [text.wrapped(name, room(ax) - 0.4, SMALL) for name in colours if name]
    marks = [Line2D([], [], c=ink, marker=marker, ms=5, ls="") for n, ink in colours.items() if n]
    tight: dict[str, Any] = {"fontsize": SMALL, "handlelength": 1, "handletextpad": 0.4}
    if names and ax is not None:
        axes.legend(marks, names, **tight)
    elif names:
        widest = max(text.width(name, SMALL) for name in names)
        columns = int(np.clip(room(ax) // (widest + 0.45), 1, len(names)))
        axes.figure.legend(marks, names, loc="outside lower center", ncols=columns, **tight)
        grow(axes, 1.4 * sum(text.height(name, SMALL) for name in names) / columns)
