"""Which rule sets can be read off one play of another.

Post's sips, gifts and shots are *extras*: each adds to a column of its own, and none changes a card
or a turn. So a rule set's results are those of a *host* with more extras, less the host's own
columns. That holds for hilo's own players, who heed neither the extras nor what they have drunk.
"""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from hilo.rules import PLAIN, Rules

_TURN_TAKING = {"pass_after", "miss_ends_turn"}


def extras(rules: Rules) -> dict[str, Any]:
    """The extras in force. Both kinds of gift go in one column, so they count as one extra."""
    gifts = (rules.suit_bonus, rules.lucky_rank)
    found = {
        "posts": rules.ties == "post",
        "gifts": any(gifts) and gifts,
        "shots": rules.shot_after,
    }
    return {extra: value for extra, value in found.items() if value}


def hosts(rule_sets: Iterable[Rules]) -> dict[Rules, Rules]:
    """For each rule set, the one among them that is played in its place."""
    families = defaultdict(list)
    for rules in dict.fromkeys(rule_sets):
        families[_without_extras(rules)].append((rules, extras(rules).items()))
    return {
        guest: max((each for each in family if wanted <= each[1]), key=lambda each: len(each[1]))[0]
        for family in families.values()
        for guest, wanted in family
    }


def whoever_calls(rules: Rules) -> Rules:
    """Without the settings that only say whose turn it is, which a like table's totals ignore."""
    plain = PLAIN[rules.game].settings
    return rules.replace(**{key: plain[key] for key in plain.keys() & _TURN_TAKING})


def _without_extras(rules: Rules) -> Rules:
    plain: dict[str, Any] = {"lucky_rank": None, "shot_after": None}
    if rules.ties == "post":
        plain["ties"] = "right"
    if rules.suit_bonus and rules.wrong_suit == "free":  # or else the bonus makes misses
        plain["suit_bonus"] = False
    return rules.replace(**plain)
