"""A house rule of the user's own: up to four functions of a turn (R23)."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

from hilo.inputs import InputError, checked_name, folded, spells
from hilo.rules.rulebooks import HOUSE_RULES, PROHIBITED
from hilo.rules.turn import Turn

PARTS = ("right", "cost", "gift", "everyone")
MAX_SIPS = 1_000  # from one part, on one call
MAX_OWN_RULES = 20  # with MAX_SIPS, this keeps every total within the tables' 32-bit columns


@dataclass(frozen=True, repr=False, eq=False)
class HouseRule:
    """A house rule of your own. Add it to a game with `Rules.house`.

    Each part is a function of a `Turn`, and answers for a whole batch of games at once, with one
    value or one for each game. Give any of the four:

    right: whether the call is right, as booleans.
    cost: the sips that a miss costs the caller. `max_sips` and `tie_cost` still apply.
    gift: the sips that the caller gives to another player.
    everyone: the sips that each player drinks, the caller too.

    Sips are booleans, or whole numbers from 0 to 1,000. A function must depend on the turn alone:
    it keeps no state, and draws nothing at random. For example:

        HouseRule("Drink the difference", cost=lambda turn: abs(turn.card - turn.top))
    """

    name: str
    _: KW_ONLY
    right: Callable[[Turn], Any] | None = None
    cost: Callable[[Turn], Any] | None = None
    gift: Callable[[Turn], Any] | None = None
    everyone: Callable[[Turn], Any] | None = None

    def __post_init__(self) -> None:
        if not isinstance(self.name, str):
            raise InputError(f"A house rule starts with its name, as text, not {self.name!r}.")
        object.__setattr__(self, "name", checked_name(self.name, "A house rule's name"))
        if not self.parts:
            raise InputError(f"{self.name!r} needs at least one of: {', '.join(PARTS)}.")
        for part, function in self.parts.items():
            if not callable(function):
                raise InputError(
                    f"The {part} of {self.name!r} must be a function of the turn, as in "
                    f"{part}=lambda turn: ..., not {function!r}."
                )

    @classmethod
    def placeholder(cls, name: str) -> "HouseRule":
        """What a saved run keeps of a rule: its name. It cannot be played."""
        return cls(name, right=_NotSaved(name))

    @property
    def parts(self) -> dict[str, Callable[[Turn], Any]]:
        """The functions that the rule has, by part."""
        functions = {part: getattr(self, part) for part in PARTS}
        return {part: function for part, function in functions.items() if function is not None}

    @property
    def is_placeholder(self) -> bool:
        return isinstance(self.right, _NotSaved)

    def require_playable(self) -> None:
        if isinstance(self.right, _NotSaved):
            raise self.right.refusal

    def __eq__(self, other: object) -> bool:
        return isinstance(other, HouseRule) and self._identity == other._identity

    def __hash__(self) -> int:
        return hash(self._identity)

    @property
    def _identity(self) -> tuple[object, ...]:
        """Two functions may differ in any way, so a rule equals only one with the same objects."""
        return self.name, *(id(getattr(self, part)) for part in PARTS)

    def __repr__(self) -> str:
        parts = "not saved" if self.is_placeholder else ", ".join(self.parts)
        return f"<HouseRule: {self.name} ({parts})>"


@dataclass
class _NotSaved:
    """Stands in for the functions of a rule in a loaded run."""

    name: str

    @property
    def refusal(self) -> InputError:
        return InputError(
            f"A saved run keeps only the name of your rule {self.name!r}, and not its functions. "
            "Make the HouseRule again, and add it with run.rules.house(rule)."
        )

    def __call__(self, turn: Turn) -> None:
        raise self.refusal


def with_added(own_rules: tuple[HouseRule, ...], rule: HouseRule) -> tuple[HouseRule, ...]:
    """A new rule comes last, unless it takes the place that a loaded run kept for its name."""
    for position, other in enumerate(own_rules):
        if other.is_placeholder and other.name == rule.name:
            return (*own_rules[:position], rule, *own_rules[position + 1 :])
    return (*own_rules, rule)


def check_names(own_rules: Sequence[HouseRule]) -> None:
    """Refuse a list of rules in which a name would mean two things."""
    if len(own_rules) > MAX_OWN_RULES:
        raise InputError(f"A game takes at most {MAX_OWN_RULES} house rules of your own.")
    taken = set()
    for rule in own_rules:
        if any(spells(rule.name, built_in) for built_in in [*HOUSE_RULES, PROHIBITED]):
            raise InputError(f"{rule.name!r} is a built-in house rule. Give yours another name.")
        if folded(rule.name) in taken:
            raise InputError(
                f"These rules already have one called {rule.name!r}. Give this one another name, "
                "or add it to rules without the first."
            )
        taken.add(folded(rule.name))
