"""Cards and deals as people write them, such as "10h, A♥ queen 7"."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from numbers import Real

import numpy as np
from numpy.typing import NDArray

from hilo.arrays import Array
from hilo.cards import FACES, JOKER_CARD, Card, card_name, full_deck, pack, unpack
from hilo.inputs import InputError
from hilo.rules import ACE, JOKER, LOWEST, Rules

Typed = str | int | Iterable["Typed"]

_RANK_WORDS = "two three four five six seven eight nine ten jack queen king ace"
_WAYS_TO_WRITE_SUITS = [
    ["c", "♣", "♧", "club", "clubs"],
    ["d", "♦", "♢", "diamond", "diamonds"],
    ["h", "♥", "♡", "heart", "hearts"],
    ["s", "♠", "♤", "spade", "spades"],
]
_SUITS = {typed: suit for suit, ways in enumerate(_WAYS_TO_WRITE_SUITS) for typed in ways}
# What stands between a rank and its suit in "K ♥" and in "king of hearts".
_BEFORE_A_SUIT = re.compile(rf"(?<=\w) +(of +)?(?=({'|'.join(_SUITS)})([\s,;]|$))", re.IGNORECASE)
_INVISIBLE = re.compile("[\ufe0e\ufe0f\ufeff]")  # emoji selectors and the byte-order mark


def read_cards(rules: Rules, typed: object) -> list[Card]:
    """The cards in a text, in a number, or in lists of those."""
    spellings, cards = _spellings(rules), []
    for word in _words(typed, rules.aces_low):
        card = spellings.get(word.lower().removesuffix(".0"))  # pandas writes 10 as 10.0
        if card is None:
            raise InputError(f"{word[:40]!r} is not a card. {_advice(word)}")
        cards.append(card)
    return cards


def read_deals(rules: Rules, deals: Typed) -> tuple[NDArray[np.int8], bool]:
    """Whole decks as an array shaped (cards, games), and whether any card's suit is unknown."""
    if isinstance(deals, str) or not isinstance(deals, Iterable):
        deals = [deals]
    decks, lacks_suits = [], False
    for game, deal in enumerate(deals):
        try:
            cards = read_cards(rules, deal)
            cards_left(rules, cards, whole=True)
        except InputError as error:
            raise InputError(
                f"The deal of game {game} is not the whole deck of {rules.cards} cards: {error}"
            ) from None
        if rules.suits > 1 and any(card.suit is None for card in cards):
            if rules.suit_bonus:
                raise InputError(
                    f"The deal of game {game} has ranks without suits, and Suit Bonus needs them. "
                    "Write each card as in 10h or A♥."
                )
            lacks_suits = True
        decks.append(_packed(rules, cards))
    if not decks:
        raise InputError("deals is empty. Give at least one whole deck.")
    return np.array(decks, np.int8).T, lacks_suits


def cards_left(rules: Rules, drawn: list[Card], *, whole: bool = False) -> Counter[Card]:
    """What remains of the deck once `drawn` are out. With `whole`, nothing may remain.

    If any of them lacks its suit, the cards that remain are given by rank alone.
    """
    deck, taken = _deck(rules), Counter(drawn)
    with_suits = Counter(card for card in drawn if card.suit is not None)
    faults = _too_many(rules, with_suits, deck)
    if with_suits != taken:
        deck, taken = _by_rank(deck), _by_rank(taken)
        faults += _too_many(rules, taken, deck)
    left = deck - taken
    if whole and left:
        faults.append("missing: " + " ".join(card_name(rules, card) for card in left.elements()))
    if faults:
        raise InputError("; ".join(faults) + ".")
    return left


@lru_cache
def stock(rules: Rules) -> Counter[Card]:
    """How many the deck has of each card, and of each rank."""
    return _deck(rules) + _by_rank(_deck(rules))


def _words(typed: object, aces_low: bool) -> Iterator[str]:
    if isinstance(typed, Real) and not isinstance(typed, bool):
        if aces_low:
            raise InputError(
                f"With aces low, the number {typed} could be a card's face or a value from a run's "
                'tables, where 2 is the ace and 14 the king. Write the face as text, as in "7" '
                'or "K".'
            )
        yield str(typed)
    elif isinstance(typed, str | bytes) or not np.iterable(typed):
        text = _BEFORE_A_SUIT.sub("", _INVISIBLE.sub("", str(typed)))
        yield from re.findall(r"[^\s,;]+", text)
    else:
        # Iterating over a DataFrame would give its headings, so it becomes an array first.
        items = np.asarray(typed) if hasattr(typed, "__array__") else typed
        for item in items:
            yield from _words(item, aces_low)


@lru_cache
def _spellings(rules: Rules) -> dict[str, Card]:
    """Every way to write a card, in lower case."""
    numbers = {text.lower(): number for number, text in FACES.items()}
    numbers |= {word: number for number, word in enumerate(_RANK_WORDS.split(), LOWEST)}
    numbers |= {str(number): number for number in FACES}
    numbers["t"] = 10
    if rules.aces_low:  # where they are high, whoever writes 1 has the other rule in mind
        numbers["1"] = ACE

    spellings = {"joker": JOKER_CARD, "*": JOKER_CARD}
    if rules.jokers:
        spellings[str(JOKER)] = JOKER_CARD
    for rank, number in numbers.items():
        spellings[rank] = Card(rules.value_of(number))
    numbers["0"] = 10  # only with a suit, as in 0h
    for rank, number in numbers.items():
        for sign, suit in _SUITS.items():
            spellings[rank + sign] = Card(rules.value_of(number), suit)
    return spellings


def _advice(word: str) -> str:
    if word.startswith("1") and word.lower()[1:] in ["", ".0", *_SUITS]:
        return "Aces are high here, so write A or 14 for one, or set aces_low."
    return "Write 2 to 10, J, Q, K, A or Joker, with a suit if you like, as in 10h or A♥."


@lru_cache
def _deck(rules: Rules) -> Counter[Card]:
    return Counter(unpack(full_deck(rules)))


def _by_rank(cards: Counter[Card]) -> Counter[Card]:
    return Counter(Card(card.value) for card in cards.elements())


def _too_many(rules: Rules, taken: Counter[Card], deck: Counter[Card]) -> list[str]:
    faults = []
    for card in taken - deck:
        name = card_name(rules, card)
        if card in deck:
            faults.append(f"{name} appears {taken[card]} times, and the deck has {deck[card]}")
        else:
            faults.append(f"{name} is not in this deck")
    return faults


def _packed(rules: Rules, deal: list[Card]) -> Array:
    """A deal as bytes. Cards written without a suit take the suits that are left over, in order."""
    spare_suits: dict[int, list[int | None]] = {}
    for value, suit in (_deck(rules) - Counter(deal)).elements():
        spare_suits.setdefault(value, []).append(suit)
    suits = [spare_suits[value].pop(0) if suit is None else suit for value, suit in deal]
    return pack(np.array([card.value for card in deal]), np.array(suits))
