"""What `lines` and `bars` share: groups of rows, along one axis."""

from matplotlib.axes import Axes

from hilo.plots import text
from hilo.plots.axes import fitted, levels, name_axis, number_axis
from hilo.plots.chart import Chart, grow
from hilo.plots.colours import Palette, group_colours, read_palette
from hilo.plots.rows import Columns, Rows, finite, is_number
from hilo.plots.style import HEIGHT


class Groups:
    """Rows laid along the bottom of a chart, numbers where they fall and anything else evenly.

    `points` gains each row's place `x`, that place as text in `at`, and its `group`.
    """

    def __init__(
        self, rows: Rows, x: str | None, by: Columns, baseline: str | None, palette: Palette
    ) -> None:
        self.rows, self.keys = rows, rows.columns(by)
        self.column = rows.axis(x, *self.keys)
        values = rows.frame[self.column]
        places, self.ticks = levels(self.column, values)
        at = [self.ticks[place] for place in places]
        if by is None:
            # A label that only repeats the axis, as a player does a seat, makes no group.
            self.keys = [
                key
                for key in rows.labels_beside(self.column)
                if rows.frame[key].groupby(places).nunique(dropna=False).max() > 1
                or (key == rows.labels[0] and not is_number(rows.frame[key]))
            ]
        rows.require_one_each([self.column, *self.keys])
        if is_number(values) and values.notna().all():
            places, self.ticks = finite(values), []
        self.points = rows.points.assign(x=places, at=at, group=rows.names(self.keys))
        self.colours = group_colours(
            rows.games, self.points.group, baseline, read_palette(palette, self.keys)
        )

    def chart(
        self, axes: Axes, title: str, xlabel: str, ylabel: str, told: list[str], inches: float
    ) -> Chart:
        """Mark the bottom axis, which is so many inches long, and name both."""
        if self.ticks:
            ticks, rotation, depth = fitted(self.ticks, inches)
            axes.set_xticks(range(len(ticks)), ticks, rotation=rotation, parse_math=False)
            grow(axes, depth)
        else:
            number_axis(axes, self.points.x, inches)
        xlabel, ylabel = xlabel or text.title_of(self.column), ylabel or self.rows.unit
        name_axis(axes.xaxis, xlabel, inches + 0.4)
        name_axis(axes.yaxis, ylabel, HEIGHT - 0.6)
        table = self.rows.table(ylabel, self.keys, {self.column: xlabel})
        what = text.joined(", by ", ylabel, xlabel.lower())
        return Chart(axes, title, [what, *told], self.rows.given, table)
