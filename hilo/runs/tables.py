"""Turns the engine's compact arrays into the DataFrames that users see."""

import numpy as np
import pandas as pd

from hilo.arrays import Array
from hilo.engine.columns import ENDINGS, Columns
from hilo.engine.tally import CAUSES

_CATEGORIES = {"ended": ENDINGS, "cause": CAUSES}

Batch = dict[str, Columns]  # what the engine recorded for one batch of games, by table


def to_tables(
    batches: list[Batch], id_column: str, games: range, players: list[str]
) -> dict[str, pd.DataFrame]:
    """Join the batches into one DataFrame for each table. `id_column` is "game" or "evening"."""
    tables = {}
    for table in batches[0]:
        columns = _id_columns(table, id_column, games, players)
        for name in list(batches[0][table]):
            # Popping frees the batches' arrays as we go, which keeps the peak of memory down.
            pieces = [batch[table].pop(name) for batch in batches]
            columns[name] = _column(table, name, pieces)
        tables[table] = pd.DataFrame(columns, copy=False)
    return tables


def _id_columns(table: str, id_column: str, games: range, players: list[str]) -> dict[str, object]:
    """The engine leaves these out of the two tables where a row's position implies them."""
    numbers = np.arange(games.start, games.stop, dtype=np.int32)
    if table == "games":
        return {id_column: numbers}
    if table == "seats":
        seats = np.arange(1, len(players) + 1, dtype=np.int32)
        names = pd.Categorical(players, categories=list(dict.fromkeys(players)))
        return {
            id_column: numbers.repeat(len(players)),
            "seat": np.tile(seats, len(games)),
            "player": pd.Categorical.from_codes(np.tile(names.codes, len(games)), names.categories),
        }
    return {}


def _column(table: str, name: str, pieces: list[Array]) -> object:
    """One column in its public type. In the engine's arrays, -1 stands for a missing value."""
    if name in _CATEGORIES:
        return pd.Categorical.from_codes(np.concatenate(pieces), _CATEGORIES[name], validate=False)
    if name == "won":
        won = np.concatenate(pieces)
        return pd.arrays.BooleanArray(won > 0, mask=won < 0)
    if pieces[0].dtype == bool:
        return np.concatenate(pieces)
    values = np.concatenate(pieces, dtype=np.int32)
    if table == "piles" and name == "seat":
        return pd.arrays.IntegerArray(values, mask=values < 0)
    return values
