"""What a site is made of, and which of its pages a command names."""

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

from hilo.inputs import InputError, one_of

README = "README.md"
FOLDERS = WORKING, FIGURES, PREVIEWS = "working", "figures", "previews"


class NotebookError(Exception):
    """A notebook failed. The message names it and the cell."""


class AtMost(NamedTuple):
    """As a parameter, it lowers a notebook's own value, and never raises it."""

    limit: int


class Article(NamedTuple):
    question: str
    gist: str  # the answer in a sentence, as plain text
    html: str  # from the `h1` down
    working: str = ""  # every cell, with its code, for a page in the folder below


class Page(NamedTuple):
    name: str  # of its file, without ".html"
    source: Path | Callable[[Path], Article]  # a notebook, or a function of the data folder
    link: str = ""  # in the navigation, where a user's page goes by its title
    effort: int = 0  # pages of more effort start first, so that no core is left waiting
    built_in: bool = True
    files: tuple[str, ...] = ()  # that its notebook attaches, to go beside it

    @property
    def notebook(self) -> Path:
        assert isinstance(self.source, Path), f"{self.name} has no notebook"
        return self.source

    @classmethod
    def own(cls, notebook: Path) -> "Page":
        return cls(notebook.stem, notebook, built_in=False)


@dataclass(frozen=True)
class Site:
    title: str
    pages: Sequence[Page]  # in the order of the navigation
    parameters: Mapping[str, Any]  # plain values, of which a notebook gets those that it declares
    stated: Mapping[str, Any] = field(default_factory=dict)  # the same, for a user's notebook
    url: str = ""  # of the site's folder, ending in a slash
    footer: str = ""
    glossary: Mapping[str, tuple[str, str]] = field(default_factory=dict)  # term: anchor, meaning
    glossary_page: str = ""  # the page that has those anchors
    choices: Sequence[str] = ()  # the keys of an address that hold a choice, less any number
    choices_page: str = ""  # the page that follows them all
    versioned: bool = False  # git keeps its README, which therefore leaves out a user's pages

    @property
    def links(self) -> dict[str, str]:
        return {page.name: page.link for page in self.pages if page.built_in}

    @property
    def files(self) -> list[str]:
        return [file for page in self.pages for file in page.files]

    def choose(self, typed: Sequence[str]) -> list[Page]:
        """The pages that are named, or whose notebooks are. With nothing typed, all of them."""
        extra = [Page.own(_expanded(word)) for word in typed if _is_notebook(word)]
        known = _by_name([*self.pages, *extra])
        names = [word.removesuffix(".html") for word in typed if not _is_notebook(word)]
        chosen = {_spelled(name, known) for name in names}
        chosen |= {page.name for page in extra}
        return [page for name, page in known.items() if name in chosen or not typed]


def address(file: str) -> str:
    """A file's name as a link must spell it."""
    return quote(os.fsencode(file))


def _expanded(word: str) -> Path:
    return Path(os.path.expanduser(word))  # noqa: PTH111, which raises for an unknown user


def _is_notebook(word: str) -> bool:
    return word.lower().endswith(".ipynb")


def _spelled(name: str, known: Mapping[str, Page]) -> str:
    try:
        return name if name in known else one_of(name, known, "page")
    except ValueError as error:
        raise InputError(f"{error} For a notebook, give its path, ending in .ipynb.") from None


def _identity(page: Page) -> object:
    return page.name, page.source.resolve() if isinstance(page.source, Path) else page.source


def _by_name(pages: Sequence[Page]) -> dict[str, Page]:
    known: dict[str, Page] = {}
    for page in pages:
        first = known.setdefault(page.name.casefold(), page)  # some file systems ignore case
        if _identity(first) != _identity(page):
            owner = "a built-in page" if first.built_in else f"the page from {first.source}"
            raise InputError(
                f"{page.source} would replace {first.name}.html, which is {owner}. "
                "Rename the notebook."
            )
    return {page.name: page for page in known.values()}
