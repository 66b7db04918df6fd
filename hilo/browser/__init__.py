"""The two pages that play in the browser: the planner, and the companion for a real game.

`data` is all that Python hands them, `templates` has their markup, and `js` their modules.
"""

import base64
import json
import zlib
from functools import partial
from pathlib import Path
from typing import Any

from hilo.browser.data import planner_data, shared_data
from hilo.explain import glossary
from hilo.site.model import Article, Page
from hilo.study import Study

_MODULES = Path(__file__).parent / "js"


def planner_and_companion(study: Study) -> list[Page]:
    return [
        Page("your-table", partial(_planner, study), "Your table"),
        Page("at-the-table", partial(_companion, study), "Keep score"),
    ]


def _planner(study: Study, cache: Path) -> Article:
    question = "What will tonight cost us?"
    gist = "Pick your rules, your players and a limit, and see what the evening is likely to cost."
    data = shared_data(study) | planner_data(study, cache)
    return Article(question, gist, _html("planner", question, data))


def _companion(study: Study, _cache: Path) -> Article:
    question = "Whose turn is it?"
    gist = "Tap in the cards as you play, for the turn, the sips, the odds and a scorecard."
    return Article(question, gist, _html("companion", question, shared_data(study)))


def _html(name: str, question: str, data: dict[str, Any]) -> str:
    from hilo.templates import templates_of  # only a build needs to load Jinja

    template = templates_of("hilo.browser").get_template(f"{name}.html")
    packed = _packed({"data": data, "modules": _modules(name)})
    return template.render(name=name, question=question, data=data, terms=glossary(), packed=packed)


def _packed(contents: dict[str, Any]) -> str:
    """Compressed JSON, which base.html unpacks. It leaves the page room for a large study."""
    text = json.dumps(contents, ensure_ascii=False, separators=(",", ":"))
    return base64.b64encode(zlib.compress(text.encode(), level=9)).decode()


def _modules(name: str) -> dict[str, str]:
    """The code of each module of a page, by the name under which it is imported."""
    return {
        f"#{folder}/{module.name}": module.read_text(encoding="utf-8")
        for folder in ("engine", "shared", name)
        for module in sorted((_MODULES / folder).glob("*.js"))
    }
