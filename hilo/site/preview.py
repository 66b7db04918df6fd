"""The picture that a chat app shows beside a link to a page."""

import io
import textwrap
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

WIDTH, HEIGHT, MARGIN = 1200, 630, 72
_PAPER, _INK, _GREY, _BLUE, _ORANGE = "#14202e", "#ffffff", "#c3ceda", "#56b4e9", "#f0923c"


def preview(site_title: str, question: str, gist: str) -> bytes:
    card = Image.new("RGB", (WIDTH, HEIGHT), _PAPER)
    draw = ImageDraw.Draw(card)
    draw.polygon([(72, 104), (116, 104), (94, 66)], fill=_BLUE)
    draw.polygon([(112, 66), (156, 66), (134, 104)], fill=_ORANGE)
    _write(draw, site_title, (176, 66, WIDTH - MARGIN, 112), 34, _GREY, "-Bold")
    end = _write(draw, question, (MARGIN, 164, WIDTH - MARGIN, 364), 72, _INK, "-Bold")
    _write(draw, gist, (MARGIN, end + 32, WIDTH - MARGIN, HEIGHT - 56), 40, _GREY)
    png = io.BytesIO()
    card.save(png, "PNG")
    return png.getvalue()


def _write(
    draw: ImageDraw.ImageDraw,
    text: str,
    box: tuple[int, int, int, int],
    largest: int,
    colour: str,
    weight: str = "",
) -> int:
    """Set text as large as fits the box, or else cut it short. Returns where it ends."""
    from matplotlib import get_data_path  # slow to load, and a site without an address needs none

    left, top, right, bottom = box
    for size in range(largest, largest * 2 // 3, -4):
        font = ImageFont.truetype(Path(get_data_path(), f"fonts/ttf/DejaVuSans{weight}.ttf"), size)
        leading = size * 5 // 4
        wrappings = (
            textwrap.wrap(text, letters, max_lines=(bottom - top) // leading, placeholder="…")
            for letters in range(2 * (right - left) // size, 1, -1)
        )
        fitting = (w for w in wrappings if all(font.getlength(s) <= right - left for s in w))
        lines = next(fitting, [])
        if not "".join(lines).endswith("…"):
            break
    for number, line in enumerate(lines):
        draw.text((left, top + number * leading), line, colour, font)
    return top + len(lines) * leading
