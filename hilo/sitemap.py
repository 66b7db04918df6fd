"""The pages of hilo's own site, and the site that a study makes of them.

`hilo.site` builds any site, and knows nothing of the games. This module tells it what to build.
"""

from pathlib import Path

from hilo import browser, explain
from hilo.site.model import README, Page, Site, first_figure
from hilo.study import Study

# A wheel carries the notebooks inside the package, and a checkout has them beside it.
_IN_PACKAGE = Path(__file__).parent / "notebooks"
NOTEBOOKS = _IN_PACKAGE if _IN_PACKAGE.is_dir() else Path(__file__).parent.parent / "notebooks"

# In the order of the navigation. The page with the highest `effort` takes the longest to run.
# The planner and the companion have no notebook, and `site_of` adds them.
_NOTEBOOK_PAGES = [
    Page(
        "index",
        NOTEBOOKS / "03-most-brutal.ipynb",
        "Most brutal",
        effort=8,
        attachments=("ranking.csv", "ranking-by-size.csv", "most-brutal.svg"),
    ),
    Page("rules", NOTEBOOKS / "10-rules.ipynb", "Rules", effort=1),
    Page("real-tables", NOTEBOOKS / "09-real-tables.ipynb", "Real tables", effort=4),
    Page("pile-lengths", NOTEBOOKS / "04-pile-lengths.ipynb", "Piles", effort=3),
    Page("counting-advantage", NOTEBOOKS / "05-counting-advantage.ipynb", "Counting", effort=6),
    Page("variant-fairness", NOTEBOOKS / "06-variant-fairness.ipynb", "Fairness", effort=7),
    Page("claims", NOTEBOOKS / "07-claims.ipynb", "Claims", effort=2),
    Page("best-play", NOTEBOOKS / "08-best-play.ipynb", "Best play", effort=5),
]
PAGES = {page.name: page for page in _NOTEBOOK_PAGES}

# What git keeps of the default site. .gitignore must name the same files.
VERSIONED_FILES = [README, "ranking.csv", "most-brutal.svg", *map(first_figure, PAGES)]

INSTALL_NOTE = (
    "**To run this notebook you need hilo**, from the repository that the site was built with. "
    "Whoever published the site has its address. Run `pip install git+URL` with that address, or "
    "`pip install .` in a copy of the repository. The distribution is `hilo-cards`: the `hilo` on "
    "PyPI is unrelated."
)
FOOTER = (
    "A sip is a unit of penalty, and these pages count nothing else. No variant is safe to drink "
    "to: the Higher or Lower rulebook recommends alcohol-free drinks."
)


def site_of(study: Study) -> Site:
    front_page, *other_pages = PAGES.values()
    own_pages = [Page.own(notebook) for notebook in study.pages]
    return Site(
        title=study.title,
        pages=[front_page, *browser.planner_and_companion(study), *other_pages, *own_pages],
        parameters=study.parameters(),
        url=study.url,
        footer=FOOTER,
        glossary=explain.glossary(),
        glossary_page="rules",
        planner_page="your-table",
        install_note=INSTALL_NOTE,
    )
