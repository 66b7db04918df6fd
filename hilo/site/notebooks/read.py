"""Reads a notebook in any version of the format."""

from pathlib import Path

import nbformat
from nbformat import NotebookNode

from hilo.inputs import InputError
from hilo.site.notebooks.cells import tagged


def read_notebook(path: Path) -> NotebookNode:
    """The notebook in the current format, with nothing left from an earlier run.

    Its cells get the ids "cell-1", "cell-2" and so on, which messages and links then use.
    """
    notebook = _parse(path)
    language = notebook.metadata.get("kernelspec", {}).get("language", "python")
    if not language.lower().startswith("python"):
        raise InputError(f"{path} is written in {language}, and a page must be in Python.")

    notebook.nbformat_minor = 5  # the first that has cell ids
    for number, cell in enumerate(notebook.cells, 1):
        cell.id = f"cell-{number}"
        if cell.cell_type == "code":
            cell.update(outputs=[], execution_count=None)
    notebook.cells = [cell for cell in notebook.cells if not tagged(cell, "injected-parameters")]
    if not notebook.cells:
        raise InputError(f"{path} has no cells.")
    return notebook


def _parse(path: Path) -> NotebookNode:
    try:
        as_saved = nbformat.reader.reads(path.read_text("utf-8-sig"))
        return nbformat.from_dict(nbformat.convert(as_saved, 4))
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    except Exception:  # only nbformat ran, and it has no single error for a file of another kind
        raise InputError(f"{path} is not a notebook. Save it again from Jupyter.") from None
