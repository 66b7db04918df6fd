"""An executed notebook as an article, and articles as pages that need nothing but themselves."""

from pathlib import Path
from typing import Any, NamedTuple

import jinja2
from bs4 import BeautifulSoup, Tag
from nbconvert import HTMLExporter

from hilo.site.pages import PAGES, NotebookError

TEMPLATES = jinja2.Environment(loader=jinja2.PackageLoader("hilo.site"), autoescape=True)


class Article(NamedTuple):
    html: str
    question: str
    answer: str
    gist: str  # the answer's first sentence


def article(notebook: Any) -> Article:
    for cell in notebook.cells:
        if "outputs" in cell:  # progress bars and warnings are no part of a page
            cell.outputs = [output for output in cell.outputs if output.get("name") != "stderr"]
    exporter = HTMLExporter(
        template_name="basic",
        exclude_input=True,
        exclude_input_prompt=True,
        exclude_output_prompt=True,
        exclude_anchor_links=True,
    )
    soup = BeautifulSoup(exporter.from_notebook_node(notebook)[0], "html.parser")
    for wrapper in soup.select("div:not(.hilo, .hilo *)"):
        wrapper.unwrap()
    # A notebook may reach its answer last, but a page gives it first.
    _one(soup, "h1").insert_after(_one(soup, ".answer"))
    return _read(soup)


def published_article(page: Path) -> Article | None:
    """The article in a page that an earlier build left there."""
    soup = BeautifulSoup(page.read_bytes() if page.is_file() else "", "html.parser")
    found = soup.select_one("article.report")
    return _read(found) if found else None


def page(name: str, articles: dict[str, Article], site_title: str) -> str:
    """The page `name`, linked to all of `articles`."""
    return TEMPLATES.get_template("page.html").render(
        name=name, articles=articles, pages=PAGES, site_title=site_title
    )


def _read(body: Tag) -> Article:
    texts = (" ".join(_one(body, part).get_text().split()) for part in ("h1", ".answer p", ".gist"))
    return Article(body.decode_contents().strip(), *texts)


def _one(body: Tag, selector: str) -> Tag:
    if found := body.select_one(selector):
        return found
    raise NotebookError(f"A report needs a # title and a call of answer(), but has no {selector}.")
