"""Rules and games in plain words."""

from collections.abc import Iterator
from typing import NamedTuple

from hilo.cards import FACES, SUIT_NAMES, face
from hilo.rules import HIGHER, LOWEST, Rules


def counted(count: float, noun: str, plural: str = "") -> str:
    return f"{count:,.12g} {noun if count == 1 else plural or noun + 's'}"


def how_to_play(rules: Rules) -> list[str]:
    """The whole game in a few short paragraphs, enough to play from."""
    parts = (_deck, _start, _call, _right_call, _miss, _ties, _gifts, _end)
    return [paragraph for part in parts if (paragraph := " ".join(part(rules)))]


def _deck(rules: Rules) -> Iterator[str]:
    lowest, highest = face(rules, LOWEST), face(rules, LOWEST + rules.ranks - 1)
    decks = "one deck" if rules.decks == 1 else f"{rules.decks} decks together"
    yield f"Shuffle {decks}, without jokers."
    if rules.ranks * rules.suits < 52:
        ranks = lowest if rules.ranks == 1 else f"{lowest} to {highest}"
        suits = "each suit" if rules.suits == 4 else _listed(*SUIT_NAMES[: rules.suits])
        yield f"Use only the {ranks} of {suits}."
    if rules.aces_low:
        yield "Aces are low."
    elif rules.ranks == len(FACES):
        yield "Aces are high."


def _start(rules: Rules) -> Iterator[str]:
    if rules.piles == 1:
        yield "Turn one card face up to start the pile."
    else:
        yield f"Lay out {rules.piles} cards face up, each the start of a pile."
    yield "The player on the dealer's left goes first, and the dealer plays too."


def _call(rules: Rules) -> Iterator[str]:
    choose = "choose a face-up pile and " if rules.piles > 1 else ""
    calls = "higher than, lower than or the same as" if rules.same_call else "higher or lower than"
    yield f"On your turn, {choose}call whether the next card will be {calls} the pile's top card."
    if rules.suit_bonus:
        yield "Name its suit too" + (", unless you call “same”." if rules.same_call else ".")
    yield "Then turn the card onto the pile. A wrong call is a miss."
    if rules.suit_bonus:
        yield "So is a wrong suit." if rules.suit_can_miss else "A wrong suit costs nothing."


def _right_call(rules: Rules) -> Iterator[str]:
    if rules.game != HIGHER:
        yield "After a right call, the card stays and the turn moves left."
        return
    if rules.right_call_clears:
        yield "A right call discards the pile undrunk, and the next card starts a new one."
    streak = "any right call" if rules.pass_after == 1 else f"{rules.pass_after:,} right in a row"
    yield (
        f"After a right call, call again. After {streak} you may pass the pile to the player on "
        "your left, or keep going."
    )


def _miss(rules: Rules) -> Iterator[str]:
    if rules.max_sips == 1:
        yield "On a miss, drink one sip."
    else:
        counting = "counting" if rules.missed_card_counts else "not counting"
        yield f"On a miss, drink {_worth(rules, f', {counting} the card just turned')}."
    if rules.can_be_lost:
        yield "Turn that pile face down for good."
    elif rules.missed_card_stays:
        yield "Discard the pile, but keep the missed card to start the next one."
    else:
        yield "Discard the pile, and start a new one in its place with the next card."
    yield "The turn then moves left." if rules.miss_ends_turn else "Then call again."
    if rules.shot_after == 1:
        yield "Every miss also costs a shot."
    elif rules.shot_after:
        whose = ", counting everyone's" if rules.miss_ends_turn else ""
        yield (
            f"If that makes {rules.shot_after:,} misses in a row{whose}, take a shot as well, and "
            "the count starts again."
        )


def _ties(rules: Rules) -> Iterator[str]:
    yield "Two cards of the same rank are a tie."
    usual = "the usual sips" if rules.max_sips else "the pile"
    costly = f", and costs {rules.tie_cost} times {usual}" if rules.tie_cost > 1 else ""
    if rules.ties == "miss":
        yield f"{'Unless you called “same”, a' if rules.same_call else 'A'} tie is a miss{costly}."
    else:
        yield "A tie counts as a right call."
        if rules.suit_can_miss:
            yield f"With the wrong suit it is still a miss{costly}."
    if rules.ties == "post":
        yield "On every tie, everyone takes a sip."


def _gifts(rules: Rules) -> Iterator[str]:
    if rules.suit_bonus:
        gift = _worth(rules, ", counting the new one")
        yield f"If your call and your suit are both right, give another player {gift}."
    if rules.lucky_rank:
        yield (
            f"If you turn any {FACES[rules.lucky_rank]} on a call, right or wrong, give another "
            "player one sip."
        )


def _end(rules: Rules) -> Iterator[str]:
    if rules.game == HIGHER:
        yield (
            "The game ends with the deck's last card, and nobody wins. If you call that card "
            f"right, you still drink {_worth(rules)}. If a miss leaves only one card, the "
            "player whose turn it is drinks one sip for it."
        )
    elif rules.again:
        yield (
            "The game ends when the deck runs out, with no winner, and the piles left are not "
            "drunk. To play on all evening, shuffle the discards into a new deck or, if there are "
            "none, deal afresh."
        )
    else:
        yield (
            "You all win if the deck runs out with a pile still face up, and you all lose if every "
            "pile is face down. Piles left face up are not drunk."
        )


def _worth(rules: Rules, counting: str = "") -> str:
    if rules.max_sips == 1:
        return "one sip"
    cap = f", up to {rules.max_sips:,} sips" if rules.max_sips else ""
    return f"a sip for each card in the pile{counting}{cap}"


def _listed(*words: str) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), words[-1]]))


def idle_settings(rules: Rules) -> list[str]:
    """A sentence for each setting that is set, but that the other settings leave nothing to do."""
    no_ties = rules.suits * rules.decks == 1 and "this deck has one card of each rank"
    tie_can_miss = rules.ties == "miss" or rules.suit_can_miss
    longest_pile = rules.cards - rules.piles + 1
    most_misses = rules.piles if rules.can_be_lost else rules.cards - 1
    reasons = {
        "ties": rules.ties != "miss" and no_ties,
        "tie_cost": rules.tie_cost > 1
        and (no_ties or (not tie_can_miss and "a tie is never a miss")),
        "shot_after": (rules.shot_after or 0) > most_misses
        and not rules.again
        and f"a game cannot have more than {counted(most_misses, 'miss', 'misses')}",
        "max_sips": (rules.max_sips or 0) >= longest_pile
        and f"no pile can have more than {longest_pile} cards",
        "missed_card_counts": not rules.missed_card_counts
        and rules.max_sips == 1
        and "a pile is worth one sip either way",
        "wrong_suit": rules.wrong_suit == "miss"
        and not rules.suit_bonus
        and "nobody names a suit without Suit Bonus",
    }
    return [
        f"{key}={str(rules.settings[key]).lower()} changes nothing here, because {why}."
        for key, why in reasons.items()
        if why
    ]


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
