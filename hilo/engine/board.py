"""What lies on the table and what has been seen. The deck is not here, so no view can reach it."""

import numpy as np

from hilo.arrays import Array, ones
from hilo.engine.masks import numbered, pick, put, smallest_integer
from hilo.engine.tally import Tally
from hilo.rules import LOWEST, Rules


class Board:
    def __init__(self, rules: Rules, tally: Tally) -> None:
        self.rules, self.tally = rules, tally
        self.seats, self.games = tally.shape
        self.dtype = smallest_integer(rules.cards)
        self.pile_numbers = numbered(rules.piles, self.dtype)
        self.top_cards, self.lengths = np.zeros((2, rules.piles, self.games), self.dtype)
        self.gap = self.filled(0)  # the pile that the next card starts, or 0
        self.seat = np.ones(self.games, tally.dtype)
        self.streak, self.misses_in_a_row = np.zeros((2, self.games), tally.dtype)
        self._seen, self._values = np.zeros((2, rules.cards, self.games), np.int8)
        self.remember(self._seen[:0])

    def filled(self, cards: int) -> Array:
        """A count of cards for each game."""
        return np.full(self.games, cards, self.dtype)

    def deal(self, cards: Array, where: Array) -> None:
        """Lay out a card on every pile, in the games marked."""
        put(self.top_cards, where, cards)
        put(self.lengths, where, 1)
        put(self.gap, where, 0)

    def remember(self, cards: Array) -> None:
        """After a shuffle: these cards are out of the deck, and all the others are in it."""
        self.turned = len(cards)
        self._seen[: self.turned], self._values[: self.turned] = cards, cards >> 2
        self._odds: _Odds | None = None
        self._unseen: Array | None = None

    def turn(self, card: Array, place: Array) -> Array:
        """Turn the next card onto the pile that `place` marks. Gives the card that it covers."""
        covered = pick(self.top_cards, place)
        self._seen[self.turned], self._values[self.turned] = card, card >> 2
        self.turned += 1
        self.top_cards += (card - covered) * ones(place)
        self.lengths += ones(place)
        if self._odds:
            self._odds.turn(card, self.top_cards, place)
        if self._unseen is not None:
            self._unseen -= self._which(card)
        return covered

    def discard(self, place: Array, cards: Array) -> None:
        self.lengths -= cards * ones(place)

    @property
    def tops(self) -> Array:
        return self.top_cards >> 2

    @property
    def top_suits(self) -> Array:
        return self.top_cards & 3

    @property
    def open(self) -> Array:
        return self.lengths > 0

    @property
    def history(self) -> Array:
        return self._values[: self.turned]

    @property
    def sips(self) -> Array:
        return self.tally.sips()

    # Counting is half the work, so it starts only when a player first asks.

    @property
    def above(self) -> Array:
        return self._counted().above

    @property
    def below(self) -> Array:
        return self._counted().below

    @property
    def ties(self) -> Array:
        return self.rules.cards - self.turned - self.above - self.below

    @property
    def unseen(self) -> Array:
        if self._unseen is None:
            shape = (self.rules.ranks, self.rules.suits, self.games)
            self._unseen = np.full(shape, self.rules.decks, np.int8)
            for card in self._seen[: self.turned]:
                self._unseen -= self._which(card)
        return self._unseen

    def _which(self, card: Array) -> Array:
        ranks, suits = np.indices((self.rules.ranks, self.rules.suits, 1), np.int8)[:2]
        return ones(4 * (ranks + LOWEST) + suits == card)

    def _counted(self) -> "_Odds":
        self._odds = self._odds or _Odds(self.rules, self.history, self.tops)
        return self._odds


class _Odds:
    """The cards in the deck above and below each top card, kept up to date and not recounted."""

    def __init__(self, rules: Rules, history: Array, tops: Array) -> None:
        games = tops.shape[1]
        self.values = np.arange(LOWEST, LOWEST + rules.ranks + 1, dtype=tops.dtype)[:, None]
        # under[i]: the cards in the deck below values[i]. The last row counts them all.
        self.under = np.repeat((self.values - LOWEST) * (rules.suits * rules.decks), games, axis=1)
        self.columns = np.arange(games) - LOWEST * games
        for value in history:
            self.under -= ones(value < self.values)
        self.above, self.below = self._against(tops)

    def turn(self, card: Array, top_cards: Array, place: Array) -> None:
        value = card >> 2
        self.under -= ones(value < self.values)
        self.above -= ones(card & ~3 > top_cards)  # as its lowest suit, so that a tie is not above
        self.below -= ones(card | 3 < top_cards)
        above, below = self._against(value)
        put(self.above, place, above)
        put(self.below, place, below)

    def _against(self, value: Array) -> tuple[Array, Array]:
        cell = value.astype(np.intp)
        cell *= len(self.columns)
        cell += self.columns
        return self.under[-1] - self.under[1:].take(cell), self.under.take(cell)
