"""DataFrames as CSV that is safe to open in a spreadsheet."""

import base64

import pandas as pd
from pandas.api.types import is_numeric_dtype

from hilo.inputs import plain_text

BYTE_ORDER_MARK = "\ufeff"  # tells Excel that a file is UTF-8
FORMULA_STARTS = ("=", "+", "-", "@")


def csv_text(frame: pd.DataFrame, float_format: str | None = None) -> str:
    """The columns, without the index. Numbers stay numbers, and text never becomes a formula."""
    escaped = frame.apply(_escape_column).rename(columns=_escape_formula)
    text = escaped.to_csv(index=False, float_format=float_format, lineterminator="\n")
    return BYTE_ORDER_MARK + text


def csv_uri(text: str) -> str:
    """A data URI that holds the CSV itself, so that a download travels with its page."""
    return "data:text/csv;charset=utf-8;base64," + base64.b64encode(text.encode()).decode()


def _escape_column(column: pd.Series) -> pd.Series:
    return column if is_numeric_dtype(column) else column.map(_escape_formula)


def _escape_formula(cell: object) -> object:
    """Text gets a leading apostrophe if a spreadsheet would otherwise run it."""
    if not isinstance(cell, str):
        return cell
    text = plain_text(cell)
    return f"'{text}" if text.startswith(FORMULA_STARTS) else text
