"""The engine's narrow columns as the DataFrames that people see."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from hilo.arrays import Array
from hilo.engine.record import ENDINGS
from hilo.engine.tally import CAUSES
from hilo.runs.plan import Batch, Plan

CATEGORIES = {"ended": ENDINGS, "cause": CAUSES}


def to_frames(plan: Plan, games: range, batches: Sequence[Batch]) -> dict[str, pd.DataFrame]:
    frames = {}
    for table in plan.tables:
        # Columns are popped so that the narrow ones are freed as the wide ones are made.
        columns = {
            name: _column(table, name, [batch[table].pop(name) for batch in batches])
            for name in list(batches[0][table])
        }
        frames[table] = pd.DataFrame(_ids(plan, table, games) | columns, copy=False)
    return frames


def _ids(plan: Plan, table: str, games: range) -> dict[str, object]:
    """The leading columns of the tables that have a row for every game, or for every seat."""
    numbers, seats = np.arange(games.start, games.stop, dtype=np.int32), len(plan.table)
    if table != "seats":
        return {"game": numbers} if table == "games" else {}
    names = [player.name for player in plan.table]
    players = pd.Categorical(names, categories=list(dict.fromkeys(names)))
    return {
        "evening" if plan.calls else "game": numbers.repeat(seats),
        "seat": np.tile(np.arange(1, seats + 1, dtype=np.int32), len(games)),
        "player": pd.Categorical.from_codes(
            np.tile(players.codes, len(games)), dtype=players.dtype
        ),
    }


def _column(table: str, name: str, pieces: list[Array]) -> object:
    if name in CATEGORIES:
        return pd.Categorical.from_codes(np.concatenate(pieces), CATEGORIES[name], validate=False)
    if name == "won":
        won = np.concatenate(pieces)
        return pd.arrays.BooleanArray(won > 0, mask=won < 0)
    values = np.concatenate(pieces, dtype=bool if pieces[0].dtype == bool else np.int32)
    if (table, name) == ("piles", "seat"):
        return pd.arrays.IntegerArray(values, mask=values < 0)
    return values
