"""A hash of hilo's source code. It is part of every cache key, so an edit invalidates the cache."""

import hashlib
import os
import warnings
from collections.abc import Iterable
from functools import cache
from importlib.metadata import version
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent.parent

# Nothing that is cached depends on these. Every other file is hashed, so a new one is not missed.
NOT_HASHED = {
    "__main__.py",
    "browser",
    "cli.py",
    "commands",
    "directives.py",
    "explain",
    "notebooks",  # an installed hilo has them inside the package
    "plots",
    "prose",
    "records",
    "rounding.py",
    "site",
    "sitemap.py",
    "spreadsheet.py",
    "study",
    "templates.py",
}
# An edit to these changes cached results, but not the rows of a run.
ANALYSIS = {"measures", "sweeps", "exact"}


def hashed_files(folder: str = str(PACKAGE), prefix: str = "") -> dict[str, tuple[int, int]]:
    """The modification time and size of each hashed file, by its path within the package."""
    files = {}
    for entry in list(os.scandir(folder)):
        path = prefix + entry.name
        is_importable = entry.name.removesuffix(".py").isidentifier()  # unlike an editor's backup
        if path in NOT_HASHED or entry.name == "__pycache__" or not is_importable:
            continue
        if path.endswith(".py"):
            files[path] = entry.stat().st_mtime_ns, entry.stat().st_size
        elif entry.is_dir():
            files |= hashed_files(entry.path, f"{path}/")
    return files


def _hash(files: Iterable[str], libraries: Iterable[str]) -> str:
    digest = hashlib.sha256(" ".join(map(version, libraries)).encode())
    for path in sorted(files):
        source = (PACKAGE / path).read_bytes().replace(b"\r\n", b"\n")
        digest.update(path.encode() + source)
    return digest.hexdigest()


def _hash_for_runs(files: Iterable[str]) -> str:
    return _hash([path for path in files if path.split("/")[0] not in ANALYSIS], ["numpy"])


def _hash_for_results(files: Iterable[str]) -> str:
    return _hash(files, ["numpy", "pandas", "scipy"])


_FILES_AT_IMPORT = hashed_files()
FOR_RUNS = _hash_for_runs(_FILES_AT_IMPORT)
FOR_RESULTS = _hash_for_results(_FILES_AT_IMPORT)

_why_outdated = ""  # once set, the cache is off
_has_warned = False


@cache
def covers(file: str) -> bool:
    """Whether an edit to this file would change the hash."""
    path = Path(file).resolve()
    return path.is_relative_to(PACKAGE) and path.relative_to(PACKAGE).as_posix() in _FILES_AT_IMPORT


def compare_with_worker(workers_hash: str) -> None:
    """Turn the cache off if the worker that sent a result runs other code than this process."""
    global _why_outdated
    if workers_hash != FOR_RESULTS:
        _why_outdated = "A worker has another version of hilo or of its libraries"


def is_current() -> bool:
    """Whether the hashes still describe the code that is running.

    After an edit, autoreload, a late import or a new worker may mix old code with new. So once
    this is false, it stays false until Python restarts.
    """
    global _why_outdated, _has_warned
    if _was_edited():
        _why_outdated = "hilo's code has changed since it was imported"
    if _why_outdated and not _has_warned:
        _has_warned = True
        warnings.warn(
            f"{_why_outdated}, so the cache is not used. Restart Python, or the notebook's kernel, "
            "and any workers, to use it again.",
            stacklevel=2,
        )
    return not _why_outdated


def _was_edited() -> bool:
    try:
        files = hashed_files()
        return files != _FILES_AT_IMPORT and _hash_for_results(files) != FOR_RESULTS
    except FileNotFoundError:  # an editor is replacing a file at this moment
        return True
