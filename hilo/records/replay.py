"""The engine plays a record's games again, to find what lay on the table at each call."""

import dataclasses
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from hilo.arrays import Array
from hilo.cards import NO_SUIT, pack
from hilo.engine.board import Board
from hilo.engine.play import play
from hilo.engine.seating import Call, Seating
from hilo.engine.tally import Tally
from hilo.records.faults import Faults
from hilo.records.games import Entry, Game
from hilo.rules import LOWEST, HouseRule, Rules

_GAMES_AT_ONCE = 2_000


class Position(NamedTuple):
    """The table just before some calls, each in another game and all as deep into the deck."""

    tops: Array  # (calls, piles)
    lengths: Array  # (calls, piles), with 0 for a closed pile
    deck: Array  # (calls, values): the cards left of each rank, and then the jokers
    cards_left: int


class Replayed(NamedTuple):
    numbers: Array  # each call's place among all the record's calls, from 0
    position: Position
    right: Array
    sips: Array


def replay(rules: Rules, games: list[Game], faults: Faults) -> list[Replayed]:
    """Every call of the games, in no fixed order. What could not have happened goes to `faults`."""
    rules = _with_only_right_and_cost(rules)
    first_calls = np.cumsum([0, *(len(game.calls) for game in games)])
    # A batch runs for as long as its longest game, so games of like length go together.
    by_length = sorted(range(len(games)), key=lambda number: len(games[number].entries))
    replayed: list[Replayed] = []
    for start in range(0, len(games), _GAMES_AT_ONCE):
        batch = by_length[start : start + _GAMES_AT_ONCE]
        replayed += _replay_batch(rules, [games[n] for n in batch], first_calls[batch], faults)
    return replayed


def _replay_batch(
    rules: Rules, games: list[Game], first_calls: Array, faults: Faults
) -> Iterator[Replayed]:
    values = np.full((rules.cards, len(games)), LOWEST)  # nobody calls on the cards that pad a game
    for number, game in enumerate(games):
        values[: len(game.entries), number] = [entry.card.value for entry in game.entries]
    deck = pack(values, 0)

    board = Board(
        rules, Tally(rules, seats=1, games=len(games)), knows_suits=False, knows_seats=False
    )
    board.deal(deck[: rules.piles], np.ones(len(games), bool))
    board.remember(deck[: rules.piles])
    script = _Script(board, games, faults)
    steps = play(board, script, deck, board.filled(rules.piles), script.calls_left)
    while script.read_next_cards():
        tops, lengths = board.tops.T, board.lengths.T.copy()
        left = np.vstack([board.unseen.sum(axis=1), board.jokers]).T
        cards_left = board.cards_left

        step = next(steps)  # the engine turns those cards
        called = step.called
        if called.any():
            numbers = first_calls + board.tally.total("calls") - 1
            position = Position(tops[called], lengths[called], left[called], cards_left)
            sips = step.cost * step.miss
            yield Replayed(numbers[called], position, step.right[called], sips[called])


class _Script(Seating):
    """Takes the players' place in the engine, and makes the calls that the record shows."""

    def __init__(self, board: Board, games: list[Game], faults: Faults) -> None:
        super().__init__(players=[], board=board, seed=0, games=range(len(games)))
        self.faults = faults
        self.unfinished = dict(enumerate(games))
        self.next_cards: dict[int, Entry] = {}
        # The engine counts these down, and makes no more calls in a game that has reached 0.
        self.calls_left = np.array([len(game.calls) for game in games], np.int16)

    def read_next_cards(self) -> bool:
        """Find each game's next card, and say whether any has one. A game stops at a fault."""
        self.next_cards = {}
        for number, game in self.unfinished.items():
            if len(game.entries) > self.board.turned:
                entry = game.entries[self.board.turned]
                if problem := self._problem_with(entry, number):
                    self.faults.add(entry.row, problem)
                    self.calls_left[number] = 0
                else:
                    self.next_cards[number] = entry
        self.unfinished = {number: self.unfinished[number] for number in self.next_cards}
        return bool(self.next_cards)

    def call(self, asked: Array) -> Call:
        piles, words = self.board.filled(0), np.full(self.board.games, "", object)
        for number, entry in self.next_cards.items():
            if entry.called:
                piles[number], words[number] = entry.pile, entry.called
        return Call(piles, words == "higher", words == "same", self.board.filled(NO_SUIT))

    def _problem_with(self, entry: Entry, game: int) -> str | None:
        """Why this card cannot come next in this game, if it cannot."""
        lengths, to_start = self.board.lengths[:, game], self.board.gap[game]
        if to_start:
            if entry.called:
                return "After a miss the next card starts a new pile. Give it a row with no call."
            if entry.pile not in (None, to_start):
                return f"This card starts pile {to_start}, not pile {entry.pile}."
        elif not lengths.any():
            return "Every pile is closed, so this game is over. Give the next a new label."
        elif not entry.called or entry.pile is None:
            return "Every pile has been started, so this card is one too many, or needs a call."
        elif lengths[entry.pile - 1] == 0:
            open_piles = ", ".join(map(str, np.flatnonzero(lengths) + 1))
            return f"Pile {entry.pile} is closed. These are open: {open_piles}."
        return None


def _with_only_right_and_cost(rules: Rules) -> Rules:
    """A review counts misses alone, so it never asks an own rule's `gift` or `everyone`."""
    own_rules = tuple(
        HouseRule(rule.name, right=rule.right, cost=rule.cost)
        for rule in rules.own_rules
        if "right" in rule.parts or "cost" in rule.parts
    )
    return dataclasses.replace(rules, own_rules=own_rules)
