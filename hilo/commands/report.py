"""`hilo report`: the built-in pages, and the site that a study makes of them."""

from argparse import Namespace
from pathlib import Path

from hilo import explain
from hilo.commands import tell
from hilo.site.pages import Page, Site
from hilo.study import Study, read_study

_PACKAGE = Path(__file__).parent.parent
# A wheel carries the notebooks inside the package, and a checkout has them beside it.
NOTEBOOKS = next(filter(Path.is_dir, [_PACKAGE / "notebooks"]), _PACKAGE.parent / "notebooks")
PAGES = {
    name: Page(name, NOTEBOOKS / notebook, link, effort)
    for name, notebook, link, effort in [
        ("index", "03-most-brutal.ipynb", "Most brutal", 8),
        ("rules", "10-rules.ipynb", "Rules", 1),
        ("real-tables", "09-real-tables.ipynb", "Real tables", 5),
        ("pile-lengths", "04-pile-lengths.ipynb", "Piles", 2),
        ("counting-advantage", "05-counting-advantage.ipynb", "Counting", 7),
        ("variant-fairness", "06-variant-fairness.ipynb", "Fairness", 3),
        ("claims", "07-claims.ipynb", "Claims", 4),
        ("best-play", "08-best-play.ipynb", "Best play", 6),
    ]
}
FOOTER = (
    "A sip is a unit of penalty, and these pages count nothing else. No variant is safe to drink "
    "to: the Higher or Lower rulebook recommends alcohol-free drinks."
)


def report(args: Namespace) -> None:
    study = read_study(args.study) if args.study else Study()
    flags = {"players": args.players, "url": args.url}
    study = study.replace(**{key: value for key, value in flags.items() if value is not None})
    if args.quick:
        study = study.quick()
    site = site_of(study)
    pages = site.choose(args.pages)
    tell(study.notices)

    from hilo.site.build import build_site  # papermill is slow to load, and only this needs it

    for page in build_site(site, pages, args.data, args.out or _folder(study, args.study)):
        print(page)


def site_of(study: Study) -> Site:
    return Site(
        title=study.title,
        pages=[*PAGES.values(), *map(Page.own, study.pages)],
        parameters=study.parameters(),
        url=study.url,
        footer=FOOTER,
        glossary=explain.glossary(),
        glossary_page="rules",
    )


def _folder(study: Study, file: Path | None) -> Path:
    if file:
        return Path("reports", file.stem.strip(".") or "study")
    # Only the default study may rewrite the files that git keeps in reports/.
    return Path("reports" if study.replace(url="") == Study() else "reports/draft")
