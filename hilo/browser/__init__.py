"""The two pages that play in the browser: the planner, and the companion for a real game.

`data` is all that Python hands them, `templates` has their markup, and `js` their modules.
"""

import re
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import quote

from hilo.browser.data import page_data, ranking
from hilo.explain import glossary
from hilo.site.model import Article, Page
from hilo.study import Study

_HERE = Path(__file__).parent
_JSDOC = re.compile(r"/\*\*.*?\*/\s*", re.DOTALL)  # only the type checker reads it


def pages(study: Study) -> list[Page]:
    return [
        Page("your-table", partial(_planner, study), "Your table"),
        Page("at-the-table", partial(_companion, study), "Play"),
    ]


def _planner(study: Study, runs: Path) -> Article:
    question = "What will tonight cost us?"
    gist = "Pick your rules, your players and a limit, and see what the evening is likely to cost."
    data = page_data(study) | {"ranking": ranking(study, runs)}
    return Article(question, gist, _html("planner", question, data))


def _companion(study: Study, _: Path) -> Article:
    question = "Whose turn is it?"
    gist = "Tap in the cards as you play, for the turn, the sips, the odds and a scorecard."
    return Article(question, gist, _html("companion", question, page_data(study)))


def _html(name: str, question: str, data: dict[str, Any]) -> str:
    from hilo.templates import templates_of  # only a build needs to load Jinja

    templates = templates_of("hilo.browser")
    templates.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return templates.get_template(f"{name}.html").render(
        name=name, question=question, data=data, terms=glossary(), imports=_imports(name)
    )


def _imports(name: str) -> dict[str, str]:
    """A page opened from disk cannot import a file, so each module's address holds its text."""
    return {
        f"#{folder}/{module.name}": _as_address(module)
        for folder in ("engine", "shared", name)
        for module in sorted((_HERE / "js" / folder).glob("*.js"))
    }


def _as_address(module: Path) -> str:
    code = _JSDOC.sub("", module.read_text(encoding="utf-8"))
    return "data:text/javascript," + quote(code, safe=" !$()*+,/:;=?@[]`{|}")
