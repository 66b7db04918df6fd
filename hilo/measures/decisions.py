"""What the intervals settle: which way a difference goes, who may be first, what is true."""

from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
import scipy

from hilo.arrays import Array
from hilo.inputs import InputError
from hilo.measures.estimates import read_estimate, read_estimates
from hilo.measures.intervals import ALPHA, CONSTANT, critical, estimate, less

TRUE, FALSE, DEPENDS, UNCLEAR = "True", "False", "Depends", "Too close to call"
FAIR, BORDERLINE, UNFAIR = "fair", "borderline", "unfair"
NO_VARIANCE = 1e-9  # in sips squared. Anything less is rounding error.


def sign(estimate: Any) -> int:
    """1 if the interval lies above zero, -1 if it lies below, and 0 if it does not settle it."""
    _, low, high = read_estimate(estimate)
    return int(low > 0) - int(high < 0)


def verdict(*parts: Any) -> str:
    """Judge a claim. Each part is an estimate that is above zero if that part of the claim holds.

    A part fails if it is surely zero or less, and is open while its interval allows both. The claim
    is "True" or "False" if all its parts agree, "Depends" if some hold and some fail, and otherwise
    "Too close to call".
    """
    if not parts:
        raise InputError("Give at least one estimate to judge.")
    found = {
        TRUE if low > 0 else FALSE if high <= 0 else UNCLEAR
        for _, low, high in map(read_estimate, parts)
    }
    if {TRUE, FALSE} <= found:
        return DEPENDS
    return UNCLEAR if UNCLEAR in found else found.pop()


def contrast(one: Any, other: Any) -> pd.Series:
    """One estimate less another. Either may be a plain number.

    The two margins add, which holds however the estimates depend on each other. Where they come
    from the same deals and both samples are at hand, `difference` is sharper.
    """
    first, second = (
        np.full(3, each, float) if isinstance(each, Real) else read_estimate(each)
        for each in (one, other)
    )
    return estimate(*less(first, second[[0, 2, 1]]))


def exceeds(one: Any, other: Any) -> bool:
    """Whether one estimate is surely above another. Either may be a plain number."""
    return sign(contrast(one, other)) > 0


def rank(estimates: pd.DataFrame) -> pd.DataFrame:
    """Any frame of estimates, highest first, with `rank_low` and `rank_high` added.

    Those are the best and the worst place that each may hold, with all pairs compared at once as
    `contrast` compares two. A row whose value is missing comes last, and has no place.
    """
    found = read_estimates(estimates)
    order = _highest_first(found[0])
    value, low, high = found[:, order[~np.isnan(found[0, order])]]
    # Bonferroni's correction, over the rows or over the pairs, whichever are fewer.
    at_once = max(min(len(value), _pairs(len(value))), 1)
    widening = scipy.special.ndtri(ALPHA / 2 / at_once) / scipy.special.ndtri(ALPHA / 2)
    margins = widening * ((value - low)[:, None] + (high - value))
    places = _places(less(value[:, None], value) > margins).reindex(range(len(order)))
    return estimates.iloc[order].assign(**{name: places[name].to_numpy() for name in places})


def rank_paired(samples: pd.DataFrame) -> pd.DataFrame:
    """As `rank`, for the columns of `samples`, whose rows are shared deals. It adds `tier` too."""
    values = samples.to_numpy().T
    order = _highest_first(values.mean(axis=1))
    means, covariance = values[order].mean(axis=1), np.atleast_2d(np.cov(values[order]))
    above = less(means[:, None], means) > _pair_margins(covariance, len(samples))
    own = _margins(covariance.diagonal(), len(samples), 1)
    # A tier ends only where all the rows above differ from all those below.
    tiers = np.cumsum([above[:start, start:].all() for start in range(len(above))])
    found = {"value": means, "low": means - own, "high": means + own, "tier": tiers}
    return pd.DataFrame(found).join(_places(above)).set_axis(samples.columns[order])


def judge_seats(means: Array, covariance: Array, units: int, margin: float) -> dict[str, Any]:
    """The gap from the best seat to the worst, over the equal share, and what follows from it.

    Noise alone opens a gap, so its interval comes from ones that hold for every pair of seats.
    `best` lists the seats that surely drink less than the equal share and may drink least of all,
    and `worst` is the reverse. Both are empty where no seat stands out.
    """
    seats, share = len(means), means.mean() or np.inf  # where nobody drinks, all are equal
    gaps = less(means[:, None], means) / share
    # The share is measured too. By the delta method, each seat's error is that of this sum.
    weights = np.eye(seats) - means[:, None] / share / seats
    errors = weights @ covariance @ weights.T
    margins = _pair_margins(errors, units) / share
    # Two seats that always drank alike are still bounded by how each compares with a third.
    margins = np.fmin.reduce(margins[:, :, None] + margins, axis=1)
    low, high = (gaps - margins).max(), (gaps + margins).max()
    worse, excess = gaps > margins, gaps.mean(axis=1)
    stands_out = abs(excess) > _margins(errors.diagonal(), units, seats) / share
    return {
        "value": gaps.max(),
        "low": low,
        "high": high,
        "verdict": FAIR if high < margin else UNFAIR if low > margin else BORDERLINE,
        "best": (np.flatnonzero(stands_out & (excess < 0) & ~worse.any(axis=1)) + 1).tolist(),
        "worst": (np.flatnonzero(stands_out & (excess > 0) & ~worse.any(axis=0)) + 1).tolist(),
    }


def _pair_margins(covariance: Array, units: int) -> Array:
    """How far apart each pair of means must be to differ, when all pairs are tested at once."""
    own = covariance.diagonal()
    margins = _margins(own + own[:, None] - 2 * covariance, units, _pairs(len(own)))
    np.fill_diagonal(margins, 0)
    return margins


def _margins(variances: Array, units: int, comparisons: int) -> Array:
    if_equal = 0 if units >= CONSTANT else np.nan
    variances = np.where(variances < NO_VARIANCE, if_equal, variances)
    return critical(units, comparisons) * np.sqrt(variances / units)


def _pairs(count: int) -> int:
    return count * (count - 1) // 2


def _highest_first(values: Array) -> Array:
    """Values that differ only by rounding error keep their order. Missing ones come last."""
    return np.argsort([-float(f"{value:.11g}") for value in values], kind="stable")


def _places(above: Array) -> pd.DataFrame:
    """`above[i, j]` says that i is surely above j."""
    return pd.DataFrame({"rank_low": 1 + above.sum(0), "rank_high": len(above) - above.sum(1)})
