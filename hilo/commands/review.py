"""`hilo review`: was it bad luck, or bad play?"""

import warnings
from argparse import Namespace
from pathlib import Path
from typing import Any

import pandas as pd

import hilo
from hilo.commands import tell
from hilo.commands.choice import chosen
from hilo.inputs import InputError
from hilo.prose.scorecard import who_played_best, whose_luck_was_remarkable
from hilo.rounding import counted
from hilo.rules import Rules

MISTAKES_SHOWN = 3


def review(args: Namespace) -> None:
    study, rules = chosen(args)
    calls = _read_calls(rules, args.file)
    scores = hilo.measures.scorecard(calls)
    if args.study and len(scores) > study.players:
        names = ", ".join(scores.player)
        tell([f"The study seats {study.players}. Is a name mistyped? {names}."])

    games = sum(calls.call == 1)  # two games may have one label
    heading = [
        f"{rules.name}: {counted(len(calls), 'call')} in {counted(games, 'game')}.",
        "The sips are those of misses alone, without gifts, Post, shots or the deck's end.",
    ]
    verdicts = [who_played_best(scores), whose_luck_was_remarkable(scores)]
    players = [_score_lines(score) for score in scores.itertuples()]
    paragraphs = [heading, verdicts, *players, _mistake_lines(rules, calls)]
    print("\n\n".join("\n".join(line for line in lines if line) for lines in paragraphs))


def _read_calls(rules: Rules, path: Path) -> pd.DataFrame:
    """The reviewed calls. A warning about the record is told as a plain line."""
    with warnings.catch_warnings():
        warnings.simplefilter("always", UserWarning)
        warnings.showwarning = lambda message, *_: tell([str(message)])
        calls = hilo.review(rules, path)
    if calls.empty:
        raise InputError(f"{path} has no calls to review yet.")
    return calls


def _score_lines(score: Any) -> list[str]:
    misses, calls = counted(score.misses, "miss", "misses"), counted(score.calls, "call")
    return [
        f"{score.player}: {misses} in {calls}, costing {counted(score.sips, 'sip')}. "
        f"On average, that play costs {score.expected_sips:.1f}.",
        f"  {score.unavoidable:5.1f} unavoidable: the best calls miss this often.",
        f"  {score.avoidable:5.1f} avoidable: the price of calls at worse odds.",
        f"  {score.luck:z5.1f} luck: {_kind_of(score.luck)}. "
        f"Beyond ±{score.luck_limit:.1f} is remarkable.",
    ]


def _kind_of(luck: float) -> str:
    if round(luck, 1) == 0:
        return "neither good nor bad"
    return "bad" if luck > 0 else "good"


def _mistake_lines(rules: Rules, calls: pd.DataFrame) -> list[str]:
    given_up = calls.best_chance - calls.chance
    mistakes = calls.loc[given_up[given_up > 0].nlargest(MISTAKES_SHOWN).index]
    if mistakes.empty:
        return ["There were no mistakes: every call had the best chance on offer."]
    lines = ["The costliest mistakes, by the chance of a right call that they gave up:"]
    for number, call in enumerate(mistakes.itertuples(), 1):
        lines.append(f"  {number}. {_mistake(rules, call)}")
    return lines


def _mistake(rules: Rules, call: Any) -> str:
    made, best = f"{call.called} on the {call.top}", call.best_call.capitalize()
    if rules.piles > 1:
        made += f" on pile {call.pile}"
        best += f" on pile {call.best_pile}"
    outcome = "they got away with it" if call.right else f"it cost {counted(call.sips, 'sip')}"
    return (
        f"Game {call.game}, call {call.call}: {call.player} said {made}, with a chance of "
        f"{call.chance:.0%}, and {outcome}. {best} had {call.best_chance:.0%}."
    )
