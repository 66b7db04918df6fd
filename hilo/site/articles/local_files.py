"""Decides which of the author's files a page may carry inside it, and names each one that it does.

A page is published, so it carries only a picture that it shows, or a file that a typed link names.
"""

import mimetypes
import os
import re
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import unquote

from bs4 import Tag

from hilo.site.articles.pictures import data_uri, picture_uri
from hilo.site.model import Notify

_LIMIT_IN_MB = 10
# The forms in which Jupytext, Quarto and nbconvert save a copy of a notebook.
_NOTEBOOK_COPIES = {
    *(".py", ".md", ".markdown", ".myst", ".mystnb", ".mnb", ".qmd", ".rmd"),
    *(".html", ".pdf", ".rst", ".tex", ".txt", ".asciidoc", ".docx", ".zip"),
}
# What gives a copy away under any name: a tag for removal, or a prompt in nbconvert's scripts.
_SIGN_OF_A_NOTEBOOK = re.compile(rb"remove[-_](cell|input|output)|# In\[[ \d]+\]:")


def is_readable_file(path: Path) -> bool:
    # Path.is_file raises for a name that is too long.
    return os.path.isfile(path) and os.access(path, os.R_OK)  # noqa: PTH113


def why_not_download(name: str, notebook: Path) -> str | None:
    """Why a link in `notebook` may not carry the file that it names, or None if it may."""
    folder = notebook.parent
    if reason := _why_not_carry(name, folder):
        return reason
    path = folder / name
    if not path.resolve().is_relative_to(folder.resolve()):
        return "it is outside the notebook's folder"
    is_named_as_copy = any(_is_named_as_copy(each, notebook) for each in (path, path.resolve()))
    if is_named_as_copy or _SIGN_OF_A_NOTEBOOK.search(path.read_bytes()):
        return "it looks like a notebook or a copy of one, which may hold cells tagged for removal"
    return None


def carry(name: str, notebook: Path, notify: Notify) -> str:
    """The file as a `data:` URI."""
    content = (notebook.parent / name).read_bytes()
    notify(f"The page carries a copy of {name} ({len(content):,} bytes).")
    return data_uri(mimetypes.guess_type(name)[0] or "", content)


def embed_pictures(
    html: Tag, attachments: Mapping[str, dict[str, str]], notebook: Path, notify: Notify
) -> None:
    """Put each pasted or local picture inside the page. One on the web becomes a link.

    `attachments` is nbformat's word for the pictures that were pasted into a markdown cell.
    """
    pasted = {f"attachment:{unquote(name)}": forms for name, forms in attachments.items()}
    for image in html.find_all("img", src=re.compile("^(?!data:)")):
        source = str(image["src"])
        name = unquote(source)
        file = unquote(re.split("[?#]", source)[0])  # GitHub's links often end in "?raw=true"
        description = str(image.get("alt") or name)
        if pasted.get(name):
            mime_type, content = next(iter(pasted[name].items()))
            image["src"] = picture_uri(mime_type, content)
        elif "//" in name:
            notify(f"The picture {name} is on the web, so the page only links to it.")
            link = Tag(name="a", attrs={"href": source})
            link.string = description
            image.replace_with(link)
        elif reason := _why_not_show(file, notebook.parent):
            notify(f"The picture {name} is left out: {reason}.")
            image.replace_with(description)
        else:
            image["src"] = carry(file, notebook, notify)


def _why_not_show(name: str, folder: Path) -> str | None:
    if reason := _why_not_carry(name, folder):
        return reason
    mime_type = mimetypes.guess_type((folder / name).resolve())[0] or ""
    return None if mime_type.startswith("image/") else "it is not a picture"


def _why_not_carry(name: str, folder: Path) -> str | None:
    """The reasons that hold for downloads and pictures alike."""
    path = folder / name
    if not is_readable_file(path):
        return "there is no such file to read"
    # A symbolic link may be hidden itself, or lead to what is.
    if _is_hidden(path, folder) or _is_hidden(path.resolve(), folder.resolve()):
        return "it is hidden, or in a hidden folder"
    if path.stat().st_size > _LIMIT_IN_MB * 1_000_000:
        return f"it is larger than {_LIMIT_IN_MB} MB"
    return None


def _is_hidden(path: Path, folder: Path) -> bool:
    """Whether the file, or a folder on the way to it from `folder`, starts with a dot."""
    on_the_way = {path, *path.parents} - {folder, *folder.parents}
    return any(step.name.startswith(".") and step.name != ".." for step in on_the_way)


def _is_named_as_copy(path: Path, notebook: Path) -> bool:
    """Whether it is named like a notebook, as night.py and night.py.bak are like night.ipynb."""
    name = path.name.lower().removesuffix("~")  # an editor's backup
    if ".ipynb" in name:
        return True
    notebooks = [notebook, notebook.resolve()]
    notebooks += [*notebook.parent.glob("*.ipynb"), *path.parent.glob("*.ipynb")]
    named_alike = any(name.startswith(f"{each.stem.lower()}.") for each in notebooks)
    return named_alike and not _NOTEBOOK_COPIES.isdisjoint(Path(name).suffixes)
