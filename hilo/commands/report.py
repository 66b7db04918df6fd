"""`hilo report`: the built-in pages, and the site that a study makes of them."""

import sys
from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from hilo.commands import tell
from hilo.files import folder_path
from hilo.site.model import FOLDERS, AtMost
from hilo.sitemap import site_of
from hilo.study import Study, study_keys
from hilo.study.study import QUICK

REPORTS = "reports"
_SITE_FILES = (".html", ".md", ".csv", ".svg")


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
