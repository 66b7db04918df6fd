"""Bringing a DataFrame or Series into one shape, and telling its measures from its labels.

A measure is a column of numbers to draw. A label is a column that says which row is which.
"""

from collections.abc import Hashable
from typing import TypeAlias

import numpy as np
import pandas as pd
from pandas.api.types import is_bool_dtype, is_integer_dtype, is_numeric_dtype

from hilo.inputs import InputError
from hilo.measures.estimates import value_column
from hilo.rules import SETTINGS

Data: TypeAlias = pd.DataFrame | pd.Series

BOUNDS = ["low", "high"]
NUMERIC_LABELS = {*SETTINGS, "game", "evening", "seat", "players"}


def as_frame(data: Data) -> pd.DataFrame:
    """A copy of the data as a DataFrame. An estimate in a Series becomes a row."""
    if not isinstance(data, pd.DataFrame | pd.Series):
        raise InputError(f"A chart needs a DataFrame or a Series, not a {type(data).__name__}.")
    if data.empty:
        raise InputError("There is nothing to draw: the data is empty.")
    if isinstance(data, pd.Series):
        data = _series_as_frame(data)
    if data.columns.nlevels > 1 or data.columns.has_duplicates:
        raise InputError("Each column needs one name of its own. Rename or stack the columns.")
    return data.infer_objects().copy()


def _series_as_frame(series: pd.Series) -> pd.DataFrame:
    holds_estimates = set(BOUNDS) <= set(series.index.get_level_values(-1))
    if not holds_estimates:
        return series.to_frame("value" if series.name is None else series.name)
    if series.index.nlevels > 1:
        return series.unstack()
    return series.to_frame().T


def with_index_as_columns(frame: pd.DataFrame) -> pd.DataFrame:
    """The frame with the levels of its index as its first columns, except for row numbers."""
    names = [f"level_{n}" if name is None else name for n, name in enumerate(frame.index.names)]
    levels = frame.index.set_names(names).to_frame(index=False)
    if _index_ends_in_row_numbers(frame):
        names.pop()
    new_columns = levels[[name for name in names if name not in frame]]
    return new_columns.join(frame.reset_index(drop=True))


def _index_ends_in_row_numbers(frame: pd.DataFrame) -> bool:
    last_level = frame.index.get_level_values(-1)
    if last_level.name is not None or not is_integer_dtype(last_level):
        return False
    # With only a column of values, the numbers are all that can label the rows. But they are all
    # 0 where one-row frames were concatenated, and then they label nothing.
    has_only_values = len(set(frame) - set(BOUNDS)) == 1
    all_zero = not last_level.to_series().any()
    return all_zero or not has_only_values


def find_measures(frame: pd.DataFrame, index_has_labels: bool) -> list[Hashable]:
    """The column of an estimate's value, or else every column of numbers that is not a label."""
    estimate = value_column(frame)
    if estimate is not None:
        return [estimate]
    numeric = [name for name in frame if is_numeric_dtype(frame[name]) and name not in BOUNDS]
    measures = [name for name in numeric if name not in NUMERIC_LABELS]
    if not measures:
        return numeric[-1:]
    if len(measures) > 1 and measures[0] == frame.columns[0] and not index_has_labels:
        return measures[1:]  # something has to label the rows, so the first column does
    return measures


def find_labels(frame: pd.DataFrame, measures: list[Hashable]) -> list[Hashable]:
    """The columns before the first measure, and later text if those do not tell the rows apart."""
    columns = list(frame)
    first_measure = min(columns.index(name) for name in measures)
    labels = [name for name in columns[:first_measure] if name not in BOUNDS]
    rows_look_alike = frame.duplicated(labels).any() if labels else len(frame) > 1
    if rows_look_alike:
        later = [name for name in columns[first_measure:] if name not in BOUNDS]
        labels += [name for name in later if not is_numeric_dtype(frame[name])]
    return labels


def holds_numbers(column: pd.Series) -> bool:
    return is_numeric_dtype(column) and not is_bool_dtype(column)


def all_whole(values: pd.Series) -> bool:
    return bool((values.dropna() % 1 == 0).all())


def finite(column: pd.Series) -> pd.Series:
    """The column as floats, with NaN for whatever is missing or infinite."""
    values = column.to_numpy(float, na_value=np.nan)
    return pd.Series(np.where(np.isfinite(values), values, np.nan), column.index)
