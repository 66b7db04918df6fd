"""Each chart that `hilo.plots` drew on a page, as an SVG file and a CSV file of its data."""

import base64
import re
from collections.abc import Mapping

from bs4 import BeautifulSoup, Tag

from hilo.site.model import FIGURES, Article

# A chart holds its picture in an `img`, and its data in a download link, both as `data:` URIs.
CHART = "figure.hilo.chart:has(img[src*=';base64,'])"


def figure_files(articles: Mapping[str, Article]) -> dict[str, bytes]:
    files = {}
    for name, article in articles.items():
        charts = BeautifulSoup(article.html, "html.parser").select(CHART)
        for number, chart in enumerate(charts, 1):
            if svg := _decode(chart.img, "src"):
                files[f"{FIGURES}/{name}-{number}.svg"] = svg
            if csv := _decode(chart.a, "href"):
                files[f"{FIGURES}/{name}-{number}.csv"] = csv
    return files


def is_figure_of(page_name: str, file: str) -> bool:
    return bool(re.fullmatch(rf"{FIGURES}/{re.escape(page_name)}-\d+\.(svg|csv)", file))


def _decode(tag: Tag | None, attribute: str) -> bytes:
    uri = str(tag[attribute]) if tag else ""
    return base64.b64decode(uri.partition(";base64,")[2])
