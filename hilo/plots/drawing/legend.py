"""The key to a chart's colours."""

from typing import Any

import numpy as np
from matplotlib.lines import Line2D

from hilo.plots.drawing.canvas import Canvas
from hilo.plots.drawing.text_size import text_height, text_width, wrap
from hilo.plots.style import SMALL_SIZE

MARKER_ROOM = 0.45  # inches beside each name
COMPACT: dict[str, Any] = {"fontsize": SMALL_SIZE, "handlelength": 1, "handletextpad": 0.4}


def add_legend(canvas: Canvas, colours: dict[str, str], marker: str) -> None:
    """Name the colours: under the chart, or inside the axes if they are the caller's."""
    named = {name: colour for name, colour in colours.items() if name}
    if not named:
        return
    names = [wrap(name, canvas.width - 0.4, SMALL_SIZE) for name in named]
    markers = [Line2D([], [], c=colour, marker=marker, ms=5, ls="") for colour in named.values()]
    if not canvas.owns_figure:
        canvas.axes.legend(markers, names, **COMPACT)
        return
    column_width = max(text_width(name, SMALL_SIZE) for name in names) + MARKER_ROOM
    columns = int(np.clip(canvas.width // column_width, 1, len(names)))
    canvas.figure.legend(markers, names, loc="outside lower center", ncols=columns, **COMPACT)
    canvas.add_height(1.4 * sum(text_height(name, SMALL_SIZE) for name in names) / columns)
