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


def replay(rules: Rules, games: list[Game], faults: Faults) -> Iterator[Replayed]:
    """Every call of the games, in no fixed order. What could not have happened goes to `faults`."""
    rules = _without_gifts_or_rounds(rules)
    first_calls = np.cumsum([0, *(len(game.calls) for game in games)])
    # A batch runs for as long as its longest game, so games of like length go together.
    by_length = sorted(range(len(games)), key=lambda number: len(games[number].entries))
    for start in range(0, len(games), _GAMES_AT_ONCE):
        batch = by_length[start : start + _GAMES_AT_ONCE]
        yield from _replay_batch(rules, [games[n] for n in batch], first_calls[batch], faults)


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
    script.read_next_cards()
    for step in play(board, script, deck, board.filled(rules.piles), script.calls_left):
        called = step.called
        if called.any():
            numbers = first_calls + board.tally.total("calls") - 1
            sips = step.cost * step.miss
            yield Replayed(numbers[called], script.position, step.right[called], sips[called])
        script.read_next_cards()
        if not script.next_cards:
            break


class _Script(Seating):
    """Takes the players' place in the engine, and makes the calls that the record shows."""

    def __init__(self, board: Board, games: list[Game], faults: Faults) -> None:
        super().__init__(players=[], board=board, seed=0, games=range(len(games)))
        self.faults = faults
        self.unfinished = {number: game.entries for number, game in enumerate(games)}
        self.calls_left = np.zeros(len(games), np.int16)

    def read_next_cards(self) -> None:
        """Find each game's next card. A game stops at its last, or at one that has no place."""
        self.next_cards: dict[int, Entry] = {}
        self.calls_left.fill(0)
        for number, entries in self.unfinished.items():
            if len(entries) > self.board.turned:
                entry = entries[self.board.turned]
                if problem := self._problem_with(entry, number):
                    self.faults.add(entry.row, problem)
                else:
                    self.next_cards[number] = entry
                    self.calls_left[number] = 1
        self.unfinished = {number: self.unfinished[number] for number in self.next_cards}

    def call(self, asked: Array) -> Call:
        board = self.board
        self.position = Position(
            tops=board.tops.T[asked],
            lengths=board.lengths.T[asked],
            deck=np.vstack([board.unseen.sum(axis=1), board.jokers]).T[asked],
            cards_left=board.cards_left,
        )
        piles, words = board.filled(0), np.full(board.games, "", object)
        for number, entry in self.next_cards.items():
            if entry.called:
                piles[number], words[number] = entry.pile, entry.called
        return Call(piles, words == "higher", words == "same", board.filled(NO_SUIT))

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
            return "There is no pile for this card to start, so it needs a call."
        elif lengths[entry.pile - 1] == 0:
            open_piles = ", ".join(map(str, np.flatnonzero(lengths) + 1))
            return f"Pile {entry.pile} is closed. These are open: {open_piles}."
        return None


def _without_gifts_or_rounds(rules: Rules) -> Rules:
    """A review counts misses alone, so it never asks an own rule's `gift` or `everyone`."""
    own_rules = tuple(
        HouseRule(rule.name, right=rule.right, cost=rule.cost)
        for rule in rules.own_rules
        if "right" in rule.parts or "cost" in rule.parts
    )
    return dataclasses.replace(rules, own_rules=own_rules)
