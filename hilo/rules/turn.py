"""What a house rule of the user's own may know: one call, and the card that it turned."""

from collections.abc import Callable

from hilo.arrays import Array


class Turn:
    """One call and its card, for a whole batch of games. Each field is an array shaped (games,).

    top, card: the card called on and the card turned, as values from 2 to 14, or 15 for a joker.
    top_suit, suit: their suits, from 0 to 3, or −1 for a joker.
    higher, same: the call. If both are false, it was "lower".
    tie: whether the two cards tie. Two jokers do not.
    right, cost: the verdict so far, and what a miss would cost so far.
    length, cards_left: the cards in the pile and in the deck, just after the card is turned.
    rights_in_a_row: the caller's own right calls since their last miss, before this one, through
        all their turns in this game.

    The numbers are 32-bit copies, so nothing that is done to them changes the game.
    """

    top: Array
    card: Array
    top_suit: Array
    suit: Array
    higher: Array
    same: Array
    tie: Array
    right: Array
    cost: Array
    length: Array
    cards_left: Array
    rights_in_a_row: Array

    def __init__(self, read: Callable[[str], Array]) -> None:
        self._read = read

    def __getattr__(self, name: str) -> Array:
        """Fetch a field when it is first used, so that a rule pays only for those that it reads."""
        if name not in FIELDS:
            raise AttributeError(f"A turn has no {name!r}. It has: {', '.join(FIELDS)}.")
        field = self._read(name)
        setattr(self, name, field)
        return field


FIELDS = tuple(Turn.__annotations__)
