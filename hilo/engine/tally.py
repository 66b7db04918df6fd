"""Each seat's running score."""

from typing import NamedTuple

import numpy as np

from hilo.arrays import Array, ones
from hilo.masks import numbered, smallest_integer
from hilo.rules import Rules
from hilo.rules.house_rule import MAX_SIPS

CAUSES = ("miss", "deck", "post", "gift", "shot")


class Drink(NamedTuple):
    """What one cause made a seat drink on one card, in each game."""

    cause: str
    seat: Array  # not read for "post", which is drunk all round
    servings: list[Array]  # in sips or, for "shot", in shots. Two gifts are two servings.

    @property
    def amount(self) -> Array:
        nothing = np.zeros((), np.int16)  # wide enough that a sum of 8-bit servings cannot wrap
        return sum(self.servings, nothing)


class Tally:
    def __init__(self, rules: Rules, seats: int, games: int, evening: int = 0) -> None:
        """For single games, or for evenings of so many calls."""
        calls = evening or rules.cards
        sips = smallest_integer((calls + rules.cards) * _most_sips_a_card(rules, seats))
        self.shape = (seats, games)
        self.dtype = smallest_integer(max(calls, 2 * seats))  # for counts of calls, and seats
        self.seat_numbers = numbered(seats, self.dtype)
        self.counts = {
            name: np.zeros(self.shape, self.dtype) for name in ("calls", "misses", "shots")
        }
        self.drunk = {cause: np.zeros(self.shape, sips) for cause in CAUSES if cause != "shot"}
        self.biggest = np.zeros(self.shape, sips) if evening else None

    def count_calls(self, seat: Array, called: Array, miss: Array) -> None:
        caller = self.seat_numbers == seat
        self.counts["calls"] += ones(caller & called)
        self.counts["misses"] += ones(caller & miss)

    def add(self, drink: Drink) -> None:
        if drink.cause == "post":
            self.drunk["post"] += drink.amount
            return
        drinker = ones(self.seat_numbers == drink.seat)
        if drink.cause == "shot":
            self.counts["shots"] += drink.amount * drinker
            return
        for serving in drink.servings:
            sips = serving * drinker
            self.drunk[drink.cause] += sips
            if self.biggest is not None:
                np.maximum(self.biggest, sips, out=self.biggest)

    def sips(self) -> Array:
        first, *others = self.drunk.values()
        return sum(others, first)

    def total(self, name: str) -> Array:
        """The whole table's calls, misses, sips or shots. A tally's types have room for them."""
        score = self.sips() if name == "sips" else self.counts[name]
        return score.sum(axis=0, dtype=score.dtype)

    def columns(self) -> dict[str, Array]:
        biggest = {} if self.biggest is None else {"biggest_drink": self.biggest}
        calls, misses, shots = self.counts.values()
        totals = {"calls": calls, "misses": misses, "sips": self.sips(), "shots": shots}
        return totals | {f"sips_{cause}": sips for cause, sips in self.drunk.items()} | biggest


def _most_sips_a_card(rules: Rules, seats: int) -> int:
    """A bound on the whole table's sips for each card turned, to size the tally's integers."""
    # A card is drunk at most twice (R16), and may bring a gift of the deck, a lucky sip and Post.
    most = 2 * rules.tie_cost + rules.cards + 1 + seats
    if rules.own_rules_with("cost"):
        most += MAX_SIPS * rules.tie_cost
    most += MAX_SIPS * len(rules.own_rules_with("gift"))
    most += MAX_SIPS * len(rules.own_rules_with("everyone")) * seats
    return most
