"""Whether the misses of a real game were bad luck or bad play."""

from statistics import NormalDist

import numpy as np
import pandas as pd

from hilo.inputs import InputError
from hilo.measures.intervals import ALPHA, critical

CALLS_TO_COMPARE = 10  # a player with fewer is not compared with the others
_NEEDED = ["player", "right", "chance", "best_chance", "sips", "expected_sips"]


def scorecard(calls: pd.DataFrame) -> pd.DataFrame:
    """Split each player's misses in a `hilo.review`: misses = unavoidable + avoidable + luck.

    There is a row for each player, in the order that they first called. After `player`, `calls`
    and `misses`, the columns are:

    unavoidable: the misses to expect from the best calls.
    avoidable: the further misses to expect from the calls that they made.
    luck, luck_sd: the rest, so that bad luck is positive, and its standard deviation.
    sips, expected_sips: what their misses cost, and what their calls cost on average.
    luck_limit: luck beyond this, either way, is remarkable. Chance alone takes anyone at the table
        that far in at most 1 record in 20.
    may_be_best: false if they surely had more avoidable misses per call than whoever had fewest.
        It is missing for a player with under 10 calls, or with nobody to be compared with.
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
        luck_variance=calls.chance * (1 - calls.chance),
        sips=calls.sips,
        expected_sips=calls.expected_sips,
    )
    by_player = each_call.groupby("player", sort=False, dropna=False, observed=True)
    scores = by_player.sum().rename(columns={"luck_variance": "luck_sd"})
    scores["luck_sd"] = np.sqrt(scores.luck_sd)
    scores["luck_limit"] = _luck_limit(scores.luck_sd)
    scores["may_be_best"] = _may_be_best(by_player.avoidable.agg(["mean", "var", "count"]))
    return scores.reset_index()


def _luck_limit(luck_sd: pd.Series) -> pd.Series:
    """The normal limit, with Bonferroni's correction for the number of players."""
    deviations = NormalDist().inv_cdf(1 - ALPHA / 2 / max(len(luck_sd), 1))
    continuity_correction = 0.5  # misses are whole numbers, which matters in a short record
    return deviations * luck_sd + continuity_correction


def _may_be_best(avoidable: pd.DataFrame) -> pd.Series:
    """A t-test of each player against the leader, from the mean, var and count of their calls."""
    compared = avoidable[avoidable["count"] >= CALLS_TO_COMPARE]
    if len(compared) < 2:
        return pd.Series(pd.NA, avoidable.index, "boolean")
    mean, variance, count = compared["mean"], compared["var"], compared["count"]
    leader = compared.iloc[mean.argmin()]

    # Welch's test would take a few faultless calls for certainty, since they have no variance.
    # Student's pools the two players' calls, and errs elsewhere, so a gap must pass both.
    welch = variance / count + leader["var"] / leader["count"]
    squares = variance * (count - 1) + leader["var"] * (leader["count"] - 1)
    student = squares / (count + leader["count"] - 2) * (1 / count + 1 / leader["count"])
    error = np.sqrt(np.maximum(welch, student))
    margin = critical(count.clip(upper=leader["count"]), comparisons=len(compared) - 1) * error
    return (mean - leader["mean"] <= margin).astype("boolean")
