"""`python -m benchmarks [engine] [disk] [sweeps] [site] [browser]` runs those parts, or all.

It prints the Markdown tables that end docs/speed.md.
"""

import platform
import re
import sys
from pathlib import Path

import numpy as np

from benchmarks import browser, disk, engine, site, sweeps
from hilo.inputs import one_of
from hilo.workers import cores

# Each yields rows of three strings: what was measured, the figure, and the target if there is one.
PARTS = {
    "engine": engine.measure,
    "disk": disk.measure,
    "sweeps": sweeps.measure,
    "site": site.measure,
    "browser": browser.measure,
}


def main(names: list[str]) -> None:
    chosen = [one_of(name, PARTS, "benchmark") for name in names] or list(PARTS)
    versions = f"Python {platform.python_version()} and NumPy {np.__version__}"
    print(f"Measured on: {_processor()}, {cores()} cores, {versions}.")
    for name in chosen:
        print(f"\n| {name} | figure | target |\n|---|---|---|")
        for what, figure, target in PARTS[name]():
            print(f"| {what} | {figure} | {target} |", flush=True)


def _processor() -> str:
    """On Linux, `platform` gives only the architecture, and the model is in a file."""
    cpuinfo = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", cpuinfo.read_text()) if cpuinfo.exists() else None
    return model[1] if model else platform.processor()


main(sys.argv[1:])
