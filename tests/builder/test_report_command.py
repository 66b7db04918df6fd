"""`hilo report`: its flags, its refusals and its exit status."""

import os
import signal
import tempfile
from pathlib import Path

import nbformat
import pytest
from building import code, save, soup, texts, words
from helpers import is_alive, running, wait_for
from nbformat import v3
from nbformat.v4 import new_notebook

from hilo.cli import main
from hilo.study import Study


@pytest.fixture
def builds(here, monkeypatch):
    """The arguments of each build that the command asks for. None is carried out."""
    asked = []
    monkeypatch.setattr("hilo.site.build.build_site", lambda *given: asked.append(given) or [])
    return asked


@pytest.mark.parametrize(
    ("flags", "study", "data", "out"),
    [
        ("", Study(), "data", "reports"),
        ("--data d --out o", Study(), "d", "o"),
        ("--url https://example.org/a", Study(url="https://example.org/a/"), "data", "reports"),
        ("--players 7", Study(players=7), "data", "reports/draft"),
        ("--quick", Study(games=2_000, evenings=200), "data", "reports/draft"),
        ("--study =us.toml", Study(players=6, games=9_000), "data", "reports/=us"),
        (
            "--study =us.toml --players 3 --quick",
            Study(players=3, games=2_000, evenings=200),
            "data",
            "reports/=us/draft",
        ),
    ],
)
def test_flags(builds, flags, study, data, out):
    Path("=us.toml").write_text("players = 6\ngames = 9000")
    assert main(["report", "claims", *flags.split()]) == 0
    ((site, pages, *folders),) = builds
    assert (site.parameters, site.url) == (study.parameters(), study.url)
    assert [page.name for page in pages] == ["claims"]
    assert folders == [Path(data), Path(out)]
    assert bool(site.versioned_files) == (out == "reports")


def test_a_clones_reports_are_versioned_from_any_folder(builds):
    save(Path("clone/reports/.hilo-versioned"))
    assert main(["report", "--out", "clone/reports"]) == 0
    assert builds[0][0].versioned_files


def test_no_site_lands_on_another(here, builds):
    for name in ["", "friday", "Working", "figures", "draft", "studies", "index.html"]:
        (here / f"{name}.toml").touch()
        for flags in ([], ["--quick"]):
            assert main(["report", *flags, *(["--study", f"{name}.toml"] if name else [])]) == 0
    folders = [out for *_, out in builds]
    assert len(set(folders)) == len(folders)
    taken = {"working", "figures", "index.html"}
    assert not any(path.parts[1].lower() in taken for path in folders[1:])


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("Claims.ipynb", "would replace claims.html, which is a built-in page"),
        ("a/x.ipynb b/x.ipynb", "would replace x.html, which is the page from a"),
        ("b/x.ipynb --study study.toml", "would replace x.html, which is the page from"),
        ("a/x.ipynb --out old", "differs only in case from X.html"),
        ("a/x", "give its path, ending in .ipynb"),
        ("clams", "Did you mean 'claims'"),
        ("--url example.org", "url must be the address"),
        ("--players 0", "from 1 to 12"),
        ("--study nowhere.toml", "Cannot read nowhere.toml"),
        ("empty.ipynb", "empty.ipynb has no cells"),
        ("lost.ipynb", "Cannot read lost.ipynb"),
        ("text.ipynb", "text.ipynb is not a notebook"),
        ("r.ipynb", "r.ipynb is written in R"),
        ("a/x.ipynb --out text.ipynb/site", "text.ipynb is a file"),
        ("a/x.ipynb --out ~nobody-at-all/x", "~nobody-at-all/x"),
        ("a/x.ipynb --data ~nobody-at-all/x", "~nobody-at-all/x"),
        ("~nobody-at-all/x.ipynb", "~nobody-at-all"),
        ("a/x.ipynb --data text.ipynb", "text.ipynb is a file"),
    ],
)
def test_refusals(here, capsys, monkeypatch, line, message):
    monkeypatch.delattr("hilo.site.build.run_notebooks")
    for name in ["Claims", "a/x", "b/x"]:
        save(here / f"{name}.ipynb", words("Hello"))
    save(here / "empty.ipynb")
    save(here / "old/X.html")
    (here / "study.toml").write_text('pages = ["a/x.ipynb"]')
    (here / "text.ipynb").write_text("[1]")
    kernel = {"name": "ir", "display_name": "R", "language": "R"}
    nbformat.write(new_notebook(metadata={"kernelspec": kernel}), here / "r.ipynb")
    assert main(["report", *line.split()]) == 2
    assert message in capsys.readouterr().err
    assert not (here / "reports").exists()


@pytest.mark.parametrize("flag", ["--out", "--data"])
def test_a_folder_that_cannot_be_written_is_refused(here, capsys, monkeypatch, flag):
    def touch(path):  # permissions would not stop an administrator
        if path.parent.name == "locked":
            raise PermissionError(13, "Permission denied")

    monkeypatch.delattr("hilo.site.build.run_notebooks")
    monkeypatch.setattr(Path, "touch", touch)
    save(here / "x.ipynb", words("Hello"))
    (here / "locked").mkdir()
    assert main(["report", "x.ipynb", flag, "locked"]) == 2
    assert "locked: Permission denied" in capsys.readouterr().err


@pytest.mark.parametrize(
    "function",
    [
        "hilo.site.model.one_of",
        "hilo.site.notebooks.read.tagged",
        "hilo.site.build.with_parameters",
        pytest.param("hilo.site.notebooks.kernel.strip_ansi", marks=pytest.mark.slow),
    ],
)
def test_a_bug_of_ours_is_not_taken_for_bad_input(here, monkeypatch, function):
    bug = ValueError("a bug")

    def raise_bug(*_):
        raise bug

    monkeypatch.setattr(function, raise_bug)
    save(here / "mine.ipynb", code("1"))
    (here / "us.toml").write_text('pages = ["mine.ipynb"]')
    with pytest.raises(ValueError, match="a bug") as raised:
        main(["report", "mine", "--study", "us.toml"])
    assert raised.value is bug


@pytest.mark.slow
def test_a_users_page_is_given_only_what_is_stated(here, capsys):
    own = "players = 6; seed = 5; games = 10**6; evenings = 20; calls = 7; data = 'scores.csv'"
    prints = code("print(players, seed, games, evenings, calls, data)")
    save(here / "mine.ipynb", code(own, "parameters"), prints)
    (here / "us.toml").write_text("seed = 1")
    assert main(["report", "mine.ipynb", "--study", "us.toml", "--quick"]) == 0
    assert texts(soup(here / "reports/us/draft/mine.html"), "pre") == ["6 1 2000 20 7 scores.csv"]
    assert "calls, players" in capsys.readouterr().err


@pytest.mark.slow
def test_a_notebook_joins_the_default_site_though_its_scratch_folder_stays(here, monkeypatch):
    def refuse(*_, **__):
        raise OSError("in use")

    cells = [v3.new_heading_cell("First"), v3.new_code_cell("1")]  # from the days of worksheets
    old = v3.new_notebook(worksheets=[v3.new_worksheet(cells=cells)])
    (here / "first.ipynb").write_text(v3.writes_json(old))
    save(here / "binge.ipynb", code("print('no parameters')"))
    assert main(["report", "first.ipynb"]) == 0
    monkeypatch.setattr(tempfile, "tempdir", str(here))
    with monkeypatch.context() as patch:
        patch.setattr(os, "rmdir", refuse)
        assert main(["report", "binge.ipynb"]) == 0
    assert texts(soup(here / "reports/first.html"), "nav a, pre") == ["binge", "First", "1"]
    assert not (here / "reports/README.md").exists()


@pytest.mark.slow
def test_ctrl_c_leaves_no_kernel(here):
    waits = "import time; open('started', 'w').close(); time.sleep(600)"
    names = [save(here / f"{name}.ipynb", code(waits)).name for name in "abc"]
    with running("report", *names, cwd=here) as process:
        wait_for((here / "started").exists)
        family = process.children(recursive=True)
        assert family
        os.killpg(process.pid, signal.SIGINT)
        assert process.wait(60) == 130
        assert not any(map(is_alive, family))
    assert not (here / "reports").exists()
