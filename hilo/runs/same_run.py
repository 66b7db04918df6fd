"""Checks that the run in an `out=` folder is the one asked for, before it is loaded or written to.

Equal descriptions are not enough: a user's function may have changed under the same name, hilo may
have changed, and a table may have been edited before `save`. So rows are played again and compared.
"""

import dataclasses
import hashlib
from collections import defaultdict

import pandas as pd

from hilo.inputs import InputError
from hilo.runs.description import Description, describe, in_words
from hilo.runs.plan import Plan
from hilo.storage import parquet
from hilo.storage.cache_key import is_built_in
from hilo.storage.folder import RunFolder, StoredRun
from hilo.storage.manifest import number_of, table_of
from hilo.workers.runner import Runner

_ADVICE = "Choose another folder, or delete that one."


def with_seed_of(folder: RunFolder, plan: Plan) -> Plan:
    """The plan, but with the seed of the run in the folder."""
    return dataclasses.replace(plan, seed=folder.manifest().description["seed"])


def require_same_description(plan: Plan, folder: RunFolder) -> None:
    """Raise unless the folder's manifest describes the plan."""
    found, wanted = folder.manifest().description, describe(plan)
    if _is_traced(found) and _is_traced(wanted):
        wanted["tables"] = found["tables"]  # a traced run in format 1 has no `drinks`
    if found != wanted:
        differences = _differences(found, wanted)
        raise InputError(f"{folder.path} holds a different run, with {differences}. {_ADVICE}")


def _differences(found: Description, wanted: Description) -> str:
    """Such as "seed 1, not 2"."""
    was, now = in_words(found), in_words(wanted)
    del was["tables"], now["tables"]  # `count` and `trace` say it more plainly
    was["trace"], now["trace"] = str(_is_traced(found)), str(_is_traced(wanted))
    if was["table"] == now["table"]:  # the same names may stand for other players
        was["players who are"] = _recipes(found)
        now["players who are"] = _recipes(wanted)
    phrases = [f"{key} {was[key]}, not {now[key]}" for key in was if was[key] != now[key]]
    return "; ".join(phrases) or "other deals or another version of hilo"


def _is_traced(description: Description) -> bool:
    return "calls" in description["tables"] or "drinks" in description["tables"]


def _recipes(description: Description) -> str:
    return " and ".join(f"({recipe or 'your own'})" for recipe in description["recipes"])


def refuse_rewritten_parts(stored: StoredRun) -> None:
    """A part that the user has written over fails its checksum, but is not ours to repair."""
    rewritten = stored.rewritten_parts()
    if rewritten:
        raise InputError(
            f"{stored.folder.path} holds {rewritten[0]}, which another program has written over, "
            "so it was left as it is. Move that file away to have it played again, or choose "
            "another folder."
        )


def require_same_rows(plan: Plan, runner: Runner, stored: StoredRun, parts: list[str]) -> None:
    """Raise unless these parts of the stored run have the rows that the plan would play now."""
    part_size = stored.manifest.part_size
    if part_size is None:
        _check_saved_tables(plan, runner, stored, parts)
    else:
        _check_played_parts(plan, runner, stored, parts, part_size)


def _check_played_parts(
    plan: Plan, runner: Runner, stored: StoredRun, parts: list[str], part_size: int
) -> None:
    """For a folder that `out=` wrote, where each part holds a known range of games."""
    parts_by_games: dict[range, list[str]] = defaultdict(list)
    for name in sorted(parts, key=number_of):
        first = number_of(name) * part_size
        if first < plan.count:  # format 1 could leave a surplus part, which will be deleted
            parts_by_games[range(first, min(first + part_size, plan.count))].append(name)

    # hilo's own code is versioned, so one part is enough to catch a local edit to it. A user's
    # code may have changed in positions so rare that they occur in only one part.
    ranges = list(parts_by_games)
    if is_built_in(plan):
        ranges = ranges[:1]

    with runner.map(plan.play_tables, ranges, plan.unit, size=len) as results:
        for games, played in zip(ranges, results, strict=True):
            for name in parts_by_games[games]:
                table = table_of(name)
                if not _TableHash(stored.read([name])).equals(_TableHash(played[table])):
                    why = "A player, a rule of your own or hilo itself has changed since then."
                    raise _different_rows(stored, table, why)


def _check_saved_tables(plan: Plan, runner: Runner, stored: StoredRun, parts: list[str]) -> None:
    """For a folder that `save` wrote. Its parts may split a table anywhere, so compare it whole."""
    saved: dict[str, _TableHash] = defaultdict(_TableHash)
    for name in parts:
        saved[table_of(name)].add(stored.read([name]))
    for table in saved:
        if [name for name in parts if table_of(name) == table] != stored.manifest.parts_of(table):
            raise stored.folder.damaged(
                f"its {table} table is incomplete, so what is left cannot be checked for edits"
            )

    played: dict[str, _TableHash] = defaultdict(_TableHash)
    with runner.map(plan.play_tables, plan.parts, plan.unit, size=len) as results:
        for tables in results:
            for table in saved:
                played[table].add(tables[table])

    for table in saved:
        if not saved[table].equals(played[table]):
            why = "It was edited before it was saved, or a player or a rule has changed since."
            raise _different_rows(stored, table, why)


def _different_rows(stored: StoredRun, table: str, why: str) -> InputError:
    return InputError(
        f"{stored.folder.path} holds a different run: its {table} table does not have the rows "
        f"that would be played now. {why} {_ADVICE}"
    )


class _TableHash:
    """A hash of a table's columns and rows, which does not depend on how it is cut into pieces."""

    def __init__(self, first_piece: pd.DataFrame | None = None) -> None:
        self._schemas: set[str] = set()
        self._rows = hashlib.sha256()
        if first_piece is not None:
            self.add(first_piece)

    def add(self, piece: pd.DataFrame) -> None:
        columns = list(piece.dtypes.astype(str).items())
        self._schemas.add(f"{columns}, default index: {parquet.has_default_index(piece)}")
        # pandas cannot hash every object. hilo makes no column of them, so one that the user
        # added is caught by the schema.
        hashable = piece.loc[:, piece.dtypes != "object"]
        self._rows.update(pd.util.hash_pandas_object(hashable, index=False).to_numpy().tobytes())

    def equals(self, other: "_TableHash") -> bool:
        return self._schemas == other._schemas and self._rows.digest() == other._rows.digest()
