"""A slow, obvious referee for one game at a time. It shares no logic with the engine.

Cards are (value, suit) pairs. A deck and a pile are lists: the deck's first card is next, and a
pile's last card is its top.
"""

from collections import Counter
from types import SimpleNamespace

import numpy as np

FACES = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
CALLS = ["higher", "lower"]
JOKER = (15, None)
KINDS = ["sips_miss", "sips_deck", "sips_post", "sips_gift"]


def whole_deck(rules):
    plain = [(v, s) for v in range(2, rules.ranks + 2) for s in range(rules.suits)]
    return plain * rules.decks + [JOKER] * rules.jokers


def faces(rules):
    """From the lowest card to the highest."""
    return ["A", *FACES[:-1]] if rules.aces_low else FACES


def written(rules, deck):
    return " ".join("*" if c == JOKER else faces(rules)[c[0] - 2] + "cdhs"[c[1]] for c in deck)


class Referee:
    def __init__(self, rules, table, calls=float("inf")):
        self.rules, self.table, self.calls_left = rules, table, calls
        self.seats = [Counter() for _ in table]
        self.pile_rows, self.call_rows, self.drink_rows = [], [], []
        self.seat = self.streak = self.misses = 0
        self.rights = [0] * len(table)

    # The players

    def is_right(self, call, top, card):
        if JOKER in (top, card):
            return True
        if card[0] == top[0]:
            return call == "same" or self.rules.ties != "miss"
        return call == ("higher" if card[0] > top[0] else "lower")

    def choose(self):
        counter = self.table[self.seat] == "counter"

        def merit(move):
            top, call = self.piles[move[0]][-1], move[1]
            if counter:
                return sum(self.is_right(call, top, card) for card in self.deck)
            if top == JOKER:
                return 99
            values = range(2, self.rules.ranks + 2)
            return sum(value > top[0] if call == "higher" else value < top[0] for value in values)

        calls = ["higher", "lower", "same"] if counter and self.rules.same_call else CALLS
        moves = [(i, call) for i, pile in enumerate(self.piles) if pile for call in calls]
        return max(moves, key=merit)  # the first of equals

    def name_suit(self, call, top):
        if call == "same" or not self.rules.suit_bonus:
            return None
        if self.table[self.seat] == "casual":
            return 0 if top == JOKER else (top[1] + 1) % self.rules.suits
        good = [card[1] for card in self.deck if self.is_right(call, top, card)]
        return max(range(4), key=good.count)

    # What both games share

    def left(self):
        return (self.seat + 1) % len(self.table)

    def capped(self, sips):
        return sips if self.rules.max_sips is None else min(sips, self.rules.max_sips)

    def note(self, seat, cause, sips=0, shots=0):
        if not sips and not shots:
            return
        self.drink_rows.append((len(self.call_rows), seat + 1, cause, sips, shots))
        self.seats[seat].update({f"sips_{cause}": sips, "sips": sips, "shots": shots})

    def drink(self, seat, cause, *drinks):
        self.note(seat, cause, sum(drinks))
        self.seats[seat]["biggest_drink"] = max(self.seats[seat]["biggest_drink"], *drinks)

    def end_pile(self, index, ended, tie=False, cost=None):
        pile, self.piles[index] = self.piles[index], []
        sips, drinker = 0, None
        if ended in ("miss", "deck"):
            worth = cost if ended == "miss" else len(pile)
            sips = self.capped(worth) * (self.rules.tie_cost if tie else 1)
            drinker = self.seat + 1
            self.drink(self.seat, ended, sips)
        self.pile_rows.append((len(pile), ended, tie, drinker, sips))
        self.discards += pile
        self.closed_by[index] = pile[-1]

    def own_parts(self, part):
        return [getattr(rule, part) for rule in self.rules.own_rules if getattr(rule, part)]

    def own_verdict(self, call, pile, tie, right):
        """The turn, once the `right` and `cost` parts of the user's own rules have spoken."""
        (top, top_suit), (card, suit) = pile[-2:]
        turn = SimpleNamespace(
            top=top,
            card=card,
            top_suit=-1 if top_suit is None else top_suit,
            suit=-1 if suit is None else suit,
            higher=np.bool_(call == "higher"),  # so that ~ means "not"
            same=np.bool_(call == "same"),
            tie=np.bool_(tie),
            right=np.bool_(right),
            cost=len(pile) if self.rules.missed_card_counts else len(pile) - 1,
            length=len(pile),
            cards_left=len(self.deck),
            rights_in_a_row=self.rights[self.seat],
        )
        for part in self.own_parts("right"):
            turn.right = np.bool_(part(turn))
        if not turn.right:
            for part in self.own_parts("cost"):
                turn.cost = int(part(turn))
        return turn

    def call(self):
        """One call and its penalties. Returns the pile's index and whether the call was right."""
        rules = self.rules
        index, call = self.choose()
        pile = self.piles[index]
        top = pile[-1]
        suit = self.name_suit(call, top)
        card = self.deck.pop(0)
        pile.append(card)
        right, tie = self.is_right(call, top, card), card[0] == top[0] and card != JOKER
        if rules.wrong_suit == "miss" and card != JOKER and suit not in (None, card[1]):
            right = False
        turn = self.own_verdict(call, pile, tie, right)
        right = turn.right
        self.rights[self.seat] = self.rights[self.seat] + 1 if right else 0
        self.calls_left -= 1
        self.seats[self.seat]["calls"] += 1
        who = (len(self.call_rows) + 1, self.seat + 1, index + 1)
        what = (top[0], call == "higher", card[0], right, len(pile), len(self.deck), call == "same")
        self.call_rows.append(who + what)

        gifts = [self.capped(len(pile))] if right and card != JOKER and suit == card[1] else []
        if (
            rules.lucky_rank
            and card != JOKER
            and faces(rules)[card[0] - 2] == FACES[rules.lucky_rank - 2]
        ):
            gifts.append(1)
        gifts += [int(part(turn)) for part in self.own_parts("gift")]
        if gifts and len(self.table) > 1:
            self.drink(self.left(), "gift", *gifts)
        all_round = sum(int(part(turn)) for part in self.own_parts("everyone"))
        if tie and rules.ties == "post":
            all_round += 1
        for seat in range(len(self.table)):
            self.note(seat, "post", sips=all_round)
        if right:
            self.streak += 1
            self.misses = 0
            if tie and rules.tie_reopens and [] in self.piles:
                closed = self.piles.index([])
                self.piles[closed] = [self.closed_by[closed]]
        else:
            self.miss(index, card, tie, turn.cost)
        return index, right

    def miss(self, index, card, tie, cost):
        self.seats[self.seat]["misses"] += 1
        self.end_pile(index, "miss", tie, cost)
        self.streak = 0
        self.misses += 1
        if self.misses == self.rules.shot_after:
            self.note(self.seat, "shot", shots=1)
            self.misses = 0
        if self.rules.missed_card_stays and self.deck:
            self.piles[index] = [card]
        if self.rules.miss_ends_turn:
            self.seat = self.left()

    def lay_out(self, deck):
        self.deck, self.discards, self.closed_by = list(deck), [], {}
        self.piles = [[self.deck.pop(0)] for _ in range(self.rules.piles)]

    # The games

    def game(self, deck, opener=0):
        self.lay_out(deck)
        self.seat, self.streak, self.misses = opener, 0, 0
        self.rights = [0] * len(self.table)
        if self.rules.game == "higher-or-lower":
            self.higher_or_lower()
        else:
            self.beat_the_deck()
        self.pile_rows += [(len(pile), "open", False, None, 0) for pile in self.piles if pile]
        return self

    def higher_or_lower(self):
        while self.calls_left:
            _, right = self.call()
            if self.deck and right and self.rules.right_call_clears:
                self.end_pile(0, "cleared")
            if self.deck and not self.piles[0]:
                self.piles[0] = [self.deck.pop(0)]
            if not self.deck:
                if self.piles[0]:
                    self.end_pile(0, "deck")
                return
            if self.streak >= self.rules.pass_after:
                self.seat, self.streak = self.left(), 0

    def beat_the_deck(self):
        while self.calls_left and self.deck and any(self.piles):
            index, right = self.call()
            if right:
                self.seat = self.left()
            elif self.rules.again and self.deck:
                self.piles[index] = [self.deck.pop(0)]

    def evening(self, decks):
        """Game after game, from an endless supply of decks."""
        for number, deck in enumerate(decks):
            if not self.calls_left:
                return self
            self.game(deck, opener=number % len(self.table))

    def long_game(self, deck, shuffle):
        """An evening of `again`. `shuffle` puts a list of cards in a new order."""
        self.lay_out(deck)
        while True:
            self.beat_the_deck()
            if not self.calls_left:
                return self
            if self.discards:
                self.deck, self.discards = shuffle(self.discards), []
                self.piles = [pile or [self.deck.pop(0)] for pile in self.piles]
            else:
                self.lay_out(shuffle([card for pile in self.piles for card in pile]))

    # The results, as the rows of hilo's tables without their first column

    def seat_rows(self, *extras):
        return [
            (
                number + 1,
                player,
                *(seat[c] for c in ["calls", "misses", "sips", "shots", *KINDS, *extras]),
            )
            for number, (player, seat) in enumerate(zip(self.table, self.seats, strict=True))
        ]

    def game_row(self):
        totals = [
            sum(column) for column in zip(*(row[2:6] for row in self.seat_rows()), strict=True)
        ]
        piles_left = sum(map(bool, self.piles))
        can_be_lost = self.rules.game == "beat-the-deck" and not self.rules.again
        won = (not self.deck and piles_left > 0) if can_be_lost else None
        return (*totals, max(row[0] for row in self.pile_rows), len(self.deck), piles_left, won)
