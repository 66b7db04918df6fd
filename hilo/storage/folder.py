"""Reads a run on disk: `manifest.json`, and a folder of Parquet parts for each table.

A part's name carries its checksum, so it can be checked on its own. The manifest lists the parts
only once all are there, so a run that was cut short never passes for a whole one.
"""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePath
from typing import NamedTuple

import pandas as pd

from hilo.files import TEMPORARY, folder_path
from hilo.inputs import InputError
from hilo.runs.plan import described_rules
from hilo.storage import lock, parquet
from hilo.storage.format_1 import from_format_1
from hilo.storage.manifest import FORMAT, PART, TABLES, Manifest, NewerFormat, place_of

MANIFEST = "manifest.json"
# What file browsers, Jupyter and we ourselves leave lying about.
_LITTER = (
    *(".DS_Store", "._*", "Thumbs.db", "desktop.ini", ".directory"),
    *(".ipynb_checkpoints", ".ipynb_checkpoints/*", TEMPORARY, f".*{lock.SUFFIX}"),
)


class NoRun(InputError):
    """The folder holds no run, or not yet a whole one."""


class DamagedRun(InputError):
    """Its first argument is the fault alone."""

    def __str__(self) -> str:
        return f"{self.args[0]}. Restore it from a copy, or delete it and play it again."


class RunFolder:
    def __init__(self, path: str | Path) -> None:
        self.path = folder_path(path)
        self.earlier = self.path.parent / f".{self.path.name}.earlier"  # while `save` swaps

    def manifest(self) -> Manifest:
        """The manifest of a run, finished or not."""
        try:
            return Manifest.decode((self.path / MANIFEST).read_bytes())
        except (FileNotFoundError, NotADirectoryError, IsADirectoryError):
            if self.parts():
                raise self.damaged(f"{MANIFEST} is missing") from None
            raise NoRun(f"There is no run in {self.path}: it has no {MANIFEST}.") from None
        except ValueError as fault:
            raise self.damaged(f"{MANIFEST} {fault}") from None
        except NewerFormat as version:
            raise InputError(
                f"The run in {self.path} has the newer format {version}, and this hilo reads "
                f"formats up to {FORMAT}. Upgrade hilo."
            ) from None

    def finished(self) -> "StoredRun":
        """A whole run, having checked that each part is there at its full size, and no other."""
        manifest, found = self.manifest(), self.parts()
        if manifest.parts is None:
            raise NoRun(f"The run in {self.path} is unfinished. Run the same command to resume it.")
        if not manifest.is_complete():
            raise self.damaged("its parts are not those that were planned")
        if mismatches := found.items() ^ manifest.parts.items():
            name, _ = min(mismatches)
            fault = "has the wrong size" if name in manifest.parts else "does not belong"
            raise self.damaged(f"{name} {fault if name in found else 'is missing'}")
        for name in self.strangers():
            if name.partition("/")[0] in TABLES and ".parquet" in name.lower():
                raise InputError(
                    f"{self.path} holds {name}, which is no part of the run, though pandas and "
                    "DuckDB would read its rows with the table's. Move it away."
                )
        return StoredRun(self, manifest)

    def parts(self) -> dict[str, int]:
        """The size of each file that is named like a part."""
        sizes = {}
        for table in TABLES:
            with suppress(FileNotFoundError):  # a writer has just taken it away
                for path in (self.path / table).glob("part-*"):
                    if PART.fullmatch(name := f"{table}/{path.name}"):
                        sizes[name] = path.stat().st_size
        return sizes

    def strangers(self) -> Iterator[str]:
        """What lies in the folder and is neither a run's nor litter."""
        for path in self.path.rglob("*"):
            name = path.relative_to(self.path).as_posix()
            ours = name == MANIFEST or PART.fullmatch(name) or (name in TABLES and path.is_dir())
            if not (ours or any(map(PurePath(name).match, _LITTER))):
                yield name

    def await_swap(self) -> None:
        """Wait for a `save` that is between its two renames, or undo one that was killed there."""
        if self.earlier.exists() and not self.path.exists():
            with lock.locked(self.path):
                self.undo_swap()

    def undo_swap(self) -> None:
        if self.earlier.exists() and not self.path.exists():
            self.earlier.rename(self.path)

    def damaged(self, why: str) -> DamagedRun:
        return DamagedRun(f"The run in {self.path} is damaged: {why}")


class StoredRun(NamedTuple):
    """A run's tables, as they wait on disk."""

    folder: RunFolder
    manifest: Manifest

    def parts(self, table: str) -> list[str]:
        return [name for name in self.manifest.parts or () if name.startswith(f"{table}/")]

    def read(self, parts: list[str]) -> pd.DataFrame:
        """The rows of some parts of one table."""
        frame = parquet.decode(map(self._checked, parts))
        if self.manifest.version == 1:
            rules = described_rules(self.manifest.description)
            return from_format_1(rules, place_of(parts[0])[0], frame)
        return frame

    def verified(self) -> "StoredRun":
        """This run, having checked that every byte is as it was written."""
        for name in self.manifest.parts or ():
            self._checked(name)
        return self

    def intact(self) -> list[str]:
        """The parts that pass their checksums, whether or not the run is whole."""
        names = []
        for name in sorted(self.folder.parts()):
            with suppress(DamagedRun):
                self._checked(name)
                names.append(name)
        return names

    def _checked(self, name: str) -> bytes:
        try:
            content = (self.folder.path / name).read_bytes()
        except FileNotFoundError:
            raise self.folder.damaged(f"{name} has gone since the run was loaded") from None
        if name != self.manifest.part_name(*place_of(name), content):
            raise self.folder.damaged(f"{name} fails its checksum")
        return content
