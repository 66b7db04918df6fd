"""Brutality: sips per player per evening, with a shot counted as so many sips."""

from pathlib import Path

import numpy as np
import pandas as pd

from hilo import defaults
from hilo.arrays import Array
from hilo.inputs import InputError, whole_number
from hilo.measures.decisions import rank_paired
from hilo.measures.evenings import shot_worth
from hilo.players import NAMED, Player, seat_players, table_size
from hilo.rules import MAX_SEATS, Rules
from hilo.runs.plan import MAX_GAMES, Plan, Seats, check_seed
from hilo.runs.runner import require_room
from hilo.storage.cache import open_cache
from hilo.sweeps import sharing
from hilo.sweeps.jobs import Variants, gather, rankable


def brutality(
    variants: Variants,
    players: int | None = None,
    evenings: int = defaults.EVENINGS,
    seed: int | None = None,
    *,
    player: str | Player | None = None,
    table: Seats | None = None,
    calls: int = defaults.CALLS,
    sips_per_shot: float = defaults.SIPS_PER_SHOT,
    cache: str | Path | None = None,
) -> pd.DataFrame:
    """Rank rule sets by sips per player per evening, shots included, on shared deals.

    variants: a list of rules, or a dict of them under names of your own.
    players, player: how many sit at the table, and how they all play: 4 and "casual" unless stated.
    table: a player for each seat, in place of those two. `sips` is then the table's average.
    cache: a folder in which to keep what was played. It needs a seed.

    Columns, worst first: variant, sips, low, high, tier, rank_low, rank_high. The last two are the
    range of ranks that the intervals allow. A tier joins rule sets that close calls link.
    """
    store, rule_sets, shot = open_cache(cache, seed), rankable(variants), shot_worth(sips_per_shot)
    listed = [rules for _, rules in rule_sets]
    fewest_seats = min(listed, key=lambda rules: MAX_SEATS[rules.game])
    if table is None:
        size = table_size(fewest_seats, defaults.PLAYERS if players is None else players)
        table = ["casual" if player is None else player] * size
    elif players is not None or player is not None:
        raise InputError("table stands in for players and player. Give one or the other.")
    seated = seat_players(fewest_seats, table)
    evenings, seed = whole_number(evenings, "evenings", 2, MAX_GAMES), check_seed(seed)

    # Among like players it makes no difference to the cards who calls, so two can play for all.
    stand_ins = [name for name in NAMED if {each.recipe for each in seated} == {name}] * 2
    hosts = list(map(sharing.whoever_calls, listed)) if stand_ins else listed
    if all(each.recipe for each in seated):
        hosts = list(map(sharing.host, hosts))
    plans = {
        rules: Plan.evenings(rules, stand_ins or seated, evenings, calls, seed)
        for rules in dict.fromkeys(hosts)
    }
    require_room(plans[hosts[0]], evenings * (16 * len(plans) + 32 * len(listed)))
    played = gather(evening_totals, plans.values(), store)
    totals = {host: frame.to_numpy(float).T for host, frame in zip(plans, played, strict=True)}

    samples = [
        _per_player(totals[host], rules, len(seated), shot)
        for host, rules in zip(hosts, listed, strict=True)
    ]
    names = [name for name, _ in rule_sets]
    ranking = rank_paired(pd.DataFrame(np.array(samples).T, columns=names, copy=False))
    return ranking.rename(columns={"value": "sips"}).reset_index(names="variant")


def evening_totals(plan: Plan) -> pd.DataFrame:
    """A row for each evening: the table's sips from piles and gifts, its posts and its shots."""

    def totals(part: range) -> pd.DataFrame:
        seats = plan.seat_scores(part)
        found = {
            "piles": (seats["sips_miss"] + seats["sips_deck"]).sum(axis=0),
            "gifts": seats["sips_gift"].sum(axis=0),
            "posts": seats["sips_post"][0],
            "shots": seats["shots"].sum(axis=0),
        }
        return pd.DataFrame(found).astype(np.int32)

    return pd.concat(map(totals, plan.parts), ignore_index=True)


def _per_player(totals: Array, rules: Rules, players: int, shot: float) -> Array:
    """Of the host's extras, only those that these rules have count."""
    piles, gifts, posts, shots = totals
    shared = (
        piles + gifts * sharing.has_gifts(rules, players) + shots * shot * bool(rules.shot_after)
    )
    return shared / players + posts * (rules.ties == "post")
