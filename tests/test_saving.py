import json
import os
import subprocess
import sys

import pandas as pd
import pytest
from helpers import BEAT, FOUR, HIGHER, assert_same_run

import hilo
from hilo.files import write_whole

ALL = ("games", "seats", "piles", "calls", "drinks")


@pytest.fixture
def old():
    return hilo.simulate(BEAT.house("post"), ["counter", "casual"], games=200, seed=1, trace=True)


@pytest.fixture
def new():
    return hilo.simulate(HIGHER, FOUR, games=100, seed=2)


@pytest.fixture
def saved(old, tmp_path):
    folder = tmp_path / "café {a} [b]" / "run"
    old.save(folder)
    return folder


def test_a_saved_run_comes_back_whole(old, saved):
    loaded = hilo.load(saved)
    assert_same_run(old, loaded, ALL)
    assert (loaded.rules, loaded.table, loaded.seed) == (old.rules, ["counter", "casual"], 1)
    for table in ALL:
        pd.testing.assert_frame_equal(pd.read_parquet(saved / table), getattr(old, table))


def test_evenings_exhibits_and_users_players_are_saved_too(tmp_path):
    rules = HIGHER.house("right-call-clears", allow_prohibited=True)
    run = hilo.simulate_evenings(rules, [hilo.Player("<b>é</b>", lambda view: (1, 0))], evenings=5)
    run.save(tmp_path)
    assert_same_run(run, hilo.load(tmp_path), ["seats"])
    assert hilo.load(tmp_path).rules == rules != HIGHER
    assert "&lt;b&gt;é" in run._repr_html_()


def test_save_replaces_an_earlier_run(new, saved):
    new.save(saved)
    hilo.load(saved).save(saved)
    assert_same_run(new, hilo.load(saved))
    assert [path.name for path in saved.parent.iterdir()] == ["run"]
    assert not (saved / "calls").exists()


def test_what_replaces_a_run_or_a_file_is_open_to_the_same_people(new, saved, monkeypatch):
    def modes():
        paths = [saved, saved / "manifest.json", saved / "seats", part(saved)]
        return [path.stat().st_mode & 0o7777 for path in paths]

    for path in [saved, *saved.rglob("*")]:
        path.chmod(0o2700 if path == saved else 0o750 if path.is_dir() else 0o640)
    drafts = []
    monkeypatch.setattr(
        os, "fsync", lambda _: drafts.extend(map(os.stat, saved.parent.glob(".*g")))
    )
    new.save(saved)
    assert modes() == [0o2700, 0o640, 0o750, 0o640]
    assert {draft.st_mode & 0o777 for draft in drafts} == {0o700}
    write_whole(saved / "manifest.json", b"")
    assert modes()[1] == 0o640


@pytest.mark.parametrize("folder", ["~no-such-user/run", "a\0b", 7])
def test_a_path_that_leads_nowhere_is_refused(new, folder):
    for attempt in (new.save, hilo.load, lambda out: hilo.simulate(BEAT, FOUR, out=out)):
        with pytest.raises(ValueError, match=r"Cannot find|path of a folder"):
            attempt(folder)


def test_a_column_made_the_index_is_saved_too(old, tmp_path):
    old.games.index = old.games.pop("game")
    old.save(tmp_path)
    assert hilo.load(tmp_path).games.index.name == "game"


@pytest.mark.parametrize("index", [range(200), range(1, 201), range(0, 400, 2)])
def test_a_renumbered_table_keeps_its_numbers(tmp_path, monkeypatch, index):
    monkeypatch.setattr("hilo.runs.run.ROWS_PER_PIECE", 150)
    run = hilo.simulate(BEAT.replace(piles=1), ["casual"], games=200, seed=1)
    run.games.index = index
    run.save(tmp_path)
    assert list(hilo.load(tmp_path).games.index) == list(index)


@pytest.mark.filterwarnings("ignore:The DataFrame has column names of mixed type")
def test_a_column_named_by_a_number_is_saved(old, tmp_path):
    old.games[7] = 1
    old.save(tmp_path)
    assert hilo.load(tmp_path).games["7"].sum() == 200


def test_a_table_is_read_only_when_asked_for(old, saved):
    loaded = hilo.load(saved)
    next((saved / "piles").iterdir()).unlink()
    assert_same_run(old, loaded, ["games"])
    with pytest.raises(ValueError, match=r"piles/part.* has gone"):
        _ = loaded.piles


@pytest.mark.parametrize("step", range(7))
def test_an_interrupted_save_loses_nothing(old, new, saved, step, monkeypatch):
    steps = iter(range(99))

    def interrupted(move):
        def maybe(*paths):
            if next(steps) == step:
                raise KeyboardInterrupt
            return move(*paths)

        return maybe

    for name in ("rename", "replace"):
        monkeypatch.setattr(os, name, interrupted(getattr(os, name)))
    with pytest.raises(KeyboardInterrupt):
        new.save(saved)
    assert_same_run(old, hilo.load(saved), ALL)
    assert [path.name for path in saved.parent.iterdir()] == ["run"]


@pytest.mark.slow
def test_a_save_killed_between_its_two_renames_loses_nothing(old, saved):
    script = """
import hilo, os, sys
rename = os.rename
os.rename = lambda *paths: (rename(*paths), os._exit(9))
hilo.simulate(hilo.HIGHER_OR_LOWER, ["casual"], games=5).save(sys.argv[1])
"""
    assert subprocess.run([sys.executable, "-c", script, saved]).returncode == 9
    assert_same_run(old, hilo.load(saved), ALL)


def part(folder):
    return next((folder / "seats").iterdir())


def edit_manifest(folder, **changes):
    manifest = folder / "manifest.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | changes))


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda folder: part(folder).unlink(), "damaged: seats/part.* is missing"),
        (lambda folder: part(folder).write_bytes(b"PAR1"), "damaged: seats/part.* wrong size"),
        (
            lambda folder: part(folder).write_bytes(part(folder).read_bytes()[::-1]),
            "damaged.*checksum",
        ),
        (lambda folder: (folder / "manifest.json").unlink(), "damaged: manifest.json is missing"),
        (lambda folder: (folder / "manifest.json").write_text("[1"), "damaged.*cannot be read"),
        (lambda folder: edit_manifest(folder, seed=5), "damaged.*has been changed"),
        (lambda folder: edit_manifest(folder, format_version=99), "newer format 99"),
    ],
)
def test_a_bad_run_is_refused_by_name(saved, damage, message):
    damage(saved)
    with pytest.raises(ValueError, match=f"café.*{message}"):
        _ = hilo.load(saved).seats


def test_there_may_be_no_run(tmp_path):
    with pytest.raises(ValueError, match="no run in"):
        hilo.load(tmp_path / "nothing")


@pytest.mark.parametrize("stranger", ["notes.txt", "games/mine.csv", "photos/a.jpg"])
def test_a_run_with_anything_else_in_it_is_never_overwritten(old, new, saved, stranger):
    (saved / stranger).parent.mkdir(exist_ok=True)
    (saved / stranger).write_text("mine")
    with pytest.raises(ValueError, match="no part of a run"):
        new.save(saved)
    assert (saved / stranger).read_text() == "mine"
    assert_same_run(old, hilo.load(saved))


def test_another_programs_files_are_never_overwritten(new, tmp_path):
    (tmp_path / "manifest.json").write_text('{"name": "my app"}')
    for attempt in (new.save, lambda folder: hilo.simulate(BEAT, FOUR, games=5, out=folder)):
        with pytest.raises(ValueError, match="no part of a run"):
            attempt(tmp_path)
        with pytest.raises(ValueError, match="is a file"):
            attempt(tmp_path / "manifest.json")
    assert (tmp_path / "manifest.json").read_text() == '{"name": "my app"}'


@pytest.mark.slow
def test_reading_a_run_starts_no_thread_that_could_abort_the_exit(tmp_path):
    hilo.simulate(BEAT, FOUR, games=1_000, seed=1).save(tmp_path)
    program = (
        "import hilo, psutil, sys; threads = psutil.Process().num_threads; before = threads();"
        "hilo.load(sys.argv[1]).piles; print(threads() - before)"
    )
    assert subprocess.check_output([sys.executable, "-c", program, tmp_path]).strip() == b"0"
