"""An executed notebook as an article for readers, and as the working behind it."""

from collections.abc import Callable

from bs4 import Tag
from nbformat import NotebookNode

from hilo.inputs import plain_text
from hilo.site.cells import Code, cell_html
from hilo.site.figures import link_to_code, visible
from hilo.site.headings import contents, link_headings, take_title
from hilo.site.links import RELATIVE, mend_links
from hilo.site.model import WORKING, Article, Page, Site, address
from hilo.site.notebooks import tagged
from hilo.site.terms import Terms

_LONGEST_GIST = 300


def write_article(
    notebook: NotebookNode, page: Page, site: Site, warn: Callable[[str], None]
) -> Article:
    def converted(cell: NotebookNode) -> Tag:
        def warn_of_cell(line: str) -> None:
            warn(f"{page.notebook.name}, {cell.id.replace('-', ' ')}: {line}")

        html = cell_html(cell, page.notebook.parent, warn_of_cell)
        mend_links(html, page, site, warn_of_cell)
        return html

    cells = [(cell, converted(cell)) for cell in notebook.cells]
    kept = [(cell, html) for cell, html in cells if not tagged(cell, "working")]
    title = take_title([html for _, html in kept + cells], otherwise=page.notebook.stem)
    body = Tag(name="article")
    body.extend([title, *(html for _, html in cells)])
    link_headings(body)
    title.insert_after(contents(body))
    working = _from_below(body)

    # A notebook may reach its answer last, but a page gives it first.
    kept[1:] = sorted(kept[1:], key=lambda pair: not tagged(pair[0], "answer"))
    body.clear()
    body.append(title)
    for cell, html in kept:
        if html.contents and isinstance(html.contents[0], Code):
            html.contents[0].extract()
            link_to_code(html, f"{WORKING}/{address(page.name)}.html#{cell.id}")
        body.extend(list(html.contents))
    Terms(site.glossary).mark(body, set())
    return Article(title.get_text(), _gist(body), body.decode_contents(), working)


def _from_below(body: Tag) -> str:
    links = body.find_all("a", href=RELATIVE)
    for link in links:
        link["href"] = f"../{link['href']}"
    html = body.decode_contents()
    for link in links:
        link["href"] = str(link["href"]).removeprefix("../")
    return html


def _gist(body: Tag) -> str:
    """The answer's first sentence, or else the first paragraph."""
    for element in [*visible(body, ".gist"), *visible(body, ":scope > p:not(.aside)")]:
        if text := plain_text(element.get_text()):
            cut = text[:_LONGEST_GIST].rsplit(" ", 1)[0]
            return text if len(text) <= _LONGEST_GIST else f"{cut}…"
    return ""
