"""What each seat drinks in one game, when everyone plays alike."""

from pathlib import Path

import numpy as np
import pandas as pd

from hilo import defaults
from hilo.inputs import whole_number
from hilo.measures.intervals import mean, tidy
from hilo.players import Player, table_size
from hilo.rules import Rules, require_rules
from hilo.runs.in_memory import require_memory
from hilo.runs.plan import MAX_GAMES, Plan
from hilo.storage.cache import open_cache
from hilo.sweeps.gather import gather

# Bytes for each game: every seat's sips in 32 bits, and three 64-bit copies of one seat's.
_BYTES_PER_SEAT = 4
_BYTES_FOR_MEAN = 24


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
    store = open_cache(cache, seed)
    seats = table_size(require_rules(rules), players)
    games = whole_number(games, "games", 2, MAX_GAMES)
    plan = Plan.games(rules, [player] * seats, games, seed)
    require_memory(plan, games * (_BYTES_PER_SEAT * seats + _BYTES_FOR_MEAN))
    [means] = gather(seat_means, [plan], store)
    return means.rename(columns={"value": "sips"})


def seat_means(plan: Plan) -> pd.DataFrame:
    sips_by_part = [plan.play_scores(part)["sips"] for part in plan.parts]
    means = {
        seat + 1: mean(np.concatenate([sips[seat] for sips in sips_by_part]))
        for seat in range(len(plan.players))
    }
    return tidy(means, "seat")
