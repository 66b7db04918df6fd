"""What every plot returns."""

import base64
import html
import io
import re
from pathlib import Path

import pandas as pd
from matplotlib.backends.backend_svg import FigureCanvasSVG

from hilo import spreadsheet
from hilo.files import write_whole
from hilo.inputs import InputError, plain_text
from hilo.plots.drawing.canvas import Canvas
from hilo.plots.style import styled

# The frame of class "scrolls" lets a site's stylesheet enlarge the picture beyond the screen.
_HTML = (
    '<figure class="hilo chart">'
    '<div class="scrolls">'
    '<img src="data:image/svg+xml;base64,{picture}" alt="{alt}">'
    "</div>"
    '<figcaption><a download="{name}.csv" href="{csv}">Download the data (CSV)</a></figcaption>'
    "</figure>"
)


class Chart:
    """A drawn chart. As the last line of a notebook's cell it shows itself, and offers its data.

    `data` is the rows drawn, under their own columns. `figure` is an ordinary matplotlib figure,
    and changes to it show when the chart is next displayed or saved. `alt` describes the chart,
    with its numbers, for a reader who cannot see it.
    """

    def __init__(
        self, canvas: Canvas, description: list[str], data: pd.DataFrame, download: pd.DataFrame
    ) -> None:
        self.data = data
        self.figure = canvas.figure
        self.alt = " ".join(_as_sentence(part) for part in [canvas.title, *description] if part)
        self._title = canvas.title
        self._download = download

    @styled()
    def svg(self) -> str:
        """The figure as SVG text."""
        text = io.StringIO()
        metadata = {"Date": None, "Creator": None}  # left out, so that the bytes repeat
        if isinstance(self.figure.canvas, FigureCanvasSVG):
            # print_svg draws the figure once, where savefig draws it twice, but it changes the dpi.
            dpi = self.figure.dpi
            self.figure.canvas.print_svg(text, metadata=metadata)
            self.figure.dpi = dpi
        else:
            self.figure.savefig(text, format="svg", metadata=metadata)
        return text.getvalue()

    @styled()
    def _png(self) -> bytes:
        picture = io.BytesIO()
        self.figure.savefig(picture, format="png", metadata={"Software": None})
        return picture.getvalue()

    def save(self, path: str | Path) -> None:
        """Write the figure to a file whose name ends in `.png` or `.svg`."""
        path = Path(path).expanduser()
        suffix = path.suffix.lower()
        if suffix not in (".png", ".svg"):
            raise InputError(f"Cannot save a chart as {path.name!r}. End the name in .png or .svg.")
        picture = self._png() if suffix == ".png" else self.svg().encode()
        try:
            write_whole(path, picture)
        except OSError as error:
            raise InputError(f"Cannot write {path}: {error.strerror}.") from None

    def __repr__(self) -> str:
        return f"<Chart: {self._title or 'untitled'}>"

    def _repr_html_(self) -> str:
        picture = base64.b64encode(self.svg().encode()).decode()
        if self.figure.canvas.manager:  # pyplot made this figure, and would show it a second time
            from matplotlib import pyplot

            pyplot.close(self.figure)
        title_words = re.findall(r"\w+", self._title.lower())
        return _HTML.format(
            picture=picture,
            alt=html.escape(self.alt),
            name="-".join(title_words)[:60] or "chart",
            csv=spreadsheet.csv_uri(spreadsheet.csv_text(self._download, "%.8g")),
        )


def _as_sentence(text: str) -> str:
    text = plain_text(str(text))
    return text if text.endswith((".", "?", "!")) else f"{text}."
