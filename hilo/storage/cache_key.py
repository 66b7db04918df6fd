"""The names under which the cache keeps things: words for people, then a hash of what decides."""

import hashlib
import json
import re
from functools import partial
from types import FunctionType
from typing import Any

import numpy as np

from hilo.players import Player
from hilo.rules import Rules
from hilo.runs.plan import Plan
from hilo.storage import source_hash


class _Unknown(Exception):
    """Something that could change without our knowing, such as a user's own code."""


def key(code: str, *deciders: object) -> str | None:
    """`code` is a fingerprint. None stands for something that may not be kept."""
    try:
        digest = hashlib.sha256(json.dumps([code, _plain(deciders)]).encode()).hexdigest()[:16]
    except _Unknown:
        return None
    words = re.findall("[a-z0-9]+", " ".join(map(_words, deciders)).lower().replace("×", "x"))
    return f"{'-'.join(words)[:90]}-{digest}".lstrip("-")


def _words(thing: object) -> str:
    if not isinstance(thing, Plan):
        return thing.name if isinstance(thing, Rules) else ""
    players = " ".join(dict.fromkeys(player.name for player in thing.table))
    return f"{thing.rules.name} {len(thing.table)} {players} {thing.count} {thing.unit}"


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
    # A wrapper can copy a function's names, but not its file. One made by another has "<locals>".
    code = thing.__code__ if kind is FunctionType else None
    if code and source_hash.covers(code.co_filename) and "<" not in code.co_qualname:
        return ["function", thing.__module__, code.co_qualname]
    raise _Unknown
