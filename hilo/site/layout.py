"""Wraps articles as pages that link to each other, and finds them again in a later build."""

import hashlib
import json
from collections.abc import Iterator

from bs4 import BeautifulSoup

from hilo.site.figures import as_markdown, figure_files, finding
from hilo.site.folder import Folder
from hilo.site.model import PREVIEWS, README, WORKING, Article, Site, address
from hilo.site.preview import preview
from hilo.site.terms import Terms, popover_id
from hilo.templates import templates_of

_OPENS, _CLOSES = '<article class="report">', "</article>"
_TEMPLATES = templates_of("hilo.site")
_TEMPLATES.filters.update(address=address, as_markdown=as_markdown)


def site_files(site: Site, articles: dict[str, Article]) -> Iterator[tuple[str, bytes]]:
    """Each file's path within the site, and its content."""
    articles = {
        name: articles[name] for name in [*site.links, *sorted(articles)] if name in articles
    }
    contents = BeautifulSoup(
        _TEMPLATES.get_template("contents.html").render(articles=articles), "html.parser"
    )
    Terms(site.glossary).mark(contents, set())

    def page(name: str, html: str, working: bool) -> bytes:
        more = str(contents) if name == "index" and not working else ""
        meanings = [
            (popover_id(anchor, term), term, meaning, anchor)
            for term, (anchor, meaning) in site.glossary.items()
            if f'popovertarget="{popover_id(anchor, term)}"' in html + more
        ]
        text = _TEMPLATES.get_template("page.html").render(
            site=site,
            name=name,
            articles=articles,
            html=html,
            more=more,
            meanings=meanings,
            working=working,
            made_with=_fingerprint(site),
        )
        return text.encode(errors="replace")

    findings = []
    for name, article in articles.items():
        if site.url:
            yield f"{PREVIEWS}/{name}.png", preview(site.title, article.question, article.gist)
        if article.working:
            yield f"{WORKING}/{name}.html", page(name, article.working, working=True)
            html = BeautifulSoup(article.html, "html.parser")
            yield from figure_files(name, html)
            if name in site.links or not site.versioned:
                findings.append(finding(name, article, html))
        yield f"{name}.html", page(name, article.html, working=False)
    if findings:
        text = _TEMPLATES.get_template("README.md.jinja").render(site=site, findings=findings)
        yield README, text.encode(errors="replace")


def published_article(name: str, folder: Folder, site: Site) -> Article | None:
    """The article in a page that an earlier build left, if it was made with the same parameters."""

    def take_apart(file: str) -> tuple[dict[str, str], str]:
        top, _, rest = folder.read(file).decode(errors="replace").partition(_OPENS)
        tags = BeautifulSoup(top, "html.parser").find_all("meta", property=True, content=True)
        head = {str(tag["property"]): str(tag["content"]) for tag in tags}
        same = head.get("hilo:parameters") == _fingerprint(site) and folder.wrote(file)
        return head, rest.rpartition(_CLOSES)[0] if same else ""

    (head, html), (_, working) = take_apart(f"{name}.html"), take_apart(f"{WORKING}/{name}.html")
    return Article(head["og:title"], head["og:description"], html, working) if html else None


def _fingerprint(site: Site) -> str:
    """Where a site is published changes none of its results, so its address is left out."""
    parameters = {key: value for key, value in site.parameters.items() if key != "url"}
    return hashlib.sha256(json.dumps(parameters, sort_keys=True).encode()).hexdigest()[:16]
