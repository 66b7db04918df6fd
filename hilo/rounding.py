"""Numbers as text, to no more digits than their intervals support."""

import math


def decimals(size: float, margin: float, digits: int = 3) -> int:
    """Places after the point: so many digits in all, or fewer if the margin of error says so."""
    if abs(size) < 1e-9:
        return 0
    places = digits - 1 - math.floor(math.log10(abs(size)))
    if margin > 1e-9:
        places = min(places, -math.floor(math.log10(margin)))
    return min(max(places, 0), 2 if abs(size) >= 0.01 else 4)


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
