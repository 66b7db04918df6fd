"""One game of a traced run, pile by pile. It retells the run's tables, and applies no rule."""

from collections import Counter
from typing import NamedTuple

import numpy as np
import pandas as pd

from hilo.cards import face, full_deck, value_of
from hilo.rounding import counted
from hilo.rules import HIGHER
from hilo.runs.run import Run

SIDE_CAUSES = ["gift", "post", "shot"]  # of drinks that are not a pile's own


class PlayedCard(NamedTuple):
    face: str
    call: str = ""  # "higher", "lower" or "same", unless the card started its pile
    missed: bool = False
    caused_side_drinks: bool = False


class PlayedPile(NamedTuple):
    cards: list[PlayedCard]
    outcome: str  # such as "seat 2, drinks 5" or "left open"
    side_drinks: str = ""  # such as "seat 3 is given 1, everyone drinks 2"


class TracedGame:
    """The rows of one game. Side drinks are gifts, sips all round and shots."""

    def __init__(self, run: Run, number: int) -> None:
        self.rules = run.rules
        self.calls = run.calls[run.calls.game == number]
        self._piles = run.piles[run.piles.game == number]
        drinks = run.drinks[run.drinks.game == number]
        self._side_drinks = drinks[drinks.cause.isin(SIDE_CAUSES)]

    def piles(self) -> list[PlayedPile]:
        """The piles in the order that they ended, and then the open ones that were called on."""
        outcomes = [
            "cleared" if pile.ended == "cleared" else f"seat {pile.seat}, drinks {pile.sips:,}"
            for pile in self._piles.itertuples()
            if pile.ended != "open"
        ]
        calls_by_pile = self._calls_by_pile()
        piles = []
        for n, calls in enumerate(calls_by_pile):
            outcome = outcomes[n] if n < len(outcomes) else "left open"
            piles.append(PlayedPile(self._cards(calls), outcome, self.side_drinks(calls.call)))
        if len(outcomes) > len(piles):  # the deck's last card started a pile, with no call
            piles.append(PlayedPile([self._unseen_card(calls_by_pile)], outcomes[-1]))
        return piles

    def side_drinks(self, call_numbers: pd.Series | list[int]) -> str:
        """The side drinks of these calls, added up and in words. It is empty if there were none."""
        drinks = self._side_drinks[self._side_drinks.call.isin(call_numbers)]
        if drinks.empty:
            return ""
        gifts = drinks[drinks.cause == "gift"].groupby("seat").sips.sum()
        all_round = drinks[drinks.cause == "post"].groupby("seat").sips.sum()
        shots = drinks[drinks.cause == "shot"].groupby("seat").shots.sum()
        phrases = [f"seat {seat} is given {sips:,}" for seat, sips in gifts.items()]
        if not all_round.empty:
            phrases.append(f"everyone drinks {all_round.iloc[0]:,}")
        phrases += [f"seat {seat} takes {counted(n, 'shot')}" for seat, n in shots.items()]
        return ", ".join(phrases)

    def calls_in_words(self) -> pd.DataFrame:
        """The calls, for a spreadsheet."""
        calls = self.calls
        table = pd.DataFrame(
            {
                "Call": calls.call,
                "Seat": calls.seat,
                "Pile": calls.pile,
                "Top card": [face(self.rules, value) for value in calls.top],
                "Called": _call_words(calls),
                "Card turned": [face(self.rules, value) for value in calls.card],
                "Right": calls.right,
                "Cards in the pile": calls.length,
            }
        )
        if not self._side_drinks.empty:
            table["Other drinks"] = [self.side_drinks([call]) for call in calls.call]
        return table

    def _calls_by_pile(self) -> list[pd.DataFrame]:
        """The calls made on each pile, with the piles in the order of the run's `piles` table."""
        # A new pile reuses the number of the one it replaces. Its first call makes it 2 cards long.
        piles_so_far = (self.calls.length == 2).groupby(self.calls.pile).cumsum()
        piles = [calls for _, calls in self.calls.groupby([self.calls.pile, piles_so_far])]

        def order(calls: pd.DataFrame) -> tuple[bool, int]:
            left_open = self.rules.game != HIGHER and calls.right.iloc[-1]
            return left_open, calls.call.iloc[-1]

        return sorted(piles, key=order)

    def _cards(self, calls: pd.DataFrame) -> list[PlayedCard]:
        with_side_drinks = set(self._side_drinks.call)
        cards = [PlayedCard(face(self.rules, calls.top.iloc[0]))]
        for call, word in zip(calls.itertuples(), _call_words(calls), strict=True):
            card = PlayedCard(
                face(self.rules, call.card),
                call=word,
                missed=not call.right,
                caused_side_drinks=call.call in with_side_drinks,
            )
            cards.append(card)
        return cards

    def _unseen_card(self, calls_by_pile: list[pd.DataFrame]) -> PlayedCard:
        """The one card of the deck that no call turned, and that no call was made on."""
        first_cards = [calls.top.iloc[0] for calls in calls_by_pile]
        seen = Counter([*first_cards, *self.calls.card])
        (value,) = Counter(value_of(full_deck(self.rules)).tolist()) - seen
        return PlayedCard(face(self.rules, value))


def _call_words(calls: pd.DataFrame) -> list[str]:
    return np.select([calls.same, calls.higher], ["same", "higher"], "lower").tolist()
