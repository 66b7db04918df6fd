"""Puts a term's meaning one tap away, where a page's running text first names it."""

import re
from collections.abc import Iterator, Mapping

from bs4.element import NavigableString, Tag

from hilo.site.headings import HEADINGS

_NOT_RUNNING_TEXT = {
    *HEADINGS,
    *("a", "abbr", "dfn", "summary", "label", "legend", "button", "select", "textarea", "output"),
    *("code", "kbd", "pre", "samp", "script", "style", "template", "noscript", "svg", "math"),
}
_OFF_THE_PATH = {"details", "table"}  # a reader may skip these, so the text after explains again
_BLOCKS = ["p", "li", "dd", "dt", "td", "th", "div", "figcaption", "blockquote"]
_STOPS = re.compile(r"[.,:;!?)”]+")
_SENTENCE_START = re.compile(r"(\A|[.!?][\"”’)]?\s)[\s\"“(]*\Z")


def popover_id(anchor: str, term: str) -> str:
    return "meaning-" + "-".join(dict.fromkeys(re.findall(r"\w+", f"{anchor} {term}".lower())))


class Terms:
    def __init__(self, glossary: Mapping[str, tuple[str, str]]) -> None:
        self._ids = {term: popover_id(anchor, term) for term, (anchor, _) in glossary.items()}
        common = [term for term in glossary if term.islower()]
        self._spellings = {term + "s": term for term in common} | {term: term for term in glossary}
        self._openers = {
            spelling.capitalize(): term
            for spelling, term in self._spellings.items()
            if term in common and spelling.capitalize() not in glossary
        }
        longest_first = sorted([*self._spellings, *self._openers], key=len, reverse=True)
        either = "|".join(map(re.escape, longest_first)) or "(?!)"
        self._pattern = re.compile(rf"(?<![\w-])(?:{either})(?![\w-])")

    def mark(self, element: Tag, seen: set[str]) -> None:
        """Turn the first mention of each term that is not yet `seen` into a button."""
        for child in list(element.children):
            if type(child) is NavigableString:  # and so not a comment
                if self._pattern.search(child):
                    child.replace_with(*list(self._pieces(child, seen)))
            elif not isinstance(child, Tag) or _left_alone(child):
                continue
            elif child.has_attr("data-players"):  # one of several alternatives
                self.mark(child, set())
            elif child.name in _OFF_THE_PATH or child.has_attr("hidden"):
                self.mark(child, set(seen))
            else:
                self.mark(child, seen)

    def _pieces(self, text: NavigableString, seen: set[str]) -> Iterator[str | Tag]:
        done = 0
        for found in self._pattern.finditer(text):
            term = self._spellings.get(found[0]) or self._openers[found[0]]
            if term in seen or (found[0] in self._openers and not _opens(text, found.start())):
                continue
            seen.add(term)
            attributes = {"class": "term", "type": "button", "popovertarget": self._ids[term]}
            button = Tag(name="button", attrs=attributes)
            button.string = found[0]
            # A line may break after a button, and would strand a comma.
            stops = _STOPS.match(text, found.end())
            unbroken = Tag(name="span", attrs={"class": "unbroken"})
            unbroken.extend([button, stops[0]] if stops else [button])
            yield from (str(text)[done : found.start()], unbroken)
            done = stops.end() if stops else found.end()
        yield str(text)[done:]


def _left_alone(element: Tag) -> bool:
    users_own = "own" in element.get_attribute_list("class")  # a name that only looks like a term
    return users_own or element.name in _NOT_RUNNING_TEXT


def _opens(text: NavigableString, position: int) -> bool:
    """Whether a sentence starts there."""
    before = ""
    for earlier in (text.find_parent(_BLOCKS) or text).strings:
        if earlier is text:
            break
        before += earlier
    return bool(_SENTENCE_START.search(before + str(text)[:position]))
