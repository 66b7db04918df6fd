"""What `out=` does with a folder: load the run that is there, finish it, or refuse it.

A description cannot show that a player or hilo itself has changed, so rows are always played again
and compared: one part of what `out=` wrote, and all that `save` wrote, since it may be edited.
"""

import dataclasses
import hashlib
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import pandas as pd

from hilo.inputs import InputError
from hilo.progress import brief_interrupts
from hilo.runs.plan import Plan
from hilo.runs.run import Run, facts, opened
from hilo.runs.runner import Runner
from hilo.storage.folder import DamagedRun, NoRun, RunFolder, StoredRun
from hilo.storage.manifest import place_of
from hilo.storage.writer import refuse_strangers, writing

_ADVICE = "Choose another folder, or delete that one."


@brief_interrupts()
def play_into(folder: RunFolder, plan: Plan, runner: Runner, *, adopt_seed: bool) -> Run:
    """With `adopt_seed`, a run that is there already gives the plan its seed."""

    def matched() -> Plan:
        there = folder.manifest().description
        ours = dataclasses.replace(plan, seed=there["seed"]) if adopt_seed else plan
        if differences := _differences(there, ours.describe()):
            raise InputError(f"{folder.path} holds a different run, with {differences}. {_ADVICE}")
        return ours

    def loaded() -> Run:
        ours, stored = matched(), folder.finished().verified()
        _require_same_rows(ours, stored, list(stored.manifest.parts or ()), runner)
        return opened(stored)

    with suppress(NoRun, DamagedRun):  # neither loading a run nor refusing one waits for a writer
        return loaded()
    with writing(folder):
        with suppress(NoRun, DamagedRun):
            return loaded()
        refuse_strangers(folder)
        with suppress(NoRun):
            plan, stored = matched(), StoredRun(folder, folder.manifest())
            if stored.manifest.part_size and (intact := stored.intact()):
                _require_same_rows(plan, stored, intact, runner)
        return opened(runner.fill(plan, folder))


def _differences(*descriptions: dict[str, Any]) -> str:
    # Traced games from format 1 have no `drinks`, and are the same run all the same.
    there, here = (
        each | {"tables": each["tables"][:4]} if "calls" in each["tables"] else each
        for each in descriptions
    )
    if there == here:
        return ""
    theirs, ours = facts(there), facts(here)
    if theirs["table"] == ours["table"]:
        for told, each in ((theirs, there), (ours, here)):
            told["players who are"] = " and ".join(f"({r or 'your own'})" for r in each["recipes"])
    found = [f"{key} {theirs[key]}, not {ours[key]}" for key in ours if theirs[key] != ours[key]]
    return "; ".join(found) or "other deals or another version of hilo"


def _require_same_rows(plan: Plan, stored: StoredRun, names: list[str], runner: Runner) -> None:
    parts, why = plan.parts, "It may have been edited before it was saved, or a player has changed."
    if size := stored.manifest.part_size:
        first = min(place_of(name)[1] for name in names)
        names = [name for name in names if place_of(name)[1] == first]
        parts = [range(plan.count)[first * size : (first + 1) * size]]
        why = "A player, or hilo itself, has changed since it was written."
    with runner.each(plan.frames, parts, sum(map(len, parts)), plan.unit, "") as results:
        planned = _digests(piece for frames in results for piece in frames.items())
    for table, digest in _digests((place_of(n)[0], stored.read([n])) for n in names).items():
        if digest != planned[table]:
            raise InputError(
                f"{stored.folder.path} holds a different run: its {table} table does not have the "
                f"rows that would be played now. {why} {_ADVICE}"
            )


def _digests(pieces: Iterable[tuple[str, pd.DataFrame]]) -> dict[str, tuple[set[str], bytes]]:
    """For each table, the same for the same columns and rows, however they are split up."""
    columns, rows = defaultdict(set), defaultdict[str, Any](hashlib.sha256)
    for table, piece in pieces:
        columns[table].add(str([type(piece.index), *piece.dtypes.astype(str).items()]))
        # Only an edit makes a column of objects, which may be anything, and so have no hash.
        hashable = piece.loc[:, piece.dtypes != "object"]
        rows[table].update(pd.util.hash_pandas_object(hashable, index=False).to_numpy().tobytes())
    return {table: (columns[table], rows[table].digest()) for table in rows}
