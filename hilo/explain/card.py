"""A card to play from. It is data, so that the browser can write one for any rules too."""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from hilo.cards import FACES, SUIT_NAMES
from hilo.rules import BEAT, HIGHER, Rules


class Phrase(NamedTuple):
    """Words for rules that have all the settings in `when`, and none of those in `unless`."""

    text: str  # in which {key} stands for a setting's value
    when: dict[str, Any]
    unless: dict[str, list[Any]]

    def applies(self, settings: dict[str, Any]) -> bool:
        wanted = all(settings[key] == value for key, value in self.when.items())
        excluded = any(settings[key] in values for key, values in self.unless.items())
        return wanted and not excluded


_SPACE_BEFORE_STOP = re.compile(r" (?=[,.])")  # left where a phrase starts with a comma or a stop


def how_to_play(rules: Rules) -> list[str]:
    """The whole game in a few short paragraphs, enough to play from."""
    settings = vars(rules)
    paragraphs = []
    for phrases in CARD:
        text = " ".join(phrase.text for phrase in phrases if phrase.applies(settings))
        if text:
            paragraphs.append(_SPACE_BEFORE_STOP.sub("", text.format_map(settings)))
    if rules.own_rules:  # they are functions, so the card cannot say what they do
        names = listed(rule.name for rule in rules.own_rules)
        paragraphs.append(f"Your own house rules apply too: {names}.")
    return paragraphs


def listed(items: Iterable[object], joiner: str = "and") -> str:
    """As in "a, b and c"."""
    words = [str(item) for item in items]
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {joiner} {words[-1]}"


def _say(text: str, /, **conditions: Any) -> Phrase:
    """`key=value` asks for that value, and `not_key=[values]` for any other."""
    when, unless = {}, {}
    for key, value in conditions.items():
        if key.startswith("not_"):
            unless[key.removeprefix("not_")] = value
        else:
            when[key] = value
    return Phrase(text, when, unless)


def _pile_in_sips(counting: list[tuple[str, dict[str, bool]]], **when: Any) -> list[Phrase]:
    return [
        _say("one sip", max_sips=1, **when),
        _say("a sip for each card in the pile", not_max_sips=[1], **when),
        *(_say(text, not_max_sips=[1], **when, **only) for text, only in counting),
        _say(", up to {max_sips} sips", not_max_sips=[None, 1], **when),
        _say(".", **when),
    ]


def _tie_cost(**when: Any) -> list[Phrase]:
    return [_say(", and costs {tie_cost} times the usual sips", not_tie_cost=[1], **when)]


_ORDERS = {False: [*FACES.values()], True: ["A", *FACES.values()]}  # by whether aces are low
_DECK = [
    _say("Shuffle one deck,", decks=1),
    _say("Shuffle {decks} decks together,", not_decks=[1]),
    _say("without jokers.", jokers=0),
    _say("with one joker.", jokers=1),
    _say("with {jokers} jokers.", not_jokers=[0, 1]),
    *(
        _say(f"Use only the ranks from {order[0]} to {order[n - 1]}.", ranks=n, aces_low=low)
        for low, order in _ORDERS.items()
        for n in range(1, len(FACES))
    ),
    *(_say(f"Use only {listed(SUIT_NAMES[:n])}.", suits=n) for n in range(1, len(SUIT_NAMES))),
    _say("Aces are low.", aces_low=True),
    _say("Aces are high.", aces_low=False, ranks=len(FACES)),
]
_START = [
    _say("Turn one card face up to start the pile.", piles=1),
    _say("Lay out {piles} cards face up, each the start of a pile.", not_piles=[1]),
    _say("The player on the dealer's left goes first, and the dealer plays too."),
]
_CALL = [
    _say("On your turn,"),
    _say("choose a face-up pile and", not_piles=[1]),
    _say("call whether the next card will be"),
    _say("higher or lower than the pile's top card.", same_call=False),
    _say("higher than, lower than or the same as the pile's top card.", same_call=True),
    _say("Name its suit too.", suit_bonus=True, same_call=False),
    _say("Name its suit too, unless you call “same”.", suit_bonus=True, same_call=True),
    _say("Then turn the card onto the pile. A wrong call is a miss."),
    _say("So is a wrong suit.", suit_bonus=True, wrong_suit="miss"),
    _say("A wrong suit costs nothing.", suit_bonus=True, wrong_suit="free"),
]
_RIGHT_CALL = [
    _say("After a right call, the card stays and the turn moves left.", game=BEAT),
    _say("After a right call, call again. After", game=HIGHER),
    _say("any right call", game=HIGHER, pass_after=1),
    _say("{pass_after} right in a row", game=HIGHER, not_pass_after=[1]),
    _say("you may pass the pile to the player on your left, or keep going.", game=HIGHER),
]
_MISS = [
    _say("On a miss, drink"),
    *_pile_in_sips(
        [
            (", counting the card just turned", {"missed_card_counts": True}),
            (", not counting the card just turned", {"missed_card_counts": False}),
        ]
    ),
    _say("Turn that pile face down", game=BEAT, again=False),
    _say("for good", game=BEAT, again=False, tie_reopens=False),
    _say("Discard the pile,", game=HIGHER),
    _say("but keep the missed card to start the next one", missed_card_stays=True),
    _say("and start a new one with the next card", game=HIGHER, missed_card_stays=False),
    _say("Discard the pile, and start a new one in its place with the next card", again=True),
    _say("."),
    _say("Every miss also costs a shot.", shot_after=1),
    _say("If that makes {shot_after} misses in a row", not_shot_after=[None, 1]),
    _say(", counting everyone's", miss_ends_turn=True, not_shot_after=[None, 1]),
    _say(", take a shot as well, and the count starts again.", not_shot_after=[None, 1]),
    _say("The turn then moves left.", miss_ends_turn=True),
    _say("Then call again.", miss_ends_turn=False),
]
_TIES = [
    _say("Two cards of the same rank are a tie."),
    _say("A tie is a miss", ties="miss", same_call=False),
    _say("Unless you called “same”, a tie is a miss", ties="miss", same_call=True),
    *_tie_cost(ties="miss"),
    _say("A tie counts as a right call", not_ties=["miss"]),
    _say(", whatever you called", same_call=True, not_ties=["miss"]),
    _say(
        ". With the wrong suit it is a miss", suit_bonus=True, wrong_suit="miss", not_ties=["miss"]
    ),
    *_tie_cost(suit_bonus=True, wrong_suit="miss", not_ties=["miss"]),
    _say("."),
    _say("On every tie, everyone takes a sip.", ties="post"),
    _say(
        "A tie that is not a miss brings back the first face-down pile, in the order dealt, as "
        "only the card that closed it.",
        tie_reopens=True,
        again=False,
    ),
]
_JOKERS = [
    _say(
        "A joker is wild: a call is right if it turns one, or is made on one. It is never a tie, "
        "and it counts as a card in its pile.",
        not_jokers=[0],
    ),
    _say("It has no suit, but a suit named on one counts.", suit_bonus=True, not_jokers=[0]),
]
_GIFTS = [
    _say("If your call and your suit are both right, give another player", suit_bonus=True),
    *_pile_in_sips([(", counting the new one", {})], suit_bonus=True),
    *(_say(f"If you turn any {face}", lucky_rank=number) for number, face in FACES.items()),
    _say("on a call, right or wrong, give another player one sip.", not_lucky_rank=[None]),
]
_END = [
    _say("The game ends with the deck's last card, and nobody wins.", game=HIGHER),
    _say("If you call that card right, you still drink", game=HIGHER),
    *_pile_in_sips([], game=HIGHER),
    *(
        _say(
            f"If your miss leaves one card in the deck, {drinker} one more sip for it.",
            game=HIGHER,
            missed_card_stays=False,
            miss_ends_turn=moves,
        )
        for moves, drinker in {False: "you drink", True: "the next player drinks"}.items()
    ),
    _say(
        "The game ends when the deck runs out, with no winner, and the piles left are not drunk. "
        "To play on all evening, shuffle the discards into a new deck or, if there are none, deal "
        "afresh.",
        again=True,
    ),
    _say(
        "You all win if the deck runs out with a pile still face up, and you all lose if every "
        "pile is face down. Piles left face up are not drunk.",
        game=BEAT,
        again=False,
    ),
    _say("For the next game, pass the deal to the left.", again=False),
]
CARD = [_DECK, _START, _CALL, _RIGHT_CALL, _MISS, _TIES, _JOKERS, _GIFTS, _END]
