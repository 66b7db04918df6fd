"""What lies on the table and what has been seen. The deck is not here, so no view can reach it."""

import numpy as np

from hilo.arrays import Array, ones
from hilo.cards import pack, suit_of, value_of
from hilo.engine.tally import Tally
from hilo.masks import numbered, pick, put, smallest_integer
from hilo.rules import JOKER, LOWEST, Rules


class Board:
    def __init__(
        self, rules: Rules, tally: Tally, *, knows_suits: bool = True, knows_seats: bool = True
    ) -> None:
        """Cards that people wrote down may lack their suits, and a record has no seats either."""
        self.rules, self.tally = rules, tally
        # Suits and runs of right calls take work, so they are followed only where a rule may ask.
        self.follows_suits = knows_suits and bool(rules.suit_bonus or rules.own_rules)
        self._counts_rights = knows_seats and bool(rules.own_rules)
        self.seats, self.games = tally.shape
        self.dtype = smallest_integer(rules.cards)
        self.pile_numbers = numbered(rules.piles, self.dtype)
        self.top_cards, self.lengths = np.zeros((2, rules.piles, self.games), self.dtype)
        self.gap = self.filled(0)  # the pile that the next card starts, or 0
        self.seat = np.ones(self.games, tally.dtype)
        self.streak, self.misses_in_a_row = np.zeros((2, self.games), tally.dtype)
        self.rights_in_a_row = np.zeros(tally.shape, tally.dtype)  # for each seat
        self._seen, self._values = np.zeros((2, rules.cards, self.games), np.int8)
        self.remember(self._seen[:0])

    def filled(self, value: int) -> Array:
        """The same number for each game, in the board's narrow integers."""
        return np.full(self.games, value, self.dtype)

    def deal(self, cards: Array, where: Array) -> None:
        """Lay out a card on every pile, in the games marked."""
        put(self.top_cards, where, cards)
        put(self.lengths, where, 1)
        put(self.gap, where, 0)

    def open_game(self, seat: int) -> None:
        """Give this seat the first turn of a new game, with every streak at 0 (R13)."""
        self.seat = np.full_like(self.seat, seat)
        for streak in (self.streak, self.misses_in_a_row, self.rights_in_a_row):
            streak.fill(0)

    def remember(self, cards: Array) -> None:
        """After a shuffle: these cards are out of the deck, and all the others are in it."""
        self.turned = len(cards)
        self._seen[: self.turned], self._values[: self.turned] = cards, value_of(cards)
        self.jokers = self.rules.jokers - ones(self.history == JOKER).sum(axis=0, dtype=self.dtype)
        self._odds: _Odds | None = None
        self._unseen: Array | None = None

    def turn(self, card: Array, place: Array) -> Array:
        """Turn the next card onto the pile that `place` marks. Gives the card that it covers."""
        covered, value = pick(self.top_cards, place), value_of(card)
        self._seen[self.turned], self._values[self.turned] = card, value
        self.jokers -= ones(value == JOKER)
        self.turned += 1
        self.top_cards += (card - covered) * ones(place)
        self.lengths += ones(place)
        if self._odds:
            self._odds.turn(value, self.tops, place)
        if self._unseen is not None:
            self._unseen -= self._which(card)
        return covered

    def discard(self, place: Array, cards: Array) -> None:
        self.lengths -= cards * ones(place)

    def reopen(self, where: Array) -> None:
        """Bring back the first closed pile, in the games marked. It kept its last card on top."""
        closed = ~self.open & where
        self.lengths += ones(closed & (closed.cumsum(axis=0, dtype=self.dtype) == 1))

    def count_rights_in_a_row(self, right: Array, miss: Array) -> None:
        if self._counts_rights:
            caller = self.tally.seat_numbers == self.seat
            self.rights_in_a_row += ones(caller & right)
            self.rights_in_a_row *= ones(~(caller & miss))

    @property
    def callers_rights_in_a_row(self) -> Array | None:
        if not self._counts_rights:
            return None
        return pick(self.rights_in_a_row, self.tally.seat_numbers == self.seat)

    @property
    def cards_left(self) -> int:
        return self.rules.cards - self.turned

    @property
    def won(self) -> Array:
        """Once a game that can be lost is over: only the deck's end leaves a pile open (R8)."""
        return self.lengths.max(axis=0) > 0

    @property
    def tops(self) -> Array:
        return value_of(self.top_cards)

    @property
    def top_suits(self) -> Array:
        return suit_of(self.top_cards)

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
        return self._with_jokers(self._counted().above)

    @property
    def below(self) -> Array:
        return self._with_jokers(self._counted().below)

    @property
    def ties(self) -> Array:
        ties = self.cards_left - self.jokers - self._counted().above - self._counted().below
        return ties * ones(self.tops != JOKER) if self.rules.jokers else ties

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
        return ones(pack(ranks + LOWEST, suits) == card)

    def _with_jokers(self, side: Array) -> Array:
        """R21: a joker is on either side of any card, and every card is on either side of one."""
        if not self.rules.jokers:
            return side
        return np.where(self.tops == JOKER, self.cards_left, side + self.jokers)

    def _counted(self) -> "_Odds":
        self._odds = self._odds or _Odds(self.rules, self.history, self.tops)
        return self._odds


class _Odds:
    """The cards in the deck above and below each top card, kept up to date and not recounted.

    Jokers are left out, and the counts against one mean nothing.
    """

    def __init__(self, rules: Rules, history: Array, tops: Array) -> None:
        games = tops.shape[1]
        self.values = np.arange(LOWEST, LOWEST + rules.ranks + 1, dtype=tops.dtype)[:, None]
        # under[i]: the cards in the deck below values[i]. The last row counts them all.
        self.under = np.repeat((self.values - LOWEST) * rules.copies, games, axis=1)
        self.columns = np.arange(games) - LOWEST * games
        for value in history:
            self.under -= ones(value < self.values)
        self.above, self.below = self._against(tops)

    def turn(self, value: Array, tops: Array, place: Array) -> None:
        self.under -= ones(value < self.values)
        self.above -= ones(value * ones(value != JOKER) > tops)
        self.below -= ones(value < tops)
        above, below = self._against(value)
        put(self.above, place, above)
        put(self.below, place, below)

    def _against(self, value: Array) -> tuple[Array, Array]:
        """The cards above and below each of these values, looked up in each game's own column."""
        # This is under[value - LOWEST, game], as a flat index, which NumPy takes much faster.
        cell = value.astype(np.intp)
        cell *= len(self.columns)
        cell += self.columns
        above = self.under[-1] - self.under[1:].take(cell, mode="clip")
        return above, self.under.take(cell, mode="clip")
