"""What every notebook keeps to, and every report. Their pages are tested with the site."""

import ast
import re
import subprocess
import symtable
import sys
from collections import Counter

import pytest
from helpers import ROOT
from running_notebooks import EVERY, REPORTS, code_cells, each, is_folded, parameters

import hilo
from hilo import measures, plots

OWN_QUESTION = ROOT / "notebooks/02b-your-own-question.ipynb"

PUBLIC = {
    "hilo": {*hilo.__all__, "plots"},
    "hilo.measures": set(measures.__all__),
    "hilo.plots": set(plots.__all__),
    "hilo.runs.data": {"Data"},
}


def private_names(source):
    """What the code imports from hilo, or reaches through its modules, that is not public."""
    used = set()
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Import(names):
                used |= {alias.name for alias in names}
            case ast.ImportFrom(module, names):
                used |= {f"{module}.{alias.name}" for alias in names}
            case ast.Attribute(ast.Name("hilo"), name):
                used.add(f"hilo.{name}")
            case ast.Attribute(ast.Name("measures" | "plots" as module), name):
                used.add(f"hilo.{module}.{name}")
    public = {f"{module}.{name}" for module, names in PUBLIC.items() for name in names}
    return {name for name in used - public if name.startswith("hilo.")}


def bound_names(source):
    names = symtable.symtable(source, "cell", "exec").get_symbols()
    # From Python 3.12, the table lists a comprehension's own variables too.
    loops = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.comprehension)]
    local = {n.id for loop in loops for n in ast.walk(loop.target) if isinstance(n, ast.Name)}
    return {name.get_name() for name in names if name.is_assigned()} - local


def test_the_checks_see_what_they_look_for():
    source = "import hilo.cli\nfrom hilo import prose, plots\nmeasures.tidy(hilo.rules, plots.dots)"
    assert private_names(source) == {"hilo.cli", "hilo.prose", "hilo.measures.tidy", "hilo.rules"}
    assert bound_names("a, b = [c for c in d]\ndef e(f): g = 1") == {"a", "b", "e"}


@each(EVERY)
def test_notebooks_are_kept_without_outputs(path):
    assert not any(cell.outputs or cell.execution_count for cell in code_cells(path))


@each([OWN_QUESTION, *REPORTS])
def test_a_pages_parameters_are_the_default_studys(path):
    assert parameters(path).items() <= (hilo.Study().parameters() | {"data": None}).items()


@each(EVERY)
def test_open_cells_use_only_public_names_or_a_report_says_otherwise(path):
    source = "\n".join(cell.source for cell in code_cells(path) if not is_folded(cell))
    if path in REPORTS:
        source = re.sub(r"(?m)^from hilo\.(players|exact|prose)\b.* not public$", "", source)
    assert private_names(source) == set()


@each(EVERY)
def test_no_name_is_bound_in_two_cells(path):
    bound = Counter(name for cell in code_cells(path) for name in bound_names(cell.source))
    assert [name for name, cells in bound.items() if cells > 1] == []


@pytest.mark.slow
def test_a_report_runs_under_plain_papermill(tmp_path, monkeypatch):
    monkeypatch.setenv("LOKY_MAX_CPU_COUNT", "1")  # workers take longer to start than this to play
    report = ROOT / "notebooks/04-pile-lengths.ipynb"
    command = [
        sys.executable,
        "-m",
        "papermill",
        "--no-request-save-on-cell-execute",
        report,
        "out.ipynb",
    ]
    subprocess.run(
        [*command, "-p", "players", "7", "-y", "{games: 50, evenings: 10}"],
        cwd=tmp_path,
        check=True,
    )
    assert "50 times at a table of 7" in (tmp_path / "out.ipynb").read_text(encoding="utf-8")
    assert (tmp_path / "data" / "runs").is_dir()
