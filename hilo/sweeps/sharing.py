"""Lets one play of the cards serve several rule sets.

Post's sips, gifts and shots are *extras*: each is counted in a column of its own, and none changes
a card or a turn. So several rule sets can share one play that has all their extras, and each reads
only the columns that apply to it.

That holds for the built-in players, who heed neither the extras nor what they have drunk. A user's
player or rule may depend on anything, so it never takes part in a shared play.
"""

from functools import lru_cache
from typing import Any, NamedTuple

from hilo.rules import BEAT, HOUSE_RULES, PLAIN, Rules


class Extras(NamedTuple):
    """Which of a play's extra columns count."""

    gifts: bool
    posts: bool
    shots: bool


def extras_of(rules: Rules, players: int) -> Extras:
    """The extras that these rules have at a table of so many players."""
    has_gifts = rules.suit_bonus or rules.lucky_rank or rules.own_rules_with("gift")
    has_posts = rules.ties == "post" or rules.own_rules_with("everyone")
    return Extras(
        gifts=bool(has_gifts) and players > 1,  # whoever plays alone has nobody to give to
        posts=bool(has_posts),
        shots=rules.shot_after is not None,
    )


@lru_cache(maxsize=1024)  # a report ranks the same rule sets dozens of times
def with_all_extras(rules: Rules) -> Rules:
    """The rules of the shared play: these, plus each extra of their rulebook that can be added.

    Both kinds of gift are counted in one column, so rules that have one kind never gain the other.
    """
    added: dict[str, Any] = {}
    if rules.game == BEAT:
        if rules.ties == "right":  # Post also makes a tie right, which must not be a change
            added |= HOUSE_RULES["post"].settings
        if rules.shot_after is None:
            added |= HOUSE_RULES["three-is-too-many"].settings
        if rules.lucky_rank is None and rules.ranks >= 7:
            added |= HOUSE_RULES["lucky-seven"].settings
    elif rules.lucky_rank is None and rules.wrong_suit == "free":  # so naming a suit adds no miss
        added |= HOUSE_RULES["suit-bonus"].settings
    return rules.replace(**added)


@lru_cache(maxsize=1024)
def with_plain_turns(rules: Rules) -> Rules:
    """These rules, less the settings that only decide whose turn it is.

    When everyone plays alike, those change who drinks, but not the table's total.
    """
    plain = PLAIN[rules.game].settings
    keys = [key for key in ("pass_after", "miss_ends_turn") if key in plain]
    return rules.replace(**{key: plain[key] for key in keys})
