"""A page's title, and a link to each of its headings."""

import itertools
import re
from urllib.parse import unquote

from bs4 import Tag

from hilo.inputs import plain_text
from hilo.site.figures import visible

HEADINGS = ["h1", "h2", "h3", "h4", "h5", "h6"]


def take_title(cells: list[Tag], otherwise: str) -> Tag:
    """The first heading, lifted out as an `h1`."""
    found = (heading for cell in cells for heading in cell.find_all(HEADINGS))
    title = next((heading for heading in found if plain_text(heading.get_text())), None)
    if title is None:
        title = Tag(name="h1")
        title.string = otherwise
    if (plain := plain_text(title.get_text())) != title.get_text():
        title.string = plain
    title.name = "h1"
    return title.extract()


def link_headings(body: Tag) -> None:
    """Give each heading an id from its words, unless it has one, and a link to that."""
    taken = {str(element["id"]) for element in body.find_all(id=True)}
    for heading in body.find_all(HEADINGS):
        if not heading.get("id"):
            stem = slug(heading.get_text())
            choices = itertools.chain([stem], (f"{stem}-{n}" for n in itertools.count(2)))
            heading["id"] = next(choice for choice in choices if choice not in taken)
            taken.add(str(heading["id"]))
        target = f"#{heading['id']}"
        if not heading.find("a", href=target):
            link = {"class": "anchor", "href": target, "aria-label": "Link to this section"}
            heading.append(Tag(name="a", attrs=link))

    for jump in body.find_all("a", href=re.compile("^#.")):  # Jupyter spells a heading's id its way
        meant = unquote(str(jump["href"])[1:])
        if meant not in taken and slug(meant) in taken:
            jump["href"] = f"#{slug(meant)}"


def contents(body: Tag) -> Tag | str:
    """Links to its sections, if there are several."""
    nav = Tag(name="nav", attrs={"class": "sections", "aria-label": "Contents"})
    for heading in visible(body, "h1, h2, h3")[1:]:
        link = Tag(name="a", attrs={"class": heading.name, "href": f"#{heading['id']}"})
        link.string = heading.get_text()
        nav.append(link)
    return nav if len(nav) > 1 else ""


def slug(text: str) -> str:
    if numbered := re.match(r"\s*([A-Z]\d+)\.(?!\d)", text):  # "C7. Any wording" is always c7
        return numbered[1].lower()
    return "-".join(re.findall(r"[^\W_]+", re.sub("['’]", "", text.lower()))) or "section"
