"""What one game is like, and how other rules or players change it on the same deals."""

import pandas as pd

from hilo.arrays import Array
from hilo.measures.intervals import mean, rate, ratio_sample, tidy
from hilo.measures.rows import per_game, require_paired, require_run
from hilo.runs.run import Run

LONG_PILE = 10


def summary(run: Run) -> pd.DataFrame:
    """The main facts about a run of games. Columns: measure, value, low, high. The measures are:

    sips, calls: the whole table's, in a game.
    right calls, games won: shares. The second is missing where a game cannot be lost.
    longest pile, missed pile: the cards in a game's longest pile, and in the average missed one.
    long misses: the share of misses that came on a pile of ten cards or more.
    sips on ties: the share of all sips that ties cost, as misses or under Post.
    """
    samples = _samples(run).items()
    return tidy({k: rate(s) if s.dtype == bool else mean(s) for k, s in samples}, "measure")


def change(run: Run, baseline: Run) -> pd.DataFrame:
    """Each measure of `summary` in `run`, less the same in `baseline`, paired game by game."""
    require_paired(run, baseline)
    after, before = _samples(run), _samples(baseline)
    return tidy({k: mean(1.0 * after[k] - before[k]) for k in after if k in before}, "measure")


def _samples(run: Run) -> dict[str, Array]:
    """For each measure a number per game, whose mean is the measure."""
    games, piles = require_run(run, "games"), run.piles
    missed = piles.loc[piles.ended == "miss", ["game", "length", "tie", "sips"]]
    posts = per_game(run, run.seats, run.seats.sips_post)
    samples = {
        "sips": games.sips.to_numpy(),
        "calls": games.calls.to_numpy(),
        "right calls": ratio_sample(games.calls - games.misses, games.calls),
        "longest pile": games.longest_pile.to_numpy(),
        "missed pile": ratio_sample(per_game(run, missed, missed.length), games.misses),
        "long misses": ratio_sample(
            per_game(run, missed, missed.length >= LONG_PILE), games.misses
        ),
        "sips on ties": ratio_sample(
            per_game(run, missed, missed.sips * missed.tie) + posts, games.sips
        ),
    }
    return samples | ({"games won": games.won.to_numpy(bool)} if run.rules.can_be_lost else {})
