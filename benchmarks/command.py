"""The time and memory of a whole `hilo` command, workers included."""

import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil


class Cost(NamedTuple):
    seconds: float
    memory: int  # the peak of all its processes' resident bytes together


def cost(*arguments: str, python: str = sys.executable) -> Cost:
    start, peak = time.perf_counter(), 0
    command = [python, "-P", "-m", "hilo", *arguments]  # -P: use that Python's own hilo
    process = psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.NoSuchProcess):
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(member.memory_info().rss for member in family))
        time.sleep(0.1)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return Cost(time.perf_counter() - start, peak)


def megabytes(folder: str) -> float:
    return sum(path.stat().st_size for path in Path(folder).rglob("*")) / 1e6
