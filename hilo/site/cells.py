"""One executed cell as HTML that needs no other file."""

import json
import re
from collections.abc import Callable, Iterator
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

from bs4 import BeautifulSoup, Tag
from bs4.element import PreformattedString
from nbconvert.filters import strip_ansi
from nbformat import NotebookNode
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from hilo.directives import PAGE_HTML
from hilo.site.links import SVG, data_uri, embed_pictures
from hilo.site.markdown import markdown_html

_PICTURES = [SVG, "image/png", "image/jpeg", "image/gif", "image/webp", "image/avif", "image/bmp"]
_LEXER, _FORMATTER = PythonLexer(), HtmlFormatter(cssclass="highlight")
# What a call that draws a figure happens to return.
_BY_PRODUCT = re.compile(r"\A[\[({]?Text\(|<(matplotlib\.|seaborn\.|Axes\w*:|\w+Container object)")


class Code(PreformattedString):
    """HTML that only the working page shows. It has a tag for each word, so it is never parsed."""


def cell_html(cell: NotebookNode, folder: Path, warn: Callable[[str], None]) -> Tag:
    """A `div.cell`, which starts with its `Code` if it has any."""
    holder = Tag(name="div", attrs={"class": "cell", "id": cell.id})
    if cell.cell_type == "code" and cell.source.strip():
        code = highlight(cell.source, _LEXER, _FORMATTER)
        fold = f'<details class="folded"><summary>Folded code</summary>{code}</details>'
        holder.append(Code(fold if cell.metadata.get("jupyter", {}).get("source_hidden") else code))
    for part in _parts(cell, warn):  # parsed apart, so an unclosed tag harms no other
        holder.extend(list(BeautifulSoup(part, "html.parser").contents))
    embed_pictures(holder, cell.get("attachments", {}), folder, warn)
    for grid in holder.find_all("table"):
        grid.wrap(Tag(name="div", attrs={"class": "scrolls"}))
    for heading in holder.find_all("th"):
        heading.name = "th" if heading.contents else "td"  # pandas leaves many that head nothing
    return holder


def _parts(cell: NotebookNode, warn: Callable[[str], None]) -> Iterator[str]:
    if cell.cell_type == "markdown":
        source = cell.source
        for name in cell.get("attachments", {}):  # to markdown, a space ends an address
            source = source.replace(f"attachment:{name}", f"attachment:{quote(unquote(name))}")
        yield markdown_html(source, warn)
    for out in cell.get("outputs", []):
        yield _printed(out.text) if "text" in out else _display(out.data, out.metadata, warn)


def _display(data: dict[str, Any], metadata: dict[str, Any], warn: Callable[[str], None]) -> str:
    if PAGE_HTML in metadata:
        return metadata[PAGE_HTML]
    if "text/html" in data:
        return data["text/html"]
    if "text/markdown" in data or "text/latex" in data:
        return markdown_html(data.get("text/markdown") or data.get("text/latex", ""), warn)
    if kind := next((kind for kind in _PICTURES if kind in data), None):
        options = metadata | metadata.get(kind, {})
        width = f' width="{escape(str(options["width"]))}"' if "width" in options else ""
        alt = escape(options.get("alt", "A figure from the notebook"))
        return f'<figure><img src="{data_uri(kind, data[kind])}" alt="{alt}"{width}></figure>'
    if "application/json" in data:
        return _printed(json.dumps(data["application/json"], indent=2, ensure_ascii=False))
    if others := sorted(data.keys() - {"text/plain"}):
        warn(f"A page cannot show its output of type {others[0]}. Display a picture or HTML.")
        return '<p class="aside">An output here can be shown only in Jupyter.</p>'
    text = data.get("text/plain", "")
    return "" if _BY_PRODUCT.search(text) else _printed(text)


def _printed(text: str) -> str:
    text = re.sub(r"(?m)^.*\r(?=[^\n])", "", strip_ansi(text)).rstrip()  # as a terminal leaves it
    return f'<pre class="printed">{escape(text)}</pre>' if text else ""
