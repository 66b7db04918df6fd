"""The one place that judges a call and prices a miss. Play and review both call `judge`."""

from typing import NamedTuple

import numpy as np

from hilo.arrays import Array, ones
from hilo.cards import NO_SUIT
from hilo.engine import own_rules
from hilo.rules import JOKER, Rules


class Attempt(NamedTuple):
    """A call and the card that it turned, in each game. `hilo.Turn` explains the fields."""

    called: Array  # false where a game made no call, and the other fields mean nothing
    higher: Array
    same: Array
    top: Array
    card: Array
    length: Array
    cards_left: int
    # These are None where no rule needs them, or where they are not known, as in a record.
    named_suit: Array | None = None
    top_suit: Array | None = None
    suit: Array | None = None
    rights_in_a_row: Array | None = None


class Verdict(NamedTuple):
    tie: Array
    right: Array
    miss: Array
    right_suit: Array
    wrong_suit: Array  # the suit named was wrong, and that made the call a miss (R18)
    sips: Array  # what the miss costs the caller, or 0
    facts: own_rules.Facts  # the turn, as the `gift` and `everyone` parts of own rules see it


def judge(rules: Rules, attempt: Attempt) -> Verdict:
    """The settings speak first, and then the user's own rules in the order added (R23)."""
    called = attempt.called
    tie = called & is_tie(attempt.top, attempt.card)
    right_suit, wrong_suit = _judge_suit(rules, attempt)
    right = called & _rank_is_right(rules, attempt, tie) & ~wrong_suit
    cost = attempt.length if rules.missed_card_counts else attempt.length - 1  # R1, R15

    facts = attempt._asdict() | {"tie": tie, "right": right, "cost": cost}
    for rule in rules.own_rules_with("right"):
        facts["right"] = own_rules.ask(rule, "right", facts, called)
    right = facts["right"]
    miss = called & ~right
    for rule in rules.own_rules_with("cost"):
        where_missed = own_rules.ask(rule, "cost", facts, miss)
        facts["cost"] = where_missed + cost * ones(~miss)  # a right call keeps the starting cost

    sips = capped(rules, facts["cost"]) * ones(miss)
    if rules.tie_cost > 1:  # R15
        sips = sips * (1 + np.int32(rules.tie_cost - 1) * tie)
    return Verdict(tie, right, miss, right_suit, wrong_suit & miss, sips, facts)


def is_tie(top: Array, card: Array) -> Array:
    return (card == top) & (card != JOKER)  # R21


def capped(rules: Rules, sips: Array) -> Array:
    """R15: a pile is worth no more than `max_sips`."""
    if rules.max_sips is None or rules.max_sips > np.iinfo(sips.dtype).max:
        return sips
    return np.minimum(sips, rules.max_sips)


def _rank_is_right(rules: Rules, attempt: Attempt, tie: Array) -> Array:
    right = (attempt.card > attempt.top) == attempt.higher
    right = right & ~tie if rules.ties == "miss" else right | tie  # R9
    if rules.same_call:  # R19
        right = (right & ~attempt.same) | (tie & attempt.same)
    if rules.jokers:  # R21
        right = right | (attempt.card == JOKER) | (attempt.top == JOKER)
    return right


def _judge_suit(rules: Rules, attempt: Attempt) -> tuple[Array, Array]:
    """Where the suit named was right, and where it was wrong under rules that make that a miss."""
    if not rules.suit_bonus or attempt.suit is None:
        nowhere = np.zeros_like(attempt.called)
        return nowhere, nowhere
    judged = (attempt.named_suit != NO_SUIT) & (attempt.suit != NO_SUIT)  # R19, R21
    right = judged & (attempt.named_suit == attempt.suit)
    return right, judged & ~right & rules.suit_can_miss
