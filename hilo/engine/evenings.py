"""Evenings: a fixed number of calls, played in rounds of one shuffle each (R13, R14)."""

import itertools
from collections.abc import Iterator, Sequence

import numpy as np

from hilo.arrays import Array
from hilo.cards import full_deck
from hilo.engine.board import Board
from hilo.engine.columns import Columns, DrinkRows, seat_rows
from hilo.engine.play import Step, play
from hilo.engine.seating import Seating
from hilo.engine.shuffle import reshuffle_order, shuffled
from hilo.engine.tally import Tally
from hilo.masks import put
from hilo.players import Player
from hilo.rules import Rules


def start_evenings(
    rules: Rules, players: Sequence[Player], calls: int, seed: int, evenings: range
) -> tuple[Board, Iterator[Step]]:
    board = Board(rules, Tally(rules, len(players), len(evenings), evening=calls))
    seating = Seating(players, board, seed, evenings)
    calls_left = np.full(len(evenings), calls, np.int16)
    evening = _one_long_game if rules.again else _game_after_game
    return board, evening(board, seating, calls_left, seed, evenings)


def record_evenings(
    board: Board, steps: Iterator[Step], evenings: range, trace: bool
) -> dict[str, Columns]:
    drinks = DrinkRows(board, evenings, "evening")
    for step in steps:
        if trace:
            drinks.record(step)
    tables = {"seats": seat_rows(board.tally.columns())}
    return tables | ({"drinks": drinks.in_order()} if trace else {})


def _game_after_game(
    board: Board, seating: Seating, calls_left: Array, seed: int, evenings: range
) -> Iterator[Step]:
    rules = board.rules
    first = board.filled(rules.piles)
    for round_ in itertools.takewhile(lambda _: calls_left.any(), itertools.count()):
        deck = shuffled(full_deck(rules), seed, evenings, round_)
        board.deal(deck[: rules.piles], np.ones(board.games, bool))
        board.open_game(seat=round_ % board.seats + 1)
        yield from play(board, seating, deck, first, calls_left)


def _one_long_game(
    board: Board, seating: Seating, calls_left: Array, seed: int, evenings: range
) -> Iterator[Step]:
    """Each new deck holds the cards of the open piles first, as if already turned, then the rest.

    So every evening's deck ends on the same step, however many discards went into it.
    """
    rules = board.rules
    deck = shuffled(full_deck(rules), seed, evenings)
    positions = np.arange(rules.cards, dtype=board.dtype)[:, None]
    pile_of = np.zeros(deck.shape, board.dtype)
    first = board.filled(0)
    afresh = np.ones(board.games, bool)
    for round_ in itertools.takewhile(lambda _: calls_left.any(), itertools.count(1)):
        board.deal(deck[: rules.piles], afresh)
        put(pile_of[: rules.piles], afresh, board.pile_numbers)
        put(first, afresh, rules.piles)

        last_miss = np.full_like(board.lengths, -1)
        for step in play(board, seating, deck, first, calls_left):
            put(pile_of[step.position], step.pile > 0, step.pile)
            put(last_miss, (board.pile_numbers == step.pile) & step.miss, step.position)
            yield step

        held = positions > np.take_along_axis(last_miss, pile_of - 1, axis=0)
        held |= calls_left == 0  # an evening that is over has no deck
        afresh = held.all(axis=0) & (calls_left > 0)
        order = reshuffle_order(held & ~afresh, seed, evenings, round_)
        deck, pile_of = (np.take_along_axis(cards, order, axis=0) for cards in (deck, pile_of))
        first = held.sum(axis=0, dtype=board.dtype)
