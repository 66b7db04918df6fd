"""A run's rows as arrays with a place for every game or evening, which is what intervals take."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from hilo.arrays import Array
from hilo.inputs import InputError
from hilo.runs.run import Run


def require_run(run: object, table: str) -> pd.DataFrame:
    """The table that a measure needs, or an error that says how to get it."""
    if not isinstance(run, Run):
        raise InputError(f"A measure takes a run, from hilo.simulate or hilo.load, not {run!r}.")
    try:
        return getattr(run, table)
    except AttributeError as error:
        raise InputError(str(error)) from None


def unit(run: Run) -> str:
    return "evening" if "evening" in require_run(run, "seats") else "game"


def by_seat(run: Run, column: str) -> Array:
    """A column of `seats`, shaped (seats, games)."""
    seats = require_run(run, "seats")
    numbers, games = pd.factorize(seats[unit(run)], sort=True)
    grid = np.zeros((len(run.table), len(games)), np.int64)
    grid[seats.seat - 1, numbers] = seats[column]
    return grid


def per_game(run: Run, rows: pd.DataFrame, weights: ArrayLike | None = None) -> Array:
    """The total of `weights` over each game's rows, or else their number."""
    games = run.games.game.to_numpy()
    return np.bincount(rows.game, weights, games.max() + 1)[games]


def require_paired(run: Run, baseline: Run) -> None:
    sizes = len(require_run(run, "games")), len(require_run(baseline, "games"))
    if sizes[0] != sizes[1]:
        raise InputError(
            f"Runs are compared game by game, but these have {sizes[0]:,} and {sizes[1]:,} games. "
            "Play as many of each, from one seed."
        )
