"""Writes a run part by part, so that an interruption loses nothing and no other file is touched."""

import dataclasses
import shutil
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from hilo.files import TEMPORARY, copy_access, require_folder, write_whole
from hilo.inputs import InputError
from hilo.storage.folder import MANIFEST, DamagedRun, NoRun, RunFolder, StoredRun
from hilo.storage.lock import locked
from hilo.storage.manifest import Manifest, number_of


class Part(NamedTuple):
    """One file of one table, not yet written."""

    table: str
    number: int
    content: bytes  # a Parquet file


@contextmanager
def sole_writer(folder: RunFolder) -> Iterator[None]:
    """Wait for any other writer to finish, and keep others out until the block ends."""
    with locked(folder.path):
        folder.restore_backup()
        require_folder(folder.path)
        yield


def refuse_foreign_files(folder: RunFolder) -> None:
    """Raise unless the folder holds only a run, or nothing."""
    foreign = [MANIFEST] if _has_foreign_manifest(folder) else folder.foreign_files()
    if foreign:
        raise InputError(
            f"{folder.path} holds {foreign[0]}, which is no part of a run, so it was left as it "
            "is. Move that away, or choose a new or empty folder."
        )


def _has_foreign_manifest(folder: RunFolder) -> bool:
    """A `manifest.json` that we cannot read, with no parts beside it, is another program's."""
    try:
        folder.manifest()
    except (NoRun, DamagedRun):
        return (folder.path / MANIFEST).exists() and not folder.part_sizes()
    return False


def finished_parts(folder: RunFolder, manifest: Manifest) -> dict[int, list[str]]:
    """The parts that need no playing, since every table has them intact: files by part number."""
    by_number: dict[int, list[str]] = {}
    for name in StoredRun(folder, manifest).intact_parts():
        by_number.setdefault(number_of(name), []).append(name)
    tables = len(manifest.description["tables"])
    return {number: names for number, names in by_number.items() if len(names) == tables}


def write_run(
    folder: RunFolder, manifest: Manifest, parts: Iterable[Part], keep: Collection[str] = ()
) -> StoredRun:
    """Delete all parts but those to `keep`, write `parts`, and mark the run finished."""
    write_whole(folder.path / MANIFEST, manifest.encode())
    sizes = {}
    for name, size in folder.part_sizes().items():
        if name in keep:
            sizes[name] = size
        else:
            (folder.path / name).unlink()
    for leftover in folder.path.glob(TEMPORARY):
        leftover.unlink(missing_ok=True)

    for table, number, content in parts:
        name = manifest.part_name(table, number, content)
        _write_file(folder, manifest, name, content)
        sizes[name] = len(content)

    finished = dataclasses.replace(manifest, parts=dict(sorted(sizes.items())))
    if not finished.lists_every_part_once() or folder.part_sizes() != sizes:
        raise _changed_meanwhile(folder)
    _write_file(folder, manifest, MANIFEST, finished.encode())
    return StoredRun(folder, finished)


def _write_file(folder: RunFolder, manifest: Manifest, name: str, content: bytes) -> None:
    # The lock keeps out other writers, but not a person who deletes or replaces the folder.
    try:
        still_ours = folder.manifest().is_same_run(manifest)
    except (NoRun, DamagedRun):
        still_ours = False
    if not still_ours:
        raise _changed_meanwhile(folder)
    # The temporary file stays out of a table's folder, where pandas or DuckDB might read it.
    write_whole(folder.path / name, content, scratch=folder.path)


def _changed_meanwhile(folder: RunFolder) -> InputError:
    return InputError(
        f"{folder.path} was changed or deleted while the run was being written, so the run is "
        "unfinished. Run the same command again."
    )


def replace_run(folder: RunFolder, manifest: Manifest, parts: Iterable[Part]) -> StoredRun:
    """Write a whole run in a draft folder, and then rename that into the place of `folder`."""
    if Path.cwd().is_relative_to(folder.path):
        raise InputError("A run cannot replace the current folder. Name a folder inside it.")
    draft = folder.path.parent / f".{folder.path.name}.saving"

    def clean_up() -> None:
        folder.restore_backup()
        shutil.rmtree(draft, ignore_errors=True)
        shutil.rmtree(folder.backup, ignore_errors=True)

    with sole_writer(folder):
        refuse_foreign_files(folder)
        require_folder(folder.path.parent)
        try:
            clean_up()  # after an earlier save that was killed
            draft.mkdir()
            copy_access(folder.path, draft)  # first, so that a private run is never exposed
            finished = write_run(RunFolder(draft), manifest, parts).manifest
            if folder.path.exists():
                _copy_access_within(folder.path, draft)
                folder.path.rename(folder.backup)
            draft.rename(folder.path)
        finally:
            clean_up()
    return StoredRun(folder, finished)


def _copy_access_within(old_run: Path, new_run: Path) -> None:
    for new in new_run.rglob("*"):
        old = old_run / new.relative_to(new_run)
        if new.suffix == ".parquet":  # a part's name changes with its rows, so take any old part
            old = next(old.parent.glob("part-*"), old)
        copy_access(old, new)
