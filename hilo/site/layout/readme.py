"""The site's findings as a README, for those who read the repository and not the site."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from bs4 import BeautifulSoup

from hilo.site.layout.figures import CHART
from hilo.site.model import Article, Site, first_figure, url_path
from hilo.templates import templates_of


class _Finding(NamedTuple):
    title: str
    paragraphs: list[str]
    figure_url: str  # empty if the page has no chart
    figure_alt: str


def readme(site: Site, articles: Mapping[str, Article]) -> bytes | None:
    """Each notebook's title, answer and first chart, or None if there are none to give."""
    names = [name for name, article in articles.items() if article.working_html]
    if site.versioned_files:  # git keeps this README, and no figure of a user's own page
        names = [name for name in names if name in site.labels]
    if not names:
        return None
    templates = templates_of("hilo.site")
    templates.filters["escape_markdown"] = _escape_markdown
    findings = [_finding(name, articles[name]) for name in names]
    text = templates.get_template("README.md.jinja").render(site=site, findings=findings)
    return text.encode(errors="replace")


def _finding(name: str, article: Article) -> _Finding:
    html = BeautifulSoup(article.html, "html.parser")
    if answer := html.select_one(".answer"):
        paragraphs = [paragraph.get_text() for paragraph in answer.find_all("p") or [answer]]
    else:
        paragraphs = [article.gist]
    picture = html.select_one(f"{CHART} img")
    return _Finding(
        article.title,
        [paragraph for paragraph in paragraphs if paragraph.strip()],
        figure_url=url_path(first_figure(name)) if picture else "",
        figure_alt=str(picture.get("alt", "")) if picture else "",
    )


def _escape_markdown(text: str) -> str:
    """One line that markdown shows just as it is."""
    line = " ".join(text.split())
    line = re.sub(r"[\\`*_\[\]<>&$#|~]", r"\\\g<0>", line)
    line = re.sub(r"\A[-+=]", r"\\\g<0>", line)  # would start a list, or underline a heading
    return re.sub(r"\A(\d+)([.)] )", r"\1\\\2", line)  # would start a numbered list
