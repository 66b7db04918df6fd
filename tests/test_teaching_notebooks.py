"""The teaching notebooks, and those of earlier releases, which users have copies of."""

import json
import re

import pandas as pd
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

import hilo

FROM_SCRATCH = ROOT / "notebooks/00-from-scratch.ipynb"
TOUR = ROOT / "notebooks/01-tour.ipynb"
OWN_RULES = ROOT / "notebooks/02-your-own-rules.ipynb"
OWN_QUESTION = ROOT / "notebooks/02b-your-own-question.ipynb"
RELEASED = sorted(ROOT.glob("tests/released/*/*.ipynb"))  # users have copies, so never edit these


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Where the notebooks run, so that they share one cache."""
    return tmp_path_factory.mktemp("teaching")


@pytest.fixture
def run(folder):
    """Runs a notebook and gives all that it showed."""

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


def totals(names):
    """The total of each numeric column, in each table that a notebook has bound to a name."""
    found = {}
    for name, value in names.items():
        table = value.seats if isinstance(value, hilo.Run) else value
        if isinstance(table, pd.DataFrame):
            for column, total in table.select_dtypes("number").sum().items():
                found[f"{name}.{column}"] = float(total)
    return found


@runs_cleanly
@each(RELEASED)
def test_the_released_notebooks_give_the_numbers_that_they_gave(folder, path):
    recorded = json.loads(path.with_suffix(".json").read_text())  # by hilo 2.0.0
    assert totals(run_notebook(path, folder).names) == pytest.approx(recorded)


@runs_cleanly
def test_the_games_from_scratch_agree_with_hilo(folder):
    names = run_notebook(FROM_SCRATCH, folder, seed=7).names
    run = hilo.simulate(hilo.BEAT_THE_DECK, ["casual"] * 4, deals=names["deals"])
    assert list(run.seats.sips) == list(names["fast_sips"].T.ravel())
    assert list(run.games.won) == list(names["fast_won"])


@runs_cleanly
def test_the_tour_follows_the_game_chosen(run):
    assert "One game of Beat the Deck + Lucky Seven" in run(TOUR)
    edits = {"rules": 'hilo.HIGHER_OR_LOWER.house("Suit Bonus")', "table": '["tally"]'}
    higher = run(TOUR, edits, games=1_000)
    assert "One game of Higher or Lower + Suit Bonus" in higher
    assert not re.search("Beat the Deck|won|<NA>|NaN", higher)


@runs_cleanly
def test_a_readers_own_rule_is_ranked_and_priced_for_each_friend(folder):
    edits = {
        "difference": 'hilo.HouseRule("Double", cost=lambda turn: 2 * turn.cost)',
        "usual": "hilo.BEAT_THE_DECK.replace(piles=1)",
        "ideas": '[hilo.HouseRule("No change", gift=lambda turn: 0)]',
    }
    names = run_notebook(OWN_RULES, folder, edits).names
    usual, ours = (names["ranking"].sips[names[rules].name] for rules in ("usual", "ours"))
    assert ours == pytest.approx(2 * usual)
    assert names["contest"].sips["No change"] == pytest.approx(usual)
    assert not names["shift"].value.any()


@runs_cleanly
def test_the_own_rules_notebook_runs_as_it_stands_for_one_player(folder):
    names = run_notebook(OWN_RULES, folder, players=1).names
    assert len(names["ranking"]) == 57
    assert len(names["contest"]) == 60


@runs_cleanly
def test_the_question_is_answered_for_a_studys_table(run):
    study = {"players": 2, "seat": [{"name": "The host"}, {"like": "counter"}]}
    study["variant"] = [{"name": "Ours", "game": "beat-the-deck", "house": ["post"]}]
    shown = run(OWN_QUESTION, {"plain": "[hilo.HIGHER_OR_LOWER]"}, **study)
    assert "table The host, Seat 2" in shown
    assert "★ Ours" in shown
    assert re.search(r"in Higher or Lower, .* more often than by chance", shown)
    assert "a table of 2, where pure chance would give 50%" in shown
