"""`hilo report`: the built-in pages, and the site that a study makes of them."""

import sys
from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from hilo import browser, explain
from hilo.commands import tell
from hilo.files import folder_path
from hilo.rules import SETTINGS
from hilo.site.pages import FOLDERS, AtMost, Page, Site
from hilo.study import Study, study_keys
from hilo.study.entries import SEAT_KEYS
from hilo.study.study import NUMBERS, QUICK

_PACKAGE = Path(__file__).parent.parent
# A wheel carries the notebooks inside the package, and a checkout has them beside it.
NOTEBOOKS = next(filter(Path.is_dir, [_PACKAGE / "notebooks"]), _PACKAGE.parent / "notebooks")
BESIDE = {"index": ("ranking.csv", "most-brutal.svg")}
PAGES = {
    name: Page(name, NOTEBOOKS / notebook, link, effort, files=BESIDE.get(name, ()))
    for name, notebook, link, effort in [
        ("index", "03-most-brutal.ipynb", "Most brutal", 8),
        ("rules", "10-rules.ipynb", "Rules", 1),
        ("real-tables", "09-real-tables.ipynb", "Real tables", 5),
        ("pile-lengths", "04-pile-lengths.ipynb", "Piles", 3),
        ("counting-advantage", "05-counting-advantage.ipynb", "Counting", 7),
        ("variant-fairness", "06-variant-fairness.ipynb", "Fairness", 6),
        ("claims", "07-claims.ipynb", "Claims", 2),
        ("best-play", "08-best-play.ipynb", "Best play", 4),
    ]
}
REPORTS = "reports"
_SITE_FILES = (".html", ".md", ".csv", ".svg")
FOOTER = (
    "A sip is a unit of penalty, and these pages count nothing else. No variant is safe to drink "
    "to: the Higher or Lower rulebook recommends alcohol-free drinks."
)


def report(args: Namespace) -> None:
    whole = Study.read(args.study) if args.study else Study()
    flags = {key: value for key in ("players", "url") if (value := vars(args)[key]) is not None}
    study = whole.replace(**flags).quick() if args.quick else whole.replace(**flags)
    out = args.out or _folder(args.study, draft=args.quick or study.players != whole.players)
    site = replace(
        site_of(study),
        stated=_stated(
            study, {*(study_keys(args.study) if args.study else ()), *flags}, args.quick
        ),
        versioned=folder_path(out) == folder_path(REPORTS),
    )
    pages = site.choose(args.pages)
    tell(study.notices)

    # JupyterLab brings a grammar that jsonschema takes a second to load, and no notebook needs.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    from hilo.site.build import build_site  # papermill is slow to load, and only this needs it

    for page in build_site(site, pages, args.data, out):
        print(page)


def site_of(study: Study) -> Site:
    front, *reports = PAGES.values()
    return Site(
        title=study.title,
        pages=[front, *browser.pages(study), *reports, *map(Page.own, study.pages)],
        parameters=study.parameters(),
        url=study.url,
        footer=FOOTER,
        glossary=explain.glossary(),
        glossary_page="rules",
        choices=[*SETTINGS, *NUMBERS, "rules", "minutes", "limit", *SEAT_KEYS],
        choices_page="your-table",
    )


def _stated(study: Study, keys: set[str], quick: bool) -> dict[str, object]:
    """What a user's notebook is given. To list the seats is to state the number of players."""
    keys = keys | {"players"} if study.seat else keys
    limits = {key: AtMost(count) for key, count in QUICK.items() if quick}
    return limits | {key: value for key, value in study.parameters().items() if key in keys}


def _folder(file: Path | None, draft: bool) -> Path:
    """A folder for each study, and one within it for drafts, so that no site lands on another."""
    name = (file.stem.strip(".") or "study") if file else ""
    taken = name.lower() in (*FOLDERS, "draft", "studies") or name.lower().endswith(_SITE_FILES)
    return Path(REPORTS, "studies" if taken else "", name, "draft" if draft else "")
