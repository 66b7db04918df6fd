"""Keeps whole runs and small results, so that nothing is played twice. It never gives an old one.

What cannot be vouched for (see `keys` and `fingerprint`) is worked out afresh, and not kept.
"""

import functools
import shutil
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import pandas as pd

from hilo.files import folder_path, require_folder, write_whole
from hilo.inputs import InputError
from hilo.progress import brief_interrupts
from hilo.runs.plan import Plan
from hilo.runs.run import Run, opened
from hilo.runs.runner import Runner
from hilo.storage import parquet, source_hash
from hilo.storage.cache_key import key
from hilo.storage.folder import DamagedRun, RunFolder
from hilo.storage.manifest import Manifest, checksum
from hilo.storage.writer import writing

Function = Callable[..., pd.DataFrame]


def open_cache(folder: str | Path | None, seed: int | None) -> "Cache":
    """The cache that a `cache=` argument asks for."""
    if folder is not None and seed is None:
        raise InputError("cache= needs a seed, or no run would ever come again. Add seed=1, say.")
    return Cache(folder)


class Cache:
    """Without a folder it keeps nothing."""

    def __init__(self, folder: str | Path | None) -> None:
        path = None if folder is None else require_folder(folder_path(folder))
        self.folder = path if path and source_hash.holds() else None

    def run_path(self, plan: Plan) -> Path | None:
        """Where the run belongs, if it may be kept."""
        if self.folder and (name := key(source_hash.ROWS, plan)):
            return self.folder / "runs" / name
        return None

    def result_path(self, function: Function, *arguments: Any) -> Path | None:
        """Where `function(*arguments)` belongs, less its checksum, if it may be kept."""
        if self.folder and (name := key(source_hash.RESULTS, function, *arguments)):
            return self.folder / "results" / getattr(function, "func", function).__name__ / name
        return None

    def run(self, plan: Plan, runner: Runner) -> Run:
        """Load the run, or play and keep it. Of two who want it at once, the second waits."""
        if not (path := self.run_path(plan)):
            return runner.run(plan)
        folder = RunFolder(path)
        with suppress(ValueError):
            return _kept_run(plan, folder)
        with writing(folder):
            try:
                return _kept_run(plan, folder)
            except DamagedRun as damage:
                print(f"{damage.args[0]}. Rebuilding it.", file=sys.stderr)
            except ValueError:
                pass  # not there yet, or unfinished
            try:
                stored = runner.fill(plan, folder)
            finally:
                if not (trusted := source_hash.holds()):
                    shutil.rmtree(path, ignore_errors=True)
        return opened(stored) if trusted else runner.run(plan)

    def get(self, function: Function, *arguments: Any) -> pd.DataFrame | None:
        """The result of `function(*arguments)`, if it was kept."""
        if stem := self.result_path(function, *arguments):
            for path in stem.parent.glob(f"{stem.name}-*.parquet"):
                with suppress(FileNotFoundError):  # another process found it damaged
                    if path == _result_file(stem, content := path.read_bytes()):
                        return _decoded(content).copy()
                    print(f"The result {path} is damaged. Rebuilding it.", file=sys.stderr)
                    path.unlink()
        return None

    def put(self, frame: pd.DataFrame, function: Function, *arguments: Any) -> None:
        """Keep `frame` as the result of `function(*arguments)`, if that may be kept."""
        if (stem := self.result_path(function, *arguments)) and source_hash.holds():
            content = frame.to_parquet(compression="zstd")
            write_whole(_result_file(stem, content), content)

    @brief_interrupts()
    def result(self, function: Function, *arguments: Any) -> pd.DataFrame:
        """`function(*arguments)`, worked out only if it was not kept."""
        if (frame := self.get(function, *arguments)) is None:
            self.put(frame := function(*arguments), function, *arguments)
        return frame


def _kept_run(plan: Plan, folder: RunFolder) -> Run:
    stored = folder.finished().verified()
    if not stored.manifest.continues(Manifest(plan.describe(), plan.part_size)):
        raise folder.damaged("something else was saved over it")
    return opened(stored)


def _result_file(stem: Path, content: bytes) -> Path:
    """The checksum covers the key too, so no result can pass for another."""
    return stem.with_name(f"{stem.name}-{checksum(content, stem.name)}.parquet")


@functools.lru_cache(maxsize=32)  # a ranking at each size of table reads the same ten results
def _decoded(content: bytes) -> pd.DataFrame:
    return parquet.decode([content])
