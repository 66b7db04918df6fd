"""The result of a simulation: a few pandas tables, held in memory or read from disk on demand."""

import html
from collections.abc import Iterator
from pathlib import Path

import pandas as pd

from hilo.progress import brief_interrupts
from hilo.rules import Rules
from hilo.runs.description import Description, described_rules, in_words
from hilo.storage import parquet
from hilo.storage.folder import RunFolder, StoredRun
from hilo.storage.manifest import Manifest
from hilo.storage.writer import Part, replace_run

ROWS_PER_PIECE = 2_000_000


class Run:
    """What was played, as pandas DataFrames.

    Games have `games`, `seats` and `piles`, and if traced, `calls` and `drinks`. Evenings have
    `seats`, and if traced, `drinks`. `rules`, `table` and `seed` say how it was played.
    """

    def __init__(
        self, rules: Rules, description: Description, tables: dict[str, pd.DataFrame] | StoredRun
    ) -> None:
        self.rules = rules
        self.table: list[str] = list(description["table"])
        self.seed: int = description["seed"]
        self._description = description
        self._on_disk = tables if isinstance(tables, StoredRun) else None
        self._in_memory = {} if isinstance(tables, StoredRun) else tables

    @property
    def games(self) -> pd.DataFrame:
        """A row per game."""
        return self._read("games")

    @property
    def seats(self) -> pd.DataFrame:
        """A row for each seat in each game or evening."""
        return self._read("seats")

    @property
    def piles(self) -> pd.DataFrame:
        """A row per pile started."""
        return self._read("piles")

    @property
    def calls(self) -> pd.DataFrame:
        """A row per call. It needs `trace=True`."""
        return self._read("calls")

    @property
    def drinks(self) -> pd.DataFrame:
        """A row for each call, seat and cause that cost anything. It needs `trace=True`."""
        return self._read("drinks")

    @brief_interrupts()
    def save(self, folder: str | Path) -> None:
        """Write the run as Parquet. It may replace an earlier run, but nothing else."""
        parts = (
            Part(name, number, parquet.encode(piece))
            for name in self._description["tables"]
            for number, piece in enumerate(in_pieces(self, name))
        )
        manifest = Manifest.new(self._description, part_size=None)
        saved = replace_run(RunFolder(folder), manifest, parts)
        if self._on_disk and self._on_disk.folder.path == saved.folder.path:
            self._on_disk = saved  # the files that this run was loaded from have been replaced

    @brief_interrupts()
    def _read(self, name: str) -> pd.DataFrame:
        if name not in self._description["tables"]:
            raise AttributeError(f"This run has no {name} table: {self._why_missing(name)}.")
        if self._on_disk and name not in self._in_memory:
            self._in_memory[name] = self._on_disk.read(self._on_disk.manifest.parts_of(name))
        return self._in_memory[name]

    def _why_missing(self, name: str) -> str:
        if "evenings" in self._description and name != "drinks":
            return "evenings have only seats, and drinks if traced"
        if "calls" in self._description["tables"]:  # so it was traced, before `drinks` existed
            return "an earlier hilo played it. Play it again, with trace=True, in a new folder"
        return "play it again, and use trace=True"

    def __repr__(self) -> str:
        words = in_words(self._description)
        return "<Run: {count} of {rules}; table {table}; seed {seed}>".format(**words)

    def _repr_html_(self) -> str:
        rows = "".join(
            f"<tr><th>{label}</th><td>{html.escape(phrase)}</td></tr>"
            for label, phrase in in_words(self._description).items()
        )
        return f'<table class="tex2jax_ignore">{rows}</table>'


def load(folder: str | Path) -> Run:
    """Open a saved run. Each table is read, and its checksums verified, when first asked for.

    Of any `HouseRule` of your own, a saved run keeps only the name.
    """
    source = RunFolder(folder)
    source.wait_for_save()
    stored = source.open()
    description = stored.manifest.description
    return Run(described_rules(description), description, stored)


def in_pieces(run: Run, name: str, columns: list[str] | None = None) -> Iterator[pd.DataFrame]:
    """One of the run's tables, a piece at a time, since on disk it may be larger than memory."""
    if run._on_disk and name not in run._in_memory:
        for part in run._on_disk.manifest.parts_of(name):
            yield run._on_disk.read([part], columns)
        return
    table = run._in_memory[name]
    for start in range(0, max(len(table), 1), ROWS_PER_PIECE):  # an empty table is one piece
        piece = table.iloc[start : start + ROWS_PER_PIECE]
        if parquet.has_default_index(table):  # each piece then has one too, so none is saved
            piece.index = pd.RangeIndex(len(piece))
        yield piece if columns is None else piece[columns]
