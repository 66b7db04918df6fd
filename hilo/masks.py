"""Selecting by mask with arithmetic, which on small integers is 30 times as fast as `np.where`."""

import numpy as np
from numpy.typing import DTypeLike

from hilo.arrays import Array, ones


def smallest_integer(limit: int) -> np.dtype[np.signedinteger]:
    """The narrowest type that counts to `limit`. The narrower, the faster."""
    return np.min_scalar_type(-limit - 1)


def numbered(count: int, dtype: DTypeLike) -> Array:
    """A column of the numbers 1 to `count`. Compare it with a number per game to get a mask."""
    return np.arange(1, count + 1, dtype=dtype)[:, None]


def pick(rows: Array, mask: Array) -> Array:
    """Each game's value in the one row that `mask` marks, or 0. No value may be negative."""
    return (rows * ones(mask)).max(axis=0)


def put(target: Array, mask: Array, values: Array | int) -> None:
    """Set `target` to `values` where `mask` is true."""
    change = target ^ values  # a ^ (a ^ b) is b, and unlike b - a it cannot overflow
    change *= ones(mask)
    target ^= change


def highest(scores: Array, allowed: Array) -> Array:
    """Marks the allowed rows that have each game's top score."""
    if len(scores) == 1:
        return allowed
    if scores.dtype.kind == "f":
        # fmin skips NaN, so whatever stands in a row that is not allowed becomes -inf.
        scores = np.fmin(scores, (ones(allowed) - np.float32(0.5)) * np.inf)
    elif scores.dtype.kind == "u":
        scores = scores * allowed.view(np.uint8)  # with a signed factor, uint64 becomes a float
    elif (floor := scores.min()) >= 0:
        scores = scores * ones(allowed)
    else:
        scores = scores.copy()
        put(scores, ~allowed, floor)
    return (scores == scores.max(axis=0)) & allowed
