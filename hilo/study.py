"""A study: the table that a site is about, who sits at it, and any rules of its own."""

import dataclasses
import tomllib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import urlsplit

from hilo.explain import idle_settings
from hilo.inputs import (
    literal,
    number,
    one_of,
    plain_text,
    read_text,
    respelled,
    spells,
    whole_number,
)
from hilo.measures.evenings import MAX_SIPS_PER_SHOT
from hilo.players import NAMED, Player
from hilo.rules import GAMES, MARK, PLAIN, PROHIBITED, SETTINGS, Rules, variants
from hilo.runs.plan import MAX_CALLS, MAX_SEED, Plan
from hilo.runs.runner import MAX_MEMORY

MAX_PLAYERS, MAX_VARIANTS, MAX_NAME = 12, 100, 200
QUICK = {"games": 2_000, "evenings": 200}

_NUMBERS: dict[str, tuple[Callable[..., float], float, float]] = {
    "players": (whole_number, 1, MAX_PLAYERS),
    "seed": (whole_number, 0, MAX_SEED),
    "games": (whole_number, 10, 2_000_000),
    "evenings": (whole_number, 10, 200_000),
    "calls": (whole_number, 1, MAX_CALLS),
    "sips_per_shot": (number, 0, MAX_SIPS_PER_SHOT),
    "seconds_per_call": (number, 0.1, 600),
    "fair_margin": (number, 0.001, 1),
}
_FROM_PAPERMILL = "Under papermill, pass a list with -y or -f, not -p."
_TAKES = {
    "variant": 'a list of rules, such as [hilo.BEAT_THE_DECK.house("post")], or of dicts, such as '
    '[{"name": "Ours", "game": "beat-the-deck", "house": ["post"]}]',
    "seat": 'a list of players, such as [hilo.Player.like("casual", "The host")], or of dicts, '
    'such as [{"name": "The host", "like": "counter"}]',
}

Thing = TypeVar("Thing")


@dataclass(frozen=True, repr=False)
class Study:
    """Checks a notebook's parameters, and turns them into rule sets and a table.

    The arguments are a study file's keys, and each is an attribute. `variant` is a list of `Rules`
    or of dicts, and `seat` a list of players or of dicts. `players` is 4 unless there are seats.
    `table`, `own` and `rule_sets` are what they come to.
    """

    title: str = "hilo"
    players: Any = None
    seed: int = 1
    games: int = 100_000
    evenings: int = 5_000
    calls: int = 300
    sips_per_shot: float = 3
    seconds_per_call: float = 6
    fair_margin: float = 0.05
    url: str = ""
    pages: Sequence[Path] = ()
    variant: Sequence[Any] = ()
    seat: Sequence[Any] = ()

    def __post_init__(self) -> None:
        checked = vars(self)  # frozen for everyone else
        checked.update({key: _listed(key, checked[key]) for key in _TAKES})
        if self.players is None:
            checked["players"] = len(self.seat) or 4
        checked.update(title=_name(self.title, "title"), url=_url(self.url))
        for key, (check, low, high) in _NUMBERS.items():
            checked[key] = check(literal(checked[key]), key, low, high)
        if len(self.table) != self.players:
            raise ValueError(
                f"players is {self.players}, but {len(self.seat)} seats are listed. Change one."
            )
        for name, rules in self.own.items():
            if Plan.games(rules, ["casual"] * MAX_PLAYERS, self.games, 0).memory > MAX_MEMORY:
                raise ValueError(
                    f"{self.games:,} games of {name} do not fit in memory. Lower games."
                )

    @cached_property
    def table(self) -> list[Any]:
        """A player for each seat, who is `casual` unless there are seats."""
        return list(_by_name("seat", self.seat, _seat).values()) or ["casual"] * self.players

    @cached_property
    def own(self) -> dict[str, Rules]:
        """The study's variants, by name. Their names start with a star."""
        if len(self.variant) > MAX_VARIANTS:
            raise ValueError(
                f"A study takes at most {MAX_VARIANTS} variants, not {len(self.variant)}."
            )
        named = _by_name("variant", self.variant, _variant)
        return {MARK + name: rules for name, rules in named.items()}

    @cached_property
    def rule_sets(self) -> dict[str, Rules]:
        """The rulebooks' 56 and then the study's own, by name."""
        return {rules.name: rules for rules in variants()} | self.own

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
        """Plain values, for papermill."""
        own = [
            {"name": name.removeprefix(MARK), "game": rules.game, **_changed_settings(rules)}
            for name, rules in self.own.items()
        ]
        seats = [_habits(entry, position) for position, entry in enumerate(self.seat, 1)]
        plain = {key: getattr(self, key) for key in KEYS if key != "pages"}
        return plain | {"variant": own, "seat": seats}

    def __repr__(self) -> str:
        table = ", ".join(getattr(player, "name", player) for player in self.table)
        return f"<Study: {len(self.rule_sets)} rule sets; table {table}; seed {self.seed}>"


KEYS = [field.name for field in dataclasses.fields(Study)]


def read_study(path: str | Path) -> Study:
    text = read_text(path).replace("\u00a0", " ")  # pasted text often has no-break spaces
    try:
        keys: dict[str, Any] = respelled(tomllib.loads(text).items(), KEYS, "key")
        for key in _TAKES.keys() & keys:
            _require_sections(key, keys[key])
        keys["pages"] = _notebooks(keys.get("pages", []), Path(path).parent)
        return Study(**keys)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise ValueError(
            f"{path} is not valid TOML: {error}. Write one key = value a line, with text in "
            'straight quotes, as in title = "Friday".'
        ) from None
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None


def typed_rules(game: object, house: Sequence[object], settings: Mapping[str, object]) -> Rules:
    """Rules from a study file or a command line, where a value or a list may come as text."""
    plain = PLAIN[one_of(game, GAMES, "game")]
    named = plain.house(
        *(name for names in house for name in str(names).split(",") if name.strip())
    )
    rules = named.replace(**{key: literal(value) for key, value in settings.items()})
    for key, value in _changed_settings(named).items():
        if rules.settings[key] != value:
            raise ValueError(
                f"A house rule sets {key} to {value}, which clashes with {key} = "
                f"{rules.settings[key]}. Keep one of the two."
            )
    return rules


def _changed_settings(rules: Rules) -> dict[str, Any]:
    plain = PLAIN[rules.game].settings
    return {key: value for key, value in rules.settings.items() if value != plain[key]}


def _require_sections(key: str, sections: Any) -> None:
    """In a file, a key that is typed too low down lands in the last section."""
    for section in sections if isinstance(sections, list) else [sections]:
        if not isinstance(section, Mapping):
            raise ValueError(f"Start each {key} with a line [[{key}]], and put its keys below it.")
        if stray := [other for other in KEYS if any(spells(typed, other) for typed in section)]:
            raise ValueError(
                f"{stray[0]} belongs to the whole study. Move it above the first [[{key}]]."
            )


def _notebooks(pages: Any, folder: Path) -> tuple[Path, ...]:
    pages = pages if isinstance(pages, list) else [pages]
    if not all(isinstance(page, str) and page.lower().endswith(".ipynb") for page in pages):
        raise ValueError('pages must be a list of notebooks, as in pages = ["binge.ipynb"].')
    return tuple(folder / Path(page).expanduser() for page in pages)


def _listed(key: str, entries: Any) -> tuple[Any, ...]:
    entries = [entries] if isinstance(entries, Mapping | Rules | Player) else entries
    kinds = Mapping | (Rules if key == "variant" else Player)
    if not isinstance(entries, list | tuple) or not all(isinstance(e, kinds) for e in entries):
        hint = f" {_FROM_PAPERMILL}" if isinstance(entries, str) else ""
        raise ValueError(f"{key} must be {_TAKES[key]}, not {entries!r}.{hint}")
    return tuple(entries)


def _by_name(
    key: str, entries: Sequence[Any], read: Callable[[Any, int], tuple[str, Thing]]
) -> dict[str, Thing]:
    named: dict[str, Thing] = {}
    for position, entry in enumerate(entries, 1):
        try:
            name, thing = read(entry, position)
            if name in named:
                raise ValueError(f"The name {name!r} is taken. Give each {key} its own.")
        except ValueError as error:
            raise ValueError(f"{key.capitalize()} {position}: {error}") from None
        named[name] = thing
    return named


def _variant(entry: Rules | Mapping[str, Any], _: int) -> tuple[str, Rules]:
    if isinstance(entry, Rules):
        if entry.right_call_clears:
            raise ValueError(f"The rulebook prohibits {PROHIBITED!r}, so it is not ranked.")
        return entry.name, entry
    settings = respelled(entry.items(), ["name", "game", "house", *SETTINGS], "key")
    if "game" not in settings:
        raise ValueError(f"It needs a game. Choose from: {', '.join(GAMES)}.")
    game, house, name = settings.pop("game"), settings.pop("house", []), settings.pop("name", None)
    rules = typed_rules(game, house if isinstance(house, list | tuple) else [house], settings)
    return rules.name if name is None else _name(name, "name"), rules


def _seat(entry: Player | Mapping[str, Any], position: int) -> tuple[str, Player]:
    if isinstance(entry, Player):
        return entry.name, entry
    habits = _habits(entry, position)
    player = Player.like(habits.pop("like"), habits.pop("name"), **habits)
    return player.name, player


def _habits(seat: Mapping[str, Any], position: int) -> dict[str, Any]:
    given = respelled(seat.items(), ["name", "like", "slips", "never_passes"], "key")
    return {
        "name": _name(given.get("name", f"Seat {position}"), "name"),
        "like": one_of(given.get("like", "casual"), NAMED, "player"),
        "slips": literal(given.get("slips", 0)),
        "never_passes": literal(given.get("never_passes", False)),
    }


def _name(text: object, what: str) -> str:
    name = plain_text(str(text))
    if isinstance(text, Mapping | list) or not 0 < len(name) <= MAX_NAME:
        raise ValueError(f"{what} must be text of 1 to {MAX_NAME} characters.")
    return name


def _url(typed: object) -> str:
    """The address of the site's folder."""
    url = plain_text(str(typed)).removesuffix("index.html")
    parts = urlsplit(url)
    if url and not (parts.scheme in ("http", "https") and parts.netloc and not set(url) & {*"?#"}):
        raise ValueError(
            f"url must be the address of the site's folder, such as "
            f'"https://example.org/friday/", not {typed!r}.'
        )
    return url and url.rstrip("/") + "/"
