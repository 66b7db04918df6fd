"""Small stand-in notebooks and pages, and ways to read what is built from them."""

import base64
import io
from pathlib import Path

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from PIL import Image

from hilo.site.articles.article import make_article
from hilo.site.build import build_site
from hilo.site.model import Article, Page, Site
from hilo.site.notebooks.redact import redact

GLOSSARY = {
    "Post": ("post", "A tie is no miss."),
    "4×4": ("4x4", "Sixteen piles."),
    "counter": ("players", "Remembers <every> card."),
    "aces low": ("aces-low", "An ace is below a 2."),
}


def words(source, *tags, **fields):
    return new_markdown_cell(source, metadata={"tags": list(tags)}, **fields)


def code(source, *tags, **metadata):
    return new_code_cell(source, metadata={"tags": list(tags), **metadata})


def shown(*outputs):
    return new_code_cell("pass", outputs=[new_output("display_data", data) for data in outputs])


def save(path, *cells):
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(new_notebook(cells=list(cells)), path)
    return path


def png():
    content = io.BytesIO()
    Image.new("RGB", (8, 8), "red").save(content, "PNG")
    return content.getvalue()


def soup(html):
    return BeautifulSoup(html.read_bytes() if isinstance(html, Path) else html, "html.parser")


def texts(page, selector):
    return [" ".join(element.get_text().split()) for element in page.select(selector)]


def hrefs(page, selector):
    return [link["href"] for link in page.select(selector)]


def article(*cells, path=Path("my page.ipynb"), notify=pytest.fail, pages=()):
    for number, cell in enumerate(cells, 1):
        cell.id = f"cell-{number}"
    public = redact(new_notebook(cells=list(cells)), path.parent, Path("/data"))
    return make_article(public, Page.own(path), Site("", pages, {}, glossary=GLOSSARY), notify)


def contents(folder):
    files = filter(Path.is_file, folder.rglob("*"))
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def chart(picture):
    svg, csv = (base64.b64encode(text.encode()).decode() for text in (picture, f"{picture},1"))
    return (
        f'<figure class="hilo chart"><img src="data:image/svg+xml;base64,{svg}" alt="[{picture}]">'
        f'<figcaption><a download href="data:text/csv;base64,{csv}">Data</a></figcaption></figure>'
    )


def stand_in(*pictures, name="index", answer="Yes."):
    html = f'<h1>Q?</h1><div class="answer"><p></p></div>{"".join(pictures)}'
    page = soup(html)
    page.p.string = answer
    made = Article("Q?", "Yes.", str(page), "Code")
    return Page(name, lambda _: made, name, attachments=("ranking.csv",))


def build(folder, *pages, only=(), **options):
    site = Site("hilo", pages, {}, **options)
    build_site(site, site.choose(only), folder.parent / "data", folder)
    return contents(folder)
