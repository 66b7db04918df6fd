"""The two notebooks that read a record of real games: 02c reviews it, and 02d learns from it."""

import re
import runpy
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from helpers import ACES, BEAT, DIFFERENCE, HIGHER, ROOT
from running_notebooks import run_notebook, runs_cleanly

import hilo

NOTEBOOKS = ROOT / "notebooks"
OWN_GAME = NOTEBOOKS / "02c-your-own-game.ipynb"
OWN_FRIENDS = NOTEBOOKS / "02d-your-own-friends.ipynb"
MARKUP = "<b>$5 & *up*</b>"
script = SimpleNamespace(**runpy.run_path(str(NOTEBOOKS / "simulate_records.py")))


def run_friends(steps=100, repeats=2, **parameters):
    edits = {"STEPS": str(steps), "REPEATS": str(repeats)}
    return run_notebook(OWN_FRIENDS, NOTEBOOKS, edits, **parameters)


def sentences(finished):
    """The HTML that the folded cells showed."""
    return "".join(re.findall(r"(?ms)^<div.*?</div>$", finished.shown))


def test_the_script_still_makes_the_examples():
    for name, text in script.examples().items():
        assert (NOTEBOOKS / name).read_text(encoding="utf-8") == text


@runs_cleanly
def test_the_review_of_the_example_names_the_counter_as_best():
    said = sentences(run_notebook(OWN_GAME, NOTEBOOKS))
    assert "The host</bdi> played best" in said
    assert "simulated" in said


@runs_cleanly
def test_the_review_of_one_faultless_call_typed_into_the_notebook():
    record = pd.DataFrame({"player": ["", MARKUP], "call": ["", "higher"], "card": ["3", "2"]})
    said = sentences(run_notebook(OWN_GAME, NOTEBOOKS, record=record, rules=HIGHER))
    assert "1 miss in 1 call." in said
    assert "no mistakes" in said
    assert MARKUP not in said
    assert not re.search(r"\bnan\b|simulated|played best", said)


@runs_cleanly
def test_planted_habits_are_found_and_the_forecast_beats_past_sips_and_casual():
    found = SimpleNamespace(**run_friends(steps=1_000, repeats=5).names)
    comparison = found.comparison.round(2)
    covered = comparison.planted.between(comparison.low, comparison.high)
    assert covered.sum() >= 16  # of 20, where 95% intervals would hold 19, give or take 1
    assert found.verdicts["The host", "memory"] == "remembers much of what has gone"
    assert found.verdicts["The regular", "caution"] == "dodges long piles"
    assert found.verdicts["The neighbour", "care"] == "chooses loosely"
    assert found.verdicts["The newcomer", "slips"] == "slips often"
    assert found.gain.low > 0
    assert (found.thirstiest, found.best_remedy) == ("The newcomer", "Never slipping")

    def average_sips(table):
        run = hilo.simulate_evenings(BEAT, table, evenings=300, seed=2)
        return run.seats.groupby("seat").sips.mean().to_numpy()

    planted = pd.read_csv(NOTEBOOKS / "simulated-habits.csv")
    truth = average_sips([script.friend(**habits) for habits in planted.to_dict("records")])

    def miss(forecast):
        return np.sqrt(np.mean((forecast - truth) ** 2))

    past = hilo.review(BEAT, NOTEBOOKS / "simulated-friends.csv")
    past_sips = past.groupby("player").sips.sum() * 300 / len(past)
    fitted_miss = miss(found.forecast.value[planted.player])
    assert fitted_miss < miss(past_sips[planted.player])
    assert fitted_miss < miss(average_sips(["casual"] * 5))


@runs_cleanly
def test_one_player_under_many_rules_whose_chances_are_the_same_in_play_as_in_the_record():
    rules = BEAT.house("post", "again", "three-is-too-many", DIFFERENCE)
    rules = rules.replace(jokers=2, aces_low=True, same_call=True, max_sips=5)
    record = script.simulated_record(rules, [hilo.Player.like("counter", MARKUP)], games=4, seed=1)
    finished = run_friends(steps=500, record=record, rules=rules, calls=30)
    found = SimpleNamespace(**finished.names)
    assert found.verdicts[MARKUP, "memory"] == "remembers much of what has gone"
    assert MARKUP not in sentences(finished)
    assert not re.search(r"\bnan\b|drink most|unluckiest|planted", sentences(finished))

    seen = []

    def watch(view):
        situation = found.situation_in(view)
        if view.asked[0]:
            seen.append(situation.true[..., 0].T[view.open[:, 0]].ravel())
        return situation.true

    watched = script.simulated_record(rules, [hilo.Player("Host", watch)], games=1, seed=1)
    assert np.concatenate(seen) == pytest.approx(hilo.choices(rules, watched).chance)


@runs_cleanly
def test_two_nights_pasted_together_with_a_decline_and_a_guest_who_made_three_calls():
    def games(slips, count, seed):
        table = [hilo.Player.like("casual", name, slips=slips) for name in ("Host", "Lodger")]
        return script.simulated_record(BEAT, table, count, seed)

    def night(seed):
        late = games(slips=0.4, count=5, seed=seed + 1)
        return pd.concat([games(slips=0, count=5, seed=seed), late.assign(game=late.game + 5)])

    record = pd.concat([night(seed=1), night(seed=3)], ignore_index=True)
    record.loc[record.index[record.call != ""][-3:], "player"] = "Guest"
    finished = run_friends(record=record, calls=30)
    found = SimpleNamespace(**finished.names)
    assert list(found.friends) == ["Host", "Lodger", "Guest"]
    assert list(found.night_of_game) == [0] * 10 + [1] * 10
    assert found.decline.low > 0
    assert "Guest" not in found.forecast.index
    assert re.search(r"Guest</bdi>:</b> With only 3 calls", sentences(finished))
    assert "at a table of 3" in sentences(finished)
    assert "Sips in an average evening" in finished.shown

    # Each evening is played by its own version: a change to some versions alters only theirs.
    host = found.friends["Host"]
    is_changed = np.random.default_rng(1).random(len(host)) < 0.5
    changed_host = host.assign(slips=host.slips.mask(is_changed, 1))
    differs = (found.play_evenings(found.friends | {"Host": changed_host}) != found.sips).Host
    assert not differs[~is_changed[found.version]].any()
    assert differs[is_changed[found.version]].mean() > 0.8


@runs_cleanly
@pytest.mark.parametrize("rows", [2, 13], ids=["one call", "one short game"])
def test_a_short_record_runs_to_the_end_and_claims_nothing(rows):
    table = [hilo.Player.like("casual", name) for name in ("Host", "Guest")]
    record = script.simulated_record(BEAT, table, games=1, seed=1).head(rows)
    finished = run_friends(record=record, calls=10)
    said = sentences(finished)
    assert "cannot tell how anyone plays" in said
    assert not re.search(r"\bnan\b|sips|%|<table|predicted|misses", said)
    assert "Sips in an average evening" not in finished.shown
    assert set(finished.names["verdicts"]) == {finished.names["UNCLEAR"]}


@pytest.mark.parametrize(
    ("rules", "played", "rows", "reason"),
    [
        (HIGHER, HIGHER, 20, "is for Beat the Deck"),
        (BEAT, HIGHER, 20, "is for Beat the Deck"),
        (BEAT.house(ACES), BEAT, 20, "`right` part"),
        (BEAT, BEAT, 1, "no calls"),
    ],
)
def test_an_unsuitable_record_stops_the_notebook_with_a_reason(rules, played, rows, reason):
    record = script.simulated_record(played, [hilo.Player.like("casual", "Host")], games=1, seed=1)
    with pytest.raises(Exception, match=reason) as stop:
        run_friends(record=record.head(rows), rules=rules)
    assert stop.value._render_traceback_() == [str(stop.value)]
