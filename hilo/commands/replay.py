"""`hilo replay`: one game, call by call. It tells what the engine did, and decides nothing."""

from argparse import Namespace
from collections.abc import Iterator

import numpy as np

from hilo.arrays import Array
from hilo.cards import NO_SUIT, SUIT_NAMES, Card, card_name, unpack
from hilo.commands.choice import chosen
from hilo.engine.board import Board
from hilo.engine.play import Step
from hilo.inputs import InputError, read_text, whole_number
from hilo.rounding import counted
from hilo.rules import HIGHER, Rules
from hilo.runs.plan import MAX_GAMES, Plan

DRINKS = {
    "gift": "Seat {seat} is given {sips}.",
    "post": "Everyone takes a sip.",
    "miss": "Seat {seat} drinks {sips}.",
    "deck": "That was the last card, so seat {seat} drinks the pile: {sips}.",
    "shot": "Seat {seat} takes a shot.",
}


def replay(args: Namespace) -> None:
    study, rules = chosen(args)
    table = study.table if args.table is None else args.table
    if args.deal and args.number is not None:
        raise InputError(
            "--number picks one of a seed's games, so it goes with --seed, not --deal."
        )
    if args.deal:
        plan = Plan.dealt(rules, table, [read_text(args.deal)], seed=0, trace=False)
    else:
        plan = Plan.games(rules, table, games=1, seed=args.seed)
    number = whole_number(args.number or 0, "--number", 0, MAX_GAMES - 1)
    print("\n".join(narrate(plan, number)))


def narrate(plan: Plan, number: int = 0) -> list[str]:
    """The lines that tell game `number` of the plan's seed, however few games the plan has.

    The engine plays it as a batch of one game, so `[0]` picks that game out of each array.
    """
    batch = range(number, number + 1)
    board, steps = plan.start(batch)
    deal = _card_names(plan, plan.decks(batch))
    tops = _card_names(plan, board.top_cards)
    lines = _opening(plan, deal, tops)

    previous = None  # who has the next turn shows only in the next step
    was_open = board.open
    for step in steps:
        if previous is not None and previous.seat[0] != step.seat[0]:
            lines[-1] += _change_of_turn(plan.rules, previous, step.seat[0])
        card = deal[step.position]
        if step.called[0]:
            event = _call(board, step, tops, card)
        else:
            event = _new_pile(plan.rules, step, card)
        tops = _card_names(plan, board.top_cards)
        lines.append(" ".join([event, *_drinks(step), *_piles(board, step, was_open, tops)]))
        previous, was_open = step, board.open
    return [*lines, *_ending(board)]


def _card_names(plan: Plan, packed: Array) -> list[str]:
    cards = unpack(packed[:, 0])
    if plan.bare_ranks:  # the deal was written without suits, so show none
        cards = [Card(card.value) for card in cards]
    return [card_name(plan.rules, card) for card in cards]


def _opening(plan: Plan, deal: list[str], tops: list[str]) -> list[str]:
    seats = [f"Seat {seat} is {player.name}" for seat, player in enumerate(plan.players, 1)]
    piles = [f"{top} on pile {pile}" for pile, top in enumerate(tops, 1)]
    return [
        f"{plan.rules.name}. {', '.join(seats)}.",
        f"The deal: {' '.join(deal)}",
        f"Laid out: {', '.join(piles)}.\n",
    ]


def _change_of_turn(rules: Rules, previous: Step, seat: int) -> str:
    if previous.miss[0]:
        return f" The turn moves to seat {seat}."
    if rules.game == HIGHER:
        return f" Passes to seat {seat}."
    return ""  # in Beat the Deck, every right call ends the turn


def _new_pile(rules: Rules, step: Step, card: str) -> str:
    where = "" if rules.game == HIGHER else f" in place {step.pile[0]}"
    return f"     {card} starts a new pile{where}."


def _call(board: Board, step: Step, tops: list[str], card: str) -> str:
    if step.call.same[0]:
        call = "the same as"
    elif step.call.higher[0]:
        call = "higher than"
    else:
        call = "lower than"
    pile, suit = step.pile[0], step.call.suit[0]
    call += f" {tops[pile - 1]}"
    if board.rules.game != HIGHER:
        call += f" on pile {pile}"
    if suit != NO_SUIT:
        call += f", and names {SUIT_NAMES[suit]}"
    number = board.tally.total("calls")[0]
    return f"{number:>3}. Seat {step.seat[0]} calls {call}. It is {card}: {_outcome(step)}."


def _outcome(step: Step) -> str:
    verdict = "a miss" if step.miss[0] else "right"
    reasons = []
    if step.tie[0]:
        reasons.append("a tie")
    if step.wrong_suit[0]:
        reasons.append("the wrong suit")
    return f"{' and '.join(reasons)}, so {verdict}" if reasons else verdict


def _drinks(step: Step) -> Iterator[str]:
    for drink in step.drinks:
        if amount := drink.amount[0]:
            yield DRINKS[drink.cause].format(seat=drink.seat[0], sips=counted(amount, "sip"))


def _piles(board: Board, step: Step, was_open: Array, tops: list[str]) -> Iterator[str]:
    pile = step.pile[0]
    if step.ended[0] and board.open[pile - 1, 0]:
        yield f"{tops[pile - 1]} stays, and starts the next pile."
    elif step.ended[0] and board.rules.can_be_lost:
        yield f"Pile {pile} is closed."
    reopened_by_a_tie = board.open & ~was_open & ~step.place
    for index in np.flatnonzero(reopened_by_a_tie):
        yield f"Pile {index + 1} is open again, on {tops[index]}."


def _ending(board: Board) -> Iterator[str]:
    if not board.rules.can_be_lost:
        yield "\nThe deck is empty."
    elif board.won[0]:
        yield f"\nThe deck is empty with {counted(board.open.sum(), 'pile')} open: the table wins."
    else:
        yield f"\nNo pile is open, with {counted(board.cards_left, 'card')} left: the table loses."
    scores = board.tally.columns()
    for seat in range(board.seats):
        sips, shots = scores["sips"][seat, 0], scores["shots"][seat, 0]
        and_shots = f" and {counted(shots, 'shot')}" if shots else ""
        yield f"Seat {seat + 1} drank {counted(sips, 'sip')}{and_shots}."
