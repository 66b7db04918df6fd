"""The picture that a chat app shows beside a link to a page."""

import io
import textwrap
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from hilo.site.model import PREVIEWS, Article, Site

# In pixels. page.html states the same size to the apps.
_WIDTH, _HEIGHT, _MARGIN = 1200, 630, 72
_NAVY, _WHITE, _GREY, _BLUE, _ORANGE = "#14202e", "#ffffff", "#c3ceda", "#56b4e9", "#f0923c"


class _Style(NamedTuple):
    font: str
    size: int  # the largest, from which text shrinks by up to a third
    colour: str


_SITE_TITLE = _Style("DejaVuSans-Bold", 34, _GREY)
_PAGE_TITLE = _Style("DejaVuSans-Bold", 72, _WHITE)
_GIST = _Style("DejaVuSans", 40, _GREY)


def preview_files(site: Site, articles: Mapping[str, Article]) -> dict[str, bytes]:
    return {
        f"{PREVIEWS}/{name}.png": preview(site.title, article.title, article.gist)
        for name, article in articles.items()
    }


def preview(site_title: str, page_title: str, gist: str) -> bytes:
    card = Image.new("RGB", (_WIDTH, _HEIGHT), _NAVY)
    draw = ImageDraw.Draw(card)
    # The site's mark: one triangle up, and one down.
    draw.polygon([(72, 104), (116, 104), (94, 66)], fill=_BLUE)
    draw.polygon([(112, 66), (156, 66), (134, 104)], fill=_ORANGE)
    _write(draw, site_title, _SITE_TITLE, left=176, top=66, bottom=112)
    title_end = _write(draw, page_title, _PAGE_TITLE, left=_MARGIN, top=164, bottom=364)
    _write(draw, gist, _GIST, left=_MARGIN, top=title_end + 32, bottom=_HEIGHT - 56)
    png = io.BytesIO()
    card.save(png, "PNG")
    return png.getvalue()


def _write(
    draw: ImageDraw.ImageDraw, text: str, style: _Style, *, left: int, top: int, bottom: int
) -> int:
    """Draw the text as large as fits, or else cut it short. Returns the y at which it ends."""
    for size in range(style.size, style.size * 2 // 3, -4):
        font = _font(style.font, size)
        line_height = size * 5 // 4
        lines = _wrap(text, font, _WIDTH - _MARGIN - left, max_lines=(bottom - top) // line_height)
        was_cut_short = "".join(lines).endswith("…")
        if not was_cut_short:
            break
    for number, line in enumerate(lines):
        draw.text((left, top + number * line_height), line, style.colour, font)
    return top + len(lines) * line_height


def _wrap(text: str, font: ImageFont.FreeTypeFont, width: int, max_lines: int) -> list[str]:
    """textwrap counts letters and not pixels, so try ever shorter lines until all of them fit."""
    most_letters = int(2 * width / font.size)
    for letters in range(most_letters, 1, -1):
        lines = textwrap.wrap(text, letters, max_lines=max_lines, placeholder="…")
        if all(font.getlength(line) <= width for line in lines):
            return lines
    return []


def _font(name: str, size: int) -> ImageFont.FreeTypeFont:
    from matplotlib import get_data_path  # slow to import, and only a site with a URL needs it

    return ImageFont.truetype(Path(get_data_path(), "fonts", "ttf", f"{name}.ttf"), size)
