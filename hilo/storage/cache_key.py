"""A cache key is a hash of hilo's source and of the inputs: the rules, players, seed and counts.

A user's own code has no key, because it can change without any change that a hash would show: it
may read a global, a file or another module. So nothing that involves it is ever cached.
"""

import dataclasses
import hashlib
import json
import re
from functools import partial
from types import FunctionType
from typing import Any

import numpy as np

from hilo.players import Player
from hilo.rules import Rules
from hilo.storage import source_hash

_MAX_LABEL = 90  # characters, which keeps a path within Windows' limit


class _NoKey(Exception):
    """An input holds a user's code, or an object of an unknown type."""


def cache_key(source: str, *inputs: object) -> str | None:
    """A file name for what these inputs give under this `source` hash, or None if they have no key.

    It starts with the inputs' names, for someone who browses the cache's folder.
    """
    try:
        values = _as_json(inputs)
    except _NoKey:
        return None
    digest = hashlib.sha256(json.dumps([source, values]).encode()).hexdigest()[:16]
    names = " ".join(getattr(each, "name", "") for each in inputs)
    label = "-".join(re.findall("[a-z0-9]+", names.lower().replace("×", "x")))[:_MAX_LABEL]
    return f"{label}-{digest}" if label else digest


def is_built_in(*things: object) -> bool:
    """Whether these functions, players, rules or plans hold none of a user's code."""
    try:
        _as_json(things)
    except _NoKey:
        return False
    return True


def _as_json(thing: Any) -> Any:
    """JSON values that are equal only for things that behave the same."""
    kind = type(thing)  # exact types, since a user's subclass may behave in any way
    if thing is None or kind in (bool, int, float, str):
        return thing
    if isinstance(thing, np.generic):
        return _as_json(thing.item())
    if kind in (tuple, list):
        return [kind.__name__, *map(_as_json, thing)]
    if kind is dict:
        return ["dict", *map(_as_json, thing.items())]
    if kind is range:
        return ["range", thing.start, thing.stop, thing.step]
    if kind is np.ndarray and thing.dtype.kind in "iu":  # written-out deals
        return ["array", thing.dtype.str, thing.shape, hashlib.sha256(thing.tobytes()).hexdigest()]
    if kind is partial:
        return ["partial", _as_json((thing.func, thing.args, thing.keywords))]
    if kind is FunctionType:
        return _function_as_json(thing)
    if dataclasses.is_dataclass(kind) and kind.__module__.startswith("hilo."):
        return _dataclass_as_json(thing)
    raise _NoKey


def _function_as_json(function: FunctionType) -> Any:
    # Go by the code object, since functools.wraps gives a user's wrapper the name of our function.
    code = function.__code__
    is_closure_or_lambda = "<" in code.co_qualname  # as in "<locals>" or "<lambda>"
    if is_closure_or_lambda or not source_hash.covers(code.co_filename):
        raise _NoKey
    return ["function", function.__module__, code.co_qualname]


def _dataclass_as_json(thing: Any) -> Any:
    if isinstance(thing, Player):
        if thing.recipe is None:
            raise _NoKey
        return ["player", thing.name, thing.recipe]
    if isinstance(thing, Rules):
        if thing.own_rules:
            raise _NoKey
        return ["rules", thing.game, thing.settings, thing.right_call_clears]
    fields = [getattr(thing, field.name) for field in dataclasses.fields(thing)]
    return [type(thing).__qualname__, _as_json(fields)]
