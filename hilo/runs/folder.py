"""Reads a run on disk: `manifest.json`, and a folder of Parquet parts for each table.

A part's name carries its checksum, so it can be checked on its own. The manifest lists the parts
only once all are there, so a run that was cut short never passes for a whole one.
"""

from contextlib import suppress
from pathlib import Path

from hilo.files import folder_path
from hilo.runs.lock import locked
from hilo.runs.manifest import FORMAT, PART, TABLES, Manifest, NewerFormat, place_of

MANIFEST = "manifest.json"


class NoRun(ValueError):
    """The folder holds no run, or not yet a whole one."""


class DamagedRun(ValueError):
    def __init__(self, fault: str) -> None:
        super().__init__(fault)
        self.fault = fault

    def __str__(self) -> str:
        return f"{self.fault}. Restore it from a copy, or delete it and play it again."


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
            raise ValueError(
                f"The run in {self.path} has the newer format {version}, and this hilo reads "
                f"formats up to {FORMAT}. Upgrade hilo."
            ) from None

    def finished(self) -> Manifest:
        """The manifest of a whole run, having checked that each part is there at its full size."""
        manifest = self.manifest()
        if manifest.parts is None:
            raise NoRun(f"The run in {self.path} is unfinished. Run the same command to resume it.")
        if not manifest.is_complete():
            raise self.damaged("its parts are not those that were planned")
        self.require_parts(manifest.parts)
        return manifest

    def verified(self) -> Manifest:
        """The manifest of a whole run, having checked that every byte is as it was written."""
        manifest = self.finished()
        for name in manifest.parts or ():
            self.read(manifest, name)
        return manifest

    def require_parts(self, expected: dict[str, int]) -> None:
        found = self.parts()
        if mismatches := found.items() ^ expected.items():
            name, _ = min(mismatches)
            fault = "has the wrong size" if name in expected else "does not belong"
            raise self.damaged(f"{name} {fault if name in found else 'is missing'}")

    def read(self, manifest: Manifest, name: str) -> bytes:
        try:
            content = (self.path / name).read_bytes()
        except FileNotFoundError:
            raise self.damaged(f"{name} has gone since the run was loaded") from None
        if name != manifest.part_name(*place_of(name), content):
            raise self.damaged(f"{name} fails its checksum")
        return content

    def parts(self) -> dict[str, int]:
        """The size of each file that is named like a part."""
        sizes = {}
        for table in TABLES:
            with suppress(FileNotFoundError):  # a writer has just taken it away
                for path in (self.path / table).glob("part-*"):
                    if PART.fullmatch(name := f"{table}/{path.name}"):
                        sizes[name] = path.stat().st_size
        return sizes

    def await_swap(self) -> None:
        """Wait for a `save` that is between its two renames, or undo one that was killed there."""
        if self.earlier.exists() and not self.path.exists():
            with locked(self.path):
                self.undo_swap()

    def undo_swap(self) -> None:
        if self.earlier.exists() and not self.path.exists():
            self.earlier.rename(self.path)

    def damaged(self, why: str) -> DamagedRun:
        return DamagedRun(f"The run in {self.path} is damaged: {why}")
