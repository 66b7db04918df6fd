"""Any measure, over any rule sets."""

import numbers
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import Executor
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from hilo import defaults
from hilo.inputs import InputError
from hilo.players import Player, seat_players
from hilo.rules import SETTINGS, Rules
from hilo.runs.in_memory import require_tables_fit
from hilo.runs.on_disk import play_in_cache
from hilo.runs.plan import MAX_MEMORY, Plan, choose_seed
from hilo.runs.run import Run
from hilo.storage.cache import Cache, open_cache
from hilo.storage.cache_key import is_built_in
from hilo.storage.parquet import has_default_index
from hilo.sweeps.gather import Work, default_workers, gather
from hilo.sweeps.variants import Variants, named
from hilo.workers.runner import Runner

Measure = Callable[[Run], Any]


def sweep(
    measure: Measure,
    variants: Variants,
    table: Iterable[str | Player],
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
    workers: how many processes to use. By default, a large sweep uses every core if its measure,
        players and rules are all hilo's own. Your own code stays in this process unless you ask.
    cache: a folder. The results of hilo's own measures are stored there. For a measure of your own
        the runs are stored, and it is applied afresh.

    The result has `variant`, a column for each setting that differs, `own_rules` if those differ,
    and then the measure's columns. A number goes under `value`, and a dict or Series gives one row.
    A DataFrame gives its rows, and its index becomes columns, unless it is pandas' default from 0.
    """
    if not callable(measure):
        raise InputError(f"measure must be a function of a run, not {measure!r}.")
    store = open_cache(cache, seed)
    rule_sets = named(variants)
    plans = _plans([rules for _, rules in rule_sets], table, games, evenings, calls, seed, trace)

    if is_built_in(measure):  # `gather` caches its results, so the runs need not be stored
        work = partial(play_and_measure, measure=measure)
        unplayed = [plan for plan in plans if not store.has_result(work, plan)]
    else:
        work = partial(play_and_measure, measure=measure, run_cache=store)
        unplayed = [plan for plan in plans if not store.has_run(plan)]

    for plan in unplayed:
        require_tables_fit(plan)
    if workers is None:
        workers = _workers_that_fit(work, unplayed)

    labels = _labels(rule_sets)
    runner = Runner(workers, executor, progress)
    results = gather(work, plans, store, runner, check=partial(_require_distinct_names, labels))
    return _stack(labels, results)


def _plans(
    rule_sets: list[Rules],
    table: Iterable[str | Player],
    games: int | None,
    evenings: int | None,
    calls: int | None,
    seed: int | None,
    trace: bool,
) -> list[Plan]:
    players = seat_players(rule_sets[0], table)  # read once, since `table` may be an iterator
    seed = choose_seed(seed)  # one seed, so that all play the same deals
    if games is not None and evenings is None:
        if calls is not None:
            raise InputError("calls is the length of an evening, so it goes with evenings=.")
        return [Plan.games(rules, players, games, seed, trace) for rules in rule_sets]
    if evenings is not None and games is None:
        calls = defaults.CALLS if calls is None else calls
        return [Plan.evenings(rules, players, evenings, calls, seed, trace) for rules in rule_sets]
    raise InputError("Give one of games= and evenings=, as in evenings=1_000.")


def _workers_that_fit(work: Work, plans: list[Plan]) -> int:
    """The default number of workers, or fewer if need be, since each holds a whole run."""
    workers = default_workers(work, plans)
    if workers == 1:
        return 1
    runs_that_fit = MAX_MEMORY // max(plan.memory for plan in plans)
    return max(1, min(workers, runs_that_fit))


def play_and_measure(plan: Plan, measure: Measure, run_cache: Cache | None = None) -> pd.DataFrame:
    run = play_in_cache(plan, Runner(progress=False), run_cache or Cache(None))
    return _as_frame(measure(run))


def _as_frame(result: Any) -> pd.DataFrame:
    """What a measure returned, as a DataFrame with one level of column names."""
    if result is pd.NA:
        result = np.nan
    if isinstance(result, numbers.Number | np.bool_):
        return pd.DataFrame({"value": [result]})
    if isinstance(result, Mapping | pd.Series):
        row = [value for _, value in result.items()]
        result = pd.DataFrame([row], columns=list(result.keys()))
    if not isinstance(result, pd.DataFrame):
        raise InputError(
            "A measure must return a number, a dict, a Series or a DataFrame, not "
            f"{type(result).__name__}."
        )
    return result.set_axis([_flattened(column) for column in result.columns], axis=1)


def _flattened(column: Any) -> Any:
    """A name with several levels, such as ("sips", "max"), becomes "sips max"."""
    return " ".join(map(str, column)).strip() if isinstance(column, tuple) else column


def _labels(rule_sets: list[tuple[str, Rules]]) -> pd.DataFrame:
    """A row for each rule set: its name, and whatever differs between the rule sets."""
    labels = {"variant": pd.Series([name for name, _ in rule_sets])}
    all_settings = [rules.settings for _, rules in rule_sets]
    for key in SETTINGS:
        values = [settings.get(key) for settings in all_settings]
        if len(set(values)) > 1:
            # pandas' nullable types keep whole numbers whole where some are missing.
            labels[key] = pd.Series(pd.array(values) if None in values else values)

    own_rules = [" + ".join(rule.name for rule in rules.own_rules) for _, rules in rule_sets]
    if len(set(own_rules)) > 1:
        labels["own_rules"] = pd.Series([names or "none" for names in own_rules])
    return pd.DataFrame(labels)


def _stack(labels: pd.DataFrame, results: list[pd.DataFrame]) -> pd.DataFrame:
    """One table of all the results, in which each row starts with its rule set's labels."""
    # A filter may happen to leave the default index on some results. If it leaves row numbers on
    # any other, all keep theirs, so that the column has no gaps.
    keep_row_numbers = any(
        result.index.names == [None] and not has_default_index(result) for result in results
    )
    flat = []
    for result in results:
        drop = has_default_index(result) and not keep_row_numbers
        flat.append(result.reset_index(drop=drop, allow_duplicates=True))
        _require_distinct_names(labels, flat[-1])
    by_rule_set = pd.concat(flat, keys=range(len(flat))).droplevel(1)
    return labels.join(by_rule_set, how="right").reset_index(drop=True)


def _require_distinct_names(labels: pd.DataFrame, result: pd.DataFrame) -> None:
    index_names = [name for name in result.index.names if name is not None]
    columns = [*labels.columns, *index_names, *result.columns]
    for position, name in enumerate(columns):
        if name in columns[:position]:
            raise InputError(
                f"The result would have two columns named {name!r}. Have the measure use each name "
                "once, and neither `variant` nor the name of a setting that differs."
            )
