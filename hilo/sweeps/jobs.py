"""What all sweeps do alike: name their rule sets, and do the work that the cache lacks."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

import pandas as pd

from hilo import workers
from hilo.inputs import InputError
from hilo.rules import PROHIBITED, Rules, require_rules
from hilo.runs.plan import Plan
from hilo.runs.runner import Runner
from hilo.storage.cache import Cache

Variants = Rules | Iterable[Rules] | Mapping[str, Rules]

_WORTH_WORKERS = 40_000_000  # cards; fewer are played sooner than processes start


def named(variants: Variants) -> list[tuple[str, Rules]]:
    """Each rule set with its name: its own, or its key in a dict."""
    if isinstance(variants, Mapping):
        pairs = [(str(name), require_rules(rules)) for name, rules in variants.items()]
    else:
        several = isinstance(variants, Iterable) and not isinstance(variants, str)
        listed: Any = variants if several else [variants]
        pairs = [(require_rules(rules).name, rules) for rules in listed]
    if not pairs:
        raise InputError("Give at least one rule set, or hilo.variants() for all 56.")
    return pairs


def rankable(variants: Variants) -> list[tuple[str, Rules]]:
    pairs = named(variants)
    if any(rules.right_call_clears for _, rules in pairs):
        raise InputError(
            f"The prohibited rule {PROHIBITED!r} is only an exhibit, and is not ranked."
        )
    return pairs


def workers_for(plans: list[Plan]) -> int:
    """The cores that are worth starting. A user's player stays here, where it may keep notes."""
    cards = sum(plan.count * (plan.calls or plan.rules.cards) for plan in plans)
    ours = all(player.recipe for plan in plans for player in plan.table)
    return workers.cores() if ours and cards > _WORTH_WORKERS else 1


def gather(
    work: Callable[[Plan], pd.DataFrame],
    plans: Iterable[Plan],
    cache: Cache,
    runner_for: Callable[[list[Plan]], Runner] = lambda plans: Runner(workers_for(plans)),
    check: Callable[[pd.DataFrame], None] = lambda frame: None,
) -> list[pd.DataFrame]:
    """`work(plan)` for each plan, from the cache if it is there. `check` sees each result early."""
    plans = list(plans)
    found = [cache.get(work, plan) for plan in plans]
    todo = {number: plan for number, plan in enumerate(plans) if found[number] is None}
    kept = f"Those are kept in {cache.folder}." if cache.folder else "None is kept without cache=."
    tasks = list(todo.values())
    with runner_for(tasks).each(work, tasks, len(plans), "simulations", kept) as results:
        for number, frame in zip(todo, results, strict=True):
            check(frame)
            cache.put(frame, work, plans[number])
            found[number] = frame
    return found
