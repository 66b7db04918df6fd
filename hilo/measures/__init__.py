"""Plain functions from runs to flat DataFrames, and the intervals to make your own.

A measure plays nothing, so it works as well on a saved run. `low` and `high` bound a 95% interval,
and are NaN where the sample cannot support them.
"""

from hilo.measures.calls import right_calls
from hilo.measures.decisions import contrast, exceeds, rank, sign, verdict
from hilo.measures.evenings import night, worst_stretch
from hilo.measures.games import change, summary
from hilo.measures.intervals import difference, mean, quantile, rate, ratio
from hilo.measures.mistakes import scorecard
from hilo.measures.piles import miss_chance, pile_lengths, pile_tail
from hilo.measures.seats import luck, seat_gap, seat_sips

__all__ = [
    "change",
    "contrast",
    "difference",
    "exceeds",
    "luck",
    "mean",
    "miss_chance",
    "night",
    "pile_lengths",
    "pile_tail",
    "quantile",
    "rank",
    "rate",
    "ratio",
    "right_calls",
    "scorecard",
    "seat_gap",
    "seat_sips",
    "sign",
    "summary",
    "verdict",
    "worst_stretch",
]
