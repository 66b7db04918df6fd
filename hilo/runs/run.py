"""The result of a simulation: a few pandas tables, in memory or waiting on disk."""

import html
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import pandas as pd

from hilo.progress import brief_interrupts
from hilo.rounding import counted
from hilo.rules import Rules
from hilo.runs.plan import described_rules
from hilo.storage import parquet
from hilo.storage.folder import RunFolder, StoredRun
from hilo.storage.manifest import Manifest
from hilo.storage.writer import replace_run

ROWS_PER_PART = 2_000_000


class Run:
    """What was played, as pandas DataFrames.

    Games have `games`, `seats` and `piles`, and if traced, `calls` and `drinks`. Evenings have
    `seats`, and if traced, `drinks`. `rules`, `table` and `seed` say how it was played.
    """

    def __init__(
        self, description: dict[str, Any], tables: dict[str, pd.DataFrame] | StoredRun
    ) -> None:
        self.rules: Rules = described_rules(description)
        self.table: list[str] = list(description["table"])
        self.seed: int = description["seed"]
        self._description = description
        self._stored = tables if isinstance(tables, StoredRun) else None
        self._tables = tables if isinstance(tables, dict) else {}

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

    @brief_interrupts()
    def save(self, folder: str | Path) -> None:
        """Write the run as Parquet. It may replace an earlier run, but nothing else."""
        parts = (
            (name, number, parquet.encode(piece))
            for name in self._description["tables"]
            for number, piece in enumerate(pieces(self, name))
        )
        saved = replace_run(RunFolder(folder), Manifest(self._description, part_size=None), parts)
        if self._stored and self._stored.folder.path == saved.folder.path:  # the old parts are gone
            self._stored = saved

    @brief_interrupts()
    def _table(self, name: str) -> pd.DataFrame:
        if name not in self._description["tables"]:
            raise AttributeError(f"This run has no {name} table: {self._why_no(name)}.")
        if self._stored and name not in self._tables:
            self._tables[name] = self._stored.read(self._stored.parts(name))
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
    unit = "evening" if "evenings" in description else "game"
    length = f" of {counted(description['calls'], 'call')}" if "calls" in description else ""
    return {
        "rules": described_rules(description).name,
        "count": counted(description[f"{unit}s"], unit) + length,
        "table": ", ".join(description["table"]),
        "seed": str(description["seed"]),
        "tables": ", ".join(description["tables"]),
    }


def pieces(run: Run, name: str) -> Iterable[pd.DataFrame]:
    """A table a part at a time, since one on disk may be larger than memory."""
    if (stored := run._stored) and name not in run._tables:
        return (stored.read([part]) for part in stored.parts(name))
    table = run._tables[name]
    return (table[row : row + ROWS_PER_PART] for row in range(0, len(table) or 1, ROWS_PER_PART))


def load(folder: str | Path) -> Run:
    """Open a saved run. Each table is read, and its checksums verified, when first asked for."""
    source = RunFolder(folder)
    source.await_swap()
    return opened(source.finished())


def opened(stored: StoredRun) -> Run:
    return Run(stored.manifest.description, stored)
