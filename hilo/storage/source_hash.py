"""Which code is running, so that the cache can tell its answers from those of other code."""

import hashlib
import os
import warnings
from collections.abc import Iterable
from functools import cache
from importlib.metadata import version
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent.parent

# Every other file is taken to decide rows, so that a new one cannot be forgotten.
PRESENTATION = {
    *("plots", "prose", "site", "notebooks", "commands", "study", "explain", "browser", "records"),
    *("cli.py", "__main__.py", "directives.py", "sitemap.py"),
    *("rounding.py", "spreadsheet.py", "templates.py"),
}
ANALYSIS = {"measures", "sweeps", "exact"}  # these decide results, but no rows


def _stamps(folder: str = str(PACKAGE), inside: str = "") -> dict[str, tuple[int, int]]:
    """The time and size of each file that decides rows or results, by its path in the package."""
    stamps = {}
    for entry in list(os.scandir(folder)):
        name = inside + entry.name
        if name in PRESENTATION or not entry.name.removesuffix(".py").isidentifier():
            continue
        if name.endswith(".py"):
            stamps[name] = entry.stat().st_mtime_ns, entry.stat().st_size
        elif entry.is_dir() and entry.name != "__pycache__":
            stamps |= _stamps(entry.path, f"{name}/")
    return stamps


def _digest(names: Iterable[str], *libraries: str) -> str:
    digest = hashlib.sha256(" ".join(map(version, libraries)).encode())
    for name in sorted(names):
        digest.update(name.encode() + (PACKAGE / name).read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()


_IMPORTED, _LIBRARIES = _stamps(), ("numpy", "pandas", "scipy")
ROWS = _digest((name for name in _IMPORTED if name.split("/")[0] not in ANALYSIS), "numpy")
RESULTS = _digest(_IMPORTED, *_LIBRARIES)

_doubts: list[str] = []
_warned = False


@cache
def covers(file: str) -> bool:
    """Whether an edit to this file would change the fingerprint."""
    path = Path(file).resolve()
    return path.is_relative_to(PACKAGE) and path.relative_to(PACKAGE).as_posix() in _IMPORTED


def note_worker(results: str) -> None:
    """Take note of the `RESULTS` of a process that has done some of our work."""
    if results != RESULTS:
        _doubts.append("A worker has another version of hilo or of its libraries")


def holds() -> bool:
    """Whether the fingerprint is still that of the code at work. Once it is not, it never is.

    After an edit, old and new code may be mixed by autoreload, a late import or a new worker.
    """
    global _warned
    try:
        edited = (now := _stamps()) != _IMPORTED and _digest(now, *_LIBRARIES) != RESULTS
    except FileNotFoundError:  # an editor is replacing a file this very moment
        edited = True
    if edited:
        _doubts.append("hilo's code has changed since it was imported")
    if _doubts and not _warned:
        _warned = True
        advice = "Restart Python, or the notebook's kernel, and any workers, to use it again."
        warnings.warn(f"{_doubts[0]}, so the cache is not used. {advice}", stacklevel=2)
    return not _doubts
