"""Atomic writes that keep a file's permissions, and checks on the folders that users name."""

import os
import shutil
import uuid
from contextlib import suppress
from pathlib import Path

from hilo.inputs import InputError

TEMPORARY = ".hilo-*.tmp"  # matches the name of any temporary file of ours


def write_whole(path: Path, content: bytes, scratch: Path | None = None) -> None:
    """Write a temporary file and rename it to `path`, so that a crash never leaves half a file.

    The temporary file goes in the folder `scratch`, or else beside `path`.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = _temporary(scratch or path.parent)
    try:
        with temporary.open("wb") as file:
            copy_access(path, temporary)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)


def copy_access(old: Path, new: Path) -> None:
    """Give `new` the group, owner, mode and access lists of `old`, as far as that is possible.

    If `old` does not exist, nothing is changed.
    """
    with suppress(OSError, AttributeError):  # only root may give a file away; Windows has no chown
        os.chown(new, -1, old.stat().st_gid)
        os.chown(new, old.stat().st_uid, -1)
    with suppress(OSError):  # some disks keep no modes
        shutil.copystat(old, new)
        os.utime(new)  # copystat also copied the old modification time


def folder_path(folder: object) -> Path:
    """The absolute path of a folder that the user named."""
    if not isinstance(folder, str | os.PathLike):
        raise InputError(f"Expected the path of a folder, not {folder!r}.")
    try:
        return Path(folder).expanduser().resolve()
    except (RuntimeError, OSError, ValueError) as error:  # no such user, a loop, or a null byte
        raise InputError(f"Cannot find {os.fspath(folder)!r}: {error}") from None


def require_folder(path: Path) -> Path:
    """Refuse a path that cannot become a folder to write in, before any work is done for it."""
    try:
        nearest = next(step for step in (path, *path.parents) if step.exists())
        if not nearest.is_dir():
            raise InputError(f"{nearest} is a file, not a folder. Choose another folder.")
        probe = _temporary(nearest)  # the permissions do not show that a disk is read-only
        probe.touch()
        probe.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(
            f"Cannot write in {path}: {error.strerror}. Choose another folder."
        ) from None
    return path


def _temporary(folder: Path) -> Path:
    return folder / TEMPORARY.replace("*", uuid.uuid4().hex)
