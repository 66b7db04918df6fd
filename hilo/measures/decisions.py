"""What the intervals settle: which way a difference goes, who may be first, what is true."""

from typing import Any

import numpy as np
import pandas as pd
import scipy

from hilo.arrays import Array
from hilo.measures.intervals import ALPHA, BOUNDED, mean, pair_margins

ROUNDING = 1e-9  # less than this is the arithmetic's doing
TRUE, FALSE, DEPENDS, UNCLEAR = "True", "False", "Depends", "Too close to call"
FAIR, BORDERLINE, UNFAIR = "fair", "borderline", "unfair"


def sign(estimate: Any) -> int:
    """1 if the interval lies above zero, -1 if it lies below, and 0 if it does not settle it."""
    return int(estimate.low > ROUNDING) - int(estimate.high < -ROUNDING)


def verdict(*parts: Any) -> str:
    """Judge a claim. Each part is an estimate that is above zero if that part of the claim holds.

    A part fails if it is surely zero or less, and is open while its interval allows both. The claim
    is "True" or "False" if all its parts agree, "Depends" if some hold and some fail, and otherwise
    "Too close to call".
    """
    if not parts:
        raise ValueError("Give at least one estimate to judge.")
    found = {
        TRUE if part.low > ROUNDING else FALSE if part.high <= ROUNDING else UNCLEAR
        for part in parts
    }
    if {TRUE, FALSE} <= found:
        return DEPENDS
    return UNCLEAR if UNCLEAR in found else found.pop()


def rank(estimates: pd.DataFrame) -> pd.DataFrame:
    """Rows of `value`, `low` and `high`, highest first, with `rank_low` and `rank_high` added.

    Those are the best and the worst place that each may hold, with all pairs compared at once. The
    rows are taken to be independent, which is cautious where they come from the same deals.
    """
    ordered = estimates.iloc[_highest_first(estimates.value.to_numpy())]
    value, low, high = ordered[BOUNDED].to_numpy(float).T
    pairs = max(len(value) * (len(value) - 1) // 2, 1)
    widening = scipy.special.ndtri(ALPHA / 2 / pairs) / scipy.special.ndtri(ALPHA / 2)
    margins = widening * np.hypot((value - low)[:, None], high - value)
    return ordered.assign(**_places(value[:, None] - value > margins + ROUNDING))


def rank_paired(samples: pd.DataFrame) -> pd.DataFrame:
    """As `rank`, for the columns of `samples`, whose rows are shared deals. It adds `tier` too."""
    ordered = samples.iloc[:, _highest_first(samples.mean().to_numpy())]
    values = ordered.to_numpy()
    means = values.mean(axis=0)
    margins = pair_margins(np.atleast_2d(np.cov(values, rowvar=False)), len(values))
    above = means[:, None] - means > margins + ROUNDING
    # A tier ends only where all the rows above differ from all those below.
    tiers = np.cumsum([above[:start, start:].all() for start in range(len(above))])
    estimates = pd.DataFrame([mean(column).to_numpy() for column in values.T], ordered.columns)
    return estimates.set_axis(BOUNDED, axis=1).assign(tier=tiers, **_places(above))


def judge_seats(means: Array, covariance: Array, units: int, margin: float) -> dict[str, Any]:
    """The gap from the best seat to the worst, over the equal share, and what follows from it.

    Noise alone opens a gap, so its interval comes from ones that hold for every pair of seats.
    """
    share = means.mean() or np.inf  # where nobody drinks, all are equal
    gaps = (means[:, None] - means) / share
    # The share is measured too. By the delta method, each seat's error is that of this sum.
    weights = np.eye(len(means)) - means[:, None] / share / len(means)
    margins = pair_margins(weights @ covariance @ weights.T / share**2, units)
    low, high = (gaps - margins).max(), (gaps + margins).max()
    worse = gaps > margins + ROUNDING
    return {
        "value": gaps.max(),
        "low": low,
        "high": high,
        "verdict": FAIR if high < margin else UNFAIR if low > margin else BORDERLINE,
        "best": (np.flatnonzero(~worse.any(axis=1)) + 1).tolist(),
        "worst": (np.flatnonzero(~worse.any(axis=0)) + 1).tolist(),
    }


def _highest_first(values: Array) -> Array:
    return np.argsort(-values.round(9), kind="stable")  # equals keep their order


def _places(above: Array) -> dict[str, Array]:
    """`above[i, j]` says that i is surely above j."""
    return {"rank_low": 1 + above.sum(axis=0), "rank_high": len(above) - above.sum(axis=1)}
