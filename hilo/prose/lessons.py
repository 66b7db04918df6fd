"""The pictures and lists with which the rules page teaches the games."""

from collections.abc import Iterable

import pandas as pd
from IPython.display import HTML

from hilo.explain import glossary, how_to_play
from hilo.prose.widgets import render
from hilo.rules import Rules


def scenes(laid_out: list[str], calls: pd.DataFrame) -> HTML:
    """Pictures of a game's opening, one for each call.

    laid_out: the cards that start the piles.
    calls: rows of a traced run's `calls`, with the name of each card turned under `turned`.
    """
    template = "one_pile.html" if len(laid_out) == 1 else "many_piles.html"
    return HTML(render(template, laid_out=laid_out, calls=list(calls.itertuples())))


def steps(rules: Rules) -> str:
    """How to play under these rules, as a numbered list."""
    return render("steps.html", steps=how_to_play(rules))


def definitions(terms: Iterable[str]) -> str:
    """The glossary's meaning of each term, with the anchor that other pages link to."""
    return render("definitions.html", terms={term: glossary()[term] for term in terms})
