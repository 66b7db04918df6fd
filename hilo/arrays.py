"""The type that nearly every function in the package takes or gives."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def ones(mask: Array) -> Array:
    """A mask as ones and zeros, without a copy. Arithmetic on the mask itself would make one."""
    return mask.view(np.int8)
