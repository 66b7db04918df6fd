"""A study's variants and seats: from entries as people type them to rules and players."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

from hilo.inputs import InputError, checked_name, folded, literal, one_of, respelled
from hilo.players import NAMED, Player, find_player
from hilo.rules import GAMES, PLAIN, PROHIBITED, SETTINGS, HouseRule, Rules

SEAT_KEYS = ("name", "like", "remembers", "slips", "never_passes")
_FROM_PAPERMILL = "Under papermill, pass a list with -y or -f, not -p."
_EXPECTED = {
    "variant": 'a list of rules, such as [hilo.BEAT_THE_DECK.house("post")], or of dicts, such as '
    '[{"name": "Ours", "game": "beat-the-deck", "house": ["post"]}]',
    "seat": 'a list of players, such as ["tally", hilo.Player.like("casual", "The host")], or of '
    'dicts, such as [{"name": "The host", "like": "counter"}]',
}

Thing = TypeVar("Thing")


def checked_list(key: str, entries: Any) -> tuple[Any, ...]:
    """The entries under `variant` or `seat`. A single one may stand without its list."""
    if isinstance(entries, Mapping | Rules | Player):
        entries = [entries]
    kinds = (Mapping, Rules) if key == "variant" else (Mapping, Player, str)
    if isinstance(entries, list | tuple) and all(isinstance(entry, kinds) for entry in entries):
        return tuple(entries)
    hint = f" {_FROM_PAPERMILL}" if isinstance(entries, str) else ""
    raise InputError(f"{key} must be {_EXPECTED[key]}, not {entries!r}.{hint}")


def read_each(
    key: str, entries: Sequence[Any], read: Callable[[Any, int], tuple[str, Thing]]
) -> list[tuple[str, Thing]]:
    """Each entry's name and meaning. Only a built-in player's name may come twice."""
    found: list[tuple[str, Thing]] = []
    for position, entry in enumerate(entries, 1):
        try:
            name, thing = read(entry, position)
            if not isinstance(entry, str):
                _refuse_if_taken(key, name, [other for other, _ in found])
        except InputError as error:
            raise InputError(f"{key.capitalize()} {position}: {error}") from None
        found.append((name, thing))
    return found


def _refuse_if_taken(key: str, name: str, taken: list[str]) -> None:
    """A record of a game reads "Host" and "host" as one player, so seats may not differ so."""
    for other in taken:
        if name == other or (key == "seat" and folded(name) == folded(other)):
            raise InputError(f"The name {name!r} is taken by {other!r}. Give each {key} its own.")


def read_variant(entry: Rules | Mapping[str, Any], _: int) -> tuple[str, Rules]:
    if isinstance(entry, Rules):
        if entry.right_call_clears:
            raise InputError(f"The rulebook prohibits {PROHIBITED!r}, so it is not ranked.")
        return entry.name, entry
    settings = respelled(entry.items(), ["name", "game", "house", *SETTINGS], "key")
    if "game" not in settings:
        raise InputError(f"It needs a game. Choose from: {', '.join(GAMES)}.")
    plain = PLAIN[one_of(settings.pop("game"), GAMES, "game")]
    name = settings.pop("name", None)
    house = settings.pop("house", [])
    rules = typed_rules(plain, house if isinstance(house, list | tuple) else [house], settings)
    if name is None:
        return rules.name, rules
    return checked_name(name, "name"), rules


def read_seat(entry: str | Player | Mapping[str, Any], position: int) -> tuple[str, Player]:
    if isinstance(entry, Mapping):
        habits = habits_of(entry, position)
        entry = Player.like(habits.pop("like"), habits.pop("name"), **habits)
    player = find_player(entry)
    return player.name, player


def habits_of(seat: str | Mapping[str, Any], position: int) -> dict[str, Any]:
    """A seat with all of its keys, properly spelled."""
    pairs = [("like", seat)] if isinstance(seat, str) else seat.items()
    given = respelled(pairs, SEAT_KEYS, "key")
    return {
        "name": checked_name(given.get("name", f"Seat {position}"), "name"),
        "like": one_of(given.get("like", "casual"), NAMED, "player"),
        "remembers": literal(given.get("remembers")),
        "slips": literal(given.get("slips", 0)),
        "never_passes": literal(given.get("never_passes", False)),
    }


def typed_rules(base: Rules, house: Sequence[object], settings: Mapping[str, object]) -> Rules:
    """Rules from a study file or a command line, where a value or a list may come as text."""
    named = base
    for entry in house:
        if isinstance(entry, HouseRule):
            named = named.house(entry)
        else:
            names = [name for name in str(entry).split(",") if name.strip()]
            named = named.house(*names)
    rules = named.replace(**{key: literal(value) for key, value in settings.items()})
    for key, value in changed_settings(named).items():
        if value != base.settings[key] and value != rules.settings[key]:
            raise InputError(
                f"A house rule sets {key} to {value}, which clashes with {key} = "
                f"{rules.settings[key]}. Keep one of the two."
            )
    return rules


def changed_settings(rules: Rules) -> dict[str, Any]:
    """The settings that differ from the plain game's."""
    plain = PLAIN[rules.game].settings
    return {key: value for key, value in rules.settings.items() if value != plain[key]}
