"""Turns the first mention of each glossary term into a button that opens its meaning."""

import re
from collections.abc import Mapping

from bs4.element import NavigableString, Tag

from hilo.site.articles.headings import HEADINGS

Glossary = Mapping[str, tuple[str, str]]  # term: (its id on the glossary's page, its meaning)

_NOT_RUNNING_TEXT = {
    *HEADINGS,
    *("a", "abbr", "dfn", "summary", "label", "legend", "button", "select", "textarea", "output"),
    *("code", "kbd", "pre", "samp", "script", "style", "template", "noscript", "svg", "math"),
}
_SKIPPABLE = {"details", "table"}  # a reader may skip these, so the text after explains again
_BLOCKS = ["p", "li", "dd", "dt", "td", "th", "div", "figcaption", "blockquote"]
_ENDS_A_SENTENCE = re.compile(r"(\A|[.!?][\"”’)]?\s)[\s\"“(]*\Z")


def mark_terms(html: Tag, glossary: Glossary) -> None:
    if glossary:
        _Marker(glossary).mark(html, seen=set())


def popover_id(term: str, glossary: Glossary) -> str:
    """The id of the element that holds a term's meaning. It is unique, where an anchor is not."""
    anchor, _ = glossary[term]
    words = re.findall(r"\w+", f"{anchor} {term}".lower())
    return "meaning-" + "-".join(dict.fromkeys(words))


class _Marker:
    """A name, such as "Post", matches only as it is written.

    A common noun, such as "counter", also matches in the plural, and with a capital at the start
    of a sentence.
    """

    def __init__(self, glossary: Glossary) -> None:
        self._glossary = glossary
        nouns = [term for term in glossary if term.islower()]
        noun_spellings = {spelling: noun for noun in nouns for spelling in (noun, f"{noun}s")}
        capitalised = {spelling.capitalize(): noun for spelling, noun in noun_spellings.items()}
        self._term_of = capitalised | noun_spellings | {term: term for term in glossary}
        self._only_at_start = capitalised.keys() - glossary.keys() - noun_spellings.keys()

        spellings = "|".join(map(re.escape, sorted(self._term_of, key=len, reverse=True)))
        self._mention = re.compile(
            rf"(?<![\w-])(?P<spelling>{spellings})(?![\w-])(?P<punctuation>[.,:;!?)”]*)"
        )

    def mark(self, element: Tag, seen: set[str]) -> None:
        """Mark the terms that are not yet `seen`, and add them to it."""
        for child in list(element.children):
            if isinstance(child, Tag) and _is_running_text(child):
                skippable = child.name in _SKIPPABLE or child.has_attr("hidden")
                self.mark(child, set(seen) if skippable else seen)
            elif type(child) is NavigableString:  # a comment is a subclass
                self._mark_text(child, seen)

    def _mark_text(self, text: NavigableString, seen: set[str]) -> None:
        pieces: list[str | Tag] = []
        position = 0
        for mention in self._mention.finditer(text):
            spelling = mention["spelling"]
            term = self._term_of[spelling]
            if term in seen:
                continue
            if spelling in self._only_at_start and not _starts_sentence(text, mention.start()):
                continue
            seen.add(term)
            pieces += [str(text)[position : mention.start()], self._button(term, mention)]
            position = mention.end()
        if pieces:
            text.replace_with(*pieces, str(text)[position:])

    def _button(self, term: str, mention: re.Match[str]) -> Tag:
        target = popover_id(term, self._glossary)
        button = Tag(
            name="button", attrs={"class": "term", "type": "button", "popovertarget": target}
        )
        button.string = mention["spelling"]
        # A browser may break the line after a button, which would strand a comma on the next.
        unbroken = Tag(name="span", attrs={"class": "unbroken"})
        unbroken.extend([button, mention["punctuation"]])
        return unbroken


def _is_running_text(element: Tag) -> bool:
    is_users_name = "own" in element.get_attribute_list("class")  # it may only look like a term
    return not is_users_name and element.name not in _NOT_RUNNING_TEXT


def _starts_sentence(text: NavigableString, position: int) -> bool:
    before = ""
    for earlier in (text.find_parent(_BLOCKS) or text).strings:
        if earlier is text:
            break
        before += earlier
    return bool(_ENDS_A_SENTENCE.search(before + str(text)[:position]))
