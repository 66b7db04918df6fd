"""Writes a run's folder, either part by part or as a whole, and never over anything else."""

import dataclasses
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePath

from hilo.files import TEMPORARY, require_folder, write_whole
from hilo.runs import lock
from hilo.runs.folder import MANIFEST, DamagedRun, NoRun, RunFolder
from hilo.runs.manifest import PART, TABLES, Manifest, place_of

# What file browsers, Jupyter and we ourselves leave lying about.
_LITTER = (
    *(".DS_Store", "._*", "Thumbs.db", "desktop.ini", ".directory"),
    *(".ipynb_checkpoints", ".ipynb_checkpoints/*", TEMPORARY, f".*{lock.SUFFIX}"),
)


@contextmanager
def writing(folder: RunFolder) -> Iterator["Writer"]:
    """The folder's only writer, once any other has finished."""
    with lock.locked(folder.path):
        folder.undo_swap()
        require_folder(folder.path)
        yield Writer(folder)


class Writer:
    def __init__(self, folder: RunFolder) -> None:
        self.folder = folder
        self._sizes: dict[str, int] = {}  # of the parts that this writer vouches for

    def refuse_strangers(self) -> None:
        """Raise unless the folder holds a run, or nothing."""
        ours = {MANIFEST, *(table for table in TABLES if (self.folder.path / table).is_dir())}
        try:
            self.folder.manifest()
        except (NoRun, DamagedRun):
            if not self.folder.parts():  # so it may be some other program's manifest
                ours.remove(MANIFEST)
        for path in self.folder.path.rglob("*"):
            name = path.relative_to(self.folder.path).as_posix()
            if not (
                name in ours or PART.fullmatch(name) or any(map(PurePath(name).match, _LITTER))
            ):
                raise ValueError(
                    f"{self.folder.path} holds {name}, which is no part of a run, so it was left "
                    "as it is. Move that away, or choose a new or empty folder."
                )

    def begin(self, manifest: Manifest) -> set[int]:
        """Start or resume a run. Gives the numbers of the parts that every table has, intact."""
        self._manifest = manifest
        write_whole(self.folder.path / MANIFEST, manifest.encode())
        found, intact = self.folder.parts(), {}
        for name in found:
            with suppress(DamagedRun):
                self.folder.read(manifest, name)
                intact[place_of(name)] = name
        tables = manifest.description["tables"]
        numbers = {n for _, n in intact if all((table, n) in intact for table in tables)}
        self._sizes = {name: found[name] for (_, n), name in intact.items() if n in numbers}
        for name in found.keys() - self._sizes:
            (self.folder.path / name).unlink()
        for path in self.folder.path.glob(TEMPORARY):
            path.unlink(missing_ok=True)
        return numbers

    def add(self, table: str, number: int, content: bytes) -> None:
        self._require_undisturbed()
        name = self._manifest.part_name(table, number, content)
        # The temporary file stays out of the table's folder, where a reader might trip on it.
        write_whole(self.folder.path / name, content, scratch=self.folder.path)
        self._sizes[name] = len(content)

    def finish(self) -> Manifest:
        """Mark the run as finished, if its parts are exactly those planned."""
        self._require_undisturbed()
        manifest = dataclasses.replace(self._manifest, parts=dict(sorted(self._sizes.items())))
        if not manifest.is_complete() or self.folder.parts() != manifest.parts:
            raise self._disturbed()
        write_whole(self.folder.path / MANIFEST, manifest.encode())
        return manifest

    def replace(self, manifest: Manifest, parts: Iterable[tuple[str, int, bytes]]) -> Manifest:
        """Write a whole run beside this folder, and then swap the two."""
        path, earlier = self.folder.path, self.folder.earlier
        self.refuse_strangers()
        if Path.cwd().is_relative_to(path):
            raise ValueError("A run cannot replace the current folder. Name a folder inside it.")
        draft = Writer(RunFolder(require_folder(path.parent) / f".{path.name}.saving"))
        for leftover in (draft.folder.path, earlier):
            shutil.rmtree(leftover, ignore_errors=True)
        try:
            draft.begin(manifest)
            for part in parts:
                draft.add(*part)
            finished = draft.finish()
            if path.exists():
                path.rename(earlier)
            draft.folder.path.rename(path)
        finally:
            self.folder.undo_swap()
            for leftover in (draft.folder.path, earlier):
                shutil.rmtree(leftover, ignore_errors=True)
        return finished

    def _require_undisturbed(self) -> None:
        """A lock keeps out other writers, but not someone who deletes or copies files."""
        with suppress(ValueError):
            if self.folder.manifest().continues(self._manifest):
                return
        raise self._disturbed()

    def _disturbed(self) -> ValueError:
        return ValueError(
            f"{self.folder.path} was changed or deleted while the run was being written, so the "
            "run is unfinished. Run the same command again."
        )
