"""Charts: how they are shown and saved, and the data that they offer."""

import base64
import csv
import io
import re

import matplotlib as mpl
import pandas as pd
import pytest
from bs4 import BeautifulSoup
from charts import (
    BLUE,
    KINDS,
    estimate,
    offered,
    swept,
    words,
)
from matplotlib.figure import Figure

from hilo import plots, spreadsheet


@pytest.mark.slow
@pytest.mark.parametrize("own_axes", [False, True])
@pytest.mark.parametrize("kind", KINDS)
def test_text_stays_text(kind, own_axes):
    names = ["$5^$", "_b", "<b>\uffff\u202e\x00&"]
    frame = pd.DataFrame({"name": names * 2, "size": [1] * 3 + [2] * 3, "value": range(6)})
    ax = Figure().subplots() if own_axes else None
    chart = kind(frame, "$a^$ \uffff<i>", "$x^$\x0b", ax=ax)
    shown = " ".join(words(chart))
    assert all(text in shown for text in ["$5^$", "_b", "<b>&", "$a^$ <i>", "$x^$"])
    assert not re.search("<i>|\u202e", chart._repr_html_())


@pytest.mark.slow
@pytest.mark.parametrize("kind", KINDS)
def test_a_chart_repeats_byte_for_byte_whatever_the_settings(kind):
    chart = kind(swept(), "Title")
    first = chart.svg()
    chart.figure.savefig(io.BytesIO(), format="png", dpi=50)  # another size leaves no trace
    with mpl.rc_context({"font.size": 30, "axes.grid": True}):
        assert first == chart.svg() == kind(swept(), "Title").svg()


def test_saving_shows_edits(tmp_path):
    chart = plots.dots(estimate(1))
    chart.figure.axes[0].set_xlabel("Edited")
    chart.save(tmp_path / "new" / "a.svg")
    chart.save(str(tmp_path / "new" / "a.PNG"))
    assert ">Edited<" in (tmp_path / "new" / "a.svg").read_text("utf-8")
    assert (tmp_path / "new" / "a.PNG").read_bytes().startswith(b"\x89PNG")
    with pytest.raises(ValueError, match=r"\.png or \.svg"):
        chart.save(tmp_path / "new" / "a.jpg")
    assert len(list((tmp_path / "new").iterdir())) == 2


def test_a_chart_shows_itself_with_its_data():
    chart = plots.dots(pd.Series([-1.5, 2], pd.Index(["=A1", "é"], name="who")), 'Say "when"')
    figure = BeautifulSoup(chart._repr_html_(), "html.parser").select_one("figure.hilo.chart")
    assert figure.img["alt"] == chart.alt
    assert base64.b64decode(figure.img["src"].partition(",")[2]).decode() == chart.svg()
    link = figure.figcaption.a
    assert link["download"] == "say-when.csv" and link["href"].startswith("data:text/csv")
    offered = base64.b64decode(link["href"].partition(",")[2]).decode()
    assert offered == "\ufeffWho,Value\n'=A1,-1.5\né,2\n"


LOW, HIGH = "Won (%), low end of 95% interval", "Won (%), high end of 95% interval"


@pytest.mark.parametrize(
    ("kind", "names"),
    [
        (plots.dots, {"unit": "Won"}),
        (plots.lines, {"xlabel": "Packs", "ylabel": "Won", "x": "decks"}),
        (plots.bars, {"xlabel": "Packs", "ylabel": "Won", "x": "decks"}),
        (plots.heatmap, {"xlabel": "Packs", "unit": "Won", "x": "decks"}),
        (plots.scatter, {"xlabel": "Packs", "ylabel": "Won", "x": "decks"}),
    ],
)
def test_the_data_offered_is_in_the_charts_own_words_and_units(kind, names):
    frame = swept().assign(tier=1)
    chart = kind(frame, percent=True, **names)
    table = offered(chart)
    assert list(table) == ["Rules", names.get("xlabel", "Decks"), "Piles", "Won (%)", LOW, HIGH]
    assert table.iloc[0].tolist() == [frame.variant[0], 1, 4, 500, 480, 520]
    pd.testing.assert_frame_equal(chart.data, frame)


def test_labels_without_a_name_are_offered_under_one():
    sips = pd.Series({("a", "b", "c"): 1, ("a", "d", "e"): 2})
    assert list(offered(plots.dots(sips, unit="Sips"))) == ["Group", "Group 2", "Name", "Sips"]


@pytest.mark.slow
def test_a_chart_in_a_pyplot_figure_shows_once():
    from matplotlib import pyplot

    figure, ax = pyplot.subplots()
    assert "<img" in plots.dots(estimate(1), ax=ax)._repr_html_()
    assert not pyplot.fignum_exists(figure.number)


def test_the_theme_styles_plain_figures():
    with mpl.rc_context():
        plots.theme()
        axes = Figure().subplots()
        assert axes.figure.get_figwidth() == 4 and not axes.spines.top.get_visible()
        assert axes.plot([1, 2])[0].get_color() == BLUE


def test_text_in_a_spreadsheet_is_never_a_formula():
    names = ["=1+1", "+a", "-b", "@c", "\t=d", "\u202e=e", 'f,"g"\r=h', None]
    frame = pd.DataFrame({"=name": names, "kind": pd.Categorical(names), "sips": -1.256, "n": -2})
    text = spreadsheet.csv_text(frame.assign(mixed=["-x", *[-3] * 7]), "%.2f")
    header, *rows = csv.reader(io.StringIO(text))
    assert header == ["\ufeff'=name", "kind", "sips", "n", "mixed"]
    safe = ["'=1+1", "'+a", "'-b", "'@c", "'=d", "'=e", 'f,"g" =h', ""]
    assert [row[0] for row in rows] == [row[1] for row in rows] == safe
    assert rows[0][2:] == ["-1.26", "-2", "'-x"] and rows[1][4] == "-3"


def test_a_heat_map_with_a_colour_bar_repeats_too():
    chart = plots.heatmap(swept(range(4, 16), range(1, 13)).eval("value = value + 1000"))
    first = chart.svg()
    assert ">1,006<" not in first  # the cells have no room for their numbers
    assert chart.svg() == first
