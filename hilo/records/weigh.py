"""Weighs every choice that was open at a call, by judging it on each card that might have come."""

import numpy as np

from hilo.arrays import Array
from hilo.engine.judge import Attempt, judge
from hilo.records.replay import Position
from hilo.rules import JOKER, LOWEST, Rules


def calls_allowed(rules: Rules) -> list[str]:
    """In the order in which equally good calls are taken (R19)."""
    return ["higher", "lower", "same"] if rules.same_call else ["higher", "lower"]


def weigh(rules: Rules, position: Position) -> tuple[Array, Array]:
    """Each choice's chance of being right, and the sips that it costs on average.

    Both are shaped (calls, piles, calls allowed), and are NaN on a closed pile.
    """
    # Every array below has the axes (call, pile, word called, value of the next card).
    tops, lengths = position.tops[:, :, None, None], position.lengths[:, :, None, None]
    words = np.array(calls_allowed(rules))[None, None, :, None]
    values = np.array([*range(LOWEST, LOWEST + rules.ranks), JOKER], np.int8)
    copies = position.deck[:, None, None, :]
    shape = np.broadcast_shapes(tops.shape, words.shape, values.shape)

    def flat(array: Array) -> Array:
        """`judge` takes each of these cases for a game of its own."""
        return np.broadcast_to(array, shape).ravel()

    def mean_over_the_deck(outcomes: Array) -> Array:
        means = (outcomes.reshape(shape) * copies).sum(axis=-1) / position.cards_left
        return np.where(lengths[..., 0] > 0, means, np.nan)

    attempt = Attempt(
        called=flat((lengths > 0) & (copies > 0)),
        higher=flat(words == "higher"),
        same=flat(words == "same"),
        top=flat(tops),
        card=flat(values),
        length=flat(lengths + 1),
        cards_left=position.cards_left - 1,
    )
    verdict = judge(rules, attempt)
    return mean_over_the_deck(verdict.right), mean_over_the_deck(verdict.sips)
