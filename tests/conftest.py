import gc
import os
import shutil

import pytest
from hypothesis import settings

# The tests fill the cores already, and each process that they start would add threads that spin.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# With every library loaded, the collector's usual pace costs seconds and frees next to nothing.
gc.set_threshold(100_000)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    """The longest files go first, so that no core is left waiting at the end."""
    longest = [
        "test_site.py",
        "test_referee.py",
        "test_planner.py",
        "test_companion.py",
        "test_big_runs.py",
        "test_notebooks.py",
    ]
    items.sort(key=lambda item: [*longest, item.path.name].index(item.path.name))


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright  # slow to import, and most tests do without

    chromium = shutil.which("chromium")
    if not chromium:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("there is no chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)
