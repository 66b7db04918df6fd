"""The matplotlib parts that the charts share: the figure, its axes, and text that fits."""
