"""The cache plays nothing twice, and never gives an old answer."""

import dataclasses
import errno
import functools
import os
import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pandas as pd
import pytest
from helpers import BEAT, DIFFERENCE, FOUR, HIGHER, ROOT, assert_same_run

import hilo
from hilo.inputs import InputError
from hilo.players import CASUAL
from hilo.runs.data import Data
from hilo.runs.in_memory import play_in_memory
from hilo.runs.on_disk import play_in_cache
from hilo.runs.plan import Plan
from hilo.storage import source_hash
from hilo.storage.cache import Cache
from hilo.sweeps.brutality import evening_totals as ours
from hilo.workers import runner
from hilo.workers.runner import Runner

PLAN = Plan.games(BEAT.house("4x4"), FOUR, 200, 1)
MINE = hilo.Player("casual", lambda view: (1, 0))


def cached(cache, plan=PLAN):
    return play_in_cache(plan, Runner(), cache)


def fresh(plan=PLAN):
    return play_in_memory(plan, Runner())


@pytest.fixture
def plays(monkeypatch):
    parts, play = [], Plan.play
    monkeypatch.setattr(Plan, "play", lambda plan, part: parts.append(part) or play(plan, part))
    return parts


@pytest.fixture
def cache(tmp_path):
    return Cache(tmp_path)


@pytest.mark.parametrize(
    ("simulate", "count"), [(hilo.simulate, "games"), (hilo.simulate_evenings, "evenings")]
)
def test_nothing_is_played_twice(tmp_path, plays, simulate, count):
    options = {count: 20, "seed": 1, "trace": True}
    runs = [simulate(BEAT.house("4x4"), FOUR, **options, cache=tmp_path) for _ in range(2)]
    assert len(plays) == 1
    assert_same_run(runs[1], simulate(BEAT.house("4x4"), FOUR, **options), ["seats", "drinks"])
    [folder] = (tmp_path / "runs").iterdir()
    assert folder.name.startswith(f"beat-the-deck-4x4-4-casual-20-{count}")


def test_a_result_comes_back_as_it_went_in(cache):
    frame = pd.DataFrame(
        {
            "seat": pd.array([1, None], "Int32"),
            "word": pd.Categorical(["b", "a"]),
            "low": [0.1, None],
        }
    )
    assert cache.get(ours, PLAN) is None
    cache.put(frame, ours, PLAN)
    pd.testing.assert_frame_equal(Cache(cache.folder).call(ours, PLAN), frame)
    pd.testing.assert_frame_equal(cache.call(hilo.odds, BEAT, "7h"), hilo.odds(BEAT, "7h"))
    pd.testing.assert_frame_equal(cache.get(hilo.odds, BEAT, "7h"), hilo.odds(BEAT, "7h"))


def test_the_key_is_everything_that_decides_the_rows(cache, plays):
    exhibit = HIGHER.house("right-call-clears", allow_prohibited=True)
    plans = [
        *(
            Plan.games(rules, FOUR, 20, 1)
            for rules in (HIGHER, HIGHER.replace(tie_cost=2), exhibit)
        ),
        Plan.games(HIGHER, FOUR, 20, 2),
        Plan.games(HIGHER, FOUR, 21, 1),
        Plan.games(HIGHER, FOUR, 20, 1, trace=True),
        *(Plan.dealt(HIGHER.replace(ranks=3, suits=1), FOUR, [d], 1) for d in ("2 3 4", "2 4 3")),
        *(Plan.evenings(HIGHER, FOUR, 20, calls, 1) for calls in (5, 6)),
        *(
            Plan.games(HIGHER, [hilo.Player.like(base, name, slips=slips)], 20, 1)
            for base, name, slips in [
                ("casual", "tipsy", 0.1),
                ("casual", "tipsy", 0.1001),
                ("counter", "tipsy", 0.1),
                ("casual", "Tipsy", 0.1),
            ]
        ),
    ]
    for plan in plans * 2:
        cached(cache, plan)
    assert len(plays) == len(plans)
    assert len(list(cache.folder.glob("runs/*"))) == len(plans)


def test_a_results_key_is_its_function_and_all_its_arguments(cache):
    partial = functools.partial
    calls = [
        *((ours, value) for value in (1, 1.0, True, "1", None, [1], (1,), range(1), BEAT, PLAN)),
        *((ours, value) for value in ({1: 2}, {"1": 2}, CASUAL, HIGHER, ours, hilo.odds)),
        *((partial(ours, n=n), 1) for n in (1, 2)),
        (hilo.odds, 1),
    ]
    for number, call in enumerate(calls):
        cache.put(pd.DataFrame({"n": [number]}), *call)
    assert [cache.get(*call).n[0] for call in calls] == list(range(len(calls)))


@pytest.mark.parametrize("player", [MINE, dataclasses.replace(CASUAL, call=MINE.call)])
def test_a_users_player_is_always_played_afresh(tmp_path, player):
    def run(player, **options):
        return hilo.simulate(BEAT, [player], games=20, seed=1, **options)

    casual = run(CASUAL, cache=tmp_path)
    assert_same_run(run(player, cache=tmp_path), run(player))
    assert not run(player).games.equals(casual.games)
    assert len(list((tmp_path / "runs").iterdir())) == 1


def mine(*arguments):
    return pd.DataFrame({"value": [1]})


@pytest.mark.parametrize(
    "call",
    [
        (mine, PLAN),
        (lambda plan: mine(), PLAN),
        (functools.wraps(ours)(lambda plan: mine()), PLAN),
        (functools.partial(mine), PLAN),
        (functools.partial(ours, measure=mine), PLAN),
        (ours, [{"measure": mine}]),
        (ours, Plan.games(BEAT, [MINE], 5, 1)),
        (ours, Plan.games(BEAT, [hilo.Player("me", CASUAL.call)], 5, 1)),
        (ours, Plan.games(BEAT.house(DIFFERENCE), FOUR, 5, 1)),
        (ours, BEAT.house(hilo.HouseRule("A function of hilo's", cost=ours))),
        (ours, object()),
    ],
)
def test_what_a_user_wrote_is_never_kept(cache, call):
    cache.put(mine(), ours, PLAN)
    cache.put(mine(), *call)
    assert not cache.has_result(*call)
    assert cache.get(*call) is None
    assert len(list(cache.folder.rglob("*.parquet"))) == 1


@pytest.mark.parametrize("victim", ["runs/*/piles/*", "runs/*/manifest.json", "results/*/*"])
def test_damage_is_rebuilt_with_a_message(cache, victim, capsys):
    expected = cached(cache).piles, cache.call(hilo.odds, BEAT, "7h")
    path = next(cache.folder.glob(victim))
    path.write_bytes(path.read_bytes()[::-1])
    for _ in range(2):
        pd.testing.assert_frame_equal(cached(cache).piles, expected[0])
        pd.testing.assert_frame_equal(cache.call(hilo.odds, BEAT, "7h"), expected[1])
    assert capsys.readouterr().err.count("Rebuilding it") == 1


def test_a_bug_in_reading_a_run_is_not_mistaken_for_damage(cache, monkeypatch):
    def bug(*_):
        raise ValueError("a bug")

    cached(cache)
    monkeypatch.setattr("hilo.storage.manifest._checksum_of", bug)
    with pytest.raises(ValueError, match="a bug") as caught:
        cached(cache)
    assert not isinstance(caught.value, InputError)


def test_a_run_that_was_edited_and_saved_over_is_not_served(cache, capsys):
    run = cached(cache)
    run.games["sips"] = 0
    run.save(next(cache.folder.glob("runs/*")))
    assert_same_run(cached(cache), fresh())
    assert "saved over" in capsys.readouterr().err


def test_several_reports_may_need_the_same_run_at_once(cache, plays):
    plan = Plan.games(BEAT, FOUR, 20_000, 1)
    with ThreadPoolExecutor(4) as pool:
        runs = list(pool.map(lambda _: cached(Cache(cache.folder), plan), range(4)))
    assert len(plays) == 1
    assert_same_run(runs[-1], fresh(plan))


def test_a_bad_cache_is_refused_before_any_work(tmp_path, plays, monkeypatch):
    def read_only(path):
        raise OSError(errno.EROFS, "Read-only file system")

    def refused(message, **options):
        with pytest.raises(ValueError, match=message):
            hilo.simulate(BEAT, FOUR, games=5, **{"seed": 1} | options)

    refused("needs a seed", cache=tmp_path, seed=None)
    refused("either out or cache", cache=tmp_path, out=tmp_path)
    refused("path of a folder", cache=True)
    refused("is a file", cache=__file__)
    monkeypatch.setattr(Path, "touch", read_only)
    for option in ("cache", "out"):
        refused("Cannot write in .*Read-only", **{option: tmp_path / "new" / "folder"})
    with pytest.raises(ValueError, match="Cannot write in"):
        Data(tmp_path)
    assert not plays
    assert not list(tmp_path.iterdir())


def test_what_a_worker_with_other_code_played_is_not_kept(cache, monkeypatch):
    call = runner._call
    monkeypatch.setattr(runner, "_call", lambda *task: ("other code", call(*task)[1]))
    monkeypatch.setattr(source_hash, "_why_outdated", "")
    monkeypatch.setattr(source_hash, "_has_warned", False)
    with ThreadPoolExecutor(1) as pool, pytest.warns(match="A worker has another version"):
        run = hilo.simulate(PLAN.rules, FOUR, games=200, seed=1, cache=cache.folder, executor=pool)
    assert_same_run(run, fresh())
    assert not list(cache.folder.glob("runs/*"))


class Copy:
    """A copy of the package to edit, and to run in processes of its own."""

    def __init__(self, folder):
        self.folder = folder
        shutil.copytree(ROOT / "hilo", folder / "hilo", ignore=shutil.ignore_patterns("*.pyc"))

    def append(self, pattern, line):
        paths = list((self.folder / "hilo").glob(pattern))
        assert paths
        for path in paths:
            path.write_bytes(path.read_bytes() + f"\n{line}\n".encode())

    def run(self, script):
        return subprocess.run(
            [sys.executable, "-B", "-c", f"import hilo\n{script}"],
            cwd=self.folder,
            env=os.environ | {"PYTHONPATH": str(self.folder)},
            capture_output=True,
            text=True,
            check=True,
        )

    def kept(self):
        return {path: path.stat().st_mtime_ns for path in self.folder.glob("data/**/*.parquet")}


SELFISH = """
def sips(**cache):
    run = hilo.simulate(hilo.BEAT_THE_DECK, ["selfish"], games=300, seed=1, **cache)
    return run.games.sips.sum()
"""


@pytest.mark.slow
def test_an_edit_to_a_player_is_seen_and_one_to_wording_or_plots_is_not(tmp_path):
    copy = Copy(tmp_path)
    script = f"""{SELFISH}
hilo.storage.cache.Cache("data").call(hilo.odds, hilo.BEAT_THE_DECK, "7h")
print(sips(cache="data"), sips())
"""
    before, kept = copy.run(script).stdout.split(), copy.kept()
    for pattern in ("explain/*.py", "cli.py", "plots/*.py", "prose/*.py", "site/*.py"):
        copy.append(pattern, "# reworded")
    assert copy.run(script).stdout.split() == before
    assert copy.kept() == kept
    copy.append("players/better.py", "NEXT_CALLS = 0")
    cached, true = copy.run(script).stdout.split()
    assert cached == true != before[0]


@pytest.mark.slow
def test_after_an_edit_a_live_process_leaves_the_cache_alone(tmp_path):
    copy = Copy(tmp_path)
    done = copy.run(f"""{SELFISH}
import importlib, pathlib
before = sips(cache="data")
with open("hilo/players/better.py", "a") as file:
    file.write("NEXT_CALLS = 0")
importlib.reload(hilo.players.better)
print(before != sips(cache="data") == sips())
hilo.simulate(hilo.BEAT_THE_DECK, ["casual"], games=5, seed=1, cache="data")
hilo.storage.cache.Cache("data").call(hilo.odds, hilo.BEAT_THE_DECK, "7h")
""")
    assert done.stdout.strip() == "True"
    assert done.stderr.count("Restart Python") == 1
    assert len(list(tmp_path.glob("data/*/*"))) == 1


@pytest.mark.slow
def test_an_edit_to_the_intervals_is_seen_and_keeps_the_runs(tmp_path):
    copy = Copy(tmp_path)
    script = """
rules, options = hilo.BEAT_THE_DECK, dict(games=50, seed=1)
hilo.simulate(rules, ["casual"], **options, cache="data")
for cache in ("data", None):
    swept = hilo.sweep(hilo.measures.summary, [rules], ["casual"], **options, cache=cache)
    ranked = hilo.brutality([rules], evenings=20, calls=20, seed=1, cache=cache)
    print(swept.low[0], ranked.low[0])
"""
    before = copy.run(script).stdout.split()
    assert list(tmp_path.glob("data/results/*/*"))
    path = tmp_path / "hilo/measures/intervals.py"
    path.write_bytes(path.read_bytes().replace(b"ALPHA = 0.05", b"ALPHA = 0.5"))
    after = copy.run(script).stdout.split()
    assert after[:2] == after[2:]
    assert not set(after) & set(before)
    assert len(list(tmp_path.glob("data/runs/*"))) == 1


def test_nothing_that_decides_an_answer_leans_on_code_that_the_keys_leave_out():
    """The one exception is `rounding`, for the wording of descriptions, which is never cached."""
    left_out = {name.removesuffix(".py") for name in source_hash.NOT_HASHED} - {"rounding"}
    for file in source_hash.hashed_files().keys() - {"__init__.py"}:
        source = (ROOT / "hilo" / file).read_text("utf-8")
        assert left_out.isdisjoint(re.findall(r"from hilo(?:\.| import )(\w+)", source)), file
