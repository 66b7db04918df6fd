"""Players, and the view of the table that is all they get."""

from collections.abc import Iterable, Sized
from itertools import islice

from hilo.inputs import InputError, number, one_of, whole_number, yes_or_no
from hilo.players import habits
from hilo.players.better import EXPERT, SELFISH
from hilo.players.memory import TALLY, last_cards
from hilo.players.player import Player, renamed
from hilo.players.reference import CASUAL, COUNTER
from hilo.players.slips import Chance, with_slips
from hilo.players.view import View
from hilo.rules import MAX_SEATS, Rules

__all__ = ["CASUAL", "COUNTER", "Player", "View"]

NAMED = {player.name: player for player in (CASUAL, TALLY, COUNTER, EXPERT, SELFISH)}
MAX_REMEMBERED = 1_000


def find_player(player: str | Player) -> Player:
    return player if isinstance(player, Player) else NAMED[one_of(player, NAMED, "player")]


def like(
    base: str | Player, name: str | None, slips: Chance, never_passes: bool, remembers: int | None
) -> Player:
    """See `Player.like`."""
    player = find_player(base)
    if remembers is not None:
        if player.recipe != COUNTER.recipe:
            raise InputError(f'remembers is for "counter" alone, and not for {player.name!r}.')
        player = last_cards(whole_number(remembers, "remembers", 1, MAX_REMEMBERED))
    if name is not None:  # now, so that an error in the habits below gives this name
        player = renamed(player, name)
    if not callable(slips):
        slips = number(slips, "slips, the chance of a slip,", 0, 1)
    if slips:
        player = with_slips(player, slips)
    if yes_or_no(never_passes, "never_passes"):
        player = habits.never_passes(player)
    return player if name is None else renamed(player, name)


def table_size(rules: Rules, players: object) -> int:
    what = f"The number of players at a table of {rules.title}"
    return whole_number(players, what, 1, MAX_SEATS[rules.game])


def seat_players(rules: Rules, table: Iterable[str | Player]) -> tuple[Player, ...]:
    if isinstance(table, str) or not isinstance(table, Iterable):
        raise InputError(f'A table is a list of players, such as ["casual"] * 4, not {table!r}.')
    if not isinstance(table, Sized):  # it may be endless
        table = list(islice(table, MAX_SEATS[rules.game] + 1))
    table_size(rules, len(table))
    return tuple(map(find_player, table))
