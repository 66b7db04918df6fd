"""What one player gains by switching from `casual`, averaged over the seats, on the same deals."""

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
from hilo.runs.in_memory import require_memory
from hilo.runs.plan import MAX_GAMES, Plan
from hilo.storage.cache import open_cache
from hilo.sweeps.gather import gather

NOTICEABLE = 0.95  # a lead is noticed once the player is ahead this often

# Bytes for each game: the baseline and the working arrays, and each candidate's totals.
_BYTES_PER_GAME = 64
_BYTES_PER_CANDIDATE = 48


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
    compared = compare_players(rules, {"player": player}, players, games, seed, cache=cache)
    saved = compared.loc[compared.measure == "sips saved", ["value", "low", "high"]]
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
    store = open_cache(cache, seed)
    seats = table_size(require_rules(rules), players)
    games = whole_number(games, "games", 2, MAX_GAMES)
    all_casual = Plan.games(rules, [CASUAL] * seats, games, seed)
    require_memory(all_casual, games * (_BYTES_PER_GAME + _BYTES_PER_CANDIDATE * len(candidates)))
    with_candidate = [  # in the first seat, from which `in_every_seat` moves them round
        replace(all_casual, players=(find_player(candidate), *all_casual.players[1:]))
        for candidate in candidates.values()
    ]

    baseline, *results = gather(in_every_seat, [all_casual, *with_candidate], store)
    estimates = {
        (label, measure): found
        for label, totals in zip(candidates, results, strict=True)
        for measure, found in _measures(totals, baseline, seats).items()
    }
    return tidy(estimates, "player", "measure")


def in_every_seat(plan: Plan) -> pd.DataFrame:
    """Play each deal with the plan's first player in each seat in turn. The others are all alike.

    There is a row for each deal, with these totals over its games:

    sips, calls, misses: that player's.
    table_sips: everyone's, including that player's.
    squared_lead: the square of `_total_lead`.
    """
    return pd.concat([_totals(plan, part) for part in plan.parts], ignore_index=True)


def _totals(plan: Plan, games: range) -> pd.DataFrame:
    candidate, *others = plan.players
    seats = len(plan.players)
    names = ("sips", "calls", "misses", "table_sips")
    totals: dict[str, Array] = {name: np.zeros(len(games), np.int64) for name in names}
    totals["squared_lead"] = np.zeros(len(games))  # with own rules, this could overflow an integer

    all_alike = all(player == candidate for player in others)
    for seat in range(seats):
        if seat == 0 or not all_alike:  # if all are alike, every seating gives the same games
            seating = (*others[:seat], candidate, *others[seat:])
            scores = replace(plan, players=seating).play_scores(games)
        for name in ("sips", "calls", "misses"):
            totals[name] += scores[name][seat]
        table_sips = scores["sips"].sum(axis=0)
        totals["table_sips"] += table_sips
        totals["squared_lead"] += _total_lead(scores["sips"][seat], table_sips, seats) ** 2
    return pd.DataFrame(totals, copy=False)


def _total_lead(sips: Array, table_sips: Array, seats: int) -> Array:
    """How many sips fewer a player drank than each of the others, summed over those others."""
    return table_sips - seats * sips.astype(float)


def _measures(totals: pd.DataFrame, baseline: pd.DataFrame, seats: int) -> dict[str, pd.Series]:
    """The estimates for one candidate. A deal's totals cover `seats` games, one in each seat."""
    sips, table_sips = totals.sips.to_numpy(), totals.table_sips.to_numpy()
    casual_sips = baseline.sips.to_numpy()
    saved = casual_sips - sips
    passed_on = (table_sips - sips) - casual_sips * (seats - 1)

    others = seats - 1 if seats > 1 else np.nan  # a player who is alone has no lead
    lead = mean(_total_lead(sips, table_sips, seats) / seats / others)
    lead_variance = totals.squared_lead.mean() / seats / others**2 - lead.value**2
    return {
        "sips saved": mean(saved / seats),
        "share saved": ratio(saved, casual_sips),
        "passed on": mean(passed_on / seats),
        "right calls": ratio(totals.calls - totals.misses, totals.calls),
        "lead": lead,
        "games to notice": _games_to_notice(lead, lead_variance),
    }


def _games_to_notice(lead: pd.Series, variance: float) -> pd.Series:
    """By the normal approximation, from the mean and the variance of the lead in one game."""
    if sign(lead) <= 0:
        return estimate()
    games = np.ceil(scipy.special.ndtri(NOTICEABLE) ** 2 * variance / lead**2)
    return estimate(games.value, games.high, games.low)  # a larger lead takes fewer games
