"""Makes a notebook's pictures and links work away from its folder, or else says that they can't."""

import base64
import mimetypes
import os
import re
from collections.abc import Callable, Mapping
from pathlib import Path
from urllib.parse import unquote

from bs4 import Tag

from hilo.site.headings import slug
from hilo.site.model import FOLDERS, README, Page, Site, address

RELATIVE = re.compile(r"^(?![\w+.-]+:|[/#?]).")
SVG = "image/svg+xml"
_OF_THE_SITE = re.compile(rf"{README}|[^/]+\.html|({'|'.join(FOLDERS)})/[^/]+")
_FRAMES = ["audio", "iframe", "source", "video"]
_LARGEST_FILE = 10_000_000


def data_uri(kind: str, content: str | bytes) -> str:
    """For a file's bytes, or a picture as a notebook holds it: in base64, or as SVG text."""
    if isinstance(content, str) and not (kind == SVG and "<" in content):
        return f"data:{kind};base64,{content.strip()}"
    raw = content.encode() if isinstance(content, str) else content
    return f"data:{kind};base64,{base64.b64encode(raw).decode()}"


def embed_pictures(
    html: Tag, attached: Mapping[str, dict[str, str]], folder: Path, warn: Callable[[str], None]
) -> None:
    attached = {f"attachment:{unquote(name)}": forms for name, forms in attached.items()}
    for image in html.find_all("img", src=re.compile("^(?!data:)")):
        name = unquote(source := str(image["src"]))
        kind = mimetypes.guess_type(name)[0] or ""
        if attached.get(name):
            image["src"] = data_uri(*next(iter(attached[name].items())))
        elif kind.startswith("image/") and "//" not in name and _is_file(folder / name):
            image["src"] = data_uri(kind, (folder / name).read_bytes())
        else:
            warn(f"The picture {name} is no file on this machine, so it is left out.")
            link = Tag(name="a", attrs={"href": source}) if "//" in name else Tag(name="span")
            link.string = str(image.get("alt") or name)
            image.replace_with(link)


def mend_links(html: Tag, page: Page, site: Site, warn: Callable[[str], None]) -> None:
    """Each link leads to a file of the site, holds the file that it names, or becomes text."""
    folder = page.notebook.parent.resolve()
    made = {p.source.resolve(): p for p in [page, *site.pages] if isinstance(p.source, Path)}
    pages = {f"{p.name}.html" for p in site.pages}
    for tag in [*html.find_all("a", href=RELATIVE), *html.find_all(_FRAMES, src=RELATIVE)]:
        key = "href" if tag.name == "a" else "src"
        target, rest = re.split(r"(?=[?#]|\Z)", str(tag[key]), maxsplit=1)
        name = unquote(target).removeprefix("./")
        path = (folder / name).resolve() if _is_file(folder / name) else folder / name
        if path in made:
            query, _, section = rest.partition("#")
            anchor = f"#{slug(unquote(section))}" if section else ""
            tag[key] = address(f"{made[path].name}.html") + query + anchor
        elif name not in pages and _may_travel(path, folder):
            tag[key] = data_uri(mimetypes.guess_type(name)[0] or "", path.read_bytes())
            tag.attrs |= {"download": path.name} if key == "href" else {}
        elif not (name in site.files or _OF_THE_SITE.fullmatch(name)):
            if not page.built_in:  # whose links to the docs are for those who read the notebook
                warn(
                    f"The link to {name} is left out. A page carries only files of up to 10 MB "
                    "from its notebook's folder, and no other notebook."
                )
            tag.unwrap()


def _may_travel(path: Path, folder: Path) -> bool:
    """A notebook stays behind, since it may hold what its tags remove."""
    inside = path.is_relative_to(folder) and path.suffix.lower() != ".ipynb"
    return inside and _is_file(path) and path.stat().st_size <= _LARGEST_FILE


def _is_file(path: Path) -> bool:
    return os.path.isfile(path) and os.access(path, os.R_OK)  # noqa: PTH113, which may raise
