"""Running notebooks."""

import gc

import pytest
from building import build, code, contents, save, stand_in, words
from nbformat.v4 import new_notebook

from hilo.site.build import build_site
from hilo.site.model import NotebookError, Page, Site
from hilo.site.notebooks.parameters import declared_parameters
from hilo.site.notebooks.pool import share_cores


def test_parameters_however_they_are_declared_parameters():
    source = "%time 1\na: int = 1  # b = 2\nc=d=2\ne, f = 1, 2\ng = dict(\nh = 1,\n)\nprint(i)"
    assert declared_parameters(
        new_notebook(cells=[code(source, "parameters"), code("j = 1")])
    ) == set("acdefg")


@pytest.mark.parametrize(
    ("cores", "pages", "expected"),
    [(2, 4, [1, 1]), (2, 0, []), (16, 8, [2] * 8), (8, 3, [3, 3, 2]), (4, 1, [4])],
)
def test_each_core_is_used_once(cores, pages, expected):
    assert share_cores(cores, pages) == expected


@pytest.mark.slow
@pytest.mark.filterwarnings("error")
def test_pages_that_share_a_kernel_share_nothing_else_and_leave_nothing_open(here, monkeypatch):
    monkeypatch.setattr("hilo.workers.cores", lambda: 1)
    cell = code(
        "import os, matplotlib, pandas\n"
        "print('left' in dir(), pandas.options.display.width, matplotlib.rcParams['font.size'])\n"
        "left = pandas.options.display.width = matplotlib.rcParams['font.size'] = 3\n"
        "if not hasattr(os, 'shared'): os.shared = display({}, raw=True, display_id=True)\n"
        "os.getpid()"
    )
    files = build(here / "site", *(Page(name, save(here / "a.ipynb", cell)) for name in "ab"))
    assert files["working/a.ipynb"] == files["working/b.ipynb"]
    gc.collect()  # which warns of any socket or event loop that was not closed


@pytest.mark.slow
@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("1 / 0", "(?s)Traceback.*ZeroDivisionError"),
        ("raise type('InputError', (ValueError,), {})('No such card.')", r"\n\nNo such card\.$"),
        ("raise SystemExit(0)", "SystemExit"),
        ("import os; os._exit(1)", "Kernel died"),
    ],
)
def test_a_failure_names_the_cell_and_keeps_the_last_good_site(here, source, cause):
    bad = save(here / "bad.ipynb", code("players = 1", "parameters"), words("Hm"), code(source))
    good = build(here / "site", stand_in(name="bad"))
    site = Site("hilo", [Page.own(bad)], {}, stated_parameters={"players": 2})
    with pytest.raises(NotebookError, match=cause) as failure:
        build_site(site, site.pages, here / "data", here / "site")
    assert f"bad.ipynb failed in cell 3:\n\n{source}" in str(failure.value)
    assert contents(here / "site") == good
