"""All that a player may know."""

from typing import Any

import numpy as np

from hilo.arrays import Array
from hilo.inputs import InputError
from hilo.rules import Rules


class _Field:
    """Copied from the board when first read: a player pays for what it uses, and harms nothing."""

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, view: "View | None", owner: type) -> Array:
        if view is None:
            return self  # type: ignore[return-value]
        if view._board is None:
            raise InputError(f"Play has moved on. Read view.{self.name} before you answer.")
        array = getattr(view._board, self.name)
        if not view._trusted:
            array = array.astype(bool if array.dtype == bool else np.int32)
        vars(view)[self.name] = array
        return array


class View:
    """What a player sees of a whole batch of games, with the games on the last axis.

    (piles, games): `tops` (values 2–14, or 15 for a joker), `top_suits` (0–3, or −1), `lengths`,
        `open`, and `above`, `below` and `ties`, which count the cards in the deck against each top
        card. A joker is both above and below any card, and any card both above and below a joker.
    (games,): `seat` (from 1), `streak`, `misses_in_a_row`, and `jokers`, those in the deck.
    (ranks, suits, games): `unseen`, the other cards in the deck.
    (seats, games): `sips`, drunk so far.
    (cards, games): `history`, the values turned since the last shuffle, oldest first.
    `streak` is the right calls in this turn, so it is always 0 in Beat the Deck.
    Also `rules`, and `random`, a generator apart from the deck's.
    """

    tops = _Field()
    top_suits = _Field()
    lengths = _Field()
    open = _Field()
    above = _Field()
    below = _Field()
    ties = _Field()
    seat = _Field()
    streak = _Field()
    misses_in_a_row = _Field()
    jokers = _Field()
    unseen = _Field()
    sips = _Field()
    history = _Field()

    def __init__(
        self, board: Any, random: np.random.Generator, asked: Array, trusted: bool
    ) -> None:
        self.rules: Rules = board.rules
        self.random = random
        self.asked = asked if trusted else asked.copy()  # the games in which the answer counts
        self._board = board  # holds no card that has not been turned
        self._trusted = trusted

    def __enter__(self) -> "View":
        return self

    def __exit__(self, *_: object) -> None:
        self._board = None  # otherwise a field first read after this would show a later turn
