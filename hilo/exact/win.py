"""The chance of beating a small deck, by working through every position."""

import functools
import itertools
import math
from collections.abc import Callable, Iterator
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from hilo.exact.support import HARMLESS, require_supported
from hilo.inputs import InputError, one_of
from hilo.rules import Rules, require_rules
from hilo.storage.cache import Cache

MAX_POSITIONS = 2_000_000
SUPPORTED = ("ranks", "suits", "decks", "piles", "ties", *HARMLESS)

Deck = tuple[int, ...]  # how many are left of each rank, lowest first
Tops = tuple[int, ...]  # the open piles' top cards, as indices into a deck


class Move(NamedTuple):
    pile: int
    higher: bool


def exact_win_chance(rules: Rules, player: str, *, cache: str | Path | None = None) -> Fraction:
    """The chance of beating the deck for `"casual"`, `"counter"` or `"best"` (optimal play).

    It covers small decks of Beat the Deck, without `again`, `same_call`, `jokers` or `tie_reopens`.
    `cache` is a folder to load the answer from, or else to keep it in.
    """
    solver = Solver(rules, player)  # which refuses bad input, before anything is cached
    solved = Cache(cache).call(win_chance_table, rules, solver.player)
    return Fraction(solved.chance.item())


def win_chance_table(rules: Rules, player: str) -> pd.DataFrame:
    """One row, with the fraction as text, since its terms can outgrow Parquet's integers."""
    solver = Solver(rules, player)
    wins = sum(ways * solver.wins(deck, tops) for deck, tops, ways in solver.layouts())
    return pd.DataFrame({"chance": [str(Fraction(wins, math.factorial(rules.cards)))]})


class Solver:
    """Counts orders of the deck, not chances, so that all the work is in whole numbers."""

    def __init__(self, rules: Rules, player: str) -> None:
        self.rules = _solvable(rules)
        self.player = one_of(player, ["casual", "counter", "best"], "player for an exact value")
        self.wins: Callable[[Deck, Tops], int] = functools.cache(self._wins)

    def layouts(self) -> Iterator[tuple[Deck, Tops, int]]:
        """Each opening position, and the number of ways to deal it."""
        copies, ranks = self.rules.copies, range(self.rules.ranks)
        for tops in itertools.product(ranks, repeat=self.rules.piles):
            ways = math.prod(math.perm(copies, tops.count(rank)) for rank in ranks)
            if ways > 0:
                deck = tuple(copies - tops.count(rank) for rank in ranks)
                yield deck, tops, ways

    def moves(self, tops: Tops) -> list[Move]:
        """Of equally good moves, a player takes the one that comes first here."""
        return [Move(pile, higher) for pile in range(len(tops)) for higher in (True, False)]

    def right_cards(self, deck: Deck, tops: Tops, move: Move) -> int:
        """How many of the deck's cards would make this move a right call."""
        top = tops[move.pile]
        on_called_side = sum(deck[top + 1 :] if move.higher else deck[:top])
        return on_called_side if self.rules.ties == "miss" else on_called_side + deck[top]

    def wins_after(self, deck: Deck, tops: Tops, move: Move) -> int:
        """How many orders of the deck are won after this move."""
        before, top, after = tops[: move.pile], tops[move.pile], tops[move.pile + 1 :]
        total = 0
        for rank, copies in enumerate(deck):
            if copies == 0:
                continue
            right = self.rules.ties != "miss" if rank == top else (rank > top) == move.higher
            next_tops = (*before, rank, *after) if right else (*before, *after)
            if self.player == "best":
                # Best play ignores the piles' order, so sorting merges equivalent positions.
                next_tops = tuple(sorted(next_tops))
            next_deck = (*deck[:rank], copies - 1, *deck[rank + 1 :])
            total += copies * self.wins(next_deck, next_tops)
        return total

    def _wins(self, deck: Deck, tops: Tops) -> int:
        """How many orders of the deck this player wins from this position."""
        if not tops:
            return 0
        if len(tops) > sum(deck):  # even missing every call leaves a pile open
            return math.factorial(sum(deck))
        if self.player == "best":
            return max(self.wins_after(deck, tops, move) for move in self.moves(tops))
        if self.player == "counter":
            move = max(self.moves(tops), key=lambda move: self.right_cards(deck, tops, move))
        else:
            move = max(self.moves(tops), key=lambda move: self._ranks_on_called_side(tops, move))
        return self.wins_after(deck, tops, move)

    def _ranks_on_called_side(self, tops: Tops, move: Move) -> int:
        top = tops[move.pile]
        return self.rules.ranks - 1 - top if move.higher else top


def _solvable(rules: Rules) -> Rules:
    if not require_rules(rules).can_be_lost:
        raise InputError(
            f"{rules.name} cannot be won or lost. Exact win chances cover Beat the Deck "
            "without again."
        )
    require_supported(rules, SUPPORTED, "exact_win_chance")
    positions = (rules.copies + 1) ** rules.ranks * rules.ranks**rules.piles
    if positions > MAX_POSITIONS:
        raise InputError(
            "This deck is too large to solve: (suits × decks + 1) ** ranks × ranks ** piles must "
            f"be at most {MAX_POSITIONS:,}. Lower ranks, suits or piles, as in "
            "rules.replace(ranks=5, suits=3, piles=3)."
        )
    return rules
