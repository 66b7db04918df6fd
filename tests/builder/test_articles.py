"""From executed cells to a page and its working, with no kernel."""

import io
import json

import nbformat
import pytest
from building import article, chart, code, hrefs, save, shown, soup, texts, words
from nbformat.v4 import new_code_cell, new_notebook, new_output
from PIL import Image

from hilo.directives import PAGE_HTML
from hilo.site.articles.article import make_article
from hilo.site.layout.preview import preview
from hilo.site.model import Page, Site
from hilo.site.notebooks.downloads import notebook_file
from hilo.sitemap import PAGES


def test_the_answer_comes_first_and_the_working_is_left_out():
    made = article(
        words("# Why?\n\nSetting."),
        words("Story, and [a claim](claims.html#c7)."),
        words("Method.", "working"),
        code("secret = 1", jupyter={"source_hidden": True}),
        words("One.", "answer"),
        words("Two.", "answer"),
    )
    page, working = soup(made.html), soup(made.working_html)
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
        (["# Q\n\nIntro.", '<span class="gist">Four.</span> More.'], "Q", "Four."),
    ],
)
def test_the_title_and_the_gist(sources, question, gist):
    made = article(*map(words, sources))
    assert (made.title, made.gist) == (question, gist)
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
    ("fragment", "anchor"),
    [
        ("What-if-a-wrong-suit-costs-you?", "what-if-a-wrong-suit-costs-you"),
        ("what-if-a-wrong-suit-costs-you", "what-if-a-wrong-suit-costs-you"),
        ("Who%27s-first,-in-4%C3%974?", "whos-first-in-4-4"),
        ("C7.-Ties", "c7"),
        ("c7", "c7"),
        ("My_anchor", "My_anchor"),
    ],
)
def test_a_link_to_a_section_may_be_spelled_as_jupyter_does(tmp_path, fragment, anchor):
    headings = "## What if a wrong suit costs you?\n## Who's first, in 4×4?\n## C7. Ties\n\n"
    sections = words(f'# Q\n{headings}<a id="My_anchor"></a>')
    other = Page("rules", save(tmp_path / "10-rules.ipynb", sections))
    links = words(f"[Here](#{fragment}) and [there](10-rules.ipynb#{fragment})")
    page = soup(article(sections, links, path=tmp_path / "a.ipynb", pages=[other]).html)
    assert hrefs(page, "p a[href]") == [f"#{anchor}", f"rules.html#{anchor}"]
    assert page.find(id=anchor)


def test_an_output_may_differ_between_the_page_and_jupyter(tmp_path):
    def output(in_jupyter, on_page):
        return new_output("display_data", in_jupyter, metadata={PAGE_HTML: on_page})

    rules = Page("rules", save(tmp_path / "10-rules.ipynb"))
    withdrawn = output({"text/html": "<p>No longer holds</p>"}, "")
    link = output({}, '<p><a href="10-rules.ipynb#Lucky-Seven">Rules</a></p>')
    cell = new_code_cell("import hilo", outputs=[withdrawn, link])
    made = article(cell, path=tmp_path / "a.ipynb", pages=[rules])
    assert texts(soup(made.html), "p") == ["Rules"]
    assert hrefs(soup(made.html), "p a") == ["rules.html#lucky-seven"]
    assert texts(soup(made.working_html), "p") == ["No longer holds"]
    download = notebook_file(new_notebook(cells=[cell]), install_note="")
    assert b"No longer holds" in download
    assert b"Rules" not in download


@pytest.mark.parametrize(("source", "noted"), [("from hilo import plots", True), ("1", False)])
def test_a_download_that_needs_hilo_says_where_to_get_it(source, noted):
    download = nbformat.reads(
        notebook_file(new_notebook(cells=[code(source)]), "Get it.").decode(), 4
    )
    nbformat.validate(download)
    assert (download.cells[0].source == "Get it.") == noted
    assert "Get it." not in article(*download.cells).working_html


def test_a_page_links_to_a_file_that_it_attaches(tmp_path):
    (tmp_path / "ranking-by-size.csv").write_text("a stray file beside the notebook")
    front = PAGES["index"]._replace(source=tmp_path / "front.ipynb")
    notebook = new_notebook(cells=[words("[All sizes](ranking-by-size.csv)")])
    made = make_article(notebook, front, Site("", [front], {}), pytest.fail)
    assert hrefs(soup(made.html), "p a") == ["ranking-by-size.csv"]
    assert hrefs(soup(made.working_html), "p a") == ["../ranking-by-size.csv"]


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
    ],
)
def test_a_terms_first_mention_is_marked(html, marked):
    page = soup(article(words("# Post"), shown({"text/html": html})).html)
    assert texts(page, "button.term") == marked
    assert page.get_text().split() == ("Post " + soup(html).get_text()).split()


def test_a_figure_links_to_its_cell_and_the_working_has_contents():
    cells = [words("# Q\n## One\n### Two"), words("## Method", "working")]
    made = article(*cells, shown({"text/html": chart("a")}, {"image/png": "AA=="}))
    assert hrefs(soup(made.html), "figure .source") == ["working/my%20page.html#cell-3"] * 2
    assert texts(soup(made.working_html), "#cell-3 .highlight") == ["pass"]
    assert hrefs(soup(made.working_html), "nav a") == ["#one", "#two", "#method"]


def test_a_figure_in_a_folded_cell_links_to_the_open_cell_behind_it():
    def cell(source, picture=None, *tags, folded=False):
        made = code(source, *tags, jupyter={"source_hidden": folded})
        made.outputs = shown({"text/html": chart(picture)}).outputs if picture else []
        return made

    made = article(
        cell("ranking = rank()", None, "working"),
        cell("drawn = draw(ranking)\ndrawn", "a", "working"),
        cell("winner = ranking[0]", None, "working"),
        cell("unrelated = 1", None, "working"),
        cell("say(winner, drawn)", "a", folded=True),  # shows that chart again
        cell("draw(ranking)", "b", folded=True),  # draws a new one from an open cell's table
        cell("draw(1)", "c", folded=True),
    )
    cells = [link.partition("#")[2] for link in hrefs(soup(made.html), "figure .source")]
    assert cells == ["cell-2", "cell-1", "cell-7"]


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
    assert texts(page, "math") == ([drawn, drawn] if drawn else [])


def test_a_bar_in_a_formula_does_not_split_a_table():
    table = "| a | b |\n|---|---|\n| $|x|$ | $P(a|b)$ |\n| $5 | $10 |\n|$5|$10|\n\n`$|y|$`"
    page = soup(article(words(table)).html)
    assert texts(page, "td") == ["|x|", "P(a|b)", "$5", "$10", "$5", "$10"]
    assert texts(page, "math, code") == ["|x|", "P(a|b)", "$|y|$"]


@pytest.mark.parametrize(
    ("row", "cells"),
    [
        ("| $ |x| $ | 1 |", ["|x|", "1"]),
        ("| $$|x|$$ | $2|y|$ |", ["|x|", "2|y|"]),
        (r"| \\(|x|\\) | $\left| y \right| $ |", ["|x|", "|y|"]),
        (r"| $\|x\|$ | 1 |", ["‖x‖", "1"]),
        ("| $5 | $|x|$ |", ["$5", "|x|"]),
        ("| $|x|$ | $5 |", ["|x|", "$5"]),
        ("| Cost ($) | Tip ($) |", ["Cost ($)", "Tip ($)"]),
        ("| Cost ($) | $|x|$ |", ["Cost ($)", "|x|"]),
        ("| 5$ | $|x|$ |", ["5$", "|x|"]),
        ("|5$|10$|", ["5$", "10$"]),
    ],
)
def test_a_row_keeps_its_cells_however_its_dollars_are_written(row, cells):
    page = soup(article(words(f"Text.\n\n{row}\n|:--|--:|\n{row}\n\nMore.")).html)
    assert texts(page, "th") == texts(page, "td") == cells


def test_what_cannot_be_shown_is_named():
    plotly = {"application/vnd.plotly.v1+json": {}, "text/plain": "<Figure at 0x1>"}
    outputs, warnings = shown({"application/json": {"a": "<é>"}}, {"image/webp": "AA=="}), []
    page = soup(article(outputs, shown(plotly), words(r"$x^$ $\no$"), notify=warnings.append).html)
    assert json.loads(page.pre.get_text()) == {"a": "<é>"}
    assert page.img["src"] == "data:image/webp;base64,AA=="
    assert texts(page, "code") == ["x^", r"\no"]
    assert [line.split(":")[0] for line in warnings] == [f"my page.ipynb, cell {n}" for n in "233"]


def test_an_output_cannot_spoil_its_neighbours():
    outputs = [{"text/html": "<div hidden>"}, {}, {"text/plain": "1\r<b>\x1b[31m2"}]
    assert texts(soup(article(shown(*outputs)).html), ":not([hidden] *):is(pre)") == ["<b>2"]


@pytest.mark.parametrize("text", ["", "Short?", "W" * 200, "many words " * 40])
def test_a_preview_keeps_to_its_margins(text):
    card = Image.open(io.BytesIO(preview(text, text, text)))
    assert (card.format, card.size) == ("PNG", (1200, 630))
    assert len(card.crop((1140, 0, 1200, 630)).getcolors()) == 1
    assert len(card.crop((0, 590, 1200, 630)).getcolors()) == 1
    assert (len(card.crop((0, 150, 1200, 630)).getcolors(10**6)) > 1) == bool(text)
