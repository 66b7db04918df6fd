"""What the browser is told, so that none of it is typed twice. js/shared/data.js has its types."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from hilo.cards import faces
from hilo.explain.card import CARD
from hilo.inputs import MAX_NAME, whole_number
from hilo.players import MAX_REMEMBERED
from hilo.rules import (
    BEAT_THE_DECK,
    HIGHER_OR_LOWER,
    HOUSE_RULES,
    MARK,
    PLAIN,
    SETTINGS,
    Rules,
    variants,
)
from hilo.rules.declaration import YES_OR_NO, Setting
from hilo.study import Study
from hilo.study.entries import SEAT_KEYS, habits_of
from hilo.study.study import MAX_PLAYERS, NUMBERS
from hilo.sweeps.brutality import brutality

PLAYERS = ("casual", "tally", "counter")  # those that the browser's engine has
STAND_IN = "counter"  # plays in place of any other
STUDY_NUMBERS = ("calls", "seconds_per_call", "sips_per_shot", "ml_per_sip")
MAX_MINUTES = MAX_LIMIT = 100_000


def shared_data(study: Study) -> dict[str, Any]:
    """What both pages need."""
    return {
        "games": {
            game: {"title": plain.title, "plain": rules_data(plain)}
            for game, plain in PLAIN.items()
        },
        "settings": [_setting(key, setting) for key, setting in SETTINGS.items()],
        "houseRules": [{"name": name, **vars(rule)} for name, rule in HOUSE_RULES.items()],
        "numbers": {
            **{key: _study_number(key) for key in ("players", *STUDY_NUMBERS)},
            "minutes": {"low": 0, "high": MAX_MINUTES},
            "limit": {"low": 0, "high": MAX_LIMIT, "optional": True},
        },
        "largestSeed": str(NUMBERS["seed"][2]),
        "seatKeys": SEAT_KEYS,
        "habits": {
            "like": _allowed(PLAYERS),
            "remembers": _allowed(range(1, MAX_REMEMBERED + 1), optional=True),
            "slips": {"low": 0, "high": 1},
            "never_passes": _allowed(YES_OR_NO),
        },
        "emptySeat": habits_of({}, 1),
        "longestName": MAX_NAME,
        "faces": {
            "high": faces(BEAT_THE_DECK),
            "low": faces(BEAT_THE_DECK.replace(aces_low=True)),
        },
        "defaults": _default_setup(study),
        "variants": study.parameters()["variant"],
        "mark": MARK,
        "url": study.url,
    }


def planner_data(study: Study, cache: Path) -> dict[str, Any]:
    """What only the planner needs."""
    return {
        "card": CARD,
        "standIns": [seat["name"] for seat in _seats(study) if seat["like"] not in PLAYERS],
        "fairMargin": study.fair_margin,
        "ranking": _ranking(study, cache),
    }


def rules_data(rules: Rules) -> dict[str, Any]:
    """The game and every setting, including those that are fixed in this game."""
    return {"game": rules.game, **{key: getattr(rules, key) for key in SETTINGS}}


def _default_setup(study: Study) -> dict[str, Any]:
    return {
        "rules": rules_data(next(iter(study.own.values()), HIGHER_OR_LOWER)),
        "versus": None,
        "seats": [
            seat if seat["like"] in PLAYERS else seat | {"like": STAND_IN} for seat in _seats(study)
        ],
        "minutes": None,
        "limit": None,
        **{key: getattr(study, key) for key in STUDY_NUMBERS},
        "seed": str(study.seed),  # as text, since JavaScript rounds a number above 2 ** 53
    }


def _seats(study: Study) -> list[dict[str, Any]]:
    empty_seats = [habits_of({}, position) for position in range(1, study.players + 1)]
    return study.parameters()["seat"] or empty_seats


def _ranking(study: Study, cache: Path) -> dict[str, list[float]]:
    """A player's sips a call under each of the rulebooks' rule sets, for 1 player, 2, and so on."""
    sips_per_call: dict[str, list[float]] = {rules.name: [] for rules in variants()}
    for players in range(1, MAX_PLAYERS + 1):
        ranked = brutality(
            variants(),
            players,
            study.evenings,
            study.seed,
            calls=study.calls,
            sips_per_shot=study.sips_per_shot,
            cache=cache,
        )
        for name, sips in zip(ranked.variant, ranked.sips, strict=True):
            sips_per_call[name].append(round(sips / study.calls, 5))
    return sips_per_call


def _setting(key: str, setting: Setting) -> dict[str, Any]:
    return {
        "key": key,
        "label": setting.label,
        "meaning": setting.meaning,
        "only": setting.only,
        "allowed": _allowed(setting.values, optional=setting.default is None),
        "wording": setting.wording(key)._asdict(),
    }


def _allowed(values: Sequence[Any], optional: bool = False) -> dict[str, Any]:
    if isinstance(values, range):
        return {"low": values[0], "high": values[-1], "whole": True, "optional": optional}
    return {"choices": values}


def _study_number(key: str) -> dict[str, Any]:
    check, low, high = NUMBERS[key]
    return {"low": low, "high": high, "whole": check is whole_number}
