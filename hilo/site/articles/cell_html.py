"""A cell's markdown or outputs as HTML."""

import json
import re
from html import escape
from typing import Any
from urllib.parse import quote, unquote

from bs4 import BeautifulSoup, Tag
from nbconvert.filters import strip_ansi
from nbformat import NotebookNode

from hilo.directives import PAGE_HTML
from hilo.site.articles.markdown import markdown_html
from hilo.site.articles.pictures import PICTURE_TYPES, picture_uri
from hilo.site.model import Notify

# The repr that is left when a cell ends in a call such as `plt.plot(...)` or `ax.set_title(...)`.
_PLOTTING_REPR = re.compile(
    r"\A[\[({]?Text\(|<(matplotlib\.|seaborn\.|Axes\w*:|\w+Container object)"
)
# Printed text that a carriage return overwrites, as a terminal would show it.
_OVERWRITTEN = re.compile(r"^.*\r(?=[^\n])", re.MULTILINE)


def cell_html(cell: NotebookNode, notify: Notify) -> Tag:
    """A `div` with a part for the cell's markdown, or for each of its outputs.

    A part may belong to only the page or only the working: see `page_parts` and `working_parts`.
    """
    div = Tag(name="div", attrs={"id": cell.id})
    if cell.cell_type == "markdown":
        div.append(_part(markdown_html(_markdown_source(cell), notify)))
    for output in cell.get("outputs", []):
        if output.output_type == "stream":
            div.append(_part(_printed(output.text)))
        elif PAGE_HTML in output.metadata:
            # The page is complete without the output, so a warning about it would be noise.
            in_jupyter = _displayed(output.data, output.metadata, notify=lambda line: None)
            div.append(_part(in_jupyter, only_on="working"))
            div.append(_part(output.metadata[PAGE_HTML], only_on="page"))
        else:
            div.append(_part(_displayed(output.data, output.metadata, notify)))

    for table in div.find_all("table"):
        table.wrap(Tag(name="div", attrs={"class": "scrolls"}))
    for header in div.find_all("th"):
        if not header.contents:  # pandas leaves empty headers, which mislead a screen reader
            header.name = "td"
    return div


def page_parts(div: Tag) -> list[Tag]:
    return [part for part in div.find_all(recursive=False) if part["only-on"] != "working"]


def working_parts(div: Tag) -> list[Tag]:
    return [part for part in div.find_all(recursive=False) if part["only-on"] != "page"]


def _part(html: str, only_on: str = "") -> Tag:
    """Each part is parsed by itself, so that an unclosed tag cannot swallow the next."""
    part = Tag(name="div", attrs={"only-on": only_on})
    part.extend(list(BeautifulSoup(html, "html.parser").contents))
    return part


def _markdown_source(cell: NotebookNode) -> str:
    """With the names of pasted pictures percent-encoded, since a space would end their link."""
    source = cell.source
    for name in cell.get("attachments", {}):
        source = source.replace(f"attachment:{name}", f"attachment:{quote(unquote(name))}")
    return source


def _displayed(data: dict[str, Any], metadata: dict[str, Any], notify: Notify) -> str:
    """The richest form of an output that a page can show. `data` has its forms by MIME type."""
    if "text/html" in data:
        return data["text/html"]
    for mime_type in ("text/markdown", "text/latex"):
        if mime_type in data:
            return markdown_html(data[mime_type], notify)
    for mime_type in PICTURE_TYPES:
        if mime_type in data:
            options = metadata | metadata.get(mime_type, {})
            return _figure(picture_uri(mime_type, data[mime_type]), options)
    if "application/json" in data:
        return _printed(json.dumps(data["application/json"], indent=2, ensure_ascii=False))
    if unsupported := sorted(data.keys() - {"text/plain"}):
        notify(
            f"A page cannot show its output of type {unsupported[0]}. Display a picture or HTML."
        )
        return '<p class="aside">An output here can be shown only in Jupyter.</p>'
    text = data.get("text/plain", "")
    return "" if _PLOTTING_REPR.search(text) else _printed(text)


def _figure(uri: str, options: dict[str, Any]) -> str:
    alt = escape(options.get("alt", "A figure from the notebook"))
    width = f' width="{escape(str(options["width"]))}"' if "width" in options else ""
    return f'<figure><div class="scrolls"><img src="{uri}" alt="{alt}"{width}></div></figure>'


def _printed(text: str) -> str:
    text = _OVERWRITTEN.sub("", strip_ansi(text)).rstrip()
    return f'<pre class="printed">{escape(text)}</pre>' if text else ""
