"""A run's description: what was played, as the plain values that a saved run's manifest holds.

Runs saved by earlier releases are recognised by their descriptions, so a key is added only to the
descriptions of runs that need it.
"""

import hashlib
from typing import Any

from hilo import engine
from hilo.rounding import counted
from hilo.rules import PLAIN, PROHIBITED, SETTINGS, HouseRule, Rules
from hilo.runs.plan import Plan

Description = dict[str, Any]


def describe(plan: Plan) -> Description:
    """All that decides the plan's rows. Of a user's own code, it holds only the names."""
    counts = {"evenings": plan.count, "calls": plan.calls} if plan.calls else {"games": plan.count}
    deals = None if plan.deals is None else hashlib.sha256(plan.deals.tobytes()).hexdigest()
    return {
        "engine": engine.VERSION,
        "rules": _describe_rules(plan.rules),
        "table": [player.name for player in plan.players],
        "recipes": [player.recipe for player in plan.players],
        "seed": plan.seed,
        **counts,
        "tables": plan.table_names,
        "deals": deals,
    }


def _describe_rules(rules: Rules) -> dict[str, Any]:
    described: dict[str, Any] = {"game": rules.game}
    for key, value in rules.settings.items():
        # Table rules came after the first saved runs, so they appear only where they are in use.
        if not SETTINGS[key].table_rule or value != SETTINGS[key].default:
            described[key] = value
    described[PROHIBITED] = rules.right_call_clears
    if rules.own_rules:
        described["own_rules"] = [rule.name for rule in rules.own_rules]
    return described


def described_rules(description: Description) -> Rules:
    """The `Rules` in a description. A user's own come back as names, which cannot be played."""
    settings = dict(description["rules"])
    game = settings.pop("game")
    has_prohibited_rule = settings.pop(PROHIBITED)
    own_rules = [HouseRule.placeholder(name) for name in settings.pop("own_rules", [])]

    rules = PLAIN[game].replace(**settings).house(*own_rules)
    return rules.house(PROHIBITED, allow_prohibited=True) if has_prohibited_rule else rules


def in_words(description: Description) -> dict[str, str]:
    """The description as a few labelled phrases, for people to read."""
    if "evenings" in description:
        evenings = counted(description["evenings"], "evening")
        count = f"{evenings} of {counted(description['calls'], 'call')}"
    else:
        count = counted(description["games"], "game")
    return {
        "rules": described_rules(description).name,
        "count": count,
        "table": ", ".join(description["table"]),
        "seed": str(description["seed"]),
        "tables": ", ".join(description["tables"]),
    }
