"""Applies one function to many plans, using the cache and, where it pays, worker processes."""

from collections.abc import Callable, Iterable

import pandas as pd

from hilo import workers
from hilo.runs.plan import Plan
from hilo.storage.cache import Cache
from hilo.storage.cache_key import is_built_in
from hilo.workers.runner import Runner

Work = Callable[[Plan], pd.DataFrame]

_CARDS_WORTH_WORKERS = 40_000_000  # with fewer to play, starting workers costs more than it saves


def gather(
    work: Work,
    plans: Iterable[Plan],
    cache: Cache,
    runner: Runner | None = None,
    check: Callable[[pd.DataFrame], None] | None = None,
) -> list[pd.DataFrame]:
    """`work(plan)` for each plan, in order.

    runner: where to do the work that is not in the cache. By default, `default_workers` decides.
    check: is given each new result as it arrives, so that it can refuse one early.
    """
    plans = list(plans)
    results = [cache.get(work, plan) for plan in plans]
    missing = {index: plan for index, plan in enumerate(plans) if results[index] is None}
    tasks = list(missing.values())
    if runner is None:
        runner = Runner(default_workers(work, tasks))
    with runner.map(
        work,
        tasks,
        "simulations",
        done=len(plans) - len(tasks),
        if_interrupted=_what_is_kept(plans, cache),
    ) as new_results:
        for index, result in zip(missing, new_results, strict=True):
            if check is not None:
                check(result)
            cache.put(result, work, plans[index])
            results[index] = result
    return results


def default_workers(work: Work, plans: list[Plan]) -> int:
    """How many processes to use when the user has not said.

    A user's measure, player or rule always stays in their process. It may depend on state that a
    worker would lack, and the answer must not change with the size of the job.
    """
    cards = sum(plan.count * (plan.calls or plan.rules.cards) for plan in plans)
    if cards > _CARDS_WORTH_WORKERS and is_built_in(work, *plans):
        return workers.cores()
    return 1


def _what_is_kept(plans: list[Plan], cache: Cache) -> str:
    """After Ctrl-C, the sentence that follows the count of finished simulations."""
    cacheable = [is_built_in(plan) for plan in plans]
    if not any(cacheable):
        return "None is kept, because players and rules of your own are always played afresh."
    if cache.folder is None:
        return "None is kept without cache=."
    if all(cacheable):
        return f"Those are kept in {cache.folder}."
    return f"Any with a player or rule of your own is not kept. The rest are in {cache.folder}."
