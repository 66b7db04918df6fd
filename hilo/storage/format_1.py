"""Upgrades a run in format 1, as it is read, with the fields and columns that format 2 added."""

from typing import Any

import numpy as np
import pandas as pd


def upgrade_description(description: dict[str, Any]) -> dict[str, Any]:
    """Format 1 only marked the built-in players, each of which had its recipe as its name."""
    upgraded = dict(description)
    seats = zip(upgraded["table"], upgraded.pop("built_in"), strict=True)
    upgraded["recipes"] = [name if built_in else None for name, built_in in seats]
    return upgraded


def upgrade_table(description: dict[str, Any], table: str, rows: pd.DataFrame) -> pd.DataFrame:
    """Add the missing column. A user may have edited the table, so no column is ever replaced."""
    if table == "calls" and "same" not in rows:
        return rows.assign(same=False)
    if table == "piles" and "sips" not in rows and _has_columns_for_sips(rows):
        return rows.assign(sips=_pile_sips(rows, description["rules"]["tie_cost"]))
    return rows


def _has_columns_for_sips(piles: pd.DataFrame) -> bool:
    needed = ["length", "tie", "ended"]
    return (
        all(column in piles for column in needed)
        and piles[needed].notna().all(axis=None)
        and piles["length"].dtype.kind in "iu"
        and piles["tie"].dtype.kind in "biu"
        and piles["ended"].isin(["miss", "deck", "open", "cleared"]).all()
    )


def _pile_sips(piles: pd.DataFrame, tie_cost: int) -> pd.Series:
    """Of the settings that format 1 had, only `tie_cost` changes what a pile costs."""
    length = piles["length"].astype(np.int32)
    missed_on_a_tie = (piles["ended"] == "miss") & piles["tie"].astype(bool)
    cost = length.mask(missed_on_a_tie, length * tie_cost)
    return cost.where(piles["ended"].isin(["miss", "deck"]), 0)
