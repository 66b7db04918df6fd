"""A plan is a run before it is played: everything that decides its rows, checked.

Its games are numbered from 0, and are played in *batches*: the games that the engine steps through
together. Two batches make a *part*, which is one worker's task, and one file of each table on disk.
In a plan of evenings, all of this goes for evenings in place of games.
"""

import secrets
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd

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
from hilo.rules import Rules, require_rules
from hilo.runs.batches import batch_size, keep_freed_memory_for_reuse
from hilo.runs.tables import Batch, to_tables

MAX_GAMES = 2_000_000_000
MAX_CALLS = 10_000
MAX_SEED = 2**128 - 1
MAX_MEMORY = 5_000_000_000  # bytes
_SAMPLE_GAMES = 64  # enough to estimate the size of the tables


@dataclass(frozen=True)
class Plan:
    """Make one with `Plan.games`, `Plan.dealt` or `Plan.evenings`, which check their arguments."""

    rules: Rules
    players: tuple[Player, ...]  # one for each seat
    seed: int
    count: int  # of games or evenings
    calls: int | None = None  # in each evening, or None for single games
    trace: bool = False
    # The deals that the user wrote out, shaped (cards, games), or None to shuffle from the seed.
    deals: Array | None = field(default=None, compare=False)
    bare_ranks: bool = False  # whether some of their cards were written without a suit

    @classmethod
    def games(
        cls,
        rules: Rules,
        table: Iterable[str | Player],
        games: int,
        seed: int | None,
        trace: bool = False,
    ) -> "Plan":
        games = whole_number(games, "games", 1, MAX_GAMES)
        players = seat_players(_playable(rules), table)
        return cls(rules, players, choose_seed(seed), games, trace=bool(trace))

    @classmethod
    def dealt(
        cls,
        rules: Rules,
        table: Iterable[str | Player],
        deals: Iterable[str],
        seed: int | None,
        trace: bool = False,
    ) -> "Plan":
        players = seat_players(_playable(rules), table)
        decks, bare_ranks = read_deals(rules, deals)
        return cls(
            rules,
            players,
            choose_seed(seed),
            count=decks.shape[1],
            trace=bool(trace),
            deals=decks,
            bare_ranks=bare_ranks,
        )

    @classmethod
    def evenings(
        cls,
        rules: Rules,
        table: Iterable[str | Player],
        evenings: int,
        calls: int,
        seed: int | None,
        trace: bool = False,
    ) -> "Plan":
        evenings = whole_number(evenings, "evenings", 1, MAX_GAMES)
        calls = whole_number(calls, "calls", 1, MAX_CALLS)
        players = seat_players(_playable(rules), table)
        return cls(rules, players, choose_seed(seed), evenings, calls, bool(trace))

    @property
    def name(self) -> str:
        """A few words about the plan, with which its files in the cache are labelled."""
        kinds_of_player = " ".join(dict.fromkeys(player.name for player in self.players))
        return f"{self.rules.name} {len(self.players)} {kinds_of_player} {self.count} {self.unit}"

    @property
    def unit(self) -> str:
        return "evenings" if self.calls else "games"

    @property
    def table_names(self) -> list[str]:
        if self.calls:
            return ["seats", "drinks"] if self.trace else ["seats"]
        always = ["games", "seats", "piles"]
        return [*always, "calls", "drinks"] if self.trace else always

    @property
    def memory(self) -> int:
        """About how many bytes the tables will take, going by a few games of casual players."""
        sample = replace(self, players=(CASUAL,) * len(self.players), deals=None)
        if self.calls and not self.trace:
            sample = replace(sample, calls=1)  # `seats` has the same size after any number of calls
        games = min(_SAMPLE_GAMES, sample.batch_size)
        tables = sample.play_tables(range(games)).values()
        sample_bytes = sum(table[column].nbytes for table in tables for column in table)
        return self.count * sample_bytes // games

    @property
    def batch_size(self) -> int:
        return batch_size(self.rules, len(self.players), self.calls, self.trace)

    @property
    def part_size(self) -> int:
        """The games in a part. It ignores the workers, so they change neither rows nor files."""
        return 2 * self.batch_size

    @property
    def parts(self) -> list[range]:
        """The numbers of the games in each part."""
        return _split(range(self.count), self.part_size)

    def batches(self, games: range) -> list[range]:
        return _split(games, self.batch_size)

    def play(self, games: range) -> list[Batch]:
        """Play these games, and return the engine's columns for each batch."""
        record = record_evenings if self.calls else record_games
        played = []
        for batch in self.batches(games):
            board, steps = self.start(batch)
            played.append(record(board, steps, batch, self.trace))
        return played

    def as_tables(self, played: list[Batch], games: range) -> dict[str, pd.DataFrame]:
        """What `play` returned for these games, as DataFrames. It empties `played`."""
        id_column = "evening" if self.calls else "game"
        return to_tables(played, id_column, games, [player.name for player in self.players])

    def play_tables(self, games: range) -> dict[str, pd.DataFrame]:
        return self.as_tables(self.play(games), games)

    def play_scores(self, games: range) -> dict[str, Array]:
        """Play for the scores in `seats` alone, which is quicker. Each is shaped (seats, games)."""
        played = []
        for batch in self.batches(games):
            board, steps = self.start(batch)
            for _ in steps:  # each step updates the board's tally
                pass
            played.append(board.tally.columns())
        return {
            name: np.concatenate([scores[name] for scores in played], axis=1, dtype=np.int32)
            for name in played[0]
        }

    def start(self, batch: range) -> tuple[Board, Iterator[Step]]:
        """Hand one batch to the engine. Iterating over the steps plays it out on the board."""
        keep_freed_memory_for_reuse()
        if self.calls:
            return start_evenings(self.rules, self.players, self.calls, self.seed, batch)
        decks, knows_suits = self.decks(batch), not self.bare_ranks
        return start_games(self.rules, self.players, decks, self.seed, batch, knows_suits)

    def decks(self, games: range) -> Array:
        """The deals of these games, shaped (cards, games)."""
        if self.deals is None:
            return shuffled(full_deck(self.rules), self.seed, games)
        return self.deals[:, games.start : games.stop].copy()


def choose_seed(seed: int | None) -> int:
    """The seed that was given, checked, or else a random one."""
    return secrets.randbits(32) if seed is None else whole_number(seed, "seed", 0, MAX_SEED)


def _playable(rules: Rules) -> Rules:
    require_rules(rules).require_playable()
    return rules


def _split(games: range, size: int) -> list[range]:
    return [games[start : start + size] for start in range(0, len(games), size)]
