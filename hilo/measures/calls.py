"""Measures that need the trace of every call."""

import pandas as pd

from hilo.engine.judge import is_tie
from hilo.inputs import one_of
from hilo.measures.intervals import Totals, ratio, ratio_difference, tidy
from hilo.measures.rows import per_game, require_paired, require_run
from hilo.runs.run import Run

STAGES = 6


def right_calls(run: Run, by: str = "cards_seen", baseline: Run | None = None) -> pd.DataFrame:
    """The share of calls that are right, as a traced game goes on. Columns: `by`, value, low, high.

    by: "cards_seen", in six equal stages of the deck, each under its middle, or "piles_open".
    baseline: a run on the same deals. If given, the result is the share in `run` less its share.
    """
    by = one_of(by, _GROUPINGS, "value for by")
    totals = _totals(run, by)
    if baseline is None:
        return tidy({group: ratio(*totals[group]) for group in totals}, by)
    require_paired(run, baseline)
    before = _totals(baseline, by)
    return tidy({k: ratio_difference(totals[k], before[k]) for k in totals if k in before}, by)


def _totals(run: Run, by: str) -> dict[int, Totals]:
    calls = require_run(run, "calls")[["game", "right"]]
    return {
        int(group): (per_game(run, rows, rows.right), per_game(run, rows))
        for group, rows in calls.groupby(_GROUPINGS[by](run))
    }


def _cards_seen(run: Run) -> pd.Series:
    deck = run.rules.cards - run.rules.piles
    stage = (deck - run.calls.cards_left - 1) * STAGES // deck
    return run.rules.piles + (2 * stage + 1) * deck // (2 * STAGES)


def _piles_open(run: Run) -> pd.Series:
    calls, rules = run.calls, run.rules
    closes = ~calls.right & rules.can_be_lost
    ties = calls.right & is_tie(calls.top, calls.card)
    reopens = ties & rules.tie_reopens
    steps = closes.astype(int) - reopens
    balance = steps.groupby(calls.game).cumsum() - steps  # before each call
    # A tie reopens nothing while every pile is open. Each such tie takes the balance to a new low,
    # so the lowest balance so far corrects for them.
    return rules.piles - balance + balance.groupby(calls.game).cummin()


_GROUPINGS = {"cards_seen": _cards_seen, "piles_open": _piles_open}
