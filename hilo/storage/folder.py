"""Reads a run on disk: `manifest.json`, and a folder of Parquet parts for each table.

A part's name carries its checksum, so it can be checked on its own. The manifest lists the parts
only once all are written, so an interrupted run is never mistaken for a finished one.
"""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path, PurePath

import pandas as pd

from hilo.files import TEMPORARY, folder_path
from hilo.inputs import InputError
from hilo.storage import format_1, lock, parquet
from hilo.storage.manifest import (
    NEWEST_FORMAT,
    PART_NAME,
    TABLES,
    BadManifest,
    Manifest,
    NewerFormat,
    number_of,
    table_of,
)

MANIFEST = "manifest.json"
# File browsers, Jupyter and hilo itself leave these behind. They may be deleted with a run.
_IGNORED_FILES = (
    ".DS_Store",
    "._*",
    "Thumbs.db",
    "desktop.ini",
    ".directory",
    ".ipynb_checkpoints",
    ".ipynb_checkpoints/*",
    TEMPORARY,
    f".*{lock.SUFFIX}",
)


class UnreadableRun(InputError):
    """The folder does not hold a run that can be opened."""


class NoRun(UnreadableRun):
    """The folder holds no run, or an unfinished one."""


class DamagedRun(UnreadableRun):
    """A file of the run is missing, or has been changed."""

    def __init__(self, fault: str) -> None:
        super().__init__(fault)
        self.fault = fault

    def __str__(self) -> str:
        return f"{self.fault}. Restore it from a copy, or delete it and play it again."


class RunFolder:
    """A folder that holds a run, or is meant to."""

    def __init__(self, path: str | Path) -> None:
        self.path = folder_path(path)
        # `save` moves the old run here for a moment, while it renames the new one into place.
        self.backup = self.path.parent / f".{self.path.name}.earlier"

    def manifest(self) -> Manifest:
        """The manifest of the run, finished or not."""
        try:
            return Manifest.decode((self.path / MANIFEST).read_bytes())
        except (FileNotFoundError, NotADirectoryError, IsADirectoryError):
            if self.part_sizes():
                raise self.damaged(f"{MANIFEST} is missing") from None
            raise NoRun(f"There is no run in {self.path}: it has no {MANIFEST}.") from None
        except BadManifest as fault:
            raise self.damaged(f"{MANIFEST} {fault}") from None
        except NewerFormat as version:
            raise UnreadableRun(
                f"The run in {self.path} has the newer format {version}, and this hilo reads "
                f"formats up to {NEWEST_FORMAT}. Upgrade hilo."
            ) from None

    def open(self) -> "StoredRun":
        """The finished run. This checks the parts' names and sizes, but reads none of them."""
        manifest = self.manifest()
        if manifest.parts is None:
            raise NoRun(f"The run in {self.path} is unfinished. Run the same command to resume it.")
        if not manifest.lists_every_part_once():
            raise self.damaged("its parts are not those that were planned")
        self._require_parts(manifest.parts)
        for name in self.foreign_files():
            if table_of(name) in TABLES and ".parquet" in name.lower():
                raise UnreadableRun(
                    f"{self.path} holds {name}, which is no part of the run, though pandas and "
                    "DuckDB would read its rows with the table's. Move it away."
                )
        return StoredRun(self, manifest)

    def part_sizes(self) -> dict[str, int]:
        """The size in bytes of each file that is named like a part."""
        sizes = {}
        for table in TABLES:
            with suppress(FileNotFoundError):  # a writer has just deleted it
                for path in (self.path / table).glob("part-*"):
                    name = f"{table}/{path.name}"
                    if PART_NAME.fullmatch(name):
                        sizes[name] = path.stat().st_size
        return sizes

    def foreign_files(self) -> list[str]:
        """The files and folders in here that are someone else's, and so must not be deleted."""
        foreign = []
        for path in self.path.rglob("*"):
            name = path.relative_to(self.path).as_posix()
            is_table_folder = name in TABLES and path.is_dir()
            is_ours = is_table_folder or name == MANIFEST or PART_NAME.fullmatch(name)
            is_ignored = any(PurePath(name).match(pattern) for pattern in _IGNORED_FILES)
            if not is_ours and not is_ignored:
                foreign.append(name)
        return foreign

    def wait_for_save(self) -> None:
        """Wait for a `save` that is between its two renames, or undo one that was killed there."""
        if self._is_between_renames():
            with lock.locked(self.path):
                self.restore_backup()

    def restore_backup(self) -> None:
        """Put the old run back, if a `save` moved it away and went no further. Hold the lock."""
        if self._is_between_renames():
            self.backup.rename(self.path)

    def damaged(self, why: str) -> DamagedRun:
        return DamagedRun(f"The run in {self.path} is damaged: {why}")

    def _is_between_renames(self) -> bool:
        return self.backup.exists() and not self.path.exists()

    def _require_parts(self, expected: dict[str, int]) -> None:
        found = self.part_sizes()
        for name in sorted(expected | found):
            if name not in found:
                raise self.damaged(f"{name} is missing")
            if name not in expected:
                raise self.damaged(f"{name} does not belong")
            if found[name] != expected[name]:
                raise self.damaged(f"{name} has the wrong size")


@dataclass(frozen=True)
class StoredRun:
    """A run's tables on disk. Each part is checked against its checksum whenever it is read."""

    folder: RunFolder
    manifest: Manifest

    def read(self, parts: list[str], columns: list[str] | None = None) -> pd.DataFrame:
        """The rows in some parts of one table, with all their columns or only some."""
        contents = map(self._content, parts)
        if self.manifest.version > 1:
            return parquet.decode(contents, columns)
        table = table_of(parts[0])
        rows = format_1.upgrade_table(self.manifest.description, table, parquet.decode(contents))
        return rows if columns is None else rows[columns]

    def verify(self) -> None:
        """Raise unless every part passes its checksum."""
        for name in self.manifest.parts or {}:
            self._content(name)

    def intact_parts(self) -> list[str]:
        """The parts in the folder that pass their checksums, even if the run is not whole."""
        names = []
        for name in sorted(self.folder.part_sizes()):
            with suppress(DamagedRun):
                self._content(name)
                names.append(name)
        return names

    def rewritten_parts(self) -> list[str]:
        """The parts that are whole Parquet files of another size. Damage does not make those."""
        listed = self.manifest.parts or {}
        resized = [
            name
            for name, size in sorted(self.folder.part_sizes().items())
            if name in listed and size != listed[name]
        ]
        path = self.folder.path
        return [name for name in resized if parquet.is_parquet((path / name).read_bytes())]

    def _content(self, name: str) -> bytes:
        try:
            content = (self.folder.path / name).read_bytes()
        except FileNotFoundError:
            raise self.folder.damaged(f"{name} has gone since the run was loaded") from None
        if name != self.manifest.part_name(table_of(name), number_of(name), content):
            raise self.folder.damaged(f"{name} fails its checksum")
        return content
