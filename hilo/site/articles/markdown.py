"""Jupyter's markdown as HTML. Its mathematics becomes MathML, which needs no script."""

import re
from html import escape, unescape
from typing import Any
from xml.etree.ElementTree import tostring

from latex2mathml.converter import convert_to_element
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath

from hilo.site.model import Notify

# latex2mathml knows only align* among the environments of several lines.
_MULTILINE = re.compile(r"(\\begin|\\end)\{(?:align|aligned|eqnarray|gather|gathered)\*?\}")
# A table's header, the line of dashes under it, and its other rows.
_TABLE = re.compile(r"^.*\|.*\n(?P<dashes>(?=.*\|)(?=.*-)[-:| \t\r]+)$(?:\n.*\|.*)*", re.MULTILINE)
_FORMULA = re.compile(
    r"""
    (?<![\\\dA-Z]) \$+  # not a currency's sign, as in "5$" or "US$",
    (?! [\d)][^$]*\s\$ )  # or in "$5" or "($)", where the next dollar sign follows a space
    [^$]+ \$+ (?!\d)
    | \\\\\( .+? \\\\\)  # Jupyter also takes \\(x\\)
    """,
    re.VERBOSE,
)
_HIDDEN_BAR = "\ufdd0"  # a Unicode noncharacter, which no text contains


def markdown_html(source: str, notify: Notify) -> str:
    source = _TABLE.sub(_hide_bars_in_formulas, source)
    return MarkdownWithMath(_Renderer(notify)).render(source).replace(_HIDDEN_BAR, "|")


def _hide_bars_in_formulas(table: re.Match[str]) -> str:
    """The parser splits a row at each "|" before it looks for formulas, such as $|x|$.

    A row that already has the right number of cells is left alone, as "| Cost ($) | Tip ($) |" is.
    """
    columns = _count_cells(table["dashes"])
    return "\n".join(
        _FORMULA.sub(_hide_bars, row) if _count_cells(row) > columns else row
        for row in table[0].split("\n")
    )


def _count_cells(row: str) -> int:
    return row.strip().removeprefix("|").removesuffix("|").count("|") + 1


def _hide_bars(formula: re.Match[str]) -> str:
    return formula[0].replace("|", _HIDDEN_BAR)


class _Renderer(IPythonRenderer):
    def __init__(self, notify: Notify) -> None:
        super().__init__(escape=False, exclude_anchor_links=True)
        self._notify = notify

    def image(self, *arguments: Any, **options: Any) -> str:
        """Skip nbconvert's embedding, since `local_files` embeds every `img` in one way."""
        return super(IPythonRenderer, self).image(*arguments, **options)

    def inline_math(self, body: str) -> str:
        is_two_prices = body[0].isdigit() and body[-1].isspace()  # as in "$5 or $10"
        return escape(f"${body}$") if is_two_prices else self._mathml(body, "inline")

    def block_math(self, body: str) -> str:
        return self._mathml(body, "block")

    def latex_environment(self, name: str, body: str) -> str:
        return self._mathml(rf"\begin{{{name}}}{body}\end{{{name}}}", "block")

    def _mathml(self, latex: str, display: str) -> str:
        latex = latex.replace(_HIDDEN_BAR, "|")
        supported = _MULTILINE.sub(r"\1{align*}", latex)
        try:
            math = convert_to_element(supported, display=display)
        except Exception:  # latex2mathml's errors have no common base
            return self._as_typed(latex)
        has_unknown_command = any(re.match(r"\\\w", text) for text in math.itertext())
        if has_unknown_command:
            return self._as_typed(latex)
        for element in math.iter():  # its text holds entities, which `tostring` would escape again
            element.text = unescape(element.text or "")
        return tostring(math, "unicode", method="html")

    def _as_typed(self, latex: str) -> str:
        self._notify(f"The formula {latex.strip()} cannot be drawn, so it is shown as typed.")
        return f"<code>{escape(latex)}</code>"
