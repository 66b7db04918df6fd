"""The `variants` argument: one rule set, a list of them, or a dict of them by name."""

from collections.abc import Iterable, Mapping

from hilo.inputs import InputError
from hilo.rules import PROHIBITED, Rules, require_rules

Variants = Rules | Iterable[Rules] | Mapping[str, Rules]


def named(variants: Variants) -> list[tuple[str, Rules]]:
    """Each rule set with its name, which in a dict is its key."""
    if isinstance(variants, Mapping):
        pairs = [(str(name), require_rules(rules)) for name, rules in variants.items()]
    elif isinstance(variants, Iterable) and not isinstance(variants, str):
        pairs = [(require_rules(rules).name, rules) for rules in variants]
    else:
        rules = require_rules(variants)
        pairs = [(rules.name, rules)]
    if not pairs:
        raise InputError("Give at least one rule set, or hilo.variants() for all 56.")

    first_by_name: dict[str, Rules] = {}
    for name, rules in pairs:
        rules.require_playable()
        if first_by_name.setdefault(name, rules) != rules:
            raise InputError(
                f"Two different rule sets are both called {name!r}. Rename a HouseRule, or give a "
                "dict with a name for each rule set."
            )
    return pairs


def rankable(variants: Variants) -> list[tuple[str, Rules]]:
    """As `named`, but it refuses the prohibited rule."""
    pairs = named(variants)
    if any(rules.right_call_clears for _, rules in pairs):
        raise InputError(
            f"The prohibited rule {PROHIBITED!r} is only an exhibit, and is not ranked."
        )
    return pairs
