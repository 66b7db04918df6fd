"""The array type that the package uses, and a few facts about NumPy."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def ones(mask: Array) -> Array:
    """A mask as ones and zeros, without a copy. Arithmetic on the mask itself would make one."""
    return mask.view(np.int8)


def has_masked_values(values: Any) -> bool:
    """Whether this is, or lists, a masked array with gaps. `np.asarray` would drop the mask."""
    if isinstance(values, list | tuple):
        return any(map(np.ma.is_masked, values))
    return bool(np.ma.is_masked(values))


def is_truth_value_error(error: Exception) -> bool:
    """Whether this is NumPy's complaint about an array in `if`, `and`, `or` or `not`."""
    return isinstance(error, ValueError) and "truth value of an array" in str(error)
