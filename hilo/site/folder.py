"""A site's folder, in which a build replaces only what a build wrote."""

import hashlib
import os
from collections.abc import Iterable, Mapping
from pathlib import Path

from hilo.files import require_folder, write_whole
from hilo.inputs import InputError
from hilo.site.model import FOLDERS, PREVIEWS, WORKING, address

# Each lists checksums. Git keeps the second with the files that it keeps, so that a clone rebuilds.
_WRITTEN, _VERSIONED = ".hilo-written", ".hilo-versioned"


class Folder:
    """beside: the files that pages put beside themselves."""

    def __init__(self, path: Path, beside: Iterable[str]) -> None:
        self.path = require_folder(path)
        for folder in FOLDERS:
            require_folder(path / folder)
        self._known = set((self.read(_WRITTEN) + b" " + self.read(_VERSIONED)).split())
        # Version 1 kept no list. Its pages have a tag, and its other files go by their names.
        for page in self.files("*.html", f"{WORKING}/*.html"):
            head = self.read(page).partition(b"<body")[0]
            if b'"hilo:parameters"' in head and b'"generator"' not in head and not self.wrote(page):
                others = [] if "/" in page else [f"{PREVIEWS}/{Path(page).stem}.png", *beside]
                self._known |= {_entry(file, self.read(file)) for file in [page, *others]}

    def files(self, *patterns: str) -> list[str]:
        found = (path for pattern in patterns for path in self.path.glob(pattern))
        return sorted(path.relative_to(self.path).as_posix() for path in found)

    def read(self, file: str) -> bytes:
        return (self.path / file).read_bytes() if (self.path / file).is_file() else b""

    def wrote(self, file: str) -> bool:
        """Whether the file is there, just as a build left it."""
        return (self.path / file).is_file() and _entry(file, self.read(file)) in self._known

    def claim(self, files: Iterable[str]) -> None:
        there = {file for file in files if os.path.lexists(self.path / file)}
        if theirs := sorted(file for file in there if not self.wrote(file)):
            raise InputError(
                f"{self.path} holds {', '.join(theirs)}, which no build wrote, or which changed "
                "since. Move what is yours out of the way, or choose another folder with --out."
            )

    def write(self, files: Mapping[str, bytes], stale: Iterable[str]) -> None:
        self.claim(files)
        self._known |= {_entry(file, content) for file, content in files.items()}
        self._list(_WRITTEN, self._known)  # first, so that a build that is cut short can be redone
        for file in filter(self.wrote, set(stale) - files.keys()):
            (self.path / file).unlink()
        for file, content in files.items():
            write_whole(self.path / file, content)

    def list_versioned(self, files: Iterable[str]) -> None:
        self._list(
            _VERSIONED, {_entry(file, self.read(file)) for file in filter(self.wrote, files)}
        )

    def _list(self, name: str, entries: set[bytes]) -> None:
        write_whole(self.path / name, b"".join(entry + b"\n" for entry in sorted(entries)))


def _entry(file: str, content: bytes) -> bytes:
    digest = hashlib.sha256(content.replace(b"\r\n", b"\n"))  # git may change the ends of lines
    return f"{address(file)}:{digest.hexdigest()[:16]}".encode()
