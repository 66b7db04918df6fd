"""The chances on the next card."""

import pandas as pd

from hilo.cards import card_name
from hilo.exact.support import HARMLESS, require_supported
from hilo.inputs import InputError
from hilo.notation import Typed, cards_left, read_cards
from hilo.rules import JOKER, Rules, require_rules

SUPPORTED = (
    "ranks",
    "suits",
    "decks",
    "jokers",
    "piles",
    "ties",
    "pass_after",
    "suit_bonus",
    "again",
    "same_call",
    "missed_card_stays",
    "wrong_suit",
    "tie_reopens",
    *HARMLESS,
)


def odds(rules: Rules, tops: Typed, seen: Typed = "") -> pd.DataFrame:
    """The chance that the next card is higher than each top card, lower, or a tie.

    `seen` is the other cards that have left the deck. Suits may be left out, and 11 to 14 are J,
    Q, K and A. With aces low, write the cards as text. A joker counts as both higher and lower, as
    does any card on one, and is never a tie. Columns: top, higher, lower, tie.
    """
    require_supported(require_rules(rules), SUPPORTED, "odds")
    top_cards = read_cards(rules, tops)
    others = read_cards(rules, "" if seen is None else seen)
    if not top_cards:
        raise InputError('Give at least one top card, as in tops="7h Kd".')
    try:
        deck = cards_left(rules, top_cards + others)
    except InputError as error:
        raise InputError(f"These tops and seen cards are impossible: {error}") from None
    if not deck:
        raise InputError("Every card has been seen, so there is no next card.")
    values = pd.Series([card.value for card in deck.elements()])
    is_joker = values == JOKER  # above every rank, so any card is already lower than a joker
    return pd.DataFrame(
        {
            "top": card_name(rules, top),
            "higher": ((values > top.value) | is_joker | (top.value == JOKER)).mean(),
            "lower": ((values < top.value) | is_joker).mean(),
            "tie": ((values == top.value) & ~is_joker).mean(),
        }
        for top in top_cards
    )
