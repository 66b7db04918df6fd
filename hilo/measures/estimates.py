"""Reading an estimate, whichever of hilo's functions returned it."""

from collections.abc import Hashable, Iterable
from typing import Any

import numpy as np
import pandas as pd

from hilo.arrays import Array
from hilo.inputs import InputError

_WANTED = "`low`, `high` and a number, which is `value` or else the column before `low`"


def value_column(columns: Iterable[Hashable]) -> Hashable | None:
    """Which column holds the number itself, if any does."""
    names = list(columns)
    if "value" in names:
        return "value"
    return names[names.index("low") - 1] if "low" in names[1:] else None


def read_estimates(frame: Any) -> Array:
    """(3, rows): the values, the lower bounds and the upper ones."""
    if not isinstance(frame, pd.DataFrame):
        raise InputError(f"Pass a DataFrame with {_WANTED}, not a {type(frame).__name__}.")
    return _read(frame, frame.columns)


def read_estimate(row: Any) -> Array:
    """The value and the two bounds of a Series, a frame of one row, or a row of `itertuples`."""
    if isinstance(row, pd.DataFrame):
        if len(row) != 1:
            raise InputError(f"Pass one row, as in frame.iloc[0]. This frame has {len(row):,}.")
        return read_estimates(row)[:, 0]
    if hasattr(row, "_asdict"):
        return _read(row._asdict(), row._fields)
    if not isinstance(row, pd.Series):
        raise InputError(f"Pass an estimate, with {_WANTED}, not a {type(row).__name__}.")
    return _read(row, row.index)


def _read(data: Any, names: Any) -> Array:
    try:
        found = np.array([data[name] for name in (value_column(names), "low", "high")], object)
        return np.where(pd.isna(found), np.nan, found).astype(float)
    except (KeyError, TypeError, ValueError):
        raise InputError(f"An estimate has {_WANTED}. This has {list(names[:12])}.") from None
