"""Reads a notebook of any age, and sets the parameters that it declares."""

import symtable
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import nbformat
from nbconvert.filters import ipython2python
from nbformat import NotebookNode

from hilo.inputs import InputError
from hilo.site.model import AtMost


def read_notebook(path: Path) -> NotebookNode:
    """The notebook in today's format, with nothing left from an earlier run."""
    try:
        written = nbformat.reader.reads(path.read_text("utf-8-sig"))
        notebook = nbformat.from_dict(nbformat.convert(written, 4))
        notebook.nbformat_minor = 5
        for number, cell in enumerate(notebook.cells, 1):
            cell.id = f"cell-{number}"
            if cell.cell_type == "code":
                cell.update(outputs=[], execution_count=None)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    except Exception:  # nbformat has no one error for a file that is something else
        raise InputError(f"{path} is not a notebook. Save it again from Jupyter.") from None

    language = notebook.metadata.get("kernelspec", {}).get("language", "python")
    if not language.lower().startswith("python"):
        raise InputError(f"{path} is written in {language}, and a page must be in Python.")
    notebook.cells = [cell for cell in notebook.cells if not tagged(cell, "injected-parameters")]
    if not notebook.cells:
        raise InputError(f"{path} has no cells.")
    return notebook


def tagged(cell: NotebookNode, tag: str) -> bool:
    return tag in cell.metadata.get("tags", [])


def declared(notebook: NotebookNode) -> set[str]:
    """The names that its `parameters` cells assign, however they are laid out."""
    source = "\n".join(ipython2python(c.source) for c in notebook.cells if _declares(c))
    try:
        names = symtable.symtable(source, "", "exec").get_symbols()
    except SyntaxError:  # the kernel will report it, with the cell
        return set()
    return {name.get_name() for name in names if name.is_assigned()}


def with_parameters(notebook: NotebookNode, parameters: Mapping[str, Any]) -> list[NotebookNode]:
    """Its cells, and after the last `parameters` cell the values of those that it declares."""
    cells, wanted = list(notebook.cells), declared(notebook)
    lines = {key: _assignment(key, value) for key, value in parameters.items() if key in wanted}
    after = max((n for n, cell in enumerate(cells, 1) if _declares(cell)), default=0)
    if data := lines.pop("data", None):
        cells.insert(after, added("the-data-folder", f"if data is None: {data}", "remove-cell"))
    if lines:
        source = "\n".join(["# The parameters of this run", *lines.values()])
        cells.insert(after, added("its-parameters", source, "injected-parameters"))
    return cells


def added(name: str, source: str, tag: str) -> NotebookNode:
    return nbformat.v4.new_code_cell(source, id=name, metadata={"tags": [tag]})


def _declares(cell: NotebookNode) -> bool:
    return cell.cell_type == "code" and tagged(cell, "parameters")


def _assignment(key: str, value: Any) -> str:
    if isinstance(value, AtMost):
        return f"if isinstance({key}, int | float):\n    {key} = min({key}, {value.limit})"
    return f"{key} = {value!r}"
