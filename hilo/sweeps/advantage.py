"""What one player gains by switching from `casual`, over every seat and on the same deals."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import scipy

from hilo import defaults
from hilo.arrays import Array
from hilo.inputs import InputError, whole_number
from hilo.measures.decisions import sign
from hilo.measures.intervals import estimate, mean, ratio, tidy
from hilo.players import CASUAL, Player, find_player, table_size
from hilo.rules import Rules, require_rules
from hilo.runs.plan import MAX_GAMES, Plan
from hilo.runs.runner import require_room
from hilo.storage.cache import open_cache
from hilo.sweeps.jobs import gather

SURE = 0.95  # how often a player must be ahead, for anyone to notice


def advantage(
    rules: Rules,
    player: str | Player,
    players: int = defaults.PLAYERS,
    games: int = defaults.GAMES,
    seed: int | None = None,
    *,
    cache: str | Path | None = None,
) -> pd.DataFrame:
    """The sips a game that `player` saves among `casual`s. One row: sips_saved, low, high."""
    found = compare_players(rules, {"": player}, players, games, seed, cache=cache)
    saved = found.loc[found.measure == "sips saved", ["value", "low", "high"]]
    return saved.rename(columns={"value": "sips_saved"})


def compare_players(
    rules: Rules,
    candidates: Mapping[str, str | Player],
    players: int = defaults.PLAYERS,
    games: int = defaults.GAMES,
    seed: int | None = None,
    *,
    cache: str | Path | None = None,
) -> pd.DataFrame:
    """Seat each candidate among `casual`s, in every seat in turn, and see what changes.

    `candidates` is a dict of players, under labels of your own. Shots are left out.
    Columns: player, measure, value, low, high. The measures are:

    sips saved, share saved: in a game, and that as a share of what a casual player drinks.
    passed on: the extra sips a game of everyone else together.
    right calls: the candidate's share of them.
    lead: how many sips a game fewer they drink than the others do on average.
    games to notice: how many it takes until they are ahead 19 times in 20, if they have a lead.
    """
    if not isinstance(candidates, Mapping) or not candidates:
        raise InputError(
            f'candidates must be a dict such as {{"Counting": "counter"}}, not {candidates!r}.'
        )
    store, seats = open_cache(cache, seed), table_size(require_rules(rules), players)
    casuals = Plan.games(rules, [CASUAL] * seats, whole_number(games, "games", 2, MAX_GAMES), seed)
    require_room(casuals, casuals.count * (64 + 48 * len(candidates)))
    tables = [(find_player(player), *casuals.table[1:]) for player in candidates.values()]
    plans = [casuals, *(replace(casuals, table=table) for table in tables)]
    baseline, *switched = gather(every_seat, plans, store)
    found = {
        (label, measure): bounded
        for label, totals in zip(candidates, switched, strict=True)
        for measure, bounded in _compared(totals, baseline.mine.to_numpy(), seats).items()
    }
    return tidy(found, "player", "measure")


def every_seat(plan: Plan) -> pd.DataFrame:
    """Move the first player through all the seats. A row for each deal, with totals over them.

    mine, calls, misses: that player's. table: everyone's sips. squares: see `_lead`.
    """
    seats = len(plan.table)
    seatings = [(*plan.table[seats - seat :], *plan.table[: seats - seat]) for seat in range(seats)]

    def totals(part: range) -> pd.DataFrame:
        mine, table, calls, misses, squares = found = np.zeros((5, len(part)), np.int64)
        for seat, seating in enumerate(seatings):
            if not seat or seating != seatings[seat - 1]:  # like players need no second game
                scores = replace(plan, table=seating).seat_scores(part)
            sips = scores["sips"].astype(np.int64)
            mine += sips[seat]
            table += sips.sum(axis=0)
            calls += scores["calls"][seat]
            misses += scores["misses"][seat]
            squares += _lead(sips[seat], sips.sum(axis=0), seats) ** 2
        return pd.DataFrame(found.T, columns=["mine", "table", "calls", "misses", "squares"])

    return pd.concat(map(totals, plan.parts), ignore_index=True)


def _lead(mine: Array, table: Array, seats: int) -> Array:
    """How far a player is ahead of each of the others, added up."""
    return table - seats * mine


def _compared(totals: pd.DataFrame, before: Array, seats: int) -> dict[str, pd.Series]:
    mine, table = totals.mine.to_numpy(), totals.table.to_numpy()
    others = seats - 1 or np.nan
    lead = mean(_lead(mine, table, seats) / seats / others)
    variance = totals.squares.mean() / seats / others**2 - lead.value**2  # of one game's lead
    games = np.ceil(scipy.special.ndtri(SURE) ** 2 * variance / lead[lead > 0] ** 2)
    return {
        "sips saved": mean((before - mine) / seats),
        "share saved": ratio(before - mine, before),
        "passed on": mean((table - mine - before * (seats - 1)) / seats),
        "right calls": ratio(totals.calls - totals.misses, totals.calls),
        "lead": lead,
        "games to notice": estimate(games.value, games.high, games.low)
        if sign(lead) > 0
        else estimate(),
    }
