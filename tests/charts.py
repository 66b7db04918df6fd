"""Data to draw, and ways to read a drawn chart."""

import base64
import io
import itertools
from xml.etree import ElementTree

import numpy as np
import pandas as pd
from bs4 import BeautifulSoup
from helpers import BEAT, HIGHER
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import to_hex
from matplotlib.text import Text

import hilo
from hilo import plots
from hilo.plots.style import (
    GAME_COLOURS,
)

BLUE, ORANGE = GAME_COLOURS[HIGHER.name], GAME_COLOURS[BEAT.name]


KINDS = [plots.dots, plots.lines, plots.bars, plots.heatmap, plots.scatter]


def bounded(frame, margin=0.2):
    frame = pd.DataFrame(frame)
    return frame.assign(low=frame.value - margin, high=frame.value + margin)


def estimate(value):
    return pd.Series({"value": value, "low": value - 0.1, "high": value + 0.1})


def swept(piles=(4, 9), decks=(1, 2), games=(BEAT,)):
    return bounded(
        {"variant": f"{game.name} + piles {p} + decks {d}", "decks": d, "piles": p, "value": p + d}
        for game, p, d in itertools.product(games, piles, decks)
    )


def ranking(count=56):
    names = sorted((rules.name for rules in hilo.variants()), key=len, reverse=True)[:count]
    sips = np.linspace(160, 80, count)
    return pd.DataFrame({"variant": names, "sips": sips, "low": sips - 0.2, "high": sips + 0.2})


def words(chart):
    """The texts in the picture, which must be well-formed."""
    return [text.text for text in ElementTree.fromstring(chart.svg()).findall(".//{*}text")]


def boxes(chart, names):
    """Where these texts are in the drawn figure."""
    FigureCanvasAgg(chart.figure).draw()
    texts = [t for t in chart.figure.axes[0].texts if " ".join(t.get_text().split()) in names]
    assert len(texts) == len(names)
    return [Text.get_window_extent(text) for text in texts]


def assert_legible(chart, names):
    found = boxes(chart, names)
    assert not any(one.overlaps(other) for one, other in itertools.combinations(found, 2))
    assert all(chart.figure.bbox.contains(*corner) for box in found for corner in box.corners())


def drawn_lines(chart):
    return [(to_hex(n.get_color()), n.get_xydata().tolist()) for n in chart.figure.axes[0].lines]


def offered(chart):
    address = BeautifulSoup(chart._repr_html_(), "html.parser").a["href"]
    return pd.read_csv(io.BytesIO(base64.b64decode(address.partition(",")[2])))
