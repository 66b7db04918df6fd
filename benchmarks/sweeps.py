"""The time that shared plays save a ranking, and the memory that the sweeps need."""

import os
import time
import tracemalloc
from collections.abc import Callable, Iterator
from unittest import mock

import hilo

RULES = hilo.BEAT_THE_DECK
MILLION = 1_000_000


def measure() -> Iterator[tuple[str, str, str]]:
    with mock.patch.dict(os.environ, LOKY_MAX_CPU_COUNT="1"):  # so that all the work is done here
        yield from _on_one_core()


def _on_one_core() -> Iterator[tuple[str, str, str]]:
    shared = _seconds(lambda: hilo.brutality(hilo.variants(), seed=1))
    apart = _seconds(lambda: [hilo.brutality([rules], seed=1) for rules in hilo.variants()])
    yield "`brutality` of the 56 rule sets", f"{shared:.1f} s", ""
    yield "that time against one rule set at a time", f"{shared / apart:.2f}×", "at most 0.33×"

    whole = _peak(lambda: hilo.simulate(RULES, ["casual"] * 4, games=MILLION, seed=1))
    sweeps: dict[str, Callable[[], object]] = {
        "advantage": lambda: hilo.advantage(RULES, "counter", games=MILLION, seed=1),
        "fairness": lambda: hilo.fairness(RULES, games=MILLION, seed=1),
        "brutality": lambda: hilo.brutality([RULES], evenings=MILLION, calls=30, seed=1),
    }
    for name, work in sweeps.items():
        peak = _peak(work)
        figure = f"{peak / 1e6:.0f} MB, {peak / whole:.2f}× `simulate`'s"
        yield f"memory of `{name}`, for a million", figure, ""


def _seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def _peak(work: Callable[[], object]) -> int:
    """The most bytes that it holds at once, beyond what Python held before."""
    tracemalloc.start()
    work()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak
