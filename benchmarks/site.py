"""How long the whole site takes to build, beside another checkout if one is named.

`HILO_BASELINE` is the Python of that checkout's environment.
"""

import os
import sys
import tempfile
from collections.abc import Iterator

from benchmarks.command import cost, megabytes

# What is built, the name of its data folder, the flags and the target.
BUILDS = [
    ("from an empty `data/`", "full", [], "about 60 s on two cores"),
    ("with the runs there", "full", [], "about 10 s"),
    ("`--quick`, from an empty `data/`", "quick", ["--quick"], "under 60 s"),
]


def measure() -> Iterator[tuple[str, str, str]]:
    baseline = os.environ.get("HILO_BASELINE")
    with tempfile.TemporaryDirectory() as ours, tempfile.TemporaryDirectory() as theirs:

        def build(python: str, folder: str, data: str, flags: list[str]) -> tuple[float, int]:
            folders = ["--data", f"{folder}/{data}", "--out", f"{folder}/site-{data}"]
            return cost("report", *folders, *flags, python=python)

        for what, data, flags, target in BUILDS:
            seconds, memory = build(sys.executable, ours, data, flags)
            figure = f"{seconds:.0f} s, {memory / 1e9:.1f} GB"
            if baseline:
                before, _ = build(baseline, theirs, data, flags)
                figure += f"; {seconds / before:.2f}× the baseline's {before:.0f} s"
            yield what, figure, target
        yield "size of `data/`", f"{megabytes(f'{ours}/full'):.0f} MB", "under 500 MB"
