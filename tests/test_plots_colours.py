"""Charts: the colours of games, players and palettes."""

import itertools

import numpy as np
import pandas as pd
import pytest
from charts import BLUE, ORANGE, drawn_lines, swept
from helpers import BEAT, HIGHER
from matplotlib.colors import to_hex, to_rgb

from hilo import plots
from hilo.players import NAMED
from hilo.plots.style import GREY, INDIGO, OWN_RULES_COLOUR, PLAYER_COLOURS, SPARE_COLOURS
from hilo.rules import MARK


def dot_colours(chart):
    return [to_hex(colour) for colour in chart.figure.axes[0].collections[-1].get_facecolors()]


def test_a_row_has_the_colour_of_its_game():
    rows = pd.Series(1, [f"{HIGHER.name} + Post", BEAT.name, f"{MARK}{BEAT.name}", "Host", "Guest"])
    chart = plots.dots(rows, baseline="host")
    assert dot_colours(chart) == [BLUE, ORANGE, OWN_RULES_COLOUR, GREY, INDIGO]
    for game in (BEAT.house("post"), "beat-the-deck", "Beat the Deck + Post", "beat the deck"):
        assert dot_colours(plots.dots(rows[3:], game=game)) == [ORANGE, ORANGE]


def test_a_plain_game_keeps_its_colour_among_its_variants():
    frame = pd.DataFrame(
        {f"{BEAT.name} + Post": [1, 2], BEAT.name: [3, 4]}, pd.Index([2, 3], name="n")
    )
    assert [colour for colour, _ in drawn_lines(plots.lines(frame))] == [INDIGO, ORANGE]


# Full colour vision, then protanopia and deuteranopia by Machado, Oliveira and Fernandes (2009).
VISIONS = [
    np.eye(3),
    [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
]


TO_XYZ = np.array([[0.434, 0.376, 0.190], [0.213, 0.715, 0.072], [0.018, 0.109, 0.873]])


@pytest.mark.parametrize("vision", VISIONS)
def test_the_colours_are_dark_enough_for_text_and_can_be_told_apart(vision):
    rgb = np.array(
        [to_rgb(colour) for colour in [BLUE, ORANGE, OWN_RULES_COLOUR, GREY, *SPARE_COLOURS]]
    )
    linear = (((rgb + 0.055) / 1.055) ** 2.4 * (rgb > 0)).T
    assert min(1.05 / (TO_XYZ[1] @ linear + 0.05)) > 3.8  # the contrast with white
    x, y, z = np.cbrt(TO_XYZ @ np.clip(vision @ linear, 0, 1))
    lab = np.column_stack([116 * y, 500 * (x - y), 200 * (y - z)])
    assert min(np.linalg.norm(a - b) for a, b in itertools.combinations(lab, 2)) > 14


def by_player(*players):
    return pd.DataFrame(
        {"player": player, "calls": calls, "value": calls + n}
        for n, player in enumerate(players)
        for calls in (10, 20)
    )


def line_colours(*players, **keywords):
    chart = plots.lines(by_player(*players), **keywords)
    return dict(zip(players, [colour for colour, _ in drawn_lines(chart)], strict=True))


def legend_colours(chart):
    (legend,) = chart.figure.legends
    entries = zip(legend.texts, legend.legend_handles, strict=True)
    return {text.get_text(): to_hex(marker.get_color()) for text, marker in entries}


def test_a_built_in_player_has_one_colour_in_every_chart():
    usual = line_colours(*NAMED)
    assert len(set(usual.values())) == len(NAMED) and usual["casual"] == GREY
    shuffled = line_colours("Host", "Tally", "Counter", game=BEAT)
    assert shuffled == {"Host": ORANGE, "Tally": usual["tally"], "Counter": usual["counter"]}
    two = by_player("selfish", "expert")
    expected = {"selfish": usual["selfish"], "expert": usual["expert"]}
    assert legend_colours(plots.bars(two)) == expected
    assert legend_colours(plots.scatter(two, by="player")) == expected
    assert dot_colours(plots.dots(two[::2])) == list(expected.values())


def test_no_other_group_looks_like_a_built_in_player_or_the_baseline():
    assert line_colours("Host", "counter")["Host"] not in PLAYER_COLOURS.values()
    colours = line_colours("casual", "counter", baseline="counter")
    assert colours["counter"] == GREY != colours["casual"]


def test_a_palette_colours_the_groups_that_it_names():
    palette = {"counter": "red", "Host": (0, 1, 0), "Absent": "blue"}
    expected = {"counter": "#ff0000", "Host": "#00ff00", "casual": GREY}
    assert line_colours(*expected, palette=palette) == expected
    for kind in (plots.bars, plots.scatter):
        assert legend_colours(kind(by_player(*expected), by="player", palette=palette)) == expected


@pytest.mark.parametrize(
    ("data", "by", "key"),
    [
        (swept(piles=[4, 6, 9]), None, 1),
        (swept(piles=[4, 6, 9]), None, "1 deck"),
        (swept().assign(who="Host"), ["who", "decks"], ("Host", 1)),
        (pd.DataFrame({"seat": [1, 2], "my_player": 3, "yours": 4}), None, "my_player"),
    ],
)
def test_a_palette_takes_a_group_as_the_data_or_the_chart_names_it(data, by, key):
    (first, _), (second, _) = drawn_lines(plots.lines(data, by=by, palette={key: "red"}))
    assert first == "#ff0000" != second
