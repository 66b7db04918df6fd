"""Simulations and reports on two card games: Higher or Lower, and Beat the Deck.

The names below, and `hilo.plots`, are the public interface. The modules behind them may change.
"""

from importlib.metadata import version

from hilo import measures
from hilo.exact.odds import odds
from hilo.exact.streaks import streak_chances
from hilo.exact.win import exact_win_chance
from hilo.players import Player, View
from hilo.records.review import choices, review
from hilo.rules import BEAT_THE_DECK, HIGHER_OR_LOWER, HouseRule, Rules, Turn, variants
from hilo.runs.run import Run, load
from hilo.runs.simulate import simulate, simulate_evenings
from hilo.study import Study
from hilo.sweeps.advantage import advantage, compare_players
from hilo.sweeps.brutality import brutality
from hilo.sweeps.fairness import fairness
from hilo.sweeps.seat_bias import seat_bias
from hilo.sweeps.sweep import sweep

__version__ = version("hilo-cards")

__all__ = [
    "BEAT_THE_DECK",
    "HIGHER_OR_LOWER",
    "HouseRule",
    "Player",
    "Rules",
    "Run",
    "Study",
    "Turn",
    "View",
    "advantage",
    "brutality",
    "choices",
    "compare_players",
    "exact_win_chance",
    "fairness",
    "load",
    "measures",
    "odds",
    "review",
    "seat_bias",
    "simulate",
    "simulate_evenings",
    "streak_chances",
    "sweep",
    "variants",
]
