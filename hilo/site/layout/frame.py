"""Frames each article with the site's head, navigation and footer, and takes it out again.

A build of only some pages must still update the navigation of the rest. It reads their articles
back from the published files, so their notebooks need not run again.
"""

import hashlib
import json
from collections.abc import Mapping

from bs4 import BeautifulSoup

from hilo.site.articles.terms import mark_terms, popover_id
from hilo.site.folder import Folder
from hilo.site.model import WORKING, Article, Site, url_path
from hilo.templates import templates_of

# These must match page.html. Pages that earlier releases built are read back by them too.
_ARTICLE_START, _ARTICLE_END = '<article class="report">', "</article>"

_TEMPLATES = templates_of("hilo.site")
_TEMPLATES.filters["url_path"] = url_path


def page_files(site: Site, articles: Mapping[str, Article]) -> dict[str, bytes]:
    """Each page and its working, by their paths. The navigation follows the order of `articles`."""
    files = {}
    for name, article in articles.items():
        files[f"{name}.html"] = _render(site, articles, name, is_working=False)
        if article.working_html:
            files[f"{WORKING}/{name}.html"] = _render(site, articles, name, is_working=True)
    return files


def read_article(name: str, site: Site, folder: Folder) -> Article | None:
    """The article of a published page, if a build with the same parameters wrote it."""
    page, working = f"{name}.html", f"{WORKING}/{name}.html"
    if not folder.is_ours(page):
        return None
    meta, html = _unframe(folder.read(page))
    if meta.get("hilo:parameters") != _parameters_hash(site):
        return None
    working_html = _unframe(folder.read(working))[1] if folder.is_ours(working) else ""
    return Article(meta["og:title"], meta["og:description"], html, working_html)


def _render(site: Site, articles: Mapping[str, Article], name: str, is_working: bool) -> bytes:
    article = articles[name]
    html = article.working_html if is_working else article.html
    directory = _directory(site, articles) if name == "index" and not is_working else ""
    names = list(articles)
    later_pages = names[names.index(name) + 1 :]
    popovers = {term: popover_id(term, site.glossary) for term in site.glossary}
    text = _TEMPLATES.get_template("page.html").render(
        site=site,
        articles=articles,
        name=name,
        is_working=is_working,
        html=html,
        directory=directory,
        next_page=later_pages[0] if later_pages and not directory else None,
        popovers={
            term: popover
            for term, popover in popovers.items()
            if f'popovertarget="{popover}"' in html or f'popovertarget="{popover}"' in directory
        },
        parameters_hash=_parameters_hash(site),
    )
    return text.encode(errors="replace")


def _directory(site: Site, articles: Mapping[str, Article]) -> str:
    """The front page's list of the other pages, with the gist of each."""
    rendered = _TEMPLATES.get_template("directory.html").render(articles=articles)
    directory = BeautifulSoup(rendered, "html.parser")
    mark_terms(directory, site.glossary)
    return str(directory)


def _unframe(page: bytes) -> tuple[dict[str, str], str]:
    """A published page's `meta` properties, and the HTML of its article."""
    above, _, rest = page.decode(errors="replace").partition(_ARTICLE_START)
    tags = BeautifulSoup(above, "html.parser").find_all("meta", property=True, content=True)
    meta = {str(tag["property"]): str(tag["content"]) for tag in tags}
    return meta, rest.rpartition(_ARTICLE_END)[0]


def _parameters_hash(site: Site) -> str:
    """Pages share a navigation only if they share this. The site's URL changes no result."""
    parameters = {key: value for key, value in site.parameters.items() if key != "url"}
    return hashlib.sha256(json.dumps(parameters, sort_keys=True).encode()).hexdigest()[:16]
