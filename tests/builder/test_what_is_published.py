"""A page holds only what its author meant to publish."""

import base64
import json
import os
import shlex
from pathlib import Path
from urllib.parse import quote, quote_plus

import pandas as pd
import pytest
from building import (
    article,
    code,
    hrefs,
    png,
    save,
    shown,
    soup,
    texts,
    words,
)
from IPython.display import FileLinks
from nbformat.v4 import new_notebook, new_output

from hilo.site.model import Page
from hilo.site.notebooks.parameters import with_parameters
from hilo.site.notebooks.redact import redact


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


@pytest.mark.parametrize(
    ("tag", "published"),
    [("working", True), ("remove-cell", False), ("remove_input", False), ("remove-output", True)],
)
def test_the_values_of_hidden_parameters_are_hidden_too(tag, published):
    cells = [code("seat = []", "parameters", tag), code("seed = 1", "parameters")]
    values = {"seat": [{"name": "The newcomer"}], "seed": 2}
    given = with_parameters(new_notebook(cells=cells), values, Path("/data"))
    assert "The newcomer" in json.dumps(given)
    assert ("The newcomer" in json.dumps(redact(given, Path(), Path("/data")))) == published


def test_paths_are_cut_short_and_nothing_else_is():
    kept = r"</code> <\/code> https://code.org/code /codes 1/code"
    cell = words(f"/code/é/runs\n/code/a.csv '{Path.home()}/b' {kept}")
    public = redact(new_notebook(cells=[cell]), Path("/code"), Path("/code/é"))
    assert public.cells[0].source == f"data/runs\n./a.csv '~/b' {kept}"


@pytest.mark.parametrize("folder", ["/code", "/srv/my é & co/notes"])
@pytest.mark.parametrize("before", ["", "0,", "a;", "a|", "\t", "\r", "\x1b[31m", r"a\n", "→", "-"])
def test_a_folder_is_cut_short_wherever_it_stands(folder, before):
    for spelled in [folder, quote(folder), json.dumps(folder)[1:-1], folder.replace("/", r"\/")]:
        text = f"{before}{spelled}/a.csv,{spelled}\x1b[0m"
        cell = shown({"text/plain": text, "application/json": {text: [text]}})
        public = redact(new_notebook(cells=[cell]), Path(folder), Path("/data"))
        short = f"{before}./a.csv,.\x1b[0m"
        assert public.cells[0].outputs[0].data == {
            "text/plain": short,
            "application/json": {short: [short]},
        }


def printed(text, folder):
    """The text as it is published, if a notebook in `folder` prints it."""
    public = redact(new_notebook(cells=[shown({"text/plain": text})]), Path(folder), Path("/data"))
    return public.cells[0].outputs[0].data["text/plain"]


@pytest.mark.parametrize(
    "spell",
    [
        ascii,
        quote_plus,
        shlex.quote,
        lambda path: quote(path, safe=""),
        lambda path: repr(os.fsencode(path)),
        lambda path: repr(f'"{path}"'),
        lambda path: json.dumps(json.dumps(path)),
        lambda path: path.replace(" ", r"\ "),
    ],
)
def test_a_folder_is_cut_short_however_it_is_escaped(spell):
    folder = "/srv/the host's café/notes"
    assert printed(spell(folder), folder).strip("b'\"\\") == "."  # apart from its quotes


def test_a_folder_that_pandas_cut_off_is_removed():
    folder = "/mnt/c/Users/the host/Documents/card games/friday night"
    table = pd.DataFrame({"file": [f"{folder}/a.csv"]})
    assert printed(repr(table), folder).split() == ["file", "0", "..."]
    assert "<td>...</td>" in printed(table._repr_html_(), folder)
    assert printed("See /mnt/c/...", folder) == "See /mnt/c/..."


def test_a_folder_is_cut_short_under_the_name_of_a_link_to_it(tmp_path, monkeypatch):
    real, link = tmp_path / "real", tmp_path / "link"
    real.mkdir()
    link.symlink_to(real)
    assert printed(f"{real}/a {link}/b", link) == "./a ./b"
    monkeypatch.chdir(link)
    monkeypatch.setenv("PWD", str(link))
    assert printed(f"{real}/a {link}/b", ".") == "./a ./b"


def test_a_deep_folder_is_cut_short_even_within_a_word():
    cell = words("Saved to/srv/me/notes, and not to /srv/me/notes-2")
    public = redact(new_notebook(cells=[cell]), Path("/srv/me/notes"), Path("/data"))
    assert public.cells[0].source == "Saved to., and not to /srv/me/notes-2"


def test_no_link_is_dead_and_no_private_file_travels(tmp_path):
    folder, warnings = tmp_path / "notes", []
    rules = Page("rules", save(folder / "10-rules.ipynb"), attachments=("ranking.csv",))
    save(folder / "other.ipynb")
    (folder / "my scores.csv").write_text("a,1")
    (tmp_path / "private.txt").write_text("private")
    (folder / "linked.txt").symlink_to(tmp_path / "private.txt")
    alive = ["10-rules.ipynb#r6", "ranking.csv", "claims.html?players=7", "my%20scores.csv"]
    dead = ["other.ipynb", "../private.txt", "linked.txt", "../docs/lost.md", "x" * 300, "%00"]
    links = words(" ".join(f"[link]({target})" for target in alive + dead))
    made = article(links, path=folder / "page.ipynb", notify=warnings.append, pages=[rules])
    *within, scores = hrefs(soup(made.html), "p a")
    assert within == ["rules.html#r6", "ranking.csv", "claims.html?players=7"]
    assert base64.b64decode(scores.partition(",")[2]) == b"a,1"
    assert hrefs(soup(made.working_html), "p a") == [*(f"../{link}" for link in within), scores]
    assert made.html.count("link<") + made.html.count("link ") == len(alive + dead)
    assert len(warnings) == len(dead) + 1
    assert "a copy of my scores.csv" in warnings[0]
    framed = article(words('<iframe src="my scores.csv">'), path=folder / "a.ipynb", notify=print)
    assert soup(framed.html).iframe["src"] == scores


@pytest.fixture
def notebook(tmp_path):
    """In a hidden folder, among files that may be published and files that may not."""
    folder = tmp_path / ".notes"
    save(folder / "other.ipynb")
    for name in [".env", ".git/config", ".cache/a.png", "night.csv", "helpers.py", "a.png"]:
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text("content")
    for copy in ["night.py", "night.pct.py", "Night.Rmd", "night.ipynb.bak", "other.md"]:
        (folder / copy).write_text("content")
    for copy in ["night.py~", "night.py.bak", "night.zip"]:
        (folder / copy).write_text("content")
    (folder / "paired.py").write_text('# %% tags=["remove-cell"]')
    (folder / "exported.py").write_text("# In[ ]:")
    (folder / "night.md").symlink_to(folder / "helpers.py")
    for link in ["settings.txt", "settings.png"]:
        (folder / link).symlink_to(folder / ".env")
    (folder / ".scores").symlink_to(folder / "night.csv")
    with (folder / "huge.png").open("wb") as huge:
        huge.truncate(10_000_001)
    return save(folder / "night.ipynb")


@pytest.mark.parametrize(
    ("markdown", "names", "carried"),
    [
        ("[link]({})", ["night.csv", "helpers.py", "a.png"], True),
        ("[link]({})", [".env", ".git/config", "settings.txt", "huge.png"], False),
        ("[link]({})", ["night.py", "night.pct.py", "Night.Rmd", "night.ipynb.bak"], False),
        ("[link]({})", ["other.md", ".scores"], False),
        ("[link]({})", ["night.py~", "night.py.bak", "night.zip", "night.md"], False),
        ("[link]({})", ["paired.py", "exported.py"], False),
        ('<embed src="{}">', ["night.csv"], True),
        ('<object data="{}"></object>', ["night.csv"], True),
        ('<embed src="{}">', [".env", "night.py"], False),
        ("![picture]({})", ["a.png", "./a.png"], True),
        ("![picture]({}?raw=true)", ["a.png"], True),
        ("![picture]({})", [".cache/a.png", "settings.png", "huge.png", "night.py"], False),
    ],
)
def test_each_file_is_named_whether_it_is_carried_or_not(notebook, markdown, names, carried):
    for name in names:
        told = []
        made = article(words(markdown.format(name)), path=notebook, notify=told.append)
        assert ("base64" in made.html) == ("base64" in made.working_html) == carried, name
        assert len(told) == 1
        assert name in told[0]
        assert ("left out" in told[0]) != carried


def test_a_link_that_code_wrote_carries_no_file(notebook, monkeypatch):
    monkeypatch.chdir(notebook.parent)
    listing = {"text/html": FileLinks(".")._repr_html_()}
    frame = {"text/html": '<iframe src="night.csv"></iframe>'}
    told = []
    made = article(
        shown(listing, frame, {"text/markdown": "[a](a.png)"}), path=notebook, notify=told.append
    )
    assert "base64" not in made.html + made.working_html
    assert hrefs(soup(made.html), "a:not(.anchor)") == ["night.html"]
    assert any("night.csv" in line for line in told)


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
    page = soup(article(cell, path=tmp_path / "below/page.ipynb", notify=warnings.append).html)
    assert [image["src"] for image in page("img")] == [f"data:image/png;base64,{encoded}"] * 4
    assert texts(page, "p a") == ["far"]
    assert len(warnings) == 3
    assert "a copy of ../a b.png" in warnings[0]
