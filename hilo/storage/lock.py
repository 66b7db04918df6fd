"""A lock that gives a run's folder one writer at a time, among threads and processes alike.

It is a file, `.NAME.hilo-lock`, which exists only while the folder is being written. filelock locks
it with flock, which the system releases if the writer is killed. Where a file system has no flock,
the file's presence is the lock.
"""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from hilo.files import require_folder

SUFFIX = ".hilo-lock"
_SILENT_WAIT = 5  # seconds before the user is told why nothing is happening


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Wait until no one else holds the folder's lock, and then hold it."""
    path = _lock_path(folder)
    lock = FileLock(path)
    try:
        held = lock.acquire(timeout=_SILENT_WAIT)
    except Timeout:
        print(f"Waiting for another process to finish writing {folder}.", file=sys.stderr)
        held = lock.acquire()
    with held:
        try:
            yield
        finally:
            _delete_lock_file(path)


def _lock_path(folder: Path) -> Path:
    """Beside the folder, since `save` replaces that. If the parent is read-only, inside it."""
    # Unlike Path.is_dir, os.path.isdir does not raise where we lack permission.
    inside = os.path.isdir(folder) and not os.access(folder.parent, os.W_OK)  # noqa: PTH112
    return require_folder(folder if inside else folder.parent) / f".{folder.name}{SUFFIX}"


def _delete_lock_file(path: Path) -> None:
    """This is safe while others wait: filelock notices, and has them lock a new file."""
    with suppress(OSError):  # Windows does not delete a file that is open
        # Without flock, filelock writes the holder's id in the file, and deletes it on release.
        if path.stat().st_size == 0:
            path.unlink()
