"""The pictures and lists with which the rules page teaches the games."""

from collections.abc import Iterable

import pandas as pd
from IPython.display import HTML

from hilo.explain import glossary, how_to_play
from hilo.prose.widgets import render
from hilo.rules import Rules


def scenes(laid_out: list[str], calls: pd.DataFrame) -> HTML:
    """A game's opening, call by call. `calls` is traced, with each card's name under `turned`."""
    return HTML(render("scenes.html", laid_out=laid_out, calls=list(calls.itertuples())))


def steps(rules: Rules) -> str:
    return render("steps.html", steps=how_to_play(rules))


def definitions(terms: Iterable[str]) -> str:
    """Each term under the id that other pages link to."""
    return render("definitions.html", terms={term: glossary()[term] for term in terms})
