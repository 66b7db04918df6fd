"""A card to play from, written for one set of rules."""

from collections.abc import Iterable, Iterator

from hilo.cards import FACES, SUIT_NAMES, face
from hilo.rules import HIGHER, LOWEST, Rules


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
        suits = "each suit" if rules.suits == 4 else listed(SUIT_NAMES[: rules.suits])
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
    if rules.shot_after == 1:
        yield "Every miss also costs a shot."
    elif rules.shot_after:
        whose = ", counting everyone's" if rules.miss_ends_turn else ""
        yield (
            f"If that makes {rules.shot_after:,} misses in a row{whose}, take a shot as well, and "
            "the count starts again."
        )
    yield "The turn then moves left." if rules.miss_ends_turn else "Then call again."


def _ties(rules: Rules) -> Iterator[str]:
    yield "Two cards of the same rank are a tie."
    usual = "the usual sips" if rules.max_sips else "the pile"
    costly = f", and costs {rules.tie_cost} times {usual}" if rules.tie_cost > 1 else ""
    if rules.ties == "miss":
        yield f"{'Unless you called “same”, a' if rules.same_call else 'A'} tie is a miss{costly}."
    else:
        yield f"A tie counts as a right call{', whatever you called' * rules.same_call}."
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
            f"right, you still drink {_worth(rules)}."
        )
        if not rules.missed_card_stays:
            drinker = "the next player drinks" if rules.miss_ends_turn else "you drink"
            yield f"If your miss leaves one card in the deck, {drinker} one more sip for it."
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
    if not rules.again:
        yield "For the next game, pass the deal to the left."


def _worth(rules: Rules, counting: str = "") -> str:
    if rules.max_sips == 1:
        return "one sip"
    cap = f", up to {rules.max_sips:,} sips" if rules.max_sips else ""
    return f"a sip for each card in the pile{counting}{cap}"


def listed(items: Iterable[object], joiner: str = "and") -> str:
    *most, final = [*map(str, items)] or [""]
    return f"{', '.join(most)} {joiner} {final}" if most else final
