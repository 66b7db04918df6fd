"""A page's charts as files, and its findings as a README gives them."""

import base64
import re
from collections.abc import Iterator

from bs4 import Tag

from hilo.site.model import FIGURES, Article, address

_CHART = "figure.hilo.chart:has(img[src*=';base64,'])"


def visible(html: Tag, selector: str) -> list[Tag]:
    """Of what is there for each size of table, only that for the study's."""
    found = html.select(selector)
    return [tag for tag in found if not any(t.has_attr("hidden") for t in [tag, *tag.parents])]


def link_to_code(html: Tag, target: str) -> None:
    for figure in html.find_all("figure"):
        caption = figure.figcaption or Tag(name="figcaption")
        link = Tag(name="a", attrs={"class": "source", "href": target})
        link.string = "See the code"
        caption.extend([" ", link])
        figure.append(caption)


def figure_files(name: str, html: Tag) -> Iterator[tuple[str, bytes]]:
    for number, chart in enumerate(visible(html, _CHART), 1):
        for kind, tag, key in [("svg", chart.img, "src"), ("csv", chart.a, "href")]:
            if tag and (content := str(tag[key]).partition(";base64,")[2]):
                yield f"{FIGURES}/{name}-{number}.{kind}", base64.b64decode(content)


def is_figure_of(name: str, file: str) -> bool:
    return bool(re.fullmatch(rf"{FIGURES}/{re.escape(name)}-\d+\.(svg|csv)", file))


def first_figure(name: str) -> str:
    return f"{FIGURES}/{name}-1.svg"


def finding(name: str, article: Article, html: Tag) -> str:
    """The question, the answer and the first figure, in markdown."""
    answers = [answer.find_all("p") or [answer] for answer in visible(html, ".answer")[:1]]
    told = [paragraph.get_text() for answer in answers for paragraph in answer] or [article.gist]
    parts = [f"## {as_markdown(article.question)}", *map(as_markdown, told)]
    for picture in visible(html, f"{_CHART} img")[:1]:
        parts.append(
            f"![{as_markdown(str(picture.get('alt', '')))}]({address(first_figure(name))})"
        )
    return "\n\n".join(filter(None, parts))


def as_markdown(text: str) -> str:
    """Text that stays text."""
    special = r"[\\`*_\[\]<>&$#|~]|\A[-+=]|\A\d+(?=[.)] )."
    return re.sub(special, lambda found: f"{found[0][:-1]}\\{found[0][-1]}", " ".join(text.split()))
