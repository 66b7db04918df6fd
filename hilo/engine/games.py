"""Single games, and the tables that record them."""

from collections.abc import Iterator, Sequence

import numpy as np

from hilo.arrays import Array, ones
from hilo.engine.board import Board
from hilo.engine.columns import CallRows, Columns, DrinkRows, PileRows, seat_rows
from hilo.engine.play import Step, play
from hilo.engine.seating import Seating
from hilo.engine.tally import Tally
from hilo.players import Player
from hilo.rules import Rules


def start_games(
    rules: Rules, players: Sequence[Player], deck: Array, seed: int, games: range, knows_suits: bool
) -> tuple[Board, Iterator[Step]]:
    """Lay out one deal in each game. `deck` is shaped (cards, games)."""
    board = Board(rules, Tally(rules, len(players), len(games)), knows_suits=knows_suits)
    board.deal(deck[: rules.piles], np.ones(len(games), bool))
    first, no_limit = board.filled(rules.piles), board.filled(rules.cards)
    return board, play(board, Seating(players, board, seed, games), deck, first, no_limit)


def record_games(
    board: Board, steps: Iterator[Step], games: range, trace: bool
) -> dict[str, Columns]:
    rules, piles = board.rules, PileRows(board, games)
    traced: dict[str, CallRows | DrinkRows] = (
        {"calls": CallRows(board, games), "drinks": DrinkRows(board, games)} if trace else {}
    )
    cards_left, longest = board.filled(rules.cards - rules.piles), board.filled(1)
    for step in steps:
        cards_left -= ones(step.pile > 0)
        np.maximum(longest, step.length, out=longest)
        piles.record(step)
        for rows in traced.values():
            rows.record(step)
    piles.record_open()

    piles_left = ones(board.open).sum(axis=0, dtype=board.dtype)
    won = ones(board.won)
    results = {
        **{name: board.tally.total(name) for name in ("calls", "misses", "sips", "shots")},
        "longest_pile": longest,
        "cards_left": cards_left,
        "piles_left": piles_left,
        "won": won if rules.can_be_lost else np.full_like(won, -1),
    }
    tables = {"games": results, "seats": seat_rows(board.tally.columns())}
    return tables | {name: rows.in_order() for name, rows in ({"piles": piles} | traced).items()}
