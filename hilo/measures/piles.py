"""The lengths of piles. A game's piles are not independent, so shares are ratios of its totals."""

import numpy as np
import pandas as pd

from hilo.arrays import Array
from hilo.measures.intervals import BOUNDED, mean, ratio, tidy
from hilo.measures.rows import require_run
from hilo.runs.run import Run

ENOUGH = 10  # misses, for a share to have an interval worth the name


def pile_lengths(run: Run) -> pd.DataFrame:
    """Piles a game, by ending and length. Columns: ended, length, value, low, high."""
    piles = require_run(run, "piles")
    lengths = {
        (ended, length): mean(counts)
        for ended, rows in piles.groupby("ended", observed=True)
        for length, counts in enumerate(_counts(run, rows))
        if counts.any()
    }
    found = tidy(lengths, "ended", "length")
    return found.assign(low=found.low.clip(0))


def pile_tail(run: Run) -> pd.DataFrame:
    """The share of missed piles with at least so many cards. Columns: length, value, low, high.

    It stops where fewer than ten such piles were seen.
    """
    piles = require_run(run, "piles")
    at_least = _at_least(_counts(run, piles[piles.ended == "miss"]))
    lengths = [n for n in range(2, len(at_least)) if at_least[n].sum() >= ENOUGH]
    return _shares({length: ratio(at_least[length], at_least[0]) for length in lengths})


def miss_chance(run: Run) -> pd.DataFrame:
    """The chance that a call on a pile of so many cards misses. Columns: length, value, low, high.

    Lengths at which fewer than ten calls missed are left out.
    """
    piles = require_run(run, "piles")
    # A pile that ended with n cards was called on at every length below n.
    misses = _counts(run, piles[piles.ended == "miss"])[1:]
    calls = _at_least(_counts(run, piles))[1:]
    lengths = [n for n in range(1, len(misses)) if misses[n].sum() >= ENOUGH]
    return _shares({length: ratio(misses[length], calls[length]) for length in lengths})


def _counts(run: Run, piles: pd.DataFrame) -> Array:
    """(lengths, games): how many of these piles each game has of each length."""
    games, length = run.games.game.to_numpy(), piles.length.to_numpy(np.int64)
    shape = (length.max(initial=0) + 1, games.max() + 1)
    counts = np.bincount(length * shape[1] + piles.game.to_numpy(), minlength=shape[0] * shape[1])
    return counts.reshape(shape).take(games, axis=1)


def _at_least(counts: Array) -> Array:
    return counts[::-1].cumsum(axis=0)[::-1]


def _shares(by_length: dict[int, pd.Series]) -> pd.DataFrame:
    shares = tidy(by_length, "length")
    return shares.assign(**shares[BOUNDED].clip(0, 1))
