"""Converts an executed notebook twice: to a page for readers, and to the working behind it.

The page hides the code, leaves out cells tagged `working` and opens with those tagged `answer`.
The working shows what Jupyter shows.
"""

import copy

from bs4 import Tag
from nbformat import NotebookNode

from hilo.inputs import plain_text
from hilo.site.articles.cells import cell_html, keep_outputs_for
from hilo.site.articles.code import link_figures_to_code, source_html
from hilo.site.articles.headings import link_headings, table_of_contents, take_title
from hilo.site.articles.links import RELATIVE_URL, mend_links
from hilo.site.articles.local_files import embed_pictures
from hilo.site.articles.terms import mark_terms
from hilo.site.model import WORKING, Article, Page, Site, Tell, url_path
from hilo.site.notebooks.cells import cell_name, tagged

_LONGEST_GIST = 300  # characters


def write_article(notebook: NotebookNode, page: Page, site: Site, tell: Tell) -> Article:
    cells = notebook.cells
    divs = {cell.id: _convert(cell, page, site, tell) for cell in cells}
    # A heading that the page shows makes a better title than one that only the working has.
    page_first = sorted(cells, key=lambda cell: tagged(cell, "working"))
    title = take_title([divs[cell.id] for cell in page_first], default=page.notebook.stem)

    # Both versions start from one body, so that a heading has the same id in each.
    body = Tag(name="article")
    body.extend([title, *divs.values()])
    link_headings(body)
    working = _working_version(copy.copy(body), cells)
    shown = _page_version(body, cells, page)
    mark_terms(shown, site.glossary)
    return Article(
        title.get_text(), _gist(shown), shown.decode_contents(), working.decode_contents()
    )


def _convert(cell: NotebookNode, page: Page, site: Site, tell: Tell) -> Tag:
    def tell_of_cell(line: str) -> None:
        tell(f"{page.notebook.name}, {cell_name(cell)}: {line}")

    div = cell_html(cell, tell_of_cell)
    embed_pictures(div, cell.get("attachments", {}), page.notebook, tell_of_cell)
    mend_links(div, page, site, tell_of_cell, typed=cell.cell_type == "markdown")
    return div


def _working_version(body: Tag, cells: list[NotebookNode]) -> Tag:
    title, *divs = body.find_all(recursive=False)
    keep_outputs_for("working", body)
    for cell, div in zip(cells, divs, strict=True):
        if cell.cell_type == "code" and cell.source.strip():
            div.insert(0, source_html(cell))
    if contents := table_of_contents(body):
        title.insert_after(contents)
    for link in body.find_all("a", href=RELATIVE_URL):  # the working is one folder down
        link["href"] = f"../{link['href']}"
    return body


def _page_version(body: Tag, cells: list[NotebookNode], page: Page) -> Tag:
    title, *divs = body.find_all(recursive=False)
    keep_outputs_for("page", body)
    link_figures_to_code(cells, divs, f"{WORKING}/{url_path(page.name)}.html")

    shown = [(c, div) for c, div in zip(cells, divs, strict=True) if not tagged(c, "working")]
    introduction, rest = shown[:1], shown[1:]
    answer = [(cell, div) for cell, div in rest if tagged(cell, "answer")]
    story = [(cell, div) for cell, div in rest if not tagged(cell, "answer")]

    version = Tag(name="article")
    version.append(title)
    for _, div in introduction + answer + story:
        version.extend(list(div.contents))
    return version


def _gist(body: Tag) -> str:
    """The sentence that the notebook marks as its gist, or else its first paragraph."""
    for element in [*body.select(".gist"), *body.select(":scope > p:not(.aside)")]:
        text = plain_text(element.get_text())
        if len(text) > _LONGEST_GIST:
            return text[:_LONGEST_GIST].rsplit(" ", 1)[0] + "…"
        if text:
            return text
    return ""
