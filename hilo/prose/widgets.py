"""The parts of a page that are neither sentences nor figures. Each gives HTML, for `words.say`."""

from collections.abc import Callable, Iterable
from typing import Any

import pandas as pd
from IPython.display import HTML, display

from hilo.directives import ATTACHED_FILES
from hilo.prose import words
from hilo.rounding import counted
from hilo.rules import MARK
from hilo.spreadsheet import csv_text, csv_uri
from hilo.study import Study
from hilo.templates import templates_of

_TEMPLATES = templates_of("hilo.prose")


def grid(cells: pd.DataFrame, corner: str = "", folded: str = "") -> str:
    """Rows and columns of text, behind a tap if they have a `folded` caption."""
    cells = cells.fillna(words.UNKNOWN)
    return render("grid.html", cells=cells, corner=corner, folded=folded, mark=MARK)


def attach(name: str, content: str | pd.DataFrame) -> None:
    """Ask for a file beside the page. A frame is written as CSV."""
    text = content if isinstance(content, str) else csv_text(content, "%.2f")
    display(HTML(""), metadata={ATTACHED_FILES: {name: text}})


def download(name: str, rows: pd.DataFrame, label: str) -> str:
    address = csv_uri(csv_text(rows, "%.2f"))
    return f'<p class="hilo"><a download="{name}" href="{address}">{label} (CSV)</a></p>'


def planner_link() -> str:
    return render("planner.html")


def size_chooser(study: Study, sizes: Iterable[int]) -> str:
    """Lets the reader choose a table's size, which goes in the page's address."""
    return render("size.html", study=study, sizes=sizes)


def for_each_size(study: Study, sizes: Iterable[int], *parts: Callable[[int], Any]) -> str:
    """Each `part(size)`, which is HTML or a chart, for the size that the reader has chosen."""
    # The study's own comes first, for whatever reads the page without its styles.
    made = {size: [part(size) for part in parts] for size in dict.fromkeys([study.players, *sizes])}
    return render("sizes.html", blocks=made, default=study.players)


def fixed_size(study: Study) -> str:
    seats = counted(study.players, "player")
    return words.aside(f"From here on, the table has {seats}, whatever size you chose.")


def render(template: str, **values: Any) -> str:
    return _TEMPLATES.get_template(template).render(**values)
