"""How a setting of `Rules` is declared: its default, its values, its games and its wording."""

from dataclasses import MISSING, field
from typing import Any, NamedTuple

from hilo.inputs import one_of, whole_number, yes_or_no

YES_OR_NO = (False, True)


class Wording(NamedTuple):
    """How a setting's value reads in the name of a rule set."""

    pattern: str  # with {} for the value
    for_one: str | None = None  # in place of the pattern, when the value is 1

    def of(self, value: object) -> str:
        if self.for_one and value == 1:
            return self.for_one
        return self.pattern.format(value)


class Setting(NamedTuple):
    """For a setting with two values, `label` and `meaning` describe the non-default one."""

    label: str
    meaning: str
    values: range | tuple[Any, ...]
    default: Any = MISSING
    only: str | None = None  # the one game that has it
    elsewhere: Any = MISSING  # its fixed value in the other game, if that is not the default
    words: Wording | None = None
    table_rule: bool = False  # in neither rulebook

    def checked(self, key: str, value: object) -> object:
        if value is self.default:
            return value
        if isinstance(self.values, range):
            return whole_number(value, key, self.values[0], self.values[-1])
        if self.values == YES_OR_NO:
            return yes_or_no(value, key)
        return one_of(value, self.values, f"value for {key}")

    def wording(self, key: str) -> Wording:
        if self.words:
            return self.words
        if len(self.values) == 2:
            return Wording(self.label.lower())
        return Wording(key.replace("_", " ") + " {}")

    @property
    def value_in_other_game(self) -> object:
        return self.default if self.elsewhere is MISSING else self.elsewhere


def between(low: int, high: int) -> range:
    return range(low, high + 1)


def setting(*declaration: Any, **details: Any) -> Any:
    """A dataclass field that carries its `Setting`."""
    declared = Setting(*declaration, **details)
    return field(default=declared.default, metadata={"setting": declared})


def table_rule(*declaration: Any, **details: Any) -> Any:
    return setting(*declaration, table_rule=True, **details)
