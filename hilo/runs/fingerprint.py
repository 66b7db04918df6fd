"""Which code is running, so that the cache can tell its answers from those of other code."""

import hashlib
import os
import warnings
from importlib.metadata import version
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent.parent

# Every other file is taken to decide rows, so that a new one cannot be forgotten.
PRESENTATION = {
    *("plots", "page", "site", "notebooks", "commands", "study", "explain"),
    *("cli.py", "__main__.py", "rounding.py", "spreadsheet.py"),
}
ANALYSIS = {"measures", "sweeps", "exact"}  # these decide results, but no rows


def _sources() -> dict[str, bytes]:
    """The code on disk that decides rows or results, by its path inside the package."""
    sources = {}
    for folder, folders, files in os.walk(PACKAGE):
        inside = Path(folder).relative_to(PACKAGE)
        ignored = {"__pycache__", *(() if inside.parts else PRESENTATION)}
        folders[:] = [name for name in folders if name.isidentifier() and name not in ignored]
        for name in files:
            if name.endswith(".py") and name[:-3].isidentifier() and name not in ignored:
                sources[(inside / name).as_posix()] = Path(folder, name).read_bytes()
    return sources


def _digest(names: list[str], *libraries: str) -> str:
    digest = hashlib.sha256(" ".join(map(version, libraries)).encode())
    for name in sorted(names):
        digest.update(name.encode() + _IMPORTED[name].replace(b"\r\n", b"\n"))
    return digest.hexdigest()


_IMPORTED = _sources()
ROWS = _digest([name for name in _IMPORTED if name.split("/")[0] not in ANALYSIS], "numpy")
RESULTS = _digest(list(_IMPORTED), "numpy", "pandas", "scipy")

_doubts: set[str] = set()
_warned = False


def covers(file: str) -> bool:
    """Whether an edit to this file would change the fingerprint."""
    path = Path(file).resolve()
    return path.is_relative_to(PACKAGE) and path.relative_to(PACKAGE).as_posix() in _IMPORTED


def note_worker(results: str) -> None:
    """Take note of the `RESULTS` of a process that has done some of our work."""
    if results != RESULTS:
        _doubts.add("A worker has another version of hilo or of its libraries")


def holds() -> bool:
    """Whether the fingerprint is still that of the code at work. Once it is not, it never is.

    After an edit, old and new code may be mixed by autoreload, a late import or a new worker.
    """
    global _warned
    try:
        edited = not _doubts and _sources() != _IMPORTED
    except FileNotFoundError:  # an editor is replacing a file this very moment
        edited = True
    if edited:
        _doubts.add("hilo's code has changed since it was imported")
    if _doubts and not _warned:
        _warned = True
        advice = "Restart Python, or the notebook's kernel, and any workers, to use it again."
        warnings.warn(f"{min(_doubts)}, so the cache is not used. {advice}", stacklevel=2)
    return not _doubts
