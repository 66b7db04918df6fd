"""Any measure, over any rule sets."""

import numbers
from collections.abc import Callable, Mapping
from concurrent.futures import Executor
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from hilo.rules import SETTINGS, Rules
from hilo.runs import parallel
from hilo.runs.cache import Cache, open_cache
from hilo.runs.plan import Plan, Seats, check_seed
from hilo.runs.run import Run
from hilo.runs.runner import MAX_MEMORY, Runner
from hilo.runs.simulate import played
from hilo.sweeps.jobs import Variants, finished, named, require_room

Measure = Callable[[Run], Any]


def sweep(
    measure: Measure,
    variants: Variants,
    table: Seats,
    *,
    games: int | None = None,
    evenings: int | None = None,
    seed: int | None = None,
    calls: int | None = None,
    trace: bool = False,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: bool | None = None,
    cache: str | Path | None = None,
) -> pd.DataFrame:
    """Play each rule set on the same deals, and apply `measure`, any function of a run, to it.

    variants: a list of rules, or a dict of them under names of your own.
    games, evenings: how many to play. Give one of the two. An evening has `calls` calls, or 300.
    workers: how many processes to use. By default, one for each core.
    cache: a folder. The results of hilo's own measures are kept there. For a measure of your own
        the runs are kept, and it is applied afresh.

    The result has `variant`, a column for each setting that differs, and then the measure's
    columns. A number goes under `value`, a dict or Series gives one row, and a DataFrame its rows.
    """
    if not callable(measure):
        raise ValueError(f"measure must be a function of a run, not {measure!r}.")
    store, rule_sets = open_cache(cache, seed), named(variants)
    plan = _planner(table, games, evenings, calls, check_seed(seed), trace)
    plans = [plan(rules) for _, rules in rule_sets]
    largest = max(plans, key=lambda plan: plan.memory)
    require_room(largest, largest.memory)
    if workers is None:
        workers = min(parallel.cores(), MAX_MEMORY // largest.memory)
    runner = Runner(workers, executor, progress)

    labels = _labels(rule_sets)
    own_measure = store and store.keeps(_measured, plans[0], measure)
    work = _measured if own_measure else partial(_measured, cache=store)
    jobs, rows = [(plan, measure) for plan in plans], {}
    with finished(work, jobs, "rule sets", store, lambda _: runner) as results:
        for number, frame in results:
            _require_distinct([*labels, *frame])
            rows[number] = frame
    stacked = pd.concat(dict(sorted(rows.items()))).droplevel(1)
    return labels.join(stacked, how="right").reset_index(drop=True)


def _planner(
    table: Seats, games: int | None, evenings: int | None, calls: int | None, seed: int, trace: bool
) -> Callable[[Rules], Plan]:
    table = list(table) if hasattr(table, "__next__") else table  # it is read once for each plan
    if evenings is not None and games is None:
        length = 300 if calls is None else calls
        return lambda rules: Plan.evenings(rules, table, evenings, length, seed, trace)
    if games is None or evenings is not None:
        raise ValueError("Give one of games= and evenings=, as in evenings=1_000.")
    if calls is not None:
        raise ValueError("calls is the length of an evening, so it goes with evenings=.")
    return lambda rules: Plan.games(rules, table, games, seed, trace)


def _labels(rule_sets: list[tuple[str, Rules]]) -> pd.DataFrame:
    """The names, and the settings that differ."""
    labels = {"variant": pd.Series([name for name, _ in rule_sets])}
    settings = [rules.settings for _, rules in rule_sets]
    for key in SETTINGS:
        values = [each.get(key) for each in settings]
        if len(set(values)) > 1:
            # pandas' nullable types keep whole numbers whole where some are missing.
            labels[key] = pd.Series(pd.array(values) if None in values else values)
    return pd.DataFrame(labels)


def _measured(plan: Plan, measure: Measure, cache: Cache | None = None) -> pd.DataFrame:
    return _as_rows(measure(cache.run(plan) if cache else played(plan)))


def _as_rows(result: Any) -> pd.DataFrame:
    if isinstance(result, numbers.Number | np.bool_) or result is pd.NA:
        return pd.DataFrame({"value": [np.nan if result is pd.NA else result]})
    if isinstance(result, Mapping | pd.Series):
        keys, values = list(result.keys()), [value for _, value in result.items()]
        result = pd.DataFrame([values], columns=keys)
    if not isinstance(result, pd.DataFrame):
        raise ValueError(
            "A measure must return a number, a dict, a Series or a DataFrame, not "
            f"{type(result).__name__}."
        )
    result = result.set_axis([_flat(column) for column in result.columns], axis=1)
    levels = [name for name in result.index.names if name is not None]
    _require_distinct([*levels, *result])
    return (result.reset_index(levels) if levels else result).reset_index(drop=True)


def _flat(column: Any) -> Any:
    return " ".join(map(str, column)).strip() if isinstance(column, tuple) else column


def _require_distinct(columns: list[Any]) -> None:
    if clashes := [name for place, name in enumerate(columns) if name in columns[:place]]:
        raise ValueError(
            f"The result would have two columns named {clashes[0]!r}. Have the measure use "
            "another name than `variant` and the settings that differ, and each only once."
        )
