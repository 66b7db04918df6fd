"""A site's folder, in which a build replaces only what a build wrote.

A build knows its own files by their checksums, which it lists in the folder as `path:checksum`.
"""

import hashlib
import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, nullcontext
from pathlib import Path

from hilo.files import folder_path, require_folder, write_whole
from hilo.inputs import InputError
from hilo.site.model import SUBFOLDERS, url_path
from hilo.storage.lock import locked

# Every version of every file that a build has written here.
_WRITTEN = ".hilo-written"
# Only the files that git keeps, as they are now. Git keeps this list too, so that a clone can be
# rebuilt. It is separate so that a build changes it only when one of those files changes.
_VERSIONED = ".hilo-versioned"


@contextmanager
def open_folder(out: Path, create: bool = False) -> Iterator["Folder"]:
    """The folder as it is now, locked against other builds. A missing one is only made if asked."""
    path = require_folder(folder_path(out))
    for name in SUBFOLDERS:
        require_folder(path / name)
    if create:
        path.mkdir(parents=True, exist_ok=True)
    with locked(path) if path.exists() else nullcontext():
        yield Folder(path)


def is_versioned(out: Path) -> bool:
    """Whether an earlier build listed files in this folder for git to keep."""
    return os.path.isfile(folder_path(out) / _VERSIONED)  # noqa: PTH113 (Path.is_file may raise)


class Folder:
    """Its methods take and give paths within the site, such as "figures/index-1.svg"."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._known = self._read_list(_WRITTEN) | self._read_list(_VERSIONED)

    def glob(self, pattern: str) -> list[str]:
        return sorted(path.relative_to(self.path).as_posix() for path in self.path.glob(pattern))

    def page_names(self) -> list[str]:
        return [file.removesuffix(".html") for file in self.glob("*.html")]

    def has(self, file: str) -> bool:
        return (self.path / file).is_file()

    def read(self, file: str) -> bytes:
        return (self.path / file).read_bytes()

    def is_ours(self, file: str) -> bool:
        """Whether the file is there, just as a build left it."""
        return self.has(file) and _entry(file, self.read(file)) in self._known

    def refuse_foreign(self, files: Iterable[str]) -> None:
        """Raise if any of these files is there, and is not as a build left it."""
        present = {file for file in files if os.path.lexists(self.path / file)}
        if foreign := sorted(file for file in present if not self.is_ours(file)):
            raise InputError(
                f"{self.path} holds {', '.join(foreign)}, which a build would replace. Each is "
                "yours, was edited after a build, or comes from hilo 1.0.0. Move or delete them, "
                "or choose another folder with --out."
            )

    def write(self, files: Mapping[str, bytes], replacing: Iterable[str]) -> None:
        """Write `files`, and delete those of `replacing` that are ours and no longer needed."""
        self.refuse_foreign(files)
        # List the files before writing them, so that they count as ours even after a crash.
        self._known |= {_entry(file, content) for file, content in files.items()}
        self._write_list(_WRITTEN, self._known)
        for file in set(replacing) - files.keys():
            if self.is_ours(file):
                (self.path / file).unlink()
        for file, content in files.items():
            write_whole(self.path / file, content)

    def record_versioned(self, files: Iterable[str]) -> None:
        """List the files that git keeps. One that was edited or deleted keeps its last entry."""
        current = {_entry(file, self.read(file)) for file in files if self.is_ours(file)}
        entries = [*self._read_list(_VERSIONED), *current]
        latest = {entry.partition(":")[0]: entry for entry in entries}
        self._write_list(_VERSIONED, latest.values())

    def _read_list(self, name: str) -> set[str]:
        return set(self.read(name).decode(errors="replace").split()) if self.has(name) else set()

    def _write_list(self, name: str, entries: Iterable[str]) -> None:
        write_whole(self.path / name, "".join(f"{entry}\n" for entry in sorted(entries)).encode())


def _entry(file: str, content: bytes) -> str:
    checksum = hashlib.sha256(content.replace(b"\r\n", b"\n"))  # git may change the line endings
    return f"{url_path(file)}:{checksum.hexdigest()[:16]}"
