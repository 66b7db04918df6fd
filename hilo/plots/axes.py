"""The parts that several charts share: scales, reference lines and legends."""

import numbers
from collections.abc import Hashable, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, NullLocator

from hilo.inputs import plain_text
from hilo.plots import text
from hilo.plots.chart import room
from hilo.plots.frames import finite, is_number
from hilo.plots.rows import Rows
from hilo.plots.style import FAINT, GREY, SMALL
from hilo.rounding import roughly

Reference = float | Mapping[str, float] | None

BACKING = {"fc": "white", "ec": "none", "pad": 0.6}  # keeps lines from running through text
_STEPS = [1, 2, 5, 10]
_EVERY_TICK = 8  # so few seats or decks all have room for a number


def name_axis(axis: Axis, label: str, inches: float) -> None:
    axis.set_label_text(text.wrapped(label, inches), parse_math=False)


def scale(
    axis: Axis, percent: bool = False, signed: bool = False, whole: bool = False, bins: Any = "auto"
) -> None:
    """Round ticks, as many as there is room for unless `bins` gives the most steps."""

    def tick(value: float, _: int) -> str:
        number = round(value * (100 if percent else 1), 12)
        sign = "+" if signed and number > 0 else ""
        return f"{number:{sign}z,.10g}{'%' * percent}".replace("-", "−")

    axis.set_major_locator(MaxNLocator(bins, steps=_STEPS, integer=whole, min_n_ticks=2 - whole))
    axis.set_major_formatter(FuncFormatter(tick))


def value_axis(axes: Axes, values: pd.Series, percent: bool, signed: bool, log: bool) -> None:
    """The upright axis. On a log scale, values of at most 1 read as "1 in 100"."""
    positive = values[values > 0]
    axes.set_axisbelow(True)
    axes.grid(axis="y", color=FAINT, lw=0.6)
    if not log or positive.empty:
        scale(axes.yaxis, percent, signed, bins=6)
        return
    axes.set_yscale("log")
    scale(axes.yaxis, percent)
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


class Across:
    """A column laid along the bottom of a chart: numbers where they fall, anything else evenly."""

    def __init__(self, rows: Rows, column: Hashable, inches: float) -> None:
        values = rows.frame[column]
        self.places, self.ticks = levels(column, values)
        self.names = self.places.map(dict(enumerate(self.ticks)))
        if is_number(values) and values.notna().all():
            self.places, self.ticks = finite(values), []
        self.ticks, self.rotation, self.depth = fitted(self.ticks, inches)

    def mark(self, axes: Axes, label: str) -> None:
        name_axis(axes.xaxis, label, 0.7 * room(axes) + 0.4)
        if self.ticks:
            places = range(len(self.ticks))
            axes.set_xticks(places, self.ticks, rotation=self.rotation, parse_math=False)
        else:
            whole = not (self.places % 1).any()
            few = whole and self.places.abs().max() <= _EVERY_TICK
            scale(axes.xaxis, whole=whole, bins=_EVERY_TICK + 1 if few else "auto")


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
        raise ValueError(
            f'reference must be a number, or like {{"An equal share": 13}}, not {reference!r}.'
        )
    return {plain_text(str(name)): float(at) for name, at in named.items()}


def rule_across(axes: Axes, at: float) -> None:
    axes.axhline(at, color=GREY, lw=0.9, ls=(0, (4, 2)), zorder=1.5)


class Legend:
    """The names of some series: under a figure of our own, and inside the caller's axes."""

    def __init__(self, names: list[str], ax: Axes | None) -> None:
        self.names = [text.wrapped(name, room(ax) - 0.4, SMALL) for name in names]
        widest = max(text.width(name, SMALL) for name in self.names)
        self.columns = int(np.clip(room(ax) // (widest + 0.45), 1, len(names)))
        self.depth = 1.4 * sum(text.height(name, SMALL) for name in self.names) / self.columns
        self.inside = ax is not None

    def draw(self, axes: Axes, marks: Sequence[Any]) -> None:
        if not any(self.names):
            return
        tight: dict[str, Any] = {"fontsize": SMALL, "handlelength": 1, "handletextpad": 0.4}
        blanks = [""] * len(marks)  # named afterwards, since a legend may skip what starts with _
        if self.inside:
            box = axes.legend(marks, blanks, **tight)
        else:
            box = axes.figure.legend(
                marks, blanks, loc="outside lower center", ncols=self.columns, **tight
            )
        for label, name in zip(box.get_texts(), self.names, strict=True):
            label.set_text(name)
