"""A build from end to end. Nothing is written until every notebook has run."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from nbformat import NotebookNode

from hilo.files import folder_path, require_folder
from hilo.inputs import InputError
from hilo.site.articles.article import make_article
from hilo.site.folder import Folder, open_folder
from hilo.site.layout.figures import figure_files, is_figure_of
from hilo.site.layout.frame import page_files, read_article
from hilo.site.layout.preview import preview_files
from hilo.site.layout.readme import readme
from hilo.site.model import FIGURES, PREVIEWS, README, WORKING, Article, Page, Site, first_figure
from hilo.site.notebooks.downloads import attached_files, notebook_file
from hilo.site.notebooks.parameters import declared_parameters, with_parameters
from hilo.site.notebooks.pool import run_notebooks
from hilo.site.notebooks.read import read_notebook
from hilo.site.notebooks.redact import redact
from hilo.site.terminal import notify, progress

Articles = dict[str, Article]  # by the page's name
Files = dict[str, bytes]  # by the path within the site


def build_site(site: Site, pages: Sequence[Page], data: Path, out: Path) -> list[Path]:
    """Build some of a site's pages into `out`, and return their paths.

    `data` is the folder where notebooks cache their runs. Pages that are already in `out` stay in
    the navigation, if they were built with the same parameters.
    """
    data = require_folder(folder_path(data))
    notebooks = {page: _prepare(site, page, data) for page in pages if page.has_notebook}
    with open_folder(out) as folder:
        _refuse_conflicts(site, pages, folder)

    articles, files = _run_and_convert(site, notebooks, data)
    for page in pages:
        if callable(page.source):  # after the notebooks, so that it finds their runs in the cache
            articles[page.name] = page.source(data)

    with open_folder(out, create=True) as folder:  # afresh: another build may have finished since
        _publish(site, pages, articles, files, folder)
    return [out / f"{page.name}.html" for page in pages]


def _prepare(site: Site, page: Page, data: Path) -> NotebookNode:
    """A page's notebook, with this build's parameters in it."""
    notebook = read_notebook(page.notebook)
    given = site.parameters if page.built_in else site.stated_parameters
    not_given = (declared_parameters(notebook) & site.parameters.keys()) - given.keys()
    if not_given:
        notify(
            f"{page.notebook.name} keeps its own {', '.join(sorted(not_given))}. A page of yours "
            "is given only what the study file or a flag states, and not the study's defaults."
        )
    return with_parameters(notebook, given, data)


def _refuse_conflicts(site: Site, pages: Sequence[Page], folder: Folder) -> None:
    """Stop before any notebook runs, if the build would overwrite something of the user's."""
    building = {page.name.casefold(): page.name for page in pages}
    for old in folder.page_names():
        new = building.get(old.casefold())
        if new and new != old:
            raise InputError(
                f"{new}.html differs only in case from {old}.html, which is in {folder.path}. "
                "Rename the notebook, or delete that page."
            )

    replaced = [README, *_files_of(pages, folder)]
    kept = _earlier_articles(site, pages, folder)
    replaced += [f"{WORKING}/{name}.html" for name in kept]  # for their new navigation
    if site.url:
        replaced += [f"{PREVIEWS}/{name}.png" for name in [*kept, *building.values()]]
    folder.refuse_foreign(replaced)


def _run_and_convert(
    site: Site, notebooks: Mapping[Page, NotebookNode], data: Path
) -> tuple[Articles, Files]:
    """Each notebook's article, and the files that a reader can download beside it."""
    articles: Articles = {}
    files: Files = {}

    def convert(page: Page, executed: NotebookNode) -> None:
        public = redact(executed, page.notebook.parent, data)
        article = make_article(public, page, site, notify)
        articles[page.name] = article
        files[f"{WORKING}/{page.name}.ipynb"] = notebook_file(public, site.install_note)
        if page.built_in:
            files.update(attached_files(public))
        advance(article.title)

    with progress(total=len(notebooks)) as advance:
        run_notebooks(notebooks, on_finish=convert)
    return articles, files


def _publish(
    site: Site, pages: Sequence[Page], built: Articles, files: Files, folder: Folder
) -> None:
    """Write the pages just built, and give the earlier ones a navigation that includes them."""
    articles = _in_navigation_order(site, _earlier_articles(site, pages, folder) | built)
    if left_out := [f"{name}.html" for name in folder.page_names() if name not in articles]:
        notify(
            f"hilo: Warning: these pages in {folder.path} were made with other parameters or by "
            f"hand, so they are left as they are and out of the navigation: {', '.join(left_out)}. "
            "Build a page again with the same flags to bring it in."
        )

    files = files | figure_files(built) | page_files(site, articles)
    if site.url:
        files |= preview_files(site, articles)
    findings = readme(site, articles)
    if findings and not _readme_would_lose_findings(site, articles, folder):
        files[README] = findings

    previews = [f"{PREVIEWS}/{name}.png" for name in articles]
    folder.write(files, replacing=[*_files_of(pages, folder), *previews])
    if site.versioned_files:
        folder.record_versioned(site.versioned_files)


def _files_of(pages: Sequence[Page], folder: Folder) -> list[str]:
    """The files that belong to these pages, with any figures from an earlier build."""
    figures = folder.glob(f"{FIGURES}/*")
    files = []
    for page in pages:
        files += [f"{page.name}.html", *page.attachments]
        files += [f"{WORKING}/{page.name}.html", f"{WORKING}/{page.name}.ipynb"]
        files += [file for file in figures if is_figure_of(page.name, file)]
    return files


def _earlier_articles(site: Site, building: Sequence[Page], folder: Folder) -> Articles:
    """The articles that earlier builds with the same parameters left, apart from those rebuilt."""
    names = set(folder.page_names()) - {page.name for page in building}
    return {name: article for name in names if (article := read_article(name, site, folder))}


def _in_navigation_order(site: Site, articles: Articles) -> Articles:
    """The built-in pages in the site's order, and then the user's by name."""
    built_in = [name for name in site.labels if name in articles]
    own = sorted(articles.keys() - site.labels.keys())
    return {name: articles[name] for name in built_in + own}


def _readme_would_lose_findings(site: Site, articles: Articles, folder: Folder) -> bool:
    """Whether the present README covers a page that is not here to be summarised again.

    That happens in a fresh clone, since git keeps the README and its figures, but not the pages.
    """
    missing = site.labels.keys() - articles.keys() - set(folder.page_names())
    return any(folder.has(first_figure(name)) for name in missing)
