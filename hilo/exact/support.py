"""Each solver lists the settings that it allows for, so a new setting is refused until it does."""

from collections.abc import Sequence

from hilo.inputs import InputError
from hilo.rules import PLAIN, Rules

# These change who drinks, how much, or what the cards are called, and never a call or its outcome.
HARMLESS = (
    *("tie_cost", "lucky_rank", "shot_after"),
    *("max_sips", "miss_ends_turn", "aces_low", "missed_card_counts"),
)


def require_supported(rules: Rules, supported: Sequence[str], what: str) -> None:
    plain = PLAIN[rules.game].settings
    for key, value in rules.settings.items():
        if key not in supported and value != plain[key]:
            raise InputError(
                f"{what} does not support {key}={value!r}, so simulate these rules instead. It "
                f"supports: {', '.join(supported)}."
            )
