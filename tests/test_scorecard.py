"""The scorecard of a review, what it settles, and the command that prints it."""

import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from hilo import measures
from hilo.cli import main
from hilo.prose.scorecard import who_played_best, whose_luck_was_remarkable

SLOPPY = [0, 0.2]  # the chance that a player gives up, on one call and the next


def calls_of(player, given_up, right=True):
    """Reviewed calls at which the best choice had a chance of 0.7."""
    chance = 0.7 - np.array(given_up, float)
    columns = {"player": player, "right": right, "chance": chance, "best_chance": 0.7}
    return pd.DataFrame(columns | {"sips": 0, "expected_sips": 0.0})


def scorecard_of(**given_up):
    return measures.scorecard(pd.concat(calls_of(*each) for each in given_up.items()))


@pytest.fixture
def review(capsys, tmp_path, monkeypatch):
    """Runs `hilo review` on a record's text, and gives what it printed."""
    monkeypatch.chdir(tmp_path)

    def run(text, game, *flags, status=0):
        Path("us.csv").write_text(text)
        assert main(["review", game, "us.csv", *flags]) == status
        return capsys.readouterr()

    return run


def test_a_scorecard_worked_by_hand():
    calls = pd.DataFrame(
        [
            ("Host", True, 36 / 43, 40 / 43, 0, 14 / 43),
            ("Guest", False, 20 / 42, 39 / 42, 2, 22 / 21),
            ("Host", False, 1 / 2, 1 / 2, 3, 3 / 2),
        ],
        columns=["player", "right", "chance", "best_chance", "sips", "expected_sips"],
    )
    scores = measures.scorecard(calls).set_index("player")
    totals = scores.loc[:, :"expected_sips"]
    assert " ".join(totals) == "calls misses unavoidable avoidable luck luck_sd sips expected_sips"
    host, guest = totals.to_numpy().tolist()
    assert guest == pytest.approx([1, 1, 3 / 42, 19 / 42, 20 / 42, 440**0.5 / 42, 2, 22 / 21])
    spread = (36 * 7 / 43**2 + 1 / 4) ** 0.5
    assert host == pytest.approx([2, 1, 49 / 86, 4 / 43, 29 / 86, spread, 3, 14 / 43 + 3 / 2])
    assert scores.luck_limit["Host"] == pytest.approx(2.2414 * spread + 0.5, abs=1e-4)
    assert measures.scorecard(calls[:0]).empty


def test_the_best_player_is_judged_by_the_call_and_not_by_the_total():
    scores = scorecard_of(Guest=[0.1, 0.2] * 10, Host=[0, 0.04] * 100, Visitor=[0] * 3)
    assert scores.avoidable.idxmax() == 1
    assert scores.may_be_best.tolist() == [False, True, pd.NA]
    verdict = who_played_best(scores)
    assert verdict.startswith("Host played best")
    assert re.findall(r"\d+\.\d", verdict) == ["2.0", "15.0"]
    assert "Visitor" in verdict


@pytest.mark.parametrize(
    "given_up",
    [
        {"Host": [0] * 50, "Guest": [0] * 50},
        {"Host": [0] * 9, "Guest": SLOPPY * 100},  # too few calls to compare
        {"Host": [0] * 10, "Guest": ([0] * 9 + [0.5]) * 50},  # Guest often goes as long unfaulted
        {"Host": [0] * 500, "Guest": [0] * 9 + [0.5]},  # one slip proves little
    ],
)
def test_no_winner_is_named_where_the_record_cannot_tell(given_up):
    assert who_played_best(scorecard_of(**given_up)).startswith("The record cannot tell")


def test_only_those_who_may_be_best_are_named():
    verdict = who_played_best(scorecard_of(Host=[0] * 50, Guest=[0] * 50, Visitor=SLOPPY * 25))
    assert re.findall("Host|Guest|Visitor", verdict) == ["Host", "Guest"]
    assert who_played_best(scorecard_of(Host=[0] * 50)) == ""


def test_remarkable_luck_is_judged_by_the_calls_made():
    calls = [
        calls_of("Host", [0] * 10, right=False),  # 7 more misses than the odds give
        calls_of("Guest", [0] * 1_000, right=np.arange(1_000) >= 320),  # 20 more
        calls_of("Visitor", [0], right=False),
        calls_of("Lodger", [0] * 40),  # 12 fewer
    ]
    verdict = whose_luck_was_remarkable(measures.scorecard(pd.concat(calls)))
    found = re.findall(r"(\w+) had remarkably (\w+) luck, with ([\d.]+)", verdict)
    assert found == [("Host", "bad", "70.0"), ("Lodger", "good", "30.0")]


def test_the_command(review):
    record = (
        "game,player,pile,call,card\n1,,,,2 9 K 8 5 J 3 10 7\n1,Host,3,lower,4\n1,NA,4,higher,8"
    )
    printed = review(record, "beat-the-deck")
    _, verdicts, _, guest, mistakes = printed.out.split("\n\n")
    assert "cannot tell" in verdicts and "Nobody" in verdicts
    assert guest.startswith("NA: 1 miss in 1 call,")
    assert re.findall(r"-?\d+\.\d", guest) == ["1.0", "0.1", "0.5", "0.5", "1.6"]
    assert re.findall(r"\d+%", mistakes) == ["48%", "93%", "84%", "93%"]
    assert printed.err == ""


def test_the_command_names_ignored_columns_in_one_line_even_if_it_then_fails(review):
    (line,) = review("game,Friend,call,card\n1,,,2\n1,Host,h,9", "higher-or-lower").err.splitlines()
    assert line.startswith("hilo: ") and "'Friend'" in line
    failed = review("player,Night,call,card\n,1,,2\nHost,1,h,9\n,2,,5", "higher-or-lower", status=2)
    assert "'Night'" in failed.err.splitlines()[0]


def test_the_command_points_out_more_names_than_the_study_has_seats(review):
    record = "player,call,card\n,,2\nHost,h,9\nHots,l,4"
    for players, suspect in [(1, True), (2, False)]:
        Path("us.toml").write_text(f"players = {players}")
        printed = review(record, "higher-or-lower", "--study", "us.toml")
        assert ("Hots" in printed.err) == suspect
