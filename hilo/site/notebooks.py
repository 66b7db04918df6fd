"""Reads a notebook of any age, and finds the parameters that it declares."""

import symtable
from pathlib import Path

import nbformat
from nbconvert.filters import ipython2python
from nbformat import NotebookNode


def read_notebook(path: Path) -> NotebookNode:
    """The notebook in today's format, with nothing left from an earlier run."""
    try:
        notebook = nbformat.convert(nbformat.reader.reads(path.read_text("utf-8-sig")), 4)
        notebook.nbformat_minor = 5
        for number, cell in enumerate(notebook.cells, 1):
            cell.id = f"cell-{number}"
            if cell.cell_type == "code":
                cell.update(outputs=[], execution_count=None)
    except OSError as error:
        raise ValueError(f"Cannot read {path}: {error.strerror}.") from None
    except Exception:  # nbformat has no one error for a file that is something else
        raise ValueError(f"{path} is not a notebook. Save it again from Jupyter.") from None

    language = notebook.metadata.get("kernelspec", {}).get("language", "python")
    if not language.lower().startswith("python"):
        raise ValueError(f"{path} is written in {language}, and a page must be in Python.")
    notebook.cells = [cell for cell in notebook.cells if not tagged(cell, "injected-parameters")]
    if not notebook.cells:
        raise ValueError(f"{path} has no cells.")
    return notebook


def tagged(cell: NotebookNode, tag: str) -> bool:
    return tag in cell.metadata.get("tags", [])


def declared(cell: NotebookNode) -> set[str]:
    """The names that a cell assigns, however it is laid out."""
    try:
        names = symtable.symtable(ipython2python(cell.source), "", "exec").get_symbols()
    except SyntaxError:  # the kernel will report it, with the cell
        return set()
    return {name.get_name() for name in names if name.is_assigned()}
