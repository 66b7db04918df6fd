"""Fairness is two things: the bias of the seats, and the luck of one game."""

import numpy as np
import pandas as pd

from hilo import defaults
from hilo.inputs import number
from hilo.measures.decisions import judge_seats
from hilo.measures.evenings import penalties
from hilo.measures.intervals import mean, rate, ratio, tidy
from hilo.measures.rows import by_seat
from hilo.runs.run import Run


def seat_sips(run: Run, sips_per_shot: float = 0) -> pd.DataFrame:
    """Each seat's sips in a game or an evening. Columns: seat, player, value, low, high.

    Shots are left out unless `sips_per_shot` says what one counts for.
    """
    seats = enumerate(zip(penalties(run, sips_per_shot), run.table, strict=True), 1)
    return tidy({(seat, player): mean(sips) for seat, (sips, player) in seats}, "seat", "player")


def seat_gap(run: Run, margin: float = defaults.FAIR_MARGIN) -> pd.DataFrame:
    """The worst seat's sips less the best seat's, as a fraction of the equal share. One row.

    Columns: value, low, high, verdict. The verdict is "fair" if the interval lies below the
    `margin`, "unfair" if it lies above, and otherwise "borderline". Shots are left out.
    """
    sips = by_seat(run, "sips")
    units = sips.shape[1]
    spread = np.cov(sips) if units > 1 else np.full((len(sips), len(sips)), np.nan)
    margin = number(margin, "margin", 0, 1)
    judged = judge_seats(sips.mean(axis=1), np.atleast_2d(spread), units, margin)
    return pd.DataFrame([judged], columns=["value", "low", "high", "verdict"])


def luck(run: Run) -> pd.DataFrame:
    """How unevenly one game or evening falls. Columns: measure, value, low, high. The measures are:

    unluckiest share: the share of the table's sips that go to whoever drinks most.
    someone never calls, someone never drinks: how often that happens.
    """
    sips, calls = by_seat(run, "sips"), by_seat(run, "calls")
    found = {
        "unluckiest share": ratio(sips.max(axis=0), sips.sum(axis=0)),
        "someone never calls": rate(calls.min(axis=0) == 0),
        "someone never drinks": rate(sips.min(axis=0) == 0),
    }
    return tidy(found, "measure")
