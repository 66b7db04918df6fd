"""Numbers as text, to no more digits than their intervals support."""

import math


def figure(value: float, margin: float, percent: bool = False, signed: bool = False) -> str:
    """One number, for a sentence or a chart. The margin is NaN if there is none."""
    if percent:
        value, margin = 100 * value, 100 * margin
    return rounded(value, decimals(value, margin, percent), signed) + "%" * percent


def decimals(size: float, margin: float, percent: bool = False) -> int:
    """Places after the point: three digits in all, or fewer if the margin of error says so."""
    if abs(size) < 1e-9:
        return 0
    places = 2 - math.floor(math.log10(abs(size)))
    if margin > 1e-9:
        places = min(places, -math.floor(math.log10(margin)))
    tiny = abs(size) < 0.01 and not abs(size) < margin  # and yet not 0
    most = 4 if tiny else 1 if percent and abs(size) >= 1 else 2
    return min(max(places, 0), most)


def rounded(value: float, places: int, signed: bool = False) -> str:
    sign = "+" if signed and round(value, places) else ""
    return f"{value:{sign}z,.{places}f}".replace("-", "−")


def roughly(count: float) -> str:
    """Two digits of a large count: 14, 1,300 or 34 million."""
    count = round(float(f"{count:.2g}"))
    for word, size in {"trillion": 1e12, "billion": 1e9, "million": 1e6}.items():
        if count >= size:
            return f"{count / size:g} {word}"
    return f"{count:,}"


def counted(count: float, noun: str, plural: str = "") -> str:
    return f"{count:,.12g} {noun if count == 1 else plural or noun + 's'}"
