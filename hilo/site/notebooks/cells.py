"""What a cell's tags and source say about it, and the cells that a build adds."""

import re
import symtable

from nbconvert.filters import ipython2python
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell

_REMOVE_TAG = re.compile(r"remove[-_ ]?(\w+?)s?")


def tagged(cell: NotebookNode, tag: str) -> bool:
    return tag in cell.metadata.get("tags", [])


def removed_parts(cell_or_output: NotebookNode) -> set[str]:
    """What its tags remove: "input" for remove-input, remove_input or RemoveInputs, and so on."""
    tags = cell_or_output.metadata.get("tags", [])
    return {match[1] for tag in tags if (match := _REMOVE_TAG.fullmatch(tag.lower()))}


def is_folded(cell: NotebookNode) -> bool:
    """Whether JupyterLab shows the cell with its source collapsed."""
    return bool(cell.metadata.get("jupyter", {}).get("source_hidden"))


def assigned_names(cell: NotebookNode) -> set[str]:
    """The global names that a code cell assigns or defines."""
    try:
        symbols = symtable.symtable(ipython2python(cell.source), "<cell>", "exec").get_symbols()
    except SyntaxError:  # the kernel will report it, with the cell
        return set()
    return {symbol.get_name() for symbol in symbols if symbol.is_assigned()}


def added_cell(cell_id: str, source: str, *tags: str) -> NotebookNode:
    """A code cell that the build adds. Its id should read as words: see `cell_name`."""
    return new_code_cell(source, id=cell_id, metadata={"tags": list(tags)})


def cell_name(cell: NotebookNode) -> str:
    """The cell's id in words, for a message: "cell 3" or "the injected parameters"."""
    return cell.id.replace("-", " ")
