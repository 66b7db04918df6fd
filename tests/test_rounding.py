"""Numbers are rounded to what their intervals support, whatever their size."""

from math import inf, nan

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hilo import plots
from hilo.rounding import counted, figure, roughly


@pytest.mark.parametrize(
    ("value", "margin", "text"),
    [
        (0.01794, 0.0008, "0.0179"),
        (0.01312, 0.0008, "0.0131"),
        (0.0000423, 0.000002, "0.000042"),
        (2.9234e-18, 3e-21, "2.92e−18"),
        (93.734, 0.002, "93.7"),
        (1.154, 0.25, "1.2"),
        (1.154, 0.3 - 0.2, "1.2"),  # a margin just short of 0.1
        (25.2, 18, "25"),
        (12_345.6, 800, "12,300"),
        (12_345.6, 0.2, "12,346"),
        (-0.001, 0.3, "0.0"),
        (-1e-15, 0, "0"),
        (0.01794, nan, "0.0179"),
        (0.01794, inf, "0.0179"),
        (0.25, nan, "0.25"),
    ],
)
def test_a_number_is_rounded_to_its_interval(value, margin, text):
    assert figure(value, margin) == text


def test_percentages_and_changes():
    assert figure(0.06941, 0.00012, percent=True) == "6.94%"
    assert figure(0.000179, 0.000008, percent=True, signed=True) == "+0.0179%"
    assert figure(-0.05, nan, percent=True, signed=True) == "−5.0%"
    assert figure(0.001, 0.3, signed=True) == "0.0"


@given(st.floats(1, 10), st.integers(-20, 9), st.floats(0.01, 0.9))
def test_the_number_written_is_well_inside_its_interval(digits, exponent, relative_margin):
    value = digits * 10.0**exponent
    margin = relative_margin * value
    written = figure(value, margin).replace(",", "").replace("−", "-")
    assert abs(float(written) - value) <= 0.501 * margin


def test_each_row_of_a_chart_is_rounded_to_its_own_interval():
    values, margins = pd.Series([0.0179, 0.0131, 0.5432, 0.4321, 0.3]), [0.0008] * 2 + [0.03] * 3
    rows = {
        "name": list("abcde"),
        "value": values,
        "low": values - margins,
        "high": values + margins,
    }
    written = [text.get_text() for text in plots.dots(pd.DataFrame(rows)).figure.axes[0].texts]
    assert written[1::2] == ["0.0179", "0.0131", "0.54", "0.43", "0.30"]


def test_counts():
    assert [roughly(n) for n in (14.2, 1_280, 34.2e6)] == ["14", "1,300", "34 million"]
    assert [counted(n, "miss", "misses") for n in (1, 2_000)] == ["1 miss", "2,000 misses"]
    assert counted(2.5, "second") == "2.5 seconds"
