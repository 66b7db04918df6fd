"""Makes a notebook's relative links work on the site, far from the notebook's folder."""

import re
from pathlib import Path
from urllib.parse import unquote

from bs4 import Tag

from hilo.site.articles.headings import heading_id
from hilo.site.articles.local_files import carry, is_readable_file, why_not_download
from hilo.site.model import README, SUBFOLDERS, Notify, Page, Site, url_path

# A relative URL starts with neither a scheme, such as "https:", nor "/", "#" or "?". Nor is it
# empty, which in an attribute means that the closing quote comes next.
_RELATIVE = r"""(?![\w+.-]+:|[/#?"]|$)"""
_RELATIVE_URL = re.compile(f"^{_RELATIVE}")
_BEFORE_RELATIVE_URL = re.compile(rf'<a (?:[^>]* )?href="{_RELATIVE}')
_URL_PARTS = re.compile(r"(?P<path>[^?#]*)(?P<query>[^#]*)#?(?P<fragment>.*)", re.DOTALL)
# The names that a build's files have, whether or not this site has such a file yet.
_SITE_FILE = re.compile(rf"{re.escape(README)}|[^/]+\.html|({'|'.join(SUBFOLDERS)})/[^/]+")
_MEDIA_TAGS = ["audio", "embed", "iframe", "source", "video"]


def mend_links(html: Tag, page: Page, site: Site, notify: Notify, *, typed: bool) -> None:
    """Each relative link leads to a file of the site, carries a local file, or becomes text.

    `typed` is true of a markdown cell. Code can write a link to every file in a folder, as
    IPython's `FileLinks` does, so a link in an output never carries one.
    """
    links = [(tag, "href") for tag in html.find_all("a", href=_RELATIVE_URL)]
    links += [(tag, "src") for tag in html.find_all(_MEDIA_TAGS, src=_RELATIVE_URL)]
    links += [(tag, "data") for tag in html.find_all("object", data=_RELATIVE_URL)]
    pages = [page, *site.pages]
    for tag, attribute in links:
        name, query, fragment = _split(str(tag[attribute]))
        if target := _page_made_from(page.notebook.parent / name, pages):
            section = _section(target.notebook, fragment)
            tag[attribute] = f"{url_path(target.name)}.html{query}{section}"
        elif _is_on_the_site(name, page, pages):
            continue
        elif page.built_in:  # a link to the docs, for those who read the notebook in a checkout
            tag.unwrap()
        elif reason := _why_left_out(name, page.notebook, typed):
            notify(f"The link to {name} is left out: {reason}.")
            tag.unwrap()
        else:
            tag[attribute] = carry(name, page.notebook, notify)
            if tag.name == "a":
                tag["download"] = Path(name).name


def from_one_folder_down(html: str) -> str:
    """HTML that Beautiful Soup wrote, with each relative link made to work from a subfolder."""
    return _BEFORE_RELATIVE_URL.sub(r"\g<0>../", html)


def _split(url: str) -> tuple[str, str, str]:
    """The file's name, the query with its "?", and the fragment without its "#"."""
    parts = _URL_PARTS.fullmatch(url)
    assert parts, "every part of the pattern is optional"
    return unquote(parts["path"]).removeprefix("./"), parts["query"], parts["fragment"]


def _page_made_from(path: Path, pages: list[Page]) -> Page | None:
    if is_readable_file(path):
        for page in pages:
            if page.has_notebook and page.notebook.resolve() == path.resolve():
                return page
    return None


def _section(notebook: Path, fragment: str) -> str:
    """The page's own anchor for a fragment that names a section of its notebook.

    Jupyter names a section by its heading, as in "#Who-wins?". An id that the notebook's author
    wrote in HTML is the same on the page.
    """
    if not fragment:
        return ""
    name = unquote(fragment)
    written_in_html = rf"""\b(id|name)=\\?["']{re.escape(name)}\\?["']"""  # JSON escapes a quote
    if re.search(written_in_html, notebook.read_text("utf-8", errors="replace")):
        return f"#{fragment}"
    return f"#{heading_id(name)}"


def _is_on_the_site(name: str, page: Page, pages: list[Page]) -> bool:
    if any(name == f"{each.name}.html" for each in pages):
        return True
    if not page.built_in and is_readable_file(page.notebook.parent / name):
        return False  # the author means the file beside the notebook
    is_attachment = any(name in each.attachments for each in pages)
    return is_attachment or bool(_SITE_FILE.fullmatch(name))


def _why_left_out(name: str, notebook: Path, typed: bool) -> str | None:
    if not typed:
        return "a page carries a file only for a link that is typed in a markdown cell"
    return why_not_download(name, notebook)
