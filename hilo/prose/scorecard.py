"""What a `measures.scorecard` settles, in words, for `hilo review` and for a notebook.

`name` writes a player's name. A page passes one that escapes it.
"""

from collections.abc import Callable

import pandas as pd

from hilo.explain.card import listed
from hilo.measures.mistakes import CALLS_TO_COMPARE


def who_played_best(scores: pd.DataFrame, name: Callable[[str], str] = str) -> str:
    """This is empty for someone who played alone."""
    if len(scores) < 2:
        return ""
    compared = scores[scores.may_be_best.notna()]
    if compared.empty:
        return (
            "The record cannot tell who played best. That takes at least two players with "
            f"{CALLS_TO_COMPARE} calls each."
        )

    ranked = compared.assign(rate=100 * compared.avoidable / compared.calls).sort_values("rate")
    leader, runner_up = ranked.head(2).itertuples()
    contenders = [name(player) for player in ranked.player[ranked.may_be_best]]
    if len(contenders) == 1:
        verdict = (
            f"{name(leader.player)} played best, with {leader.rate:.1f} avoidable misses per 100 "
            f"calls. {name(runner_up.player)} came next, with {runner_up.rate:.1f}."
        )
    elif len(contenders) == len(scores):
        verdict = "The record cannot tell who played best."
    else:
        verdict = f"The record cannot tell whether {listed(contenders, 'or')} played best."

    left_out = [name(player) for player in scores.player[scores.may_be_best.isna()]]
    if left_out:
        verdict += f" That leaves out {listed(left_out)}, with too few calls to compare."
    return verdict


def whose_luck_was_remarkable(scores: pd.DataFrame, name: Callable[[str], str] = str) -> str:
    sentences = []
    for score in scores[scores.luck.abs() > scores.luck_limit].itertuples():
        kind, direction = ("bad", "more") if score.luck > 0 else ("good", "fewer")
        rate = 100 * abs(score.luck) / score.calls
        sentences.append(
            f"{name(score.player)} had remarkably {kind} luck, with {rate:.1f} {direction} misses "
            "per 100 calls than the odds would give."
        )
    return " ".join(sentences) or "Nobody’s luck went beyond what chance often brings."
