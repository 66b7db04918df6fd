"""Charts: their text fits and does not overlap, even after an edit."""

import io
import itertools

import matplotlib as mpl
import numpy as np
import pandas as pd
import pytest
from charts import KINDS, assert_legible, bounded, boxes, ranking, swept, words
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from hilo import plots


def test_eight_long_names_fit_a_phone():
    frame = ranking(8)
    chart = plots.dots(frame, "The most brutal rule sets")
    assert chart.figure.get_figwidth() == 4 and chart.figure.get_figheight() < 5.2
    assert_legible(chart, list(frame.variant))


def test_wide_ticks_do_not_touch():
    changes = pd.Series([-0.61, 0.17], ranking(2).variant)
    chart = plots.dots(changes, percent=True, signed=True)
    FigureCanvasAgg(chart.figure).draw()
    ticks = [tick.get_window_extent() for tick in chart.figure.axes[0].get_xticklabels()]
    assert len(ticks) > 3 and not any(a.overlaps(b) for a, b in itertools.pairwise(ticks))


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


def test_names_on_a_log_scale_have_room_in_the_first_picture():
    tails = pd.DataFrame({"Higher or Lower": [1, 0.01], "Beat the Deck": [1, 0.001]}, [2, 3])
    chart = plots.lines(tails.rename_axis("length"), log=True)
    chart.svg()
    assert chart.figure.axes[0].get_position().x1 < 0.9  # the names stand to the right of this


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


@pytest.mark.parametrize("kind", [plots.lines, plots.bars, plots.scatter])
def test_every_size_of_table_is_labelled(kind):
    sizes = range(1, 13)
    rows = itertools.product(ranking(2).variant, sizes)
    frame = pd.DataFrame(rows, columns=["variant", "players"]).eval("value = 100 * players")
    chart = kind(frame)
    FigureCanvasAgg(chart.figure).draw()
    ticks = chart.figure.axes[0].get_xticklabels()
    assert [tick.get_text() for tick in ticks] == [str(size) for size in sizes]
    extents = [tick.get_window_extent() for tick in ticks]
    assert all(left.x1 + 3 < right.x0 for left, right in itertools.pairwise(extents))


def test_every_seat_is_labelled_on_the_y_axis_too():
    best_seats = pd.DataFrame({"players": [2, 12], "seat": [1, 12]})
    assert set(range(1, 13)) <= set(plots.lines(best_seats).figure.axes[0].get_yticks())
