"""A run before it is played: everything that decides its rows, checked."""

import hashlib
import secrets
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd

from hilo import engine
from hilo.arrays import Array
from hilo.cards import full_deck
from hilo.engine.board import Board
from hilo.engine.evenings import record_evenings, start_evenings
from hilo.engine.games import record_games, start_games
from hilo.engine.play import Step
from hilo.engine.shuffle import shuffled
from hilo.inputs import whole_number
from hilo.notation import read_deals
from hilo.players import CASUAL, Player, seat_players
from hilo.rules import PLAIN, PROHIBITED, SETTINGS, Rules, require_rules
from hilo.runs.batches import batch_size
from hilo.runs.tables import Batch, to_frames

MAX_GAMES, MAX_CALLS, MAX_SEED = 2_000_000_000, 10_000, 2**128 - 1
MAX_MEMORY = 5_000_000_000
SAMPLE = 64  # games that show how large the tables will be

Seats = Iterable[str | Player]


@dataclass(frozen=True)
class Plan:
    rules: Rules
    table: tuple[Player, ...]
    seed: int
    count: int
    calls: int | None = None  # set for evenings
    trace: bool = False
    deals: Array | None = field(default=None, compare=False)
    bare_ranks: bool = False  # some of the deals' cards were typed without their suits

    @classmethod
    def games(
        cls, rules: Rules, table: Seats, games: int, seed: int | None, trace: bool = False
    ) -> "Plan":
        games = whole_number(games, "games", 1, MAX_GAMES)
        return cls(rules, _seated(rules, table), check_seed(seed), games, trace=bool(trace))

    @classmethod
    def dealt(
        cls, rules: Rules, table: Seats, deals: Iterable[str], seed: int | None, trace: bool
    ) -> "Plan":
        players, (decks, bare_ranks) = _seated(rules, table), read_deals(rules, deals)
        seed, games = check_seed(seed), decks.shape[1]
        return cls(rules, players, seed, games, None, bool(trace), decks, bare_ranks)

    @classmethod
    def evenings(
        cls,
        rules: Rules,
        table: Seats,
        evenings: int,
        calls: int,
        seed: int | None,
        trace: bool = False,
    ) -> "Plan":
        evenings = whole_number(evenings, "evenings", 1, MAX_GAMES)
        calls = whole_number(calls, "calls", 1, MAX_CALLS)
        return cls(rules, _seated(rules, table), check_seed(seed), evenings, calls, bool(trace))

    @property
    def tables(self) -> list[str]:
        if self.calls:
            return ["seats", "drinks"] if self.trace else ["seats"]
        return ["games", "seats", "piles", *(["calls", "drinks"] if self.trace else [])]

    @property
    def batch_size(self) -> int:
        return batch_size(self.rules, len(self.table), self.calls, self.trace)

    @property
    def part_size(self) -> int:
        """Games in a file, or in a worker's task. It never depends on the workers."""
        return 2 * self.batch_size

    @property
    def parts(self) -> list[range]:
        return _split(range(self.count), self.part_size)

    @property
    def memory(self) -> int:
        """About how many bytes the tables take, going by a few games of casual players."""
        calls = self.calls if self.trace else self.calls and 1  # only a trace grows with the calls
        sample = replace(self, table=(CASUAL,) * len(self.table), calls=calls, deals=None)
        games = range(min(SAMPLE, sample.batch_size))
        columns = (column for frame in sample.frames(games).values() for _, column in frame.items())
        return self.count * sum(column.nbytes for column in columns) // len(games)

    @property
    def unit(self) -> str:
        return "evenings" if self.calls else "games"

    def play(self, part: range) -> list[Batch]:
        """The tables of these games or evenings, a batch at a time."""
        record = record_evenings if self.calls else record_games
        return [record(*self.start(games), games, self.trace) for games in self.batches(part)]

    def frames(self, part: range, batches: list[Batch] | None = None) -> dict[str, pd.DataFrame]:
        """Those tables as DataFrames, from the `batches` if they have been played already."""
        names = [player.name for player in self.table]
        return to_frames(batches or self.play(part), self.unit.removesuffix("s"), part, names)

    def seat_scores(self, part: range) -> dict[str, Array]:
        """The lean way to play: only the scores in `seats`, each shaped (seats, games)."""
        batches = []
        for games in self.batches(part):
            board, steps = self.start(games)
            for _ in steps:
                pass
            batches.append(board.tally.columns())
        return {
            name: np.concatenate([batch[name] for batch in batches], axis=1, dtype=np.int32)
            for name in batches[0]
        }

    def start(self, games: range) -> tuple[Board, Iterator[Step]]:
        """A board for these games or evenings, and the steps that play them out on it."""
        if self.calls:
            return start_evenings(self.rules, self.table, self.calls, self.seed, games)
        deck, knows_suits = self.decks(games), not self.bare_ranks
        return start_games(self.rules, self.table, deck, self.seed, games, knows_suits)

    def decks(self, games: range) -> Array:
        """The deals of these games, shaped (cards, games)."""
        if self.deals is None:
            return shuffled(full_deck(self.rules), self.seed, games)
        return self.deals[:, games.start : games.stop].copy()

    def batches(self, part: range) -> list[range]:
        # Once it has freed a block this large, glibc keeps as much in hand (see mallopt(3)).
        # Otherwise it hands a player's temporary arrays back to the system at every card.
        np.empty(30_000_000, np.uint8)
        return _split(part, self.batch_size)

    def describe(self) -> dict[str, Any]:
        """The plan as plain values. If every player has a recipe, these decide the rows."""
        rules = self.rules
        settings = {  # a run that does not use a table rule has the identity that it always had
            key: value
            for key, value in rules.settings.items()
            if not SETTINGS[key].table_rule or value != SETTINGS[key].default
        }
        deals = None if self.deals is None else hashlib.sha256(self.deals.tobytes()).hexdigest()
        counts = {self.unit: self.count} | ({"calls": self.calls} if self.calls else {})
        return {
            "engine": engine.VERSION,
            "rules": {"game": rules.game, **settings, PROHIBITED: rules.right_call_clears},
            "table": [player.name for player in self.table],
            "recipes": [player.recipe for player in self.table],
            "seed": self.seed,
            **counts,
            "tables": self.tables,
            "deals": deals,
        }


def described_rules(description: dict[str, Any]) -> Rules:
    settings = dict(description["rules"])
    rules, exhibit = PLAIN[settings.pop("game")], settings.pop(PROHIBITED)
    rules = rules.replace(**settings)
    return rules.house(PROHIBITED, allow_prohibited=True) if exhibit else rules


def check_seed(seed: int | None) -> int:
    return secrets.randbits(32) if seed is None else whole_number(seed, "seed", 0, MAX_SEED)


def _seated(rules: Rules, table: Seats) -> tuple[Player, ...]:
    return seat_players(require_rules(rules), table)


def _split(games: range, size: int) -> list[range]:
    return [games[start : start + size] for start in range(0, len(games), size)]
