"""The fairness page's advice on where to sit.

A row of `advice` is one of `hilo.seat_bias`, with two more columns: the `saving`, which is the sips
a game between the best seat and the worst, and whether that makes it worthwhile to `move`.
"""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from hilo.explain.card import listed
from hilo.prose import widgets, words
from hilo.rounding import figure


def where_to_sit(row: Any) -> str:
    """One row's advice, as the end of a sentence."""
    if not row.move:
        return f"sit anywhere: the seats differ by about {_saving(row)} sips a game"
    if not row.best:
        return "no seat clearly stands out"
    seats = f"seat {_best_seats(row)}"
    if row.best == [row.players]:
        seats += " (the dealer's)"
    return f"take <b>{seats}</b>, which saves about {_saving(row)} sips a game over the worst seat"


def seat_table(advice: pd.DataFrame, headings: Mapping[str, str], folded: str = "") -> str:
    """The seat to take at each size, with a column for each rule set that has a heading."""
    columns = {}
    for name, heading in headings.items():
        rows = advice[advice.variant == name]
        columns[heading] = {row.players: _in_brief(row) for row in rows.itertuples()}
    return widgets.grid(pd.DataFrame(columns), "Players", folded)


def best_cures(gaps: pd.DataFrame) -> str:
    """A folded table of which rule set, among rows of `hilo.seat_bias`, has the smallest gap."""
    smallest = gaps.sort_values(["players", "value"]).drop_duplicates("players")
    smallest = smallest.set_index("players")
    columns = {
        "Smallest gap with": smallest.variant,
        "Gap": smallest.apply(words.percent, axis=1),
        "Seats": smallest.verdict,
    }
    return widgets.grid(pd.DataFrame(columns), "Players", "The best cure at every size")


def _in_brief(row: Any) -> str:
    if row.move and row.best:
        return f"Seat {_best_seats(row)}, saves\N{NO-BREAK SPACE}{_saving(row)}"
    return "Any"


def _best_seats(row: Any) -> str:
    return listed(row.best, "or")


def _saving(row: Any) -> str:
    # The gap's interval is in equal shares. No share exceeds the worst seat's, so this errs wide.
    margin = (row.high - row.low) / 2 * row.most
    return figure(row.saving, margin)
