"""A run's folder never holds wrong rows, whoever else writes to it or meddles with it."""

import errno
import json
import os
import re
import shutil
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pandas as pd
import pytest
from helpers import BEAT, FOUR, assert_same_run

import hilo
from hilo.players import CASUAL
from hilo.runs.plan import Plan
from hilo.storage.lock import locked


@pytest.fixture(autouse=True)
def three_small_parts(monkeypatch):
    monkeypatch.setattr(Plan, "batch_size", 5)


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "run"


def play(seed=1, table=FOUR, rules=BEAT, **options):
    return hilo.simulate(rules, table, games=30, seed=seed, **options)


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*.*")}


def before_last_part(monkeypatch, action):
    """Have `action` happen once, when two parts of a run are on disk."""
    play_part, actions = Plan.play, [action]

    def meddled(plan, part):
        if part.start == 20 and actions:
            actions.pop()()
        return play_part(plan, part)

    monkeypatch.setattr(Plan, "play", meddled)


def interrupt():
    raise KeyboardInterrupt


def unfinished(monkeypatch, folder, **options):
    before_last_part(monkeypatch, interrupt)
    with pytest.raises(KeyboardInterrupt, match=r"after 20 of 30 games\. Those are kept in"):
        play(out=folder, **options)


@pytest.mark.filterwarnings("ignore:flock not supported")
@pytest.mark.parametrize("flock", [True, False])
def test_the_lock_admits_one_at_a_time_and_leaves_nothing(folder, monkeypatch, flock):
    def missing(*_):
        raise OSError(errno.ENOSYS, "Function not implemented")

    if not flock:
        monkeypatch.setattr("fcntl.flock", missing)
    inside = threading.Lock()

    def visit(_):
        with locked(folder):
            assert inside.acquire(blocking=False)
            time.sleep(0.001)
            inside.release()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(visit, range(100)))
    assert not list(folder.parent.iterdir())


def test_saves_at_once_leave_one_whole_run(folder):
    runs = [play(seed) for seed in range(4)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda run: run.save(folder), runs * 2))
    assert_same_run(hilo.load(folder), runs[hilo.load(folder).seed])
    assert list(folder.parent.iterdir()) == [folder]


@pytest.mark.slow
def test_of_two_commands_at_once_one_is_refused(folder):
    command = [sys.executable, "-m", "hilo", "simulate", "beat-the-deck", f"--out={folder}"]
    processes = {
        seed: subprocess.Popen(
            [*command, "--games=50000", f"--seed={seed}"],
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            text=True,
        )
        for seed in (1, 2)
    }
    errors = {seed: process.communicate()[1] for seed, process in processes.items()}
    run = hilo.load(folder)
    assert list(run.games.game) == list(range(50_000))
    assert processes[run.seed].returncode == 0
    assert "holds a different run" in errors[3 - run.seed]


def test_writers_that_start_together_do_not_merge(folder):
    with ThreadPoolExecutor(4) as pool:
        tries = [(seed, pool.submit(play, seed, out=folder)) for seed in (1, 2, 1, 2)]
    winner = hilo.load(folder).seed
    for seed, attempt in tries:
        if seed == winner:
            assert_same_run(attempt.result(), play(seed))
        else:
            assert "holds a different run" in str(attempt.exception())


@pytest.mark.parametrize(
    "meddle",
    [
        shutil.rmtree,
        lambda folder: shutil.rmtree(folder.parent),
        lambda folder: shutil.rmtree(folder / "games"),
        lambda folder: (folder / "games/part-0000007-00000000.parquet").touch(),
    ],
)
def test_a_folder_changed_midway_gives_no_finished_run(folder, monkeypatch, meddle):
    before_last_part(monkeypatch, lambda: meddle(folder))
    with pytest.raises(ValueError, match=r"changed or deleted.*Run the same command again"):
        play(out=folder)
    with pytest.raises(ValueError, match=r"no run|unfinished"):
        hilo.load(folder)
    assert_same_run(play(out=folder), play())


@pytest.mark.parametrize("finished", [True, False])
@pytest.mark.parametrize("parts", ["games/part-0000000-*", "*/part-0000002-*", "*/*"])
def test_another_runs_parts_are_never_taken_for_its_own(
    folder, tmp_path, monkeypatch, finished, parts
):
    play(seed=2, out=tmp_path / "other")
    play(out=folder) if finished else unfinished(monkeypatch, folder)
    for part in (tmp_path / "other").glob(parts):
        shutil.copy(part, folder / part.parent.name)
    with pytest.raises(ValueError, match=r"does not belong|unfinished"):
        hilo.load(folder)
    play(out=folder)
    assert_same_run(hilo.load(folder), play())


def test_a_part_cannot_stand_in_for_another(folder, monkeypatch):
    unfinished(monkeypatch, folder)
    for part in list(folder.glob("*/part-0000001-*")):
        shutil.copy(part, part.with_name(part.name.replace("-0000001-", "-0000002-")))
    assert_same_run(play(out=folder), play())


def test_the_order_of_parts_in_the_manifest_does_not_matter(folder):
    play(out=folder)
    manifest = json.loads((folder / "manifest.json").read_text())
    manifest["parts"] = dict(reversed(manifest["parts"].items()))
    (folder / "manifest.json").write_text(json.dumps(manifest))
    assert_same_run(hilo.load(folder), play())


def test_out_accepts_a_saved_run_that_has_the_rows_planned(folder):
    play(trace=True).save(folder)
    tables = ["games", "seats", "piles", "calls", "drinks"]
    assert_same_run(play(seed=None, trace=True, out=folder), play(trace=True), tables)


@pytest.mark.parametrize(
    "edit",
    [
        lambda games: games.isetitem(1, games.calls + 1),
        lambda games: games.isetitem(0, games.game.to_numpy()[::-1]),
        lambda games: games.pop("won"),
        lambda games: games.insert(0, "notes", [[1]] * 30),
        lambda games: setattr(games, "columns", games.columns.str.upper()),
        lambda games: setattr(games, "index", games.sips.rename("id")),
    ],
)
def test_out_refuses_a_saved_run_that_was_edited_and_leaves_it(folder, edit):
    run = play(out=folder)
    edit(run.games)
    run.save(folder)
    with pytest.raises(ValueError, match=r"games table .* edited .* Choose another folder"):
        play(out=folder)
    assert hilo.load(folder).games.astype(str).equals(run.games.astype(str))


@pytest.mark.parametrize("lost", ["piles/*", "seats/*", "games/part-0000001-*"])
def test_out_never_overwrites_an_edit_in_a_saved_run_that_is_damaged(folder, monkeypatch, lost):
    monkeypatch.setattr("hilo.runs.run.ROWS_PER_PIECE", 20)
    run = play()
    run.games["mine"] = 1
    run.save(folder)
    for part in folder.glob(lost):
        part.unlink()
    before = contents(folder)
    with pytest.raises(ValueError, match=r"games table .* edit"):
        play(out=folder)
    assert contents(folder) == before


def test_out_never_overwrites_a_part_that_was_edited_in_place(folder):
    play(out=folder)
    part = min(folder.glob("games/*"))
    pd.read_parquet(part).assign(mine=1).to_parquet(part)
    before = contents(folder)
    with pytest.raises(ValueError, match=f"{part.name}, which another program"):
        play(out=folder)
    assert contents(folder) == before
    part.unlink()
    assert_same_run(play(out=folder), play())


def test_out_refuses_a_saved_run_whose_rows_were_renumbered(folder):
    run = play()
    run.games.index += 1
    run.save(folder)
    with pytest.raises(ValueError, match=r"games table .* edited"):
        play(out=folder)


def test_out_says_when_only_the_trace_differs(folder):
    play(out=folder)
    with pytest.raises(ValueError, match=r"with trace False, not True\."):
        play(out=folder, trace=True)


@pytest.mark.parametrize("state", ["finished", "unfinished"])
@pytest.mark.parametrize("own_code", ["player", "rule"])
def test_out_checks_every_part_that_a_users_code_played(folder, monkeypatch, state, own_code):
    """The edit changes only the second of the three parts."""
    edited, changed_now = False, False
    play_part = Plan.play

    def play_with_edit(plan, games):
        nonlocal changed_now
        changed_now = edited and games.start == 10
        return play_part(plan, games)

    def call(view):
        return (view.below, view.above) if changed_now else (view.above, view.below)

    rule = hilo.HouseRule("Ours", cost=lambda turn: turn.cost + changed_now)
    own = (
        {"table": [hilo.Player("me", call)]}
        if own_code == "player"
        else {"rules": BEAT.house(rule)}
    )
    monkeypatch.setattr(Plan, "play", play_with_edit)
    play(out=folder, **own) if state == "finished" else unfinished(monkeypatch, folder, **own)
    before = contents(folder)
    edited = True
    with pytest.raises(ValueError, match="holds a different run"):
        play(out=folder, **own)
    assert contents(folder) == before
    edited = False
    assert_same_run(play(out=folder, **own), play(**own))


@pytest.mark.parametrize("state", ["finished", "saved", "unfinished", "first part lost"])
@pytest.mark.parametrize("built_in", [True, False])
def test_out_refuses_rows_that_a_changed_player_would_not_play(
    folder, monkeypatch, state, built_in
):
    player = CASUAL if built_in else hilo.Player("me", CASUAL.call)
    if state in ("finished", "saved"):
        play(table=[player]).save(folder) if state == "saved" else play(table=[player], out=folder)
    else:
        unfinished(monkeypatch, folder, table=[player])
    for part in folder.glob("*/part-0000000-*") if state == "first part lost" else ():
        part.unlink()
    before = contents(folder)
    with monkeypatch.context() as edit:
        edit.setitem(vars(player), "call", lambda view: (view.below, view.above))
        with pytest.raises(ValueError, match="holds a different run"):
            play(table=[player], out=folder)
    assert contents(folder) == before
    assert_same_run(play(table=[player], out=folder), play(table=[player]))


@pytest.mark.parametrize("stray", ["{0} (1).parquet", "{0}.parquet.bak", "old/{0}.parquet"])
def test_a_stray_parquet_file_among_a_tables_parts_is_named_and_left(folder, stray):
    play(out=folder)
    part = next(folder.glob("games/*"))
    copy = part.parent / stray.format(part.stem)
    copy.parent.mkdir(exist_ok=True)
    shutil.copy(part, copy)
    assert len(pd.read_parquet(folder / "games")) == 40
    for attempt in (hilo.load, lambda folder: play(out=folder)):
        with pytest.raises(ValueError, match=re.escape(copy.name)):
            attempt(folder)
    copy.rename(folder / copy.name)
    assert_same_run(hilo.load(folder), play())


def test_a_players_base_and_habits_are_part_of_the_run(folder):
    def tipsy(base="casual", **habits):
        return [hilo.Player.like(base, "tipsy", **{"slips": 0.2} | habits)]

    assert_same_run(play(table=tipsy(), out=folder), play(table=tipsy(), out=folder))
    for other in (tipsy("counter"), tipsy(slips=0.3), tipsy(never_passes=True)):
        with pytest.raises(ValueError, match=r"different run, with players who are .*slips"):
            play(table=other, out=folder)


@pytest.mark.parametrize(
    "litter",
    [".ipynb_checkpoints/manifest-checkpoint.json", "games/.DS_Store", "Thumbs.db", "desktop.ini"],
)
def test_litter_stops_neither_resuming_nor_saving(folder, monkeypatch, litter):
    unfinished(monkeypatch, folder)
    (folder / litter).parent.mkdir(exist_ok=True)
    (folder / litter).write_text("litter")
    assert_same_run(play(out=folder), play())
    play(seed=2).save(folder)
    assert hilo.load(folder).seed == 2


def test_out_needs_only_its_own_folder_to_be_writable(folder, monkeypatch):
    folder.mkdir()
    monkeypatch.setattr(os, "access", lambda path, mode: path != folder.parent)
    beside = []
    before_last_part(monkeypatch, lambda: beside.extend(folder.parent.iterdir()))
    assert_same_run(play(out=folder), play())
    assert beside == [folder]
