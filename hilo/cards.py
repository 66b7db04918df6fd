"""Cards as the engine holds them: one byte each, 4 × value + suit."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hilo.arrays import Array, ones
from hilo.rules import JOKER, LOWEST, Rules

# By the number on a card's face, which is also its value unless aces are low.
FACES = dict(enumerate(["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"], LOWEST))
SUITS = "cdhs"
SUIT_NAMES = ("clubs", "diamonds", "hearts", "spades")
NO_SUIT = -1


class Card(NamedTuple):
    value: int
    suit: int | None = None  # None where someone wrote the rank alone


JOKER_CARD = Card(JOKER, 0)  # a joker's byte has room for a suit, which is always 0


def pack(value: Array | int, suit: Array | int) -> Array:
    return np.asarray(4 * value + suit, np.int8)


def unpack(cards: Array) -> list[Card]:
    return [Card(*divmod(card, 4)) for card in cards.tolist()]


def value_of(cards: Array) -> Array:
    return cards >> 2


def suit_of(cards: Array) -> Array:
    """From 0 to 3, or NO_SUIT for a joker."""
    return (cards & 3) + NO_SUIT * ones(value_of(cards) == JOKER)


def full_deck(rules: Rules) -> NDArray[np.int8]:
    one_deck = pack(np.arange(LOWEST, LOWEST + rules.ranks)[:, None], np.arange(rules.suits))
    return np.append(one_deck.repeat(rules.decks), pack(JOKER, 0).repeat(rules.jokers))


def faces(rules: Rules) -> dict[int, str]:
    """What is printed on a card of each value: "A" for 14 or, where aces are low, for 2 (R20)."""
    printed = {rules.value_of(number): text for number, text in FACES.items()}
    return dict(sorted(printed.items())) | {JOKER: "Joker"}


def face(rules: Rules, value: int) -> str:
    return faces(rules)[value]


def card_name(rules: Rules, card: Card) -> str:
    if card.suit is None or card == JOKER_CARD:
        return face(rules, card.value)
    return face(rules, card.value) + SUITS[card.suit]
