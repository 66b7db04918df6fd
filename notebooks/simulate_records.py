"""Makes the example records of notebooks 02c and 02d: `python notebooks/simulate_records.py`.

The friends of 02d get their habits from simulated-habits.csv. That notebook explains them.
"""

import random
from pathlib import Path

import numpy as np
import pandas as pd

import hilo

HERE = Path(__file__).parent
TITLE = '"Simulated games: hilo dealt and played these, and no real person took part."'
RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]


def simulated_record(
    rules: hilo.Rules, table: list[hilo.Player], games: int, seed: int
) -> pd.DataFrame:
    """Some games with all 13 ranks, written down as the people at the table would."""
    deck = RANKS * rules.suits * rules.decks + ["Joker"] * rules.jokers
    shuffler = random.Random(seed)
    deals = [shuffler.sample(deck, len(deck)) for _ in range(games)]
    run = hilo.simulate(rules, table, deals=map(" ".join, deals), seed=seed, trace=True)

    rows = []
    for game, calls in run.calls.groupby("game"):
        deal, written = deals[game], 0
        for call in calls.itertuples():
            position = len(deal) - call.cards_left - 1
            if position > written:  # the cards in between started piles
                rows.append([game + 1, "", "", "", " ".join(deal[written:position])])
            word = "same" if call.same else "higher" if call.higher else "lower"
            rows.append([game + 1, table[call.seat - 1].name, call.pile, word, deal[position]])
            written = position + 1
    return pd.DataFrame(rows, columns=["game", "player", "pile", "call", "card"])


def friend(player: str, care: float, memory: float, caution: float, slips: float) -> hilo.Player:
    """Someone with these habits, for Beat the Deck with no house rules."""

    def call(view: hilo.View) -> tuple[np.ndarray, ...]:
        blind = np.stack([14 - view.tops, view.tops - 2]) / 13
        true = np.stack([view.above, view.below]) / np.maximum(view.unseen.sum(axis=(0, 1)), 1)
        appeal = blind + memory * (true - blind) - caution * view.lengths
        higher, lower = care * appeal + view.random.gumbel(size=appeal.shape)
        return higher, lower

    return hilo.Player.like(hilo.Player(player, call), player, slips=slips)


def examples() -> dict[str, str]:
    """The text of each example, by the name of its file."""
    three = [
        hilo.Player.like("counter", "The host"),
        hilo.Player.like("casual", "The regular"),
        hilo.Player.like("casual", "The newcomer", slips=0.2),
    ]
    planted = pd.read_csv(HERE / "simulated-habits.csv")
    five = [friend(**habits) for habits in planted.to_dict("records")]
    records = {
        "simulated-games.csv": simulated_record(hilo.BEAT_THE_DECK, three, games=6, seed=1),
        "simulated-friends.csv": simulated_record(hilo.BEAT_THE_DECK, five, games=15, seed=1),
    }
    return {
        name: TITLE + "\n" + record.to_csv(index=False, lineterminator="\n")
        for name, record in records.items()
    }


if __name__ == "__main__":
    for name, text in examples().items():
        (HERE / name).write_text(text, encoding="utf-8", newline="\n")
