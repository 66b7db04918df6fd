"""What each term on the site means, in a sentence."""

from typing import NamedTuple

from hilo.rules import GAMES, HIGHER, HOUSE_RULES, PROHIBITED, PROHIBITED_TITLE, SETTINGS, rulebook

HOUSE_TERMS = {game: [HOUSE_RULES[name].title for name in rulebook(game)] for game in GAMES}
HOUSE_TERMS[HIGHER].append(PROHIBITED_TITLE)
PLAYERS = {
    "casual": "A player who remembers nothing: higher on a low card, lower on a high one, and on "
    "the pile that looks safest.",
    "tally": "One number kept in the head: add 1 for each low card seen, and take away 1 for each "
    "high one. It tells a player which way the deck leans.",
    "counter": "A player who remembers every card, and always makes the call most likely to be "
    "right.",
    "expert": "A player who remembers every card and plans ahead, to help the table beat the deck.",
    "selfish": "A player who remembers every card and avoids long piles, to drink as little as "
    "possible.",
}
TABLE_RULES = {
    "flat drinks": "A miss costs one sip, however tall the pile. So does a pile given "
    "away, or drunk when the deck ends."
} | {
    each.label.lower(): each.meaning
    for key, each in SETTINGS.items()
    if each.table_rule or key == "tie_cost"  # the rulebooks have no name for tie_cost either
}


class Meaning(NamedTuple):
    anchor: str
    meaning: str


def glossary() -> dict[str, Meaning]:
    """Each house rule, table rule and kind of player, under the words that names use for it."""
    forbidden = "A right call throws the pile away undrunk. The rulebook forbids it."
    return {
        **{rule.title: Meaning(name, rule.meaning) for name, rule in HOUSE_RULES.items()},
        PROHIBITED_TITLE: Meaning(PROHIBITED, forbidden),
        **{
            term: Meaning(term.replace(" ", "-"), meaning)
            for term, meaning in (TABLE_RULES | PLAYERS).items()
        },
    }
