"""The files that an executed notebook gives a site: itself, and those that it attaches."""

import copy
import re
from collections.abc import Iterator

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

from hilo.directives import ATTACHED_FILES, PAGE_HTML

_IMPORTS_HILO = re.compile(r"^\s*(import|from) hilo\b", re.MULTILINE)


def notebook_file(notebook: NotebookNode, install_note: str) -> bytes:
    """The notebook as a reader downloads it, without its instructions to the site builder."""
    notebook = copy.deepcopy(notebook)
    for metadata in _output_metadata(notebook):
        metadata.pop(ATTACHED_FILES, None)
        metadata.pop(PAGE_HTML, None)
    if install_note and any(_IMPORTS_HILO.search(cell.source) for cell in notebook.cells):
        # The tag keeps the note off the page, if the reader publishes this notebook in turn.
        note = new_markdown_cell(install_note, id="install", metadata={"tags": ["remove-cell"]})
        notebook.cells.insert(0, note)
    return nbformat.v4.writes(notebook).encode(errors="replace")


def attached_files(notebook: NotebookNode) -> dict[str, bytes]:
    return {
        name: text.encode()
        for metadata in _output_metadata(notebook)
        for name, text in metadata.get(ATTACHED_FILES, {}).items()
    }


def _output_metadata(notebook: NotebookNode) -> Iterator[NotebookNode]:
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            if "metadata" in output:
                yield output.metadata
