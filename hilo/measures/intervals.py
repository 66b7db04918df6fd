"""95% intervals. A sample has one number per game or evening, which are the independent units.

An estimate is a Series of `value`, `low` and `high`. A bound that the sample cannot support is
NaN, and so is a value that is undefined.
"""

from collections.abc import Mapping
from statistics import NormalDist
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
import scipy
from numpy.typing import ArrayLike

from hilo.arrays import Array
from hilo.inputs import InputError, number

ALPHA = 0.05
BOUNDED = pd.Index(["value", "low", "high"])
CONSTANT = 1_000  # equal values make a constant. Fewer have no bounds: the next one may differ.
ROUNDING = 1e-12  # two numbers closer than this share of their size are equal

Totals: TypeAlias = tuple[ArrayLike, ArrayLike]  # a ratio's numerators and its denominators


def mean(sample: ArrayLike) -> pd.Series:
    """The mean of a number for each game or evening, with Student's interval."""
    values = _sample(sample)
    if len(values) < 2:
        return estimate(*values)
    if not less(values.max(), values.min()):
        return _all_equal(values)
    centre, margin = values.mean(), critical(len(values)) * values.std(ddof=1) / len(values) ** 0.5
    return estimate(centre, centre - margin, centre + margin)


def ratio(numerators: ArrayLike, denominators: ArrayLike, by: ArrayLike | None = None) -> pd.Series:
    """One total over another, such as misses over calls. Either may be a single number.

    Where the rows are piles, seats or calls, `by` says which game or evening each belongs to:
    `ratio(piles.length, 1, by=piles.game)` is the average pile.
    """
    top, bottom = _paired(numerators, denominators)
    if by is not None:
        units = _paired(top, pd.factorize(np.asarray(by))[0])[1].astype(int)
        top, bottom = np.bincount(units, top), np.bincount(units, bottom)
    if np.count_nonzero(bottom) == 1:
        return estimate(top.sum() / bottom.sum())
    counts = (top != 0) | (bottom != 0)  # a game that adds to neither total is no evidence
    return mean(_ratio_sample(top[counts], bottom[counts]))


def ratio_difference(one: Totals, other: Totals) -> pd.Series:
    """One ratio less another, paired game by game."""
    sides = [_paired(*totals) for totals in (one, other)]
    counts = np.any(sides, axis=(0, 1))
    found = difference(*(_ratio_sample(top[counts], bottom[counts]) for top, bottom in sides))
    # A side that rests on a few of the games may have no bounds, and pairing gives it none.
    unsure = any(not bottom.all() and np.isnan(ratio(top, bottom).low) for top, bottom in sides)
    return estimate(found.value) if unsure else found


def rate(happened: ArrayLike) -> pd.Series:
    """How often something happened, from a yes or no for each game or evening.

    The interval is Wilson's, which stays honest for what is rare.
    """
    hits = _sample(happened)
    if not len(hits) or np.isnan(hits).any():
        return estimate()
    if not ((hits == 0) | (hits == 1)).all():
        raise InputError("rate takes a true or false for each game. For numbers, use mean.")
    share, weight = hits.mean(), NormalDist().inv_cdf(ALPHA / 2) ** 2 / len(hits)
    centre = share + weight / 2
    margin = np.sqrt(weight * share * (1 - share) + weight**2 / 4)
    low, high = (centre - margin) / (1 + weight), (centre + margin) / (1 + weight)
    return estimate(share, low if share > 0 else 0, high if share < 1 else 1)


def difference(one: ArrayLike, other: ArrayLike) -> pd.Series:
    """The mean of `one` less `other`, paired game by game. Play both from the same seed."""
    return mean(less(*_paired(one, other)))


def quantile(sample: ArrayLike, share: float) -> pd.Series:
    """The value that this share of games or evenings does not exceed, such as 0.95.

    Its bounds are two of the sample's own values, so a small sample may have only one, or none.
    """
    share, values = number(share, "share", 0, 1), np.sort(_sample(sample))
    if not len(values) or np.isnan(values).any():
        return estimate()
    if values[0] == values[-1]:
        return _all_equal(values)
    # The number of values below the true quantile is binomial.
    chances = scipy.special.bdtr(np.arange(len(values) + 1), len(values), share)
    below, above = chances.searchsorted([ALPHA / 2, 1 - ALPHA / 2])
    low, high = np.concatenate([[np.nan], values, [np.nan]])[[below, above + 1]]
    return estimate(np.quantile(values, share, method="inverted_cdf"), low, high)


def estimate(value: float = np.nan, low: float = np.nan, high: float = np.nan) -> pd.Series:
    return pd.Series([value, low, high], BOUNDED, float)


def tidy(estimates: Mapping[Any, pd.Series], *labels: str) -> pd.DataFrame:
    """A row for each estimate, after the columns that label it."""
    rows = [
        (*(key if isinstance(key, tuple) else [key]), *bounded)
        for key, bounded in estimates.items()
    ]
    return pd.DataFrame(rows, columns=[*labels, *BOUNDED]).astype(dict.fromkeys(BOUNDED, float))


def critical(units: int, comparisons: int = 1) -> float:
    """Standard errors either side, for so many intervals to hold at once (t, with Bonferroni)."""
    return -scipy.special.stdtrit(units - 1, ALPHA / 2 / max(comparisons, 1))


def less(one: Any, other: Any) -> Array:
    """`one - other`, and exactly 0 where they differ only by rounding error."""
    return np.where(np.isclose(one, other, rtol=ROUNDING, atol=0), 0, one - other)


def _all_equal(values: Array) -> pd.Series:
    bound = values[0] if len(values) >= CONSTANT else np.nan
    return estimate(values[0], bound, bound)


def _ratio_sample(top: Array, bottom: Array) -> Array:
    """A sample whose mean is the ratio of the totals, and whose error is that ratio's.

    This is the delta method, left per unit so that two ratios can be compared on shared deals.
    """
    if not bottom.sum():
        return np.full_like(top, np.nan)
    overall = top.sum() / bottom.sum()
    return overall + less(top, overall * bottom) / bottom.mean()


def _sample(sample: ArrayLike) -> Array:
    values = _floats(sample)
    if values.ndim != 1:
        raise InputError(f"Expected one number for each game or evening, not shape {values.shape}.")
    return values


def _floats(values: ArrayLike) -> Array:
    if isinstance(values, pd.Series):
        return values.to_numpy(float, na_value=np.nan)
    return np.asarray(values, float)


def _paired(one: Any, other: Any) -> tuple[Array, Array]:
    """Two Series with the same labels are paired by label, and anything else by position."""
    if isinstance(one, pd.Series) and isinstance(other, pd.Series):
        reordered = not one.index.equals(other.index) and len(one) == len(other)
        if reordered and one.index.is_unique and one.index.isin(other.index).all():
            other = other.reindex(one.index)
    one, other = _floats(one), _floats(other)
    if one.ndim and other.ndim and len(one) != len(other):
        raise InputError(
            f"Expected columns of one length, but they have {len(one):,} and {len(other):,} rows."
        )
    first, second = np.broadcast_arrays(one, other)
    return _sample(first), _sample(second)
