"""How many games the engine plays at once: enough to make NumPy efficient, in bounded memory.

`view.random` is seeded for each batch, and a saved run's parts are whole batches. So a change to
the size of an existing rule set's batches would change its rows, and must be avoided.
"""

import numpy as np

from hilo.rules import Rules

_MAX_GAMES = 50_000
_MAX_CELLS = 4_500_000  # in a batch's arrays of cards and scores
_MAX_DRINK_ROWS = 12_000_000


def batch_size(rules: Rules, seats: int, calls: int | None, trace: bool) -> int:
    """The size for single games or, if `calls` is given, for evenings of that length."""
    cells_per_card = 3 if trace and not calls else 1  # a traced game also records each call
    size = min(_MAX_GAMES, _MAX_CELLS // (rules.cards * cells_per_card + 4 * seats))
    if trace and (calls or rules.own_rules):  # then `drinks` may be by far the largest table
        drink_rows = (calls or rules.cards) * _drink_rows_per_call(rules, seats)
        size = min(size, int(_MAX_DRINK_ROWS / drink_rows))
    return size


def _drink_rows_per_call(rules: Rules, seats: int) -> float:
    """A rough estimate, for players who are right three times in four unless the cards tie."""
    tie = 1 / rules.ranks
    miss = 1 - 0.75 * (1 - tie) / (rules.suits if rules.suit_can_miss else 1)
    shots_per_miss = 1 / rules.shot_after if rules.shot_after else 0
    rows_on_one_rank = (seats if rules.ties == "post" else 0) + (1 if rules.lucky_rank else 0)
    suit_bonus = 0.75 / rules.suits if rules.suit_bonus else 0
    last_card = 1 / rules.cards
    rows = miss * (1 + shots_per_miss) + tie * rows_on_one_rank + suit_bonus + last_card

    # An own rule may apply on every call, so allow for that.
    most_rows = {"right": 1, "gift": 1, "everyone": seats}
    return rows + sum(extra for kind, extra in most_rows.items() if rules.own_rules_with(kind))


def keep_freed_memory_for_reuse() -> None:
    """Stop glibc from returning a player's temporary arrays to the system after every card.

    Once a large block has been freed, malloc keeps that much for reuse: see the dynamic mmap
    threshold in mallopt(3). That halves the time of a run with `tally` or with a user's player.
    The block is never written to, so it costs no memory. Other allocators are unaffected.
    """
    np.empty(30_000_000, np.uint8)
