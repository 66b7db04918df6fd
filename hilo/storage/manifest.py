"""What `manifest.json` says: which run a folder holds, and once it is finished, in which parts."""

import json
import math
import re
import zlib
from dataclasses import dataclass
from typing import Any

from hilo.inputs import InputError

FORMAT = 2
TABLES = ("games", "seats", "piles", "calls", "drinks")
PART = re.compile(rf"({'|'.join(TABLES)})/part-\d+-[0-9a-f]{{8}}\.parquet")


class NewerFormat(Exception):
    pass


@dataclass(frozen=True)
class Manifest:
    description: dict[str, Any]  # as `Plan.describe` gives it
    part_size: int | None  # games in a part; None if `save` wrote the rows, perhaps edited
    parts: dict[str, int] | None = None  # each file's size; None until all are there
    version: int = FORMAT

    @classmethod
    def decode(cls, content: bytes) -> "Manifest":
        """Raises a ValueError that says what is wrong with the file."""
        try:
            fields = json.loads(content)
            if fields["format_version"] > FORMAT:
                raise NewerFormat(fields["format_version"])
            written = fields.pop("checksum")
        except (ValueError, KeyError, TypeError):
            raise InputError("cannot be read") from None
        if written != _checksum_of(fields):
            raise InputError("has been changed")
        version, size, parts = map(fields.pop, ("format_version", "part_size", "parts"))
        if version == 1:  # a built-in player's name was its recipe
            seats = zip(fields["table"], fields.pop("built_in"), strict=True)
            fields["recipes"] = [name if built_in else None for name, built_in in seats]
        # The checksum does not cover the order of the parts, so their names decide it.
        return cls(fields, size, parts and dict(sorted(parts.items())), version)

    def encode(self) -> bytes:
        fields = {"format_version": self.version, **self.description}
        fields |= {"part_size": self.part_size, "parts": self.parts}
        return json.dumps(fields | {"checksum": _checksum_of(fields)}, indent=1).encode()

    def continues(self, other: "Manifest") -> bool:
        """Whether the two are of the same run, written in the same way."""
        return self._identity == other._identity

    def part_name(self, table: str, number: int, content: bytes) -> str:
        """Its checksum covers the run and the place too, so it fails in any other."""
        place = "" if self.version == 1 else f"{self._identity} {table} {number}"
        return f"{table}/part-{number:07d}-{checksum(content, place)}.parquet"

    def is_complete(self) -> bool:
        """Whether the parts listed are exactly those planned: each one, once."""
        listed = sorted(map(place_of, self.parts or ()))
        if self.part_size is None:
            return bool(listed) and len(listed) == len(set(listed))
        count = self.description.get("games") or self.description["evenings"]
        numbers = range(math.ceil(count / self.part_size))
        return listed == [(t, n) for t in sorted(self.description["tables"]) for n in numbers]

    @property
    def _identity(self) -> str:
        return json.dumps([self.version, self.description, self.part_size], sort_keys=True)


def place_of(part: str) -> tuple[str, int]:
    """The table and the number in a part's name."""
    return part.partition("/")[0], int(part.split("-")[1])


def checksum(content: bytes, place: str = "") -> str:
    return f"{zlib.crc32(content, zlib.crc32(place.encode())):08x}"


def _checksum_of(fields: dict[str, Any]) -> str:
    return checksum(json.dumps(fields, sort_keys=True).encode())
