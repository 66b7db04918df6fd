"""What all sweeps do alike: name their rule sets, and do the work that the cache lacks."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any

import pandas as pd

from hilo.rules import PROHIBITED, Rules, require_rules
from hilo.runs import parallel
from hilo.runs.cache import Cache
from hilo.runs.plan import Plan
from hilo.runs.progress import progress
from hilo.runs.runner import MAX_MEMORY, Runner

Variants = Rules | Iterable[Rules] | Mapping[str, Rules]
Job = tuple[Any, ...]

_WORTH_WORKERS = 20_000_000  # cards; fewer are played sooner than processes start


def named(variants: Variants) -> list[tuple[str, Rules]]:
    """Each rule set with its name: its own, or its key in a dict."""
    if isinstance(variants, Mapping):
        pairs = [(str(name), require_rules(rules)) for name, rules in variants.items()]
    else:
        several = isinstance(variants, Iterable) and not isinstance(variants, str)
        listed: Any = variants if several else [variants]
        pairs = [(require_rules(rules).name, rules) for rules in listed]
    if not pairs:
        raise ValueError("Give at least one rule set, or hilo.variants() for all 56.")
    return pairs


def rankable(variants: Variants) -> list[tuple[str, Rules]]:
    pairs = named(variants)
    if any(rules.right_call_clears for _, rules in pairs):
        raise ValueError(
            f"The prohibited rule {PROHIBITED!r} is only an exhibit, and is not ranked."
        )
    return pairs


def require_room(plan: Plan, needed: int) -> None:
    """Refuse a plan for which so many bytes must be held at once."""
    if needed > MAX_MEMORY:
        raise ValueError(
            f"{plan.count:,} {plan.unit} need about {needed / 1e9:,.1f} GB here, and the limit is "
            f"{MAX_MEMORY / 1e9:g} GB. Play at most {plan.count * MAX_MEMORY // needed:,}."
        )


def gather(
    work: Callable[..., pd.DataFrame], jobs: Sequence[Job], cache: Cache | None
) -> list[pd.DataFrame]:
    """`work(*job)` for each job, on the cores that are worth starting. A job starts with a plan."""
    with finished(work, jobs, "simulations", cache, _suited) as results:
        found = dict(results)
    return [found[number] for number in range(len(jobs))]


@contextmanager
def finished(
    work: Callable[..., pd.DataFrame],
    jobs: Sequence[Job],
    unit: str,
    cache: Cache | None,
    runner_for: Callable[[list[Job]], Runner],
) -> Iterator[Iterator[tuple[int, pd.DataFrame]]]:
    """Each job's number and result: first those in the cache, then the rest as they finish."""
    kept = [cache.get(work, *job) if cache else None for job in jobs]
    todo = [(number, job) for number, job in enumerate(jobs) if kept[number] is None]
    runner = runner_for([job for _, job in todo])
    told = f"Those are kept in {cache.folder}." if cache else "None is kept without cache=."

    def each() -> Iterator[tuple[int, pd.DataFrame]]:
        yield from ((number, frame) for number, frame in enumerate(kept) if frame is not None)
        for (number, job), frame in results:
            if cache:
                cache.put(frame, work, *job)
            advance(1)
            yield number, frame

    with (
        progress(len(jobs), unit, runner.progress, len(jobs) - len(todo), told) as advance,
        parallel.results(partial(_do, work), todo, runner.workers, runner.executor) as results,
    ):
        yield each()


def _do(work: Callable[..., pd.DataFrame], numbered: tuple[int, Job]) -> pd.DataFrame:
    return work(*numbered[1])


def _suited(jobs: list[Job]) -> Runner:
    """A user's player stays in this process, where it may be keeping notes."""
    plans: list[Plan] = [job[0] for job in jobs]
    cards = sum(plan.count * (plan.calls or plan.rules.cards) for plan in plans)
    ours = all(player.recipe for plan in plans for player in plan.table)
    return Runner(parallel.cores() if ours and cards > _WORTH_WORKERS else 1)
