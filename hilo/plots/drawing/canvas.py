"""The axes that a chart is drawn in: those of a new figure, or the caller's."""

from matplotlib.axes import Axes
from matplotlib.backends.backend_svg import FigureCanvasSVG
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine

from hilo.inputs import InputError, plain_text
from hilo.plots.drawing.text_size import text_height, wrap
from hilo.plots.style import TITLE_SIZE, WIDTH

PADDING = 0.045  # inches around each part of a figure


class Canvas:
    """Titled axes to draw in.

    width: the inches across that the chart may use.
    owns_figure: whether the figure was made for this chart. If not, only the axes are touched.
    """

    def __init__(self, title: str, ax: Axes | None) -> None:
        if ax is not None and not isinstance(ax, Axes):
            raise InputError(f"ax must be one matplotlib Axes, not a {type(ax).__name__}.")
        self.title = plain_text(str(title))
        self.owns_figure = ax is None
        self.width = WIDTH - 0.15 if ax is None else ax.bbox.width / ax.figure.dpi

        heading = wrap(self.title, self.width, TITLE_SIZE, bold=True)
        self.axes = _new_axes(heading) if ax is None else ax
        if heading and not self.owns_figure:
            self.axes.set_title(
                heading, loc="left", size=TITLE_SIZE, weight="bold", parse_math=False
            )

    @property
    def figure(self) -> Figure:
        figure = self.axes.get_figure(root=True)
        assert figure is not None
        return figure

    def add_height(self, inches: float) -> None:
        """Make room for something. A new figure starts with room for its title alone."""
        if self.owns_figure:
            self.figure.set_figheight(self.figure.get_figheight() + inches)


class _RepeatableLayout(ConstrainedLayoutEngine):
    """Constrained layout that always starts afresh, so that a chart always gives the same bytes."""

    def execute(self, fig: Figure) -> None:
        for axes in fig.axes:
            if axes.get_in_layout() and (spec := axes.get_subplotspec()):
                axes.set_subplotspec(spec)  # moves the axes back to where they began
        super().execute(fig)


def _new_axes(heading: str) -> Axes:
    figure = Figure(
        figsize=(WIDTH, text_height(heading, TITLE_SIZE) + 0.1),
        layout=_RepeatableLayout(h_pad=PADDING, w_pad=PADDING),
    )
    FigureCanvasSVG(figure)
    if heading:
        figure.suptitle(heading, x=PADDING / WIDTH, ha="left")
    return figure.subplots()
