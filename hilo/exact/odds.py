"""The chances on the next card."""

import pandas as pd

from hilo.cards import Typed, card_name, cards_left, read_cards
from hilo.rules import Rules, require_rules


def odds(rules: Rules, tops: Typed, seen: Typed = "") -> pd.DataFrame:
    """The chance that the next card is higher than each top card, lower, or a tie.

    `seen` is the other cards that have left the deck. Suits may be left out, and a number names a
    card's face, with 11 to 14 for J, Q, K and A. Only the deck and `aces_low` bear on the answer,
    so every setting is supported. Columns: top, higher, lower, tie.
    """
    top_cards = read_cards(require_rules(rules), tops)
    others = read_cards(rules, "" if seen is None else seen)
    if not top_cards:
        raise ValueError('Give at least one top card, as in tops="7h Kd".')
    try:
        deck = cards_left(rules, top_cards + others)
    except ValueError as error:
        raise ValueError(f"These tops and seen cards are impossible: {error}") from None
    if not deck:
        raise ValueError("Every card has been seen, so there is no next card.")
    values = pd.Series([card.value for card in deck.elements()])
    return pd.DataFrame(
        {
            "top": card_name(rules, top),
            "higher": (values > top.value).mean(),
            "lower": (values < top.value).mean(),
            "tie": (values == top.value).mean(),
        }
        for top in top_cards
    )
