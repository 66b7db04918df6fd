"""The rows of a record, as a spreadsheet saves them or a DataFrame holds them."""

import csv
import io
import itertools
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from hilo.inputs import InputError, read_text

MAX_ROWS, MAX_MEGABYTES = 100_000, 50
_MOST_TITLE_LINES = 100
_HEADER = "a header that names the columns call and card, such as game,player,pile,call,card"


class Row(NamedTuple):
    place: str  # where it stands, for a message
    game: Any
    player: Any
    pile: Any
    call: Any
    card: Any


_COLUMNS = Row._fields[1:]


def read_rows(record: str | Path | pd.DataFrame) -> list[Row]:
    """The rows that hold anything. A blank cell, or a column that is left out, is an empty text."""
    found = _of_frame(record) if isinstance(record, pd.DataFrame) else _of_file(record)
    filled = (row for row in found if any(str(cell).strip() for cell in row[1:]))
    rows = list(itertools.islice(filled, MAX_ROWS + 1))
    if len(rows) > MAX_ROWS:
        raise InputError(f"{rows[-1].place}: A record has at most {MAX_ROWS:,} rows. Split it.")
    return rows


def _of_frame(frame: pd.DataFrame) -> Iterator[Row]:
    if not (columns := _find_columns(frame.columns)):
        raise InputError(f"The DataFrame needs {_HEADER}.")
    for label, *cells in frame.astype(object).where(frame.notna(), "").itertuples():
        yield _row(f"Row {label}", cells, columns)


def _of_file(path: str | Path) -> Iterator[Row]:
    lines = io.StringIO(read_text(path, MAX_MEGABYTES), newline="")
    number = 0
    try:
        above, separator, header = _find_header(lines, path)
        columns, number = _find_columns(header), above + 1
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
        for cells in reader:
            place, number = f"{path}, line {number}", above + reader.line_num + 1
            if "".join(cells[len(header) :]).strip():
                raise InputError(
                    f"{place}: It has more cells than the header. Put spaces between the cards of "
                    f"one cell, and quotes round any text that holds {separator!r}."
                )
            yield _row(place, cells + [""] * len(header), columns)
    except csv.Error as error:
        raise InputError(f"{path}, line {number or 1}: Check its quotes ({error}).") from None


def _find_header(lines: Iterable[str], path: str | Path) -> tuple[int, str, list[str]]:
    """Its line's number, what separates its cells, and those cells."""
    for number, line in enumerate(itertools.islice(lines, _MOST_TITLE_LINES), 1):
        for separator in ",;\t":
            cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
            if _find_columns(cells):
                return number, separator, cells
    raise InputError(f"{path} needs {_HEADER}. Separate them with commas, semicolons or tabs.")


def _find_columns(header: Iterable[object]) -> dict[str, int]:
    """Where each of our columns stands, or nothing if this is no header."""
    names = [str(name).strip().casefold() for name in header]
    if not {"call", "card"} <= set(names):
        return {}
    if twice := [name for name in _COLUMNS if names.count(name) > 1]:
        raise InputError(f"The record has two columns named {twice[0]}. Keep one.")
    return {name: names.index(name) for name in _COLUMNS if name in names}


def _row(place: str, cells: Sequence[Any], columns: dict[str, int]) -> Row:
    return Row(place, *(cells[columns[name]] if name in columns else "" for name in _COLUMNS))
