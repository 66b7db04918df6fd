"""`python -m benchmarks [engine] [disk] [sweeps] [site] [browser]` runs those parts, or all."""

import platform
import re
import sys
from pathlib import Path

import numpy as np

from benchmarks import browser, disk, engine, site, sweeps
from hilo.inputs import one_of
from hilo.workers import cores

PARTS = {
    "engine": engine.measure,
    "disk": disk.measure,
    "sweeps": sweeps.measure,
    "site": site.measure,
    "browser": browser.measure,
}

info = Path("/proc/cpuinfo")
model = re.search(r"model name\s*: (.*)", info.read_text()) if info.exists() else None
processor = model[1] if model else platform.processor()
print(f"{processor}, {cores()} cores, Python {platform.python_version()}, NumPy {np.__version__}")
for name in [one_of(part, PARTS, "benchmark") for part in sys.argv[1:]] or PARTS:
    print(f"\n{name}")
    for what, figure, target in PARTS[name]():
        print(f"  {what:<46}{figure:<36}{target}", flush=True)
