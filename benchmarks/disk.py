"""Writing straight to disk: what ten times the games costs, and what a second worker saves."""

import tempfile
from collections.abc import Iterator

from benchmarks.command import Cost, cost

SMALL = 2_000_000
LARGE = 20_000_000


def measure() -> Iterator[tuple[str, str, str]]:
    small = _write(SMALL, workers=1)
    large = _write(LARGE, workers=1)
    parallel = _write(LARGE, workers=2)
    yield f"{LARGE:,} games, one worker", _time_and_memory(large), "under 1 GB"
    yield f"{LARGE:,} games, two workers", _time_and_memory(parallel), "under 1 GB"
    speed_up = large.seconds / parallel.seconds
    yield "speed of two workers against one", f"{speed_up:.2f}×", "at least 1.6×"
    yield "time for ten times the games", f"{large.seconds / small.seconds:.1f}×", "at most 11×"
    yield "memory for ten times the games", f"{large.memory / small.memory:.2f}×", "at most 1.2×"


def _time_and_memory(measured: Cost) -> str:
    return f"{measured.seconds:.0f} s, {measured.memory / 1e9:.2f} GB"


def _write(games: int, workers: int) -> Cost:
    command = ["simulate", "beat-the-deck", "--table=counter,counter,counter,counter", "--seed=1"]
    with tempfile.TemporaryDirectory() as out:
        return cost(*command, f"--games={games}", f"--workers={workers}", f"--out={out}")
