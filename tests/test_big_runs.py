"""Workers, executors, writing straight to disk, and every way of being cut short."""

import errno
import importlib
import multiprocessing.connection
import os
import signal
import sys
import threading
import time
import traceback
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial

import cloudpickle
import psutil
import pytest
from distributed import Client, LocalCluster
from helpers import BEAT, FOUR, HIGHER, ROOT, assert_same_run, is_alive, running, wait_for

import hilo
from hilo import measures
from hilo.cli import main
from hilo.workers.runner import Runner

pytestmark = pytest.mark.slow

GAMES = 250_000  # three parts
SMALL = BEAT.replace(ranks=5, suits=2, piles=3)


def dice_table():
    """Defined inside a function, like a notebook's players, so plain pickle cannot carry it."""
    return [hilo.Player("dice", lambda view: (view.random.random(view.tops.shape), 0.5)), "counter"]


@pytest.fixture(scope="module")
def expected():
    return hilo.simulate(SMALL, dice_table(), games=GAMES, seed=1)


def test_workers_give_the_same_rows(expected, tmp_path, capsys):
    assert_same_run(expected, hilo.simulate(SMALL, dice_table(), games=GAMES, seed=1, workers=2))
    assert_same_run(
        expected, hilo.simulate(SMALL, dice_table(), games=GAMES, seed=1, workers=2, out=tmp_path)
    )
    evenings = (
        hilo.simulate_evenings(
            SMALL.house("again"), dice_table(), evenings=130_000, calls=9, seed=1, workers=n
        )
        for n in (1, 2)
    )
    assert_same_run(*evenings, ["seats"])
    assert not capsys.readouterr().err  # so the workers did play


@pytest.mark.parametrize(
    "pool",
    [ThreadPoolExecutor, lambda n: ProcessPoolExecutor(n, multiprocessing.get_context("spawn"))],
)
def test_any_executor_gives_the_same_rows_and_stays_open(expected, pool):
    with pool(2) as executor:
        assert_same_run(
            expected, hilo.simulate(SMALL, dice_table(), games=GAMES, seed=1, executor=executor)
        )
        assert executor.submit(abs, -1).result() == 1


def test_a_dask_cluster_gives_the_same_rows(expected, tmp_path):
    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "processes": True}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, **local) as cluster,
        Client(cluster) as client,
    ):
        for out in (None, tmp_path):
            executor = client.get_executor(pure=False)
            assert_same_run(
                expected,
                hilo.simulate(SMALL, dice_table(), games=GAMES, seed=1, executor=executor, out=out),
            )


@pytest.mark.parametrize("workers", [1, 2])
def test_an_error_in_a_player_keeps_its_traceback(workers):
    def my_clever_call(view):
        return 1 / 0

    with pytest.raises(ZeroDivisionError) as caught:
        hilo.simulate(SMALL, [hilo.Player("me", my_clever_call)], games=GAMES, workers=workers)
    assert "in my_clever_call" in "".join(traceback.format_exception(caught.value))


MINE = """
import functools
import hilo
from {name}_settings import habits, limits

BIAS = 0

def call(view):
    return view.above + BIAS, view.below + limits.BIAS

class Habit:
    def __call__(self, view):
        return call(view)

def importing(view):
    from {name}_settings import limits
    return view.above, view.below + limits.BIAS

def importing_later(view):
    import {name}_unused
    return view.above, view.below

@functools.cache
def cached_bias():
    return BIAS

def cost(turn):
    return turn.cost + limits.BIAS

def long_piles(run):
    return (run.games.longest_pile > BIAS + limits.BIAS).mean()
"""
RELATIVE_IMPORT = """
def call(view):
    from .json import BIAS
    return view.above + BIAS, view.below
"""


@pytest.fixture
def mine(tmp_path, monkeypatch):
    """A user's module, and a package that it uses, with a value of each changed since import."""
    name = f"mine_{os.urandom(4).hex()}"
    (tmp_path / f"{name}.py").write_text(MINE.format(name=name))
    (tmp_path / f"{name}_settings").mkdir()
    (tmp_path / f"{name}_settings/limits.py").write_text("BIAS = 0")
    (tmp_path / f"{name}_settings/habits.py").write_text(RELATIVE_IMPORT)
    (tmp_path / f"{name}_settings/json.py").write_text("BIAS = 2")
    (tmp_path / f"{name}_unused.py").touch()
    monkeypatch.syspath_prepend(tmp_path)
    module = importlib.import_module(name)
    module.BIAS, module.limits.BIAS = 1, 3
    return module


def test_a_users_modules_reach_the_workers_as_they_stand(mine, monkeypatch):
    def swept(workers):
        def measure(run):
            import colorsys  # noqa: F401, a standard module, which is not imported yet

            return {"long": long_piles(run), "sips": run.games.sips.sum(), "process": os.getpid()}

        monkeypatch.delitem(sys.modules, "colorsys", raising=False)
        return hilo.sweep(measure, rule_sets, table, games=50, seed=1, workers=workers)

    long_piles = mine.long_piles
    table = [hilo.Player("a", mine.call), hilo.Player("b", mine.Habit())]
    rule_sets = [SMALL, BEAT.house(hilo.HouseRule("Ours", cost=mine.cost))]
    here, there = swept(1), swept(2)
    assert os.getpid() not in set(there.process)
    assert here.drop(columns="process").equals(there.drop(columns="process"))
    mine.BIAS = mine.limits.BIAS = 0
    assert not (here[["long", "sips"]] == swept(1)[["long", "sips"]]).all().any()
    assert not cloudpickle.list_registry_pickle_by_value()


@pytest.mark.parametrize(
    "hindrance", ["an import", "a first import", "a relative import", "functools.cache", "a lock"]
)
def test_what_cannot_reach_a_worker_as_it_stands_is_played_here(mine, hindrance, capsys):
    bias, lock = mine.cached_bias, threading.Lock()
    call = {
        "an import": mine.importing,
        "a first import": mine.importing_later,
        "a relative import": mine.habits.call,
        "functools.cache": lambda view: (view.above + 3 * bias(), view.below),
        "a lock": lambda view: (view.above + lock.locked(), view.below),
    }[hindrance]
    sweep = partial(hilo.sweep, measures.summary, [SMALL, BEAT], [hilo.Player("me", call)], seed=1)
    assert sweep(games=50, workers=2).equals(sweep(games=50, workers=1))
    assert "runs in this process" in capsys.readouterr().err


def test_out_takes_the_folders_seed_and_refuses_a_different_run(tmp_path):
    first = hilo.simulate(BEAT, FOUR, games=100, out=tmp_path)
    assert hilo.simulate(BEAT, FOUR, games=100, out=tmp_path).seed == first.seed
    impostor = hilo.Player("casual", lambda view: (1, 0))
    for change in [
        {"seed": first.seed + 1},
        {"games": 101},
        {"rules": HIGHER},
        {"table": [impostor] * 4},
        {"trace": True},
    ]:
        with pytest.raises(ValueError, match="holds a different run"):
            hilo.simulate(**{"rules": BEAT, "table": FOUR, "games": 100, "out": tmp_path} | change)
    assert_same_run(first, hilo.load(tmp_path))


@pytest.mark.parametrize("writer", ["save", "out"])
def test_out_repairs_a_damaged_run_however_it_was_written(expected, tmp_path, writer):
    def write():
        return hilo.simulate(SMALL, dice_table(), games=GAMES, seed=1, out=tmp_path)

    expected.save(tmp_path) if writer == "save" else write()
    sorted(tmp_path.glob("piles/*"))[-1].write_bytes(b"")
    assert_same_run(expected, write())


def finished_parts(folder):
    whole = {path.name.split("-")[1] for path in folder.glob("piles/*")}  # the last table written
    return {
        path: path.stat().st_mtime_ns
        for path in folder.glob("*/*")
        if path.name.split("-")[1] in whole
    }


def assert_resumes(folder, resume, expected):
    kept = finished_parts(folder)
    assert kept
    with pytest.raises(ValueError, match="unfinished"):
        hilo.load(folder)
    resume()
    assert kept.items() <= finished_parts(folder).items()
    assert {path.name for path in folder.iterdir()} == {"manifest.json", "games", "seats", "piles"}
    assert_same_run(expected, hilo.load(folder))


def test_a_full_disk(expected, tmp_path, monkeypatch):
    def write():
        hilo.simulate(SMALL, dice_table(), games=GAMES, seed=1, out=tmp_path)

    def fsync(_):
        if len(list(tmp_path.glob("*/*"))) >= 4:
            raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", fsync)
        with pytest.raises(OSError, match="No space"):
            write()
    assert_resumes(tmp_path, write, expected)


@pytest.fixture(scope="module")
def long_run():
    return hilo.simulate(SMALL, ["casual"], games=400_000, seed=1)


@pytest.mark.parametrize(
    ("fault", "status", "message"),
    [
        (lambda process: os.killpg(process.pid, signal.SIGINT), 130, "Interrupted"),
        (lambda process: process.kill(), -9, ""),
        (
            lambda process: max(process.children(), key=lambda p: p.cpu_times().user).kill(),
            1,
            "A worker died",
        ),
    ],
    ids=["ctrl-c", "kill", "dead worker"],
)
def test_a_run_cut_short_resumes_and_leaves_no_worker(long_run, tmp_path, fault, status, message):
    command = [
        "simulate",
        "beat-the-deck",
        *("--set=ranks=5", "--set=suits=2", "--set=piles=3"),
        "--table=casual",
        "--games=400000",
        "--workers=2",
        f"--out={tmp_path}",
    ]
    program = [ROOT / "tests/stalling.py"]
    with running(*command, "--seed=1", program=program) as process:
        wait_for(lambda: finished_parts(tmp_path))
        family = process.children(recursive=True)
        fault(process)
        errors = process.communicate(timeout=60)[1]
        wait_for(lambda: not any(map(is_alive, family)))
    assert process.returncode == status
    assert message in errors
    assert "Traceback" not in errors
    assert_resumes(tmp_path, lambda: main(command), long_run)


def test_stopping_with_tasks_still_waiting_is_quiet(monkeypatch, tmp_path):
    """loky's thread can die if it is stopped with room in its queue, and tasks to fill it."""

    def linger(_):
        (tmp_path / str(os.getpid())).touch()
        time.sleep(600)

    failures = []
    monkeypatch.setattr(threading, "excepthook", failures.append)
    with pytest.raises(KeyboardInterrupt), Runner(2).map(linger, range(50), "tasks"):
        wait_for(lambda: len(list(tmp_path.iterdir())) == 2)
        workers = [psutil.Process(int(path.name)) for path in tmp_path.iterdir()]
        raise KeyboardInterrupt
    assert not failures
    assert not any(map(is_alive, workers))


def is_worker(process):
    return "popen_loky" in " ".join(process.cmdline())


def test_ctrl_c_while_the_workers_are_starting_is_quiet():
    with running("simulate", "beat-the-deck", "--games=5000000", "--workers=2") as process:
        wait_for(lambda: any(map(is_worker, process.children())))
        os.killpg(process.pid, signal.SIGINT)
        errors = process.communicate(timeout=60)[1]
    assert process.returncode == 130
    assert len(errors.splitlines()) == 1


def test_a_worker_that_dies_halfway_through_its_answer_is_noticed():
    def die_while_answering(task):
        if task:
            time.sleep(60)

        def send_half(pipe, message):
            os.write(pipe.fileno(), bytes(message)[: len(message) // 2])
            os._exit(1)

        multiprocessing.connection.Connection._send = send_half

    with (
        pytest.raises(ChildProcessError, match="A worker died"),
        Runner(2).map(die_while_answering, [0, 1], "tasks") as results,
    ):
        list(results)
