"""The sizes, colours and matplotlib settings that every chart shares."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import matplotlib as mpl
import matplotlib.style
from cycler import cycler

from hilo.rules import BEAT, GAMES, HIGHER

WIDTH, HEIGHT = 4.0, 2.8  # inches
TITLE_SIZE, TEXT_SIZE, SMALL_SIZE = 10.5, 9.5, 8.5  # points

# Colour-blind readers can tell all of these colours apart, and each but FAINT can be read as text,
# on white and on a dark page that inverts it. The games' colours and the green come from Okabe and
# Ito's palette, with two of them darkened.
INK, GREY, FAINT = "#1f2328", "#6e7781", "#d8dde3"
INDIGO, MAROON, TAN, AZURE = "#332288", "#770000", "#aa7744", "#0077ee"
FOREST, SLATE = "#004433", "#333355"

GAME_COLOURS = {GAMES[HIGHER]: "#0072b2", GAMES[BEAT]: "#c85200"}
OWN_RULES_COLOUR = "#00805e"
PLAYER_COLOURS = {
    "casual": GREY,  # the baseline that the others are compared with
    "counter": INDIGO,
    "expert": MAROON,
    "tally": TAN,
    "selfish": AZURE,
}
SPARE_COLOURS = (INDIGO, MAROON, TAN, AZURE, FOREST, SLATE)

_STYLE: dict[Any, Any] = {
    "figure.figsize": (WIDTH, HEIGHT),
    "figure.dpi": 120,
    "figure.titlesize": TITLE_SIZE,
    "figure.titleweight": "bold",
    "font.size": TEXT_SIZE,
    "font.sans-serif": ["DejaVu Sans", "Helvetica", "Arial"],
    "text.color": INK,
    "text.parse_math": False,  # a name may hold dollar signs
    "axes.axisbelow": True,
    "axes.edgecolor": GREY,
    "axes.labelcolor": INK,
    "axes.prop_cycle": cycler(color=[*GAME_COLOURS.values(), OWN_RULES_COLOUR, *SPARE_COLOURS]),
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlelocation": "left",
    "axes.titlesize": TITLE_SIZE,
    "axes.titleweight": "bold",
    "grid.color": FAINT,
    "grid.linewidth": 0.6,
    "legend.frameon": False,
    "xtick.color": GREY,
    "ytick.color": GREY,
    "savefig.dpi": 300,
    "svg.fonttype": "none",
    "svg.hashsalt": "hilo",  # keeps an SVG's ids the same from one run to the next
}


def theme() -> None:
    """Give every later seaborn or matplotlib figure the look and size of hilo's own.

    `matplotlib.rcdefaults()` undoes it. hilo's own charts have this look without it.
    """
    mpl.rcParams.update(_STYLE | {"figure.constrained_layout.use": True})


@contextmanager
def styled() -> Iterator[None]:
    """Draw in hilo's style, whatever the caller's matplotlib settings are."""
    with mpl.style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # the browser supplies the fonts
        yield
