"""What a night costs, and how the cost bunches up."""

import numpy as np
import pandas as pd

from hilo import defaults
from hilo.arrays import Array
from hilo.inputs import InputError, number, whole_number
from hilo.measures.intervals import mean, quantile, tidy
from hilo.measures.rows import by_seat, require_run, unit
from hilo.runs.run import Run

MAX_SIPS_PER_SHOT = 100
STRETCH = 10  # calls


def night(
    run: Run, sips_per_shot: float = defaults.SIPS_PER_SHOT, share: float = 0.95
) -> pd.DataFrame:
    """What an evening costs, in sips. Columns: measure, value, low, high. The measures are:

    average player: the table's average, which is what `hilo.brutality` ranks.
    unluckiest player: whoever drinks most that evening.
    bad night: what the unluckiest player stays within on this `share` of evenings.
    biggest drink: the most that one pile or one gift costs anybody.
    shots: how many each player takes.
    """
    if unit(run) != "evening":
        raise InputError("night takes a run of evenings, from hilo.simulate_evenings.")
    sips = penalties(run, sips_per_shot)
    found = {
        "average player": mean(sips.mean(axis=0)),
        "unluckiest player": mean(sips.max(axis=0)),
        "bad night": quantile(sips.max(axis=0), share),
        "biggest drink": mean(by_seat(run, "biggest_drink").max(axis=0)),
        "shots": mean(by_seat(run, "shots").mean(axis=0)),
    }
    return tidy(found, "measure")


def worst_stretch(
    run: Run, calls: int | None = None, sips_per_shot: float = defaults.SIPS_PER_SHOT
) -> pd.DataFrame:
    """The most that one player drinks within so many calls in a row. It needs a traced run.

    It gives a row for each evening or game, with the columns `evening` (or `game`) and `sips`.
    Pass `sips` to `mean`, `quantile` or `rate` for an interval.

    calls: 10 unless stated, and at most as many as the evening, or the longest game, can have.
    """
    drinks, key, shot = require_run(run, "drinks"), unit(run), shot_worth(sips_per_shot)
    longest = run.rules.cards - run.rules.piles
    if key == "evening":
        longest = int(by_seat(run, "calls")[:, 0].sum())
    what = f"A stretch lies within one {key}, so calls"
    calls = min(STRETCH, longest) if calls is None else whole_number(calls, what, 1, longest)
    # Lay every seat's evening end to end on one clock, with gaps that no stretch can span. One
    # running total then gives the sips in the stretch that ends at each drink.
    owner = drinks[key].to_numpy(np.int64) * (len(run.table) + 1) + drinks.seat.to_numpy()
    clock = owner * 2 * longest + drinks.call.to_numpy()
    order = clock.argsort(kind="stable")
    clock, sips = clock[order], (drinks.sips + shot * drinks.shots).to_numpy()[order]
    so_far = np.concatenate([[0], sips.cumsum()])
    within = so_far[1:] - so_far[clock.searchsorted(clock - calls, side="right")]
    worst = pd.Series(within.round(6)).groupby(drinks[key].to_numpy()[order]).max()
    every = pd.Index(run.seats[key].unique(), name=key)
    return worst.reindex(every, fill_value=0).reset_index(name="sips")


def penalties(run: Run, sips_per_shot: float) -> Array:
    """(seats, games): sips, with the shots counted in."""
    return by_seat(run, "sips") + shot_worth(sips_per_shot) * by_seat(run, "shots")


def shot_worth(sips_per_shot: object) -> float:
    return number(sips_per_shot, "sips_per_shot", 0, MAX_SIPS_PER_SHOT)
