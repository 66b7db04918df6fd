"""The rules in motion: one pass through the deck. R1 to R23 are rulings: see docs/rules.md.

Starting a pile takes a step of its own, so every game in the batch is always on the same card.
"""

from collections.abc import Iterator
from functools import reduce
from typing import NamedTuple

import numpy as np

from hilo.arrays import Array, ones
from hilo.cards import suit_of, value_of
from hilo.engine import own_rules
from hilo.engine.board import Board
from hilo.engine.judge import Attempt, capped, judge
from hilo.engine.seating import Call, Seating
from hilo.engine.tally import Drink
from hilo.masks import pick, put
from hilo.rules import HIGHER


class Step(NamedTuple):
    """What one card did in each game."""

    position: int
    ran_out: bool  # it was the last card of Higher or Lower, on which the pile is drunk
    seat: Array
    called: Array  # if not, the card started a pile or this game sat the step out
    call: Call
    pile: Array  # where the card went, from 1, or 0 if this game sat the step out
    place: Array  # the same, as a mask of the piles
    card: Array  # its value
    top: Array  # the value that it covered
    length: Array
    tie: Array
    right_suit: Array
    wrong_suit: Array  # and so a miss (R18)
    right: Array
    miss: Array
    ended: Array  # the pile left the table: missed, cleared, or drunk at the deck's end
    cost: Array  # what the pile cost this seat, or 0
    facts: own_rules.Facts  # the turn, as the user's own rules see it
    drinks: list[Drink]  # all that was drunk, in order


def play(
    board: Board, seating: Seating, deck: Array, first: Array, calls_left: Array
) -> Iterator[Step]:
    """Turn the deck's cards one by one, in every game at once.

    first: each game's first position in the deck. The cards before it are on the table already.
        It differs between games only after a reshuffle under Again.
    calls_left: the calls that each game may still make, as in an evening. It is counted down.
    """
    board.remember(deck[: first.min()])
    for position in range(first.min(), board.rules.cards):
        starting = board.gap > 0  # a pile has gone, and this card takes its place
        called = ~starting & (calls_left > 0) & (board.lengths.max(axis=0) > 0)
        if not (starting | called).any():
            return
        begun = first <= position
        starting, called = starting & begun, called & begun
        calls_left -= ones(called)

        step = _turn_card(board, deck[position], seating.call(called), called, starting)
        _count_call(board, step)
        step.drinks.extend(_gifts(board, seating, step))
        step.drinks.extend(_penalties(board, step))
        for drink in step.drinks:
            board.tally.add(drink)
        _discard(board, step)
        _move_on(board, seating, step)
        yield step


def _turn_card(board: Board, card: Array, call: Call, called: Array, starting: Array) -> Step:
    """Put the card on the pile that was called or that needs starting, and see what it means."""
    rules, position = board.rules, board.turned
    pile = call.pile + board.gap * ones(starting)
    place = board.pile_numbers == pile
    covered = board.turn(card, place)
    attempt = Attempt(
        called=called,
        higher=call.higher,
        same=call.same,
        named_suit=call.suit,
        top=value_of(covered),
        top_suit=suit_of(covered) if board.follows_suits else None,
        card=value_of(card),
        suit=suit_of(card) if board.follows_suits else None,
        length=pick(board.lengths, place),
        cards_left=board.cards_left,
        rights_in_a_row=board.callers_rights_in_a_row,
    )
    verdict = judge(rules, attempt)

    drunk, cost = verdict.miss, verdict.sips
    ran_out = rules.game == HIGHER and position == rules.cards - 1
    if ran_out:  # R4, R5
        drunk = pile > 0
        cost = cost + capped(rules, attempt.length) * ones(drunk & ~verdict.miss)
    return Step(
        position=position,
        ran_out=ran_out,
        seat=board.seat,
        called=called,
        call=call,
        pile=pile,
        place=place,
        card=attempt.card,
        top=attempt.top,
        length=attempt.length,
        tie=verdict.tie,
        right_suit=verdict.right_suit,
        wrong_suit=verdict.wrong_suit,
        right=verdict.right,
        miss=verdict.miss,
        ended=(drunk | verdict.right) if rules.right_call_clears else drunk,  # R7
        cost=cost,
        facts=verdict.facts,
        drinks=[],
    )


def _count_call(board: Board, step: Step) -> None:
    board.tally.count_calls(step.seat, step.called, step.miss)
    board.streak = (board.streak + ones(step.right)) * ones(~step.miss)  # R3
    board.misses_in_a_row = (board.misses_in_a_row + ones(step.miss)) * ones(~step.right)
    board.count_rights_in_a_row(step.right, step.miss)


def _gifts(board: Board, seating: Seating, step: Step) -> Iterator[Drink]:
    """Gifts go out while the pile is still there (R6, R7, R11, R23)."""
    if board.seats == 1:  # R2
        return
    rules = board.rules
    gifts = _from_own_rules(board, step, "gift")
    if rules.suit_bonus:
        gifts.append(capped(rules, step.length) * ones(step.right & step.right_suit))
    if rules.lucky_rank:
        gifts.append(ones(step.called & (step.card == rules.value_of(rules.lucky_rank))))
    if gifts:
        places = seating.gives(reduce(np.maximum, gifts) > 0)
        yield Drink("gift", _to_the_left(step.seat, places, board.seats), gifts)


def _penalties(board: Board, step: Step) -> Iterator[Drink]:
    rules = board.rules
    all_round = _from_own_rules(board, step, "everyone")
    if rules.ties == "post":  # R9, R18, R19
        all_round.append(ones(step.tie))
    if all_round:
        yield Drink("post", step.seat, all_round)  # the tables call any sips all round "post"
    if step.ran_out:
        yield Drink("miss", step.seat, [step.cost * ones(step.miss)])
        yield Drink("deck", step.seat, [step.cost * ones(~step.miss)])
    else:
        yield Drink("miss", step.seat, [step.cost])
    if rules.shot_after:  # R12, R17
        shot = board.misses_in_a_row == rules.shot_after
        board.misses_in_a_row *= ones(~shot)
        yield Drink("shot", step.seat, [ones(shot)])


def _from_own_rules(board: Board, step: Step, part: str) -> list[Array]:
    """The sips that each of the user's rules with this part pours on this call."""
    rules = board.rules.own_rules_with(part)
    return [own_rules.ask(rule, part, step.facts, step.called) for rule in rules]


def _discard(board: Board, step: Step) -> None:
    """Take away a pile that has ended, and see to the one that follows it."""
    cards, emptied = step.length * ones(step.ended), step.ended
    if board.rules.missed_card_stays and not step.ran_out:  # R16
        cards, emptied = cards - ones(step.miss), emptied & ~step.miss
    board.discard(step.place, cards)
    if not board.rules.can_be_lost:
        # In the games that turned a card, the next one starts this pile again if it was emptied.
        put(board.gap, step.pile > 0, step.pile * ones(emptied))
    elif board.rules.tie_reopens:  # R22
        board.reopen(step.tie & step.right)


def _move_on(board: Board, seating: Seating, step: Step) -> None:
    rules, moves = board.rules, step.right
    if rules.game == HIGHER:  # R3, R7
        holds_pile = (step.pile > 0) & ~step.ended
        moves = seating.passes(holds_pile & (board.streak >= rules.pass_after))
    if rules.miss_ends_turn:  # R17
        moves = moves | step.miss
    board.seat = _to_the_left(step.seat, ones(moves), board.seats)
    board.streak *= ones(~moves)


def _to_the_left(seat: Array, places: Array, seats: int) -> Array:
    moved = seat + places
    return moved - seat.dtype.type(seats) * ones(moved > seats)
