"""Estimates as dots with intervals, one to a row."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from hilo.plots import text
from hilo.plots.axes import BACKING, Reference, name_axis, references, scale
from hilo.plots.chart import Chart, canvas, room
from hilo.plots.colours import Game, colours
from hilo.plots.frames import Data
from hilo.plots.rows import Columns, Rows
from hilo.plots.style import FAINT, GREY, INK, OTHERS, OWN, SMALL, styled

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
    the rows under headings. Left out, they are guessed: of two label columns, the first gives the
    headings. The axis reaches 0 unless `from_zero` is false. An interval with only one bound is
    dotted on its open side. `help(hilo.plots)` has the other keywords.
    """
    rows, marks = Rows(data, value, game), references(reference)
    headings, labels = _names(rows, label, by)
    unit = unit or rows.unit
    shown = rows.estimates.assign(
        heading=headings,
        label=labels,
        figure=text.figures(rows.estimates, percent, signed),
        colour=colours(rows.games, baseline, headings, labels).replace("", OTHERS[0]),
    ).iloc[pd.factorize(headings)[0].argsort(kind="stable")]

    # Short labels stand beside their dots. Long ones stand above, where a phone has room for them.
    figure_width = max(text.width(figure, bold=True) for figure in shown.figure) + 0.1
    label_width = max(text.width(name, bold=True) for name in labels)
    beside = label_width < 0.5 * room(ax)
    indent = label_width + 0.08 if beside and label_width else 0
    notes, middles, depth = _stacked(shown, beside, room(ax), figure_width, indent)

    named = text.height("".join(marks), SMALL)
    axes = canvas(title, depth + named + 0.4 + text.height(text.wrapped(unit, 2.6)), ax)
    _draw(axes, shown, middles)
    for words, x, y, shift, style in notes:
        note = axes.annotate(
            words,
            (x, y),
            (72 * shift, 0),
            axes.get_yaxis_transform(),
            "offset points",
            annotation_clip=True,
            va="center_baseline" if "\n" not in words else "center",
            bbox=BACKING if marks or not beside or words in set(headings) else None,
            **style,
        )
        note.set_in_layout(beside)
    for name, at in marks.items():
        axes.axvline(at, color=GREY, lw=0.9, ls=(0, (4, 2)), zorder=1.5)
        _name_reference(axes, name, at, [*shown.value.dropna(), *marks.values()], from_zero)
    if from_zero:
        axes.axvline(
            0, color=GREY if signed or (shown.value < 0).any() else FAINT, lw=0.8, zorder=1
        )
        axes.update_datalim([(0, 0)])
    axes.autoscale(axis="x")
    axes.set(ylim=(depth + 0.04, -named), yticks=[])
    axes.spines[["left", "top", "right"]].set_visible(False)
    scale(axes.xaxis, percent, signed)
    name_axis(axes.xaxis, unit, room(ax) - (indent + figure_width) * beside)

    told = (
        ": ".join(filter(None, [", ".join(filter(None, [row.heading, row.label])), row.figure]))
        for row in shown.itertuples()
    )
    return Chart(axes, title, [unit, "; ".join(told)], rows.given, rows.flat)


def _names(rows: Rows, label: Columns, by: Columns) -> tuple[pd.Series, pd.Series]:
    """Each row's heading and label."""
    groups = [] if by is None else rows.columns(by)
    if label is not None:
        return rows.names(groups), rows.names(rows.columns(label))
    keys = rows.labels_beside(*groups)
    keys = rows.varying(keys) or keys
    if by is None and len(keys) > 1 and rows.frame[keys[0]].duplicated().any():
        groups, keys = keys[:1], keys[1:]
    return rows.names(groups), rows.names(keys)


# Text, its place across the axes and down them, a shift to the right in inches, and its style.
Note = tuple[str, float, float, float, dict[str, Any]]


def _stacked(
    shown: pd.DataFrame, beside: bool, inches: float, figure_width: float, indent: float
) -> tuple[list[Note], list[float], float]:
    """The text, the middle of each dot, and the depth of it all, in inches from the top."""
    notes: list[Note] = []
    middles, y = [], 0.0
    for heading, group in shown.groupby("heading", sort=False):
        if heading:
            words = text.wrapped(str(heading), inches - 0.05, bold=True)
            inks = set(group.colour) - {GREY}
            style = {"color": inks.pop() if len(inks) == 1 else INK, "weight": "bold"}
            notes.append((words, 0, y + GAP + text.height(words) / 2, -indent, style))
            y += GAP + text.height(words) + 0.03
        for row in group.itertuples():
            own = row.colour == OWN and not heading
            words = text.wrapped(row.label, inches - figure_width, bold=own)
            tall = ROW if beside else text.height(words or " ")
            style = {"color": OWN, "weight": "bold"} if own else {"color": INK}
            notes.append((words, 0, y + tall / 2, -indent, style))
            style = {"color": row.colour, "weight": "bold", "ha": "right"}
            notes.append((row.figure, 1, y + tall / 2, figure_width * beside, style))
            middles.append(y + (ROW / 2 if beside else tall + 0.2 * DOT))
            y += tall if beside else tall + DOT
    return notes, middles, y


def _draw(axes: Axes, shown: pd.DataFrame, middles: list[float]) -> None:
    across = axes.get_yaxis_transform()
    axes.hlines(middles, 0, 1, transform=across, color=FAINT, lw=0.5, zorder=1)
    shown = shown.assign(y=middles).dropna(subset="value")
    low, high = shown.low.fillna(shown.value), shown.high.fillna(shown.value)
    axes.hlines(shown.y, low, high, colors=list(shown.colour), lw=1.6, zorder=4)
    axes.scatter(shown.value, shown.y, 30, list(shown.colour), lw=0, zorder=5)
    reach = np.ptp([0, *low, *high]) / 10
    for row in shown[shown.low.isna() != shown.high.isna()].itertuples():
        end = row.value + (reach if np.isnan(row.high) else -reach)
        axes.plot([row.value, end], [row.y] * 2, ":", color=row.colour, lw=1.6)


def _name_reference(axes: Axes, name: str, at: float, values: list[float], zero: bool) -> None:
    """Write the name at the top of its line, on the side that has more room."""
    on_right = 2 * at < min(values + [0] * zero) + max(values + [0] * zero)
    axes.annotate(
        name,
        (at, 1),
        (3 if on_right else -3, 0),
        axes.get_xaxis_transform(),
        "offset points",
        annotation_clip=True,
        ha="left" if on_right else "right",
        va="top",
        color=GREY,
        size=SMALL,
    )
