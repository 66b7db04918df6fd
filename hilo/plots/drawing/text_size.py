"""Measuring and wrapping text before there is a figure to draw it in. Lengths are in inches."""

import functools
import textwrap
import unicodedata

from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

from hilo.inputs import plain_text
from hilo.plots.style import TEXT_SIZE

POINTS_PER_INCH = 72
LINE_SPACING = 1.22
NARROW_LETTER = 0.4  # ems, which is less than any ordinary line of text averages
SHORT_WORD = 4  # letters


def text_width(text: str, size: float = TEXT_SIZE, bold: bool = False) -> float:
    """The width of the longest line."""
    ems = max(sum(_ems(letter, bold) for letter in line) for line in text.split("\n"))
    return ems * size / POINTS_PER_INCH


def text_height(text: str, size: float = TEXT_SIZE) -> float:
    return len(text.splitlines()) * LINE_SPACING * size / POINTS_PER_INCH


def wrap(text: str, width: float, size: float = TEXT_SIZE, bold: bool = False) -> str:
    """The text, broken into lines that fit the width."""
    text = plain_text(str(text))
    # textwrap counts letters, so start from more than can fit, and count down.
    letters = min(len(text), int(width * POINTS_PER_INCH / (size * NARROW_LETTER)))
    while letters > 1 and text_width(textwrap.fill(text, letters), size, bold) > width:
        letters -= 1
    lines = textwrap.wrap(text, max(letters, 1))

    # A short word looks lost alone on the last line, so the word before it comes down too.
    if len(lines) > 1 and len(lines[-1]) <= SHORT_WORD and " " in lines[-2]:
        lines[-2], moved = lines[-2].rsplit(" ", 1)
        lines[-1] = f"{moved} {lines[-1]}"
    return "\n".join(lines)


@functools.cache
def _ems(letter: str, bold: bool) -> float:
    """A letter's width, as a multiple of the font's size."""
    if unicodedata.east_asian_width(letter) in ("W", "F"):
        return 1.1  # our font lacks these wide letters, but a browser will draw them
    font = FontProperties(family=["DejaVu Sans"], weight="bold" if bold else "normal", size=100)

    def measured(text: str) -> float:
        width, _, _ = text_to_path.get_text_width_height_descent(text, font, ismath=False)
        return width / 100

    # A space alone would measure nothing, so every letter is measured between two bars.
    return measured(f"|{letter}|") - measured("||")
