"""Gives the tables of a run in format 1 the columns that format 2 added."""

import numpy as np
import pandas as pd

from hilo.rules import Rules


def from_format_1(rules: Rules, name: str, frame: pd.DataFrame) -> pd.DataFrame:
    """A user may have edited the table before saving it. What they left is never changed."""
    if name == "calls" and "same" not in frame:
        return frame.assign(same=False)
    if name == "piles" and "sips" not in frame and _can_be_costed(frame):
        missed, drunk = frame["ended"].isin(["miss"]), frame["ended"].isin(["miss", "deck"])
        length, tie = frame["length"].to_numpy(np.int32), frame["tie"].to_numpy(bool)
        cost = length * np.where(missed & tie, rules.tie_cost, 1)  # format 1 had no table rules
        return frame.assign(sips=(cost * drunk.to_numpy()).astype(np.int32))
    return frame


def _can_be_costed(piles: pd.DataFrame) -> bool:
    needed = piles.filter(["length", "tie", "ended"])
    return (
        needed.shape[1] == 3
        and needed.notna().all(axis=None)
        and piles["length"].dtype.kind in "iu"
        and piles["tie"].dtype.kind in "biu"
        and piles["ended"].isin(["miss", "deck", "open", "cleared"]).all()
    )
