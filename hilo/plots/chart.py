"""What every plot returns, and the figure that it starts from."""

import base64
import html
import io
import re
from pathlib import Path

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox, offset_copy

from hilo import spreadsheet
from hilo.files import write_whole
from hilo.inputs import InputError, plain_text
from hilo.plots import text
from hilo.plots.style import TITLE, WIDTH, styled

_METADATA = {"svg": {"Date": None, "Creator": None}, "png": {"Software": None}}
PAD = 0.045  # inches around the parts of a figure


class Chart:
    """A drawn chart. As the last line of a notebook's cell it shows itself, and offers its data.

    `data` is the rows drawn, under their own columns. `figure` is an ordinary matplotlib figure,
    and changes to it show when the chart is next displayed or saved. `alt` describes the chart,
    with its numbers, for a reader who cannot see it.
    """

    def __init__(
        self, axes: Axes, title: str, told: list[str], data: pd.DataFrame, table: pd.DataFrame
    ) -> None:
        figure = axes.get_figure(root=True)
        assert figure is not None
        self.data, self.figure = data, figure
        sentences = [plain_text(str(part)) for part in [title, *told] if part]
        self.alt = " ".join(s if s.endswith((".", "?", "!")) else s + "." for s in sentences)
        self._title, self._table = plain_text(str(title)), table

    def svg(self) -> str:
        """The figure as SVG text."""
        return self._picture("svg").decode()

    def save(self, path: str | Path) -> None:
        """Write the figure to a file whose name ends in `.png` or `.svg`."""
        path = Path(path).expanduser()
        kind = path.suffix[1:].lower()
        if kind not in _METADATA:
            raise InputError(f"Cannot save a chart as {path.name!r}. End the name in .png or .svg.")
        picture = self._picture(kind)
        try:
            write_whole(path, picture)
        except OSError as error:
            raise InputError(f"Cannot write {path}: {error.strerror}.") from None

    @styled()
    def _picture(self, kind: str) -> bytes:
        picture = io.BytesIO()
        self.figure.savefig(picture, format=kind, metadata=_METADATA[kind])
        return picture.getvalue()

    def __repr__(self) -> str:
        return f"<Chart: {self._title or 'untitled'}>"

    def _repr_html_(self) -> str:
        picture = base64.b64encode(self._picture("svg")).decode()
        if self.figure.canvas.manager:  # the caller's figure, which pyplot would show again
            from matplotlib import pyplot

            pyplot.close(self.figure)
        name = "-".join(re.findall(r"\w+", self._title.lower()))[:60] or "chart"
        csv = spreadsheet.csv_uri(spreadsheet.csv_text(self._table, "%.8g"))
        return (
            '<figure class="hilo chart">'
            # The picture grows with the reader's text. The site scrolls it if it is too wide.
            '<div class="scrolls" style="margin: 0; background: none">'
            f'<img src="data:image/svg+xml;base64,{picture}" alt="{html.escape(self.alt)}" '
            'style="min-width: 18rem"></div>'
            f'<figcaption><a download="{name}.csv" href="{csv}">Download the data (CSV)</a>'
            "</figcaption></figure>"
        )


class _Sheet(Figure):
    """A figure that fits its margins to its text as it is drawn.

    That takes one measuring, where matplotlib's own layouts take two and a further drawing.
    """

    def set_layout_engine(self, layout: object = None, **settings: object) -> None:
        """Take no other, such as the one that `savefig` would bring in under `theme`."""

    def draw(self, renderer: RendererBase) -> None:
        self.subplots_adjust(0, 0, 1, 1)  # from a fixed start, so that pictures repeat
        boxes = (axes.get_tightbbox(renderer, for_layout_only=True) for axes in self.axes)
        outer = Bbox.union([box for box in boxes if box]).padded(PAD * self.dpi)
        margins = np.subtract(Bbox.union([axes.bbox for axes in self.axes]).extents, outer.extents)
        title = [each for each in self.texts if each.get_text() == self.get_suptitle()]
        above = [each.get_window_extent(renderer).y0 - PAD * self.dpi for each in title]
        below = [legend.get_window_extent(renderer).y1 for legend in self.legends]
        free = [0, max(below, default=0), self.bbox.width, min(above, default=self.bbox.height)]
        start, end = (margins + free).reshape(2, 2) / self.bbox.size
        self.subplots_adjust(*start, *np.maximum(end, start + 0.05))
        super().draw(renderer)


def room(ax: Axes | None) -> float:
    """The inches across that a chart has."""
    if ax is None:
        return WIDTH - 0.15
    if not isinstance(ax, Axes):
        raise InputError(f"ax must be one matplotlib Axes, not a {type(ax).__name__}.")
    return ax.bbox.width / ax.figure.dpi


def canvas(title: str, height: float, ax: Axes | None) -> Axes:
    """The caller's axes, or those of a new figure with `height` inches below its title."""
    title = text.wrapped(title, room(ax), TITLE, bold=True)
    if ax is not None:
        if title:
            ax.set_title(title, loc="left", size=TITLE, weight="bold", parse_math=False)
        return ax
    figure = _Sheet(figsize=(WIDTH, height + text.height(title, TITLE) + 0.1))
    if title:
        corner = offset_copy(figure.transFigure, figure, PAD, -PAD)
        figure.suptitle(title, x=0, y=1, ha="left", transform=corner)
    return figure.subplots()


def grow(axes: Axes, inches: float) -> None:
    """Make a figure taller, unless it is the caller's."""
    if isinstance(axes.figure, _Sheet):
        axes.figure.set_figheight(axes.figure.get_figheight() + inches)
