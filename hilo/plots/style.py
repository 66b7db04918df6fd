"""The one look that every figure has."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import matplotlib as mpl
import matplotlib.style
from cycler import cycler

from hilo.rules import BEAT, GAMES, HIGHER

WIDTH, HEIGHT = 4.0, 2.8  # inches
TITLE, TEXT, SMALL = 10.5, 9.5, 8.5  # points

# The games' colours and the green are Okabe and Ito's, two of them darkened. All can be read as
# text, on white and once a dark page has inverted them, and told apart by colour-blind readers.
INK, GREY, FAINT = "#1f2328", "#6e7781", "#d8dde3"
COLOURS = {GAMES[HIGHER]: "#0072b2", GAMES[BEAT]: "#c85200"}
OWN = "#00805e"
OTHERS = ("#332288", "#770000", "#aa7744", "#0077ee", "#004433", "#333355")
# Casual is grey because it is the player that the others are compared with.
PLAYER_COLOURS = {
    "casual": GREY,
    "counter": OTHERS[0],
    "expert": OTHERS[1],
    "tally": OTHERS[2],
    "selfish": OTHERS[3],
}

_STYLE: dict[Any, Any] = {
    "figure.figsize": (WIDTH, HEIGHT),
    "figure.dpi": 120,
    "figure.titlesize": TITLE,
    "figure.titleweight": "bold",
    "font.size": TEXT,
    "font.sans-serif": ["DejaVu Sans", "Helvetica", "Arial"],
    "text.color": INK,
    "text.parse_math": False,  # a name may hold dollar signs
    "axes.axisbelow": True,
    "axes.edgecolor": GREY,
    "axes.labelcolor": INK,
    "axes.prop_cycle": cycler(color=[*COLOURS.values(), OWN, *OTHERS]),
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlelocation": "left",
    "axes.titlesize": TITLE,
    "axes.titleweight": "bold",
    "grid.color": FAINT,
    "grid.linewidth": 0.6,
    "legend.frameon": False,
    "xtick.color": GREY,
    "ytick.color": GREY,
    "savefig.dpi": 300,
    "svg.fonttype": "none",
    "svg.hashsalt": "hilo",  # or the ids differ from one run to the next
}


def theme() -> None:
    """Give every later seaborn or matplotlib figure the look and size of hilo's own.

    `matplotlib.rcdefaults()` undoes it. hilo's own charts have this look without it.
    """
    mpl.rcParams.update(_STYLE | {"figure.constrained_layout.use": True})


@contextmanager
def styled() -> Iterator[None]:
    with mpl.style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # the browser supplies the fonts
        yield
