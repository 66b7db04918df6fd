"""Computed numbers and winners, as the words and blocks of a page.

An estimate is any that hilo returns, as for `measures.sign`. All text is HTML.
"""

import html
import math
from collections.abc import Iterable, Mapping
from typing import Any

import pandas as pd
from IPython.display import HTML, display

import hilo
from hilo.directives import PAGE_HTML
from hilo.explain.card import listed
from hilo.measures import sign
from hilo.measures.decisions import FAIR
from hilo.measures.estimates import read_estimate, read_estimates
from hilo.rounding import counted, decimals, figure, roughly, rounded
from hilo.rules import MARK
from hilo.study import Study

UNKNOWN = "–"
WITHDRAWN = "withdrawn"  # the HTML class of a finding that no longer holds

# Blocks


def say(*parts: object) -> None:
    """Show a paragraph, or a block that one of the functions below has made."""
    display(HTML(f'<div class="tex2jax_ignore mathjax_ignore">{paragraph(*parts)}</div>'))


def finding(*sentences: object, only_if: object) -> None:
    """Show a paragraph that is true only while `only_if` is.

    Otherwise the page leaves it out, and the notebook says that it no longer holds.
    """
    if only_if:
        say(*sentences)
    else:
        struck_out = f"<s>{' '.join(map(str, sentences))}</s>"
        notice = (
            f'<p class="{WITHDRAWN}">With these numbers, this no longer holds: {struck_out}</p>'
        )
        display(HTML(notice), metadata={PAGE_HTML: ""})


def on_page_only(block: str) -> None:
    """Show something that would not work in Jupyter, such as a link to the planner."""
    display(HTML(""), metadata={PAGE_HTML: block})


def paragraph(*parts: object) -> str:
    """Empty parts are left out, so a sentence may depend on a condition."""
    text = " ".join(str(part) for part in parts if part)
    return text if not text or text.startswith(("<div", "<ul", "<p>")) else f"<p>{text}</p>"


def answer(gist: str, *sentences: object) -> str:
    """The page's answer. Its first sentence also stands alone, on the front page."""
    words = paragraph(f'<span class="gist">{gist}</span>', *sentences)
    return f'<div class="hilo answer">{words}</div>'


def aside(*sentences: object) -> str:
    return f'<div class="hilo aside">{paragraph(*sentences)}</div>'


def bullets(items: Iterable[str]) -> str:
    return f"<ul>{''.join(f'<li>{item}</li>' for item in items if item)}</ul>"


def colophon(study: Study, *keys: str) -> str:
    told = [f"{key.replace('_', ' ')} {getattr(study, key):,.10g}" for key in keys]
    return aside(
        f"Made with hilo {hilo.__version__}, from seed {study.seed}: {', '.join(told)}.",
        "A line through a dot, a band round a curve and a ± are 95% intervals. They show how far "
        "the simulation may be off, and not how much one night varies.",
        f"{MARK}marks your own rules." if study.own else "",
    )


# Names


def own(text: str) -> str:
    """Something that a user wrote. It stays text, and holds none of the glossary's terms."""
    return f'<bdi class="own">{html.escape(text)}</bdi>'


def name(label: object) -> str:
    """The name of a rule set, which may be the study's own."""
    return own(str(label)) if MARK in str(label) else html.escape(str(label))


# Numbers


def amount(estimate: Any, scale: float = 1, percent: bool = False) -> str:
    """The value, to no more digits than its interval supports."""
    value, low, high = read_estimate(estimate) * scale
    return UNKNOWN if math.isnan(value) else figure(value, abs(high - low) / 2, percent)


def percent(estimate: Any) -> str:
    return amount(estimate, percent=True)


def column(estimates: pd.DataFrame, *, percent: bool = False) -> pd.Series:
    """The values of many rows, all with the same number of decimals."""
    scaled = read_estimates(estimates) * (100 if percent else 1)
    values, low, high = (pd.Series(row, estimates.index) for row in scaled)
    places = decimals(values.abs().fillna(0).max(), (high - low).max() / 2, percent)
    written = values.map(lambda v: rounded(v, places) + "%" * percent, na_action="ignore")
    return written.where(values.notna(), UNKNOWN)


def chance(share: float, noun: str = "game", plural: str = "games") -> str:
    """As in "1 game in 20"."""
    if not 0 < share < 1:
        return f"{'all' if share == 1 else 'none'} of the {plural} here"
    if share < 0.3:
        return f"1 {noun} in {roughly(1 / share)}"
    return f"{round(100 * share)} {plural} in 100" if share < 0.995 else f"nearly every {noun}"


def duration(calls: float, study: Study) -> str:
    """How long so many calls take, at the pace that the study assumes."""
    seconds = calls * study.seconds_per_call
    if seconds < 90:
        return counted(round(seconds), "second")
    return counted(round(seconds / 60, 1 if seconds < 600 else None), "minute")


def evening(study: Study) -> str:
    return f"an evening of {counted(study.calls, 'call')} (about {duration(study.calls, study)})"


def places(row: Any) -> str:
    """A rank as the range that the intervals allow."""
    return "–".join(map(str, dict.fromkeys([int(row.rank_low), int(row.rank_high)])))


# Comparisons


def by_sign(change: Any, up: str, down: str, unclear: str = "makes no clear difference") -> str:
    """The phrase that fits, with the size of the change in place of any `{}`."""
    direction = sign(change)
    return [unclear, up, down][direction].replace("{}", amount(change, direction))


def first(ranking: pd.DataFrame) -> str:
    """Whichever may be first in a ranking, whose index holds the names."""
    return _one_of(ranking[ranking.rank_low == 1])


def last(ranking: pd.DataFrame) -> str:
    return _one_of(ranking[ranking.rank_high == ranking.rank_high.max()], lowest_first=True)


def _one_of(rows: pd.DataFrame, lowest_first: bool = False) -> str:
    """The leading row, with its rivals. Those with the very same results are no rivals.

    Nor is a row that may be anywhere only because it has no interval, unless none has.
    """
    found = pd.DataFrame(read_estimates(rows).T).round(9)
    bounded = found.notna().all(axis=1)
    is_end = found.index == (len(found) - 1 if lowest_first else 0)
    distinct = rows.index[~found.duplicated() & (bounded | is_end | ~bounded.any())]
    named = [f"<b>{name(label)}</b>" for label in distinct]
    leader, *rivals = named[::-1] if lowest_first else named
    if not rivals:
        return leader
    others = rivals[0] if len(rivals) == 1 else f"one of {len(rivals)} others"
    return f"{leader} or {others} (too close to call)"


def standing(ranking: pd.DataFrame, label: str) -> str:
    row = ranking.loc[label]
    return (
        f"an evening costs {amount(row)} sips each. Among the rulebooks' rule sets, played by the "
        f"book, that ranks {places(row)} of {len(ranking)}, where 1 is the most brutal"
    )


def where_to_sit(bias: Any) -> str:
    """Advice from a row of `hilo.seat_bias`, to follow a comma."""
    if bias.verdict == FAIR or not bias.best:
        return "sit anywhere" if bias.verdict == FAIR else "no seat stands out"
    seats = f"seat {listed(bias.best, 'or')}" + " (the dealer's)" * (bias.best == [bias.players])
    saving = figure(bias.most - bias.least, (bias.high - bias.low) / 2 * bias.most)
    return f"take <b>{seats}</b>, which saves about {saving} sips a game against the worst"


def under_own(study: Study, phrases: Mapping[str, str]) -> str:
    """A sentence on each of the first few of a study's own rule sets, which says what they are."""

    def described(label: str) -> str:
        rules = study.own[label].name
        return name(label) + f" ({rules})" * (label != MARK + rules)

    return " ".join(f"Under {described(label)}, {phrases[label]}." for label in list(phrases)[:3])


def check(simulated: Any, exact: float) -> str:
    """A simulated chance beside the exact one."""
    value, low, high = read_estimate(simulated)
    if low <= exact <= high:
        outcome = "which agrees"
    elif 2 * low - value <= exact <= 2 * high - value:  # chance goes further 1 time in 10,000
        outcome = "which just misses it, as 1 such check in 20 will"
    else:
        outcome = "<b>which misses it by more than chance can explain, so distrust this page</b>"
    return f"exactly {exact:.2%}. The simulation gives {low:.2%} to {high:.2%}, {outcome}."
