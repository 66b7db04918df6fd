"""The teaching notebooks, and those of earlier releases, which users have copies of."""

import re

import pytest
from helpers import ROOT
from running_notebooks import (
    TEACHING,
    code_cells,
    each,
    is_folded,
    parameters,
    run_notebook,
    runs_cleanly,
)

TOUR = ROOT / "notebooks/01-tour.ipynb"
OWN_RULES = ROOT / "notebooks/02-your-own-rules.ipynb"
OWN_QUESTION = ROOT / "notebooks/02b-your-own-question.ipynb"
RELEASED = sorted(ROOT.glob("tests/released/*/*.ipynb"))  # users have copies, so never edit these


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    """Runs a notebook and gives all that it showed. The runs share one cache."""
    folder = tmp_path_factory.mktemp("teaching")

    def run(path, edits=None, **given):
        return run_notebook(path, folder, edits, **given).shown

    return run


@each(RELEASED)
def test_the_released_parameters_stay(path):
    assert parameters(path).items() <= parameters(ROOT / "notebooks" / path.name).items()


@each(TEACHING)
def test_a_teaching_notebook_hides_nothing_and_its_links_work(path):
    assert not any(map(is_folded, code_cells(path)))
    links = re.findall(r"\]\(([\w./-]+)[#)]", path.read_text(encoding="utf-8"))
    assert links
    assert [link for link in links if not (path.parent / link).exists()] == []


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
