"""Charts: what they draw from each kind of frame, and what they show, save and offer."""

import base64
import csv
import io
import itertools
import re
from xml.etree import ElementTree

import matplotlib as mpl
import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import to_hex, to_rgb
from matplotlib.figure import Figure
from matplotlib.text import Text

import hilo
from hilo import measures, plots, spreadsheet
from hilo.plots.style import COLOURS, GREY, OTHERS, OWN
from hilo.rules import MARK

HIGHER, BEAT = hilo.HIGHER_OR_LOWER, hilo.BEAT_THE_DECK
BLUE, ORANGE = COLOURS[HIGHER.name], COLOURS[BEAT.name]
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


def dot_colours(chart):
    return [to_hex(colour) for colour in chart.figure.axes[0].collections[-1].get_facecolors()]


def test_dots_draws_a_whole_ranking_in_its_order():
    frame = ranking().assign(tier=1, rank_low=1, rank_high=56)
    chart = plots.dots(frame)
    assert chart.figure.axes[0].collections[-1].get_offsets()[:, 0].tolist() == list(frame.sips)
    assert f"{frame.variant[0]}: 160; " in chart.alt
    pd.testing.assert_frame_equal(chart.data, frame)


def test_eight_long_names_fit_a_phone():
    frame = ranking(8)
    chart = plots.dots(frame, "The most brutal rule sets")
    assert chart.figure.get_figwidth() == 4 and chart.figure.get_figheight() < 5.2
    assert_legible(chart, list(frame.variant))


SEATS = {"seat": [1, 2], "player": "casual", "value": [3.0, 4.5]}
ODDS = {"top": ["7h"], "higher": [0.5], "lower": [0.25]}


@pytest.mark.parametrize(
    ("data", "alt"),
    [
        (bounded(SEATS), "Value. Seat 1: 3.0; Seat 2: 4.5."),
        (bounded(SEATS | {"player": ["a", "b"]}), "Value. Seat 1, a: 3.0; Seat 2, b: 4.5."),
        (pd.DataFrame({"sips_saved": [1.1], "low": 0.9, "high": 1.3}), "Sips saved a game. 1.1."),
        (estimate(2.5), "Value. 2.5."),
        (pd.Series({"a": 1, "b": 2}, name="sips"), "Sips. a: 1; b: 2."),
        (pd.DataFrame({"a": estimate(1.5), "b": estimate(2)}).T, "Value. a: 1.5; b: 2.0."),
        (pd.DataFrame({4: estimate(1.5), 6: estimate(2)}).T, "Value. 4: 1.5; 6: 2.0."),
        (pd.concat({"a": estimate(1.5), "b": estimate(2)}), "Value. a: 1.5; b: 2.0."),
        (
            pd.concat({"a": bounded({"value": [1]}), "b": bounded({"value": [2]})}),
            "Value. a: 1; b: 2.",
        ),
        (
            pd.concat({"a": bounded(SEATS)[1:], "b": bounded(SEATS)}),
            "Value. a, Seat 2: 4.5; b, Seat 1: 3.0; b, Seat 2: 4.5.",
        ),
        (
            swept()[1:2].drop(columns=["low", "high"]),
            "Value. Beat the Deck + piles 4 + decks 2: 6.",
        ),
        (
            pd.DataFrame({"player": ["a", "b"], "measure": "Calls", "value": 1}),
            "Calls. a: 1; b: 1.",
        ),
        (pd.DataFrame(ODDS), "Value. Higher: 0.50; Lower: 0.25."),
        (pd.Series({"a": 38.23, "b": 0.069, "c": np.nan}), "Value. a: 38.2; b: 0.069; c: n/a."),
    ],
)
def test_dots_finds_the_labels_and_values(data, alt):
    assert plots.dots(data).alt == alt


def test_the_first_of_two_labels_gives_headings():
    frame = bounded({"variant": ["A", "B"] * 2, "ties": "x", "measure": list("ppqq"), "value": 1})
    assert [w for w in words(plots.dots(frame)) if w in list("ABPQ")] == list("APQBPQ")
    assert [w for w in words(plots.dots(frame, by="measure")) if w in list("ABPQ")] == list(
        "PABQAB"
    )


def test_another_column_does_not_borrow_the_bounds():
    chart = plots.dots(ranking(2).assign(tier=[1, 2]), value="tier")
    assert chart.figure.axes[0].get_xlim()[1] < 3


def test_percent_signed_and_a_reference():
    chart = plots.dots(
        pd.Series({"a": 0.125, "b": -0.05}), percent=True, signed=True, reference={"Margin": 0.3}
    )
    assert {"+12.5%", "−5.0%", "+10%", "Margin"} <= set(words(chart))
    assert chart.figure.axes[0].get_xlim()[1] > 0.3


def test_wide_ticks_do_not_touch():
    changes = pd.Series([-0.61, 0.17], ranking(2).variant)
    chart = plots.dots(changes, percent=True, signed=True)
    FigureCanvasAgg(chart.figure).draw()
    ticks = [tick.get_window_extent() for tick in chart.figure.axes[0].get_xticklabels()]
    assert len(ticks) > 3 and not any(a.overlaps(b) for a, b in itertools.pairwise(ticks))


def test_a_row_has_the_colour_of_its_game():
    rows = pd.Series(1, [f"{HIGHER.name} + Post", BEAT.name, f"{MARK}{BEAT.name}", "Host", "Guest"])
    chart = plots.dots(rows, baseline="host")
    assert dot_colours(chart) == [BLUE, ORANGE, OWN, GREY, OTHERS[0]]
    for game in (BEAT.house("post"), "beat-the-deck", "Beat the Deck + Post", "beat the deck"):
        assert dot_colours(plots.dots(rows[3:], game=game)) == [ORANGE, ORANGE]


# Full colour vision, then protanopia and deuteranopia by Machado, Oliveira and Fernandes (2009).
VISIONS = [
    np.eye(3),
    [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
]
TO_XYZ = np.array([[0.434, 0.376, 0.190], [0.213, 0.715, 0.072], [0.018, 0.109, 0.873]])


@pytest.mark.parametrize("vision", VISIONS)
def test_the_colours_are_dark_enough_for_text_and_can_be_told_apart(vision):
    rgb = np.array([to_rgb(colour) for colour in [BLUE, ORANGE, OWN, GREY, *OTHERS]])
    linear = (((rgb + 0.055) / 1.055) ** 2.4 * (rgb > 0)).T
    assert min(1.05 / (TO_XYZ[1] @ linear + 0.05)) > 3.8  # the contrast with white
    x, y, z = np.cbrt(TO_XYZ @ np.clip(vision @ linear, 0, 1))
    lab = np.column_stack([116 * y, 500 * (x - y), 200 * (y - z)])
    assert min(np.linalg.norm(a - b) for a, b in itertools.combinations(lab, 2)) > 14


@pytest.mark.slow
def test_what_hilo_returns_is_drawn_as_it_comes():
    table, few = ["casual"] * 2, {"games": 10, "seed": 1}
    run = hilo.simulate(BEAT, table, **few)
    both = [*HIGHER.vary(decks=[1, 2]), *BEAT.vary(decks=[1, 2])]

    def sweep(measure, variants):
        return hilo.sweep(measure, variants, table, workers=1, **few)

    sips = sweep(lambda run: run.games.sips.mean(), both)
    for chart, told in [
        (plots.dots(hilo.fairness(HIGHER, 2, **few)), "Sips. Seat 1: "),
        (plots.dots(hilo.advantage(BEAT, "counter", 2, **few)), "Sips saved a game. "),
        (plots.dots(sweep(measures.seat_sips, both[::2])), "; Beat the Deck, Seat 2: "),
        (plots.dots(sweep(measures.summary, both[::2])), "Higher or Lower, Sips: 52"),
        (plots.lines(sips), "by decks. Higher or Lower: 52 at 1, 104 at 2. Beat the Deck: "),
        (plots.lines(measures.pile_tail(run), log=True), "by cards in the pile. 1 at 2, 1 in "),
        (plots.bars(measures.pile_lengths(run)), "by cards in the pile. Missed"),
    ]:
        assert told in re.sub(r"\.0+\b", "", chart.alt)


def test_a_sweep_of_one_setting_is_one_line_for_each_game():
    chart = plots.lines(swept(piles=[9], games=[HIGHER, BEAT]).assign(piles=[None, None, 9, 9]))
    assert drawn_lines(chart) == [(BLUE, [[1, 10], [2, 11]]), (ORANGE, [[1, 10], [2, 11]])]
    assert {"Decks", HIGHER.name, BEAT.name} <= {*words(chart), *re.split(r"\. |: ", chart.alt)}


def test_a_sweep_of_two_settings_is_a_line_for_each_value_of_one():
    frame = swept(piles=[9, 4, 16])
    (first, one), (second, _) = drawn_lines(chart := plots.lines(frame))
    assert one == [[4, 5], [9, 10], [16, 17]] and first != second
    assert {"1 deck", "2 decks", "Piles"} <= set(words(chart))
    assert "16 piles: 17 at 1, 18 at 2." in plots.lines(frame, x="decks").alt


@pytest.mark.parametrize(
    ("setting", "values", "ticks"),
    [
        ("ties", ["miss", "post"], ["miss", "post"]),
        ("again", [False, True], ["no", "yes"]),
        ("shot_after", [None, 3], ["3", "none"]),
    ],
)
def test_a_setting_need_not_be_a_number(setting, values, ticks):
    chart = plots.lines(pd.DataFrame({"variant": ["a", "b"], setting: values, "value": [1, 2]}))
    assert [label.get_text() for label in chart.figure.axes[0].get_xticklabels()] == ticks
    assert len(drawn_lines(chart)) == 1


def test_chances_on_a_log_scale_read_as_one_in_so_many():
    frame = pd.DataFrame({"calls": [1, 2, 3], "chance": [0.5, 1e-4, 0], "low": 0, "high": 0.5})
    chart = plots.lines(frame, log=True)
    assert "1 in 100" in words(chart) and "1 in 2 at 1, 1 in 10,000 at 2" in chart.alt


@pytest.mark.parametrize("view", [{}, {"xlim": (5, 7)}, {"ylim": (0, 7)}, {"xlim": (0, 90)}])
def test_lines_keep_their_names_in_any_range(view):
    chart = plots.lines(
        swept(decks=range(1, 9)).assign(value=5.0), x="piles", reference={"Margin": 5}
    )
    chart.figure.axes[0].set(**view)
    assert_legible(chart, ["1 deck", *(f"{n} decks" for n in range(2, 9)), "Margin"])


@pytest.mark.parametrize("names", [["a", "b"], list(ranking(2).variant)])
def test_dots_keep_their_labels_in_any_range(names):
    chart = plots.dots(pd.Series([101, 202], names))
    axes = chart.figure.axes[0]
    axes.set_xlim(150, 160)
    assert_legible(chart, [*names, "101", "202"])
    axes.set_ylim(axes.get_ylim()[0], axes.get_ylim()[0] / 2.5)
    assert_legible(chart, [names[1], "202"])
    seen = [t.get_text() for t in axes.texts if t.get_window_extent().overlaps(t.get_clip_box())]
    assert "202" in seen and "101" not in seen


def test_no_bar_hides_another():
    frame = bounded({"ended": ["miss", "open"] * 2, "length": [2, 2, 3, 3], "value": [4, 1, 3, 2]})
    chart = plots.bars(frame)
    bars = sorted(chart.figure.axes[0].patches, key=lambda bar: bar.get_x())
    assert [bar.get_height() for bar in bars] == [4, 1, 3, 2]
    assert all(a.get_x() + a.get_width() <= b.get_x() + 1e-9 for a, b in itertools.pairwise(bars))
    assert {"Missed", "Left open", "Cards in the pile"} <= set(words(chart))


@pytest.mark.slow
def test_a_heat_map_writes_each_number_in_its_cell():
    frame = swept(range(4, 17), [3, 1, 2]).eval("value = 100 * decks + piles")
    chart = plots.heatmap(frame, "Title", "Sips")
    cells = {text.get_text(): text for text in chart.figure.axes[0].texts}
    assert cells["104"].get_position() == (0.5, 0.5) and cells["316"].get_position() == (2.5, 12.5)
    assert cells["104"].get_size() >= 9
    assert_legible(chart, [str(value) for value in frame.value])
    pivoted = frame.pivot(index="piles", columns="decks", values="value")
    assert plots.heatmap(pivoted, "Title", "Sips").alt == chart.alt
    assert "Piles 4: 104, 204, n/a." in plots.heatmap(frame[1:]).alt


def test_a_scatter_names_a_crowd_of_points_apart():
    frame = ranking().assign(gap=np.linspace(0.3, 0.01, 56))[["variant", "sips", "gap"]]
    chart = plots.scatter(frame, named=frame.variant[-5:])
    assert_legible(chart, list(frame.variant[-5:]))
    assert chart.alt.startswith("Gap, against sips.")
    chart.figure.axes[0].set_xlim(70, 100)
    assert_legible(chart, list(frame.variant[-5:]))


def test_a_scatter_numbers_names_that_cannot_fit():
    frame = ranking(10).assign(gap=0.01, sips=80.5)[["variant", "sips", "gap"]]
    chart = plots.scatter(frame, named=frame.variant)
    assert_legible(chart, [str(n) for n in range(1, 11)])
    assert f"10. {frame.variant[9]}" in " ".join(words(chart))


def test_a_plain_game_keeps_its_colour_among_its_variants():
    frame = pd.DataFrame(
        {f"{BEAT.name} + Post": [1, 2], BEAT.name: [3, 4]}, pd.Index([2, 3], name="n")
    )
    assert [colour for colour, _ in drawn_lines(plots.lines(frame))] == [OTHERS[0], ORANGE]


@pytest.mark.slow
@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("kind", KINDS)
def test_thin_data_draws_without_a_warning(kind):
    frame = swept()
    for thin in [
        frame[:1],
        frame.assign(value=0, low=0, high=0),
        frame.assign(low=np.nan, high=[np.nan, np.inf, 12, 12]),
        frame.assign(value=[1, np.nan, 2, 3]).convert_dtypes(),
        frame.assign(value=np.nan, low=np.nan, high=np.nan),
    ]:
        chart = kind(thin, "Thin")
        assert "Thin" in words(chart) and "nan" not in " ".join([chart.alt, *words(chart)])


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
def test_a_chart_repeats_byte_for_byte_whatever_the_settings(kind, tmp_path):
    chart = kind(swept(), "Title")
    first = chart.svg()
    chart.save(tmp_path / "between.png")
    with mpl.rc_context({"font.size": 30, "axes.grid": True}):
        assert first == chart.svg() == kind(swept(), "Title").svg()


@pytest.mark.slow
@pytest.mark.parametrize("kind", KINDS)
def test_a_chart_keeps_to_the_axes_that_it_is_given(kind):
    figure = Figure(figsize=(9, 3))
    ours, theirs = figure.subplots(1, 2)
    before = theirs.get_position().bounds, len(theirs.get_children())
    assert kind(swept(), "Title", ax=ours).figure is figure
    assert ours.has_data() and ours.get_title("left") == "Title"
    assert (theirs.get_position().bounds, len(theirs.get_children())) == before
    assert list(figure.get_size_inches()) == [9, 3] and not figure.texts + figure.legends


@pytest.mark.parametrize(
    ("draw", "message"),
    [
        *[(lambda kind=kind: kind(swept()[:0]), "empty") for kind in KINDS],
        (lambda: plots.dots([1, 2]), "DataFrame or a Series, not a list"),
        (lambda: plots.dots(swept()[["variant"]]), "no numbers"),
        (lambda: plots.dots(swept(), value="variant"), "no numbers to draw in .*variant"),
        (lambda: plots.lines(swept(), x="pile"), "no column 'pile'. Choose from: variant, decks"),
        (lambda: plots.lines(estimate(1)), "use plots.dots"),
        (lambda: plots.lines(pd.concat([swept()] * 2)), "Several rows have the same"),
        (lambda: plots.heatmap(swept(decks=[1]).drop(columns="decks")), "No column is left"),
        (lambda: plots.scatter(ranking()), "two columns of numbers"),
        (lambda: plots.scatter(swept(), named=["Nobody"]), "Unknown name"),
        (lambda: plots.dots(swept(), game="poker"), "Unknown game"),
        (lambda: plots.dots(swept(), reference="equal"), "reference must be a number"),
        (lambda: plots.dots(swept(), ax=Figure().subplots(2)), "one matplotlib Axes"),
        (lambda: plots.game(hilo.simulate(BEAT, ["casual"], games=1)), "trace=True"),
        (lambda: plots.game(traced(BEAT), number=3), "from 0 to 2"),
    ],
)
def test_bad_input_is_refused(draw, message):
    with pytest.raises(ValueError, match=message):
        draw()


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


def offered(chart):
    address = BeautifulSoup(chart._repr_html_(), "html.parser").a["href"]
    return pd.read_csv(io.BytesIO(base64.b64decode(address.partition(",")[2])))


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


@pytest.mark.parametrize("names", [["a", "b"], list(ranking(2).variant)])
def test_a_reference_line_crosses_no_label(names):
    heading = "A heading that is nearly as wide as the chart"
    sips = pd.concat({heading: pd.Series([101, 202], names)})
    chart = plots.dots(sips, by="level_0", reference=20)
    found, axes = boxes(chart, [heading, *names]), chart.figure.axes[0]
    points = axes.transData.transform(axes.lines[-1].get_xydata())
    middles = np.linspace(points[:-1], points[1:], 9)[1:-1].reshape(-1, 2)
    assert np.isfinite(middles).any() and not any(box.count_contains(middles) for box in found)


def test_the_margins_follow_an_edit():
    chart = plots.bars(swept(), "Title")
    axes = chart.figure.axes[0]
    edited = [
        axes.set_xlabel("A\nB\nC"),
        axes.set_ylabel("D", size=40),
        chart.figure.suptitle("E\nF"),
    ]
    with mpl.rc_context():
        plots.theme()
        chart.figure.savefig(io.BytesIO(), format="svg")
    FigureCanvasAgg(chart.figure).draw()
    found = [part.get_window_extent() for part in [*edited, *chart.figure.legends, axes]]
    assert not any(one.overlaps(other) for one, other in itertools.combinations(found, 2))
    assert all(chart.figure.bbox.contains(*corner) for box in found for corner in box.corners())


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


def traced(rules):
    return hilo.simulate(rules, ["counter", "casual", "casual"], games=3, seed=5, trace=True)


def told_piles(chart):
    piles = chart.alt.partition("The piles: ")[2].removesuffix(".").split("; ")
    return [(cards.split(), fate) for cards, _, fate in (pile.partition(", ") for pile in piles)]


@pytest.mark.parametrize(
    ("rules", "deal", "piles"),
    [
        ({"aces_low": True}, "Ac 2c 5c 4c 3c", "A 2 5 4 3, seat 2, drinks 5"),
        ({}, "2c 5c 6c 4c 3c", "2 5 6, seat 1, drinks 3; 4 3, seat 1, drinks 2"),
        ({}, "2c 3c 5c 6c 4c", "2 3 5 6, seat 1, drinks 4; 4, seat 1, drinks 1"),
        (
            {"miss_ends_turn": True, "max_sips": 2},
            "2c 3c 5c 6c 4c",
            "2 3 5 6, seat 1, drinks 2; 4, seat 2, drinks 1",
        ),
        (
            {"missed_card_stays": True},
            "2c 3c 5c 6c 4c",
            "2 3 5 6, seat 1, drinks 4; 6 4, seat 1, drinks 2",
        ),
    ],
)
def test_a_game_is_drawn_as_it_was_played(rules, deal, piles):
    rules = HIGHER.replace(ranks=5, suits=1, **rules)
    chart = plots.game(hilo.simulate(rules, ["casual"] * 2, deals=[deal], trace=True))
    assert chart.alt == f"One game of {rules.name}. The piles: {piles}."


@pytest.mark.parametrize(
    "rules",
    [
        HIGHER.replace(tie_cost=3, missed_card_counts=False, same_call=True),
        HIGHER.replace(missed_card_stays=True, miss_ends_turn=True),
        HIGHER.house("right-call-clears", allow_prohibited=True),
        BEAT.house("again", "post").replace(max_sips=3),
        BEAT.replace(aces_low=True, same_call=True, miss_ends_turn=True),
    ],
    ids=lambda rules: rules.name,
)
def test_a_games_piles_are_those_recorded(rules):
    run = traced(rules)
    chart = plots.game(run, "Title", 2)
    drunk = run.piles.query("game == 2 and sips > 0")
    assert [(len(cards), fate) for cards, fate in told_piles(chart) if "drinks" in fate] == [
        (pile.length, f"seat {pile.seat}, drinks {pile.sips}") for pile in drunk.itertuples()
    ]
    signs = [text.get_text() for text in chart.figure.axes[0].texts]
    assert (signs.count("↑"), signs.count("=")) == (chart.data.higher.sum(), chart.data.same.sum())


def test_text_in_a_spreadsheet_is_never_a_formula():
    names = ["=1+1", "+a", "-b", "@c", "\t=d", "\u202e=e", 'f,"g"\r=h', None]
    frame = pd.DataFrame({"=name": names, "kind": pd.Categorical(names), "sips": -1.256, "n": -2})
    text = spreadsheet.csv_text(frame.assign(mixed=["-x", *[-3] * 7]), "%.2f")
    header, *rows = csv.reader(io.StringIO(text))
    assert header == ["\ufeff'=name", "kind", "sips", "n", "mixed"]
    safe = ["'=1+1", "'+a", "'-b", "'@c", "'=d", "'=e", 'f,"g" =h', ""]
    assert [row[0] for row in rows] == [row[1] for row in rows] == safe
    assert rows[0][2:] == ["-1.26", "-2", "'-x"] and rows[1][4] == "-3"


def test_names_on_a_log_scale_have_room_in_the_first_picture():
    tails = pd.DataFrame({"Higher or Lower": [1, 0.01], "Beat the Deck": [1, 0.001]}, [2, 3])
    chart = plots.lines(tails.rename_axis("length"), log=True)
    chart.svg()
    assert chart.figure.axes[0].get_position().x1 < 0.9  # the names stand to the right of this
