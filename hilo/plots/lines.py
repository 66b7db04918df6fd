"""Lines with bands, each named where it ends."""

import itertools
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from hilo.plots import text
from hilo.plots.axes import Reference, one_in, references, rules_across, value_axis
from hilo.plots.chart import Chart, canvas, room
from hilo.plots.colours import Game, Palette
from hilo.plots.groups import Groups
from hilo.plots.labels import name_lines
from hilo.plots.rows import Columns, Data, Rows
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
    palette: Palette = None,
    game: Game = None,
    ax: Axes | None = None,
) -> Chart:
    """A named line for each group of rows, with a band for its interval.

        plots.lines(hilo.streak_chances(...), "A perfect game is rare", log=True)

    The column `y` is drawn along the column `x`, with a line for each value of `by`. Left out, `x`
    is the label column with the most numbers, and the other labels make the lines. `log` suits
    tails, and `steps` whole numbers. `help(hilo.plots)` has the other keywords.
    """
    groups = Groups(Rows(data, y, game, percent, signed), x, by, baseline, palette)
    points, marks = groups.points, references(reference)
    log = log and bool((points.value > 0).any())
    chances = points.value.dropna().between(0, 1).all() and not percent
    if chances and (log or points.value.between(0, 1e-4, "neither").any()):
        points["figure"] = points.value.map(one_in, "ignore")
    if log:
        points["value"] = points.value.where(points.value > 0)
        points["low"] = points.low.mask(points.low <= 0, points.value / 10)  # 0 has no place

    names = [*groups.colours, *marks]
    margin = 1.1 if max(map(len, names)) > 20 else 0.7
    margin = max([margin, *(min(text.width(w, SMALL), 1.1) for n in names for w in n.split())])
    names = [text.wrapped(name, margin, SMALL) for name in names]
    height = max(HEIGHT, 0.7 + sum(text.height(name, SMALL) + 0.04 for name in names))
    axes = canvas(title, height, ax)

    paths, told = [], []
    for (name, colour), marker in zip(groups.colours.items(), itertools.cycle(MARKERS)):
        line = points[points.group == name].sort_values("x")
        _draw(axes, line, colour, marker, steps)
        paths.append(line[["x", "value"]].to_numpy(float))
        told.append(_told(name, line))
    paths += rules_across(axes, marks, points.x)

    value_axis(axes, points.value, percent, signed, log)
    if from_zero and not log:
        axes.update_datalim([(points.x.min(), 0)])
        axes.lines[-1].sticky_edges.y.append(0)
    axes.autoscale()
    if any(names):
        name_lines(axes, names, [*groups.colours.values()] + [GREY] * len(marks), paths)
    return groups.chart(axes, title, xlabel, ylabel, told, room(ax) - 0.7 - margin * any(names))


def _draw(axes: Axes, line: pd.DataFrame, colour: str, marker: str, steps: bool) -> None:
    x, value, low, high = line[["x", "value", "low", "high"]].to_numpy(float).T
    known = np.pad(~np.isnan(value), 1)
    alone = known[1:-1] & ~known[:-2] & ~known[2:]  # a lone point makes no line
    marked = list(known[1:-1] if len(line) <= 20 and not steps else alone)
    shape = "steps-mid" if steps else "default"
    axes.plot(x, value, color=colour, marker=marker, ms=3.2, markevery=marked, drawstyle=shape)
    if (high > low).any():
        step: Any = "mid" if steps else None
        axes.fill_between(x, low, high, color=colour, alpha=0.18, lw=0, step=step)
        if alone.any():
            axes.vlines(x[alone], low[alone], high[alone], color=colour, lw=1)


def _told(name: str, line: pd.DataFrame) -> str:
    """A line in words: its ends, and its highest and lowest points."""
    if not (known := [row for row in line.itertuples() if not np.isnan(row.value)]):
        return f"{name or 'The line'} has no values"
    values = [row.value for row in known]
    turns = sorted({0, values.index(max(values)), values.index(min(values)), len(known) - 1})
    return text.joined(": ", name, ", ".join(f"{known[n].figure} at {known[n].at}" for n in turns))
