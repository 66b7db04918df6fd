"""A study: its keys, checked, and the players and rule sets that they describe."""

import dataclasses
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from hilo import defaults
from hilo.explain import idle_settings
from hilo.inputs import InputError, checked_name, literal, number, plain_text, whole_number
from hilo.measures.evenings import MAX_SIPS_PER_SHOT
from hilo.players import Player
from hilo.rules import MARK, Rules, variants
from hilo.runs.plan import MAX_CALLS, MAX_MEMORY, MAX_SEED, Plan
from hilo.study.entries import (
    changed_settings,
    checked_list,
    habits_of,
    read_each,
    read_seat,
    read_variant,
)
from hilo.study.file import read_keys

MAX_PLAYERS, MAX_VARIANTS = 12, 100
QUICK = {"games": 2_000, "evenings": 200}
# A scheme, a host's name or its IPv6 address, and then any path, but no query or fragment.
_FOLDER_ADDRESS = re.compile(
    r"https?://([^/?#\[\] ]+|\[[\da-f:]+\](:\d+)?)(/[^?#]*)?", re.IGNORECASE
)

NUMBERS: dict[str, tuple[Callable[..., float], float, float]] = {
    "players": (whole_number, 1, MAX_PLAYERS),
    "seed": (whole_number, 0, MAX_SEED),
    "games": (whole_number, 10, 2_000_000),
    "evenings": (whole_number, 10, 200_000),
    "calls": (whole_number, 1, MAX_CALLS),
    "sips_per_shot": (number, 0, MAX_SIPS_PER_SHOT),
    "seconds_per_call": (number, 0.1, 600),
    "fair_margin": (number, 0.001, 1),
    "ml_per_sip": (number, 1, 100),
}


class RuleSets(dict[str, Rules]):
    """By name. The names of a study's own start with a star, which a look-up may omit."""

    def __missing__(self, name: str) -> Rules:
        if f"{MARK}{name}" not in self:
            raise KeyError(name)
        return self[MARK + name]


@dataclass(frozen=True, repr=False)
class Study:
    """Checks a notebook's parameters, and turns them into rule sets and a table.

    The arguments are a study file's keys, and each is an attribute. `variant` is a list of `Rules`
    or of dicts, and `seat` a list of players, their names or dicts. `players` is 4 unless there
    are seats. `table`, `own` and `rule_sets` are made from them. `Study.read` reads a file.
    """

    title: str = "hilo"
    players: Any = None
    seed: int = 1
    games: int = defaults.GAMES
    evenings: int = defaults.EVENINGS
    calls: int = defaults.CALLS
    sips_per_shot: float = defaults.SIPS_PER_SHOT
    seconds_per_call: float = 6
    fair_margin: float = defaults.FAIR_MARGIN
    url: str = ""
    pages: Sequence[Path] = ()
    variant: Sequence[Any] = ()
    seat: Sequence[Any] = ()
    ml_per_sip: float = 20

    @classmethod
    def read(cls, path: str | Path) -> "Study":
        """The study in a TOML file."""
        keys = study_keys(path)
        try:
            return cls(**keys)
        except InputError as error:
            raise InputError(f"{path}: {error}") from None

    def __post_init__(self) -> None:
        if str(self.title).lower().endswith(".toml"):
            raise InputError(f"{self.title} looks like a file, not a title. Use Study.read(path).")
        self._set("variant", checked_list("variant", self.variant))
        self._set("seat", checked_list("seat", self.seat))
        self._set("title", checked_name(self.title, "title"))
        self._set("url", _site_folder(self.url))
        if self.players is None:
            self._set("players", len(self.seat) or defaults.PLAYERS)
        for key, (check, low, high) in NUMBERS.items():
            self._set(key, check(literal(getattr(self, key)), key, low, high))

        if len(self.table) != self.players:
            raise InputError(
                f"players is {self.players}, but {len(self.seat)} seats are listed. Change one."
            )
        for name, rules in self.own.items():
            if Plan.games(rules, ["casual"] * MAX_PLAYERS, self.games, 0).memory > MAX_MEMORY:
                raise InputError(
                    f"{self.games:,} games of {name} do not fit in memory. Lower games."
                )

    def _set(self, key: str, value: object) -> None:
        object.__setattr__(self, key, value)  # a study is frozen once it has been checked

    @cached_property
    def table(self) -> list[Any]:
        """A player for each seat, who is `casual` unless there are seats."""
        if not self.seat:
            return ["casual"] * self.players
        return [player for _, player in read_each("seat", self.seat, read_seat)]

    @cached_property
    def own(self) -> dict[str, Rules]:
        """The study's variants, by name. Their names start with a star."""
        if len(self.variant) > MAX_VARIANTS:
            raise InputError(
                f"A study takes at most {MAX_VARIANTS} variants, not {len(self.variant)}."
            )
        named = read_each("variant", self.variant, read_variant)
        return RuleSets({MARK + name: rules for name, rules in named})

    @cached_property
    def rule_sets(self) -> dict[str, Rules]:
        """The rulebooks' 56 and then the study's own, by name."""
        return RuleSets({rules.name: rules for rules in variants()} | self.own)

    @property
    def notices(self) -> list[str]:
        """A sentence for each setting of the study's own that changes nothing."""
        return [
            f"{name}: {why}" for name, rules in self.own.items() for why in idle_settings(rules)
        ]

    def replace(self, **changes: Any) -> "Study":
        return dataclasses.replace(self, **changes)

    def quick(self) -> "Study":
        return self.replace(**{key: min(count, getattr(self, key)) for key, count in QUICK.items()})

    def parameters(self) -> dict[str, Any]:
        """The study as plain values, for papermill and the browser."""
        for name, rules in self.own.items():
            if rules.own_rules:
                raise InputError(
                    f"{name} has house rules that are Python functions, which a site's parameters "
                    "cannot hold. Define them in a notebook, and publish that as a page."
                )
        if any(isinstance(seat, Player) for seat in self.seat):
            raise InputError("A site's parameters cannot hold a Player. Give each seat as a dict.")
        own = [
            {"name": name.removeprefix(MARK), "game": rules.game, **changed_settings(rules)}
            for name, rules in self.own.items()
        ]
        seats = [habits_of(entry, position) for position, entry in enumerate(self.seat, 1)]
        plain = {key: getattr(self, key) for key in KEYS if key != "pages"}
        return plain | {"variant": own, "seat": seats}

    def __repr__(self) -> str:
        table = ", ".join(getattr(player, "name", player) for player in self.table)
        return f"<Study: {len(self.rule_sets)} rule sets; table {table}; seed {self.seed}>"


KEYS = [field.name for field in dataclasses.fields(Study)]


def study_keys(path: str | Path) -> dict[str, Any]:
    """The keys that a study file states, as yet unchecked."""
    return read_keys(path, KEYS)


def _site_folder(typed: object) -> str:
    """The address of the site's folder, ending in a slash, or "" if there is none."""
    url = plain_text(str(typed)).removesuffix("index.html")
    if not url:
        return ""
    if not _FOLDER_ADDRESS.fullmatch(url):
        raise InputError(
            f"url must be the address of the site's folder, such as "
            f'"https://example.org/friday/", not {typed!r}.'
        )
    return url.rstrip("/") + "/"
