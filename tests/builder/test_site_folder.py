"""What a build writes and what it may replace, with pages that need no kernel."""

import shutil
import subprocess

import mistune
import pytest
from building import build, chart, contents, soup, stand_in, texts
from helpers import ROOT

from hilo.inputs import InputError
from hilo.site.folder import Folder
from hilo.sitemap import PAGES, VERSIONED_FILES


def test_each_figure_is_a_file_and_none_lingers(tmp_path):
    other = stand_in(chart("c"), name="index-1")
    files = build(tmp_path, stand_in(chart("a"), chart("b")), other, url="https://example.org/")
    assert [files[f"figures/index-{n}"] for n in ("1.svg", "2.svg", "2.csv")] == [
        b"a",
        b"b",
        b"b,1",
    ]
    files = build(tmp_path, stand_in(chart("d")), other, only=["index"])
    kept = {name: files[name] for name in files if name.endswith((".svg", ".png"))}
    assert kept == {"figures/index-1.svg": b"d", "figures/index-1-1.svg": b"c"}


@pytest.mark.parametrize("answer", ["1. *A* <b> [c](d) &amp; `e` $1$ \\", "- x", "# y"])
def test_the_readme_gives_the_question_the_answer_and_the_first_figure(tmp_path, answer):
    files = build(tmp_path, stand_in(chart("a"), chart("b"), answer=answer))
    readme = soup(mistune.html(files["README.md"].decode()))
    assert texts(readme, "h2, h2 + p") == ["Q?", answer]
    assert [(image["src"], image["alt"]) for image in readme("img")] == [
        ("figures/index-1.svg", "[a]")
    ]


@pytest.mark.parametrize("built_before", [False, True])
@pytest.mark.parametrize(
    "file",
    [
        *["index.html", "README.md", "ranking.csv", "working/index.html"],
        *["figures/index-1.csv", "figures/index-9.svg", "previews/index.png"],
    ],
)
def test_a_users_file_is_refused_before_any_work(tmp_path, file, built_before):
    if built_before:
        build(tmp_path, stand_in(chart("a")))
    (tmp_path / file).parent.mkdir(exist_ok=True)
    with (tmp_path / file).open("ab") as mine:
        mine.write(b"mine")
    before = contents(tmp_path)
    with pytest.raises(ValueError, match=f"holds {file},"):
        build(tmp_path, stand_in()._replace(source=pytest.fail), url="https://example.org/")
    assert contents(tmp_path) == before


def test_a_site_of_version_1_is_refused_with_all_that_is_beside_it(tmp_path):
    (tmp_path / "claims.html").write_text('<meta property="hilo:parameters" content="0"><body>')
    (tmp_path / "index.html").write_bytes((tmp_path / "claims.html").read_bytes())
    (tmp_path / "ranking.csv").write_text("mine")
    before = contents(tmp_path)
    with pytest.raises(InputError, match=r"holds index\.html, ranking\.csv,.*1\.0\.0"):
        build(tmp_path, stand_in())
    assert contents(tmp_path) == before


def test_the_checksums_of_version_2_are_still_known(tmp_path):
    (tmp_path / "index.html").write_text("old")
    (tmp_path / ".hilo-written").write_text("index.html:cba06b5736faf67e\n")
    assert b"Q?" in build(tmp_path, stand_in())["index.html"]


def test_a_build_that_finishes_during_another_is_kept(tmp_path):
    slow, quick = stand_in(chart("a"), name="slow"), stand_in(chart("b"), name="quick")

    def overtaken(data):
        build(tmp_path, slow, quick, only=["quick"])
        return slow.source(data)

    together = build(tmp_path, slow._replace(source=overtaken), quick, only=["slow"])
    assert build(tmp_path, slow, quick) == together


def git(folder, *words):
    return subprocess.check_output(["git", *words], cwd=folder, text=True).split()


@pytest.fixture
def clone(tmp_path):
    """A repository with what git keeps of a whole site. Gives the site's pages."""
    shutil.copy(ROOT / ".gitignore", tmp_path)
    pages = [stand_in(chart("a"), chart("b"), name=name) for name in PAGES]
    build(tmp_path / "reports", *pages, versioned_files=VERSIONED_FILES)
    git(tmp_path, "init", "--quiet")
    git(tmp_path, "add", ".")
    git(tmp_path, "clean", "-dxf")
    return pages


def test_git_keeps_just_the_versioned_files(clone, tmp_path):
    for attachment in PAGES["index"].attachments:
        (tmp_path / "reports" / attachment).touch()
    kept = git(tmp_path / "reports", "ls-files", "--cached", "--others", "--exclude-standard")
    assert sorted(kept) == sorted([".hilo-versioned", *VERSIONED_FILES])


@pytest.mark.parametrize("only", [["claims"], []])
def test_a_fresh_clone_rebuilds_and_stays_clean(clone, tmp_path, only):
    own = stand_in(chart("c"), name="mine")._replace(built_in=False)
    options = {"url": "https://example.org/", "versioned_files": VERSIONED_FILES}
    build(tmp_path / "reports", *clone, own, only=only, **options)
    assert git(tmp_path, "diff", "--name-only") == []
    assert git(tmp_path, "ls-files", "--others", "--exclude-standard") == []


def test_a_clone_rebuilds_after_one_page_was_committed_with_other_numbers(clone, tmp_path):
    reports, changed = tmp_path / "reports", [stand_in(chart("other")), *clone[1:]]
    readme = (reports / "README.md").read_bytes()
    files = build(reports, *changed, only=["index"], versioned_files=VERSIONED_FILES)
    assert (files["figures/index-1.svg"], files["README.md"]) == (b"other", readme)
    git(tmp_path, "add", ".")
    git(tmp_path, "clean", "-dxf")
    assert build(reports, *clone, versioned_files=VERSIONED_FILES)["figures/index-1.svg"] == b"a"


def test_the_reports_that_git_keeps_are_known_as_a_builds(tmp_path):
    reports = ROOT / "reports"
    kept = subprocess.check_output(["git", "ls-files"], cwd=reports, text=True).split()
    shutil.copytree(
        reports, tmp_path / "clone", ignore=shutil.ignore_patterns("*.html", "*written")
    )
    clone = Folder(tmp_path / "clone")
    assert [file for file in kept if not clone.is_ours(file)] == [".hilo-versioned"]
