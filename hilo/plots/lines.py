"""Lines with bands, each named where it ends."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from hilo.plots import text
from hilo.plots.axes import (
    Across,
    Reference,
    name_axis,
    one_in,
    references,
    rule_across,
    value_axis,
)
from hilo.plots.chart import Chart, canvas, room
from hilo.plots.colours import Game, series_of
from hilo.plots.frames import Data
from hilo.plots.labels import name_lines
from hilo.plots.rows import Columns, Rows
from hilo.plots.style import GREY, HEIGHT, SMALL, styled

MARKERS = "osD^v"  # so that lines differ by more than colour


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
    game: Game = None,
    ax: Axes | None = None,
) -> Chart:
    """A named line for each group of rows, with a band for its interval.

        plots.lines(hilo.streak_chances(...), "A perfect game is rare", log=True)

    The column `y` is drawn along the column `x`, with a line for each value of `by`. Left out, `x`
    is the label column with the most numbers, and the other labels make the lines. `log` suits
    tails, and `steps` whole numbers. The axis reaches 0 unless `from_zero` is false. A missing
    value leaves a gap. `help(hilo.plots)` has the other keywords.
    """
    rows, marks = Rows(data, y, game), references(reference)
    column, groups = rows.along(x, by)
    series, across = series_of(rows.games, groups, baseline), Across(rows, column, 0.6 * room(ax))
    xlabel, ylabel = xlabel or text.title_of(column), ylabel or rows.unit
    points = rows.estimates.assign(x=across.places, at=across.names)
    log = log and bool((points.value > 0).any())
    points["figure"] = text.figures(points, percent, signed)
    chances = points.value.dropna().between(0, 1).all() and not percent
    if chances and (log or points.value.between(0, 1e-4, "neither").any()):
        points["figure"] = points.value.map(one_in, "ignore")
    if log:
        points["value"] = points.value.where(points.value > 0)
        points["low"] = points.low.mask(points.low <= 0, points.value / 10)  # 0 has no place

    names = [*(one.name for one in series), *marks]
    margin = 1.1 if max(map(len, names)) > 20 else 0.7
    margin = max([margin, *(min(text.width(w, SMALL), 1.1) for n in names for w in n.split())])
    names = [text.wrapped(name, margin, SMALL) for name in names]
    height = max(HEIGHT, 0.7 + sum(text.height(name, SMALL) + 0.04 for name in names))
    axes = canvas(title, height + across.depth, ax)

    paths, told = [], []
    for number, one in enumerate(series):
        line = points.loc[one.rows].sort_values("x")
        _draw(axes, line, one.colour, MARKERS[number % len(MARKERS)], steps)
        paths.append(line[["x", "value"]].to_numpy(float))
        told.append(_told(one.name, line))
    for at in marks.values():
        rule_across(axes, at)
        paths.append(np.array([[points.x.min(), at], [points.x.max(), at]]))

    value_axis(axes, points.value, percent, signed, log)
    if from_zero and not log:
        axes.update_datalim([(points.x.min(), 0)])
        axes.lines[-1].sticky_edges.y.append(0)
    axes.autoscale()
    across.mark(axes, xlabel)
    name_axis(axes.yaxis, ylabel, height - 0.5)
    if any(names):
        name_lines(axes, names, [one.colour for one in series] + [GREY] * len(marks), paths)
    what = ", by ".join(filter(None, [ylabel, xlabel.lower()]))
    return Chart(axes, title, [what, *told], rows.given, rows.flat)


def _draw(axes: Axes, line: pd.DataFrame, colour: str, marker: str, steps: bool) -> None:
    known = line.value.notna()
    alone = known & ~known.shift(1, fill_value=False) & ~known.shift(-1, fill_value=False)
    marked = known if len(line) <= 20 and not steps else alone  # a lone point makes no line
    shape: dict[str, Any] = {"drawstyle": "steps-mid"} if steps else {}
    axes.plot(
        line.x, line.value, color=colour, marker=marker, ms=3.2, markevery=list(marked), **shape
    )
    if (line.high > line.low).any():
        step: Any = "mid" if steps else None
        axes.fill_between(line.x, line.low, line.high, color=colour, alpha=0.18, lw=0, step=step)
        axes.vlines(line.x[alone], line.low[alone], line.high[alone], color=colour, lw=1)


def _told(name: str, line: pd.DataFrame) -> str:
    """A line in words: its ends, and its highest and lowest points."""
    line = line.dropna(subset="value").reset_index(drop=True)
    if line.empty:
        return f"{name or 'The line'} has no values"
    turns = line.loc[sorted({0, line.value.idxmax(), line.value.idxmin(), len(line) - 1})]
    return f"{name}{': ' * bool(name)}{', '.join(turns.figure + ' at ' + turns['at'])}"
