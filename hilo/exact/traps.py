"""Endings of Beat the Deck in which the call with the best odds is not the best move."""

import itertools
import math
from pathlib import Path

import pandas as pd

from hilo.cards import face
from hilo.exact.win import Deck, Solver, Tops
from hilo.rules import LOWEST, Rules
from hilo.storage.cache import Cache


def worst_trap(rules: Rules, cards: int, *, cache: str | Path | None = None) -> pd.DataFrame:
    """Of the positions with two piles and so many cards left, the one where odds mislead most.

    It gives a row for each move, best odds first. Columns: deck, top, call, and the chances of a
    `right` call and, with the best play from then on, of a `win`.
    """
    return Cache(cache).call(trap_table, rules, cards)


def trap_table(rules: Rules, cards: int) -> pd.DataFrame:
    solver, copies = Solver(rules, "best"), rules.copies

    def outcomes(deck: Deck, tops: Tops) -> list[tuple[int, int]]:
        """For each move, the cards that make it right and the orders of the deck that then win."""
        return [
            (solver.right_cards(deck, tops, move), solver.wins_after(deck, tops, move))
            for move in solver.moves(tops)
        ]

    def regret(position: tuple[Deck, Tops]) -> int:
        """The wins that are lost by playing the best odds in place of the best move."""
        moves = outcomes(*position)
        _, wins_by_best_odds = max(moves)
        return max(wins for _, wins in moves) - wins_by_best_odds

    positions = (
        (deck, tops)
        for deck in itertools.product(range(copies + 1), repeat=rules.ranks)
        for tops in itertools.combinations(range(rules.ranks), 2)
        if sum(deck) == cards and all(deck[top] < copies for top in tops)
    )
    deck, tops = max(positions, key=regret)
    faces = [face(rules, LOWEST + rank) for rank in range(rules.ranks)]
    cards_left = [faces[rank] for rank, count in enumerate(deck) for _ in range(count)]
    moves = pd.DataFrame(
        {
            "deck": ", ".join(cards_left),
            "top": faces[tops[move.pile]],
            "call": "higher" if move.higher else "lower",
            "right": right / cards,
            "win": wins / math.factorial(cards),
        }
        for move, (right, wins) in zip(solver.moves(tops), outcomes(deck, tops), strict=True)
    )
    return moves.sort_values(["right", "win"], ascending=False, ignore_index=True)
