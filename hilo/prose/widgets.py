"""The parts of a page that are neither sentences nor figures."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import urlencode

import pandas as pd
from IPython.display import HTML, display

from hilo.directives import ATTACHED_FILES
from hilo.prose.words import UNKNOWN
from hilo.rules import MARK, PLAIN, Rules
from hilo.spreadsheet import csv_text
from hilo.templates import templates_of

PLANNER = "your-table.html"
_TEMPLATES = templates_of("hilo.prose")


def render(template: str, **values: Any) -> str:
    return _TEMPLATES.get_template(template).render(**values)


def grid(cells: pd.DataFrame, corner: str = "", folded: str = "") -> str:
    """A table of text. `corner` heads its index, and a `folded` caption hides it behind a tap."""
    cells = cells.fillna(UNKNOWN)
    return render("grid.html", cells=cells, corner=corner, folded=folded, mark=MARK)


def attach(name: str, content: str | pd.DataFrame) -> None:
    """Have the site builder write a file beside the page. A frame is written as CSV."""
    text = content if isinstance(content, str) else csv_text(content, "%.2f")
    display(HTML(""), metadata={ATTACHED_FILES: {name: text}})


def planner_link(label: str = "What will tonight cost under your own rules?") -> str:
    """A button that opens the planner. Show it with `words.on_page_only`."""
    return render("planner.html", label=label, address=PLANNER)


def rule_cards(rule_sets: Mapping[str, Rules], players: int) -> str:
    """Links to the planner's card for each rule set, by label. Show them with `on_page_only`.

    The planner cannot play a user's own house rules, so rule sets that have any get no link.
    """
    links = {
        label: f"{planner_address(rules, players)}#card"
        for label, rules in rule_sets.items()
        if not rules.own_rules
    }
    return render("rule_cards.html", links=links)


def planner_address(rules: Rules, players: int) -> str:
    """The address at which the planner plays these rules, as docs/planner.md describes it."""
    query = {"rules": " ".join([rules.game, *rules.house_rules]), "players": str(players)}
    implied = PLAIN[rules.game].house(*rules.house_rules).settings
    for key, value in rules.settings.items():
        if value != implied[key]:
            query[key] = str(value).lower()  # the planner reads true, false and none
    return f"{PLANNER}?{urlencode(query)}"
