"""What each term on the site means, in a sentence."""

from typing import NamedTuple


class Meaning(NamedTuple):
    anchor: str
    meaning: str


def glossary() -> dict[str, Meaning]:
    """Each house rule, table rule and kind of player, under the words that names use for it."""
    return {term: Meaning(anchor, meaning) for term, anchor, meaning in _TERMS}


_TERMS = [
    ("Pass After Two", "pass-after-two", "You may pass after two right calls in a row, not three."),
    ("Ties Right", "ties-right", "A card of the same rank counts as a right call, not a miss."),
    (
        "Suit Bonus",
        "suit-bonus",
        "Name the next card's suit as well. Get both right, and give another player a sip for "
        "each card in the pile.",
    ),
    (
        "Right Call Clears",
        "right-call-clears",
        "A right call throws the pile away undrunk. The rulebook forbids it.",
    ),
    ("Post", "post", "A card of the same rank is not a miss, but everyone takes a sip."),
    ("Pole", "pole", "A card of the same rank counts as a right call, and nobody drinks."),
    ("4×4", "4x4", "Play with two decks and 16 piles, instead of one deck and nine."),
    (
        "Again",
        "again",
        "A missed pile is drunk and then replaced by a new card, so the game cannot be lost.",
    ),
    (
        "Lucky Seven",
        "lucky-seven",
        "Turn a 7 on your call, right or wrong, and give another player one sip.",
    ),
    ("Three Is Too Many", "three-is-too-many", "A third miss in a row costs a shot as well."),
    (
        "tie cost",
        "tie-cost",
        "A miss on a card of the same rank costs extra: with a tie cost of 2, you drink double.",
    ),
    ("flat drinks", "flat-drinks", "A miss costs one sip, however many cards are in the pile."),
    (
        "sips capped",
        "sips-capped",
        "A pile is worth a sip a card, but only up to a limit that the table agrees on.",
    ),
    (
        "same call",
        "same-call",
        "You may call “same” instead of higher or lower. It is right only if the next card has the "
        "same rank.",
    ),
    (
        "miss ends turn",
        "miss-ends-turn",
        "After a miss you drink and the player on your left calls, instead of you calling again.",
    ),
    ("aces low", "aces-low", "The ace is the lowest card, and the king is the highest."),
    (
        "missed card stays",
        "missed-card-stays",
        "In Higher or Lower, the card that you missed on starts the next pile.",
    ),
    (
        "missed card not counted",
        "missed-card-not-counted",
        "You drink for the cards that were already in the pile, but not for the one you missed on.",
    ),
    (
        "wrong suit misses",
        "wrong-suit-misses",
        "Under Suit Bonus you must name a suit, and a wrong suit is a miss even if the call was "
        "right.",
    ),
    (
        "casual",
        "casual",
        "A player who remembers nothing: higher on a low card, lower on a high one, and on the "
        "pile that looks safest.",
    ),
    (
        "counter",
        "counter",
        "A player who remembers every card, and always makes the call most likely to be right.",
    ),
    (
        "expert",
        "expert",
        "A player who remembers every card and plans ahead, to help the table beat the deck.",
    ),
    (
        "selfish",
        "selfish",
        "A player who remembers every card and avoids long piles, to drink as little as possible.",
    ),
]
