"""What the rows of a record mean: each game's cards in order, with the calls on them."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from hilo.cards import Card, card_name, read_cards, stock
from hilo.inputs import InputError, literal, plain_text, whole_number
from hilo.records.sheet import Row
from hilo.rules import Rules

CALLS = {
    **dict.fromkeys(["higher", "hi", "h"], "higher"),
    **dict.fromkeys(["lower", "lo", "l"], "lower"),
    **dict.fromkeys(["same", "s"], "same"),
}
NAMELESS = "You"  # the one player of a record that names none


class Turn(NamedTuple):
    """One card."""

    place: str
    game: str
    player: str
    pile: int  # 0 if the row starts a pile, and does not say which
    called: str  # empty if the card starts a pile
    card: Card


def read_games(rules: Rules, rows: list[Row]) -> list[list[Turn]]:
    """It refuses what the rows alone rule out. The engine sees to the course of play."""
    games: list[list[Turn]] = []
    label, player = "1", "" if any(_text(row.player) for row in rows) else NAMELESS
    spellings: dict[str, str] = {}
    for row in rows:
        stated = _text(row.game) or label
        if not games or _key(stated) != _key(label):
            games.append([])
            label, left = stated, stock(rules).copy()
        if name := _text(row.player):
            player = spellings.setdefault(_key(name), name)
        try:
            for pile, called, card in _cards(rules, row):
                if called and not player:
                    raise InputError("Nobody has been named yet. Say whose call this is.")
                if called and len(games[-1]) < rules.piles:
                    raise InputError(
                        f"This call comes before the piles are dealt: game {label!r} has cards for "
                        f"{len(games[-1])} of {rules.piles}. Put them first, in a row with no call."
                    )
                _take(rules, card, left)
                games[-1].append(Turn(row.place, label, player, pile, called, card))
        except InputError as error:
            raise InputError(f"{row.place}: {error}") from None
    return games


def _cards(rules: Rules, row: Row) -> Iterator[tuple[int, str, Card]]:
    cards, word, typed = read_cards(rules, row.card), _text(row.call), _text(row.pile)
    pile = whole_number(literal(typed), "pile", 1, rules.piles) if typed else 0
    if not word:
        yield from ((pile * (n == 0), "", card) for n, card in enumerate(cards))
        return
    called = CALLS.get(word.casefold())
    if called is None:
        raise InputError(f"{word[:40]!r} is not a call. Write one of: {', '.join(CALLS)}.")
    if called == "same" and not rules.same_call:
        raise InputError("These rules have no call of “same”. If you play it, set same_call.")
    if len(cards) != 1:
        raise InputError(f"A call turns one card, and this row has {len(cards)}.")
    if not pile and rules.piles > 1:
        raise InputError(f"Say which pile the call was on, from 1 to {rules.piles}, under pile.")
    yield pile or 1, called, cards[0]


def _take(rules: Rules, card: Card, left: dict[Card, int]) -> None:
    for kind in dict.fromkeys([card, Card(card.value)]):
        if not left.get(kind):
            raise InputError(
                f"That is one {card_name(rules, kind)} too many, as the deck has "
                f"{stock(rules).get(kind, 0)}. Check the cards and the rules, or give a fresh "
                "shuffle a new label under game."
            )
        left[kind] -= 1


def _text(cell: object) -> str:
    if isinstance(cell, float):  # as pandas holds a column of whole numbers with blanks
        return f"{cell:.15g}"
    # Our own CSVs put a ' before what a spreadsheet would take for a formula.
    return re.sub(r"^'(?=[-=+@])", "", plain_text(str(cell)))


def _key(name: str) -> str:
    return unicodedata.normalize("NFC", name.casefold())
