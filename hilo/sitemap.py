"""The pages of hilo's own site, and the site that a study makes of them.

`hilo.site` builds any site, and knows nothing of the games. This module tells it what to build.
"""

from pathlib import Path

from hilo import browser, explain
from hilo.rules import SETTINGS
from hilo.site.model import Page, Site
from hilo.study import Study
from hilo.study.entries import SEAT_KEYS
from hilo.study.study import NUMBERS

# A wheel carries the notebooks inside the package, and a checkout has them beside it.
_IN_PACKAGE = Path(__file__).parent / "notebooks"
NOTEBOOKS = _IN_PACKAGE if _IN_PACKAGE.is_dir() else Path(__file__).parent.parent / "notebooks"

_REPORTS = [
    Page(
        "index",
        NOTEBOOKS / "03-most-brutal.ipynb",
        "Most brutal",
        effort=8,
        files=("ranking.csv", "ranking-by-size.csv", "most-brutal.svg"),
    ),
    Page("rules", NOTEBOOKS / "10-rules.ipynb", "Rules", effort=1),
    Page("real-tables", NOTEBOOKS / "09-real-tables.ipynb", "Real tables", effort=5),
    Page("pile-lengths", NOTEBOOKS / "04-pile-lengths.ipynb", "Piles", effort=3),
    Page("counting-advantage", NOTEBOOKS / "05-counting-advantage.ipynb", "Counting", effort=7),
    Page("variant-fairness", NOTEBOOKS / "06-variant-fairness.ipynb", "Fairness", effort=6),
    Page("claims", NOTEBOOKS / "07-claims.ipynb", "Claims", effort=2),
    Page("best-play", NOTEBOOKS / "08-best-play.ipynb", "Best play", effort=4),
]
PAGES = {page.name: page for page in _REPORTS}

FOOTER = (
    "A sip is a unit of penalty, and these pages count nothing else. No variant is safe to drink "
    "to: the Higher or Lower rulebook recommends alcohol-free drinks."
)


def site_of(study: Study) -> Site:
    front, *reports = PAGES.values()
    return Site(
        title=study.title,
        pages=[front, *browser.planner_and_companion(study), *reports, *map(Page.own, study.pages)],
        parameters=study.parameters(),
        url=study.url,
        footer=FOOTER,
        glossary=explain.glossary(),
        glossary_page="rules",
        choices=[*SETTINGS, *NUMBERS, "rules", "minutes", "limit", *SEAT_KEYS],
        choices_page="your-table",
    )
