"""The two games, their settings, and the house rules."""

from hilo.rules.games import ACE, BEAT, GAMES, HIGHER, JOKER, LOWEST, MAX_SEATS
from hilo.rules.house_rule import HouseRule
from hilo.rules.rulebooks import HOUSE_RULES, PROHIBITED, PROHIBITED_TITLE, rulebook
from hilo.rules.rules import (
    BEAT_THE_DECK,
    HIGHER_OR_LOWER,
    MARK,
    PLAIN,
    Rules,
    require_rules,
    variants,
)
from hilo.rules.settings import SETTINGS
from hilo.rules.turn import Turn

__all__ = [
    "ACE",
    "BEAT",
    "BEAT_THE_DECK",
    "GAMES",
    "HIGHER",
    "HIGHER_OR_LOWER",
    "HOUSE_RULES",
    "JOKER",
    "LOWEST",
    "MARK",
    "MAX_SEATS",
    "PLAIN",
    "PROHIBITED",
    "PROHIBITED_TITLE",
    "SETTINGS",
    "HouseRule",
    "Rules",
    "Turn",
    "require_rules",
    "rulebook",
    "variants",
]
