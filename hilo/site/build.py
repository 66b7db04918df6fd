"""Builds the site. Nothing is written until every notebook has run, so a failure spoils nothing."""

import sys
from collections.abc import Sequence
from concurrent.futures import as_completed
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hilo.files import require_folder, write_whole
from hilo.inputs import one_of
from hilo.runs import parallel
from hilo.site import render
from hilo.site.execute import execute
from hilo.site.pages import NOTEBOOKS, PAGES
from hilo.study import Study


def build_site(study: Study, pages: Sequence[str], data: Path, out: Path) -> list[Path]:
    """Build the pages named, or all. Pages already in `out` stay, and are linked with the new."""
    chosen = {one_of(page.removesuffix(".html"), PAGES, "page") for page in pages}
    names = [name for name in PAGES if name in chosen or not chosen]
    out, data = require_folder(out.expanduser()), require_folder(data.expanduser())
    parameters = study.parameters() | {"data": str(data.resolve())}

    built: dict[str, render.Article] = {}
    files: dict[str, str] = {}
    workers = min(parallel.cores(), len(names))
    with TemporaryDirectory(prefix="hilo-") as scratch, parallel.processes(workers) as pool:
        running = {
            pool.submit(
                _build, NOTEBOOKS / PAGES[name].notebook, parameters, Path(scratch, name)
            ): name
            for name in names
        }
        for future in as_completed(running):
            built[running[future]], attachments = future.result()
            files |= attachments
            print(f"\r{f'[{len(built)}/{len(names)}] {running[future]}':<79}", file=sys.stderr)

    found = {
        name: built.get(name) or render.published_article(out / f"{name}.html") for name in PAGES
    }
    articles = {name: article for name, article in found.items() if article}
    files |= {f"{name}.html": render.page(name, articles, study.title) for name in articles}
    for file, text in files.items():
        write_whole(out / file, text.encode())
    return [out / f"{name}.html" for name in names]


def _build(
    notebook: Path, parameters: dict[str, Any], scratch: Path
) -> tuple[render.Article, dict[str, str]]:
    executed = execute(notebook, parameters, scratch)
    outputs = [output for cell in executed.cells for output in cell.get("outputs", [])]
    attached = [output.get("metadata", {}).get("hilo-files", {}) for output in outputs]
    return render.article(executed), {
        name: text for files in attached for name, text in files.items()
    }
