"""What `lines` and `bars` both draw: groups of rows, placed along the x axis."""

from collections.abc import Hashable

import pandas as pd

from hilo.plots.reading.chart_data import ChartData, Columns
from hilo.plots.reading.frames import finite, holds_numbers


class GroupedData:
    """A chart's rows, each with a place on the x axis and a group.

    x_column, group_columns: the columns that decide those.
    points: as in `ChartData`, with each row's `x`, that as text in `x_text`, and its `group`.
    categories: the names that stand at x = 0, 1, 2 and so on. It is empty on an axis of numbers.
    """

    def __init__(self, rows: ChartData, x: str | None, by: Columns) -> None:
        self.group_columns = rows.columns(by)
        self.x_column = rows.axis_column(x, taken=self.group_columns)
        positions, self.categories = rows.categories(self.x_column)
        if by is None:
            self.group_columns = [
                label
                for label in rows.remaining_labels(taken=[self.x_column])
                if _makes_groups(rows, label, positions)
            ]
        rows.require_unique([self.x_column, *self.group_columns])

        self.points = rows.points.assign(
            x=positions,
            x_text=[self.categories[position] for position in positions],
            group=rows.names(self.group_columns),
        )
        x_values = rows.frame[self.x_column]
        if holds_numbers(x_values) and x_values.notna().all():
            self.points["x"] = finite(x_values)
            self.categories = []


def _makes_groups(rows: ChartData, label: Hashable, positions: pd.Series) -> bool:
    """Whether a label splits the rows into groups.

    One that has a single value at each x does not, as with the player in each seat. The exception
    is a first label of names, which always does.
    """
    values = rows.frame[label]
    if label == rows.labels[0] and not holds_numbers(values):
        return True
    return values.groupby(positions).nunique(dropna=False).max() > 1
