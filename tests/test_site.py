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

import pytest
from browsing import opened
from bs4 import BeautifulSoup
from helpers import BEAT, HIGHER

import hilo
from hilo.commands.report import PAGES
from hilo.explain import glossary

pytestmark = pytest.mark.slow

QUICK = ["--quick", "--study", "short.toml"]
EVENING = {"evenings": 200, "calls": 50, "seed": 1}  # what that plays; longer ones only take longer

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
def quick(tmp_path_factory):
    folder = tmp_path_factory.mktemp("quick")
    (folder / "short.toml").write_text(f"calls = {EVENING['calls']}")
    report(folder, *QUICK)
    return folder / "reports" / "short"


@pytest.fixture(scope="module")
def hostile(tmp_path_factory):
    """One player, very few games, and awkward names and folders."""
    folder = tmp_path_factory.mktemp("study") / "café {x} [y]"
    folder.mkdir()
    (folder / "my $tudy {0}.toml").write_text(STUDY, encoding="utf-8")
    report(folder, "--study", "my $tudy {0}.toml", "--data", "d{a}ta")
    return folder / "reports" / "my $tudy {0}"


@pytest.fixture(params=["quick", "hostile"])
def site(request):
    return request.getfixturevalue(request.param)


def read(site, name):
    soup = BeautifulSoup((site / f"{name}.html").read_bytes(), "html.parser")
    return soup, " ".join(soup.body.get_text().split())


def inside(address):
    return base64.b64decode(address.split(",")[1])


def figure_text(image):
    svg = ElementTree.fromstring(inside(image["src"]))
    return " ".join(text.text or "" for text in svg.iter("{http://www.w3.org/2000/svg}text"))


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


def test_every_link_leads_somewhere(quick):
    pages = {path: read(path.parent, path.stem)[0] for path in quick.rglob("*.html")}
    for path, soup in pages.items():
        for link in (urlsplit(a["href"]) for a in soup.select("a[href]:not([download])")):
            if not link.scheme:
                target = pages[(path.parent / unquote(link.path)).resolve() if link.path else path]
                assert not link.fragment or target.find(id=link.fragment), (path, link)
    for anchor, _ in glossary().values():
        assert pages[quick / "rules.html"].find(id=anchor)


def test_the_page_agrees_with_the_library(quick):
    rule_sets = [HIGHER.house("ties-right", "suit-bonus"), BEAT]
    expected = hilo.brutality(rule_sets, **EVENING)
    rows = {row["variant"]: row for row in ranking(quick)}
    assert len(rows) == 56
    assert list(rows[BEAT.name]) == ["variant", "sips", "low", "high", "tier", "yours"]
    assert [float(rows[name]["sips"]) for name in expected.variant] == pytest.approx(
        list(expected.sips), abs=0.006
    )
    assert (
        f"For 4 players, the most brutal is {expected.variant[0]}: {expected.sips[0]:.1f} sips "
        "each in an evening of 50 calls, or about 5 minutes."
    ) in read(quick, "index")[1]


def test_a_second_report_simulates_nothing_and_gives_the_same_bytes(quick):
    def snapshot():
        data = {path: path.stat().st_mtime_ns for path in quick.parents[1].rglob("*.parquet")}
        return data, {path: path.read_bytes() for path in quick.rglob("*.*")}

    before = snapshot()
    report(quick.parents[1], *QUICK)
    assert snapshot() == before
    assert [path.name for path in quick.parent.iterdir()] == ["short"]


def test_every_key_of_a_study_has_its_effect(hostile):
    ours = BEAT.house("three-is-too-many").replace(tie_cost=50)
    expected = hilo.brutality([ours], players=1, evenings=12, seed=7, calls=40, sips_per_shot=5)
    first = ranking(hostile)[0]
    assert (first["variant"], first["yours"]) == (NAMES[0], "True")
    assert float(first["sips"]) == pytest.approx(expected.sips[0], abs=0.006)
    front, text = read(hostile, "index")
    assert "an evening of 40 calls, or about 6 minutes" in text
    assert front.find(property="og:url")["content"].startswith("https://example.org/us/")
    assert "needs at least two players" in read(hostile, "variant-fairness")[1]
    assert "surely under 20%" in read(hostile, "variant-fairness")[1]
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


def test_the_answer_and_its_figure_are_within_two_screens(browser, quick):
    with opened(browser, quick / "index.html") as page:
        assert "card games" in page.locator("article p").first.inner_text()
        figure = page.locator(".chart img:visible").first.bounding_box()
        assert figure["y"] + figure["height"] < 2 * page.viewport_size["height"]


def sips_each(rules, players):
    return hilo.brutality([rules], players=players, **EVENING).sips[0]


def assert_told(page, rules, players):
    size, sips = re.match(
        r"For (\d+) players, that is (\S+) sips", page.inner_text("output")
    ).groups()
    places = len(sips.partition(".")[2])
    assert (int(size), sips) == (players, f"{sips_each(rules, players):.{places}f}")


def test_the_readers_choice_survives_a_reload_a_link_and_another_page(browser, quick):
    ours = BEAT.house("pole", "again")

    def assert_chosen(page):
        assert page.locator("select").first.input_value() == "7"
        assert page.locator(":checked:visible").evaluate_all("all => all.map(i => i.value)") == [
            "beat-the-deck",
            "pole",
            "again",
        ]

    with opened(browser, quick / "index.html") as page:
        page.locator("select").first.select_option("7")
        for label in ("Beat the Deck", "Again", "Post", "Pole"):  # Pole takes Post's place
            page.get_by_label(label, exact=True).check()
        page.reload()
        assert_chosen(page)
        assert page.inner_text(".answer:visible").startswith("For 7 players")
        assert "table of 7" in page.locator(".chart img:visible").first.get_attribute("alt")
        assert_told(page, ours, 7)
        assert ours.name in page.inner_text(".rule-card")
        assert page.text_content("[data-players='7'] tr.chosen th") == ours.name
        for other in ("Claims", "Fairness"):
            with page.expect_navigation():
                page.click(f"nav >> text={other}")
        assert_chosen(page)
        assert "seat 7" in page.inner_text(".answer:visible")
        link = urlsplit(page.url).query
    with opened(browser, quick / "index.html", f"?{link}") as page:
        assert_chosen(page)


def test_an_address_that_makes_no_sense_gives_the_default_table(browser, quick):
    with opened(browser, quick / "index.html", "?players=99&rules=<img src=x>") as page:
        assert_told(page, HIGHER, 4)


def test_the_chooser_by_keyboard(browser, quick):
    with opened(browser, quick / "index.html") as page:
        page.focus(".rules select")
        for key in ("ArrowDown", "ArrowDown", "Tab", "Tab", "Tab", "Space", "Tab", "Space"):
            page.keyboard.press(key)
        assert_told(page, HIGHER.house("ties-right", "suit-bonus"), 6)
        assert "ranks 1–2 of 56" in page.inner_text("output")


def test_the_chooser_knows_a_studys_variants(browser, hostile):
    with opened(browser, hostile / "index.html") as page:
        page.get_by_label(f"★ {NAMES[1]}", exact=True).check()
        page.reload()
        assert f"★ {NAMES[1]}" in page.inner_text(".rule-card")
        assert "Aces are low" in page.inner_text(".rule-card")
        assert "of 60" in page.inner_text("output")


def test_the_longest_card_prints_alone_on_one_sheet(browser, quick):
    rules = "?rules=beat-the-deck+post+4x4+again+lucky-seven+three-is-too-many"
    with opened(browser, quick / "index.html", rules) as page:
        page.evaluate("window.print = () => {}")
        page.click("text=Print this card")
        page.emulate_media(media="print")
        assert page.inner_text("body").startswith("How to play Beat the Deck + Post")
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format="Letter"))) == 1


def test_without_scripts_the_default_table_shows(browser, quick):
    with opened(browser, quick / "index.html", java_script_enabled=False) as page:
        assert page.inner_text(".answer:visible").startswith("For 4 players")
        assert "Aces are high" in page.inner_text(".rule-card")
        assert not page.locator("select:visible").count()


def test_the_downloads_follow_the_choice(browser, quick):
    def downloaded(page, label):
        with page.expect_download() as download:
            page.locator("a:visible", has_text=label).first.click()
        return download.value.suggested_filename, csv_rows(download.value.path().read_bytes())

    with opened(browser, quick / "index.html") as page:
        assert downloaded(page, "the ranking for 4 players") == (
            "ranking-for-4.csv",
            ranking(quick),
        )
        page.locator("select").first.select_option("7")
        for label in ("the ranking for 7 players", "Download the data"):
            sips = {row["variant"]: float(row["sips"]) for row in downloaded(page, label)[1]}
            assert sips[BEAT.name] == pytest.approx(sips_each(BEAT, 7), abs=0.006)


def test_the_claims_open_with_verdicts_that_link_to_them(browser, quick):
    with opened(browser, quick / "claims.html") as page:
        verdicts = {}
        for claim in (f"c{number}" for number in range(1, 13)):
            link = page.locator(f"a[href$='#{claim}']").first
            assert link.bounding_box()["y"] < page.locator("h2, h3").first.bounding_box()["y"]
            verdicts[claim] = link.evaluate("a => a.closest('li, tr').innerText")
            link.click()
            assert page.inner_text(":target").startswith(f"{claim.upper()}.")
    for claim, verdict in {"c1": "True", "c2": "False", "c4": "False", "c5": "True"}.items():
        assert verdict in verdicts[claim]
