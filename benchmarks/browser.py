"""How soon the planner answers in Chromium, and the longest that it keeps a tap waiting."""

import shutil
import statistics
import tempfile
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from benchmarks.command import cost

FLAT_SEVEN = "players=7&rules=beat-the-deck+post&max_sips=1&aces_low=true&minutes=60&limit=25"
COUNTERS = "&".join(f"like{seat}=counter" for seat in range(1, 13))
LONGEST = f"players=12&rules=beat-the-deck+again&decks=8&piles=200&calls=10000&{COUNTERS}"
# What is on the page once each stage of the work is done.
ANSWER = "output[data-value]"
LENGTH = "#card-time-A:not(:empty)"
SUGGESTIONS = "#suggestions li + li"
OPENINGS = 5
# Times are taken inside the page, from the start of its navigation.
WATCH = """(part) => {
    Object.assign(window, {shownAt: null, longestTask: 0});
    new MutationObserver(() => {
        if (document.querySelector(part)) shownAt ??= performance.now();
    }).observe(document, {subtree: true, childList: true});
    new PerformanceObserver((tasks) => {
        longestTask = Math.max(longestTask, ...tasks.getEntries().map((task) => task.duration));
    }).observe({type: "longtask"});
}"""


def measure() -> Iterator[tuple[str, str, str]]:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        folders = ["--data", f"{folder}/data", "--out", f"{folder}/site"]
        cost("report", "your-table", "--quick", *folders)
        page = Path(folder, "site/your-table.html")
        yield "size of the planner", f"{page.stat().st_size / 1e3:.0f} kB", "under 200 kB"

        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for what, address, part, target in [
            ("answer, for 300 calls", "", ANSWER, "under 1.5 s"),
            ("answer, for an hour of flat drinks", FLAT_SEVEN, ANSWER, "under 1.5 s"),
            ("length that keeps the limit, for that hour", FLAT_SEVEN, LENGTH, ""),
            ("suggestions, for that hour", FLAT_SEVEN, SUGGESTIONS, ""),
        ]:
            runs = [_opening(browser, f"{page.as_uri()}#{address}", part) for _ in range(OPENINGS)]
            yield what, f"{statistics.median(seconds for seconds, _ in runs):.2f} s", target
        seconds, task = _opening(browser, f"{page.as_uri()}#{LONGEST}", ANSWER)
        pause = f"{task:.0f} ms" if task else "under 50 ms"
        yield "answer, for the longest evening", f"{seconds:.0f} s; longest pause {pause}", ""


def _opening(browser: Browser, address: str, part: str) -> tuple[float, float]:
    """The seconds until this part is on a new page, and the longest task, in milliseconds."""
    with browser.new_context(viewport={"width": 360, "height": 640}) as context:
        page = context.new_page()
        page.add_init_script(f"({WATCH})({part!r})")
        page.goto(address)
        page.wait_for_selector(part, timeout=0)
        return page.evaluate("shownAt") / 1e3, page.evaluate("longestTask")
