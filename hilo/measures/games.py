"""What one game is like, and how other rules or players change it on the same deals."""

import pandas as pd

from hilo.measures.intervals import Totals, rate, ratio, ratio_difference, tidy
from hilo.measures.rows import per_game, require_paired, require_run
from hilo.runs.run import Run

LONG_PILE = 10


def summary(run: Run) -> pd.DataFrame:
    """The main facts about a run of games. Columns: measure, value, low, high. The measures are:

    sips, calls: the whole table's, in a game.
    right calls, games won: shares. The second is missing where a game cannot be lost.
    longest pile, missed pile: the cards in a game's longest pile, and in the average missed one.
    long misses: the share of misses that came on a pile of ten cards or more.
    sips on ties: the share of all sips that ties cost, as misses or under Post. It is missing
        where Post is played with own rules, whose sips all round cannot be told from Post's.
    """
    found = {name: ratio(*totals) for name, totals in _totals(run).items()}
    if run.rules.can_be_lost:
        found["games won"] = rate(run.games.won)
    return tidy(found, "measure")


def change(run: Run, baseline: Run) -> pd.DataFrame:
    """Each measure of `summary` in `run`, less the same in `baseline`, paired game by game."""
    require_paired(run, baseline)
    after, before = _totals(run), _totals(baseline)
    return tidy({k: ratio_difference(after[k], before[k]) for k in after if k in before}, "measure")


def _totals(run: Run) -> dict[str, Totals]:
    """Each measure as a ratio, with a numerator and a denominator for each game."""
    games, piles = require_run(run, "games"), run.piles
    missed = piles.loc[piles.ended == "miss", ["game", "length", "tie", "sips"]]
    totals: dict[str, Totals] = {
        "sips": (games.sips, 1),
        "calls": (games.calls, 1),
        "right calls": (games.calls - games.misses, games.calls),
        "longest pile": (games.longest_pile, 1),
        "missed pile": (per_game(run, missed, missed.length), games.misses),
        "long misses": (per_game(run, missed, missed.length >= LONG_PILE), games.misses),
    }
    on_ties = per_game(run, missed, missed.sips * missed.tie)
    if run.rules.ties != "post":
        totals["sips on ties"] = (on_ties, games.sips)
    elif not run.rules.own_rules:
        posts = per_game(run, run.seats, run.seats.sips_post)
        totals["sips on ties"] = (on_ties + posts, games.sips)
    if run.rules.can_be_lost:
        totals["games won"] = (games.won, 1)
    return totals
