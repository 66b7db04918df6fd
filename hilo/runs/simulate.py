"""The two ways to ask for a run: as single games, or as evenings."""

from collections.abc import Iterable
from concurrent.futures import Executor
from pathlib import Path

from hilo import defaults
from hilo.inputs import InputError
from hilo.players import Player
from hilo.rules import Rules
from hilo.runs.in_memory import play_in_memory
from hilo.runs.on_disk import play_in_cache, play_in_folder
from hilo.runs.plan import Plan
from hilo.runs.run import Run
from hilo.storage.cache import open_cache
from hilo.storage.folder import RunFolder
from hilo.workers.runner import Runner


def simulate(
    rules: Rules,
    table: Iterable[str | Player],
    *,
    games: int | None = None,
    seed: int | None = None,
    deals: Iterable[str] | None = None,
    trace: bool = False,
    workers: int = 1,
    executor: Executor | None = None,
    out: str | Path | None = None,
    progress: bool | None = None,
    cache: str | Path | None = None,
) -> Run:
    """Play single games: `games` of them from a seed (100,000 unless stated), or the `deals` given.

    table: a player for each seat, each a built-in's name or a `Player`.
    trace: also record every call, as `run.calls`, and every drink, as `run.drinks`.
    workers, executor: how many processes to play in, or a `concurrent.futures.Executor` to play
        on. Neither changes the rows.
    out: write to this folder part by part, resuming the same run if it was cut short. A folder
        whose rows would now be played differently is refused.
    progress: whether to show a bar. By default it appears on long work.
    cache: a folder to load the run from, or else to store it in. It needs a seed. A run with a
        `Player` or a `HouseRule` of your own is always played afresh.
    """
    if deals is None:
        plan = Plan.games(rules, table, defaults.GAMES if games is None else games, seed, trace)
    elif games is None:
        plan = Plan.dealt(rules, table, deals, seed, trace)
    else:
        raise InputError("Give either games or deals, not both.")
    return _play(plan, Runner(workers, executor, progress), seed, out, cache)


def simulate_evenings(
    rules: Rules,
    table: Iterable[str | Player],
    *,
    evenings: int = defaults.EVENINGS,
    calls: int = defaults.CALLS,
    seed: int | None = None,
    trace: bool = False,
    workers: int = 1,
    executor: Executor | None = None,
    out: str | Path | None = None,
    progress: bool | None = None,
    cache: str | Path | None = None,
) -> Run:
    """Play evenings of `calls` calls each. With `trace`, every drink is recorded as `run.drinks`.

    The other arguments are those of `simulate`.
    """
    plan = Plan.evenings(rules, table, evenings, calls, seed, trace)
    return _play(plan, Runner(workers, executor, progress), seed, out, cache)


def _play(
    plan: Plan, runner: Runner, seed: int | None, out: str | Path | None, cache: str | Path | None
) -> Run:
    """`seed` is the argument as it was given. If that is None, the plan has drawn its own."""
    if out is not None and cache is not None:
        raise InputError("Give either out or cache, not both: each keeps the run in a folder.")
    if out is not None:
        return play_in_folder(plan, runner, RunFolder(out), adopt_seed=seed is None)
    if cache is not None:
        return play_in_cache(plan, runner, open_cache(cache, seed))
    return play_in_memory(plan, runner)
