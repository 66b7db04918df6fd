"""Any measure, over any rule sets."""

import numbers
from collections.abc import Callable, Mapping
from concurrent.futures import Executor
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from hilo import defaults
from hilo.inputs import InputError
from hilo.players import seat_players
from hilo.rules import SETTINGS, Rules
from hilo.runs.plan import MAX_MEMORY, Plan, Seats, check_seed
from hilo.runs.run import Run
from hilo.runs.runner import Runner, require_room
from hilo.storage.cache import Cache, open_cache
from hilo.sweeps.jobs import Variants, gather, named, workers_for

Measure = Callable[[Run], Any]

_OUR_LABELS = {"game", "evening", "seat", "measure", "length", "cards_seen", "piles_open"}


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
    workers: how many processes to use. By default, one for each core if there is much to play
        and all the players are hilo's own, and otherwise this process alone.
    cache: a folder. The results of hilo's own measures are kept there. For a measure of your own
        the runs are kept, and it is applied afresh.

    The result has `variant`, a column for each setting that differs, and then the measure's
    columns. A number goes under `value`, a dict or Series gives one row, and a DataFrame its rows,
    with its index as columns, unless that only numbers them.
    """
    if not callable(measure):
        raise InputError(f"measure must be a function of a run, not {measure!r}.")
    store, rule_sets = open_cache(cache, seed), named(variants)
    seated, seed = seat_players(rule_sets[0][1], table), check_seed(seed)
    if (games is None) == (evenings is None):
        raise InputError("Give one of games= and evenings=, as in evenings=1_000.")
    if games is not None and calls is not None:
        raise InputError("calls is the length of an evening, so it goes with evenings=.")
    plans = [
        Plan.games(rules, seated, games or 0, seed, trace)
        if evenings is None
        else Plan.evenings(
            rules, seated, evenings, defaults.CALLS if calls is None else calls, seed, trace
        )
        for _, rules in rule_sets
    ]

    def runner_for(todo: list[Plan]) -> Runner:
        unplayed = [plan for plan in todo if not ((at := store.run_path(plan)) and at.exists())]
        for plan in unplayed:
            require_room(plan)
        count = workers_for(unplayed) if workers is None else workers
        if workers is None and count > 1:  # each holds a whole run
            count = min(count, max(MAX_MEMORY // max(plan.memory for plan in todo), 1))
        return Runner(count, executor, progress)

    def check(frame: pd.DataFrame) -> None:
        _require_distinct([*labels, *frame])

    labels, work = _labels(rule_sets), partial(_measured, measure=measure)
    if not store.result_path(work, plans[0]):  # the measure is a user's, so the runs are kept
        work = partial(work, cache=store)
    stacked = pd.concat(dict(enumerate(gather(work, plans, store, runner_for, check))))
    check(stacked)
    return labels.join(stacked.droplevel(1), how="right").reset_index(drop=True)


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
    return _as_rows(measure((cache or Cache(None)).run(plan, Runner(progress=False))))


def _as_rows(result: Any) -> pd.DataFrame:
    if isinstance(result, numbers.Number | np.bool_) or result is pd.NA:
        return pd.DataFrame({"value": [np.nan if result is pd.NA else result]})
    if isinstance(result, Mapping | pd.Series):
        keys, values = list(result.keys()), [value for _, value in result.items()]
        result = pd.DataFrame([values], columns=keys)
    if not isinstance(result, pd.DataFrame):
        raise InputError(
            "A measure must return a number, a dict, a Series or a DataFrame, not "
            f"{type(result).__name__}."
        )
    result = result.set_axis([_flat(column) for column in result.columns], axis=1)
    result = result.reset_index(drop=_only_numbers_rows(result), allow_duplicates=True)
    _require_distinct(list(result))
    return result


def _only_numbers_rows(frame: pd.DataFrame) -> bool:
    """Whether the index is pandas' default, or what a filter left of it in one of hilo's tables."""
    index = frame.index
    counts = isinstance(index, pd.RangeIndex) and index.equals(pd.RangeIndex(len(index)))
    filtered = index.dtype.kind == "i" and bool(_OUR_LABELS & set(frame))
    return index.name is None and (counts or filtered or not len(index))


def _flat(column: Any) -> Any:
    return " ".join(map(str, column)).strip() if isinstance(column, tuple) else column


def _require_distinct(columns: list[Any]) -> None:
    if clashes := [name for place, name in enumerate(columns) if name in columns[:place]]:
        raise InputError(
            f"The result would have two columns named {clashes[0]!r}. Have the measure use "
            "another name than `variant` and the settings that differ, and each only once."
        )
