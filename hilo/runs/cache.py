"""Keeps whole runs and small results, so that nothing is played twice. It never gives an old one.

What cannot be vouched for (see `keys` and `fingerprint`) is worked out afresh, and not kept.
"""

import shutil
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import pandas as pd

from hilo.files import folder_path, require_folder, write_whole
from hilo.runs import fingerprint, keys, parquet
from hilo.runs.folder import DamagedRun, RunFolder
from hilo.runs.manifest import Manifest, checksum
from hilo.runs.plan import Plan
from hilo.runs.run import Run, opened
from hilo.runs.runner import Runner
from hilo.runs.writer import writing

Function = Callable[..., Any]


def open_cache(folder: str | Path | None, seed: int | None) -> "Cache | None":
    """The cache that a `cache=` argument asks for, if any."""
    if folder is None:
        return None
    if seed is None:
        raise ValueError("cache= needs a seed, or no run would ever come again. Add seed=1, say.")
    return Cache(folder)


class Cache:
    def __init__(self, folder: str | Path) -> None:
        self.folder = require_folder(folder_path(folder))
        self._current = fingerprint.holds()  # once is enough for what is only read

    def run(self, plan: Plan, runner: Runner | None = None) -> Run:
        """Load the run, or play and keep it. Of two who want it at once, the second waits."""
        runner, key = runner or Runner(progress=False), keys.run_key(plan)
        if key is None or not self._current:
            return runner.run(plan)
        folder = RunFolder(self.folder / "runs" / key)
        with suppress(ValueError):
            return _kept_run(plan, folder)
        with writing(folder) as writer:
            try:
                return _kept_run(plan, folder)
            except DamagedRun as damage:
                _tell_of(damage.fault)
            except ValueError:
                pass  # not there yet, or unfinished
            try:
                manifest = runner.fill(plan, writer)
            finally:
                if not (trusted := fingerprint.holds()):
                    shutil.rmtree(folder.path, ignore_errors=True)
        return opened(folder, manifest) if trusted else runner.run(plan)

    def keeps(self, function: Function, *arguments: Any) -> bool:
        """Whether the result of `function(*arguments)` may be kept."""
        return self._stem(function, arguments) is not None

    def get(self, function: Function, *arguments: Any) -> pd.DataFrame | None:
        """The result of `function(*arguments)`, if it was kept."""
        if stem := self._stem(function, arguments):
            for path in stem.parent.glob(f"{stem.name}-*.parquet"):
                with suppress(FileNotFoundError):  # another process found it damaged
                    content = path.read_bytes()
                    if path == _result_file(stem, content):
                        return parquet.decode([content])
                    _tell_of(f"The result {path} is damaged")
                    path.unlink()
        return None

    def put(self, frame: pd.DataFrame, function: Function, *arguments: Any) -> None:
        """Keep `frame` as the result of `function(*arguments)`, if that may be kept."""
        if (stem := self._stem(function, arguments)) and fingerprint.holds():
            content = frame.to_parquet(compression="zstd")
            write_whole(_result_file(stem, content), content)

    def result(self, function: Callable[..., pd.DataFrame], *arguments: Any) -> pd.DataFrame:
        """`function(*arguments)`, worked out only if it was not kept."""
        frame = self.get(function, *arguments)
        if frame is None:
            frame = function(*arguments)
            self.put(frame, function, *arguments)
        return frame

    def _stem(self, function: Function, arguments: tuple[Any, ...]) -> Path | None:
        key = keys.result_key(function, arguments)
        if key is None or not self._current:
            return None
        return self.folder / "results" / getattr(function, "func", function).__name__ / key


def _kept_run(plan: Plan, folder: RunFolder) -> Run:
    manifest = folder.verified()
    if not manifest.continues(Manifest.planned(plan)):
        raise folder.damaged("something else was saved over it")
    return opened(folder, manifest)


def _result_file(stem: Path, content: bytes) -> Path:
    """The checksum covers the key too, so no result can pass for another."""
    return stem.with_name(f"{stem.name}-{checksum(content, stem.name)}.parquet")


def _tell_of(fault: str) -> None:
    print(f"{fault}. Rebuilding it.", file=sys.stderr)
