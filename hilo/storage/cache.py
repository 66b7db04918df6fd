"""The cache: whole runs under `runs/`, and the small results of functions under `results/`.

It never gives an outdated answer. Whatever has no cache key is computed afresh, and not stored.
"""

import functools
import os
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
from hilo.storage import parquet, source_hash
from hilo.storage.cache_key import cache_key
from hilo.storage.folder import DamagedRun, RunFolder, StoredRun, UnreadableRun
from hilo.storage.manifest import Manifest, checksum
from hilo.storage.writer import sole_writer

Function = Callable[..., pd.DataFrame]


def open_cache(folder: str | Path | None, seed: int | None) -> "Cache":
    """The cache for the `cache=` argument of a function that also takes a seed."""
    if folder is not None and seed is None:
        raise InputError("cache= needs a seed, since without one every run differs. Add seed=1.")
    return Cache(folder)


class Cache:
    """A cache in a folder. With no folder, it stores nothing and finds nothing.

    A `plan` is a `hilo.runs.plan.Plan`. Here it only serves to make the key.
    """

    def __init__(self, folder: str | Path | None) -> None:
        self.folder: Path | None = None
        if folder is not None:
            path = require_folder(folder_path(folder))
            if source_hash.is_current():
                self.folder = path

    def has_run(self, plan: object) -> bool:
        path = self._run_path(plan)
        return path is not None and path.exists()

    def stored_run(
        self, plan: object, manifest: Manifest, write: Callable[[RunFolder], StoredRun]
    ) -> StoredRun | None:
        """The plan's run, or None if it cannot be cached. `write` completes one that is missing.

        If two processes want the same run at once, the second waits for the first.
        """
        path = self._run_path(plan)
        if path is None:
            return None
        folder = RunFolder(path)
        with suppress(UnreadableRun):  # reading a finished run needs no lock
            return _open_run(folder, manifest)
        with sole_writer(folder):
            try:
                return _open_run(folder, manifest)  # another process may have just finished it
            except DamagedRun as damage:
                print(f"{damage.fault}. Rebuilding it.", file=sys.stderr)
            except UnreadableRun:
                pass  # it is not there yet, or is unfinished
            try:
                stored = write(folder)
            finally:
                # If the code changed during the run, its parts may not match their key.
                if not source_hash.is_current():
                    shutil.rmtree(path, ignore_errors=True)
            return stored if source_hash.is_current() else None

    def has_result(self, function: Function, *arguments: Any) -> bool:
        stem = self._result_stem(function, *arguments)
        return stem is not None and bool(_result_files(stem))

    def get(self, function: Function, *arguments: Any) -> pd.DataFrame | None:
        """The stored result of `function(*arguments)`, if there is one."""
        stem = self._result_stem(function, *arguments)
        if stem is None:
            return None
        for path in _result_files(stem):
            with suppress(FileNotFoundError):  # another process has just deleted it as damaged
                content = path.read_bytes()
                if path == _result_path(stem, content):
                    return _decoded(content).copy()
                print(f"The result {path} is damaged. Rebuilding it.", file=sys.stderr)
                path.unlink()
        return None

    def put(self, result: pd.DataFrame, function: Function, *arguments: Any) -> None:
        """Store the result of `function(*arguments)`, if it can be cached."""
        stem = self._result_stem(function, *arguments)
        if stem is not None and source_hash.is_current():
            content = result.to_parquet(compression="zstd")
            write_whole(_result_path(stem, content), content)

    @brief_interrupts()
    def call(self, function: Function, *arguments: Any) -> pd.DataFrame:
        """`function(*arguments)`, from the cache if it is there."""
        result = self.get(function, *arguments)
        if result is None:
            result = function(*arguments)
            self.put(result, function, *arguments)
        return result

    def _run_path(self, plan: object) -> Path | None:
        if self.folder is None:
            return None
        key = cache_key(source_hash.FOR_RUNS, plan)
        return None if key is None else self.folder / "runs" / key

    def _result_stem(self, function: Function, *arguments: Any) -> Path | None:
        """A result's path, without the checksum and the suffix that end it."""
        if self.folder is None:
            return None
        key = cache_key(source_hash.FOR_RESULTS, function, *arguments)
        if key is None:
            return None
        if isinstance(function, functools.partial):
            function = function.func
        return self.folder / "results" / function.__name__ / key


def _open_run(folder: RunFolder, expected: Manifest) -> StoredRun:
    stored = folder.open()
    stored.verify()
    if not stored.manifest.is_same_run(expected):
        raise folder.damaged("something else was saved over it")
    return stored


def _result_files(stem: Path) -> list[Path]:
    # `glob` would compile a new pattern for each key, which takes longer than reading the file.
    names = os.listdir(stem.parent) if stem.parent.is_dir() else []  # noqa: PTH208
    prefix = f"{stem.name}-"
    return [stem.parent / n for n in names if n.startswith(prefix) and n.endswith(".parquet")]


def _result_path(stem: Path, content: bytes) -> Path:
    """The checksum covers the key too, so a file that was renamed to another key fails it."""
    return stem.with_name(f"{stem.name}-{checksum(content, salt=stem.name)}.parquet")


@functools.lru_cache(maxsize=32)  # rankings at different sizes of table read the same few results
def _decoded(content: bytes) -> pd.DataFrame:
    return parquet.decode([content])
