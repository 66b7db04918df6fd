"""Cards as people write them, and as the engine holds them: one byte, 4 × value + suit."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from numbers import Real
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hilo.rules import ACE, Rules
from hilo.rules import LOWEST as LOWEST

# By the number on a card's face, which is also its value unless aces are low.
FACES = dict(enumerate(["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"], LOWEST))
SUITS = "cdhs"
SUIT_NAMES = ("clubs", "diamonds", "hearts", "spades")

_SUIT_SIGNS = {sign: index % 4 for index, sign in enumerate(SUITS + "♣♦♥♠♧♢♡♤")}
_INVISIBLE = re.compile("[\ufe0e\ufe0f\ufeff]")  # emoji selectors and the byte-order mark

Typed = str | int | Iterable["Typed"]


class Card(NamedTuple):
    value: int
    suit: int | None = None  # a bare rank has none


def face(rules: Rules, value: int) -> str:
    """What is printed on a card of this value: "A" for 14 or, where aces are low, for 2 (R20)."""
    return next(text for number, text in FACES.items() if rules.value_of(number) == value)


def card_name(rules: Rules, card: Card) -> str:
    return face(rules, card.value) + ("" if card.suit is None else SUITS[card.suit])


def full_deck(rules: Rules) -> NDArray[np.int8]:
    values = np.arange(LOWEST, LOWEST + rules.ranks)
    one_deck = 4 * values[:, None] + np.arange(rules.suits)
    return np.repeat(one_deck.ravel(), rules.decks).astype(np.int8)


def read_cards(rules: Rules, typed: Typed) -> list[Card]:
    """The cards in a text such as `"10h, Th; A♥ Q 7"`, in a number, or in lists of those."""
    spellings, cards = _spellings(rules), []
    for word in _words(typed):
        if word.lower() not in spellings:
            raise ValueError(f"{word[:40]!r} is not a card. {_advice(word)}")
        cards.append(spellings[word.lower()])
    return cards


def _words(typed: object) -> Iterator[str]:
    if isinstance(typed, Real) and not isinstance(typed, bool):
        yield str(typed).removesuffix(".0")
    elif isinstance(typed, str | bytes) or not np.iterable(typed):
        yield from re.findall(r"[^\s,;]+", _INVISIBLE.sub("", str(typed)))
    else:
        for item in np.asarray(typed) if hasattr(typed, "__array__") else typed:
            yield from _words(item)


@lru_cache
def _spellings(rules: Rules) -> dict[str, Card]:
    numbers = {text.lower(): number for number, text in FACES.items()}
    numbers |= {str(number): number for number in FACES} | {"t": 10}
    if rules.aces_low:  # otherwise whoever writes 1 would take the ace for low, and be misled
        numbers["1"] = ACE
    bare = {rank: Card(rules.value_of(number)) for rank, number in numbers.items()}
    return bare | {
        rank + sign: Card(rules.value_of(number), suit)
        for rank, number in (numbers | {"0": 10}).items()
        for sign, suit in _SUIT_SIGNS.items()
    }


def _advice(word: str) -> str:
    if word.lower().rstrip("".join(_SUIT_SIGNS)) == "1":
        return "Aces are high here, so write A or 14 for one, or set aces_low."
    return (
        "Write a rank (2 to 10, T, J, Q, K, A, or 11 to 14 for the last four) and, if you like, a "
        "suit (c, d, h, s or ♣ ♦ ♥ ♠), as in 7, 10h or A♥."
    )


def cards_left(rules: Rules, drawn: list[Card], *, whole: bool = False) -> Counter[Card]:
    """What remains of the deck once `drawn` are out. With `whole`, nothing may remain.

    If any of them is a bare rank, so are the cards that remain.
    """
    deck, taken = _deck(rules), Counter(drawn)
    faults = _too_many(rules, Counter(card for card in drawn if card.suit is not None), deck)
    if any(card.suit is None for card in taken):
        deck, taken = (Counter(Card(c.value) for c in cards.elements()) for cards in (deck, taken))
        faults += _too_many(rules, taken, deck)
    left = deck - taken
    if whole and left:
        faults.append("missing: " + " ".join(card_name(rules, card) for card in left.elements()))
    if faults:
        raise ValueError("; ".join(faults) + ".")
    return left


@lru_cache
def _deck(rules: Rules) -> Counter[Card]:
    return Counter(Card(*divmod(card, 4)) for card in full_deck(rules).tolist())


def _too_many(rules: Rules, taken: Counter[Card], deck: Counter[Card]) -> list[str]:
    return [
        f"{card_name(rules, card)} appears {taken[card]} times, and the deck has {deck[card]}"
        if card in deck
        else f"{card_name(rules, card)} is not in this deck"
        for card in taken - deck
    ]


def read_deals(rules: Rules, deals: Typed) -> tuple[NDArray[np.int8], bool]:
    """Whole decks, written out, as an array of (cards, games), and whether any rank was bare."""
    if isinstance(deals, str) or not isinstance(deals, Iterable):
        deals = [deals]
    decks, bare = [], False
    for game, deal in enumerate(deals):
        try:
            cards = read_cards(rules, deal)
            cards_left(rules, cards, whole=True)
        except ValueError as error:
            raise ValueError(
                f"The deal of game {game} is not the whole deck of {rules.cards} cards: {error}"
            ) from None
        if any(card.suit is None for card in cards):
            if rules.suit_bonus and rules.suits > 1:
                raise ValueError(
                    f"The deal of game {game} has ranks without suits, and Suit Bonus needs them. "
                    "Write each card as in 10h or A♥."
                )
            bare = True
        decks.append(_as_bytes(rules, cards))
    if not decks:
        raise ValueError("deals is empty. Give at least one whole deck.")
    return np.array(decks, np.int8).T, bare


def _as_bytes(rules: Rules, deal: list[Card]) -> list[int]:
    """Bare ranks take the suits that are left over, in order."""
    spare: dict[int, list[int]] = {}
    for value, suit in (_deck(rules) - Counter(deal)).elements():
        spare.setdefault(value, []).append(suit or 0)
    return [4 * value + (spare[value].pop(0) if suit is None else suit) for value, suit in deal]
