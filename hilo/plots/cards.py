"""One traced game, as rows of cards. It shows what the engine recorded, and decides nothing."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import PatchCollection
from matplotlib.patches import Rectangle

from hilo.cards import face, full_deck, value_of
from hilo.inputs import InputError, whole_number
from hilo.plots.chart import Chart, canvas
from hilo.plots.style import COLOURS, GREY, INK, SMALL, styled
from hilo.rules import HIGHER, Rules
from hilo.runs.run import Run

ACROSS, WORDS = 13, 3  # cards that fit in a row, and those that a pile's fate takes the room of
ROW = 0.36  # inches


class Card(NamedTuple):
    face: str
    call: str = ""
    missed: bool = False


@styled()
def game(run: Run, title: str = "", number: int = 0, *, ax: Axes | None = None) -> Chart:
    """Game `number` of a run played with `trace=True`, with a row of cards for each pile.

        plots.game(hilo.simulate(rules, table, games=1, seed=1, trace=True))

    Each card bears the call that was made before it was turned, and a filled card is a miss. Piles
    come in the order that they ended. An open pile that nobody called on is left out.
    """
    if not isinstance(run, Run) or not hasattr(run, "calls"):
        raise InputError("plots.game needs a traced run of games: hilo.simulate(..., trace=True).")
    number = whole_number(number, "number", run.games.game.min(), run.games.game.max())
    calls = run.calls[run.calls.game == number]
    piles = list(_piles(run, calls, run.piles[run.piles.game == number]))
    title = title or f"One game of {run.rules.name}"

    placed, fates, row = [], [], 0
    for cards, fate in piles:
        placed += [(n % ACROSS, row + n // ACROSS, card) for n, card in enumerate(cards)]
        x, row = len(cards) % ACROSS, row + len(cards) // ACROSS
        if x > ACROSS - WORDS:
            x, row = 0, row + 1
        fates.append((x, row, fate))
        row += 1

    depth = row + (1.1 if run.rules.jokers else 0.7)
    axes = canvas(title, ROW * depth, ax)
    _draw(axes, placed, COLOURS[run.rules.title])
    write = partial(axes.text, color=GREY, size=SMALL, va="center", clip_on=True, in_layout=False)
    for x, y, fate in fates:
        write(x + 0.2, y + 0.5, fate.replace(", ", "\n"))
    key = (
        "Called ↑ higher, ↓ lower" + ", = same" * run.rules.same_call + ". Filled cards are misses."
    )
    write(0.06, row + 0.1, key + "\nJk is a joker." * bool(run.rules.jokers), va="top")
    axes.set(xlim=(0, ACROSS), ylim=(depth, 0))
    axes.set_axis_off()
    told = "; ".join(f"{' '.join(card.face for card in cards)}, {fate}" for cards, fate in piles)
    return Chart(axes, title, [f"The piles: {told}"], calls.copy(), _in_words(run.rules, calls))


def _in_words(rules: Rules, calls: pd.DataFrame) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "Call": calls.call,
            "Seat": calls.seat,
            "Pile": calls.pile,
            "Top card": [face(rules, value) for value in calls.top],
            "Called": np.select([calls.same, calls.higher], ["same", "higher"], "lower"),
            "Card turned": [face(rules, value) for value in calls.card],
            "Right": calls.right,
            "Cards in the pile": calls.length,
        }
    )


def _piles(run: Run, calls: pd.DataFrame, piles: pd.DataFrame) -> Iterator[tuple[list[Card], str]]:
    """Each pile's cards, from `calls`, and its fate, from `piles`."""
    rules = run.rules
    calls = calls.assign(sign=np.select([calls.same, calls.higher], ["=", "↑"], "↓"))
    restarts = (calls.length == 2).groupby(calls.pile).cumsum()
    called = [list(pile.itertuples()) for _, pile in calls.groupby([calls.pile, restarts])]
    # The order of `piles`: as they ended, and then those left open.
    called.sort(key=lambda pile: (rules.game != HIGHER and pile[-1].right, pile[-1].call))
    fates = [
        "cleared" if pile.ended == "cleared" else f"seat {pile.seat}, drinks {pile.sips}"
        for pile in piles[piles.ended != "open"].itertuples()
    ]
    for n, pile in enumerate(called):
        turned = [Card(face(rules, call.card), call.sign, not call.right) for call in pile]
        yield [Card(face(rules, pile[0].top)), *turned], fates[n] if n < len(fates) else "left open"
    if len(fates) > len(called):  # R5: nobody called on the last card, so it is the one not seen
        seen = Counter([*calls.card, *(pile[0].top for pile in called)])
        (last,) = Counter(value_of(full_deck(rules)).tolist()) - seen
        yield [Card(face(rules, last))], fates[-1]


def _draw(axes: Axes, placed: list[tuple[int, int, Card]], colour: str) -> None:
    axes.add_collection(
        PatchCollection(
            [Rectangle((x + 0.06, y + 0.06), 0.88, 0.88) for x, y, _ in placed],
            facecolors=[colour if card.missed else "white" for *_, card in placed],
            edgecolors=[colour if card.missed else GREY for *_, card in placed],
            linewidths=0.7,
        )
    )
    write = partial(axes.text, ha="center", clip_on=True, in_layout=False)
    for x, y, card in placed:
        write(
            x + 0.5,
            y + 0.82,
            card.face.replace("Joker", "Jk"),
            color="white" if card.missed else INK,
        )
        if card.call:
            ink = "white" if card.missed else GREY
            write(x + 0.5, y + 0.42, card.call, color=ink, size=SMALL)
