"""Runs tasks in other processes. It knows nothing of the games."""

from joblib.externals import loky


def cores() -> int:
    """How many cores may be used, given CPU affinity, container limits and LOKY_MAX_CPU_COUNT."""
    return loky.cpu_count()
