"""One writer at a time for a run's folder, among threads and processes alike."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from hilo.files import require_folder

SUFFIX = ".hilo-lock"
_PATIENCE = 5  # seconds of waiting in silence


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Wait for the folder, and hold it. The lock of a process that is killed is freed."""
    # Beside the folder if it can be, since `save` swaps the folder itself for another.
    beside = os.access(folder.parent, os.W_OK) or not os.path.isdir(folder)  # noqa: PTH112
    path = require_folder(folder.parent if beside else folder) / f".{folder.name}{SUFFIX}"
    lock = FileLock(path)
    try:
        held = lock.acquire(timeout=_PATIENCE)
    except Timeout:
        print(f"Waiting for another process to finish writing {folder}.", file=sys.stderr)
        held = lock.acquire()
    with held:
        try:
            yield
        finally:
            with suppress(OSError):  # Windows does not remove a file that is open
                # Without flock the file names its holder, and filelock removes it.
                if not path.stat().st_size:
                    path.unlink()  # whoever was waiting on it is sent on to a new one
