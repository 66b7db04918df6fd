"""A cell's code as the working shows it, and the link from each figure to the code behind it."""

import re

from bs4 import Tag
from nbformat import NotebookNode
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from hilo.site.notebooks.cells import assigned_names, is_folded, tagged

_LEXER = PythonLexer()
_FORMATTER = HtmlFormatter(cssclass="highlight")


def source_html(cell: NotebookNode) -> str:
    """The cell's code, highlighted, if it has any."""
    if not _has_code(cell):
        return ""
    html = highlight(cell.source, _LEXER, _FORMATTER)
    if is_folded(cell):
        return f'<details class="folded"><summary>Folded code</summary>{html}</details>'
    return html


def link_figures_to_code(cells: list[tuple[NotebookNode, Tag]], working_url: str) -> None:
    """Caption each picture with "See the code", which leads to an open cell of the working.

    A folded cell only presents what open cells worked out. So its picture leads to the open cell
    that first showed the same one, or else to the last one whose results it uses.
    """
    open_cells: list[NotebookNode] = []
    first_shown_in: dict[str, NotebookNode] = {}  # by the picture's URI
    for cell, div in cells:
        if not _has_code(cell):
            continue
        for figure in div.select("figure:has(img)"):
            picture = str(figure.select("img")[0].get("src"))
            if not is_folded(cell):
                first_shown_in.setdefault(picture, cell)
            if picture in first_shown_in:
                origin = first_shown_in[picture]
            elif is_folded(cell):
                origin = _open_cell_behind(cell, open_cells)
            else:
                origin = cell
            _add_link(figure, f"{working_url}#{origin.id}")
        if not (is_folded(cell) or tagged(cell, "injected-parameters")):
            open_cells.append(cell)


def _has_code(cell: NotebookNode) -> bool:
    return cell.cell_type == "code" and bool(cell.source.strip())


def _open_cell_behind(folded: NotebookNode, open_cells: list[NotebookNode]) -> NotebookNode:
    """The last open cell that assigns a name which the folded one uses, or else the folded one."""
    used = set(re.findall(r"\w+", folded.source))
    for cell in reversed(open_cells):
        if used & assigned_names(cell):
            return cell
    return folded


def _add_link(figure: Tag, url: str) -> None:
    link = Tag(name="a", attrs={"class": "source", "href": url})
    link.string = "See the code"
    caption = figure.figcaption or Tag(name="figcaption")
    caption.extend([" ", link])
    figure.append(caption)
