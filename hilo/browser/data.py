"""What the browser is told, so that none of it is typed twice. js/shared/data.js has its types."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from hilo.cards import faces
from hilo.explain.card import CARD
from hilo.inputs import whole_number
from hilo.players import MAX_REMEMBERED
from hilo.rules import BEAT, GAMES, HOUSE_RULES, MARK, PLAIN, SETTINGS, variants
from hilo.rules.declaration import YES_OR_NO, Setting
from hilo.study import Study
from hilo.study.entries import MAX_NAME, habits_of
from hilo.study.study import MAX_PLAYERS, NUMBERS
from hilo.sweeps.brutality import brutality

PLAYERS = ("casual", "tally", "counter")  # a counter stands in for any other
STUDY_KEYS = ("calls", "seconds_per_call", "sips_per_shot", "ml_per_sip", "seed")
OWN_NUMBERS = {
    "minutes": {"low": 0, "high": 100_000},  # the number of calls is what bounds it
    "limit": {"low": 0, "high": 100_000, "optional": True},
}


def page_data(study: Study) -> dict[str, Any]:
    seats = study.parameters()["seat"] or [habits_of({}, 1 + i) for i in range(study.players)]
    first = [*study.own.values(), *PLAIN.values()][0]
    return {
        "games": {game: {"title": GAMES[game], "plain": vars(PLAIN[game])} for game in GAMES},
        "settings": [_setting(key, setting) for key, setting in SETTINGS.items()],
        "houseRules": [{"name": name, **vars(rule)} for name, rule in HOUSE_RULES.items()],
        "numbers": {key: _number(key) for key in ("players", *STUDY_KEYS)} | OWN_NUMBERS,
        "habits": {
            "like": _allowed(PLAYERS),
            "remembers": _allowed(range(1, MAX_REMEMBERED + 1), optional=True),
            "slips": {"low": 0, "high": 1},
            "never_passes": _allowed(YES_OR_NO),
        },
        "emptySeat": habits_of({}, 1),
        "longestName": MAX_NAME,
        "faces": {"high": faces(PLAIN[BEAT]), "low": faces(PLAIN[BEAT].replace(aces_low=True))},
        "card": CARD,
        "study": {
            "rules": vars(first),
            "seats": [s if s["like"] in PLAYERS else s | {"like": "counter"} for s in seats],
            **dict.fromkeys(OWN_NUMBERS),
            **{key: getattr(study, key) for key in STUDY_KEYS},
        },
        "variants": [{"name": name, "rules": vars(rules)} for name, rules in study.own.items()],
        "mark": MARK,
        "standIns": [seat["name"] for seat in seats if seat["like"] not in PLAYERS],
        "fairMargin": study.fair_margin,
    }


def ranking(study: Study, runs: Path) -> dict[str, list[float]]:
    """A player's sips a call, under each of the rulebooks' rule sets, at tables from 1 up."""
    evening: dict[str, Any] = {"calls": study.calls, "sips_per_shot": study.sips_per_shot}
    found: dict[str, list[float]] = {rules.name: [] for rules in variants()}
    for size in range(1, MAX_PLAYERS + 1):
        ranked = brutality(variants(), size, study.evenings, study.seed, **evening, cache=runs)
        for name, sips in zip(ranked.variant, ranked.sips, strict=True):
            found[name].append(round(sips / study.calls, 5))
    return found


def _setting(key: str, setting: Setting) -> dict[str, Any]:
    wording = setting.wording(key)
    words = {"{}": wording.pattern}
    if wording.for_one:
        words["1"] = wording.for_one
    return {
        "key": key,
        "allowed": _allowed(setting.values, optional=setting.default is None),
        "words": words,
        **{detail: getattr(setting, detail) for detail in ("label", "meaning", "only")},
    }


def _allowed(values: Sequence[Any], optional: bool = False) -> dict[str, Any]:
    if isinstance(values, range):
        return {"low": values[0], "high": values[-1], "whole": True, "optional": optional}
    return {"choices": values}


def _number(key: str) -> dict[str, Any]:
    check, low, high = NUMBERS[key]
    return {"low": low, "high": high, "whole": check is whole_number}
