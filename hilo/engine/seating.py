"""Asks each player about the whole batch, and keeps the answers where it is their turn."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from hilo.arrays import Array, ones
from hilo.cards import NO_SUIT
from hilo.engine.board import Board
from hilo.engine.shuffle import player_random
from hilo.masks import highest, numbered, pick, put, smallest_integer
from hilo.players import Player, answers
from hilo.players.view import View


class Call(NamedTuple):
    """What was called in each game."""

    pile: Array  # from 1, or 0 where nobody was asked
    higher: Array
    same: Array
    suit: Array  # NO_SUIT where none was named


class Seating:
    def __init__(self, players: Sequence[Player], board: Board, seed: int, games: range) -> None:
        self.board = board
        # One player in several seats is asked once, and so are players with one recipe.
        alike: dict[object, list[int]] = {}
        for seat, player in enumerate(players, 1):
            alike.setdefault(player.recipe or id(player), []).append(seat)
        self.players = [
            (
                players[seats[0] - 1],
                np.array(seats, board.seat.dtype)[:, None],
                player_random(seed, games, seats[0]),
            )
            for seats in alike.values()
        ]

    def call(self, asked: Array) -> Call:
        board, is_open, piles = self.board, self.board.open, self.board.rules.piles
        # `max` is 90 times as fast as `argmax`, so each move is coded as one number: 4 × the pile
        # counted from the end, plus 1 for "higher" and 2 for "same". Of the moves with the best
        # score, the one with the greatest code is then the one on the first pile.
        from_end = 4 * numbered(piles, smallest_integer(4 * piles + 3))[::-1]
        move = np.zeros(board.games, from_end.dtype)
        for player, turn, answer in self._answers("call", asked):
            up, down, *same = answers.scores(player, answer, is_open & turn, board.rules.same_call)
            best, moves = np.maximum(up, down), from_end + ones(up >= down)
            if same:  # R19
                best, moves = np.maximum(best, same[0]), moves + 2 * ones(same[0] > best)
            put(move, turn, pick(moves, highest(best, is_open)))
        pile = (piles + 1 - (move >> 2)) * ones(asked)
        word = move & 3
        higher, says_same = word == 1, word > 1
        suit = np.full_like(board.seat, NO_SUIT)
        if board.rules.suit_bonus:
            self._ask("suit", range(4), asked & ~says_same, suit, higher)
        return Call(pile.astype(board.dtype), higher, says_same, suit)

    def passes(self, asked: Array) -> Array:
        return self._ask("passes", range(2), asked, np.zeros_like(self.board.seat)) > 0

    def gives(self, asked: Array) -> Array:
        return self._ask("gives", range(1, self.board.seats), asked, np.zeros_like(self.board.seat))

    def _ask(self, habit: str, valid: range, asked: Array, chosen: Array, *extras: Array) -> Array:
        """Fills in `chosen` for the games that are asked."""
        for player, turn, answer in self._answers(habit, asked, *extras):
            put(chosen, turn, answers.choice(player, habit, answer, valid, turn, chosen.dtype))
        return chosen

    def _answers(
        self, habit: str, asked: Array, *extras: Array
    ) -> Iterator[tuple[Player, Array, Any]]:
        """Each player who has a turn, the games in which they have it, and what they answer."""
        for player, seats, random in self.players:
            turn = asked
            if len(self.players) > 1:
                turn = asked & (seats == self.board.seat).any(axis=0)
            if turn.any():
                with View(self.board, random, turn, player.trusted) as view:
                    yield player, turn, answers.ask(player, habit, view, extras)
