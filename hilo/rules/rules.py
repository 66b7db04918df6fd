"""A game with its settings: checked, named, and changed into others."""

import dataclasses
import functools
import itertools
import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, ClassVar

from hilo.inputs import InputError, one_of, respelled, spells
from hilo.rules.games import ACE, BEAT, GAMES, HIGHER, LOWEST
from hilo.rules.rulebooks import HOUSE_RULES, PROHIBITED, compatible, rulebook
from hilo.rules.settings import FIXED, SETTINGS, Settings

MAX_VARIED = 10_000
MARK = "★ "  # starts the name of each of a study's own rule sets


@dataclass(frozen=True, repr=False)
class Rules(Settings):
    """A game and its settings. Start from `HIGHER_OR_LOWER` or `BEAT_THE_DECK`."""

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
        if self.lucky_rank and self.value_of(self.lucky_rank) >= LOWEST + self.ranks:
            highest = self.ranks + (not self.aces_low)
            ranks = [f"{ACE} for the ace"] * self.aces_low + [f"2 to {highest}"] * (highest > 1)
            raise InputError(
                f"lucky_rank must be a rank in this deck ({', or '.join(ranks)}), not "
                f"{self.lucky_rank}."
            )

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
        """A name for people to read. Different rules have different names."""
        named, parts = PLAIN[self.game].settings, [self.title]
        for name in self.house_rules:
            named |= HOUSE_RULES[name].settings
            parts.append(HOUSE_RULES[name].title)
        parts += [
            SETTINGS[key].wording(key).of(value)
            for key, value in self.settings.items()
            if value != named[key]
        ]
        return " + ".join([*parts, "Right Call Clears"] if self.right_call_clears else parts)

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

    def house(self, *names: str, allow_prohibited: bool = False) -> "Rules":
        """These rules with some house rules added."""
        playable = [n for n, r in HOUSE_RULES.items() if not r.settings.keys() & FIXED[self.game]]
        rules = self
        for typed in names:
            if self.game == HIGHER and spells(typed, PROHIBITED):
                rules = rules._exhibit(allow_prohibited)
            else:
                rules = rules._adopt(one_of(typed, playable, f"house rule for {self.title}:"))
        return rules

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
        for other in [*rulebook(self.game), *HOUSE_RULES]:  # so the game's own name for it is used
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

    def _repr_markdown_(self) -> str:
        settings = ", ".join(f"`{key}={value!r}`" for key, value in self.settings.items())
        return f"**{self.name}**: {settings}"


class _Exhibit(Rules):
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
