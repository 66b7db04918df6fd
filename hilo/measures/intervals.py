"""95% intervals. A sample has one number per game or evening, which are the independent units.

An estimate is a Series of `value`, `low` and `high`. A bound that the sample cannot support is
NaN, and so is a value that is undefined.
"""

from collections.abc import Mapping
from statistics import NormalDist
from typing import Any

import numpy as np
import pandas as pd
import scipy
from numpy.typing import ArrayLike

from hilo.arrays import Array
from hilo.inputs import number

ALPHA = 0.05
BOUNDED = pd.Index(["value", "low", "high"])


def mean(sample: ArrayLike) -> pd.Series:
    """The mean of a number for each game or evening, with Student's interval."""
    values = _sample(sample)
    if len(values) < 2:
        return estimate(*values)
    if values.min() == values.max():
        return estimate(values[0], values[0], values[0])
    centre, margin = values.mean(), critical(len(values)) * values.std(ddof=1) / len(values) ** 0.5
    return estimate(centre, centre - margin, centre + margin)


def ratio(numerators: ArrayLike, denominators: ArrayLike, by: ArrayLike | None = None) -> pd.Series:
    """One total over another, such as misses over calls. Either may be a single number.

    Where the rows are piles, seats or calls, `by` says which game or evening each belongs to:
    `ratio(piles.length, 1, by=piles.game)` is the average pile.
    """
    top, bottom = _same_length(*_aligned(numerators, denominators))
    if by is not None:
        units = _same_length(top, pd.factorize(np.asarray(by))[0])[1].astype(int)
        top, bottom = np.bincount(units, top), np.bincount(units, bottom)
    if np.count_nonzero(bottom) == 1:
        return estimate(top.sum() / bottom.sum())
    return mean(ratio_sample(top, bottom))


def rate(happened: ArrayLike) -> pd.Series:
    """How often something happened, from a yes or no for each game or evening.

    The interval is Wilson's, which stays honest for what is rare.
    """
    hits = _sample(happened)
    if not len(hits) or np.isnan(hits).any():
        return estimate()
    if not ((hits == 0) | (hits == 1)).all():
        raise ValueError("rate takes a true or false for each game. For numbers, use mean.")
    share, weight = hits.mean(), NormalDist().inv_cdf(ALPHA / 2) ** 2 / len(hits)
    centre = share + weight / 2
    margin = np.sqrt(weight * share * (1 - share) + weight**2 / 4)
    low, high = (centre - margin) / (1 + weight), (centre + margin) / (1 + weight)
    return estimate(share, low if share > 0 else 0, high if share < 1 else 1)


def difference(one: ArrayLike, other: ArrayLike) -> pd.Series:
    """The mean of `one` less `other`, paired game by game. Play both from the same seed."""
    first, second = _same_length(*_aligned(one, other))
    return mean(first - second)


def quantile(sample: ArrayLike, share: float) -> pd.Series:
    """The value that this share of games or evenings does not exceed, such as 0.95.

    Its bounds are two of the sample's own values, so a small sample may have only one, or none.
    """
    share, values = number(share, "share", 0, 1), np.sort(_sample(sample))
    if not len(values) or np.isnan(values).any():
        return estimate()
    # The number of values below the true quantile is binomial.
    chances = scipy.special.bdtr(np.arange(len(values) + 1), len(values), share)
    below, above = chances.searchsorted([ALPHA / 2, 1 - ALPHA / 2])
    low, high = np.concatenate([[np.nan], values, [np.nan]])[[below, above + 1]]
    return estimate(np.quantile(values, share, method="inverted_cdf"), low, high)


def contrast(one: Any, other: Any) -> pd.Series:
    """One estimate less another, as if they were independent. Either may be a plain number.

    Where the two come from the same deals and both samples are at hand, `difference` is sharper.
    """
    one, other = (each if hasattr(each, "low") else estimate(*[each] * 3) for each in (one, other))
    gap = one.value - other.value
    return estimate(
        gap,
        gap - np.hypot(one.value - one.low, other.high - other.value),
        gap + np.hypot(one.high - one.value, other.value - other.low),
    )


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


def ratio_sample(numerators: ArrayLike, denominators: ArrayLike) -> Array:
    """A sample whose mean is the ratio of the totals, and whose error is that ratio's.

    This is the delta method, left per unit so that two ratios can be compared on shared deals.
    """
    top, bottom = np.asarray(numerators, float), np.asarray(denominators, float)
    if not bottom.sum():
        return np.full_like(top, np.nan)
    overall = top.sum() / bottom.sum()
    return overall + (top - overall * bottom) / bottom.mean()


def pair_margins(covariance: Array, units: int) -> Array:
    """How far apart each pair of means must be to differ, when all pairs are tested at once."""
    count, own = len(covariance), covariance.diagonal()
    variance = (own + own[:, None] - 2 * covariance).clip(0)
    return critical(units, count * (count - 1) // 2) * np.sqrt(variance / units)


def _sample(sample: ArrayLike) -> Array:
    values = _floats(sample)
    if values.ndim != 1:
        raise ValueError(f"Expected one number for each game or evening, not shape {values.shape}.")
    return values


def _floats(values: ArrayLike) -> Array:
    if isinstance(values, pd.Series):
        return values.to_numpy(float, na_value=np.nan)
    return np.asarray(values, float)


def _aligned(one: Any, other: Any) -> tuple[Array, Array]:
    """Two Series with the same labels are paired by label, and anything else by position."""
    if isinstance(one, pd.Series) and isinstance(other, pd.Series):
        reordered = not one.index.equals(other.index) and len(one) == len(other)
        if reordered and one.index.is_unique and one.index.isin(other.index).all():
            other = other.reindex(one.index)
    return _floats(one), _floats(other)


def _same_length(one: Array, other: Array) -> tuple[Array, Array]:
    if one.ndim and other.ndim and len(one) != len(other):
        raise ValueError(
            f"Expected columns of one length, but they have {len(one):,} and {len(other):,} rows."
        )
    first, second = np.broadcast_arrays(one, other)
    return _sample(first), _sample(second)
