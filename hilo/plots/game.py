"""One traced game, as rows of cards."""

from typing import NamedTuple

from matplotlib.axes import Axes
from matplotlib.collections import PatchCollection
from matplotlib.patches import Rectangle

from hilo.inputs import InputError, whole_number
from hilo.plots.chart import Chart
from hilo.plots.drawing.canvas import Canvas
from hilo.plots.drawing.text_size import text_height, text_width, wrap
from hilo.plots.reading.traced_game import PlayedCard, PlayedPile, TracedGame
from hilo.plots.style import GAME_COLOURS, GREY, INK, SMALL_SIZE, styled
from hilo.rules import Rules
from hilo.runs.run import Run

# In this chart, x counts cards from the left and y counts rows from the top.
CARDS_IN_A_ROW = 13
ROW_HEIGHT = 0.36  # inches
CARD_GAP = 0.06  # on each side of a card
CALL_SIGNS = {"higher": "↑", "lower": "↓", "same": "="}
FOOTNOTE_MARK = "*"


class PlacedCard(NamedTuple):
    x: int
    y: float
    card: PlayedCard


@styled()
def game(run: Run, title: str = "", number: int = 0, *, ax: Axes | None = None) -> Chart:
    """Game `number` of a run played with `trace=True`, with a row of cards for each pile.

        plots.game(hilo.simulate(rules, table, games=1, seed=1, trace=True))

    Each card shows the call that was made before it was turned, and a filled card is a miss. A
    star marks a card that caused a gift, sips all round or a shot, and these are added up under
    its pile. Piles come in the order that they ended. An open pile that nobody called on is left
    out.
    """
    if not isinstance(run, Run) or not hasattr(run, "calls"):
        raise InputError("plots.game needs a traced run of games: hilo.simulate(..., trace=True).")
    number = whole_number(number, "number", run.games.game.min(), run.games.game.max())
    traced = TracedGame(run, number)
    piles = traced.piles()

    canvas = Canvas(title or f"One game of {run.rules.name}", ax)
    axes = canvas.axes
    placed: list[PlacedCard] = []
    y = 0.0
    for pile in piles:
        for n, card in enumerate(pile.cards):
            row, column = divmod(n, CARDS_IN_A_ROW)
            placed.append(PlacedCard(column, y + row, card))
        y = _write_outcome(canvas, pile, placed[-1])
    _draw_cards(axes, placed, GAME_COLOURS[run.rules.title])

    key = _key(run.rules)
    _write_note(axes, CARD_GAP, y + 0.1, key, va="top")
    bottom = y + 0.3 + text_height(key, SMALL_SIZE) / ROW_HEIGHT
    canvas.add_height(ROW_HEIGHT * bottom)
    axes.set(xlim=(0, CARDS_IN_A_ROW), ylim=(bottom, 0))
    axes.set_axis_off()
    return Chart(canvas, _describe(traced, piles), traced.calls.copy(), traced.calls_in_words())


def _write_outcome(canvas: Canvas, pile: PlayedPile, last: PlacedCard) -> float:
    """Write who drank what, after the pile's last card. Returns the y of the next pile."""
    outcome = pile.outcome.replace(", ", "\n")
    cards_needed = 0.2 + text_width(outcome, SMALL_SIZE) * CARDS_IN_A_ROW / canvas.width
    x, y = last.x + 1, last.y
    if x + cards_needed > CARDS_IN_A_ROW:
        x, y = 0, y + 1
    _write_note(canvas.axes, x + 0.2, y + 0.5, outcome, va="center")
    y += 1
    if pile.side_drinks:
        footnote = wrap(f"{FOOTNOTE_MARK} {pile.side_drinks}", canvas.width, SMALL_SIZE)
        _write_note(canvas.axes, CARD_GAP, y + 0.03, footnote, va="top")
        y += text_height(footnote, SMALL_SIZE) / ROW_HEIGHT + 0.15
    return y


def _write_note(axes: Axes, x: float, y: float, text: str, va: str) -> None:
    axes.text(x, y, text, color=GREY, size=SMALL_SIZE, va=va, clip_on=True, in_layout=False)


def _draw_cards(axes: Axes, placed: list[PlacedCard], miss_colour: str) -> None:
    side = 1 - 2 * CARD_GAP
    outlines = PatchCollection(
        [Rectangle((x + CARD_GAP, y + CARD_GAP), side, side) for x, y, _ in placed],
        facecolors=[miss_colour if each.card.missed else "white" for each in placed],
        edgecolors=[miss_colour if each.card.missed else GREY for each in placed],
        linewidths=0.7,
    )
    axes.add_collection(outlines)

    def write(x: float, y: float, text: str, colour: str, size: float | None = None) -> None:
        axes.text(x, y, text, color=colour, size=size, ha="center", clip_on=True, in_layout=False)

    for x, y, card in placed:
        face_colour, call_colour = ("white", "white") if card.missed else (INK, GREY)
        write(x + 0.5, y + 0.82, card.face.replace("Joker", "Jk"), face_colour)
        if card.call:
            write(x + 0.5, y + 0.42, CALL_SIGNS[card.call], call_colour, SMALL_SIZE)
        if card.caused_side_drinks:
            write(x + 0.79, y + 0.38, FOOTNOTE_MARK, face_colour, SMALL_SIZE)


def _key(rules: Rules) -> str:
    calls = "↑ higher, ↓ lower, = same" if rules.same_call else "↑ higher, ↓ lower"
    key = f"Called {calls}. Filled cards are misses."
    return f"{key}\nJk is a joker." if rules.jokers else key


def _describe(traced: TracedGame, piles: list[PlayedPile]) -> list[str]:
    side_drinks = traced.side_drinks(traced.calls.call)
    description = [f"Gifts and other drinks: {side_drinks}"] if side_drinks else []
    told = [f"{' '.join(card.face for card in pile.cards)}, {pile.outcome}" for pile in piles]
    return [*description, f"The piles: {'; '.join(told)}"]
