"""The parts of a page that are neither sentences nor figures. Each gives HTML, for `words.say`."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

import jinja2
import pandas as pd
from IPython.display import HTML, display

from hilo.explain import how_to_play
from hilo.page import words
from hilo.rules import GAMES, HOUSE_RULES, MARK, PLAIN, rulebook
from hilo.spreadsheet import csv_text, csv_uri
from hilo.study import Study

_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("hilo.page"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def grid(cells: pd.DataFrame, corner: str = "", folded: str = "") -> str:
    """Rows and columns of text, behind a tap if they have a `folded` caption."""
    return _render("grid.html", cells=cells, corner=corner, folded=folded, mark=MARK)


def attach(name: str, text: str) -> None:
    """Ask for a file beside the page."""
    display(HTML(""), metadata={"hilo-files": {name: text}})


def ranking_csv(ranking: pd.DataFrame) -> str:
    """A result of `hilo.brutality`, with the study's own rule sets marked in a column."""
    names = ranking.variant.str.removeprefix(MARK)
    rows = ranking[["variant", "sips", "low", "high", "tier"]]
    return csv_text(rows.assign(variant=names, yours=names != ranking.variant), "%.2f")


def download(name: str, csv: str, label: str) -> str:
    return f'<p class="hilo"><a download="{name}" href="{csv_uri(csv)}">{label}</a></p>'


def size_chooser(study: Study, sizes: Iterable[int]) -> str:
    """Lets the reader choose a table's size. It brings the script that all choices need."""
    return _render("size.html", study=study, sizes=list(sizes))


def for_each_size(study: Study, sizes: Iterable[int], block: Callable[[int], Any]) -> str:
    """`block(size)` for every size, of which the reader sees the chosen one. It may be a chart."""
    blocks = {size: block(size) for size in sizes}
    as_html = {
        size: words.paragraph(made) if isinstance(made, str) else made._repr_html_()
        for size, made in blocks.items()
    }
    return _render("sizes.html", blocks=as_html, default=study.players)


def rules_chooser(
    study: Study, told: Mapping[tuple[str, int], str], sips: Any = None, card: bool = True
) -> str:
    """Lets the reader tick their rules, and gives what is `told` of them.

    told: a paragraph for each rule set's name and table size.
    sips: a Series under the same keys, if the rules should be shown among the others.
    card: whether to give the rules as a card to print.
    """
    default = next(iter(study.own), next(iter(PLAIN.values())).name)
    choices = {
        name: {
            # What the address holds: a study's own by name, and the others as they are ticked.
            "key": name if name in study.own else " ".join([rules.game, *rules.house_rules]),
            "name": name,
            "card": how_to_play(rules) if card else [],
            "told": {},
            "sips": {},
        }
        for name, rules in study.rule_sets.items()
    }
    for field, found in [("told", told), ("sips", {} if sips is None else sips.round(1))]:
        for (name, size), value in found.items():
            choices[name][field][int(size)] = value  # type: ignore[index]
    return _render(
        "rules.html",
        study=study,
        sizes=sorted({size for _, size in told}),
        games=GAMES,
        house={game: {name: HOUSE_RULES[name] for name in rulebook(game)} for game in GAMES},
        choices=list(choices.values()),
        default=choices[default],
    )


def _render(template: str, **values: Any) -> str:
    return _TEMPLATES.get_template(template).render(**values)
