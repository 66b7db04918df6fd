"""Runs saved by every release still open. `saved/` holds real ones, which must never be remade."""

import json
import shutil
from pathlib import Path

import pytest
from helpers import ALL_FOR_ONE, BEAT, DIFFERENCE, HIGHER, assert_same_run, rows

import hilo
from hilo.storage.folder import RunFolder
from hilo.storage.manifest import _checksum_of

RULES, TABLE = HIGHER.replace(ranks=4, suits=2, tie_cost=3), ["casual", "counter"]
FORMAT_1_TABLES = ["games", "seats", "piles", "calls"]


@pytest.fixture
def sample(tmp_path):
    return lambda name: shutil.copytree(Path(__file__).parent / "saved" / name, tmp_path / name)


def games(rules=RULES, **options):
    return hilo.simulate(rules, TABLE, **{"games": 12, "seed": 1, "trace": True} | options)


def evenings(**options):
    return hilo.simulate_evenings(RULES, TABLE, evenings=3, calls=20, seed=1, **options)


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*.*")}


@pytest.mark.parametrize("name", ["format-1", "format-2"])
def test_every_released_format_still_opens(sample, name):
    run = hilo.load(sample(name))
    assert run.rules == BEAT.replace(ranks=5, suits=1, piles=2)
    assert rows(run.games) == [(0, 2, 2, 4, 0, 2, 1, 0, False)]
    assert rows(run.piles) == [(0, 2, "miss", False, 1, 2)] * 2
    assert list(run.seats.player) == ["casual", "counter"]
    assert rows(run.calls[["card", "same"]]) == [(2, False), (6, False)]


def test_format_2_has_drinks(sample):
    drinks = hilo.load(sample("format-2")).drinks
    assert rows(drinks) == [(0, 1, 1, "miss", 2, 0), (0, 2, 1, "miss", 2, 0)]


@pytest.mark.parametrize("writer", ["out", "save"])
def test_format_1_opens_as_it_would_be_played_today_and_out_accepts_it(sample, writer):
    folder = sample(f"format-1-{writer}")
    before = contents(folder)
    for run in (hilo.load(folder), games(out=folder), games(out=folder, seed=None)):
        assert_same_run(run, games(), FORMAT_1_TABLES)
        with pytest.raises(AttributeError, match="Play it again"):
            _ = run.drinks
    with pytest.raises(ValueError, match="different run, with seed 1, not 2"):
        games(out=folder, seed=2)
    assert contents(folder) == before


@pytest.mark.parametrize("writer", ["out", "save"])
def test_so_do_its_evenings(sample, writer):
    folder = sample(f"format-1-evenings-{writer}")
    assert_same_run(hilo.load(folder), evenings(), ["seats"])
    assert_same_run(evenings(out=folder), evenings(), ["seats"])
    with pytest.raises(ValueError, match="different run"):
        evenings(out=folder, trace=True)


def test_an_unfinished_run_in_format_1_is_played_afresh(sample):
    folder = sample("format-1-unfinished")
    old_parts = set(folder.glob("*/*"))
    with pytest.raises(ValueError, match="unfinished"):
        hilo.load(folder)
    assert_same_run(games(out=folder, trace=False), games())
    assert not old_parts & set(folder.glob("*/*"))


def test_tables_that_were_edited_before_saving_open_as_they_were_left(sample):
    folder = sample("format-1-edited")
    with pytest.raises(ValueError, match="edited"):
        games(out=folder, trace=False)
    run = hilo.load(folder)
    assert list(run.piles) == ["game", "length", "ended", "seat", "mine"]
    assert run.games.index.name == "game"


@pytest.mark.parametrize("writer", ["out", "save"])
def test_format_1_can_be_saved_again(sample, writer):
    folder = sample(f"format-1-{writer}")
    run = hilo.load(folder)
    run.save(folder)
    assert RunFolder(folder).manifest().version == 2
    for again in (run, hilo.load(folder), games(out=folder)):
        assert_same_run(again, games(), FORMAT_1_TABLES)


def test_a_run_that_format_1_let_double_is_refused_and_then_mended(sample):
    folder = sample("format-1-out")
    manifest = json.loads((folder / "manifest.json").read_text())
    part = next(folder.glob("games/*"))
    twin = shutil.copy(part, part.with_name(part.name.replace("-0000000-", "-0000001-")))
    manifest["parts"][f"games/{twin.name}"] = twin.stat().st_size
    del manifest["checksum"]
    (folder / "manifest.json").write_text(
        json.dumps(manifest | {"checksum": _checksum_of(manifest)})
    )
    with pytest.raises(ValueError, match="not those that were planned"):
        hilo.load(folder)
    assert_same_run(games(out=folder), games(), [*FORMAT_1_TABLES, "drinks"])


def test_format_3_has_the_names_of_own_rules(sample):
    folder = sample("format-3")
    run = hilo.load(folder)
    assert run.rules.name.endswith(" + Drink the difference + All for one")
    played = RULES.house(DIFFERENCE, ALL_FOR_ONE)
    for again in (None, folder):
        assert_same_run(run, games(played, out=again), [*FORMAT_1_TABLES, "drinks"])


def test_only_a_run_with_own_rules_needs_format_3(sample, tmp_path):
    """Releases that know nothing of own rules read formats up to 2, and refuse any later one."""
    games(RULES.house(DIFFERENCE), out=tmp_path / "own")
    assert RunFolder(tmp_path / "own").manifest().version == 3

    released = RunFolder(sample("format-2")).manifest()
    run = hilo.load(tmp_path / "format-2")
    hilo.simulate(run.rules, run.table, games=1, seed=run.seed, trace=True, out=tmp_path / "plain")
    plain = RunFolder(tmp_path / "plain").manifest()
    assert (plain.version, plain.part_size) == (released.version, released.part_size)
    assert plain.description == released.description | {"deals": None}
