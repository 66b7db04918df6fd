"""Estimates as dots with intervals, one to a row."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.transforms import Bbox, ScaledTranslation, TransformedBbox

from hilo.arrays import Array
from hilo.plots import text
from hilo.plots.axes import DASHED, Reference, name_axis, references, scale
from hilo.plots.chart import Chart, canvas, grow, room
from hilo.plots.colours import Game, colours, spare_colours
from hilo.plots.rows import Columns, Data, Rows
from hilo.plots.style import FAINT, GREY, INK, OWN, SMALL, styled

DOT, ROW, GAP = 0.22, 0.23, 0.07  # inches for a dot under its label, beside it, and between groups


@styled()
def dots(
    data: Data,
    title: str = "",
    unit: str = "",
    *,
    value: str | None = None,
    label: Columns = None,
    by: Columns = None,
    percent: bool = False,
    signed: bool = False,
    from_zero: bool = True,
    reference: Reference = None,
    baseline: str | None = None,
    game: Game = None,
    ax: Axes | None = None,
) -> Chart:
    """A dot for each row, in the order given, with its value, and a line for its interval.

        plots.dots(hilo.brutality(...).head(8), "The most brutal", "Sips in an evening")

    `unit` names the axis. `value` is the column of numbers, `label` names each row, and `by` puts
    the rows under headings. Left out, the first of two label columns gives the headings.
    `help(hilo.plots)` has the other keywords.
    """
    rows, marks = Rows(data, value, game, percent, signed), references(reference)
    groups = rows.columns(by)
    keys = rows.labels_beside(*groups) if label is None else rows.columns(label)
    if by is label is None and len(keys) > 1 and rows.frame[keys[0]].duplicated().any():
        groups, keys = keys[:1], keys[1:]
    headings, labels, unit = rows.names(groups), rows.names(keys), unit or rows.unit
    inks = colours(rows.games, baseline, headings, labels)
    inks = inks.replace("", spare_colours(inks)[0])
    shown = rows.points.assign(heading=headings, label=labels, colour=inks)
    shown = shown.iloc[pd.factorize(headings)[0].argsort(kind="stable")]

    axes = canvas(title, 0.4, ax)
    inches, bands = _write(axes, shown, room(ax))
    _draw(axes, shown.assign(y=bands.mean(axis=1)))
    # An upright line crosses only the dots' own bands, so that it never runs through a label.
    breaks = np.flatnonzero(bands[1:, 0] > bands[:-1, 1]) + 1
    upright = np.insert(bands.ravel(), 2 * breaks, np.nan)
    top, bottom = -text.height("".join(marks), SMALL), bands.max() + 0.07
    if from_zero:
        ink = GREY if signed or (shown.value < 0).any() else FAINT
        axes.plot([0] * len(upright), upright, color=ink, lw=0.8, zorder=1)
    for name, at in marks.items():
        axes.plot([at] * (len(upright) + 3), [top, 0, np.nan, *upright], **DASHED)
        shift, side = (3, "left") if at < np.mean(axes.get_xlim()) else (-3, "right")
        style: dict[str, Any] = {"ha": side, "va": "top", "color": GREY, "size": SMALL}
        axes.annotate(name, (at, top), (shift, 0), "data", "offset points", **style)

    axes.set(ylim=(bottom, top), yticks=[])
    axes.spines[["left", "top", "right"]].set_visible(False)
    scale(axes.xaxis, inches, percent, signed)
    name_axis(axes.xaxis, unit, min(inches + 0.7, room(ax)))
    grow(axes, bottom - top + text.height(axes.get_xlabel()))
    told = "; ".join(
        text.joined(": ", text.joined(", ", row.heading, row.label), row.figure)
        for row in shown.itertuples()
    )
    return Chart(axes, title, [unit, told], rows.given, rows.table(unit, groups + keys))


def _write(axes: Axes, shown: pd.DataFrame, inches: float) -> tuple[float, Array]:
    """Write the rows' text, in inches from the top. Gives the dots' width, and each one's band."""
    figure_width = max(text.width(figure, bold=True) for figure in shown.figure) + 0.1
    label_width = max(text.width(name, bold=True) for name in shown.label)
    # Short labels stand beside their dots. Long ones stand above, where a phone has room for them.
    beside = label_width < 0.5 * inches
    margins = (-(label_width + 0.08) * bool(label_width), figure_width) if beside else (0, 0)
    level_with_axes = TransformedBbox(Bbox([[-99, 0], [99, 1]]), axes.transAxes)

    def write(side: int, y: float, words: str, colour: str, bold: bool) -> None:
        shift = ScaledTranslation(margins[side], 0, axes.figure.dpi_scale_trans)
        axes.text(
            side,
            y,
            words,
            transform=axes.get_yaxis_transform() + shift,
            color=colour,
            weight="bold" if bold else "normal",
            ha="right" if side else "left",
            va="center" if "\n" in words else "center_baseline",
            clip_on=True,
            in_layout=beside,
        ).set_clip_box(level_with_axes)

    bands: list[tuple[float, float]] = []
    y = 0.0
    for heading, group in shown.groupby("heading", sort=False):
        if heading:
            words = text.wrapped(str(heading), inches - 0.05, bold=True)
            inks = set(group.colour) - {GREY}
            write(
                0,
                y + GAP + text.height(words) / 2,
                words,
                inks.pop() if len(inks) == 1 else INK,
                True,
            )
            y += GAP + text.height(words) + 0.03
        for row in group.itertuples():
            own = row.colour == OWN and not heading
            words = text.wrapped(row.label, inches - figure_width, bold=own)
            tall = ROW if beside else text.height(words or " ")
            write(0, y + tall / 2, words, OWN if own else INK, own)
            write(1, y + tall / 2, row.figure, row.colour, True)
            bands.append((y, y + ROW) if beside else (y + tall - 0.015, y + tall + 0.115))
            y += ROW if beside else tall + DOT
    return inches + margins[0] - margins[1], np.array(bands)


def _draw(axes: Axes, shown: pd.DataFrame) -> None:
    guides = [[(0, y), (1, y)] for y in shown.y]
    across = axes.get_yaxis_transform()
    axes.add_collection(
        LineCollection(guides, transform=across, color=FAINT, lw=0.5), autolim=False
    )
    shown = shown.dropna(subset="value")
    value, low, high, y = shown[["value", "low", "high", "y"]].to_numpy(float).T
    low, high, inks = np.fmin(low, value), np.fmax(high, value), list(shown.colour)
    axes.hlines(y, low, high, colors=inks, lw=1.6, zorder=4)
    axes.scatter(value, y, 30, inks, lw=0, zorder=5)
    reach = np.ptp([0, *low, *high]) / 10
    for row in shown[shown.low.isna() != shown.high.isna()].itertuples():
        end = row.value + (reach if np.isnan(row.high) else -reach)
        axes.plot([row.value, end], [row.y] * 2, ":", color=row.colour, lw=1.6)
