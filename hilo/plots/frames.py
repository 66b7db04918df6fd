"""From whatever a caller gives to a flat frame, and which of its columns hold the values."""

from collections.abc import Hashable
from typing import TypeAlias

import numpy as np
import pandas as pd
from pandas.api.types import is_bool_dtype, is_integer_dtype, is_numeric_dtype

from hilo.plots.text import SETTINGS

Data: TypeAlias = pd.DataFrame | pd.Series

BOUNDS = ["low", "high"]
_KEYS = {*SETTINGS, "game", "evening", "seat", "players"}  # numbers that label a row


def as_frame(data: Data) -> pd.DataFrame:
    if not isinstance(data, pd.DataFrame | pd.Series):
        raise ValueError(f"A chart needs a DataFrame or a Series, not a {type(data).__name__}.")
    if data.empty:
        raise ValueError("There is nothing to draw: the data is empty.")
    if isinstance(data, pd.Series):
        if not set(BOUNDS) <= set(data.index.get_level_values(-1)):
            return data.to_frame("value" if data.name is None else data.name)
        data = data.unstack() if data.index.nlevels > 1 else data.to_frame().T  # estimates
    if data.columns.nlevels > 1 or data.columns.has_duplicates:
        raise ValueError("Each column needs one name of its own. Rename or stack the columns.")
    return data.infer_objects().copy()


def flattened(frame: pd.DataFrame) -> tuple[pd.DataFrame, list[Hashable]]:
    """The frame with the labels in its index as its first columns, and their names."""
    index = frame.index
    levels = {
        f"level_{n}" if name is None else name: index.get_level_values(n)
        for n, name in enumerate(index.names)
    }
    name, last = list(levels.items())[-1]
    if index.names[-1] is None and is_integer_dtype(last):
        only_estimates = len(frame.columns.difference(BOUNDS, sort=False)) == 1
        if not (only_estimates and np.any(last)):
            del levels[name]  # it only numbers the rows
    labels = pd.DataFrame({name: level for name, level in levels.items() if name not in frame})
    flat = frame.reset_index(drop=True)
    return (pd.concat([labels, flat], axis=1) if len(labels) else flat), list(labels)


def value_columns(frame: pd.DataFrame, labelled: bool) -> list[Hashable]:
    numbers = [column for column in frame if is_numeric_dtype(frame[column])]
    if "value" in frame:
        return ["value"] if "value" in numbers or frame["value"].isna().all() else []
    if "low" in numbers[1:]:
        return [numbers[numbers.index("low") - 1]]
    numbers = [column for column in numbers if column not in BOUNDS]
    measured = [column for column in numbers if column not in _KEYS] or numbers[-1:]
    if not labelled and len(measured) > 1 and measured[0] == frame.columns[0]:
        return measured[1:]  # something must label the rows
    return measured


def is_number(column: pd.Series) -> bool:
    return is_numeric_dtype(column) and not is_bool_dtype(column)


def finite(column: pd.Series) -> pd.Series:
    values = pd.Series(pd.to_numeric(column).to_numpy(float, na_value=np.nan), column.index)
    return values.where(np.isfinite(values))
