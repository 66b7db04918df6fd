"""`hilo report`: turns the flags and a study into a site, and builds it."""

import dataclasses
import sys
from argparse import Namespace
from pathlib import Path

from hilo.commands import tell
from hilo.files import folder_path
from hilo.site.folder import is_versioned
from hilo.site.model import SUBFOLDERS, AtMost
from hilo.sitemap import VERSIONED_FILES, site_of
from hilo.study import Study, study_keys
from hilo.study.study import QUICK

_DEFAULT_OUT = Path("reports")


def report(args: Namespace) -> None:
    as_written = Study.read(args.study) if args.study else Study()
    study = as_written.replace(**_overrides(args))
    if args.quick:
        study = study.quick()

    is_draft = args.quick or study.players != as_written.players
    out = args.out or _default_folder(args.study, is_draft)
    kept_in_git = folder_path(out) == folder_path(_DEFAULT_OUT) or is_versioned(out)
    site = dataclasses.replace(
        site_of(study),
        stated_parameters=_stated_parameters(study, args),
        versioned_files=VERSIONED_FILES if kept_in_git else (),
    )
    pages = site.choose(args.pages)
    tell(study.notices)

    _skip_slow_optional_import()
    from hilo.site.build import build_site  # Jupyter is slow to import, and only a build needs it

    for path in build_site(site, pages, args.data, out):
        print(path)


def _overrides(args: Namespace) -> dict[str, object]:
    """The study's keys that a flag sets."""
    flags = {"players": args.players, "url": args.url}
    return {key: value for key, value in flags.items() if value is not None}


def _stated_parameters(study: Study, args: Namespace) -> dict[str, object]:
    """What a user's own notebook is given: only the keys that the study file or a flag states."""
    stated = set(_overrides(args))
    if args.study:
        stated.update(study_keys(args.study))
    if study.seat:  # the file's [[seat]] entries state the number of players too
        stated.add("players")
    values = {key: value for key, value in study.parameters().items() if key in stated}
    if args.quick:
        return {key: AtMost(count) for key, count in QUICK.items()} | values
    return values


def _default_folder(study_file: Path | None, is_draft: bool) -> Path:
    """A folder for each study, and one within it for drafts, so that no site overwrites another."""
    folder = _DEFAULT_OUT
    if study_file:
        name = study_file.stem.strip(".") or "study"
        if _is_reserved(name.lower()):
            folder /= "studies"
        folder /= name
    return folder / "draft" if is_draft else folder


def _is_reserved(name: str) -> bool:
    """Whether the default site may have a folder or a file of this name."""
    is_folder = name in (*SUBFOLDERS, "draft", "studies")
    return is_folder or name.endswith((".html", ".md", ".csv", ".svg"))


def _skip_slow_optional_import() -> None:
    """Stop jsonschema from importing rfc3987_syntax, which it can do without.

    JupyterLab installs that package, whose import compiles a grammar for URLs. That takes over a
    second, and no notebook's schema uses it.
    """
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
