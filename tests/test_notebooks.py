"""What every notebook keeps to. The reports' pages are tested with the site."""

import ast
import copy
import re
import subprocess
import symtable
import sys
from collections import Counter

import nbformat
import pytest
from helpers import ROOT

import hilo
from hilo import measures, plots
from hilo.site.kernels import Kernel
from hilo.site.notebooks import read_notebook, tagged

EVERY = sorted(ROOT.glob("notebooks/*.ipynb"))
TOUR, OWN_RULES, OWN_QUESTION, *REPORTS = EVERY
RELEASED = sorted(ROOT.glob("tests/released/*.ipynb"))  # users have copies, so never edit these

PUBLIC = {
    "hilo": {*hilo.__all__, "plots"},
    "hilo.measures": set(measures.__all__),
    "hilo.plots": set(plots.__all__),
    "hilo.runs.data": {"Data"},
}


def each(paths):
    return pytest.mark.parametrize("path", paths, ids=lambda path: path.stem)


def code_cells(path):
    return [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]


def folded(cell):
    return cell.metadata.get("jupyter", {}).get("source_hidden", False)


def parameters(path):
    (cell,) = (cell for cell in code_cells(path) if tagged(cell, "parameters"))
    assert all(re.fullmatch(r"\w+ = .+  # .+", line) for line in cell.source.splitlines())
    return values(cell)


def values(cell):
    found = {}
    exec(cell.source, {}, found)
    return found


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
    source = "import hilo.cli\nfrom hilo import page, plots\nmeasures.tidy(hilo.rules, plots.dots)"
    assert private_names(source) == {"hilo.cli", "hilo.page", "hilo.measures.tidy", "hilo.rules"}
    assert bound_names("a, b = [c for c in d]\ndef e(f): g = 1") == {"a", "b", "e"}


@each(EVERY)
def test_notebooks_are_kept_without_outputs(path):
    assert not any(cell.outputs or cell.execution_count for cell in code_cells(path))


@each([OWN_QUESTION, *REPORTS])
def test_a_pages_parameters_are_the_default_studys_and_are_explained(path):
    assert parameters(path).items() <= (hilo.Study().parameters() | {"data": None}).items()


@each(RELEASED)
def test_the_released_parameters_stay(path):
    (released,) = (cell for cell in code_cells(path) if tagged(cell, "parameters"))
    assert parameters(ROOT / "notebooks" / path.name) == values(released)


@each(EVERY)
def test_open_cells_use_only_public_names(path):
    cells = [cell for cell in code_cells(path) if not (path in REPORTS and folded(cell))]
    private = set().union(*(private_names(cell.source) for cell in cells))
    special_players = {name for name in private if name.startswith("hilo.players")}
    assert private == (special_players if path in REPORTS else set())


@each([TOUR, OWN_RULES, OWN_QUESTION])
def test_a_teaching_notebook_hides_nothing_and_its_links_work(path):
    assert not any(map(folded, code_cells(path)))
    links = re.findall(r"\]\(([\w./-]+)[#)]", path.read_text(encoding="utf-8"))
    assert links
    assert [link for link in links if not (path.parent / link).exists()] == []


@each(EVERY)
def test_no_name_is_bound_in_two_cells(path):
    bound = Counter(name for cell in code_cells(path) for name in bound_names(cell.source))
    assert [name for name, cells in bound.items() if cells > 1] == []


def run(notebook, folder, **given):
    """The text of each output of a notebook, run with small counts. A warning fails the test."""
    warnings = []
    few = {"games": 500, "evenings": 20, "data": str(folder)}
    executed = Kernel(warnings.append, folder).run(notebook, few | given, "The notebook")
    assert warnings == []
    outputs = [output for cell in executed.cells for output in cell.get("outputs", [])]
    shown = [output.get("data", {"text/plain": output.get("text")}) for output in outputs]
    return [data.get("text/markdown", data["text/plain"]) for data in shown if data]


def run_twice(path, folder, old, new):
    """As it stands, and then, as a reader would in the same kernel, with one edit."""
    notebook = read_notebook(path)
    again = [copy.deepcopy(cell) for cell in notebook.cells if not tagged(cell, "parameters")]
    for cell in again:
        cell.update(source=cell.source.replace(old, new), id=f"{cell.id}-again")
    notebook.cells += [nbformat.v4.new_code_cell("print('Edited')"), *again]
    return "\n".join(run(notebook, folder)).split("Edited")


@pytest.mark.slow
@each(RELEASED)
def test_the_released_notebooks_run_unchanged(path, tmp_path):
    assert len(run(read_notebook(path), tmp_path)) >= 8


@pytest.mark.slow
def test_the_tour_follows_the_game_chosen(tmp_path):
    beat, higher = run_twice(
        TOUR, tmp_path, 'BEAT_THE_DECK.house("Lucky Seven")', 'HIGHER_OR_LOWER.house("Suit Bonus")'
    )
    assert "One game of Beat the Deck + Lucky Seven" in beat
    assert "One game of Higher or Lower + Suit Bonus" in higher
    assert not re.search("Beat the Deck|won|<NA>|NaN", higher)


@pytest.mark.slow
def test_rules_among_the_56_are_ranked_once_and_the_argument_is_settled(tmp_path):
    ours = 'BEAT_THE_DECK.house("Lucky Seven").replace(tie_cost=2)'
    beat, higher = run_twice(OWN_RULES, tmp_path, ours, "HIGHER_OR_LOWER")
    assert "Avoiding long piles works" in beat
    assert "Avoiding long piles makes no clear difference" in higher  # there is only one pile
    assert len(re.findall(r"(?m)^\d+ +Higher or Lower +\d", higher)) == 1


@pytest.mark.slow
def test_the_question_is_answered_for_a_studys_table(tmp_path):
    study = {"players": 2, "seat": [{"name": "The host"}, {"like": "counter"}]}
    study["variant"] = [{"name": "Ours", "game": "beat-the-deck", "house": ["post"]}]
    shown = "\n".join(run(read_notebook(OWN_QUESTION), tmp_path, **study))
    assert "table The host, Seat 2" in shown
    assert "★ Ours" in shown
    assert re.search(r"in Higher or Lower, .* more often than by chance", shown)
    assert "a table of 2, where pure chance would give 50%" in shown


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
