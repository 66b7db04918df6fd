"""An article's title, a link to each of its headings, and its table of contents."""

import re
from html import escape
from urllib.parse import unquote

from bs4 import Tag

from hilo.inputs import plain_text

HEADINGS = ["h1", "h2", "h3", "h4", "h5", "h6"]
_NUMBERED = re.compile(r"\s*([A-Z]\d+)\.(?!\d)")  # as in "C7. Avoid the middle cards"


def take_title(divs: list[Tag], default: str) -> Tag:
    """Remove the first heading that has any text, and return it as an `h1`."""
    headings = (heading for div in divs for heading in div.find_all(HEADINGS))
    title = next((heading for heading in headings if plain_text(heading.get_text())), None)
    if title is None:
        title = Tag(name="h1")
        title.string = default
    # The title is repeated in other pages' navigation, where a control character could do harm.
    plain = plain_text(title.get_text())
    if plain != title.get_text():
        title.string = plain
    title.name = "h1"
    return title.extract()


def heading_id(text: str) -> str:
    """A heading's id on the site, such as "whos-first" for "Who's first?".

    JupyterLab's id is the text with a hyphen for each space, which gives the same result here.
    A numbered heading goes by its number alone, so that links to it survive a rewording.
    """
    if numbered := _NUMBERED.match(text):
        return numbered[1].lower()
    words = re.findall(r"[^\W_]+", re.sub("['’]", "", text.lower()))
    return "-".join(words) or "section"


def link_headings(body: Tag) -> None:
    """Give each heading an id and a link to itself, and point Jupyter's links at those ids."""
    ids = {str(element["id"]) for element in body.find_all(id=True)}
    from_jupyter_id: dict[str, str] = {}
    for heading in body.find_all(HEADINGS):
        if not heading.get("id"):
            heading["id"] = _unused(heading_id(heading.get_text()), ids)
            ids.add(str(heading["id"]))
        from_jupyter_id.setdefault(heading.get_text().replace(" ", "-"), str(heading["id"]))
        url = f"#{heading['id']}"
        if not heading.find("a", href=url):
            attributes = {"class": "anchor", "href": url, "aria-label": "Link to this section"}
            heading.append(Tag(name="a", attrs=attributes))

    for link in body.find_all("a", href=re.compile("^#.")):
        fragment = unquote(str(link["href"])[1:])
        meant = from_jupyter_id.get(fragment, heading_id(fragment))
        if fragment not in ids and meant in ids:
            link["href"] = f"#{meant}"


def table_of_contents(parts: list[Tag]) -> str:
    """Links to the sections in these parts of an article, if there are several."""
    links = [
        f'<a class="{heading.name}" href="#{escape(str(heading["id"]))}">{escape(heading.text)}</a>'
        for part in parts
        for heading in part.find_all(["h1", "h2", "h3"])
    ]
    if len(links) < 2:
        return ""
    return f'<nav class="sections" aria-label="Contents">{"".join(links)}</nav>'


def _unused(wanted: str, taken: set[str]) -> str:
    """`wanted`, with a number after it if it is taken."""
    candidate, number = wanted, 1
    while candidate in taken:
        number += 1
        candidate = f"{wanted}-{number}"
    return candidate
