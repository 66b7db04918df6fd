"""The result of a simulation: a few pandas tables, in memory or waiting on disk."""

import html
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from hilo.rounding import counted
from hilo.rules import Rules
from hilo.runs import parquet
from hilo.runs.folder import RunFolder
from hilo.runs.manifest import Manifest
from hilo.runs.migration import from_format_1
from hilo.runs.plan import described_rules
from hilo.runs.writer import writing

ROWS_PER_PART = 2_000_000


@dataclass(frozen=True)
class _Stored:
    """The tables of a finished run, as they wait on disk."""

    folder: RunFolder
    manifest: Manifest

    def parts(self, table: str) -> list[str]:
        return [name for name in self.manifest.parts or () if name.startswith(f"{table}/")]

    def read(self, table: str, parts: list[str]) -> pd.DataFrame:
        frame = parquet.decode(self.folder.read(self.manifest, name) for name in parts)
        if self.manifest.version == 1:
            return from_format_1(described_rules(self.manifest.description), table, frame)
        return frame


class Run:
    """What was played, as pandas DataFrames.

    Games have `games`, `seats` and `piles`, and if traced, `calls` and `drinks`. Evenings have
    `seats`, and if traced, `drinks`. `rules`, `table` and `seed` say how it was played.
    """

    def __init__(
        self,
        description: dict[str, Any],
        tables: dict[str, pd.DataFrame],
        stored: _Stored | None = None,
    ) -> None:
        self.rules: Rules = described_rules(description)
        self.table: list[str] = list(description["table"])
        self.seed: int = description["seed"]
        self._description = description
        self._tables = tables
        self._stored = stored

    @property
    def games(self) -> pd.DataFrame:
        """A row per game."""
        return self._table("games")

    @property
    def seats(self) -> pd.DataFrame:
        """A row per game, or evening, and seat."""
        return self._table("seats")

    @property
    def piles(self) -> pd.DataFrame:
        """A row per pile started."""
        return self._table("piles")

    @property
    def calls(self) -> pd.DataFrame:
        """A row per call. It needs `trace=True`."""
        return self._table("calls")

    @property
    def drinks(self) -> pd.DataFrame:
        """A row for each call, seat and cause that cost anything. It needs `trace=True`."""
        return self._table("drinks")

    def save(self, folder: str | Path) -> None:
        """Write the run as Parquet. It may replace an earlier run, but nothing else."""
        target = RunFolder(folder)
        with writing(target) as writer:
            manifest = writer.replace(Manifest(self._description, part_size=None), self._parts())
        if self._stored and self._stored.folder.path == target.path:  # its old parts have gone
            self._stored = _Stored(target, manifest)

    def _parts(self) -> Iterator[tuple[str, int, bytes]]:
        for name in self._description["tables"]:
            for number, piece in enumerate(pieces(self, name)):
                yield name, number, parquet.encode(piece)

    def _table(self, name: str) -> pd.DataFrame:
        if name not in self._description["tables"]:
            raise AttributeError(f"This run has no {name} table: {self._why_no(name)}.")
        if self._stored and name not in self._tables:
            self._tables[name] = self._stored.read(name, self._stored.parts(name))
        return self._tables[name]

    def _why_no(self, name: str) -> str:
        if name != "drinks" and "evenings" in self._description:
            return "evenings have only seats, and drinks if traced"
        if "calls" in self._description["tables"]:
            return "an earlier hilo played it. Play it again, with trace=True, in a new folder"
        return "play it again, and use trace=True"

    def __repr__(self) -> str:
        return "<Run: {count} of {rules}; table {table}; seed {seed}>".format(
            **facts(self._description)
        )

    def _repr_html_(self) -> str:
        rows = (
            f"<tr><th>{k}</th><td>{html.escape(v)}</td></tr>"
            for k, v in facts(self._description).items()
        )
        return f'<table class="tex2jax_ignore">{"".join(rows)}</table>'


def facts(description: dict[str, Any]) -> dict[str, str]:
    """A run's description, for people."""
    if "evenings" in description:
        count = (
            f"{counted(description['evenings'], 'evening')} of "
            f"{counted(description['calls'], 'call')}"
        )
    else:
        count = counted(description["games"], "game")
    return {
        "rules": described_rules(description).name,
        "count": count,
        "table": ", ".join(description["table"]),
        "seed": str(description["seed"]),
        "tables": ", ".join(description["tables"]),
    }


def pieces(run: Run, name: str) -> Iterable[pd.DataFrame]:
    """A table a part at a time, since one on disk may be larger than memory."""
    if (stored := run._stored) and name not in run._tables:
        return (stored.read(name, [part]) for part in stored.parts(name))
    table = run._tables[name]
    return (table[row : row + ROWS_PER_PART] for row in range(0, len(table) or 1, ROWS_PER_PART))


def load(folder: str | Path) -> Run:
    """Open a saved run. Each table is read, and its checksums verified, when first asked for."""
    source = RunFolder(folder)
    source.await_swap()
    return opened(source, source.finished())


def opened(folder: RunFolder, manifest: Manifest) -> Run:
    return Run(manifest.description, {}, _Stored(folder, manifest))
