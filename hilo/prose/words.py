"""Computed numbers and winners, as the sentences of a page.

An `estimate` is any that hilo returns: a value with `low` and `high`. A `ranking` is a frame of
them with `rank_low` and `rank_high`, highest first and indexed by name. All text is HTML.
"""

import html
import math
from collections.abc import Iterable, Mapping
from typing import Any

import pandas as pd
from IPython.display import HTML, display

import hilo
from hilo.directives import PAGE_HTML
from hilo.explain.card import listed as listed  # the notebooks use it as words.listed
from hilo.measures import sign
from hilo.measures.estimates import read_estimate, read_estimates
from hilo.rounding import counted, decimals, figure, roughly, rounded
from hilo.rules import MARK
from hilo.study import Study

UNKNOWN = "–"
WITHDRAWN = "withdrawn"  # the HTML class of a finding that no longer holds
MOST_OWN = 3  # how many of a study's own rule sets get a sentence each

# Showing


def say(*parts: object) -> None:
    """Show a paragraph, or a block that another function has made."""
    # The classes stop Jupyter from reading a name with dollar signs as a formula.
    display(HTML(f'<div class="tex2jax_ignore mathjax_ignore">{paragraph(*parts)}</div>'))


def finding(*sentences: object, only_if: object) -> None:
    """Show a paragraph that is true only while `only_if` is.

    Otherwise the page leaves it out, and the notebook says that it no longer holds.
    """
    if only_if:
        say(*sentences)
        return
    struck_out = f"<s>{_joined(sentences)}</s>"
    notice = (
        f'<p class="{WITHDRAWN} tex2jax_ignore mathjax_ignore">'
        f"With these numbers, this no longer holds: {struck_out}</p>"
    )
    display(HTML(notice), metadata={PAGE_HTML: ""})


def on_page_only(block: str) -> None:
    """Show something that would not work in Jupyter, such as a link to the planner."""
    display(HTML(""), metadata={PAGE_HTML: block})


# Blocks


def paragraph(*parts: object) -> str:
    """The parts as one paragraph, without any that are empty. A ready-made block stays as it is."""
    text = _joined(parts)
    if not text or text.startswith(("<div", "<ul", "<p>")):
        return text
    return f"<p>{text}</p>"


def answer(gist: str, *sentences: object) -> str:
    """The page's answer. Its `gist` also stands alone, on the front page and in link previews."""
    text = paragraph(f'<span class="gist">{gist}</span>', *sentences)
    return f'<div class="hilo answer">{text}</div>'


def aside(*sentences: object) -> str:
    """A paragraph in small print."""
    return f'<div class="hilo aside">{paragraph(*sentences)}</div>'


def bullets(items: Iterable[str]) -> str:
    """A list of the items that are not empty, or nothing if there are none."""
    lines = "".join(f"<li>{item}</li>" for item in items if item)
    return f"<ul>{lines}</ul>" if lines else ""


def colophon(study: Study, *keys: str) -> str:
    """The small print that ends a page: the version, the seed and these keys of the study."""
    values = [f"{key.replace('_', ' ')} {getattr(study, key):,.10g}" for key in keys]
    return aside(
        f"Made with hilo {hilo.__version__}, from seed {study.seed}: {', '.join(values)}.",
        "Some side figures rest on fewer games or evenings, and their intervals are wider for it.",
        "A line through a dot, a band round a curve and a ± are 95% intervals. They show how far "
        "the simulation may be off, and not how much one night varies.",
        f"{MARK}marks your own rules." if study.own else "",
    )


def _joined(parts: Iterable[object]) -> str:
    return " ".join(str(part) for part in parts if part)


# Names


def own(text: str) -> str:
    """Something that a user wrote. It is escaped, and the glossary leaves it alone."""
    return f'<bdi class="own">{html.escape(text)}</bdi>'


def name(label: object) -> str:
    """The name of a rule set, which may be one of the study's own."""
    text = str(label)
    return own(text) if MARK in text else html.escape(text)


# Numbers


def amount(estimate: Any, scale: float = 1, percent: bool = False) -> str:
    """The value, to no more digits than its interval supports."""
    value, low, high = read_estimate(estimate) * scale
    if math.isnan(value):
        return UNKNOWN
    return figure(value, abs(high - low) / 2, percent)


def percent(estimate: Any) -> str:
    return amount(estimate, percent=True)


def column(estimates: pd.DataFrame, *, percent: bool = False) -> pd.Series:
    """The values of many rows, with the same decimals. One too small for those keeps its own."""
    scale, unit = (100, "%") if percent else (1, "")
    values, low, high = (
        pd.Series(numbers * scale, estimates.index) for numbers in read_estimates(estimates)
    )
    margins = (high - low) / 2
    shared_places = decimals(values.abs().fillna(0).max(), margins.max(), percent)

    def written(value: float, margin: float) -> str:
        if math.isnan(value):
            return UNKNOWN
        is_too_small = 0 < abs(value) < 10**-shared_places
        places = decimals(value, margin, percent) if is_too_small else shared_places
        return rounded(value, places) + unit

    return pd.Series(map(written, values, margins), estimates.index)


def chance(share: float, noun: str = "game", plural: str = "games") -> str:
    """A share in everyday words, such as "1 game in 20" or "53 games in 100"."""
    if share == 1:
        return f"all of the {plural} here"
    if not share > 0:  # it may also be NaN
        return f"none of the {plural} here"
    if share < 0.3:
        return f"1 {noun} in {roughly(1 / share)}"
    if share < 0.995:
        return f"{round(100 * share)} {plural} in 100"
    return f"nearly every {noun}"


def duration(calls: float, study: Study) -> str:
    """How long so many calls take, at the pace that the study assumes."""
    seconds = calls * study.seconds_per_call
    if seconds < 90:
        return counted(float(f"{seconds:.3g}"), "second")
    minutes = seconds / 60
    return counted(round(minutes, 1) if minutes < 10 else round(minutes), "minute")


def evening(study: Study) -> str:
    return f"an evening of {counted(study.calls, 'call')} (about {duration(study.calls, study)})"


def places(row: Any) -> str:
    """A rank as the range that the intervals allow, such as "3" or "13–15"."""
    best, worst = int(row.rank_low), int(row.rank_high)
    return str(best) if best == worst else f"{best}–{worst}"


# Comparisons


def by_sign(change: Any, up: str, down: str, unclear: str = "makes no clear difference") -> str:
    """The phrase that fits the change's sign, with its size in place of any `{}`."""
    direction = sign(change)
    phrase = {1: up, -1: down, 0: unclear}[direction]
    return phrase.replace("{}", amount(change, scale=direction))


def first(ranking: pd.DataFrame) -> str:
    """The name at the top of a ranking, and whether another may belong there."""
    return _with_rivals(_contenders(_may_be_first(ranking)))


def last(ranking: pd.DataFrame) -> str:
    """The name at the bottom of a ranking, and whether another may belong there."""
    return _with_rivals(_contenders(_may_be_last(ranking)))


def has_rivals(ranking: pd.DataFrame) -> bool:
    """Whether the top of a ranking is too close to call."""
    return len(_contenders(_may_be_first(ranking))) > 1


def _may_be_first(ranking: pd.DataFrame) -> pd.DataFrame:
    return _without_twins(ranking[ranking.rank_low == 1])


def _may_be_last(ranking: pd.DataFrame) -> pd.DataFrame:
    """The lowest comes first."""
    return _without_twins(ranking[ranking.rank_high == ranking.rank_high.max()]).iloc[::-1]


def _without_twins(rows: pd.DataFrame) -> pd.DataFrame:
    """Of rows with the very same results, keep the first, whose name is the simplest."""
    results = pd.DataFrame(read_estimates(rows).T).round(9)
    return rows[~results.duplicated().to_numpy()]


def _contenders(rows: pd.DataFrame) -> list[str]:
    """The names of the first row and its rivals.

    A row with no interval could have any rank, so it is a rival only where no row has one.
    """
    leader, *rivals = rows.index
    bounded = rows.index[rows.low.notna() & rows.high.notna()]
    if len(bounded):
        rivals = [rival for rival in rivals if rival in bounded]
    return [leader, *rivals]


def _with_rivals(contenders: list[str]) -> str:
    leader, *rivals = (f"<b>{name(each)}</b>" for each in contenders)
    if not rivals:
        return leader
    if len(rivals) == 1:
        return f"{leader} or {rivals[0]} (too close to call)"
    return f"{leader} (though several others are too close to call)"


def standing(ranking: pd.DataFrame, label: str) -> str:
    """What one rule set costs and where it ranks, as a phrase for `under_own`."""
    row = ranking.loc[label]
    return (
        f"an evening costs {amount(row)} sips each. Among the rulebooks' rule sets, played by the "
        f"book, that ranks {places(row)} of {len(ranking)}, where 1 is the most brutal"
    )


def under_own(study: Study, phrases: Mapping[str, str]) -> str:
    """A sentence on each of the first few of a study's own rule sets, from a phrase for each."""
    sentences = []
    for label in list(phrases)[:MOST_OWN]:
        described = name(label)
        full_name = study.own[label].name
        if label != MARK + full_name:
            described += f" ({html.escape(full_name)})"
        sentences.append(f"Under {described}, {phrases[label]}.")
    return " ".join(sentences)


def check(simulated: Any, exact: float) -> str:
    """A simulated chance beside the exact one, to end a sentence such as "The chance is"."""
    value, low, high = read_estimate(simulated)
    # Chance alone puts the exact value outside an interval twice as wide 1 time in 10,000.
    far_low, far_high = value - 2 * (value - low), value + 2 * (high - value)
    if low <= exact <= high:
        outcome = "which agrees"
    elif far_low <= exact <= far_high:
        outcome = "which just misses it, as 1 such check in 20 will"
    else:
        outcome = "<b>which misses it by more than chance can explain, so distrust this page</b>"
    return f"exactly {exact:.2%}. The simulation gives {low:.2%} to {high:.2%}, {outcome}."
