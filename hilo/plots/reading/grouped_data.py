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

    def __init__(self, data: ChartData, x: str | None, by: Columns) -> None:
        self.group_columns = data.columns(by)
        self.x_column = data.axis_column(x, taken=self.group_columns)
        positions, self.categories = data.categories(self.x_column)
        if by is None:
            self.group_columns = [
                label
                for label in data.remaining_labels(taken=[self.x_column])
                if _makes_groups(data, label, positions)
            ]
        data.require_unique([self.x_column, *self.group_columns])

        self.points = data.points.assign(
            x=positions,
            x_text=[self.categories[position] for position in positions],
            group=data.names(self.group_columns),
        )
        x_values = data.frame[self.x_column]
        if holds_numbers(x_values) and x_values.notna().all():
            self.points["x"] = finite(x_values)
            self.categories = []


def _makes_groups(data: ChartData, label: Hashable, positions: pd.Series) -> bool:
    """Whether a label splits the rows into groups, or only follows x, as a player does a seat."""
    values = data.frame[label]
    if label == data.labels[0] and not holds_numbers(values):
        return True
    return values.groupby(positions).nunique(dropna=False).max() > 1
