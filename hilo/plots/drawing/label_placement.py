"""Labels for lines and points, placed so that they do not overlap.

They are placed afresh each time the figure is drawn, so they follow a change to its size or to the
range of an axis. A leader is the thin line from a label to what it names.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.text import Annotation

from hilo.arrays import Array
from hilo.plots.drawing.text_size import text_height, text_width
from hilo.plots.style import SMALL_SIZE

# Returns the points that the labels name, and the labels' own positions, as fractions of the axes.
Placement = Callable[[], tuple[Array, Array]]

LINE_LABEL_GAP = 0.04  # inches between the labels of two lines


class _MovingLabel(Annotation):
    """Label `number` of a set that is placed together."""

    def __init__(self, name: str, placement: Placement, number: int, **style: Any) -> None:
        # Any start will do but 0, which matplotlib may read as data, and a log axis cannot show.
        start = (1, 1)
        super().__init__(name, start, start, "axes fraction", size=SMALL_SIZE, va="center", **style)
        self._placement, self._number = placement, number

    def update_positions(self, renderer: Any) -> None:
        targets, positions = self._placement()
        self.xy = tuple(targets[self._number])
        self.xyann = tuple(positions[self._number])
        super().update_positions(renderer)


def label_lines(axes: Axes, names: list[str], colours: list[str], lines: list[Array]) -> None:
    """Name each line in the right margin, as near as possible to where it ends."""
    heights = np.array([text_height(name, SMALL_SIZE) + LINE_LABEL_GAP for name in names])

    def place() -> tuple[Array, Array]:
        width, height = _size_in_inches(axes)
        ends = np.array([_last_visible_point(_as_fractions(axes, line)) for line in lines])
        x = np.full(len(names), 1 + 0.09 / width)
        y = _spread_apart(ends[:, 1], heights / height)
        return ends, np.column_stack([x, y])

    placement = _once_per_view(axes, place)
    for number, (name, colour) in enumerate(zip(names, colours, strict=True)):
        leader = _leader_style(colour) | {"relpos": (0, 0.5), "ls": (0, (1, 3)), "patchA": None}
        axes.add_artist(
            _MovingLabel(name, placement, number, color=colour, arrowprops=leader, clip_on=False)
        )


def label_points(
    axes: Axes, names: list[str], colours: list[str], named_points: Array, all_points: Array
) -> None:
    """Name each point from the nearest place that is clear of other labels and of points."""
    sizes = np.array([(text_width(n, SMALL_SIZE), text_height(n, SMALL_SIZE)) for n in names])

    def place() -> tuple[Array, Array]:
        area = _size_in_inches(axes)
        targets = _as_fractions(axes, named_points).clip(0, 1)
        crowd = _as_fractions(axes, all_points)
        return targets, _clear_positions(targets * area, sizes, crowd * area, area) / area

    placement = _once_per_view(axes, place)
    for number, (name, colour) in enumerate(zip(names, colours, strict=True)):
        label = _MovingLabel(name, placement, number, arrowprops=_leader_style(colour))
        backing = {"fc": "white", "ec": "none", "pad": 0.5, "alpha": 0.85}
        label.set(color=colour, ha="center", bbox=backing, in_layout=False)
        axes.add_artist(label)


def _once_per_view(axes: Axes, place: Placement) -> Placement:
    """Cache a placement, which every label asks for, until the axes change size, range or scale."""
    cache: dict[tuple[object, ...], tuple[Array, Array]] = {}

    def cached() -> tuple[Array, Array]:
        view = (*axes.viewLim.bounds, *_size_in_inches(axes), axes.get_xscale(), axes.get_yscale())
        if view not in cache:
            cache[view] = place()
        return cache[view]

    return cached


def _leader_style(colour: str) -> dict[str, Any]:
    return {"arrowstyle": "-", "color": colour, "lw": 0.6, "shrinkA": 1, "shrinkB": 3}


def _size_in_inches(axes: Axes) -> Array:
    return np.array(axes.bbox.size) / axes.figure.dpi


def _as_fractions(axes: Axes, points: Array) -> Array:
    return (axes.transScale + axes.transLimits).transform(points)


def _last_visible_point(line: Array) -> Array:
    """A line's last point in view, or else the place on the edge that is nearest to its end."""
    line = line[np.isfinite(line).all(axis=1)]
    if len(line) == 0:
        return np.array([1.0, 0.0])
    visible = line[((line >= 0) & (line <= 1)).all(axis=1)]
    return visible[-1] if len(visible) else line[-1].clip(0, 1)


def _spread_apart(wanted: Array, heights: Array) -> Array:
    """Centres from 0 to 1 for labels of these heights: near those wanted, with no overlap."""
    centres = wanted.copy()
    lowest_first = wanted.argsort(kind="stable")
    floor = 0.0
    for n in lowest_first:  # push each label up, clear of the one below
        centres[n] = max(centres[n], floor + heights[n] / 2)
        floor = centres[n] + heights[n] / 2
    ceiling = 1.0
    for n in lowest_first[::-1]:  # then push back down any that went over the top
        centres[n] = min(centres[n], ceiling - heights[n] / 2)
        ceiling = centres[n] - heights[n] / 2
    return centres


def _clear_positions(targets: Array, sizes: Array, crowd: Array, area: Array) -> Array:
    """A centre for each label in turn: the place on a grid that has the lowest penalty.

    `targets` are the points to name and `crowd` is all of the points. Lengths are in inches.
    """
    steps = np.linspace(0, 1, 30)
    grid = np.stack(np.meshgrid(steps, steps), axis=-1).reshape(-1, 2)
    crowd = np.unique(crowd.round(1), axis=0)  # so that a million points cost no more than a few
    centres = np.empty_like(targets)
    for n, (target, size) in enumerate(zip(targets, sizes, strict=True)):
        half = size / 2
        places = half + 0.04 + grid * (area - size - 0.08)
        earlier_centres, earlier_halves = centres[:n], sizes[:n] / 2
        earlier_leaders = np.linspace(targets[:n], earlier_centres, 12).reshape(-1, 2)
        other_points = crowd[_lengths(crowd - target) > 0.08]

        leader_length = _lengths(np.maximum(abs(places - target) - half, 0))
        distance = _lengths(places - target)
        marks_hidden = _count_near(places, np.vstack([crowd, earlier_leaders]), half + 0.07)
        seems_to_name_another = _count_near(places, other_points, half + 0.16) > 0
        labels_crossed = sum(
            _count_near(along_leader, earlier_centres, earlier_halves + 0.03)
            for along_leader in np.linspace(target, places, 12)
        )
        targets_hidden = _count_near(places, targets, half + 0.08)
        labels_hidden = _count_near(places, earlier_centres, half + earlier_halves + [0.1, 0.03])

        penalty = (
            leader_length
            + 0.2 * distance
            + 0.5 * marks_hidden
            + 0.3 * seems_to_name_another
            + labels_crossed
            + 20 * targets_hidden
            + 1000 * labels_hidden
        )
        centres[n] = places[penalty.argmin()]
    return centres


def _lengths(vectors: Array) -> Array:
    return np.hypot(vectors[:, 0], vectors[:, 1])


def _count_near(places: Array, others: Array, reach: Array) -> Array:
    """For each place, how many of `others` are nearer than `reach`, both in x and in y."""
    near_in_x = abs(places[:, None, 0] - others[:, 0]) < reach[..., 0]
    near_in_y = abs(places[:, None, 1] - others[:, 1]) < reach[..., 1]
    return (near_in_x & near_in_y).sum(axis=1)
