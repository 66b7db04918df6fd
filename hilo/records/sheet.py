"""The rows of a record, as a spreadsheet saves them or a DataFrame holds them."""

import csv
import io
import itertools
import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

import pandas as pd

from hilo.inputs import InputError, read_text, squashed, user_path

Record: TypeAlias = str | Path | pd.DataFrame

MAX_ROWS, MAX_MEGABYTES = 100_000, 50
_MAX_TITLE_LINES = 100
_WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods", ".numbers")
_HEADER = "a header that names the columns call and card, such as game,player,pile,call,card"

# Each column, and the other headings that it is read under when its own is absent.
_HEADINGS = {
    "game": ["games", "game number", "game no", "game id"],
    "player": ["players", "name", "who", "player name"],
    "pile": ["piles", "pile number", "pile no"],
    "call": ["calls", "guess"],
    "card": ["cards", "card turned"],
}
# These may number the games, or the turns within one game.
_PERHAPS_GAME = re.compile("(round|deal|hand)(s|number|no|id)?")


class Row(NamedTuple):
    """A blank cell, or a column that the record lacks, is an empty string."""

    number: int
    place: str  # how an error names the row
    game: Any
    player: Any
    pile: Any
    call: Any
    card: Any


def read_rows(record: Record) -> list[Row]:
    """The rows below the header that hold anything."""
    if isinstance(record, pd.DataFrame):
        header, lines = _read_frame(record)
    else:
        header, lines = _read_file(record)
    columns = _find_columns(header)
    _check_ignored(header, columns)

    rows: list[Row] = []
    for place, cells in lines:
        ours = [cells[columns[name]] if name in columns else "" for name in _HEADINGS]
        if not any(str(cell).strip() for cell in ours):
            continue
        if len(rows) == MAX_ROWS:
            raise InputError(f"{place}: A record has at most {MAX_ROWS:,} rows. Split it.")
        rows.append(Row(len(rows), place, *ours))
    return rows


_Lines = Iterator[tuple[str, Sequence[Any]]]  # each row's place, and its cells


def _read_frame(frame: pd.DataFrame) -> tuple[list[str], _Lines]:
    named_levels = [name for name in frame.index.names if name and name not in frame.columns]
    cells = frame.reset_index(named_levels).astype(object)
    header = [str(name) for name in cells.columns]
    if not _is_header(header):
        raise InputError(f"The DataFrame needs {_HEADER}.")
    places = (f"Row {label}" for label in frame.index)
    return header, zip(places, cells.where(cells.notna(), "").to_numpy().tolist(), strict=True)


def _read_file(path: str | Path) -> tuple[list[str], _Lines]:
    if user_path(path).suffix.lower() in _WORKBOOKS:
        raise InputError(f"{path} is a workbook. Save its sheet as CSV, and give that file.")
    text = io.StringIO(read_text(path, MAX_MEGABYTES), newline="")
    for number, line in enumerate(itertools.islice(text, _MAX_TITLE_LINES), 1):
        for separator in ",;\t|":
            header = _cells_of(line, separator)
            if _is_header(header):
                return header, _lines_below(header, number, text, separator, path)
    raise InputError(f"{path} needs {_HEADER}. Separate them with commas, semicolons or tabs.")


def _cells_of(line: str, separator: str) -> list[str]:
    try:
        return next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    except csv.Error:  # a line too long to be a header
        return []


def _lines_below(
    header: list[str], header_line: int, text: Iterable[str], separator: str, path: str | Path
) -> _Lines:
    reader = csv.reader(text, delimiter=separator, skipinitialspace=True, strict=True)
    line = header_line + 1
    try:
        for cells in reader:
            if "".join(cells[len(header) :]).strip():
                raise InputError(
                    f"{path}, line {line}: It has more cells than the header. Put spaces between "
                    f"the cards of one cell, and quotes round any text that holds {separator!r}."
                )
            if cells != header:  # which comes again where two records were pasted together
                yield f"{path}, line {line}", cells + [""] * (len(header) - len(cells))
            line = header_line + reader.line_num + 1  # a quoted cell may span several lines
    except csv.Error as error:
        raise InputError(f"{path}, line {line}: Check its quotes ({error}).") from None


def _positions(header: list[str], column: str) -> list[int]:
    """Where this column stands: under its own heading, or else under another for it."""
    typed = [squashed(heading) for heading in header]
    wanted = [column] if column in typed else [squashed(other) for other in _HEADINGS[column]]
    return [position for position, heading in enumerate(typed) if heading in wanted]


def _is_header(cells: list[str]) -> bool:
    return bool(_positions(cells, "call") and _positions(cells, "card"))


def _find_columns(header: list[str]) -> dict[str, int]:
    """The position of each column that the record has."""
    columns = {}
    for column in _HEADINGS:
        positions = _positions(header, column)
        if len(positions) > 1:
            first, second = (header[position].strip() for position in positions[:2])
            raise InputError(
                f"The record has two columns for {column}: {first!r} and {second!r}. Keep one."
            )
        if positions:
            columns[column] = positions[0]
    return columns


def _check_ignored(header: list[str], columns: dict[str, int]) -> None:
    """Where `game` or `player` is missing, one of the other columns may have been meant for it."""
    ignored = [
        heading.strip()
        for position, heading in enumerate(header)
        if heading.strip() and position not in columns.values()
    ]
    for heading in ignored:
        if "game" not in columns and _PERHAPS_GAME.fullmatch(squashed(heading)):
            raise InputError(
                f"The column {heading!r} may number the games, or the turns of one game. If each "
                "value is a fresh shuffle, rename it to game. If not, delete it."
            )
    assumed = {"game": "it is all one game", "player": "one player made every call"}
    for column, assumption in assumed.items():
        if ignored and column not in columns:
            warnings.warn(
                f"The record has no column named {column}, so {assumption}. These columns were "
                f"ignored: {', '.join(map(repr, ignored))}.",
                stacklevel=5,  # the line that called review or choices
            )
