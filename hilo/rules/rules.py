"""A game with its settings: checked, named, and changed into others."""

import dataclasses
import functools
import html
import itertools
import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, ClassVar

from hilo.inputs import InputError, one_of, respelled, spells
from hilo.rules.games import ACE, BEAT, GAMES, HIGHER, LOWEST
from hilo.rules.house_rule import HouseRule, check_names, with_added
from hilo.rules.rulebooks import HOUSE_RULES, PROHIBITED, PROHIBITED_TITLE, compatible, rulebook
from hilo.rules.settings import FIXED, SETTINGS, Settings

MAX_VARIED = 10_000
MARK = "★ "  # starts the name of each of a study's own rule sets


@dataclass(frozen=True, repr=False)
class Rules(Settings):
    """A game and its settings. Start from `HIGHER_OR_LOWER` or `BEAT_THE_DECK`."""

    own_rules: tuple[HouseRule, ...] = ()  # the user's own, in the order that they were added
    right_call_clears: ClassVar[bool] = False  # not a setting, so `replace` cannot reach it

    def __post_init__(self) -> None:
        object.__setattr__(self, "game", one_of(self.game, GAMES, "game"))
        for key, declared in SETTINGS.items():
            object.__setattr__(self, key, declared.checked(key, getattr(self, key)))
        self._refuse(key for key, value in FIXED[self.game].items() if getattr(self, key) != value)
        if self.cards <= self.piles:
            raise InputError(
                f"A deck needs more cards than piles, and this one has {self.cards} for "
                f"{self.piles}. Raise ranks, suits or decks, or lower piles."
            )
        self._check_lucky_rank()
        check_names(self.own_rules)

    def value_of(self, number: int) -> int:
        """The value that tables and views give the card with this number on its face (R20)."""
        if not self.aces_low:
            return number
        return LOWEST if number == ACE else number + 1

    @property
    def copies(self) -> int:
        """How many cards there are of each rank."""
        return self.suits * self.decks

    @property
    def cards(self) -> int:
        return self.ranks * self.copies + self.jokers

    @property
    def can_be_lost(self) -> bool:
        return self.game == BEAT and not self.again

    @property
    def suit_can_miss(self) -> bool:
        return self.suit_bonus and self.wrong_suit == "miss"

    @property
    def settings(self) -> dict[str, Any]:
        """The settings that this game has, with their values."""
        return {key: getattr(self, key) for key in SETTINGS if key not in FIXED[self.game]}

    @property
    def house_rules(self) -> list[str]:
        """The house rules in force, out of this game's own rulebook."""
        return [name for name in rulebook(self.game) if self._follows(name)]

    @property
    def title(self) -> str:
        """The game's name, for people to read."""
        return GAMES[self.game]

    @property
    def house_titles(self) -> list[str]:
        return [HOUSE_RULES[name].title for name in self.house_rules]

    @property
    def name(self) -> str:
        """A name for people to read: the game, its house rules, other settings, and own rules."""
        parts = [self.title, *self.house_titles]
        implied = PLAIN[self.game].settings
        for name in self.house_rules:
            implied |= HOUSE_RULES[name].settings
        for key, value in self.settings.items():
            if value != implied[key]:
                parts.append(SETTINGS[key].wording(key).of(value))
        if self.right_call_clears:
            parts.append(PROHIBITED_TITLE)
        parts += [rule.name for rule in self.own_rules]
        return " + ".join(parts)

    def replace(self, /, **settings: Any) -> "Rules":
        """These rules with other values for some settings."""
        changes: dict[str, Any] = respelled(settings.items(), SETTINGS, "setting")
        self._refuse(changes.keys() & FIXED[self.game])
        return dataclasses.replace(self, **changes)

    def vary(self, /, **settings: Any) -> list["Rules"]:
        """These rules with every combination of some settings' values, the last varying fastest.

        For example, `rules.vary(piles=range(4, 17), decks=[1, 2])` gives 26 rule sets.
        """
        typed = respelled(settings.items(), SETTINGS, "setting")
        self._refuse(typed.keys() & FIXED[self.game])
        choices = {key: _listed(key, values) for key, values in typed.items()}
        if math.prod(map(len, choices.values())) > MAX_VARIED:
            raise InputError(
                f"That makes more than {MAX_VARIED:,} rule sets, the most that vary gives at "
                "once. Give fewer values."
            )
        return [
            self._combined(dict(zip(choices, values, strict=True)))
            for values in itertools.product(*choices.values())
        ]

    def house(self, *added: str | HouseRule, allow_prohibited: bool = False) -> "Rules":
        """These rules with some house rules added: built-in ones by name, or your own."""
        playable = [
            name
            for name, rule in HOUSE_RULES.items()
            if rule.settings.keys().isdisjoint(FIXED[self.game])
        ]
        rules = self
        for rule in added:
            if isinstance(rule, HouseRule):
                rules = dataclasses.replace(rules, own_rules=with_added(rules.own_rules, rule))
            elif callable(rule):
                raise InputError(
                    "A function becomes a house rule with a name and a part, as in "
                    'hilo.HouseRule("Our rule", cost=function).'
                )
            elif self.game == HIGHER and spells(rule, PROHIBITED):
                rules = rules._exhibit(allow_prohibited)
            else:
                rules = rules._adopt(one_of(rule, playable, f"house rule for {self.title}:"))
        return rules

    def own_rules_with(self, part: str) -> list[HouseRule]:
        """The user's own rules that have this part, such as "cost"."""
        return [rule for rule in self.own_rules if getattr(rule, part) is not None]

    def require_playable(self) -> None:
        """Refuse the rules of a loaded run, if they had functions that were not saved with it."""
        for rule in self.own_rules:
            rule.require_playable()

    def _check_lucky_rank(self) -> None:
        in_deck = [n for n in range(LOWEST, ACE + 1) if self.value_of(n) < LOWEST + self.ranks]
        if self.lucky_rank is not None and self.lucky_rank not in in_deck:
            raise InputError(
                f"lucky_rank must be a rank in this deck, not {self.lucky_rank}. Choose from: "
                f"{', '.join(map(str, in_deck))}. The ace is {ACE}."
            )

    def _refuse(self, foreign: Iterable[str]) -> None:
        if keys := sorted(foreign):
            raise InputError(
                f"{keys[0]} is a setting of the other game. {self.title} has: "
                f"{', '.join(self.settings)}."
            )

    def _combined(self, settings: dict[str, Any]) -> "Rules":
        try:
            return dataclasses.replace(self, **settings)
        except InputError as error:
            combination = ", ".join(f"{key}={value}" for key, value in settings.items())
            raise InputError(f"{combination} is impossible: {error}") from None

    def _follows(self, name: str) -> bool:
        return HOUSE_RULES[name].settings.items() <= vars(self).items()

    def _adopt(self, name: str) -> "Rules":
        rules = self.replace(**HOUSE_RULES[name].settings)
        # This game's rulebook comes first, so that a clash is reported under its name for the rule.
        for other in [*rulebook(self.game), *HOUSE_RULES]:
            if self._follows(other) and not rules._follows(other):
                raise InputError(f"The house rules {other!r} and {name!r} clash. Choose one.")
        return rules

    def _exhibit(self, allowed: bool) -> "Rules":
        if not allowed:
            raise InputError(
                f"The rulebook prohibits {PROHIBITED!r}. It is only an exhibit, reached from "
                f"Python with house({PROHIBITED!r}, allow_prohibited=True)."
            )
        return _Exhibit(**vars(self))

    def __repr__(self) -> str:
        return f"<Rules: {self.name}>"

    def _repr_html_(self) -> str:
        name = f'<b class="tex2jax_ignore mathjax_ignore">{html.escape(self.name)}</b>'
        settings = (f"<code>{key}={value!r}</code>" for key, value in self.settings.items())
        return f"<p>{name}: {', '.join(settings)}</p>"


class _Exhibit(Rules):
    """Rules with the prohibited house rule (R7)."""

    right_call_clears = True


def _listed(key: str, values: object) -> list[object]:
    """The values to try for a setting. One value may stand alone."""
    if isinstance(values, str) or not isinstance(values, Iterable):
        return [values]
    if listed := list(itertools.islice(values, MAX_VARIED + 1)):
        return listed
    raise InputError(f"{key} has no values to vary over. Give at least one.")


HIGHER_OR_LOWER = Rules(HIGHER, piles=1, pass_after=3)
BEAT_THE_DECK = Rules(BEAT, piles=9, pass_after=1)
PLAIN = {HIGHER: HIGHER_OR_LOWER, BEAT: BEAT_THE_DECK}


def variants() -> list[Rules]:
    """The 56 rule sets that the two rulebooks allow."""
    return list(_variants())


@functools.cache
def _variants() -> list[Rules]:
    return [
        plain.house(*names)
        for game, plain in PLAIN.items()
        for count in range(len(rulebook(game)) + 1)
        for names in itertools.combinations(rulebook(game), count)
        if compatible(*names)
    ]


def require_rules(rules: object) -> Rules:
    if not isinstance(rules, Rules):
        raise InputError(
            f"Expected rules, not {rules!r}. Start from hilo.HIGHER_OR_LOWER or hilo.BEAT_THE_DECK."
        )
    return rules
