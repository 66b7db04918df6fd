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
from hilo.rules import HIGHER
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
        plan = Plan.games(rules, table, 1, args.seed)
    print(*narrate(plan, whole_number(args.number or 0, "--number", 0, MAX_GAMES - 1)), sep="\n")


def narrate(plan: Plan, number: int = 0) -> list[str]:
    """The lines that tell game `number` of the plan."""
    rules, game = plan.rules, range(number, number + 1)
    board, steps = plan.start(game)

    def names(cards: Array) -> list[str]:
        return [
            card_name(rules, Card(c.value) if plan.bare_ranks else c) for c in unpack(cards[:, 0])
        ]

    cards, tops, was_open = names(plan.decks(game)), names(board.top_cards), board.open
    seats = ", ".join(f"Seat {seat} is {player.name}" for seat, player in enumerate(plan.table, 1))
    lines = [
        f"{rules.name}. {seats}.",
        f"The deal: {' '.join(cards)}",
        f"Laid out: {', '.join(f'{top} on pile {pile}' for pile, top in enumerate(tops, 1))}.\n",
    ]
    last = None
    for step in steps:
        pile, card, seat = step.pile[0], cards[step.position], step.seat[0]
        if last and last.seat[0] != seat and (last.miss[0] or rules.game == HIGHER):
            lines[-1] += f" {'The turn moves' if last.miss[0] else 'Passes'} to seat {seat}."
        where = "" if rules.game == HIGHER else f" on pile {pile}"
        if step.called[0]:
            opening = (
                f"{board.tally.total('calls')[0]:>3}. {_call(step, tops[pile - 1] + where, card)}"
            )
        else:
            opening = f"     {card} starts a new pile{where.replace('on pile', 'in place')}."
        tops = names(board.top_cards)
        lines.append(" ".join([opening, *_drinks(step), *_piles(board, step, was_open, tops)]))
        last, was_open = step, board.open
    return [*lines, *_ending(board)]


def _call(step: Step, top: str, card: str) -> str:
    call, suit = step.call, step.call.suit[0]
    side = "the same as" if call.same[0] else "higher than" if call.higher[0] else "lower than"
    naming = "" if suit == NO_SUIT else f", and names {SUIT_NAMES[suit]}"
    reasons = ["a tie"] if step.tie[0] else []
    if step.wrong_suit[0]:
        reasons.append("the wrong suit")
    because = f"{' and '.join(reasons)}, so " if reasons else ""
    outcome = because + ("a miss" if step.miss[0] else "right")
    return f"Seat {step.seat[0]} calls {side} {top}{naming}. It is {card}: {outcome}."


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
    for back in np.flatnonzero(board.open & ~was_open & ~step.place):
        yield f"Pile {back + 1} is open again, on {tops[back]}."


def _ending(board: Board) -> Iterator[str]:
    scores, ending = board.tally.columns(), "The deck is empty"
    if board.rules.can_be_lost and board.won[0]:
        ending += f" with {counted(board.open.sum(), 'pile')} open: the table wins"
    elif board.rules.can_be_lost:
        ending = f"No pile is open, with {counted(board.cards_left, 'card')} left: the table loses"
    yield f"\n{ending}."
    for seat in range(board.seats):
        sips, shots = scores["sips"][seat, 0], scores["shots"][seat, 0]
        and_shots = f" and {counted(shots, 'shot')}" if shots else ""
        yield f"Seat {seat + 1} drank {counted(sips, 'sip')}{and_shots}."
