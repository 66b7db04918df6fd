"""Judges whether the seats are fair, for many rule sets and sizes of table at once.

When everyone plays alike, the cards fall the same way at a table of any size, and turn t belongs to
seat t mod n at a table of n. So a game is played once, and recorded as what was drunk on each turn.
Each seat's sips are then a sum of those, from which their means and covariances follow.

Rules with a user's own `HouseRule` take no such short cut: they are played at each size.
"""

from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from hilo import defaults
from hilo.arrays import Array
from hilo.inputs import number, whole_number
from hilo.measures.decisions import judge_seats
from hilo.players import CASUAL, table_size
from hilo.rules import Rules
from hilo.runs.plan import MAX_GAMES, Plan, choose_seed
from hilo.storage.cache import open_cache
from hilo.sweeps import sharing
from hilo.sweeps.gather import gather
from hilo.sweeps.variants import Variants, rankable

MAX_SIZES = 1_000


def seat_bias(
    variants: Variants,
    players: int | Iterable[int] = defaults.PLAYERS,
    games: int = defaults.GAMES,
    seed: int | None = None,
    *,
    margin: float = defaults.FAIR_MARGIN,
    cache: str | Path | None = None,
) -> pd.DataFrame:
    """Judge the seats of each rule set, in one game of casual players, at one size or several.

    It gives what `measures.seat_gap` would, from far fewer games played. Columns:

    variant, players: the rule set and the table's size.
    value, low, high: the worst seat's sips less the best seat's, as a fraction of the equal share.
    verdict: "fair" if that lies below the `margin`, "unfair" if above, and else "borderline".
    best, worst: the seats that may be so, of those that surely differ from the equal share.
    least, most: the sips a game in the best seat and in the worst.
    """
    store = open_cache(cache, seed)
    rule_sets = rankable(variants)
    # `players` may be endless. If it also has a size that is too large, that is the better error.
    sizes = list(islice(players, MAX_SIZES + 1)) if isinstance(players, Iterable) else [players]
    cases = [(name, rules, table_size(rules, size)) for name, rules in rule_sets for size in sizes]
    whole_number(len(sizes), "The number of sizes in players", 1, MAX_SIZES)
    games = whole_number(games, "games", 2, MAX_GAMES)
    margin = number(margin, "margin", 0, 1)
    seed = choose_seed(seed)

    # What to play for each case, as rules and a number of seats. Equal plays are played once.
    # A shared play has two seats, which is enough to show each change of turn.
    shared = {rules: _shared_rules(rules) for _, rules in rule_sets if not rules.own_rules}
    plays = [(shared[rules], 2) if rules in shared else (rules, size) for _, rules, size in cases]
    plans = {
        (rules, size): Plan.games(rules, [CASUAL] * size, games, seed)
        for rules, size in dict.fromkeys(plays)
    }
    moments = dict(zip(plans, gather(sip_moments, plans.values(), store), strict=True))

    rows = []
    for (name, rules, size), play in zip(cases, plays, strict=True):
        judged = _judge(moments[play], _seat_weights(rules, size), games, margin)
        rows.append({"variant": name, "players": size, **judged})
    return pd.DataFrame(rows)


def _shared_rules(rules: Rules) -> Rules:
    return sharing.with_all_extras(rules).replace(shot_after=None)  # shots are not judged


def _judge(moments: pd.DataFrame, weights: Array, games: int, margin: float) -> dict[str, Any]:
    means = weights @ moments["mean"].to_numpy()
    covariance = weights @ np.stack(moments["covariance"].to_list()) @ weights.T
    judged = judge_seats(means, covariance, games, margin)
    return judged | {"least": means.min(), "most": means.max()}


def sip_moments(plan: Plan) -> pd.DataFrame:
    """A row for each row of `_amounts`, with its mean and its row of the covariance matrix."""
    sums: Any = 0
    sums_of_products: Any = 0
    for batch in plan.batches(range(plan.count)):
        amounts = _amounts(plan, batch)
        sums += amounts.sum(axis=1)
        sums_of_products += amounts @ amounts.T
    games = plan.count
    covariance = (sums_of_products - np.outer(sums, sums) / games) / (games - 1)
    return pd.DataFrame({"mean": sums / games, "covariance": list(covariance)})


def _amounts(plan: Plan, batch: range) -> Array:
    """Sips, with a column for each game. Rows are seats under own rules, and otherwise turns."""
    if plan.rules.own_rules:
        return plan.play_scores(batch)["sips"].astype(float)
    return _by_turn(plan, batch)


def _by_turn(plan: Plan, batch: range) -> Array:
    """Sips, with a column for each game.

    First comes a row for each turn with the piles drunk on it, then a row for each turn with the
    gifts that its player receives, and last one row with everyone's sips for Post.
    """
    turns = _most_turns(plan.rules)
    amounts = np.zeros((2 * turns + 1, len(batch)))
    # The gifts' rows start at `turns`. A gift goes to the left, to whoever has the next turn.
    row_for_first_turn = {"miss": 0, "deck": 0, "gift": turns + 1}

    board, steps = plan.start(batch)
    turn = np.zeros(len(batch), np.intp)
    seat = board.seat
    for step in steps:
        turn += step.seat != seat
        seat = step.seat
        for drink in step.drinks:
            if drink.cause in row_for_first_turn:
                games = np.flatnonzero(drink.amount)
                amounts[row_for_first_turn[drink.cause] + turn[games], games] += drink.amount[games]
    amounts[-1] = board.tally.drunk["post"][0]
    return amounts


def _most_turns(rules: Rules) -> int:
    """One for each call, and one more for whoever gets a gift on the last call."""
    return rules.cards - rules.piles + 1


def _seat_weights(rules: Rules, size: int) -> Array:
    """A row for each seat, with a 1 for each row of `_amounts` that this seat drinks."""
    if rules.own_rules:
        return np.eye(size)
    extras = sharing.extras_of(rules, size)
    seat_of_turn = np.arange(_most_turns(rules)) % size
    piles = seat_of_turn == np.arange(size)[:, None]
    gifts = piles if extras.gifts else np.zeros_like(piles)
    posts = np.full((size, 1), extras.posts)
    return np.hstack([piles, gifts, posts], dtype=float)
