"""What every notebook keeps to, and every report. Their pages are tested with the site."""

import ast
import re
import subprocess
import symtable
import sys
from collections import Counter
from urllib.parse import unquote

import nbformat
import pytest
from helpers import ROOT
from running_notebooks import (
    EVERY,
    REPORTS,
    as_in_jupyter,
    code_cells,
    each,
    has_tag,
    is_folded,
    parameters,
    run_cell,
    run_notebook,
    runs_cleanly,
)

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


def markdown(path):
    cells = nbformat.read(path, 4).cells
    return "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")


def jupyter_anchors(path):
    """JupyterLab's anchor for a heading is its text, with a hyphen for each space."""
    text = markdown(path) if path.suffix == ".ipynb" else path.read_text(encoding="utf-8")
    return {heading.replace(" ", "-") for heading in re.findall(r"(?m)^#+ (.+)$", text)}


@each(REPORTS)
def test_a_reports_links_work_in_jupyterlab(path):
    for link in re.findall(r"\]\((?!http)([^)]+)\)", markdown(path)):
        file, _, section = unquote(link).partition("#")
        target = path.parent / file if file else path
        assert target.exists(), link
        assert not section or section in jupyter_anchors(target), link


@each(REPORTS)
def test_folded_cells_neither_simulate_nor_draw(path):
    source = "\n".join(cell.source for cell in code_cells(path) if is_folded(cell))
    assert re.findall(r"\b(?:plots|sns|plt|hilo)\.\w+\(", source) == []


def try_it_cells(path):
    return [cell for cell in code_cells(path) if has_tag(cell, "try-it")]


def read_names(source):
    nodes = ast.walk(ast.parse(source))
    return {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load)}


@each(REPORTS)
def test_nothing_rests_on_a_try_it_cell(path):
    assert 1 <= len(try_it_cells(path)) <= 2
    for cell in try_it_cells(path):
        assert has_tag(cell, "working")
        others = [other.source for other in code_cells(path) if other != cell]
        assert bound_names(cell.source) & read_names("\n".join(others)) == set()


ALL_FOR_ONE = hilo.HouseRule("All <for> one", everyone=lambda turn: ~turn.right)
DIFFERENCE = hilo.HouseRule("The difference", cost=lambda turn: abs(turn.card - turn.top))
OURS = hilo.BEAT_THE_DECK.house("post", ALL_FOR_ONE, DIFFERENCE)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Where the reports run, so that they share one cache."""
    return tmp_path_factory.mktemp("reports")


def one_more(items):
    """Something that a reader might add to this list."""
    match items[-1]:
        case hilo.Rules() as rules:
            return rules.replace(tie_cost=2, jokers=1)
        case int():
            return max(items) + 1
        case str():
            return "again"  # the only list of text is one of house rules
    raise NotImplementedError(f"Say what a reader might add to {items}.")


def try_other_lists(cell, names):
    """Runs a "Try it" cell with a single item, a shorter list and a longer one."""
    first = ast.parse(cell.source).body[0]
    assert isinstance(first.value, ast.List)
    name = first.targets[0].id
    items = names[name]
    for edited in [items[:1], items[1:], [*items, one_more(items)]]:
        run_cell(cell.source, names | {"edited": edited}, {name: "edited"})


@runs_cleanly
@each(REPORTS)
def test_a_report_takes_an_own_rule_for_twelve_and_any_list_to_try(folder, path):
    """The harness hides the folded cells from the open ones, as if they had been deleted.

    test_site.py builds every report for one player.
    """
    finished = run_notebook(path, folder, players=12, calls=40, variant=[OURS])
    for cell in try_it_cells(path):
        with as_in_jupyter(folder) as tried:
            try_other_lists(cell, finished.names)
        assert tried.getvalue()

    shown = finished.shown
    assert 'class="hilo answer"' in shown
    sentences = " ".join(re.findall(r'(?m)^<div class="tex2jax_ignore.*', shown))
    assert "<for>" not in sentences
    assert "All &lt;for&gt; one" in shown or path.stem == "07-claims"  # it judges the rulebooks
    assert not re.search(r'href="[\w-]+\.(html|csv)', shown)  # JupyterLab has no such files
    assert ("caps the misses alone" in shown) == (path.stem == "03-most-brutal")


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
    assert "players 7" in (tmp_path / "out.ipynb").read_text(encoding="utf-8")
    assert (tmp_path / "data" / "runs").is_dir()
