"""What every notebook keeps to. The reports' pages are tested with the site."""

import ast
import io
import re
import subprocess
import symtable
import sys
from collections import Counter
from contextlib import redirect_stdout

import matplotlib.pyplot as plt
import nbformat
import pandas as pd
import pytest
from helpers import ROOT
from IPython.display import DisplayObject

import hilo
from hilo import measures, plots

EVERY = sorted(ROOT.glob("notebooks/*.ipynb"))
TEACHING, REPORTS = EVERY[:4], EVERY[4:]
TOUR, OWN_RULES, OWN_QUESTION, _ = TEACHING
RELEASED = sorted(ROOT.glob("tests/released/*/*.ipynb"))  # users have copies, so never edit these

PUBLIC = {
    "hilo": {*hilo.__all__, "plots"},
    "hilo.measures": set(measures.__all__),
    "hilo.plots": set(plots.__all__),
    "hilo.runs.data": {"Data"},
}


def each(paths):
    return pytest.mark.parametrize("path", paths, ids=lambda p: f"{p.parent.name}/{p.stem}")


def code_cells(path):
    return [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]


def folded(cell):
    return cell.metadata.get("jupyter", {}).get("source_hidden", False)


def holds_parameters(cell):
    return "parameters" in cell.metadata.get("tags", [])


def parameters(path):
    (cell,) = filter(holds_parameters, code_cells(path))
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


def analysis(source):
    """Whatever in the code plays, measures, draws, ranks or compares sizes."""
    found = set()
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Call(ast.Attribute(ast.Name("hilo" | "measures" | "plots" as name))):
                found.add(name)
            case ast.Attribute(_, "sort_values" | "rank" | "idxmax" | "idxmin" | "query" as name):
                found.add(name)
            case ast.Lt() | ast.LtE() | ast.Gt() | ast.GtE():
                found.add("a threshold")
    return found


def test_the_checks_see_what_they_look_for():
    source = "import hilo.cli\nfrom hilo import prose, plots\nmeasures.tidy(hilo.rules, plots.dots)"
    assert private_names(source) == {"hilo.cli", "hilo.prose", "hilo.measures.tidy", "hilo.rules"}
    assert bound_names("a, b = [c for c in d]\ndef e(f): g = 1") == {"a", "b", "e"}
    assert analysis("say(f'{hilo.odds(a).idxmax() > 1}')") == {"hilo", "idxmax", "a threshold"}


@each(EVERY)
def test_notebooks_are_kept_without_outputs(path):
    assert not any(cell.outputs or cell.execution_count for cell in code_cells(path))


@each([OWN_QUESTION, *REPORTS])
def test_a_pages_parameters_are_the_default_studys_and_are_explained(path):
    (cell,) = filter(holds_parameters, code_cells(path))
    assert all(re.fullmatch(r"\w+ = .+  # .+", line) for line in cell.source.splitlines())
    assert parameters(path).items() <= (hilo.Study().parameters() | {"data": None}).items()


@each(RELEASED)
def test_the_released_parameters_stay(path):
    assert parameters(path).items() <= parameters(ROOT / "notebooks" / path.name).items()


@each(EVERY)
def test_open_cells_use_only_public_names_or_a_report_says_otherwise(path):
    source = "\n".join(cell.source for cell in code_cells(path) if not folded(cell))
    if path in REPORTS:
        source = re.sub(r"(?m)^from hilo\.(players|exact|prose)\b.* not public$", "", source)
    assert private_names(source) == set()


@each(TEACHING)
def test_a_teaching_notebook_hides_nothing_and_its_links_work(path):
    assert not any(map(folded, code_cells(path)))
    links = re.findall(r"\]\(([\w./-]+)[#)]", path.read_text(encoding="utf-8"))
    assert links
    assert [link for link in links if not (path.parent / link).exists()] == []


@each(EVERY)
def test_no_name_is_bound_in_two_cells(path):
    bound = Counter(name for cell in code_cells(path) for name in bound_names(cell.source))
    assert [name for name, cells in bound.items() if cells > 1] == []


@each(EVERY)
def test_no_name_is_taken_apart(path):
    source = "\n".join(cell.source for cell in code_cells(path))
    assert not re.findall(r"\.(r?split|partition|startswith|recipe)\b", source)


def test_little_is_folded():
    lines = [len(c.source.splitlines()) for path in REPORTS for c in code_cells(path) if folded(c)]
    assert max(lines) <= 20
    assert sum(lines) <= 650


@each(REPORTS)
def test_folded_cells_only_word_what_is_already_worked_out(path):
    assert analysis("\n".join(cell.source for cell in code_cells(path) if folded(cell))) == set()


@pytest.fixture
def run(tmp_path, tmp_path_factory, monkeypatch):
    """Runs a notebook in this process with small counts, and gives all that it showed.

    edits: the code that a reader has put to the right of some names' `=`.

    The open cells never see what the folded ones bind, just as if those had been deleted.
    """
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LOKY_MAX_CPU_COUNT", "1")  # workers take longer to start than this to play
    monkeypatch.setattr(DisplayObject, "__repr__", lambda shown: shown.data)
    few = {"games": 200, "evenings": 10, "data": str(tmp_path_factory.getbasetemp() / "notebooks")}

    def run(path, edits=(), **given):
        edits, opened, worded = dict(edits), {}, {}
        with redirect_stdout(io.StringIO()) as shown:
            for cell in code_cells(path):
                if folded(cell):
                    worded.update(opened)
                run_cell(cell.source, worded if folded(cell) else opened, edits)
                if holds_parameters(cell):
                    opened.update(few | given)
        assert edits == {}, "the notebook binds no such name"
        return shown.getvalue()

    wide = pd.option_context("display.max_colwidth", 100, "display.width", 200)
    with wide, plt.rc_context({"backend": "agg"}):
        yield run
        plt.close("all")


def run_cell(source, names, edits):
    for statement in ast.parse(source).body:
        match statement:
            case ast.Assign([ast.Name(name)]) if name in edits:
                names[name] = eval(edits.pop(name), names)
            case ast.Expr(value):
                result = eval(ast.unparse(value), names)
                print(getattr(result, "alt", "" if result is None else result))
            case _:
                exec(ast.unparse(statement), names)


def runs_cleanly(test):
    return pytest.mark.slow(pytest.mark.filterwarnings("error")(test))


@runs_cleanly
@each(RELEASED)
def test_the_released_notebooks_run_unchanged(run, path):
    assert "sips" in run(path)


@runs_cleanly
def test_the_tour_follows_the_game_chosen(run):
    assert "One game of Beat the Deck + Lucky Seven" in run(TOUR)
    edits = {"rules": 'hilo.HIGHER_OR_LOWER.house("Suit Bonus")', "table": '["tally"]'}
    higher = run(TOUR, edits, games=1_000)
    assert "One game of Higher or Lower + Suit Bonus" in higher
    assert not re.search("Beat the Deck|won|<NA>|NaN", higher)


@runs_cleanly
def test_the_argument_is_settled_whatever_the_theories_are_called(run):
    theories = '{"Dodging": wary, "Guessing": hilo.Player.like("casual", slips=0.5)}'
    renamed = {"wary": 'hilo.Player("dodger", wary_call)', "theories": theories}
    shortened = {"others": "[]", "caps": "ours.vary(max_sips=[2])", "friends": "[wary]"}
    shown = run(OWN_RULES, renamed | shortened)
    assert "Guessing backfires" in shown
    assert "The best theory: Dodging." in shown


@runs_cleanly
def test_rules_among_the_56_are_ranked_once(run):
    shown = run(OWN_RULES, {"ours": "hilo.HIGHER_OR_LOWER", "theories": '{"Dodging": wary}'})
    assert "Dodging makes no clear difference" in shown  # there is only one pile
    assert len(re.findall(r"(?m)^\d+ +Higher or Lower +\d", shown)) == 1


@runs_cleanly
def test_the_question_is_answered_for_a_studys_table(run):
    study = {"players": 2, "seat": [{"name": "The host"}, {"like": "counter"}]}
    study["variant"] = [{"name": "Ours", "game": "beat-the-deck", "house": ["post"]}]
    shown = run(OWN_QUESTION, {"plain": "[hilo.HIGHER_OR_LOWER]"}, **study)
    assert "table The host, Seat 2" in shown
    assert "★ Ours" in shown
    assert re.search(r"in Higher or Lower, .* more often than by chance", shown)
    assert "a table of 2, where pure chance would give 50%" in shown


# For each report, an edit to everything that a reader would change: the lists lose what the prose
# speaks of, gain something, and rename the rest. Then what must show, and what must have gone.
EDITS = {
    "03": (
        {
            "sizes": "[3, 5]",
            "rivals": "[]",
            "changes": '{"three of you play": {"players": 3}}',
            "readings": '{"suits are banned": {"suit_bonus": False}}',
        },
        ["If three of you play", "If suits are banned", "For 5 players"],
        ["12 of you", "everyone counts cards", "For 12 players"],
    ),
    "04": (
        {
            "house_rules": '{"Wild": higher.replace(jokers=2), "Kind ties": beat.house("Pole")}',
            "tall": "4",
        },
        ["Higher or Lower, Wild", "Beat the Deck, Kind ties"],
        ["4×4", "2 to 5 cards"],
    ),
    "05": (
        {
            "last_cards": "[3]",
            "rungs": '{"A plan": "expert", "Mine": hilo.Player("mine", casual.call)}',
            "rule_sets": '{"Twelve piles": beat.replace(piles=12)}',
            "higher_habits": '{"Clumsy": hilo.Player.like("casual", slips=0.3)}',
            "beat_habits": '{"Sums": "tally", "Greedy": "selfish"}',
        },
        ["pile and call, A plan", "Mine", "Twelve piles", "Clumsy", "Greedy"],
        ["15 cards", "Suit Bonus", "Never pass:", "at random"],
    ),
    "06": (
        {"sizes": "[3, 5]", "compared": '[beat.house("Again"), higher.replace(jokers=2), beat]'},
        ["Higher or Lower + 2 jokers", "For 5, "],
        ["For 12, "],
    ),
    "07": (
        {"worth_passing": "9", "next_to_nothing": "20", "few_minutes": "2", "a_little": "9"},
        ["has 9 cards", "accepted 20 sips", "accepted 2 minutes", "accepted 9 times"],
        ["15 minutes", "1.5 times", "that clearing the pile"],
    ),
    "08": (
        {
            "tables": '{"Forgetful": hilo.Player.like("counter", remembers=3), "Sums": "tally"}',
            "rule_sets": '{"Twelve piles": beat.replace(piles=12), "Endless": beat.house("Again")}',
            "skills": '{"Planner": "expert"}',
            "small_decks": "[beat.replace(ranks=3, suits=2, piles=2)]",
            "puzzle_deck": "beat.replace(ranks=4, suits=2, piles=2)",
            "candidates": '{"Greedy": "selfish"}',
        },
        ["Forgetful", "Twelve piles", "under Endless", "Planner", "6 cards, 2 piles", "Greedy"],
        ["Post or Pole", "15 cards", "15-card", "Flip a coin"],
    ),
    "09": (
        {
            "sizes": "[3]",
            "jokers": "4",
            "table_rules": '{"dear ties": {"tie_cost": 2}}',
            "piles": "[3, 6, 9, 12]",
            "decks": "[1]",
            "cap": "3",
            "friends": '[hilo.Player.like("tally", "A guest")]',
            "stretch": "7",
            "shortlist": '[beat.house("Post")]',
            "readings": '{"No suits": {"suit_bonus": False}}',
        },
        ["dear ties", "4 jokers", "12 piles", "cap of 3", "A guest", "within 7 calls", "No suits"],
        ["16 piles", "cap of 5", "capped at five", "stubborn", "Ten calls"],
    ),
    "10": ({}, [], []),
}
OURS = [{"name": "Ours", "game": "beat-the-deck", "jokers": 2, "tie_reopens": True, "max_sips": 1}]


@runs_cleanly
@each(REPORTS)
def test_a_report_follows_a_readers_edits_and_needs_no_folded_cell(run, path):
    edits, new, old = EDITS[path.name[:2]]
    shown = run(path, edits, players=2, calls=40, variant=OURS)
    assert "<p>" in shown
    assert [text for text in new if text not in shown] == []
    assert [text for text in old if text in shown] == []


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
