"""What a site is made of: its pages, the articles on them, and the names of its folders."""

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

from hilo.inputs import InputError, one_of, user_path

README = "README.md"
WORKING = "working"  # holds each page's "working": its notebook with all the code and tables shown
FIGURES = "figures"
PREVIEWS = "previews"
SUBFOLDERS = (WORKING, FIGURES, PREVIEWS)

# Takes a line for the terminal, such as a warning.
Notify = Callable[[str], None]


class NotebookError(Exception):
    """A notebook failed. The message names it and the cell."""


class AtMost(NamedTuple):
    """A parameter that lowers a notebook's own value to `limit`, and never raises it."""

    limit: int


class Article(NamedTuple):
    """A page's own content, without the navigation and footer that all pages share."""

    title: str
    gist: str  # the answer in a sentence, as plain text
    html: str
    working_html: str = ""  # empty for a page that no notebook made


class Page(NamedTuple):
    """What to build as `NAME.html`."""

    name: str
    source: Path | Callable[[Path], Article]  # a notebook, or a function of the data folder
    label: str = ""  # in the navigation, which shows the title of a page that has no label
    effort: int = 0  # pages of more effort start first, so that the cores finish together
    built_in: bool = True  # false for a user's own notebook
    attachments: tuple[str, ...] = ()  # the files that its notebook writes beside it

    @classmethod
    def own(cls, notebook: Path) -> "Page":
        """The page for a user's own notebook."""
        return cls(notebook.stem, notebook, built_in=False)

    @property
    def has_notebook(self) -> bool:
        return isinstance(self.source, Path)

    @property
    def notebook(self) -> Path:
        assert isinstance(self.source, Path), f"{self.name} has no notebook"
        return self.source


@dataclass(frozen=True)
class Site:
    title: str
    pages: Sequence[Page]  # in the order of the navigation
    # Plain values. A built-in notebook is given those that its `parameters` cell declares.
    parameters: Mapping[str, Any]
    # What a user's own notebook is given instead: only the values that the user stated.
    stated_parameters: Mapping[str, Any] = field(default_factory=dict)
    url: str = ""  # of the site's folder, ending in a slash
    footer: str = ""
    glossary: Mapping[str, tuple[str, str]] = field(default_factory=dict)  # term: (id, meaning)
    glossary_page: str = ""  # the page on which each term's id is an anchor
    planner_page: str = ""  # other pages point to it when opened with "?players=" or "?rules="
    install_note: str = ""  # markdown, at the top of each downloadable notebook that imports hilo
    versioned_files: Sequence[str] = ()  # the site's files that are committed to git

    @property
    def labels(self) -> dict[str, str]:
        """The navigation's label for each built-in page, by name."""
        return {page.name: page.label for page in self.pages if page.built_in}

    def choose(self, typed: Sequence[str]) -> list[Page]:
        """The pages that the user typed, by name or by a notebook's path. By default, all."""
        if not typed:
            return list(_by_name(self.pages).values())
        paths = [word for word in typed if word.lower().endswith(".ipynb")]
        own_pages = [Page.own(user_path(path)) for path in paths]
        known = _by_name([*self.pages, *own_pages])
        chosen = {page.name for page in own_pages}
        chosen |= {_page_name(word, known) for word in typed if word not in paths}
        return [page for name, page in known.items() if name in chosen]


def first_figure(page_name: str) -> str:
    """The file of a page's first chart, which the README shows."""
    return f"{FIGURES}/{page_name}-1.svg"


def url_path(file: str) -> str:
    """A file's name, percent-encoded for a link."""
    return quote(os.fsencode(file))


def _page_name(typed: str, known: Mapping[str, Page]) -> str:
    try:
        return one_of(typed.removesuffix(".html"), known, "page")
    except InputError as error:
        raise InputError(f"{error} For a notebook, give its path, ending in .ipynb.") from None


def _by_name(pages: Sequence[Page]) -> dict[str, Page]:
    """Each page once. Two different pages may not share a file, even where names ignore case."""
    seen: dict[str, Page] = {}
    for page in pages:
        first = seen.setdefault(page.name.casefold(), page)
        if page is not first and not _is_same_notebook(page, first):
            owner = "a built-in page" if first.built_in else f"the page from {first.source}"
            raise InputError(
                f"{page.source} would replace {first.name}.html, which is {owner}. "
                "Rename the notebook."
            )
    return {page.name: page for page in seen.values()}


def _is_same_notebook(one: Page, other: Page) -> bool:
    if not (one.has_notebook and other.has_notebook):
        return False
    return one.name == other.name and one.notebook.resolve() == other.notebook.resolve()
