"""A record of real games as tables: its calls, and the choices that were open at each."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from hilo.arrays import Array
from hilo.cards import faces
from hilo.inputs import InputError
from hilo.records.faults import Faults
from hilo.records.games import Game, read_games
from hilo.records.replay import Replayed, replay
from hilo.records.sheet import Record, read_rows
from hilo.records.weigh import calls_allowed, weigh
from hilo.rules import Rules, require_rules

MAX_CHOICES = 5_000_000
_REVIEW_COLUMNS = {
    "game": str,
    "call": int,
    "player": str,
    "pile": int,
    "top": str,
    "called": str,
    "card": str,
    "right": bool,
    "sips": int,
    "chance": float,
    "expected_sips": float,
    "best_pile": int,
    "best_call": str,
    "best_chance": float,
}
_CHOICES_COLUMNS = {
    "game": str,
    "call": int,
    "player": str,
    "pile": int,
    "top": int,
    "length": int,
    "called": str,
    "chance": float,
    "chosen": bool,
}


def review(rules: Rules, record: Record) -> pd.DataFrame:
    """Weigh each call in a record of real games, which is a CSV file's path or a DataFrame.

    The record has a row for each card turned, under game, player, pile, call and card. A row
    without a call starts piles. The result has a row for each call, for `measures.scorecard`:

    game, call, player, pile, top, called, card, right: what happened.
    sips: what a miss cost the caller, or 0.
    chance, expected_sips: the chance of a right call, and the mean of `sips`, over the cards left.
    best_pile, best_call, best_chance: the call that was likeliest to be right, and its chance.
    """
    calls, replayed = _read(rules, record)
    pieces = [_reviewed(rules, calls, some) for some in replayed]
    return _in_record_order(pieces, _REVIEW_COLUMNS)


def choices(rules: Rules, record: Record) -> pd.DataFrame:
    """Every choice that was open at each call of a record. It takes what `review` takes.

    The rows of one call are in the order of pile, and then higher, lower and same:

    game, call, player: as in `review`.
    pile, top, length: the pile, its top card as a value, and its cards before the call.
    called, chance: the call as a word, and its chance of being right.
    chosen: true for the choice that was made.
    """
    calls, replayed = _read(rules, record)
    open_piles = sum(np.count_nonzero(some.position.lengths) for some in replayed)
    count = open_piles * len(calls_allowed(rules))
    if count > MAX_CHOICES:
        raise InputError(
            f"This record has {count:,} choices, and the most that can be listed is "
            f"{MAX_CHOICES:,}. Split it by games."
        )
    pieces = [_open_choices(rules, calls, some) for some in replayed]
    return _in_record_order(pieces, _CHOICES_COLUMNS)


def _read(rules: Rules, record: Record) -> tuple[pd.DataFrame, list[Replayed]]:
    """The record's calls as it gives them, and the table as it stood at each."""
    require_rules(rules).require_playable()
    if rules.wrong_suit == "miss":
        raise InputError('A record has no suits called, so wrong_suit="miss" cannot be reviewed.')
    faults = Faults()
    games = read_games(rules, read_rows(record), faults)
    replayed = replay(rules, games, faults)
    faults.raise_if_any()
    columns = ["game", "call", "player", "pile", "called", "card"]
    return pd.DataFrame(_recorded_calls(rules, games), columns=columns), replayed


def _recorded_calls(rules: Rules, games: list[Game]) -> Iterator[tuple[object, ...]]:
    face = faces(rules)
    for game in games:
        for number, entry in enumerate(game.calls, 1):
            yield game.label, number, entry.player, entry.pile, entry.called, face[entry.card.value]


def _reviewed(rules: Rules, calls: pd.DataFrame, replayed: Replayed) -> pd.DataFrame:
    made, words = calls.iloc[replayed.numbers], pd.Index(calls_allowed(rules))
    chances, expected_sips = weigh(rules, replayed.position)
    each = np.arange(len(made))
    pile, word = made.pile.to_numpy() - 1, words.get_indexer(made.called)
    best_pile, best_word = _likeliest(chances)
    face = faces(rules)
    return made.assign(
        top=[face[value] for value in replayed.position.tops[each, pile]],
        right=replayed.right,
        sips=replayed.sips,
        chance=chances[each, pile, word],
        expected_sips=expected_sips[each, pile, word],
        best_pile=best_pile + 1,
        best_call=words[best_word],
        best_chance=chances[each, best_pile, best_word],
    )


def _likeliest(chances: Array) -> tuple[Array, Array]:
    """The pile and the word of each call's best choice. Among equals it is the first."""
    calls, _, words = chances.shape
    return np.divmod(np.nanargmax(chances.reshape(calls, -1), axis=1), words)


def _open_choices(rules: Rules, calls: pd.DataFrame, replayed: Replayed) -> pd.DataFrame:
    chances, _ = weigh(rules, replayed.position)
    rows, piles, word_numbers = np.nonzero(~np.isnan(chances))  # one of each for every choice
    made = calls.iloc[replayed.numbers[rows]]
    words = pd.Index(calls_allowed(rules))[word_numbers]
    return made.assign(
        chosen=(made.pile == piles + 1) & (made.called == words),
        pile=piles + 1,
        top=replayed.position.tops[rows, piles],
        length=replayed.position.lengths[rows, piles],
        called=words,
        chance=chances[rows, piles, word_numbers],
    )


def _in_record_order(pieces: list[pd.DataFrame], columns: dict[str, type]) -> pd.DataFrame:
    """The pieces as one table. Their index is each call's place in the record."""
    table = pd.concat(pieces) if pieces else pd.DataFrame(columns=list(columns))
    return table[list(columns)].sort_index(kind="stable", ignore_index=True).astype(columns)
