"""Cards as people write them, and as the engine holds them: one byte, 4 × value + suit."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from numbers import Real
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hilo.arrays import Array
from hilo.inputs import InputError
from hilo.rules import ACE, JOKER, LOWEST, Rules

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


_JOKER = Card(JOKER, 0)  # it has no suit, and yet is no bare rank


def pack(value: Array | int, suit: Array | int) -> Array:
    return np.asarray(4 * value + suit, np.int8)


def value_of(cards: Array) -> Array:
    return cards >> 2


def suit_of(cards: Array) -> Array:
    """That of a joker means nothing."""
    return cards & 3


def face(rules: Rules, value: int) -> str:
    """What is printed on a card of this value: "A" for 14 or, where aces are low, for 2 (R20)."""
    printed = (text for number, text in FACES.items() if rules.value_of(number) == value)
    return next(printed, "Joker")


def faces(rules: Rules) -> dict[int, str]:
    return {value: face(rules, value) for value in range(LOWEST, JOKER + 1)}


def card_name(rules: Rules, card: Card) -> str:
    return face(rules, card.value) + (
        "" if card.suit is None or card == _JOKER else SUITS[card.suit]
    )


def unpack(cards: Array) -> list[Card]:
    return list(map(Card, value_of(cards).tolist(), suit_of(cards).tolist()))


def full_deck(rules: Rules) -> NDArray[np.int8]:
    one_deck = pack(np.arange(LOWEST, LOWEST + rules.ranks)[:, None], np.arange(rules.suits))
    return np.append(one_deck.repeat(rules.decks), pack(JOKER, 0).repeat(rules.jokers))


def read_cards(rules: Rules, typed: Typed) -> list[Card]:
    """The cards in a text such as `"10h, Th; A♥ Q 7"`, in a number, or in lists of those."""
    spellings, cards = _spellings(rules), []
    for word in _words(typed, rules.aces_low):
        if word.lower() not in spellings:
            raise InputError(f"{word[:40]!r} is not a card. {_advice(word)}")
        cards.append(spellings[word.lower()])
    return cards


def _words(typed: object, aces_low: bool) -> Iterator[str]:
    if isinstance(typed, Real) and not isinstance(typed, bool):
        if aces_low:
            raise InputError(
                f"With aces low, the number {typed} could be a card's face or a value from a run's "
                'tables, where 2 is the ace and 14 the king. Write the face as text, as in "7" '
                'or "K".'
            )
        yield str(typed).removesuffix(".0")
    elif isinstance(typed, str | bytes) or not np.iterable(typed):
        yield from re.findall(r"[^\s,;]+", _INVISIBLE.sub("", str(typed)))
    else:
        for item in np.asarray(typed) if hasattr(typed, "__array__") else typed:
            yield from _words(item, aces_low)


@lru_cache
def _spellings(rules: Rules) -> dict[str, Card]:
    numbers = {text.lower(): number for number, text in FACES.items()}
    numbers |= {str(number): number for number in FACES} | {"t": 10}
    if rules.aces_low:  # otherwise whoever writes 1 would take the ace for low, and be misled
        numbers["1"] = ACE
    bare = {rank: Card(rules.value_of(number)) for rank, number in numbers.items()}
    wild = dict.fromkeys(["joker", "*", *[str(JOKER)] * bool(rules.jokers)], _JOKER)
    return (
        bare
        | wild
        | {
            rank + sign: Card(rules.value_of(number), suit)
            for rank, number in (numbers | {"0": 10}).items()
            for sign, suit in _SUIT_SIGNS.items()
        }
    )


def _advice(word: str) -> str:
    if word.lower().rstrip("".join(_SUIT_SIGNS)) == "1":
        return "Aces are high here, so write A or 14 for one, or set aces_low."
    return (
        "Write a rank (2 to 10, T, J, Q, K, A, or 11 to 14 for the last four) and, if you like, a "
        "suit (c, d, h, s or ♣ ♦ ♥ ♠), as in 7, 10h or A♥. A joker is Joker or *."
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
        raise InputError("; ".join(faults) + ".")
    return left


@lru_cache
def _deck(rules: Rules) -> Counter[Card]:
    return Counter(unpack(full_deck(rules)))


@lru_cache
def stock(rules: Rules) -> dict[Card, int]:
    """How many the deck has of each card, and of each bare rank."""
    return dict(_deck(rules) + Counter(Card(card.value) for card in _deck(rules).elements()))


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
        except InputError as error:
            raise InputError(
                f"The deal of game {game} is not the whole deck of {rules.cards} cards: {error}"
            ) from None
        if any(card.suit is None for card in cards):
            if rules.suit_bonus and rules.suits > 1:
                raise InputError(
                    f"The deal of game {game} has ranks without suits, and Suit Bonus needs them. "
                    "Write each card as in 10h or A♥."
                )
            bare = True
        decks.append(_as_bytes(rules, cards))
    if not decks:
        raise InputError("deals is empty. Give at least one whole deck.")
    return np.array(decks, np.int8).T, bare


def _as_bytes(rules: Rules, deal: list[Card]) -> Array:
    """Bare ranks take the suits that are left over, in order."""
    spare: dict[int, list[int]] = {}
    for value, suit in (_deck(rules) - Counter(deal)).elements():
        spare.setdefault(value, []).append(suit or 0)
    suits = [spare[value].pop(0) if suit is None else suit for value, suit in deal]
    return pack(np.array([card.value for card in deal]), np.array(suits))
