"""The table that a chart offers as CSV, in the chart's own words and units."""

from collections.abc import Hashable

import pandas as pd
from pandas.api.types import is_numeric_dtype

from hilo.inputs import plain_text
from hilo.plots.reading import wording
from hilo.plots.reading.chart_data import ChartData

BOUND_HEADINGS = {"low": "low end of 95% interval", "high": "high end of 95% interval"}


def download_table(
    rows: ChartData, unit: str, labels: list[Hashable], axis_titles: dict[Hashable, str]
) -> pd.DataFrame:
    """The labels, then the values and any bounds. `labels` are those that the caller chose."""
    titles = {column: wording.column_title(column) for column in rows.labels + labels}
    titles |= axis_titles
    columns = [
        (title, _label_cells(column, rows.frame[column])) for column, title in titles.items()
    ]

    numbers = rows.points[["value", "low", "high"]]
    if rows.percent:
        unit, numbers = f"{unit} (%)", 100 * numbers
    columns.append((unit, numbers.value))
    for bound, heading in BOUND_HEADINGS.items():
        if numbers[bound].notna().any():
            columns.append((f"{unit}, {heading}", numbers[bound]))

    table = {}
    for number, (title, cells) in enumerate(columns, 1):
        is_last_label = number == len(titles)
        heading = plain_text(title) or ("Name" if is_last_label else "Group")
        if heading in table:
            heading = f"{heading} {number}"
        table[heading] = cells
    return pd.DataFrame(table)


def _label_cells(column: Hashable, values: pd.Series) -> pd.Series:
    if is_numeric_dtype(values):
        return values
    return values.map(lambda value: wording.short_label(column, value))
