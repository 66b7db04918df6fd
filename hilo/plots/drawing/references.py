"""The dashed lines that the keyword `reference` asks for."""

import math
import numbers
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from hilo.arrays import Array
from hilo.inputs import InputError, plain_text
from hilo.plots.style import GREY

Reference = float | Mapping[str, float] | None

DASHED: dict[str, Any] = {"color": GREY, "lw": 0.9, "ls": (0, (4, 2)), "zorder": 1.5}


def read_references(reference: Reference) -> dict[str, float]:
    """Each line's name and value. A bare number has an empty name."""
    if reference is None:
        return {}
    named = reference if isinstance(reference, Mapping) else {"": reference}
    for value in named.values():
        if not isinstance(value, numbers.Real) or not math.isfinite(value):
            raise InputError(
                'reference must be a number, or a dict such as {"An equal share": 13}, '
                f"not {reference!r}."
            )
    return {plain_text(str(name)): float(value) for name, value in named.items()}


def draw_horizontal_references(
    axes: Axes, references: dict[str, float], x: pd.Series
) -> list[Array]:
    """Draw the lines, and return the two ends of each over the range of `x`, for its label."""
    for y in references.values():
        axes.axhline(y, **DASHED)
    return [np.array([[x.min(), y], [x.max(), y]]) for y in references.values()]
