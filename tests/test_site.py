"""The real notebooks, built into sites by the real command and opened in a real browser."""

import base64
import csv
import io
import os
import re
import subprocess
import sys
from urllib.parse import unquote, urlsplit
from xml.etree import ElementTree

import nbformat
import pytest
from browsing import opened, violations
from bs4 import BeautifulSoup
from helpers import BEAT, HIGHER, ROOT
from playwright.sync_api import expect

import hilo
from hilo.explain import glossary
from hilo.prose.words import WITHDRAWN
from hilo.sitemap import PAGES

pytestmark = pytest.mark.slow

FLAT_SIPS = "sips at one sip a miss"
VERDICTS = {
    1: "True",
    2: "False",
    3: "Depends",
    4: "False",
    5: "True",
    6: "True",
    7: "True",
    8: "True",
    9: "Depends",
    10: "Half true",
    11: "Depends",
    12: "Half true",
}

NAMES = ["<b>us</b>", "$5 at 10% vs $10", "_ours *x* `y` [z](w) &amp;", "=1+1"]
SEAT = "<i>me</i> $1$"
TITLE = '<script>alert("é")</script> {at} $ours$'
STUDY = f"""
title = '{TITLE}'
url = "https://example.org/us"
seed = 7
games = 10
evenings = 12
calls = 40
sips_per_shot = 5
seconds_per_call = 9
fair_margin = 0.2

[[seat]]
name = "{SEAT}\\u202E"
like = "counter"
remembers = 3
slips = 0.1

[[variant]]
name = "{NAMES[0]}\\uFFFF"
game = "beat-the-deck"
house = ["three-is-too-many"]
tie_cost = 50

[[variant]]
name = '{NAMES[1]}'
game = "higher-or-lower"
max_sips = 1
miss_ends_turn = true
aces_low = true

[[variant]]
name = '{NAMES[2]}'
game = "beat-the-deck"
again = true
jokers = 2

[[variant]]
name = '{NAMES[3]}'
game = "higher-or-lower"
ranks = 1
ties = "right"
"""


def report(folder, *flags, **environment):
    command = [sys.executable, "-m", "hilo", "report", *flags]
    done = subprocess.run(
        command, cwd=folder, env=os.environ | environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    assert all(line.startswith("Built ") for line in done.stderr.splitlines()), done.stderr


@pytest.fixture(scope="module")
def default(tmp_path_factory):
    """The site that `make report` builds, at its full size."""
    folder = tmp_path_factory.mktemp("default")
    report(folder)
    return folder / "reports"


@pytest.fixture(scope="module")
def hostile(tmp_path_factory):
    """One player, very few games, and awkward names and folders."""
    folder = tmp_path_factory.mktemp("study") / "café {x} [y]"
    folder.mkdir()
    (folder / "my $tudy {0}.toml").write_text(STUDY, encoding="utf-8")
    report(folder, "--study", "my $tudy {0}.toml", "--data", "d{a}ta")
    return folder / "reports" / "my $tudy {0}"


@pytest.fixture(params=["default", "hostile"])
def site(request):
    return request.getfixturevalue(request.param)


def read(site, name):
    soup = BeautifulSoup((site / f"{name}.html").read_bytes(), "html.parser")
    return soup, " ".join(soup.body.get_text().split())


def inside(address):
    return base64.b64decode(address.split(",")[1])


def svg_text(content):
    texts = ElementTree.fromstring(content).iter("{http://www.w3.org/2000/svg}text")
    return " ".join(text.text or "" for text in texts)


def figure_text(image):
    return svg_text(inside(image["src"]))


def csv_rows(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


def ranking(site):
    return csv_rows((site / "ranking.csv").read_bytes())


@pytest.mark.parametrize("name", PAGES)
def test_a_page_asks_and_then_answers(site, name):
    soup, text = read(site, name)
    assert soup.h1.get_text().endswith("?")
    assert soup.h2.find_previous(class_="answer")
    gist = soup.select_one("meta[name=description]")["content"]
    assert gist in text
    assert gist in read(site, "index")[1]
    assert not soup.select("pre, code")
    assert len(soup.select("figure")) >= 2
    for chart in soup.select(".chart"):
        assert len(chart.img["alt"]) > 50
        assert csv_rows(inside(chart.a["href"]))
        text += f" {chart.img['alt']} {figure_text(chart.img)}"
    assert not re.search(r"\b(nan|inf|None|NA)\b|\{\}|\*\*|&#", text, re.ASCII)
    working, _ = read(site / "working", name)
    assert working.select(".highlight")
    assert name == "rules" or len(working.select("table.dataframe")) >= 5


def test_every_link_leads_somewhere(default):
    pages = {path: read(path.parent, path.stem)[0] for path in default.rglob("*.html")}
    for path, soup in pages.items():
        for link in (urlsplit(a["href"]) for a in soup.select("a[href]:not([download])")):
            if link.scheme:
                continue
            target = (path.parent / unquote(link.path)).resolve() if link.path else path
            assert target in pages, (path, link)
            if link.fragment and "=" not in link.fragment:  # a section, and not a planner's table
                assert pages[target].find(id=link.fragment), (path, link)
    for anchor, _ in glossary().values():
        assert pages[default / "rules.html"].find(id=anchor)


def sips_each(rules, players):
    return hilo.brutality([rules], players, seed=1).sips[0]


def numbers(text):
    return set(re.findall(r"(?<![\w×.])\d+(?:\.\d+)?(?![\w×])", text))


def withdrawn_findings(site, name):
    notebook = nbformat.read(site / "working" / f"{name}.ipynb", 4)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    html = "".join(output.get("data", {}).get("text/html", "") for output in outputs)
    return [found.s.get_text() for found in BeautifulSoup(html, "html.parser")(class_=WITHDRAWN)]


@pytest.mark.parametrize("name", PAGES)
def test_no_guard_fails_for_the_default_study(default, name):
    assert withdrawn_findings(default, name) == []


def test_a_finding_whose_guard_fails_is_left_off_the_page(hostile):
    """For one player there are no gifts, so Suit Bonus adds nothing."""
    withdrawn, (_, text) = withdrawn_findings(hostile, "index"), read(hostile, "index")
    assert withdrawn
    assert [finding for finding in withdrawn if finding in text] == []


@pytest.mark.parametrize(
    ("name", "claim"), [("index", "changes the winner"), ("real-tables", "as much as flat drinks")]
)
def test_the_answers_figure_has_its_guarded_title(default, name, claim):
    soup, _ = read(default, name)
    assert claim in soup.select_one(".chart img")["alt"]


def test_both_answers_agree_with_the_library(default):
    rows, gist = ranking(default), read(default, "index")[0].find(class_="gist").get_text()
    assert len(rows) == 56
    assert list(rows[0])[:6] == ["variant", "sips", "low", "high", "tier", "yours"]
    by_book = HIGHER.house("ties-right", "suit-bonus")
    by_one = BEAT.house("post", "4x4", "lucky-seven", "three-is-too-many")
    for column, winner, cap in [("sips", by_book, None), (FLAT_SIPS, by_one, 1)]:
        first = max(rows, key=lambda row: float(row[column]))
        sips = sips_each(winner.replace(max_sips=cap), 4)
        assert first["variant"] == winner.name
        assert float(first[column]) == pytest.approx(sips, abs=0.006)
        assert re.search(rf"{re.escape(winner.name)}\D+{sips:.3g} ", gist)


def test_the_results_in_the_readme_are_those_of_the_build(default):
    """A result is any number in a paragraph that names a rule set with house rules."""
    prose = re.sub(r"(?s)```.*?```", "", (ROOT / "README.md").read_text(encoding="utf-8"))
    paragraphs = [" ".join(each.split()) for each in prose.split("\n\n")]
    results = " ".join(each for each in paragraphs if " + " in each)
    assert numbers(results) <= numbers((default / "README.md").read_text(encoding="utf-8")) | {"56"}
    for column in ("sips", FLAT_SIPS):
        first = max(ranking(default), key=lambda row: float(row[column]))
        assert re.search(rf"{re.escape(first['variant'])}\D+{float(first[column]):.3g}\b", results)


def test_the_files_that_git_keeps_are_those_of_the_build(default):
    """If this fails, run `make report` and commit what changes in reports/."""
    texts = ["README.md", "ranking.csv"]
    built, kept = (
        [(site / name).read_text(encoding="utf-8") for name in texts]
        for site in (default, ROOT / "reports")
    )
    assert kept == built
    # Another matplotlib may draw other paths, but no other words or numbers.
    for name in ["most-brutal.svg", *re.findall(r"\((figures/.+?\.svg)\)", built[0])]:
        assert svg_text((ROOT / "reports" / name).read_bytes()) == svg_text(
            (default / name).read_bytes()
        )


def test_a_second_build_simulates_nothing_and_gives_the_same_bytes(default):
    def snapshot():
        data = {path: path.stat().st_mtime_ns for path in default.parent.rglob("*.parquet")}
        return data, {path: path.read_bytes() for path in default.rglob("*.*")}

    before = snapshot()
    report(default.parent, "index", "real-tables")
    assert snapshot() == before


def test_every_key_of_a_study_has_its_effect(hostile):
    ours = BEAT.house("three-is-too-many").replace(tie_cost=50)
    expected = hilo.brutality([ours], players=1, evenings=12, seed=7, calls=40, sips_per_shot=5)
    first = ranking(hostile)[0]
    assert (first["variant"], first["yours"]) == (NAMES[0], "True")
    assert float(first["sips"]) == pytest.approx(expected.sips[0], abs=0.006)
    front, text = read(hostile, "index")
    assert re.search(r"\b40 calls\D+6 minutes", text)
    assert front.find(property="og:url")["content"].startswith("https://example.org/us/")
    assert "under 20%" in read(hostile, "variant-fairness")[1]
    assert SEAT in read(hostile, "real-tables")[1]
    assert any((hostile.parents[1] / "d{a}ta").rglob("*.parquet"))


@pytest.mark.parametrize("name", PAGES)
def test_a_users_text_stays_text(hostile, name):
    soup, text = read(hostile, name)
    assert soup.title.get_text().endswith(TITLE)
    assert soup.header.p.get_text().strip() == TITLE
    assert not re.search("[\u202e\uffff]", text)
    text += " ".join(figure_text(chart.img) for chart in soup.select(".chart"))
    for variant in NAMES if name != "claims" else []:
        assert f"★ {variant}" in text
    assert "'=1+1" in [row["variant"] for row in ranking(hostile)]


@pytest.mark.parametrize("name", PAGES)
def test_with_every_fold_open_nothing_is_cut_off_unannounced(browser, site, name):
    with opened(browser, site / f"{name}.html") as page:
        for summary in page.locator("summary:visible").all():
            summary.click()
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        assert page.evaluate("[...document.images].every(image => image.naturalWidth > 0)")
        page.wait_for_function(
            "[...document.querySelectorAll('.scrolls')].every("
            "box => box.scrollWidth <= box.clientWidth + 1 || box.classList.contains('wide'))"
        )


def test_the_answer_and_its_figure_are_within_two_screens(browser, default):
    with opened(browser, default / "index.html") as page:
        figure = page.locator(".chart img:visible").first.bounding_box()
        assert figure["y"] + figure["height"] < 2 * page.viewport_size["height"]
        assert page.locator("article a[href='your-table.html']:visible").count()


@pytest.mark.parametrize("name", ["index", "variant-fairness", "real-tables"])
def test_a_page_is_accessible(browser, default, name):
    with opened(browser, default / f"{name}.html") as page:
        assert violations(page) == []


@pytest.mark.parametrize(("link", "rule"), [(0, "suit"), (1, "shot")])
def test_each_winners_rules_are_one_tap_from_the_answer(browser, default, link, rule):
    with opened(browser, default / "index.html") as page:
        page.locator(".answer").locator("xpath=following::a[contains(@href, 'card')]").nth(
            link
        ).click()
        card = page.locator("#card")
        expect(card).to_contain_text(rule)
        expect(card).to_be_in_viewport()


def test_one_download_has_the_ranking_for_every_size(default):
    front, _ = read(default, "index")
    assert front.select_one("a[download][href='ranking-by-size.csv']")
    rows = csv_rows((default / "ranking-by-size.csv").read_bytes())
    assert len(rows) == 12 * 56
    assert [row for row in rows if row["players"] == "4"] == ranking(default)
    (row,) = [row for row in rows if (row["variant"], row["players"]) == (BEAT.name, "7")]
    assert (float(row["sips"]), float(row[FLAT_SIPS])) == pytest.approx(
        (sips_each(BEAT, 7), sips_each(BEAT.replace(max_sips=1), 7)), abs=0.006
    )


def test_the_claims_open_with_their_verdicts(default):
    soup, _ = read(default, "claims")
    for number, verdict in VERDICTS.items():
        link = soup.select_one(f"a[href$='#c{number}']")
        assert link.find_next("h2") is soup.h2
        assert link.find_parent("li").b.get_text().startswith(verdict), number
