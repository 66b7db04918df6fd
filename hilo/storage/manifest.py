"""`manifest.json` says which run a folder holds and, once the run is finished, lists its parts.

A part is one Parquet file, with some consecutive rows of one table. data/README.md has the format.
"""

import json
import math
import re
import zlib
from dataclasses import dataclass
from typing import Any

from hilo.storage import format_1

NEWEST_FORMAT = 3
TABLES = ("games", "seats", "piles", "calls", "drinks")
PART_NAME = re.compile(rf"({'|'.join(TABLES)})/part-\d+-[0-9a-f]{{8}}\.parquet")


class BadManifest(Exception):
    """Its message completes the sentence "manifest.json ..."."""


class NewerFormat(Exception):
    """Its message is the number of the format."""


@dataclass(frozen=True)
class Manifest:
    version: int  # of the format
    description: dict[str, Any]  # what was played: see `hilo.runs.description`
    part_size: int | None  # games in each part, or None if `save` wrote the rows
    parts: dict[str, int] | None = None  # each part's size in bytes, or None while unfinished

    @classmethod
    def new(cls, description: dict[str, Any], part_size: int | None) -> "Manifest":
        """For a run about to be written, in the oldest format that can hold it.

        Format 3 adds only the names of own rules. A hilo that knows nothing of them sees the
        number, and asks to be upgraded.
        """
        version = 3 if "own_rules" in description["rules"] else 2
        return cls(version, description, part_size)

    @classmethod
    def decode(cls, content: bytes) -> "Manifest":
        try:
            fields = json.loads(content)
            if fields["format_version"] > NEWEST_FORMAT:
                raise NewerFormat(fields["format_version"])
            stated_checksum = fields.pop("checksum")
        except (ValueError, KeyError, TypeError):  # it is not JSON, or not our JSON
            raise BadManifest("cannot be read") from None
        if stated_checksum != _checksum_of(fields):
            raise BadManifest("has been changed")

        version = fields.pop("format_version")
        part_size = fields.pop("part_size")
        parts = fields.pop("parts")
        if parts is not None:
            parts = dict(sorted(parts.items()))  # the checksum does not cover their order
        description = format_1.upgrade_description(fields) if version == 1 else fields
        return cls(version, description, part_size, parts)

    def encode(self) -> bytes:
        fields = {
            "format_version": self.version,
            **self.description,
            "part_size": self.part_size,
            "parts": self.parts,
        }
        return json.dumps(fields | {"checksum": _checksum_of(fields)}, indent=1).encode()

    def is_same_run(self, other: "Manifest") -> bool:
        """Whether both describe one run in one layout, finished or not."""
        return self._identity == other._identity

    def part_name(self, table: str, number: int, content: bytes) -> str:
        """The name ends in a checksum, which a part fails if it is moved to another run or place.

        In format 1, the checksum covered the content alone.
        """
        salt = "" if self.version == 1 else f"{self._identity} {table} {number}"
        return f"{table}/part-{number:07d}-{checksum(content, salt)}.parquet"

    def parts_of(self, table: str) -> list[str]:
        return [name for name in self.parts or {} if table_of(name) == table]

    def lists_every_part_once(self) -> bool:
        listed = sorted((table_of(name), number_of(name)) for name in self.parts or {})
        if self.part_size is None:  # `save` wrote it, so the number of parts is not known
            return len(listed) > 0 and len(listed) == len(set(listed))
        count = self.description.get("games") or self.description["evenings"]
        numbers = range(math.ceil(count / self.part_size))
        tables = sorted(self.description["tables"])
        return listed == [(table, number) for table in tables for number in numbers]

    @property
    def _identity(self) -> str:
        return json.dumps([self.version, self.description, self.part_size], sort_keys=True)


def table_of(part_name: str) -> str:
    return part_name.partition("/")[0]


def number_of(part_name: str) -> int:
    return int(part_name.split("-")[1])


def checksum(content: bytes, salt: str = "") -> str:
    """The CRC-32 of the salt and then the content, in hex."""
    return f"{zlib.crc32(content, zlib.crc32(salt.encode())):08x}"


def _checksum_of(fields: dict[str, Any]) -> str:
    return checksum(json.dumps(fields, sort_keys=True).encode())
