"""Converts an executed notebook twice: to a page for readers, and to the working behind it.

The page hides the code, leaves out cells tagged `working` and opens with those tagged `answer`.
The working shows what Jupyter shows.
"""

from bs4 import Tag
from nbformat import NotebookNode

from hilo.inputs import plain_text
from hilo.site.articles.cell_html import cell_html, page_parts, working_parts
from hilo.site.articles.code import link_figures_to_code, source_html
from hilo.site.articles.headings import link_headings, table_of_contents, take_title
from hilo.site.articles.links import from_one_folder_down, mend_links
from hilo.site.articles.local_files import embed_pictures
from hilo.site.articles.terms import mark_terms
from hilo.site.model import WORKING, Article, Notify, Page, Site, url_path
from hilo.site.notebooks.cells import cell_name, tagged

_LONGEST_GIST = 300  # characters

# A cell, and the `div` that holds its markdown or outputs.
Converted = tuple[NotebookNode, Tag]


def make_article(notebook: NotebookNode, page: Page, site: Site, notify: Notify) -> Article:
    cells = [(cell, _convert(cell, page, site, notify)) for cell in notebook.cells]
    on_page = [(cell, div) for cell, div in cells if not tagged(cell, "working")]
    # A heading that the page shows makes a better title than one that only the working has.
    title = take_title([div for _, div in on_page + cells], default=page.notebook.stem)
    # Unless it is told, Beautiful Soup searches the whole tree for `is_xml` on every write.
    whole = Tag(name="article", is_xml=False)
    whole.extend([title, *(div for _, div in cells)])
    link_headings(whole)

    working_html = _working_html(title, cells)

    # From here on the cells are changed for the page alone.
    link_figures_to_code(cells, f"{WORKING}/{url_path(page.name)}.html")
    body = Tag(name="article")
    body.append(title)
    for _, div in _answer_first(on_page):
        for part in page_parts(div):
            body.extend(list(part.contents))
    mark_terms(body, site.glossary)
    return Article(title.get_text(), _gist(body), body.decode_contents(), working_html)


def _convert(cell: NotebookNode, page: Page, site: Site, notify: Notify) -> Tag:
    def notify_of_cell(line: str) -> None:
        notify(f"{page.notebook.name}, {cell_name(cell)}: {line}")

    div = cell_html(cell, notify_of_cell)
    embed_pictures(div, cell.get("attachments", {}), page.notebook, notify_of_cell)
    mend_links(div, page, site, notify_of_cell, typed=cell.cell_type == "markdown")
    return div


def _working_html(title: Tag, cells: list[Converted]) -> str:
    html = str(title) + table_of_contents([part for _, div in cells for part in working_parts(div)])
    for cell, div in cells:
        outputs = "".join(part.decode_contents() for part in working_parts(div))
        html += f'<div class="cell" id="{cell.id}">{source_html(cell)}{outputs}</div>'
    return from_one_folder_down(html)


def _answer_first(cells: list[Converted]) -> list[Converted]:
    """A notebook may reach its answer last, but a page gives it right after the opening cell."""
    opening, rest = cells[:1], cells[1:]
    answer = [(cell, div) for cell, div in rest if tagged(cell, "answer")]
    story = [(cell, div) for cell, div in rest if not tagged(cell, "answer")]
    return opening + answer + story


def _gist(body: Tag) -> str:
    """The sentence that the notebook marks as its gist, or else its first paragraph."""
    for element in [*body.select(".gist"), *body.select(":scope > p:not(.aside)")]:
        text = plain_text(element.get_text())
        if len(text) > _LONGEST_GIST:
            return text[:_LONGEST_GIST].rsplit(" ", 1)[0] + "…"
        if text:
            return text
    return ""
