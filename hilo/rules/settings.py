"""Every setting, declared once. Studies, commands, names and the planner all read this."""

import dataclasses

from hilo.rules.declaration import YES_OR_NO, Setting, Wording, between, setting, table_rule
from hilo.rules.games import ACE, BEAT, GAMES, HIGHER, LOWEST


@dataclasses.dataclass(frozen=True, repr=False)
class Settings:
    game: str
    piles: int = setting(
        "Piles", "How many piles are laid out.", between(1, 431), only=BEAT, elsewhere=1
    )
    pass_after: int = setting(
        "Pass after",
        "You may pass after this many right calls in a row.",
        between(1, 10_000),
        only=HIGHER,
        elsewhere=1,
    )
    ranks: int = setting("Ranks", "A smaller deck keeps the lowest ranks.", between(1, 13), 13)
    suits: int = setting("Suits", "A smaller deck keeps the first suits.", between(1, 4), 4)
    decks: int = setting("Decks", "How many decks are shuffled together.", between(1, 8), 1)
    ties: str = setting(
        "Ties",
        "A card of the same rank is a miss, or right, or right with a sip all round (post).",
        ("miss", "right", "post"),
        "miss",
    )
    tie_cost: int = setting(
        "Tie cost",
        "A miss on a card of the same rank costs extra: a tie cost of 2 doubles it.",
        between(1, 100),
        1,
    )
    lucky_rank: int | None = setting(
        "Lucky rank", "Turn this card, and give another player one sip.", between(LOWEST, ACE), None
    )
    shot_after: int | None = setting(
        "Shot after", "This many misses in a row cost a shot as well.", between(1, 10_000), None
    )
    suit_bonus: bool = setting(
        "Suit bonus",
        "Name the next card's suit too. Get both right, and give away the pile's worth of sips.",
        YES_OR_NO,
        False,
        only=HIGHER,
    )
    again: bool = setting(
        "Again",
        "A missed pile is drunk and then replaced by a new card, so the game cannot be lost.",
        YES_OR_NO,
        False,
        only=BEAT,
    )

    max_sips: int | None = table_rule(
        "Sips capped",
        "A pile is worth a sip a card, but only up to a limit that the table agrees on.",
        between(1, 1_000),
        None,
        words=Wording("sips capped at {}", for_one="flat drinks"),
    )
    same_call: bool = table_rule(
        "Same call", "You may also call “same”, which is right on a tie.", YES_OR_NO, False
    )
    miss_ends_turn: bool = table_rule(
        "Miss ends turn", "After a miss, the player on your left calls.", YES_OR_NO, False
    )
    aces_low: bool = table_rule(
        "Aces low", "The ace is the lowest card, and the king the highest.", YES_OR_NO, False
    )
    missed_card_stays: bool = table_rule(
        "Missed card stays",
        "In Higher or Lower, the card that you missed on starts the next pile.",
        YES_OR_NO,
        False,
        only=HIGHER,
    )
    missed_card_counts: bool = table_rule(
        "Missed card not counted", "You do not drink for the card you missed on.", YES_OR_NO, True
    )
    wrong_suit: str = table_rule(
        "Wrong suit misses",
        "Under Suit Bonus, a wrong suit is a miss even if the call was right.",
        ("free", "miss"),
        "free",
        only=HIGHER,
    )
    jokers: int = table_rule(
        "Jokers",
        "Wild cards: a call is right if it turns a joker, or is made on one.",
        between(0, 16),
        0,
        words=Wording("{} jokers", for_one="1 joker"),
    )
    tie_reopens: bool = table_rule(
        "Tie reopens",
        "In Beat the Deck, a tie that is not a miss brings back a closed pile.",
        YES_OR_NO,
        False,
        only=BEAT,
    )


SETTINGS: dict[str, Setting] = {
    field.name: field.metadata["setting"]
    for field in dataclasses.fields(Settings)
    if field.metadata
}
# For each game, the fixed values of the settings that only the other game has.
FIXED = {
    game: {
        key: each.value_in_other_game
        for key, each in SETTINGS.items()
        if each.only not in (None, game)
    }
    for game in GAMES
}
