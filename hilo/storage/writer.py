"""The one way in which a run is written: part by part, and never over anything else."""

import dataclasses
import shutil
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from hilo.files import TEMPORARY, copy_access, require_folder, write_whole
from hilo.inputs import InputError
from hilo.storage.folder import MANIFEST, DamagedRun, NoRun, RunFolder, StoredRun
from hilo.storage.lock import locked
from hilo.storage.manifest import Manifest

Parts = Iterable[tuple[str, int, bytes]]  # each one's table, number and content


@contextmanager
def writing(folder: RunFolder) -> Iterator[None]:
    """Be the folder's only writer, once any other has finished."""
    with locked(folder.path):
        folder.undo_swap()
        require_folder(folder.path)
        yield


def refuse_strangers(folder: RunFolder) -> None:
    """Raise unless the folder holds a run, or nothing."""
    stranger = next(folder.strangers(), None)
    try:
        folder.manifest()
    except (NoRun, DamagedRun):
        if (folder.path / MANIFEST).exists() and not folder.parts():  # so it is another program's
            stranger = MANIFEST
    if stranger:
        raise InputError(
            f"{folder.path} holds {stranger}, which is no part of a run, so it was left as it is. "
            "Move that away, or choose a new or empty folder."
        )


def write_run(
    folder: RunFolder, manifest: Manifest, parts: Parts, kept: Collection[str] = ()
) -> StoredRun:
    """Add `parts` to the ones `kept`, remove all others, and mark the run as finished."""
    # The lock keeps out other writers, but not someone who deletes or copies files.
    disturbed = InputError(
        f"{folder.path} was changed or deleted while the run was being written, so the run is "
        "unfinished. Run the same command again."
    )

    def write(name: str, content: bytes) -> None:
        with suppress(NoRun, DamagedRun):
            if folder.manifest().continues(manifest):
                # The temporary file stays out of a table's folder, where a reader might trip on it.
                return write_whole(folder.path / name, content, scratch=folder.path)
        raise disturbed

    write_whole(folder.path / MANIFEST, manifest.encode())
    sizes = folder.parts()
    for name in sizes.keys() - kept:
        del sizes[name]
        (folder.path / name).unlink()
    for path in folder.path.glob(TEMPORARY):
        path.unlink(missing_ok=True)
    for table, number, content in parts:
        write(name := manifest.part_name(table, number, content), content)
        sizes[name] = len(content)
    finished = dataclasses.replace(manifest, parts=dict(sorted(sizes.items())))
    if not finished.is_complete() or folder.parts() != sizes:
        raise disturbed
    write(MANIFEST, finished.encode())
    return StoredRun(folder, finished)


def replace_run(folder: RunFolder, manifest: Manifest, parts: Parts) -> StoredRun:
    """Write a whole run beside the folder, open to the same people, and then swap the two."""
    path, draft = folder.path, folder.path.parent / f".{folder.path.name}.saving"
    if Path.cwd().is_relative_to(path):
        raise InputError("A run cannot replace the current folder. Name a folder inside it.")

    def tidy() -> None:
        folder.undo_swap()
        for leftover in (draft, folder.earlier):
            shutil.rmtree(leftover, ignore_errors=True)

    with writing(folder):
        refuse_strangers(folder)
        require_folder(path.parent)
        try:
            tidy()
            draft.mkdir()
            copy_access(path, draft)
            finished = write_run(RunFolder(draft), manifest, parts).manifest
            if path.exists():
                for new in draft.rglob("*"):
                    old = path / new.relative_to(draft)  # but parts' names change with their rows
                    copy_access(next(old.parent.glob("part-*"), old), new)
                path.rename(folder.earlier)
            draft.rename(path)
        finally:
            tidy()
    return StoredRun(folder, finished)
