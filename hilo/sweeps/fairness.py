"""What each seat drinks in one game, among like players."""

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
from hilo.measures.intervals import mean, tidy
from hilo.players import Player, table_size
from hilo.rules import Rules, require_rules
from hilo.runs.plan import MAX_GAMES, Plan, check_seed
from hilo.runs.runner import require_room
from hilo.storage.cache import open_cache
from hilo.sweeps import sharing
from hilo.sweeps.jobs import Variants, gather, rankable

MAX_SIZES = 1_000


def fairness(
    rules: Rules,
    players: int = defaults.PLAYERS,
    games: int = defaults.GAMES,
    seed: int | None = None,
    *,
    player: str | Player = "casual",
    cache: str | Path | None = None,
) -> pd.DataFrame:
    """Each seat's sips a game, with `player` in all of them. Columns: seat, sips, low, high."""
    store, table = open_cache(cache, seed), [player] * table_size(require_rules(rules), players)
    plan = Plan.games(rules, table, whole_number(games, "games", 2, MAX_GAMES), seed)
    require_room(plan, plan.count * (4 * len(table) + 24))
    return gather(seat_means, [plan], store)[0].rename(columns={"value": "sips"})


def seat_means(plan: Plan) -> pd.DataFrame:
    parts = [plan.seat_scores(part)["sips"] for part in plan.parts]
    seats = enumerate(zip(*parts, strict=True), 1)
    return tidy({seat: mean(np.concatenate(sips)) for seat, sips in seats}, "seat")


def seat_bias(
    variants: Variants,
    players: int | Iterable[int] = 4,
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
    store, rule_sets = open_cache(cache, seed), rankable(variants)
    sizes = list(islice(players, MAX_SIZES + 1)) if isinstance(players, Iterable) else [players]
    tables = [(name, rules, table_size(rules, n)) for name, rules in rule_sets for n in sizes]
    whole_number(len(sizes), "The number of sizes in players", 1, MAX_SIZES)
    games, seed = whole_number(games, "games", 2, MAX_GAMES), check_seed(seed)
    margin = number(margin, "margin", 0, 1)

    host = {rules: sharing.host(rules).replace(shot_after=None) for _, rules in rule_sets}
    plans = {rules: Plan.games(rules, ["casual"] * 2, games, seed) for rules in host.values()}
    products = gather(turn_products, plans.values(), store)
    moments = dict(zip(plans, map(_moments, products), strict=True))

    def judged(rules: Rules, size: int) -> dict[str, Any]:
        means, covariance = moments[host[rules]]
        seating = _seating(rules, size)
        sips = seating @ means
        found = judge_seats(sips, seating @ covariance @ seating.T, games, margin)
        return found | {"least": sips.min(), "most": sips.max()}

    return pd.DataFrame(
        {"variant": name, "players": size} | judged(rules, size) for name, rules, size in tables
    )


# Among like players, turn t falls to seat t mod n at a table of n, and the cards are the same. So a
# game is summed up once, as what was drunk on each turn, and every table is a sum over that.


def turn_products(plan: Plan) -> pd.DataFrame:
    """The products of every pair of rows of `_by_turn`, summed over the games, as one column."""
    tallies = (_by_turn(plan, games) for games in plan.batches(range(plan.count)))
    return pd.DataFrame({"product": np.ravel(sum(tally @ tally.T for tally in tallies))})


def _by_turn(plan: Plan, games: range) -> Array:
    """A column per game: the piles drunk on each turn, the gifts on each, the posts, and a 1."""
    turns = _most_turns(plan.rules)
    tally = np.zeros((2 * turns + 2, len(games)))
    first_row = {"miss": 0, "deck": 0, "gift": turns + 1}  # a gift goes left, to the next turn
    board, steps = plan.start(games)
    turn, seat = np.zeros(len(games), np.intp), board.seat
    for step in steps:
        turn += step.seat != seat
        seat = step.seat
        for drink in step.drinks:
            if drink.cause in first_row:
                drunk = np.flatnonzero(drink.amount)
                tally[first_row[drink.cause] + turn[drunk], drunk] += drink.amount[drunk]
    tally[-2], tally[-1] = board.tally.drunk["post"][0], 1
    return tally


def _most_turns(rules: Rules) -> int:
    return rules.cards - rules.piles + 1  # one for each call, and the next, which may get a gift


def _moments(products: pd.DataFrame) -> tuple[Array, Array]:
    """The means and the covariances of the rows of `_by_turn`, but for its last."""
    square = products["product"].to_numpy().reshape(round(len(products) ** 0.5), -1)
    games, totals = square[-1, -1], square[-1, :-1]
    return totals / games, (square[:-1, :-1] - np.outer(totals, totals) / games) / (games - 1)


def _seating(rules: Rules, size: int) -> Array:
    """Which of those rows each seat drinks."""
    mine = np.arange(_most_turns(rules)) % size == np.arange(size)[:, None]
    gifts, posts = mine * sharing.has_gifts(rules, size), np.full((size, 1), rules.ties == "post")
    return np.hstack([mine, gifts, posts], dtype=float)
