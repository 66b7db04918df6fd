"""DataFrames as CSV that is safe to open in a spreadsheet."""

import base64

import pandas as pd

from hilo.inputs import plain_text


def csv_text(frame: pd.DataFrame, float_format: str | None = None) -> str:
    """The columns, without the index. Numbers stay numbers, and text never becomes a formula."""
    cells = frame.apply(lambda c: c if pd.api.types.is_numeric_dtype(c) else c.map(_inert))
    text = cells.rename(columns=_inert).to_csv(
        index=False, float_format=float_format, lineterminator="\n"
    )
    return "\ufeff" + text  # the mark tells Excel that this is UTF-8


def csv_uri(text: str) -> str:
    """An address that holds the CSV itself, so that a download travels with its page."""
    return "data:text/csv;charset=utf-8;base64," + base64.b64encode(text.encode()).decode()


def _inert(cell: object) -> object:
    if not isinstance(cell, str):
        return cell
    text = plain_text(cell)
    return "'" + text if text.lstrip().startswith(("=", "+", "-", "@")) else text
