"""The engine plays a record's games again, and each call is weighed just before its card."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd

from hilo.arrays import Array
from hilo.cards import faces, pack
from hilo.engine.board import Board
from hilo.engine.masks import pick
from hilo.engine.play import is_right, is_tie, pile_cost, play
from hilo.engine.seating import Call, Seating
from hilo.engine.tally import Tally
from hilo.inputs import InputError
from hilo.players import COUNTER
from hilo.records.sheet import read_rows
from hilo.records.turns import Turn, read_games
from hilo.rules import JOKER, LOWEST, Rules, require_rules

COLUMNS = {
    **{"game": str, "call": int, "player": str, "pile": int, "top": str, "called": str},
    **{"card": str, "right": bool, "sips": int, "chance": float, "expected_sips": float},
    **{"best_pile": int, "best_call": str, "best_chance": float},
}
_GAMES_AT_ONCE = 2_000


def review(rules: Rules, record: str | Path | pd.DataFrame) -> pd.DataFrame:
    """Weigh each call in a record of real games, which is a CSV file's path or a DataFrame.

    The record has a row for each card turned, under game, player, pile, call and card. A row
    without a call starts piles. The result has a row for each call, for `measures.scorecard`:

    game, call, player, pile, top, called, card, right: what happened.
    sips: what a miss cost the caller, or 0.
    chance, expected_sips: the chance of a right call, and the mean of `sips`, over the cards left.
    best_pile, best_call, best_chance: what `counter` would have called, and its chance.
    """
    if require_rules(rules).wrong_suit == "miss":
        raise InputError('A record has no suits called, so wrong_suit="miss" cannot be reviewed.')
    games = [game for game in read_games(rules, read_rows(record)) if game]
    rows: list[tuple[object, ...]] = []
    for start in range(0, len(games), _GAMES_AT_ONCE):
        rows += _reviewed(rules, games[start : start + _GAMES_AT_ONCE])
    return pd.DataFrame(rows, columns=list(COLUMNS)).astype(COLUMNS)


def _reviewed(rules: Rules, games: list[list[Turn]]) -> Iterator[tuple[object, ...]]:
    face = faces(rules)
    values = np.full((rules.cards, len(games)), LOWEST)  # what follows a record is never read
    for number, game in enumerate(games):
        values[: len(game), number] = [turn.card.value for turn in game]
    deck, board = pack(values, 0), Board(rules, Tally(rules, 1, len(games)))
    board.deal(deck[: rules.piles], np.ones(len(games), bool))
    for game in games:
        for pile, turn in enumerate(game[: rules.piles], 1):
            _require_start(turn, pile)

    script, rows = _Script(board, games), [list[tuple[object, ...]]() for _ in games]
    for step in play(board, script, deck, board.filled(rules.piles), board.filled(rules.cards)):
        if not script.turns:
            break
        found = (step.top, step.right, step.cost * step.miss, *script.weighed)
        for number, turn in script.turns.items():
            if turn.called:
                top, *outcome = (column[number] for column in found)
                who = turn.game, len(rows[number]) + 1, turn.player, turn.pile
                rows[number].append((*who, face[top], turn.called, face[turn.card.value], *outcome))
    script.read_next(np.zeros(len(games), bool))  # every game is over, so no card may follow
    return (row for game in rows for row in game)


class _Script(Seating):
    """Makes the record's calls. Where a record has stopped, a `counter` plays on, unheeded."""

    def __init__(self, board: Board, games: list[list[Turn]]) -> None:
        super().__init__([COUNTER], board, 0, range(len(games)))
        self.games = dict(enumerate(games))

    def read_next(self, asked: Array) -> None:
        """Find each game's next card, and refuse one that the board has no place for."""
        board, is_open = self.board, self.board.open
        self.games = {n: game for n, game in self.games.items() if len(game) > board.turned}
        self.turns = {n: game[board.turned] for n, game in self.games.items()}
        for number, turn in self.turns.items():
            if gap := board.gap[number]:
                _require_start(turn, gap)
            elif not asked[number]:
                raise _refusal(
                    turn,
                    "Every pile is closed, so this game is over. Give the next a new label.",
                )
            elif not turn.called:
                raise _refusal(turn, "There is no pile for this card to start, so it needs a call.")
            elif not is_open[turn.pile - 1, number]:
                still = ", ".join(map(str, np.flatnonzero(is_open[:, number]) + 1))
                raise _refusal(turn, f"Pile {turn.pile} is closed. These are open: {still}.")

    def call(self, asked: Array) -> Call:
        self.read_next(asked)
        best = super().call(asked)
        made = Call(*(part.copy() for part in best))
        for number, turn in self.turns.items():
            if turn.called:
                made.pile[number] = turn.pile
                made.higher[number] = turn.called == "higher"
                made.same[number] = turn.called == "same"
        words = np.select([best.same, best.higher], ["same", "higher"], "lower").tolist()
        self.weighed = (*self._odds(made), best.pile, words, self._odds(best)[0])
        return made

    def _odds(self, call: Call) -> tuple[Array, Array]:
        """The chance that a call is right, and the sips to expect, by trying each card left."""
        board, rules = self.board, self.board.rules
        values = np.array([*range(LOWEST, LOWEST + rules.ranks), JOKER])[:, None]
        left = np.vstack([board.unseen.sum(axis=1), board.jokers])
        place = board.pile_numbers == call.pile
        top, length = pick(board.tops, place), pick(board.lengths, place) + 1
        miss = ~is_right(rules, call.higher, call.same, top, values)
        sips = pile_cost(rules, length, miss, is_tie(top, values)) * miss
        right_in_all, sips_in_all = (left * ~miss).sum(axis=0), (left * sips).sum(axis=0)
        return right_in_all / board.cards_left, sips_in_all / board.cards_left


def _require_start(turn: Turn, pile: int) -> None:
    if turn.called:
        raise _refusal(
            turn, "After a miss the next card starts a new pile. Give it a row with no call."
        )
    if turn.pile not in (0, pile):
        raise _refusal(turn, f"This card starts pile {pile}, not pile {turn.pile}.")


def _refusal(turn: Turn, why: str) -> InputError:
    return InputError(f"{turn.place}: {why}")
