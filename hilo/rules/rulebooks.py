"""The rulebooks' house rules, which are only names for settings."""

from dataclasses import dataclass
from typing import Any

from hilo.rules.games import BEAT, HIGHER
from hilo.rules.settings import SETTINGS


@dataclass(frozen=True)
class RulebookRule:
    title: str
    rulebook: str
    settings: dict[str, Any]
    meaning: str


PROHIBITED, PROHIBITED_TITLE = "right-call-clears", "Right Call Clears"
HOUSE_RULES = {
    "pass-after-two": RulebookRule(
        "Pass After Two",
        HIGHER,
        {"pass_after": 2},
        "You may pass after two right calls in a row, not three.",
    ),
    "ties-right": RulebookRule(
        "Ties Right",
        HIGHER,
        {"ties": "right"},
        "A card of the same rank counts as a right call, not a miss.",
    ),
    "suit-bonus": RulebookRule(
        "Suit Bonus", HIGHER, {"suit_bonus": True}, SETTINGS["suit_bonus"].meaning
    ),
    "post": RulebookRule(
        "Post",
        BEAT,
        {"ties": "post"},
        "A card of the same rank is not a miss, but everyone takes a sip.",
    ),
    "pole": RulebookRule(
        "Pole",
        BEAT,
        {"ties": "right"},
        "A card of the same rank is a right call, and nobody drinks.",
    ),
    "4x4": RulebookRule(
        "4×4",
        BEAT,
        {"decks": 2, "piles": 16},
        "Play with two decks and 16 piles, not one deck and nine.",
    ),
    "again": RulebookRule("Again", BEAT, {"again": True}, SETTINGS["again"].meaning),
    "lucky-seven": RulebookRule(
        "Lucky Seven",
        BEAT,
        {"lucky_rank": 7},
        "Turn a 7 on your call, and give another player one sip.",
    ),
    "three-is-too-many": RulebookRule(
        "Three Is Too Many", BEAT, {"shot_after": 3}, "A third miss in a row costs a shot as well."
    ),
}


def rulebook(game: str) -> list[str]:
    """The house rules that a game's rulebook allows."""
    return [name for name, rule in HOUSE_RULES.items() if rule.rulebook == game]


def compatible(*names: str) -> bool:
    """Whether these house rules leave each other's settings alone."""
    keys = [key for name in names for key in HOUSE_RULES[name].settings]
    return len(keys) == len(set(keys))
