"""Builds a site. Nothing is written until every notebook has run, so a failure spoils nothing."""

import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from contextlib import closing
from pathlib import Path

import nbformat
from jupyter_core.utils import ensure_event_loop
from nbformat import NotebookNode
from tqdm import tqdm

from hilo import workers
from hilo.directives import ATTACHED_FILES
from hilo.files import folder_path, require_folder
from hilo.inputs import InputError
from hilo.site import layout
from hilo.site.article import write_article
from hilo.site.figures import first_figure, is_figure_of
from hilo.site.folder import Folder
from hilo.site.kernels import Kernel
from hilo.site.model import FIGURES, PREVIEWS, README, WORKING, Article, Page, Site
from hilo.site.notebooks import declared, read_notebook
from hilo.site.redact import redact

_BAR = "Building the site: {n} of {total} pages |{bar:20}|"


def build_site(site: Site, pages: Sequence[Page], data: Path, out: Path) -> list[Path]:
    """Build the pages. Those already in `out` are linked with them, if their parameters agree."""
    notebooks = {page: read_notebook(page.notebook) for page in pages if not callable(page.source)}
    data, folder = require_folder(folder_path(data)), Folder(folder_path(out), site.files)
    articles = _published(site, folder, besides=pages)
    names = [*articles, *(page.name for page in pages)]

    previews = [f"{PREVIEWS}/{name}.png" for name in names]
    replaced = [file for name in names for file in _html_and_figures(name, folder)]
    replaced += [file for page in pages for file in (f"{WORKING}/{page.name}.ipynb", *page.files)]
    folder.claim([README, *replaced, *(previews if site.url else [])])
    for page in notebooks:
        _tell_what_is_not_applied(site, page, declared(notebooks[page]))

    files: dict[str, bytes] = {}
    articles |= _run(site, notebooks, data, files)
    # These come last, to find in the cache whatever runs they share with the notebooks.
    articles |= {page.name: page.source(data) for page in pages if callable(page.source)}
    files |= layout.site_files(site, articles)
    # A fresh clone has figures without their pages, and a README that a few pages must not cut.
    absent = (name for name in site.links.keys() - names if not folder.read(f"{name}.html"))
    if any(folder.read(first_figure(name)) for name in absent):
        files.pop(README, None)
    folder.write(files, stale=replaced + previews)
    if site.versioned and README in files:
        folder.list_versioned([README, *site.files, *map(first_figure, site.links)])
    return [out / f"{page.name}.html" for page in pages]


def _html_and_figures(name: str, folder: Folder) -> list[str]:
    figures = [file for file in folder.files(f"{FIGURES}/*") if is_figure_of(name, file)]
    return [f"{name}.html", f"{WORKING}/{name}.html", *figures]


def _run(
    site: Site, notebooks: dict[Page, NotebookNode], data: Path, files: dict[str, bytes]
) -> dict[str, Article]:
    """Run the notebooks, with a kernel for each core, and add what they leave to `files`."""
    waiting = iter(sorted(notebooks, key=lambda page: -page.effort))
    kernels = [Kernel(_tell, cores=share) for share in shares(workers.cores(), len(notebooks))]
    articles = {}

    def work(kernel: Kernel) -> None:
        with closing(ensure_event_loop()), closing(kernel):  # Jupyter would leave its loop open
            for page in waiting:
                kernel.folder = None if page.built_in else page.notebook.parent
                given = {**(site.parameters if page.built_in else site.stated), "data": str(data)}
                executed = kernel.run(notebooks[page], given, page.notebook.name)
                public = redact(executed, page.notebook.parent, data)
                files.update(_attachments(public, page))
                text = nbformat.v4.writes(public)
                files[f"{WORKING}/{page.name}.ipynb"] = text.encode(errors="replace")
                articles[page.name] = article = write_article(public, page, site, _tell)
                bar.update()
                if bar.disable:  # in a log
                    _tell(f"Built {len(articles)} of {len(notebooks)} pages: {article.question}")

    # The kernels do the work, so threads are enough here.
    bar = tqdm(total=len(notebooks), bar_format=_BAR, leave=False, disable=None, mininterval=0)
    with bar, ThreadPoolExecutor(workers.cores()) as threads:
        try:
            pending = {threads.submit(work, kernel) for kernel in kernels}
            while pending:  # on Windows, Ctrl-C cannot end a wait that has no timeout
                done, pending = wait(pending, timeout=0.2, return_when=FIRST_EXCEPTION)
                for future in done:
                    future.result()
        finally:
            for kernel in kernels:
                kernel.stop()
    return articles


def shares(cores: int, pages: int) -> list[int]:
    """The cores for each kernel, so that together they use each core once."""
    return [len(range(kernel, cores, pages)) for kernel in range(min(cores, pages))]


def _attachments(notebook: NotebookNode, page: Page) -> Iterator[tuple[str, bytes]]:
    for output in (output for cell in notebook.cells for output in cell.get("outputs", [])):
        attached = output.get("metadata", {}).pop(ATTACHED_FILES, {})
        yield from ((name, text.encode()) for name, text in attached.items() if page.built_in)


def _published(site: Site, folder: Folder, besides: Sequence[Page]) -> dict[str, Article]:
    there = [file.removesuffix(".html") for file in folder.files("*.html")]
    building = {page.name.casefold(): page.name for page in besides}
    for name in there:
        if (near := building.get(name.casefold(), name)) != name:
            raise InputError(
                f"{near}.html differs only in case from {name}.html, which is in {folder.path}. "
                "Rename the notebook, or delete that page."
            )
    others = [name for name in there if name.casefold() not in building]
    found = {name: layout.published_article(name, folder, site) for name in others}
    if left := [f"{name}.html" for name, article in found.items() if not article]:
        _tell(
            f"hilo: Warning: these pages in {folder.path} were made with other parameters or by "
            f"hand, so they are left as they are and out of the navigation: {', '.join(left)}. "
            "Build a page again with the same flags to bring it in."
        )
    return {name: article for name, article in found.items() if article}


def _tell_what_is_not_applied(site: Site, page: Page, wanted: set[str]) -> None:
    if not page.built_in and (kept := sorted(wanted & site.parameters.keys() - site.stated.keys())):
        _tell(
            f"{page.notebook.name} keeps its own {', '.join(kept)}. A page of yours is given only "
            "what the study file or a flag states, and not the study's defaults."
        )


def _tell(line: str) -> None:
    tqdm.write(line, file=sys.stderr)  # above the bar
