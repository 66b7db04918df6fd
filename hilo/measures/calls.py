"""Measures that need the trace of every call."""

import numpy as np
import pandas as pd

from hilo.arrays import Array
from hilo.inputs import one_of
from hilo.measures.intervals import mean, ratio_sample, tidy
from hilo.measures.rows import per_game, require_paired, require_run
from hilo.runs.run import Run

STAGES = 6


def right_calls(run: Run, by: str = "cards_seen", baseline: Run | None = None) -> pd.DataFrame:
    """The share of calls that are right, as a traced game goes on. Columns: `by`, value, low, high.

    by: "cards_seen", in six equal stages of the deck, each under its middle, or "piles_open".
    baseline: a run on the same deals. If given, the result is the share in `run` less its share.
    """
    by = one_of(by, _GROUPINGS, "value for by")
    samples = _samples(run, by)
    if baseline is not None:
        require_paired(run, baseline)
        before = _samples(baseline, by)
        samples = {group: samples[group] - before[group] for group in samples if group in before}
    return tidy({group: mean(sample) for group, sample in samples.items()}, by)


def _samples(run: Run, by: str) -> dict[int, Array]:
    calls = require_run(run, "calls")[["game", "right"]]
    return {
        int(group): ratio_sample(per_game(run, rows, rows.right), per_game(run, rows))
        for group, rows in calls.groupby(_GROUPINGS[by](run))
    }


def _cards_seen(run: Run) -> pd.Series:
    deck = run.rules.cards - run.rules.piles
    stage = (deck - run.calls.cards_left - 1) * STAGES // deck
    return run.rules.piles + (2 * stage + 1) * deck // (2 * STAGES)


def _piles_open(run: Run) -> pd.Series:
    closes = ~run.calls.right & np.bool_(run.rules.can_be_lost)
    return run.rules.piles - closes.groupby(run.calls.game).cumsum() + closes


_GROUPINGS = {"cards_seen": _cards_seen, "piles_open": _piles_open}
