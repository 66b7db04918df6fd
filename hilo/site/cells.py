"""One executed cell as HTML that needs no other file."""

import base64
import mimetypes
import re
from collections.abc import Callable, Iterator
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from bs4 import BeautifulSoup, Tag
from nbconvert.filters import strip_ansi
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from nbformat import NotebookNode
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from hilo.site.notebooks import tagged

_SVG = "image/svg+xml"
_PICTURES = [_SVG, "image/png", "image/jpeg", "image/gif"]
_WIDGET = "application/vnd.jupyter.widget-view+json"  # of no use without its kernel
# What a call that draws a figure happens to return.
_BY_PRODUCT = re.compile(r"\A[\[({]?Text\(|<(matplotlib\.|seaborn\.|Axes\w*:|\w+Container object)")


def cell_html(cell: NotebookNode, folder: Path, warn: Callable[[str], None]) -> Tag:
    """A `div.cell`, in which all that only the working page shows has the class `hilo-working`."""
    holder = Tag(name="div", attrs={"class": "cell"})
    for part in _parts(cell):  # parsed apart, so an unclosed tag harms no other
        holder.extend(list(BeautifulSoup(part, "html.parser").contents))
    for image in holder.find_all("img", src=True):
        _embed(image, cell.get("attachments", {}), folder, warn)
    for grid in holder.find_all("table"):
        grid.wrap(Tag(name="div", attrs={"class": "scrolls"}))
    return holder


def _parts(cell: NotebookNode) -> Iterator[str]:
    if cell.cell_type == "markdown":
        yield _markdown(cell.source)
    elif cell.cell_type == "code" and cell.source.strip():
        yield _code(cell)
        yield from _outputs(cell)


class _Renderer(IPythonRenderer):
    def image(self, *arguments: Any, **options: Any) -> str:
        """Leave attachments to `_embed`, which sees those in `<img>` tags too."""
        return super(IPythonRenderer, self).image(*arguments, **options)


def _markdown(source: str) -> str:
    return MarkdownWithMath(_Renderer(escape=False, exclude_anchor_links=True)).render(source)


def _code(cell: NotebookNode) -> str:
    source = cell.source
    if tagged(cell, "injected-parameters"):  # a path on this machine is not for publishing
        source = re.sub(r"(?m)^data = .*\n", "", source)
        source = source.replace("# Parameters", "# The parameters of this run", 1)
    code = highlight(source, PythonLexer(), HtmlFormatter(cssclass="highlight hilo-working"))
    if cell.metadata.get("jupyter", {}).get("source_hidden"):
        return f'<details class="hilo-working"><summary>Folded code</summary>{code}</details>'
    return code


def _outputs(cell: NotebookNode) -> Iterator[str]:
    printed = ""  # a kernel sends it in pieces that depend on the clock
    for output in cell.outputs:
        if output.get("name") == "stdout":
            printed += output.text
        elif "data" in output and (shown := _display(output.data, output.metadata)):
            yield from (_printed(printed), shown)
            printed = ""
    yield _printed(printed)


def _display(data: dict[str, Any], metadata: dict[str, Any]) -> str:
    if _WIDGET in data:
        return ""
    if "text/html" in data:
        return data["text/html"]
    if "text/markdown" in data:
        return _markdown(data["text/markdown"])
    for kind in _PICTURES:
        if kind in data:
            options = metadata | metadata.get(kind, {})
            content = _base64(data[kind].encode()) if kind == _SVG else data[kind].strip()
            width = f' width="{escape(str(options["width"]))}"' if "width" in options else ""
            alt = escape(options.get("alt", "A figure from the notebook"))
            return f'<figure><img src="data:{kind};base64,{content}" alt="{alt}"{width}></figure>'
    text = data.get("text/plain", "")
    return "" if _BY_PRODUCT.search(text) else _printed(text)


def _printed(text: str) -> str:
    text = re.sub(r"(?m)^.*\r(?=[^\n])", "", strip_ansi(text)).rstrip()  # as a terminal leaves it
    return f'<pre class="printed">{escape(text)}</pre>' if text else ""


def _embed(
    image: Tag, attachments: dict[str, dict[str, str]], folder: Path, warn: Callable[[str], None]
) -> None:
    source = str(image["src"])
    if source.startswith("data:"):
        return
    name = unquote(source.removeprefix("attachment:"))
    kind = mimetypes.guess_type(name)[0] or ""
    if source.startswith("attachment:") and attachments.get(name):
        kind, content = next(iter(attachments[name].items()))
        if kind == _SVG and "<" in content:  # Jupyter's front ends differ on encoding it
            content = _base64(content.encode())
    elif kind.startswith("image/") and "//" not in name and (folder / name).is_file():
        content = _base64((folder / name).read_bytes())
    else:
        warn(f"The picture {name} is no file on this machine, so the page only links to it.")
        link = Tag(name="a", attrs={"href": source})
        link.string = str(image.get("alt") or name)
        image.replace_with(link)
        return
    image["src"] = f"data:{kind};base64,{content}"


def _base64(content: bytes) -> str:
    return base64.b64encode(content).decode()
