"""One small site, built once with real kernels, and then read and opened in a browser."""

import dataclasses
import io
import json
import shutil
import tempfile
from contextlib import redirect_stderr

import nbformat
import pytest
from browsing import opened, violations
from building import GLOSSARY, article, build, code, contents, hrefs, save, soup, texts, words
from PIL import Image
from playwright.sync_api import expect

from hilo.site.build import build_site
from hilo.site.layout.preview import preview
from hilo.site.model import Article, Page, Site

pytestmark = pytest.mark.slow
ODD = "my {binge} #1 100% é?"
ODD_LINK = "my%20%7Bbinge%7D%20%231%20100%25%20%C3%A9%3F"
NAVIGATION = ["index.html", "rules.html", "your-table.html", f"{ODD_LINK}.html"]
FRONT = """
from urllib.parse import quote
from IPython.display import HTML, display
chart = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 1" style="background: #fff"/>'
display(HTML(
    f'<div class="hilo answer"><p><span class="gist">We are {players}.</span> Play Post.</p></div>'
    '<figure class="hilo chart"><div class="scrolls">'
    f'<img alt="" src="data:image/svg+xml,{quote(chart)}">'
    '</div></figure>'
), metadata={"hilo-files": {"ranking.csv": str(players)}})
"""
ORDINARY = """
import os, sys, uuid
import matplotlib.pyplot as plt, pandas as pd
from IPython.display import display
print("given", players, variant, mine, "seed" in dir(), open("beside.txt").read())
print("cores", os.environ["LOKY_MAX_CPU_COUNT"], os.environ["OMP_NUM_THREADS"])
print("run", uuid.uuid4(), os.environ["PWD"])
print("\\r50%|###\\r100%|######\\nRebuilt a damaged run.", file=sys.stderr)
display(pd.DataFrame([range(1000, 1030)]), pd.DataFrame({"a": [1, 2]}).style.highlight_max())
display({"image/svg+xml": '<svg width="9" height="9"><use xlink:href="#a"/></svg>'}, raw=True)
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
        words("## Why\nSee [the rules](rules.ipynb#Post)." + "\n\n[More](#Why)" * 9 + " on 4×4."),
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
        pages=[
            Page("index", index, "Front"),
            Page("rules", rules, "Rules"),
            Page("your-table", lambda _: Article("Plan", "A plan.", "<h1>Plan</h1>"), "Planner"),
            Page.own(own),
        ],
        parameters={"players": 7, "seed": 1, "variant": [{"name": "★"}]},
        stated_parameters={"players": 7, "seed": 1, "variant": [{"name": "★"}]},
        planner_page="your-table",
        install_note="Get hilo first.",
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


def test_an_ordinary_notebook_makes_a_page(out):
    page = soup(out / f"{ODD}.html")
    assert page.title.get_text() == "A <binge> & more? · <Friday>"
    printed, _, error = texts(page, "pre")
    assert printed.startswith("given 7 [{'name': '★'}] kept False beside cores 2 2 run")
    assert printed.endswith(" .")
    assert error == "ZeroDivisionError: division by zero"
    kinds = [image["src"].split(";")[0] for image in page("img")]
    assert kinds == ["data:image/svg+xml", "data:image/png"]
    assert len(page.select(".scrolls > table")) == 2
    assert hrefs(page, "nav a") == NAVIGATION
    assert (out / "ranking.csv").read_text() == "7"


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


def test_no_file_holds_a_path_or_a_removed_cell(out):
    for private in (out.parent.name, "a secret", "papermill"):
        assert [name for name, text in contents(out).items() if private.encode() in text] == []


def test_a_log_has_a_line_for_each_page_and_warning(built):
    lines = built[2].splitlines()
    lines.remove(f"{ODD}.ipynb: Rebuilt a damaged run.")
    assert [line.split(":")[0] for line in lines] == [f"Built {n} of 3 pages" for n in (1, 2, 3)]


def test_link_previews(out):
    head = {tag["property"]: tag["content"] for tag in soup(out / f"{ODD}.html")(property=True)}
    assert head["og:url"] == f"https://example.org/friday/{ODD_LINK}.html"
    assert head["og:image"] == f"https://example.org/friday/previews/{ODD_LINK}.png"
    expected = preview("<Friday>", "Which?", "We are 7.")
    assert (out / "previews/index.png").read_bytes() == expected


def test_building_one_page_again_changes_no_byte(built, tmp_path):
    site, out, _ = built
    shutil.copytree(out, tmp_path / "site")
    alone = dataclasses.replace(site, pages=site.pages[:3])  # as if the user's were never named
    build_site(alone, alone.choose(["index"]), tmp_path / "data", tmp_path / "site")
    assert contents(tmp_path / "site") == contents(out)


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
    assert (
        f"navigation: {ODD}.html, rules.html, unknown.html, your-table.html."
        in capsys.readouterr().err
    )
    page = soup(tmp_path / "site/index.html")
    assert hrefs(page, "nav a, .directory a, .meaning a") == ["index.html"]
    assert texts(page, ".meaning p") == ["A tie is no miss.", "Sixteen piles."]
    assert not page.select('[property="og:url"], [property="og:image"]')


def test_an_old_link_is_offered_the_planner_with_its_table(browser, out):
    with opened(browser, out / "index.html") as page:
        for file, query, offered in [
            ("index.html", "players=7&name1=The%20host&rules=beat-the-deck+post", True),
            ("working/rules.html", "rules=post", True),
            ("index.html", "utm_source=chat", False),
            ("your-table.html", "players=7", False),
        ]:
            page.goto(f"{out.as_uri()}/{file}?{query}")
            offer = page.locator(".old-link a:visible")
            assert offer.count() == offered, file
            assert page.locator("a[href*='?']").count() == 0
            assert page.get_attribute("meta[name=referrer]", "content") == "no-referrer"
            if offered:
                offer.click()
                assert page.url == f"{out.as_uri()}/your-table.html#{query}"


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


def test_a_meaning_is_one_tap_away_without_scripts(browser, out):
    with opened(browser, out / "index.html", java_script_enabled=False) as page:
        expect(page.get_by_text("Remembers <every> card.")).to_be_hidden()
        page.click("button:text-is('counter')")
        expect(page.get_by_text("Remembers <every> card.")).to_be_visible()
        page.keyboard.press("Escape")
        page.click("button:text-is('Post')")
        page.click("a:visible:text('More in the rules')")
        assert page.url.endswith("rules.html#post")


def test_an_open_meaning_never_covers_the_focus(browser, out):
    focus_is_covered = """() => {
        const open = document.querySelector(":popover-open");
        if (!open || open.contains(document.activeElement)) return false;
        const [a, b] = [open, document.activeElement].map((each) => each.getBoundingClientRect());
        return a.top < b.bottom && b.top < a.bottom;
    }"""
    with opened(browser, out / "index.html") as page:
        for place in ("start", "center", "end"):
            term = page.locator("button:text-is('4×4')")
            term.focus()
            term.evaluate("(term, block) => term.scrollIntoView({ block })", place)
            page.keyboard.press("Enter")
            expect(page.locator(":popover-open")).to_have_count(1)
            for _ in range(4):
                assert not page.evaluate(focus_is_covered)
                page.keyboard.press("Tab")
            expect(page.locator(":popover-open")).to_have_count(0)


@pytest.mark.parametrize("file", ["index.html", f"{ODD}.html"])
def test_a_chart_doubles_at_200_percent(browser, out, file):
    with opened(browser, out / file) as page:
        picture = page.locator("figure img").last
        normal = picture.bounding_box()["width"]
        page.set_viewport_size({"width": 180, "height": 320})  # page zoom doubles each pixel
        assert picture.bounding_box()["width"] == pytest.approx(normal, rel=0.05)
        assert page.evaluate("document.documentElement.scrollWidth") == 180
        page.set_viewport_size({"width": 360, "height": 640})
        page.add_style_tag(content="html { font-size: 200% }")  # text zoom
        assert picture.bounding_box()["width"] >= 1.4 * normal


@pytest.mark.parametrize("folder", ["", "working"])
def test_only_a_wide_table_scrolls_and_it_says_so(browser, out, folder):
    with opened(browser, out / folder / f"{ODD}.html") as page:
        expect(page.locator(".scrolls:has(table)")).to_have_class(["scrolls wide", "scrolls"])
        cue = "getComputedStyle(document.querySelector('.wide'), '::before').content"
        assert "Scroll sideways" in page.evaluate(cue)
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        assert page.evaluate("[...document.images].every(image => image.naturalWidth > 0)")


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


def test_folded_code_is_printed_with_no_script(browser, tmp_path):
    page = Page("index", lambda _: article(code("folded = 1", jupyter={"source_hidden": True})))
    build(tmp_path, page)
    with opened(browser, tmp_path / "working/index.html", java_script_enabled=False) as page:
        folded = page.locator("details").bounding_box()["height"]
        page.emulate_media(media="print")
        assert page.locator("details").bounding_box()["height"] > folded
