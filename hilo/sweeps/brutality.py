"""Brutality: sips per player per evening, with a shot counted as so many sips."""

from collections.abc import Iterable
from dataclasses import replace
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
from hilo.runs.in_memory import require_memory
from hilo.runs.plan import MAX_GAMES, Plan, choose_seed
from hilo.storage.cache import open_cache
from hilo.storage.cache_key import is_built_in
from hilo.sweeps import sharing
from hilo.sweeps.gather import gather
from hilo.sweeps.variants import Variants, rankable

# Bytes for each evening: four 32-bit totals for a play, and four 64-bit copies while ranking.
_BYTES_PER_PLAY = 16
_BYTES_PER_RULE_SET = 32


def brutality(
    variants: Variants,
    players: int | None = None,
    evenings: int = defaults.EVENINGS,
    seed: int | None = None,
    *,
    player: str | Player | None = None,
    table: Iterable[str | Player] | None = None,
    calls: int = defaults.CALLS,
    sips_per_shot: float = defaults.SIPS_PER_SHOT,
    cache: str | Path | None = None,
) -> pd.DataFrame:
    """Rank rule sets by sips per player per evening, shots included, on shared deals.

    variants: a list of rules, or a dict of them under names of your own.
    players, player: how many sit at the table, and how they all play: 4 and "casual" unless stated.
    table: a player for each seat, in place of those two. `sips` is then the table's average.
    cache: a folder in which to store what was played. It needs a seed.

    Columns, worst first: variant, sips, low, high, tier, rank_low, rank_high. The last two are the
    range of ranks that the intervals allow. A new tier starts where every rule set above is
    surely worse than every one below.
    """
    store = open_cache(cache, seed)
    rule_sets = rankable(variants)
    seated = _seated_players(rule_sets, players, player, table)
    evenings = whole_number(evenings, "evenings", 2, MAX_GAMES)
    sips_per_shot = shot_worth(sips_per_shot)
    seed = choose_seed(seed)

    # Rule sets that can share a play get plans with equal rules, which are played once.
    plans = [
        _shared_plan(Plan.evenings(rules, seated, evenings, calls, seed)) for _, rules in rule_sets
    ]
    distinct = list({plan.rules: plan for plan in plans}.values())
    bytes_per_evening = _BYTES_PER_PLAY * len(distinct) + _BYTES_PER_RULE_SET * len(rule_sets)
    require_memory(plans[0], evenings * bytes_per_evening)
    played = gather(evening_totals, distinct, store)
    totals = {plan.rules: result for plan, result in zip(distinct, played, strict=True)}

    samples = [
        _sips_per_player(totals[plan.rules], rules, len(seated), sips_per_shot)
        for plan, (_, rules) in zip(plans, rule_sets, strict=True)
    ]
    names = [name for name, _ in rule_sets]
    ranking = rank_paired(pd.DataFrame(np.array(samples).T, columns=names, copy=False))
    return ranking.rename(columns={"value": "sips"}).reset_index(names="variant")


def _seated_players(
    rule_sets: list[tuple[str, Rules]],
    players: int | None,
    player: str | Player | None,
    table: Iterable[str | Player] | None,
) -> tuple[Player, ...]:
    """The table that the arguments describe, which must fit the game with the fewest seats."""
    strictest = min((rules for _, rules in rule_sets), key=lambda rules: MAX_SEATS[rules.game])
    if table is None:
        size = table_size(strictest, defaults.PLAYERS if players is None else players)
        table = ["casual" if player is None else player] * size
    elif players is not None or player is not None:
        raise InputError("table stands in for players and player. Give one or the other.")
    return seat_players(strictest, table)


def _shared_plan(plan: Plan) -> Plan:
    """A plan that gives the same totals as this one, and serves as many others as it can."""
    if not is_built_in(plan):
        return plan
    recipe = plan.players[0].recipe
    if recipe in NAMED and all(player.recipe == recipe for player in plan.players):
        # Everyone is the same player, with no random habit, so the cards fall the same way whoever
        # calls. Two seats then stand for a table of any size.
        two_seats = (NAMED[recipe], NAMED[recipe])
        plan = replace(plan, rules=sharing.with_plain_turns(plan.rules), players=two_seats)
    return replace(plan, rules=sharing.with_all_extras(plan.rules))


def evening_totals(plan: Plan) -> pd.DataFrame:
    """A row for each evening. `posts` is what each player drank, and the rest are the table's."""

    def totals(evenings: range) -> pd.DataFrame:
        scores = plan.play_scores(evenings)
        columns = {
            "piles": (scores["sips_miss"] + scores["sips_deck"]).sum(axis=0),
            "gifts": scores["sips_gift"].sum(axis=0),
            "posts": scores["sips_post"][0],
            "shots": scores["shots"].sum(axis=0),
        }
        return pd.DataFrame(columns).astype(np.int32)

    return pd.concat([totals(part) for part in plan.parts], ignore_index=True)


def _sips_per_player(
    totals: pd.DataFrame, rules: Rules, players: int, sips_per_shot: float
) -> Array:
    """The sips each in every evening, without any extras of the play that these rules lack."""
    piles, gifts, posts, shots = totals.to_numpy(float).T
    extras = sharing.extras_of(rules, players)
    whole_table = piles
    if extras.gifts:
        whole_table = whole_table + gifts
    if extras.shots:
        whole_table = whole_table + shots * sips_per_shot
    each = whole_table / players
    return each + posts if extras.posts else each
