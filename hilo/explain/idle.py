"""Settings that a user has chosen, but that change nothing."""

from collections.abc import Iterator

from hilo.rounding import counted
from hilo.rules import Rules


def idle_settings(rules: Rules) -> list[str]:
    """A sentence for each setting that is set, but that the other settings leave nothing to do."""
    if rules.own_rules:  # they may give any setting something to do
        return []
    return [
        f"{key}={str(rules.settings[key]).lower()} changes nothing here, because {why}."
        for key, why in _reasons(rules)
    ]


def _reasons(rules: Rules) -> Iterator[tuple[str, str]]:
    """Each idle setting's key, and why it is idle."""
    can_tie, no_ties = rules.copies > 1, "this deck has one card of each rank"
    if rules.ties != "miss" and not can_tie:
        yield "ties", no_ties

    if rules.tie_cost > 1:
        if not can_tie:
            yield "tie_cost", no_ties
        elif rules.ties != "miss" and not rules.suit_can_miss:
            yield "tie_cost", "a tie is never a miss"

    most_misses = rules.piles if rules.can_be_lost else rules.cards - 1
    if rules.shot_after and rules.shot_after > most_misses and not rules.again:
        misses = counted(most_misses, "miss", "misses")
        yield "shot_after", f"a game cannot have more than {misses} in a row"

    longest_pile = rules.cards - rules.piles + 1
    if rules.max_sips and rules.max_sips >= longest_pile:
        yield "max_sips", f"no pile can have more than {longest_pile} cards"

    if not rules.missed_card_counts and rules.max_sips == 1:
        yield "missed_card_counts", "a pile is worth one sip either way"

    if rules.wrong_suit == "miss" and not rules.suit_bonus:
        yield "wrong_suit", "nobody names a suit without Suit Bonus"

    if rules.tie_reopens:
        if not can_tie:
            yield "tie_reopens", no_ties
        elif rules.again:
            yield "tie_reopens", "no pile is ever closed under Again"
        elif rules.ties == "miss" and not rules.same_call:
            yield "tie_reopens", "every tie is a miss"
