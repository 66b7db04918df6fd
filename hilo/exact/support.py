"""Each solver lists the settings that it supports, so a new one is refused until it is added."""

from collections.abc import Sequence

from hilo.inputs import InputError
from hilo.rules import PLAIN, Rules

# Every solver supports these. They change who drinks, how much, or what the cards are called, and
# never a call or its outcome.
HARMLESS = (
    "tie_cost",
    "lucky_rank",
    "shot_after",
    "max_sips",
    "miss_ends_turn",
    "aces_low",
    "missed_card_counts",
)


def require_supported(rules: Rules, supported: Sequence[str], solver: str) -> None:
    """Refuse rules that differ from the plain game in a way that the solver does not model."""
    rules.require_playable()
    changing_calls = rules.own_rules_with("right")  # the other parts only decide who drinks
    if changing_calls:
        raise InputError(
            f"{solver} does not support your rule {changing_calls[0].name!r}, whose right part "
            "changes the chances. Simulate these rules instead."
        )
    plain = PLAIN[rules.game].settings
    for key, value in rules.settings.items():
        if key not in supported and value != plain[key]:
            raise InputError(
                f"{solver} does not support {key}={value!r}, so simulate these rules instead. It "
                f"supports: {', '.join(supported)}."
            )
