"""The front page's lists, tables and downloads.

A `ranking` is what `hilo.brutality` returns, indexed by name. `by_size` is many of them, one under
another, told apart by the columns `paying` and `players`.
"""

from collections.abc import Mapping, Sequence
from itertools import groupby

import pandas as pd

from hilo.prose import widgets, words
from hilo.rounding import counted
from hilo.rules import MARK
from hilo.study import Study

BY_SIZE_FILE = "ranking-by-size.csv"


def set_up(study: Study) -> str:
    """What was played, and what the ranking assumes."""
    sentences = [
        "A game that goes badly is over sooner, so we compare whole evenings of game after game.",
        f"We played {study.evenings:,} evenings under each rule set, with players who remember no",
        "cards.",
        f"We assume that a call takes {words.duration(1, study)}, and that a shot, which one",
        f"house rule hands out, is worth {counted(study.sips_per_shot, 'sip')}.",
    ]
    if study.own:
        sentences.append(f"Rule sets marked {MARK}are ranked as you wrote them.")
    if any(rules.own_rules for rules in study.own.values()):
        sentences.append(
            "Under a house rule of your own, “one sip a miss” caps the misses alone. Its gifts and "
            "its sips for everyone stay at full size."
        )
    return " ".join(sentences)


def winners_by_size(by_size: pd.DataFrame) -> str:
    """A list of the winners under one way of paying. Sizes with the same winner share a line."""
    rankings = {size: by_size[by_size.players == size] for size in by_size.players.unique()}
    lines = []
    for winner, group in groupby(rankings, key=lambda size: rankings[size].index[0]):
        sizes = list(group)
        line = f"For {_span(sizes)}, <b>{words.name(winner)}</b>."
        if close := [size for size in sizes if words.has_rivals(rankings[size])]:
            line += f" For {words.listed(close, 'or')}, its lead is too small to be sure of."
        lines.append(line)
    return words.bullets(lines)


def _span(sizes: Sequence[int]) -> str:
    if len(sizes) == 1:
        return counted(sizes[0], "player")
    joiner = "or" if len(sizes) == 2 else "to"
    return f"{sizes[0]} {joiner} {sizes[-1]} players"


def costs_by_size(by_size: pd.DataFrame, names: Sequence[str]) -> str:
    """For each way of paying, a folded table of what the winner and the named rule sets cost."""
    tables = []
    for paying, rankings in by_size.groupby("paying", sort=False):
        columns = {"The most brutal": rankings.drop_duplicates("players")}
        columns |= {name: rankings.loc[name] for name in names}
        cells = pd.DataFrame(
            {
                heading: rows.set_index("players").apply(words.amount, axis=1)
                for heading, rows in columns.items()
            }
        )
        tables.append(widgets.grid(cells, "Players", f"Sips each {paying.lower()}, at every size"))
    return "".join(tables)


def whole_ranking(book: pd.DataFrame, flat: pd.DataFrame) -> str:
    """A folded table of every rule set, by the book and with flat drinks."""
    columns = {
        "Rank": book.apply(words.places, axis=1),
        "Sips": book.sips.round(1),
        "Flat rank": flat.apply(words.places, axis=1),
        "Flat sips": flat.sips.round(1),
    }
    return widgets.grid(pd.DataFrame(columns, book.index), "Rule set", "The whole ranking")


def upsets(paying: str, winner: str, reranked: Mapping[str, pd.DataFrame]) -> str:
    """Which changes of assumption take first place from the winner, and who has it then."""
    kept, lost = [], []
    for change, ranking in reranked.items():
        if winner in ranking.index[ranking.rank_low == 1]:
            kept.append(f"if {change}")
        else:
            lost.append(f"If {change}, first place goes to {words.first(ranking)}.")
    if not kept:
        return words.paragraph(f"<b>{paying}</b>, the winner changes.") + words.bullets(lost)
    stays = f"<b>{paying}</b>, no rule set clearly overtakes the winner {words.listed(kept, 'or')}."
    return words.paragraph(stays) + words.bullets(lost)


def attach_files(by_size: pd.DataFrame, study: Study) -> None:
    """Attach the ranking as CSV, for the study's size and for every size, and link to both."""
    rows = pd.concat(_csv_rows(rankings, study) for _, rankings in by_size.groupby("players"))
    widgets.attach("ranking.csv", rows[rows.players == study.players])
    widgets.attach(BY_SIZE_FILE, rows)
    words.on_page_only(
        words.paragraph(
            'Download <a href="ranking.csv" download>this ranking</a>, or',
            f'<a href="{BY_SIZE_FILE}" download>the ranking for every size of table</a>, as CSV.',
        )
    )


def _csv_rows(rankings: pd.DataFrame, study: Study) -> pd.DataFrame:
    """Both rankings for one size of table side by side, as docs/publishing.md describes them."""
    rankings = rankings.rename(columns={"rank_low": "rank from", "rank_high": "rank to"})
    book, flat = (ranking for _, ranking in rankings.groupby("paying", sort=False))
    book = book.assign(yours=book.index.isin(study.own))
    book = book[["sips", "low", "high", "tier", "yours", "players", "rank from", "rank to"]]
    flat = flat[["sips", "low", "high", "rank from", "rank to"]].add_suffix(" at one sip a miss")
    return book.join(flat).rename(lambda name: name.removeprefix(MARK)).reset_index()
