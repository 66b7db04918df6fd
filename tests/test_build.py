"""The site builder, on small stand-in notebooks."""

import base64
import dataclasses
import gc
import io
import json
import os
import shutil
import signal
import subprocess
import tempfile
from contextlib import redirect_stderr
from pathlib import Path

import mistune
import nbformat
import pytest
from browsing import opened, violations
from bs4 import BeautifulSoup
from helpers import is_alive, running, wait_for
from nbformat import v3
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from PIL import Image
from playwright.sync_api import expect

from hilo.cli import main
from hilo.site.article import write_article
from hilo.site.build import build_site, shares
from hilo.site.folder import Folder
from hilo.site.model import Article, NotebookError, Page, Site
from hilo.site.notebooks import declared
from hilo.site.preview import preview
from hilo.site.redact import redact
from hilo.sitemap import PAGES

slow = pytest.mark.slow
ROOT = Path(__file__).parent.parent
GLOSSARY = {
    "Post": ("post", "A tie is no miss."),
    "4×4": ("4x4", "Sixteen piles."),
    "counter": ("players", "Remembers <every> card."),
    "aces low": ("aces-low", "An ace is below a 2."),
}
ODD = "my {binge} #1 100% é?"


def words(source, *tags, **fields):
    return new_markdown_cell(source, metadata={"tags": list(tags)}, **fields)


def code(source, *tags, **metadata):
    return new_code_cell(source, metadata={"tags": list(tags), **metadata})


def shown(*outputs):
    return new_code_cell("pass", outputs=[new_output("display_data", data) for data in outputs])


def save(path, *cells):
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(new_notebook(cells=list(cells)), path)
    return path


def png():
    content = io.BytesIO()
    Image.new("RGB", (8, 8), "red").save(content, "PNG")
    return content.getvalue()


def soup(html):
    return BeautifulSoup(html.read_bytes() if isinstance(html, Path) else html, "html.parser")


def texts(page, selector):
    return [" ".join(element.get_text().split()) for element in page.select(selector)]


def hrefs(page, selector):
    return [link["href"] for link in page.select(selector)]


def article(*cells, path=Path("my page.ipynb"), warn=pytest.fail, pages=()):
    for number, cell in enumerate(cells, 1):
        cell.id = f"cell-{number}"
    public = redact(new_notebook(cells=list(cells)), path.parent, Path("/data"))
    return write_article(public, Page.own(path), Site("", pages, {}, glossary=GLOSSARY), warn)


def contents(folder):
    files = filter(Path.is_file, folder.rglob("*"))
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def chart(picture):
    svg, csv = (base64.b64encode(text.encode()).decode() for text in (picture, f"{picture},1"))
    return (
        f'<figure class="hilo chart"><img src="data:image/svg+xml;base64,{svg}" alt="[{picture}]">'
        f'<figcaption><a download href="data:text/csv;base64,{csv}">Data</a></figcaption></figure>'
    )


# From cells to an article, with no kernel


def test_the_answer_comes_first_and_the_working_is_left_out():
    made = article(
        words("# Why?\n\nSetting."),
        words("Story, and [a claim](claims.html#c7)."),
        words("Method.", "working"),
        code("secret = 1", jupyter={"source_hidden": True}),
        words("One.", "answer"),
        words("Two.", "answer"),
    )
    page, working = soup(made.html), soup(made.working)
    assert texts(page, "h1, p") == ["Why?", "Setting.", "One.", "Two.", "Story, and a claim."]
    assert "secret" not in made.html
    assert texts(working, "p") == ["Setting.", "Story, and a claim.", "Method.", "One.", "Two."]
    assert texts(working, "details:not([open]) .highlight") == ["secret = 1"]
    assert hrefs(page, "p a") == ["claims.html#c7"]
    assert hrefs(working, "p a") == ["../claims.html#c7"]


@pytest.mark.parametrize(
    ("sources", "question", "gist"),
    [
        (["No heading."], "my page", "No heading."),
        (["Early.", "```\n# a comment\n```", "### *Late* one", "# Later"], "Late one", "Early."),
        (["---\ntitle: 'A <b>: 1'\nauthor: me\n---\nText.\n## Later"], "A <b>: 1", "Text."),
        (["---\nRuled\n\n---\n# Title"], "Title", "Ruled"),
        (["Underlined\n===", "x" * 400], "Underlined", "x" * 300 + "…"),
        (["# Back\u202ewards \uffff7"], "Backwards 7", ""),
        (
            [
                "# Q\n\nIntro.",
                '<div data-players="2" hidden><span class="gist">Two.</span></div>',
                '<div data-players="4"><span class="gist">Four.</span></div>',
            ],
            "Q",
            "Four.",
        ),
    ],
)
def test_the_title_and_the_gist(sources, question, gist):
    made = article(*map(words, sources))
    assert (made.question, made.gist) == (question, gist)
    assert soup(made.html).find(True).get_text() == question


def test_every_heading_links_to_itself():
    page = soup(
        article(
            words("# Who's first?\n## C7. Ties\n## Same\n## Same\n## 🍺\n[Up](#Who's-first?)"),
            words('<h2 id="Mine">Same</h2><p id="same-2"></p>'),
        ).html
    )
    ids = [heading["id"] for heading in page.select("h1, h2")]
    assert ids == ["whos-first", "c7", "same", "same-3", "section", "Mine"]
    assert hrefs(page, "h1 a, h2 a") == [f"#{name}" for name in ids]
    assert hrefs(page, "p a") == ["#whos-first"]


@pytest.mark.parametrize(
    ("html", "marked"),
    [
        ("<p>Post, 4×4 and Post, aces low.</p><p>Post</p>", ["Post", "4×4", "aces low"]),
        ("<p>Poster, post, Posts, counter-intuitive, encounter, COUNTER, 14×4.</p>", []),
        ("<p>Two counters beat a counter.</p>", ["counters"]),
        ("<p>Yes. <b>Counters</b> win.</p><p>Aces low too.</p>", ["Counters", "Aces low"]),
        ("<p>Call <b>Counter</b> a counter.</p>", ["counter"]),
        ('<h2>Post</h2><a href="#">Post</a><code>Post</code><label>Post</label><!--Post-->', []),
        ("<summary>Post</summary><select><option>Post</select><script>Post</script>", []),
        ('<p><span class="own">★ Post office</span></p>', []),
        ("<details>Post</details><p>Post</p><details>Post</details>", ["Post", "Post"]),
        ('<p data-players="2" hidden>Post Post</p><p data-players="4">Post</p>', ["Post", "Post"]),
    ],
)
def test_a_terms_first_mention_is_marked(html, marked):
    page = soup(article(words("# Post"), shown({"text/html": html})).html)
    assert texts(page, "button.term") == marked
    assert page.get_text().split() == ("Post " + soup(html).get_text()).split()


def test_no_link_is_dead_and_no_private_file_travels(tmp_path):
    folder, warnings = tmp_path / "notes", []
    rules = Page("rules", save(folder / "10-rules.ipynb"), files=("ranking.csv",))
    save(folder / "other.ipynb")
    (folder / "my scores.csv").write_text("a,1")
    (tmp_path / "private.txt").write_text("private")
    (folder / "linked.txt").symlink_to(tmp_path / "private.txt")
    alive = ["10-rules.ipynb#r6", "ranking.csv", "claims.html?players=7", "my%20scores.csv"]
    dead = ["other.ipynb", "../private.txt", "linked.txt", "../docs/lost.md", "x" * 300, "%00"]
    links = words(" ".join(f"[link]({target})" for target in alive + dead))
    made = article(links, path=folder / "page.ipynb", warn=warnings.append, pages=[rules])
    *within, scores = hrefs(soup(made.html), "p a")
    assert within == ["rules.html#r6", "ranking.csv", "claims.html?players=7"]
    assert base64.b64decode(scores.partition(",")[2]) == b"a,1"
    assert hrefs(soup(made.working), "p a") == [*(f"../{link}" for link in within), scores]
    assert made.html.count("link<") + made.html.count("link ") == len(alive + dead)
    assert len(warnings) == len(dead)
    framed = article(shown({"text/html": '<iframe src="my scores.csv">'}), path=folder / "a.ipynb")
    assert soup(framed.html).iframe["src"] == scores


def test_a_figure_links_to_its_cell_and_the_working_has_contents():
    cells = [words("# Q\n## One\n### Two"), words("## Method", "working")]
    made = article(*cells, shown({"text/html": chart("a")}, {"image/png": "AA=="}))
    assert hrefs(soup(made.html), "figure .source") == ["working/my%20page.html#cell-3"] * 2
    assert texts(soup(made.working), "#cell-3 .highlight") == ["pass"]
    assert hrefs(soup(made.working), "nav a") == ["#one", "#two", "#method"]


@pytest.mark.parametrize(
    ("source", "drawn"),
    [
        (r"So $\frac{a}{2} < \text{<b>}$.", "a2<<b>"),
        ("$$\nx_1^2\n$$", "x12"),
        (r"$$\begin{aligned}x &= 1 \\ y &= 2\end{aligned}$$", "x=1y=2"),
        (r"\begin{equation}\pi\end{equation}", "π"),
        ("It costs $5 or $10, and `$x$`.", None),
    ],
)
def test_mathematics_is_drawn(source, drawn):
    page = soup(article(words(source), shown({"text/latex": source, "text/plain": "<Math>"})).html)
    assert texts(page, "math") == [drawn] * 2 * bool(drawn)


def test_what_cannot_be_shown_is_named():
    plotly = {"application/vnd.plotly.v1+json": {}, "text/plain": "<Figure at 0x1>"}
    outputs, warnings = shown({"application/json": {"a": "<é>"}}, {"image/webp": "AA=="}), []
    page = soup(article(outputs, shown(plotly), words(r"$x^$ $\no$"), warn=warnings.append).html)
    assert json.loads(page.pre.get_text()) == {"a": "<é>"}
    assert page.img["src"] == "data:image/webp;base64,AA=="
    assert texts(page, "code") == ["x^", r"\no"]
    assert [line.split(":")[0] for line in warnings] == [f"my page.ipynb, cell {n}" for n in "233"]


@pytest.mark.parametrize(
    ("tag", "left"),
    [
        *((tag, []) for tag in ["remove-cell", "remove_cell", "RemoveCell"]),
        *((tag, ["printed", "shown"]) for tag in ["remove-input", "remove_input"]),
        *((tag, ["typed", "written"]) for tag in ["remove-output", "remove_outputs"]),
        ("remove-stdout", ["typed", "written", "shown"]),
    ],
)
def test_what_a_tag_removes_is_not_published(tag, left):
    cell = code("typed", tag, note="private")
    cell.outputs = [new_output("stream", name="stderr", text="warned")]
    cell.outputs += [new_output("stream", text="printed"), *shown({"text/plain": "shown"}).outputs]
    notebook = new_notebook(cells=[cell, words("written", tag)], metadata={"widgets": "private"})
    text = json.dumps(redact(notebook, Path(), Path("/data")))
    every = ["typed", "written", "printed", "shown", "warned", "private"]
    assert [word for word in every if word in text] == left


def test_paths_are_cut_short_and_nothing_else_is():
    kept = "</code> https://code.org/code /codes 1/code"
    cell = words(f"/code/é/runs\n/code/a.csv '{Path.home()}/b' {kept}")
    public = redact(new_notebook(cells=[cell]), Path("/code"), Path("/code/é"))
    assert public.cells[0].source == f"data/runs\n./a.csv '~/b' {kept}"


def test_pictures_travel_inside_the_page(tmp_path):
    (tmp_path / "a b.png").write_bytes(png())
    encoded, warnings = base64.b64encode(png()).decode(), []
    cell = words(
        '![](attachment:x%20é.png) <img src="attachment:x é.png"> ![](<../a b.png>) '
        "![](attachment:x é.png) "
        "![far](https://example.org/a.png) ![](lost.png)",
        attachments={"x é.png": {"image/png": encoded}},
    )
    (tmp_path / "below").mkdir()
    page = soup(article(cell, path=tmp_path / "below/page.ipynb", warn=warnings.append).html)
    assert [image["src"] for image in page("img")] == [f"data:image/png;base64,{encoded}"] * 4
    assert texts(page, "p a") == ["far"]
    assert len(warnings) == 2


def test_an_output_cannot_spoil_its_neighbours():
    outputs = [{"text/html": "<div hidden>"}, {}, {"text/plain": "1\r<b>\x1b[31m2"}]
    assert texts(soup(article(shown(*outputs)).html), ":not([hidden] *):is(pre)") == ["<b>2"]


def test_parameters_however_they_are_declared():
    source = "%time 1\na: int = 1  # b = 2\nc=d=2\ne, f = 1, 2\ng = dict(\nh = 1,\n)\nprint(i)"
    assert declared(new_notebook(cells=[code(source, "parameters"), code("j = 1")])) == set(
        "acdefg"
    )


@pytest.mark.parametrize(
    ("cores", "pages", "expected"),
    [(2, 4, [1, 1]), (2, 0, []), (16, 8, [2] * 8), (8, 3, [3, 3, 2]), (4, 1, [4])],
)
def test_each_core_is_used_once(cores, pages, expected):
    assert shares(cores, pages) == expected


@pytest.mark.parametrize("text", ["", "Short?", "W" * 200, "many words " * 40])
def test_a_preview_keeps_to_its_margins(text):
    card = Image.open(io.BytesIO(preview(text, text, text)))
    assert (card.format, card.size) == ("PNG", (1200, 630))
    assert len(card.crop((1140, 0, 1200, 630)).getcolors()) == 1
    assert len(card.crop((0, 590, 1200, 630)).getcolors()) == 1
    assert (len(card.crop((0, 150, 1200, 630)).getcolors(10**6)) > 1) == bool(text)


# Refusals, which come before any work


@pytest.fixture
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("Claims.ipynb", "would replace claims.html, which is a built-in page"),
        ("a/x.ipynb b/x.ipynb", "would replace x.html, which is the page from a"),
        ("b/x.ipynb --study study.toml", "would replace x.html, which is the page from"),
        ("a/x.ipynb --out old", "differs only in case from X.html"),
        ("a/x", "give its path, ending in .ipynb"),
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
    monkeypatch.delattr("hilo.site.build.Kernel")
    for name in ["Claims", "a/x", "b/x"]:
        save(here / f"{name}.ipynb", words("Hello"))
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

    monkeypatch.delattr("hilo.site.build.Kernel")
    monkeypatch.setattr(Path, "touch", touch)
    save(here / "x.ipynb", words("Hello"))
    (here / "locked").mkdir()
    assert main(["report", "x.ipynb", flag, "locked"]) == 2
    assert "locked: Permission denied" in capsys.readouterr().err


# What a build may replace, with pages that need no kernel


def stand_in(*pictures, name="index", answer="Yes."):
    html = f'<h1>Q?</h1><div class="answer"><p></p></div>{"".join(pictures)}'
    page = soup(html)
    page.p.string = answer
    made = Article("Q?", "Yes.", str(page), "Code")
    return Page(name, lambda _: made, name, files=("ranking.csv",))


def build(folder, *pages, only=(), **options):
    site = Site("hilo", pages, {}, **options)
    build_site(site, site.choose(only), folder.parent / "data", folder)
    return contents(folder)


def test_each_figure_is_a_file_and_none_lingers(tmp_path):
    sized = (
        f'<div data-players="2" hidden>{chart("x")}</div><div data-players="4">{chart("b")}</div>'
    )
    other = stand_in(chart("c"), name="index-1")
    files = build(tmp_path, stand_in(chart("a"), sized), other, url="https://example.org/")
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


def test_a_site_of_version_1_rebuilds_but_its_readme_is_the_users(tmp_path):
    old = '<head><meta property="hilo:parameters" content="0"></head><body>'
    for file in [
        "index.html",
        "working/index.html",
        "previews/index.png",
        "ranking.csv",
        "README.md",
    ]:
        (tmp_path / file).parent.mkdir(exist_ok=True)
        (tmp_path / file).write_text(old if file.endswith("html") else "old")
    with pytest.raises(ValueError, match=r"holds README\.md,"):
        build(tmp_path, stand_in(), url="https://example.org/")
    (tmp_path / "README.md").unlink()
    assert b"Q?" in build(tmp_path, stand_in(), url="https://example.org/")["index.html"]


def test_a_fresh_clone_rebuilds_and_stays_clean(tmp_path):
    def git(*words):
        return subprocess.check_output(["git", *words], cwd=tmp_path, text=True)

    shutil.copy(ROOT / ".gitignore", tmp_path)
    pages = [stand_in(chart("a"), chart("b"), name=name) for name in PAGES]
    own = stand_in(chart("c"), name="mine")._replace(built_in=False)
    build(tmp_path / "reports", *pages, versioned=True)
    git("init", "--quiet")
    git("add", ".")
    assert git("ls-files", "reports/figures").split() == sorted(
        f"reports/figures/{name}-1.svg" for name in PAGES
    )
    for only in (["claims"], []):
        git("clean", "-dxf")
        build(tmp_path / "reports", *pages, own, only=only, url="http://a.b/", versioned=True)
        assert git("diff", "--name-only") == git("ls-files", "-o", "--exclude-standard") == ""


def test_the_reports_that_git_keeps_are_known_as_a_builds(tmp_path):
    reports = ROOT / "reports"
    kept = subprocess.check_output(["git", "ls-files"], cwd=reports, text=True).split()
    shutil.copytree(
        reports, tmp_path / "clone", ignore=shutil.ignore_patterns("*.html", "*written")
    )
    clone = Folder(tmp_path / "clone", beside=[])
    assert [file for file in kept if not clone.wrote(file)] == [".hilo-versioned"]


def test_no_site_lands_on_another(here, monkeypatch):
    folders = []
    monkeypatch.setattr("hilo.site.build.build_site", lambda *given: folders.append(given[3]) or [])
    for name in ["", "friday", "Working", "figures", "draft", "studies", "index.html"]:
        (here / f"{name}.toml").touch()
        for flags in ([], ["--quick"]):
            assert main(["report", *flags, *["--study", f"{name}.toml"] * bool(name)]) == 0
    assert len(set(folders)) == len(folders)
    taken = {"working", "figures", "index.html"}
    assert not any(path.parts[1].lower() in taken for path in folders[1:])


@slow
def test_a_users_page_is_given_only_what_is_stated(here, capsys):
    own = "players = 6; seed = 5; games = 10**6; evenings = 20; calls = 7; data = 'scores.csv'"
    prints = code("print(players, seed, games, evenings, calls, data)")
    save(here / "mine.ipynb", code(own, "parameters"), prints)
    (here / "us.toml").write_text("seed = 1")
    assert main(["report", "mine.ipynb", "--study", "us.toml", "--quick"]) == 0
    assert texts(soup(here / "reports/us/draft/mine.html"), "pre") == ["6 1 2000 20 7 scores.csv"]
    assert "calls, players" in capsys.readouterr().err


@slow
def test_built_in_pages_that_share_a_kernel_share_nothing_else(here, monkeypatch):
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


# One site, built once

FRONT = """
from urllib.parse import quote
from IPython.display import HTML, display
chart = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 1" style="background: #fff"/>'
display(HTML(
    f'<div class="hilo answer"><p><span class="gist">We are {players}.</span> Play Post.</p></div>'
    f'<figure class="hilo chart"><img alt="" src="data:image/svg+xml,{quote(chart)}"></figure>'
    '<p data-players="6" hidden>Six.</p>'
), metadata={"hilo-files": {"ranking.csv": str(players)}})
"""
ORDINARY = """
import os, sys, uuid
import matplotlib.pyplot as plt, pandas as pd
from IPython.display import SVG, display
print("given", players, variant, mine, "seed" in dir(), open("beside.txt").read())
print("cores", os.environ["LOKY_MAX_CPU_COUNT"], os.environ["OMP_NUM_THREADS"])
print("run", uuid.uuid4())
print("\\r50%|###\\r100%|######\\nRebuilt a damaged run.", file=sys.stderr)
display(pd.DataFrame([range(1000, 1030)]), pd.DataFrame({"a": [1, 2]}).style.highlight_max())
display(SVG('<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>'))
display("a file?", metadata={"hilo-files": {"ranking.csv": "mine"}})
plt.plot([1, 2])
"""


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """Two built-in pages and a user's, on a machine whose owner has set Jupyter up their way."""
    folder = tmp_path_factory.mktemp("built")
    index = save(
        folder / "front.ipynb",
        words("# Which?"),
        code("players = 4\ndata = None", "parameters"),
        words("## Why\nSee [the rules](rules.html#post)."),
        code(FRONT, "answer"),
    )
    rules = save(folder / "rules.ipynb", words("# How?\n\nAsk a counter.\n\n## Post"))
    own = save(
        folder / "theirs" / f"{ODD}.ipynb",
        code("players: int = 1\nmine = 'kept'", "parameters"),
        code("variant = [\n    1,\n]", "parameters"),
        words("## A &lt;binge> & more?"),
        code(ORDINARY),
        code("1 / 0", "raises-exception"),
        code("print('a secret')", "remove-cell"),
        code("'a secret' and display({'text/html': os.getcwd()}, raw=True)", "remove-input"),
        words(r"$$\sum_{n=1}^{52} " + "+ n" * 30 + "$$"),
    )
    old = json.loads(own.read_text(encoding="utf-8")) | {"nbformat_minor": 2}
    old["cells"] = [{k: v for k, v in cell.items() if k != "id"} for cell in old["cells"]]
    old["metadata"] = {"kernelspec": {"name": "conda-env-py", "display_name": "Theirs"}}
    for name, content in {
        own: json.dumps(old),
        "theirs/beside.txt": "beside",
        "ipython/profile_default/startup/exit.py": "import os; os._exit(1)",
        "jupyter/kernels/python3/kernel.json": '{"argv": ["false"], "display_name": "mine"}',
        f"{'long' * 30}/.keep": "",
    }.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(content, encoding="utf-8")
    site = Site(
        title="<Friday>",
        pages=[Page("index", index, "Front"), Page("rules", rules, "Rules"), Page.own(own)],
        parameters={"players": 7, "seed": 1, "variant": [{"name": "★"}]},
        stated={"players": 7, "seed": 1, "variant": [{"name": "★"}]},
        choices=["players", "rules", "like"],
        url="https://example.org/friday/",
        glossary=GLOSSARY,
        glossary_page="rules",
    )
    with pytest.MonkeyPatch.context() as patch, redirect_stderr(io.StringIO()) as log:
        patch.setenv("IPYTHONDIR", str(folder / "ipython"))
        patch.setenv("PYTHONSTARTUP", str(folder / "ipython/profile_default/startup/exit.py"))
        patch.setenv("JUPYTER_PATH", str(folder / "jupyter"))
        patch.setenv("MPLBACKEND", "Agg")
        patch.setenv("TMPDIR", str(folder / ("long" * 30)))
        patch.setattr(tempfile, "tempdir", None)
        patch.setattr("hilo.workers.cores", lambda: 6)
        build_site(site, site.pages, folder / "data", folder / "site")
    return site, folder / "site", log.getvalue()


@pytest.fixture
def out(built):
    return built[1]


ODD_LINK = "my%20%7Bbinge%7D%20%231%20100%25%20%C3%A9%3F"
NAVIGATION = ["index.html", "rules.html", f"{ODD_LINK}.html"]


@slow
def test_an_ordinary_notebook_makes_a_page(out):
    page = soup(out / f"{ODD}.html")
    assert page.title.get_text() == "A <binge> & more? · <Friday>"
    printed, _, error = texts(page, "pre")
    assert printed.startswith("given 7 [{'name': '★'}] kept False beside cores 2 2 run")
    assert error == "ZeroDivisionError: division by zero"
    kinds = [image["src"].split(";")[0] for image in page("img")]
    assert kinds == ["data:image/svg+xml", "data:image/png"]
    assert len(page.select(".scrolls > table")) == 2
    assert hrefs(page, "nav a") == NAVIGATION
    assert (out / "ranking.csv").read_text() == "7"


@slow
def test_the_working_is_the_same_run_with_its_code(out):
    page, working = soup(out / f"{ODD}.html"), soup(out / f"working/{ODD}.html")
    assert f"working/{ODD_LINK}.html" in hrefs(page, "main a")
    assert texts(working, "pre.printed") == texts(page, "pre")
    assert "import" in texts(working, ".highlight .kn")
    assert len(working("table")) == 2
    assert hrefs(working, "header nav a") == [f"../{link}" for link in NAVIGATION]
    assert "players = 7" in soup(out / "working/index.html").get_text()
    notebook = nbformat.read(out / f"working/{ODD}.ipynb", 4)
    nbformat.validate(notebook)
    assert page.pre.get_text() in [o.text.strip() for o in notebook.cells[4].outputs if "text" in o]


@slow
def test_no_file_holds_a_path_or_a_removed_cell(out):
    for private in (out.parent.name, "a secret", "papermill"):
        assert [name for name, text in contents(out).items() if private.encode() in text] == []


@slow
def test_a_log_has_a_line_for_each_page_and_warning(built):
    lines = built[2].splitlines()
    lines.remove(f"{ODD}.ipynb: Rebuilt a damaged run.")
    assert [line.split(":")[0] for line in lines] == [f"Built {n} of 3 pages" for n in (1, 2, 3)]


@slow
def test_link_previews(out):
    head = {tag["property"]: tag["content"] for tag in soup(out / f"{ODD}.html")(property=True)}
    assert head["og:url"] == f"https://example.org/friday/{ODD_LINK}.html"
    assert head["og:image"] == f"https://example.org/friday/previews/{ODD_LINK}.png"
    expected = preview("<Friday>", "Which?", "We are 7.")
    assert (out / "previews/index.png").read_bytes() == expected


@slow
def test_building_one_page_again_changes_no_byte(built, tmp_path):
    site, out, _ = built
    shutil.copytree(out, tmp_path / "site")
    alone = dataclasses.replace(site, pages=site.pages[:2])  # as if the user's were never named
    build_site(alone, alone.choose(["index"]), tmp_path / "data", tmp_path / "site")
    assert contents(tmp_path / "site") == contents(out)


@slow
def test_pages_made_with_other_parameters_are_left_out(built, tmp_path, capsys):
    site, out, _ = built
    shutil.copytree(out, tmp_path / "site")
    (tmp_path / "site/unknown.html").write_bytes(b'\xff<article class="report">Old</article>')
    before = contents(tmp_path / "site")
    other = dataclasses.replace(site, parameters={"players": 2}, url="")
    build_site(other, other.choose(["index.html"]), tmp_path / "data", tmp_path / "site")
    changed = {name for name, _ in contents(tmp_path / "site").items() - before.items()}
    index = {"index.html", "working/index.html", "working/index.ipynb", "ranking.csv"}
    assert changed == {*index, "README.md", ".hilo-written"}
    assert f"navigation: {ODD}.html, rules.html, unknown.html." in capsys.readouterr().err
    page = soup(tmp_path / "site/index.html")
    assert hrefs(page, "nav a, .contents a, .meaning a") == ["index.html"]
    assert texts(page, ".meaning p") == ["A tie is no miss."]
    assert not page.select('[property="og:url"], [property="og:image"]')


@slow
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


@slow
@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("1 / 0", "ZeroDivisionError"),
        ("raise SystemExit(0)", "SystemExit"),
        ("import os; os._exit(1)", "Kernel died"),
    ],
)
def test_a_failure_names_the_cell_and_keeps_the_last_good_site(here, source, cause):
    bad = save(here / "bad.ipynb", code("players = 1", "parameters"), words("Hm"), code(source))
    good = build(here / "site", stand_in(name="bad"))
    site = Site("hilo", [Page.own(bad)], {}, stated={"players": 2})
    with pytest.raises(NotebookError, match=cause) as failure:
        build_site(site, site.pages, here / "data", here / "site")
    assert f"bad.ipynb failed in cell 3:\n\n{source}" in str(failure.value)
    assert contents(here / "site") == good


@slow
@pytest.mark.filterwarnings("error")
def test_a_build_leaves_nothing_open(here):
    site = Site("hilo", [Page.own(save(here / "one.ipynb", words("# One")))], {})
    build_site(site, site.pages, here / "data", here / "site")
    gc.collect()  # which warns of any socket or event loop that was not closed


@slow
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


# In a browser


@slow
def test_the_address_goes_along(browser, out):
    with opened(browser, out / "index.html", "?players=6") as page:
        page.click("text=Show the working")
        page.click("text=Back to the page")
        assert page.url.endswith("site/index.html?players=6")
        page.evaluate(
            "history.replaceState(null, '', '?players=9'); dispatchEvent(new Event('hilo:address'))"
        )
        page.click("article >> text=the rules")
        assert page.url.endswith("site/rules.html?players=9#post")
        page.evaluate(
            "history.pushState(null, '', '?players=2'); dispatchEvent(new Event('hilo:address'))"
        )
        page.go_back()
        expect(page.locator("nav a").first).to_have_attribute("href", "index.html?players=9")


@slow
def test_a_page_says_when_it_does_not_follow_the_address(browser, out):
    with opened(browser, out / "index.html") as page:
        for address, follows in {
            "index.html?players=6&utm_source=chat": [],
            "index.html?players=6&rules=post": ["players"],
            "index.html?players=99": ["nothing"],
            "rules.html?players=6": ["nothing"],
            "rules.html?like12=tally": ["nothing"],
            "rules.html": [],
        }.items():
            page.goto(f"{out.as_uri()}/{address}")
            told = page.locator("[data-follows]:visible").all()
            assert [words.get_attribute("data-follows") for words in told] == follows, address


@slow
@pytest.mark.parametrize("file", ["index.html", "working/index.html"])
def test_the_frame_is_accessible_and_fits_when_zoomed(browser, out, file):
    with opened(browser, out / file, "?rules=post") as page:
        for scheme in ("light", "dark"):
            page.emulate_media(color_scheme=scheme)
            assert violations(page) == []
        for width in (360, 180):
            page.set_viewport_size({"width": width, "height": 640})
            boxes = [link.bounding_box() for link in page.locator("nav a").all()]
            assert min(min(box["width"], box["height"]) for box in boxes) >= 44
            assert page.evaluate("document.documentElement.scrollWidth") == width


@slow
def test_a_meaning_is_one_tap_away_without_scripts(browser, out):
    with opened(browser, out / "index.html", java_script_enabled=False) as page:
        expect(page.get_by_text("Remembers <every> card.")).to_be_hidden()
        page.click("button:text-is('counter')")
        expect(page.get_by_text("Remembers <every> card.")).to_be_visible()
        page.keyboard.press("Escape")
        page.click("button:text-is('Post')")
        page.click("a:visible:text('More in the rules')")
        assert page.url.endswith("rules.html#post")


@slow
@pytest.mark.parametrize("folder", ["", "working"])
def test_only_a_wide_table_scrolls_and_it_says_so(browser, out, folder):
    with opened(browser, out / folder / f"{ODD}.html") as page:
        expect(page.locator(".scrolls")).to_have_class(["scrolls wide", "scrolls"])
        cue = "getComputedStyle(document.querySelector('.wide'), '::before').content"
        assert "Scroll sideways" in page.evaluate(cue)
        assert page.evaluate("document.documentElement.scrollWidth") == 360


@slow
def test_dark_on_screen_and_light_on_paper(browser, out):
    def brightness(selector):
        picture = Image.open(io.BytesIO(page.locator(selector).first.screenshot())).convert("L")
        return max(picture.getcolors())[1]

    with opened(browser, out / "index.html", color_scheme="dark") as page:
        assert brightness("body") == brightness(".chart img") < 40
        page.emulate_media(media="print")
        assert brightness("body") == brightness(".chart img") == 255
    with opened(browser, out / f"working/{ODD}.html", color_scheme="dark") as page:
        assert brightness("header") < 40
        assert brightness("img[src^='data:image/png']") == 255


@slow
def test_folded_code_is_printed_with_no_script(browser, tmp_path):
    page = Page("index", lambda _: article(code("folded = 1", jupyter={"source_hidden": True})))
    build(tmp_path, page)
    with opened(browser, tmp_path / "working/index.html", java_script_enabled=False) as page:
        folded = page.locator("details").bounding_box()["height"]
        page.emulate_media(media="print")
        assert page.locator("details").bounding_box()["height"] > folded
