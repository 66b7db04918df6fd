"""Sets the names that a notebook's `parameters` cells declare.

papermill can inject parameters too, but it misses some assignments, such as `a, b = 1, 2`, and it
cannot make a value depend on the notebook's own.
"""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from nbformat import NotebookNode

from hilo.site.model import AtMost
from hilo.site.notebooks.cells import added_cell, assigned_names, removed_parts, tagged


def declared_parameters(notebook: NotebookNode) -> set[str]:
    return {name for cell in _parameter_cells(notebook) for name in assigned_names(cell)}


def with_parameters(notebook: NotebookNode, values: Mapping[str, Any], data: Path) -> NotebookNode:
    """A copy in which the declared names take these values, after the last `parameters` cell.

    If it declares `data` and leaves it as None, that name is set to the data folder.
    """
    declaring = _parameter_cells(notebook)
    if not declaring:
        return notebook
    declared = declared_parameters(notebook)

    injected = []
    if assignments := [_assignment(key, values[key]) for key in values if key in declared]:
        source = "\n".join(["# The parameters of this run", *assignments])
        cell = added_cell("the-injected-parameters", source, "injected-parameters")
        # An author who hides the defaults means to hide the values that replace them.
        if any(removed_parts(each) & {"cell", "input"} for each in declaring):
            cell.metadata.tags.append("remove-cell")
        injected.append(cell)
    if "data" in declared:
        source = f"if data is None:\n    data = {str(data)!r}"
        injected.append(added_cell("the-data-folder", source, "remove-cell"))

    after = notebook.cells.index(declaring[-1]) + 1
    cells = [*notebook.cells[:after], *injected, *notebook.cells[after:]]
    return NotebookNode(notebook, cells=cells)


def _parameter_cells(notebook: NotebookNode) -> list[NotebookNode]:
    code_cells = (cell for cell in notebook.cells if cell.cell_type == "code")
    return [cell for cell in code_cells if tagged(cell, "parameters")]


def _assignment(key: str, value: Any) -> str:
    if isinstance(value, AtMost):
        return f"if isinstance({key}, int | float):\n    {key} = min({key}, {value.limit})"
    return f"{key} = {value!r}"
