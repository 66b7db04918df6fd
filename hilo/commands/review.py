"""`hilo review`: was it bad luck, or bad play?"""

from argparse import Namespace
from collections.abc import Iterator
from typing import Any

import hilo
from hilo.commands import tell
from hilo.commands.choice import chosen
from hilo.inputs import InputError
from hilo.rounding import counted

MISTAKES = 3
BY_CHANCE = 2  # standard deviations, within which luck stays about 19 times in 20


def review(args: Namespace) -> None:
    study, rules = chosen(args)
    calls = hilo.review(rules, args.file)
    if calls.empty:
        raise InputError(f"{args.file} has no calls to review yet.")
    if args.study and len(names := calls.player.unique()) > study.players:
        tell([f"The study seats {study.players}. Is a name mistyped? {', '.join(names)}."])
    games = counted(sum(calls.call == 1), "game")
    print(f"{rules.name}: {counted(len(calls), 'call')} in {games}.")
    print("The sips are those of misses alone, without gifts, Post, shots or the deck's end.")
    for score in hilo.measures.scorecard(calls).itertuples():
        print("", *_scorecard(score), sep="\n")

    lost = calls.best_chance - calls.chance
    mistakes = calls.loc[lost[lost > 0].nlargest(MISTAKES).index]
    if mistakes.empty:
        print("\nThere were no mistakes: every call had the best chance on offer.")
        return
    print("\nThe costliest mistakes, by the chance of a right call that they gave up:")
    for number, call in enumerate(mistakes.itertuples(), 1):
        print(f"  {number}. {_mistake(call, several_piles=rules.piles > 1)}")


def _scorecard(score: Any) -> Iterator[str]:
    yield (
        f"{score.player}: {counted(score.misses, 'miss', 'misses')} in "
        f"{counted(score.calls, 'call')}, costing {counted(score.sips, 'sip')}. On average those "
        f"calls cost {score.expected_sips:.1f}."
    )
    yield f"  {score.unavoidable:5.1f} unavoidable: the best calls miss this often."
    yield f"  {score.avoidable:5.1f} avoidable: the price of calls at worse odds."
    kind = "neither good nor bad" if abs(score.luck) < 0.05 else "bad" if score.luck > 0 else "good"
    reach = BY_CHANCE * score.luck_sd
    size = "within" if abs(score.luck) <= reach + 1e-9 else "beyond"
    yield f"  {score.luck:z5.1f} luck: {kind}, and {size} the ±{reach:.1f} that chance alone gives."


def _mistake(call: Any, several_piles: bool) -> str:
    pile, best = (f" on pile {number}" * several_piles for number in (call.pile, call.best_pile))
    outcome = "they got away with it" if call.right else f"it cost {counted(call.sips, 'sip')}"
    return (
        f"Game {call.game}, call {call.call}: {call.player} said {call.called} on the "
        f"{call.top}{pile}, with a chance of {call.chance:.0%}, and {outcome}. "
        f"{call.best_call.capitalize()}{best} had {call.best_chance:.0%}."
    )
