"""Estimates as dots with intervals, one to a row."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.transforms import Bbox, ScaledTranslation, TransformedBbox

from hilo.arrays import Array
from hilo.plots.chart import Chart
from hilo.plots.colours import Game, spare_colours, usual_colours
from hilo.plots.drawing.axes import set_axis_title, set_round_ticks
from hilo.plots.drawing.canvas import Canvas
from hilo.plots.drawing.references import DASHED, Reference, read_references
from hilo.plots.drawing.text_size import text_height, text_width, wrap
from hilo.plots.reading.chart_data import ChartData, Columns
from hilo.plots.reading.download import download_table
from hilo.plots.reading.frames import Data
from hilo.plots.reading.wording import joined
from hilo.plots.style import FAINT, GREY, INK, OWN_RULES_COLOUR, SMALL_SIZE, styled

# In this chart, y is measured in inches down from the top of the first row.
ROW_HEIGHT = 0.23  # of a dot with its label beside it
DOT_HEIGHT = 0.22  # of a dot below its label
HEADING_GAP = 0.07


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
    the rows under headings. By default, the first of several labels does, if its values repeat.
    `help(hilo.plots)` has the other keywords.
    """
    rows = ChartData(data, value, game, percent, signed)
    references = read_references(reference)
    unit = unit or rows.unit
    heading_columns = rows.columns(by)
    label_columns = rows.remaining_labels(heading_columns) if label is None else rows.columns(label)
    if by is None and label is None and len(label_columns) > 1:
        first_label_repeats = rows.frame[label_columns[0]].duplicated().any()
        if first_label_repeats:
            heading_columns, label_columns = label_columns[:1], label_columns[1:]

    headings, labels = rows.names(heading_columns), rows.names(label_columns)
    colours = usual_colours(rows.games, baseline, headings, labels)
    colours = colours.replace("", spare_colours(colours)[0])
    points = rows.points.assign(heading=headings, label=labels, colour=colours)
    heading_order, _ = pd.factorize(headings)
    points = points.iloc[heading_order.argsort(kind="stable")]

    canvas = Canvas(title, ax)
    axes = canvas.axes
    writer = _RowWriter(canvas, points)
    strips = writer.write_all()
    _draw_dots(axes, points.assign(y=strips.mean(axis=1)))

    top = -text_height("".join(references), SMALL_SIZE)  # leaves room for the references' names
    bottom = strips.max() + 0.07
    line_ys = _line_ys(strips)
    if from_zero:
        zero_matters = signed or (points.value < 0).any()
        colour = GREY if zero_matters else FAINT
        axes.plot(np.zeros(len(line_ys)), line_ys, color=colour, lw=0.8, zorder=1)
    for name, x in references.items():
        _draw_reference(axes, name, x, top, line_ys)

    axes.set(ylim=(bottom, top), yticks=[])
    axes.spines[["left", "top", "right"]].set_visible(False)
    set_round_ticks(axes.xaxis, writer.axes_width, percent=percent, signed=signed)
    set_axis_title(axes.xaxis, unit, min(writer.axes_width + 0.7, canvas.width))
    canvas.add_height(bottom - top + 0.4 + text_height(axes.get_xlabel()))

    download = download_table(rows, unit, heading_columns + label_columns, {})
    return Chart(canvas, [unit, _describe(points)], rows.given, download)


class _RowWriter:
    """Writes the headings, labels and values, from the top of the chart down.

    Short labels stand beside their dots. Long ones stand above, where a phone has room for them.
    """

    def __init__(self, canvas: Canvas, points: pd.DataFrame) -> None:
        self.canvas, self.points = canvas, points
        self.y = 0.0
        self.value_width = max(text_width(value, bold=True) for value in points.written) + 0.1
        label_width = max(text_width(label, bold=True) for label in points.label)
        self.labels_are_beside = label_width < 0.5 * canvas.width
        self.left_margin = self.right_margin = 0.0
        if self.labels_are_beside:
            self.left_margin = label_width + 0.08 if label_width else 0
            self.right_margin = self.value_width
        self.axes_width = canvas.width - self.left_margin - self.right_margin

    def write_all(self) -> Array:
        """Returns each row's strip: the top and bottom of the space that is left for its dot."""
        strips = []
        for heading, group in self.points.groupby("heading", sort=False):
            if heading:
                self._write_heading(heading, set(group.colour) - {GREY})
            for row in group.itertuples():
                stands_out = row.colour == OWN_RULES_COLOUR and not heading
                strips.append(self._write_row(row.label, row.written, row.colour, stands_out))
        return np.array(strips)

    def _write_heading(self, heading: str, row_colours: set[str]) -> None:
        heading = wrap(heading, self.canvas.width - 0.05, bold=True)
        colour = row_colours.pop() if len(row_colours) == 1 else INK
        self.y += HEADING_GAP
        self._write(heading, "left", text_height(heading), colour, bold=True)
        self.y += text_height(heading) + 0.03

    def _write_row(self, label: str, value: str, colour: str, bold: bool) -> tuple[float, float]:
        label = wrap(label, self.canvas.width - self.value_width, bold=bold)
        height = ROW_HEIGHT if self.labels_are_beside else text_height(label or " ")
        self._write(label, "left", height, colour if bold else INK, bold)
        self._write(value, "right", height, colour, bold=True)
        text_top, text_bottom = self.y, self.y + height
        if self.labels_are_beside:
            self.y = text_bottom
            return text_top, text_bottom
        self.y = text_bottom + DOT_HEIGHT
        return text_bottom - 0.015, text_bottom + 0.115

    def _write(self, text: str, side: str, height: float, colour: str, bold: bool) -> None:
        """Write against the left or right edge of the chart, in the next `height` inches."""
        axes = self.canvas.axes
        edge, margin = (0, -self.left_margin) if side == "left" else (1, self.right_margin)
        into_margin = ScaledTranslation(margin, 0, axes.figure.dpi_scale_trans)
        written = axes.text(
            edge,
            self.y + height / 2,
            text,
            transform=axes.get_yaxis_transform() + into_margin,
            color=colour,
            weight="bold" if bold else "normal",
            ha=side,
            va="center" if "\n" in text else "center_baseline",
            clip_on=True,
            in_layout=self.labels_are_beside,
        )
        # Clip above and below only, so that a row's text goes if a caller's ylim hides the row.
        written.set_clip_box(TransformedBbox(Bbox([[-99, 0], [99, 1]]), axes.transAxes))


def _draw_dots(axes: Axes, points: pd.DataFrame) -> None:
    guide_lines = [[(0, y), (1, y)] for y in points.y]
    guides = LineCollection(guide_lines, transform=axes.get_yaxis_transform(), color=FAINT, lw=0.5)
    axes.add_collection(guides, autolim=False)

    points = points.dropna(subset="value")
    value, low, high, y = points[["value", "low", "high", "y"]].to_numpy(float).T
    low, high = np.fmin(low, value), np.fmax(high, value)  # a missing bound becomes the value
    colours = list(points.colour)
    axes.hlines(y, low, high, colors=colours, lw=1.6, zorder=4)
    axes.scatter(value, y, s=30, c=colours, lw=0, zorder=5)

    # An interval with only one bound gets a dotted tail on its open side.
    tail_length = np.ptp([0, *low, *high]) / 10
    for row in points[points.low.isna() != points.high.isna()].itertuples():
        end = row.value + tail_length if np.isnan(row.high) else row.value - tail_length
        axes.plot([row.value, end], [row.y, row.y], ":", color=row.colour, lw=1.6)


def _line_ys(strips: Array) -> Array:
    """The y values of a line down through the strips, broken by NaN so that it crosses no text."""
    tops, bottoms = strips.T
    strips_after_text = np.flatnonzero(tops[1:] > bottoms[:-1]) + 1
    return np.insert(strips.ravel(), 2 * strips_after_text, np.nan)


def _draw_reference(axes: Axes, name: str, x: float, top: float, line_ys: Array) -> None:
    y = [top, 0, np.nan, *line_ys]
    axes.plot([x] * len(y), y, **DASHED)
    has_more_room_on_right = x < np.mean(axes.get_xlim())
    axes.annotate(
        name,
        xy=(x, top),
        xytext=(3 if has_more_room_on_right else -3, 0),
        textcoords="offset points",
        ha="left" if has_more_room_on_right else "right",
        va="top",
        color=GREY,
        size=SMALL_SIZE,
    )


def _describe(points: pd.DataFrame) -> str:
    return "; ".join(
        joined(": ", joined(", ", row.heading, row.label), row.written)
        for row in points.itertuples()
    )
