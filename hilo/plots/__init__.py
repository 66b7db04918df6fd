"""Charts of what hilo's functions return, 4 inches wide so that they can be read on a phone.

Each takes a DataFrame or a Series, with no reshaping. It draws the column `value`, or else the
one before `low` and `high`, which are the interval. The index and earlier columns label the rows.

These keywords mean the same wherever they appear:

- `by`: the column, or list of columns, that splits the rows into groups.
- `percent`, `signed`: show fractions as percentages, and changes with + or −.
- `from_zero`: the axis reaches 0 unless this is false.
- `reference`: where to draw a dashed line, as a number or as `{"An equal share": 13}`.
- `baseline`: the name of the row or group that the others are compared with. It is grey.
- `palette`: a dict from the name of a group to its colour, as in seaborn.
- `game`: the `Rules`, or the name, of the game whose colour to use.
- `ax`: matplotlib axes to draw in, in place of a new figure.
"""

from hilo.plots.bars import bars
from hilo.plots.chart import Chart
from hilo.plots.dots import dots
from hilo.plots.game import game
from hilo.plots.heatmap import heatmap
from hilo.plots.lines import lines
from hilo.plots.scatter import scatter
from hilo.plots.style import theme

__all__ = ["Chart", "bars", "dots", "game", "heatmap", "lines", "scatter", "theme"]
