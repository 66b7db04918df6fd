"""Numbers as text, to no more digits than their intervals support."""

import math

MOST_DIGITS = 3
MOST_DECIMALS = 8  # beyond this, zeros are too many to count, so a number gets an exponent
FLOAT_ERROR = 1e-12  # what arithmetic can leave of a number that should be 0


def figure(value: float, margin: float, percent: bool = False, signed: bool = False) -> str:
    """A number for a sentence or a chart. `margin` is half its interval, or NaN if it has none."""
    if percent:
        value, margin = 100 * value, 100 * margin
    text = rounded(value, decimals(value, margin, percent), signed)
    return f"{text}%" if percent else text


def decimals(value: float, margin: float, percent: bool = False) -> int:
    """The decimal places to show, as `round` counts them, so -2 rounds to hundreds.

    A number gets three significant digits, and stops sooner at the first digit of its margin:
    0.01794 ± 0.0008 is 0.0179, 1.154 ± 0.25 is 1.2, and 12,345 ± 800 is 12,300.
    """
    size = abs(value)
    if size < FLOAT_ERROR and not 0 < margin < size:
        return 0
    places = max(MOST_DIGITS - 1 - _exponent(size), 0)
    if 0 < margin < math.inf:
        # Two digits before the point are always kept, because 25 ± 18 would look wrong as 20.
        coarsest = min(1 - _exponent(size), 0)
        return max(min(places, -_exponent(margin)), coarsest)
    # An exact number needs no long tail of zeros: 0.25 and 5.0%, and not 0.250 and 5.00%.
    fewest = 1 if percent else 2
    while places > fewest and math.isclose(size, round(size, places - 1)):
        places -= 1
    return places


def rounded(value: float, places: int, signed: bool = False) -> str:
    """The value to so many decimal places, with a true minus sign. Zero has no sign."""
    value = round(float(value), places)
    sign = "+" if signed and value > 0 else ""
    digits = f"{value:zg}" if places > MOST_DECIMALS else f"{value:z,.{max(places, 0)}f}"
    return sign + digits.replace("-", "−")


def roughly(count: float) -> str:
    """A count to two significant digits: 14, 1,300 or 34 million."""
    count = round(float(f"{count:.2g}"))
    for word, size in {"trillion": 1e12, "billion": 1e9, "million": 1e6}.items():
        if count >= size:
            return f"{count / size:g} {word}"
    return f"{count:,}"


def counted(count: float, noun: str, plural: str = "") -> str:
    """A count with its noun: "1 game" or "2,000 games". Give `plural` if it is irregular."""
    if count != 1:
        noun = plural or f"{noun}s"
    return f"{count:,.12g} {noun}"


def _exponent(size: float) -> int:
    """The power of ten of the first digit. Floating point's 0.0999999999999 counts as 0.1."""
    return math.floor(math.log10(size) + 1e-9)
