"""Reads notebooks, and runs them in this process, which is much quicker than starting a kernel."""

import ast
import io
import os
from contextlib import chdir, contextmanager, redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from unittest.mock import patch

import matplotlib.pyplot as plt
import nbformat
import pandas as pd
import pytest
from helpers import ROOT
from IPython.display import DisplayObject

EVERY = sorted(ROOT.glob("notebooks/*.ipynb"))
TEACHING = [path for path in EVERY if path.name < "02c"]
REPORTS = [path for path in EVERY if path.name >= "03"]


def each(paths):
    """Runs a test once for each notebook, which it takes as `path`."""
    return pytest.mark.parametrize("path", paths, ids=lambda p: f"{p.parent.name}/{p.stem}")


def runs_cleanly(test):
    """Marks a test that runs a notebook: it is slow, and a warning fails it."""
    return pytest.mark.slow(pytest.mark.filterwarnings("error")(test))


def code_cells(path):
    return [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]


def is_folded(cell):
    return cell.metadata.get("jupyter", {}).get("source_hidden", False)


def has_tag(cell, tag):
    return tag in cell.metadata.get("tags", [])


def parameters(path):
    """The names and values that a notebook's parameters cell sets."""
    (cell,) = [cell for cell in code_cells(path) if has_tag(cell, "parameters")]
    found = {}
    exec(cell.source, {}, found)
    return found


@dataclass
class Finished:
    """A notebook that has been run."""

    shown: str  # all its output as text, with each figure's alt text for the figure
    names: dict  # what its open cells bound


def run_notebook(path: Path, folder: Path, edits=None, **given) -> Finished:
    """Runs a notebook with small counts, in `folder`, where it also caches its runs.

    edits: for some names, the code that a reader has typed to the right of their `=`.
    given: parameters, which override the notebook's own and the small counts.

    The open cells never see what the folded ones bind, just as if those had been deleted.
    """
    overrides = {"games": 200, "evenings": 10, "data": str(folder / "data")} | given
    edits_left = dict(edits or {})
    open_names, folded_names = {}, {}
    with as_in_jupyter(folder) as shown:
        for cell in code_cells(path):
            if is_folded(cell):
                folded_names.update(open_names)
                run_cell(cell.source, folded_names, edits_left)
            else:
                run_cell(cell.source, open_names, edits_left)
            if has_tag(cell, "parameters"):
                open_names.update(overrides)
    assert not edits_left, f"the notebook never binds {list(edits_left)}"
    return Finished(shown.getvalue(), open_names)


@contextmanager
def as_in_jupyter(folder):
    """Lets cells run in `folder`, and collects all that they show in the text stream it yields."""
    with (
        chdir(folder),
        patch.dict(os.environ, LOKY_MAX_CPU_COUNT="1"),  # workers are slower at these counts
        patch.object(DisplayObject, "__repr__", lambda shown: shown.data),
        pd.option_context("display.max_colwidth", 100, "display.width", 200),
        plt.rc_context({"backend": "agg"}),
        redirect_stdout(io.StringIO()) as shown,
    ):
        try:
            yield shown
        finally:
            plt.close("all")


def run_cell(source, names, edits):
    """Runs a cell's statements, and prints each bare expression. Takes what it uses from edits."""
    for statement in ast.parse(source).body:
        match statement:
            case ast.Assign([ast.Name(name)]) if name in edits:
                names[name] = eval(edits.pop(name), names)
            case ast.Expr(value):
                result = eval(ast.unparse(value), names)
                if result is not None:
                    print(getattr(result, "alt", result))
            case _:
                exec(ast.unparse(statement), names)
