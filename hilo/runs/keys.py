"""The names under which the cache keeps things: words for people, then a hash of what decides."""

import hashlib
import json
import re
import sys
from functools import partial, reduce
from types import FunctionType
from typing import Any

import numpy as np

from hilo.players import Player
from hilo.rules import Rules
from hilo.runs import fingerprint
from hilo.runs.plan import Plan


class _Unknown(Exception):
    """Something that could change without our knowing, such as a user's own code."""


def run_key(plan: Plan) -> str | None:
    """None for a run that may not be kept."""
    return _key(plan, fingerprint.ROWS, plan)


def result_key(function: object, arguments: tuple[Any, ...]) -> str | None:
    """None for a result that may not be kept."""
    subject = next((thing for thing in arguments if isinstance(thing, Plan | Rules)), None)
    return _key(subject, fingerprint.RESULTS, function, arguments)


def _key(subject: Plan | Rules | None, *deciders: object) -> str | None:
    try:
        digest = hashlib.sha256(json.dumps(_plain(deciders)).encode()).hexdigest()[:16]
    except _Unknown:
        return None
    words = re.findall("[a-z0-9]+", _words(subject).lower().replace("×", "x"))
    return f"{'-'.join(words)[:90]}-{digest}".lstrip("-")


def _words(subject: Plan | Rules | None) -> str:
    if not isinstance(subject, Plan):
        return subject.name if subject else ""
    players = " ".join(dict.fromkeys(player.name for player in subject.table))
    return f"{subject.rules.name} {len(subject.table)} {players} {subject.count} {subject.unit}"


def _plain(thing: Any) -> Any:
    """JSON values that are the same only for things that behave the same."""
    kind = type(thing)
    if isinstance(thing, np.generic):
        return _plain(thing.item())
    if thing is None or kind in (bool, int, float, str):
        return thing
    if kind in (tuple, list):
        return [kind.__name__, *map(_plain, thing)]
    if kind is range:
        return ["range", thing.start, thing.stop, thing.step]
    if kind is dict:
        return ["dict", *map(_plain, thing.items())]
    if kind is partial:
        return ["partial", _plain((thing.func, thing.args, thing.keywords))]
    if kind is Plan:
        return ["plan", thing.describe(), _plain((thing.rules, thing.table))]
    if kind is Player and thing.recipe:
        return ["player", thing.name, thing.recipe]
    if isinstance(thing, Rules) and kind.__module__ == Rules.__module__:
        return ["rules", thing.game, thing.settings, thing.right_call_clears]
    if kind is FunctionType and _is_ours(thing):
        return ["function", thing.__module__, thing.__qualname__]
    raise _Unknown


def _is_ours(function: FunctionType) -> bool:
    """A wrapper can copy a function's names, but it is not what they lead to, nor in its file."""
    module: Any = sys.modules.get(function.__module__)
    named = reduce(
        lambda at, name: getattr(at, name, None), function.__qualname__.split("."), module
    )
    return named is function and fingerprint.covers(function.__code__.co_filename)
