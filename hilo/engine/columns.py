"""The steps of play as the columns of tables. In a column, -1 stands for a missing value."""

import numpy as np

from hilo.arrays import Array, ones
from hilo.engine.board import Board
from hilo.engine.play import Step
from hilo.engine.tally import CAUSES

Columns = dict[str, Array]

ENDINGS = ("miss", "deck", "open", "cleared")
MISS, DECK, OPEN, CLEARED = np.arange(len(ENDINGS), dtype=np.int8)


def seat_rows(scores: Columns) -> Columns:
    """A row for each seat of each game, which needs no ids to say whose it is."""
    return {name: np.stack(list(score), axis=1).ravel() for name, score in scores.items()}


class RowCollector:
    """Collects rows as they happen, at most one for each game at a time."""

    def __init__(self, board: Board, games: range, unit: str = "game") -> None:
        self.board, self.games, self.unit = board, games, unit
        self.counts = np.zeros(len(games), np.int32)  # of each game's rows
        self.pieces: list[tuple[Array, dict[str, Array | np.generic]]] = []

    def add(self, where: Array, **columns: Array | np.generic) -> None:
        games = where.nonzero()[0]
        self.counts += where
        piece = {name: c.take(games) if c.ndim else c for name, c in columns.items()}
        self.pieces.append((games.astype(np.min_scalar_type(len(self.games))), piece))

    def in_order(self) -> Columns:
        """By game, and then as they happened. Each row goes straight to its place, with no sort."""
        numbers = np.arange(self.games.start, self.games.stop, dtype=np.int32).repeat(self.counts)
        rows = {
            name: np.empty(len(numbers), np.result_type(*{p[name].dtype for _, p in self.pieces}))
            for name in self.pieces[0][1]
        }
        next_row = self.counts.cumsum() - self.counts
        for narrow, piece in self.pieces:
            games = narrow.astype(np.intp)
            places = next_row.take(games)
            next_row[games] = places + 1
            for name, column in piece.items():
                rows[name][places] = column
        return {self.unit: numbers} | rows


class PileRows(RowCollector):
    def record(self, step: Step) -> None:
        # A pile that ends without a miss is drunk if the deck ran out, and otherwise was cleared.
        unmissed = ones(~step.miss)
        drinker = step.seat if step.ran_out else step.seat * ones(step.miss) - unmissed  # or -1
        self.add(
            step.ended,
            length=step.length,
            ended=(DECK if step.ran_out else CLEARED) * unmissed,  # MISS is 0
            tie=step.tie & step.miss,
            seat=drinker,
            sips=step.cost,
        )

    def record_open(self) -> None:
        nobody, nothing = np.int8(-1), np.int8(0)
        for length in self.board.lengths:
            self.add(
                length > 0, length=length, ended=OPEN, tie=np.False_, seat=nobody, sips=nothing
            )


class CallRows(RowCollector):
    def record(self, step: Step) -> None:
        self.add(
            step.called,
            call=self.board.tally.total("calls"),
            seat=step.seat,
            pile=step.pile,
            top=step.top,
            higher=step.call.higher,
            card=step.card,
            right=step.right,
            length=step.length,
            cards_left=self.board.dtype.type(self.board.cards_left),
            same=step.call.same,
        )


class DrinkRows(RowCollector):
    def record(self, step: Step) -> None:
        call = self.board.tally.total("calls")
        for drink in step.drinks:
            cause, amount = np.int8(CAUSES.index(drink.cause)), drink.amount
            self.add(amount > 0, call=call, seat=drink.seat, cause=cause, sips=amount)

    def in_order(self) -> Columns:
        rows = super().in_order()
        if CAUSES.index("post") in rows["cause"]:
            rows = self._all_round(rows)
        shot = rows["cause"] == CAUSES.index("shot")
        return rows | {"sips": rows["sips"] * ones(~shot), "shots": ones(shot)}

    def _all_round(self, rows: Columns) -> Columns:
        """Sips all round were kept as one row, which becomes a row for each seat."""
        post, seats = CAUSES.index("post"), self.board.tally.seat_numbers.ravel()
        all_round = rows["cause"] == post
        copies = np.where(all_round, len(seats), 1)
        rows = {name: column.repeat(copies) for name, column in rows.items()}
        rows["seat"][rows["cause"] == post] = np.tile(seats, all_round.sum())
        return rows
