"""What the rows of a record mean: each game's cards in order, with the calls on them.

This finds the faults that the rows alone show. `replay` finds those in the course of play.
"""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple, TypeVar

from hilo.cards import Card, card_name
from hilo.inputs import InputError, folded, literal, plain_text, whole_number
from hilo.notation import read_cards, stock
from hilo.records.faults import Faults
from hilo.records.sheet import Row
from hilo.rules import Rules

NAMELESS = "You"  # the one player of a record that names none
NO_CALL = ""
_WAYS_TO_CALL = {
    "higher": ["higher", "high", "hi", "h", "up", "over", "above", "↑", "⬆", "▲"],
    "lower": ["lower", "low", "lo", "l", "down", "under", "below", "↓", "⬇", "▼"],
    "same": ["same", "s", "equal", "tie", "="],
    NO_CALL: ["", "start", "deal", "new", "none", "n/a", "na", "nan"],
}
_CALLS = {typed: call for call, ways in _WAYS_TO_CALL.items() for typed in ways}

Value = TypeVar("Value")


class Entry(NamedTuple):
    """One card of a game."""

    row: Row
    player: str
    pile: int | None  # a card that starts a pile need not say which
    called: str  # NO_CALL if the card starts a pile
    card: Card


@dataclass
class Game:
    label: str
    entries: list[Entry] = field(default_factory=list)
    taken: Counter[Card] = field(default_factory=Counter)  # by card, and by bare rank
    # After a fault no more entries are taken, since further faults might only follow from it.
    has_fault: bool = False

    @property
    def calls(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.called]


def read_games(rules: Rules, rows: list[Row], faults: Faults) -> list[Game]:
    """The games, each as far as its first fault. Every bad cell is added to `faults`."""
    games: list[Game] = []
    player = "" if any(_text(row.player) for row in rows) else NAMELESS
    first_spellings: dict[str, str] = {}
    for row in rows:
        label = _label(row.game)
        if not games or (label and folded(label) != folded(games[-1].label)):
            games.append(Game(label or "1"))
        if name := _text(row.player):
            player = first_spellings.setdefault(folded(name), name)

        game, entries = games[-1], _read_row(rules, row, player, faults)
        if entries is None:
            game.has_fault = True
        elif not game.has_fault:
            try:
                for entry in entries:
                    _add(rules, game, entry)
            except InputError as error:
                faults.add(row, str(error))
                game.has_fault = True
    return games


def _read_row(rules: Rules, row: Row, player: str, faults: Faults) -> list[Entry] | None:
    """An entry for each card in the row, or None if any of its cells is bad."""
    problems: list[str] = []

    def read(reader: Callable[[Rules, object], Value], cell: object) -> Value | None:
        try:
            return reader(rules, cell)
        except InputError as error:
            problems.append(str(error))
            return None

    pile = read(_read_pile, row.pile)
    called = read(_read_call, row.call)
    cards = read(_read_cards, row.card)
    if called and cards is not None and len(cards) != 1:
        problems.append(f"A call turns one card, and this row has {len(cards)}.")
    if called and not _text(row.pile) and rules.piles > 1:
        problems.append(f"Say which pile the call was on, from 1 to {rules.piles}, under pile.")
    for problem in problems:
        faults.add(row, problem)
    if problems or cards is None:
        return None
    if called:
        return [Entry(row, player, pile or 1, called, cards[0])]
    # Where a row starts several piles, its `pile` is that of the first.
    return [
        Entry(row, player, pile if position == 0 else None, NO_CALL, card)
        for position, card in enumerate(cards)
    ]


def _read_pile(rules: Rules, cell: object) -> int | None:
    typed = _text(cell)
    if not typed:
        return None
    number = typed.casefold().removeprefix("pile").lstrip(" #")
    return whole_number(literal(number), "pile", 1, rules.piles)


def _read_call(rules: Rules, cell: object) -> str:
    typed = _text(cell)
    call = _CALLS.get(typed.casefold().rstrip(".!\N{VARIATION SELECTOR-16}"))  # that ends an emoji
    if call is None:
        raise InputError(f"{typed[:40]!r} is not a call. Write higher, lower or same.")
    if call == "same" and not rules.same_call:
        raise InputError("These rules have no call of “same”. If you play it, set same_call.")
    return call


def _read_cards(rules: Rules, cell: object) -> list[Card]:
    return read_cards(rules, cell) if _text(cell) else []


def _add(rules: Rules, game: Game, entry: Entry) -> None:
    """Add the next card to a game, if the deal and the deck allow it."""
    dealt = len(game.entries)
    if entry.called and not entry.player:
        raise InputError("Nobody has been named yet. Say whose call this is.")
    if entry.called and dealt < rules.piles:
        raise InputError(
            f"This call comes before the piles are dealt: game {game.label!r} has cards for "
            f"{dealt} of {rules.piles}. Put them first, in a row with no call."
        )
    if dealt < rules.piles and entry.pile not in (None, dealt + 1):
        raise InputError(f"This card starts pile {dealt + 1}, not pile {entry.pile}.")

    card, rank = entry.card, Card(entry.card.value)
    game.taken.update({card, rank})
    in_deck = stock(rules)
    for kind in (card, rank):
        if game.taken[kind] > in_deck[kind]:
            raise InputError(
                f"That is one {card_name(rules, kind)} too many, as the deck has {in_deck[kind]}. "
                "Check the cards and the rules, or give a fresh shuffle a new label under game."
            )
    game.entries.append(entry)


def _text(cell: object) -> str:
    """A cell as plain text. One that holds only dashes is blank."""
    if isinstance(cell, float):  # as pandas holds a column of whole numbers with blanks
        return f"{cell:.15g}"
    return _cleaned(str(cell))


@lru_cache(maxsize=1024)  # a long record is the same few words again and again
def _cleaned(typed: str) -> str:
    text = plain_text(typed)
    if not text.strip("-–—:"):
        return ""
    # hilo's own CSV files put a ' before anything that a spreadsheet would take for a formula.
    return re.sub(r"^'(?=[-=+@])", "", text)


def _label(cell: object) -> str:
    """A game's label. pandas saves 1 as 1.0 if the column has blanks."""
    return re.sub(r"^(\d+)\.0$", r"\1", _text(cell))
