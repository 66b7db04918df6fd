"""Whether the misses of a real game were bad luck or bad play."""

import pandas as pd

from hilo.inputs import InputError

_NEEDED = ["player", "right", "chance", "best_chance", "sips", "expected_sips"]


def scorecard(calls: pd.DataFrame) -> pd.DataFrame:
    """Split each player's misses in a `hilo.review`: misses = unavoidable + avoidable + luck.

    There is a row for each player, in the order that they first called. After `player`, `calls`
    and `misses`, the columns are:

    unavoidable: the misses to expect from the best calls.
    avoidable: the further misses to expect from the calls that they made.
    luck, luck_sd: the rest, so that bad luck is positive, and how far it strays by chance alone.
    sips, expected_sips: what their misses cost, and what their calls cost on average.
    """
    if not isinstance(calls, pd.DataFrame) or not set(_NEEDED) <= set(calls.columns):
        raise InputError(
            f"scorecard takes what hilo.review returns, with the columns {', '.join(_NEEDED)}."
        )
    missed = 1 - calls.right.astype(int)
    each_call = calls[["player"]].assign(
        calls=1,
        misses=missed,
        unavoidable=1 - calls.best_chance,
        avoidable=calls.best_chance - calls.chance,
        luck=missed - (1 - calls.chance),
        luck_sd=calls.chance * (1 - calls.chance),  # variances, since it is those that add
        sips=calls.sips,
        expected_sips=calls.expected_sips,
    )
    totals = each_call.groupby("player", sort=False, dropna=False, observed=True).sum()
    return totals.assign(luck_sd=totals.luck_sd**0.5).reset_index()
