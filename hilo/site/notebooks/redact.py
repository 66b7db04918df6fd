"""Reduces an executed notebook to what may be published. A page's files all come from that."""

import re
from collections.abc import Iterator
from html import escape
from itertools import groupby
from pathlib import Path

import nbformat
import yaml
from nbformat import NotebookNode
from nbformat.v4 import new_output

from hilo.directives import PAGE_HTML
from hilo.site.notebooks.cells import removed_parts
from hilo.site.notebooks.paths import shorten_paths

_PUBLIC_CELL_METADATA = ("tags", "jupyter")
_KERNELSPEC = {"name": "python3", "display_name": "Python 3", "language": "python"}
_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(?P<yaml>.*?)\n(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL)


def redact(notebook: NotebookNode, folder: Path, data: Path) -> NotebookNode:
    """The notebook without what its tags remove, or its warnings, metadata and local paths.

    `folder` is the notebook's, and `data` is where its runs are cached.
    """
    cells = [cell for cell in notebook.cells if not _is_removed(cell)]
    if cells and cells[0].cell_type != "code":
        _replace_front_matter(cells[0])
    cells = [cell for cell in cells if cell.cell_type != "raw"]

    for cell in cells:
        cell.metadata = {k: v for k, v in cell.metadata.items() if k in _PUBLIC_CELL_METADATA}
    code_cells = [cell for cell in cells if cell.cell_type == "code"]
    for number, cell in enumerate(code_cells, 1):
        if "input" in removed_parts(cell):
            cell.source = ""
        cell.outputs = list(_public_outputs(cell))
        _renumber(cell, number)

    public = dict(notebook, cells=cells, metadata={"kernelspec": _KERNELSPEC})
    return nbformat.from_dict(shorten_paths(public, folder, data))


def _is_removed(cell: NotebookNode) -> bool:
    removed = removed_parts(cell)
    return "cell" in removed or ("input" in removed and cell.cell_type != "code")


def _public_outputs(cell: NotebookNode) -> Iterator[NotebookNode]:
    removed = removed_parts(cell)
    if "output" in removed:
        return
    kept = [output for output in cell.outputs if _is_public(output, removed)]
    for is_stream, outputs in groupby(kept, key=lambda output: output.output_type == "stream"):
        if is_stream:  # a kernel splits printed text by the clock, and builds should repeat exactly
            yield new_output("stream", text="".join(output.text for output in outputs))
        else:
            yield from outputs


def _is_public(output: NotebookNode, removed_from_cell: set[str]) -> bool:
    if output.output_type == "stream":
        return output.name == "stdout" and "stdout" not in removed_from_cell  # by remove-stdout
    is_blank = not output.data and PAGE_HTML not in output.metadata  # where a progress bar was
    return not is_blank and "output" not in removed_parts(output)


def _renumber(cell: NotebookNode, number: int) -> None:
    """The kernel's own count includes removed cells, and any notebook that it ran before."""
    cell.execution_count = number
    for output in cell.outputs:
        if output.output_type == "execute_result":
            output.execution_count = number


def _replace_front_matter(cell: NotebookNode) -> None:
    """Replace a YAML header, as Quarto and Jupytext write one, with only its title."""
    header = _FRONT_MATTER.match(cell.source)
    if not header:
        return
    try:
        fields = yaml.load(header["yaml"], yaml.BaseLoader)
    except yaml.YAMLError:  # ordinary text between two horizontal rules
        return
    if isinstance(fields, dict):
        title = f"<h1>{escape(str(fields['title']))}</h1>\n\n" if "title" in fields else ""
        rest = cell.source[header.end() :] if cell.cell_type == "markdown" else ""
        cell.update(cell_type="markdown", source=title + rest)
