"""Runs tasks in other processes, for `workers=` and `executor=`. It knows nothing of the games.

runner: maps a function over tasks, here or in parallel. Start with this one.
pool: starts and stops hilo's own worker processes.
pickling: sends the user's code to them.
"""

from joblib.externals import loky


def cores() -> int:
    """How many cores may be used, given CPU affinity, container limits and LOKY_MAX_CPU_COUNT."""
    return loky.cpu_count()
