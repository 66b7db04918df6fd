"""What `out=` does with a folder: load the run that is there, finish it, or refuse it."""

import dataclasses
import hashlib
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pandas as pd

from hilo.runs.folder import DamagedRun, NoRun, RunFolder
from hilo.runs.manifest import Manifest
from hilo.runs.plan import Plan
from hilo.runs.run import Run, facts, opened, pieces
from hilo.runs.runner import Runner
from hilo.runs.writer import Writer, writing

_ADVICE = "Choose another folder, or delete that one."


def play_into(folder: RunFolder, plan: Plan, runner: Runner, *, adopt_seed: bool) -> Run:
    """With `adopt_seed`, a run that is there already gives the plan its seed."""

    def matched(manifest: Manifest) -> Plan:
        seed = manifest.description["seed"] if adopt_seed else plan.seed
        return _require_same(dataclasses.replace(plan, seed=seed), manifest, folder)

    def finished() -> Run | None:
        with suppress(NoRun, DamagedRun):
            matched(folder.manifest())
            manifest = folder.verified()
            return _as_planned(matched(manifest), folder, manifest, runner)
        return None

    if run := finished():  # neither loading a run nor refusing one has to wait for a writer
        return run
    with writing(folder) as writer:
        if run := finished():
            return run
        writer.refuse_strangers()
        with suppress(NoRun):
            plan = matched(folder.manifest())
        return opened(folder, runner.fill(plan, writer))


def _require_same(plan: Plan, manifest: Manifest, folder: RunFolder) -> Plan:
    there, here = _identity(manifest.description), _identity(plan.describe())
    if there == here:
        return plan
    theirs, ours = facts(there), facts(here)
    if theirs["table"] == ours["table"]:
        theirs["players who are"], ours["players who are"] = _recipes(there), _recipes(here)
    differences = [f"{k} {theirs[k]}, not {ours[k]}" for k in ours if theirs[k] != ours[k]]
    what = "; ".join(differences) or "other deals or another version of hilo"
    raise ValueError(f"{folder.path} holds a different run, with {what}. {_ADVICE}")


def _recipes(description: dict[str, Any]) -> str:
    return " and ".join(f"({recipe or 'your own'})" for recipe in description["recipes"])


def _identity(description: dict[str, Any]) -> dict[str, Any]:
    """Traced games from format 1 have no `drinks`, and are the same run all the same."""
    tables = description["tables"]
    return description | {"tables": [t for t in tables if t != "drinks" or "calls" not in tables]}


def _as_planned(plan: Plan, folder: RunFolder, manifest: Manifest, runner: Runner) -> Run:
    """What `save` wrote may have been edited first, which only playing it again can show."""
    run = opened(folder, manifest)
    if manifest.part_size is None:
        with TemporaryDirectory(prefix="hilo-") as scratch:
            writer = Writer(RunFolder(Path(scratch)))
            planned = opened(writer.folder, runner.fill(plan, writer))
            for table in manifest.description["tables"]:
                if _digest(run, table) != _digest(planned, table):
                    raise ValueError(
                        f"{folder.path} holds a different run: its {table} table does not have "
                        f"the rows planned, and may have been edited before it was saved. {_ADVICE}"
                    )
    return run


def _digest(run: Run, table: str) -> tuple[set[str], bytes]:
    """The same for the same columns and rows, however they are split into parts."""
    columns, rows = set(), hashlib.sha256()
    for piece in pieces(run, table):
        columns.add(str([type(piece.index), *piece.dtypes.astype(str).items()]))
        # Only an edit makes a column of objects, which may be anything, and so have no hash.
        hashable = piece.loc[:, piece.dtypes != "object"]
        rows.update(pd.util.hash_pandas_object(hashable, index=False).to_numpy().tobytes())
    return columns, rows.digest()
