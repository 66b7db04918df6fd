"""One writer at a time for a run's folder, among threads and processes alike."""

import os
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from hilo.files import require_folder

SUFFIX = ".hilo-lock"
_PATIENCE = 5  # seconds of waiting in silence


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Wait for the folder, and hold it. The system frees the lock of a process that is killed."""
    # Beside the folder if it can be, since `save` swaps the folder itself for another.
    beside = os.access(folder.parent, os.W_OK) or not os.path.isdir(folder)  # noqa: PTH112
    home = require_folder(folder.parent if beside else folder)
    path = home / f".{folder.name}{SUFFIX}"
    while True:
        home.mkdir(parents=True, exist_ok=True)
        with path.open("ab") as file, _acquired(path, folder):
            # Each holder removes the file, and a lock on a removed file keeps nobody out.
            if _is_at(path, file.fileno()):
                file.close()
                try:
                    yield
                    return
                finally:
                    with suppress(OSError):  # Windows does not remove a file that is open
                        path.unlink()


def _acquired(path: Path, folder: Path) -> AbstractContextManager[object]:
    lock = FileLock(path)
    try:
        return lock.acquire(timeout=_PATIENCE)
    except Timeout:
        print(f"Waiting for another process to finish writing {folder}.", file=sys.stderr)
        return lock.acquire()


def _is_at(path: Path, descriptor: int) -> bool:
    try:
        return os.path.samestat(path.stat(), os.fstat(descriptor))
    except FileNotFoundError:
        return False
