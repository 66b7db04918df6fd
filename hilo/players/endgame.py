"""Optimal play for the last few cards of Beat the Deck, for a whole batch of games at once.

Only order matters, so a card is known by its *level*: twice the number of cards in the deck below
it, plus the number equal to it. Many games then share one position, which is solved once.
"""

import numpy as np

from hilo.arrays import Array
from hilo.players.view import View
from hilo.rules import LOWEST

CARDS = 6  # each further card costs about three times as long; above 7 the key below overflows
CLOSED = np.int8(-1)


def win_chances(view: View, games: Array) -> Array:
    """The chance of a win after each move in these games: (higher or lower, piles, games)."""
    copies = view.unseen[:, :, games].sum(axis=1).T
    levels = (2 * copies.cumsum(axis=1) - copies).astype(np.int8)
    deck = levels.repeat(copies.ravel()).reshape(len(copies), -1)
    tops = np.take_along_axis(levels, view.tops[:, games].T - LOWEST, axis=1)
    tops[~view.open[:, games].T] = CLOSED
    return _after_each_move(deck, tops, view.rules.ties != "miss").swapaxes(1, 2)


def _after_each_move(deck: Array, tops: Array, ties_right: bool) -> Array:
    """From (positions, cards) and (positions, piles), gives (higher or lower, positions, piles)."""
    cards = deck.shape[1]
    position, pile = np.nonzero(tops != CLOSED)
    played = np.arange(tops.shape[1]) == pile[:, None, None]
    # The axes are now: an open pile, the card turned onto it, and the other cards or the piles.
    card = deck[position][:, :, None]
    others = np.nonzero(~np.eye(cards, dtype=bool))[1].reshape(cards, cards - 1)
    rest = _without(card, deck[position][:, others])
    kept = _without(card, np.where(played, card, tops[position][:, None]))
    lost = np.where(played, CLOSED, kept)
    if_right, if_wrong = _best(np.stack([rest, rest]), np.stack([kept, lost]), ties_right)

    rise = np.sign(card[:, :, 0] - tops[position, pile][:, None])
    chances = np.zeros((2, *tops.shape))
    for call, right in enumerate([rise + ties_right > 0, rise - ties_right < 0]):
        chances[call, position, pile] = np.where(right, if_right, if_wrong).mean(axis=1)
    return chances


def _best(deck: Array, tops: Array, ties_right: bool) -> Array:
    """The chance of a win from each position, with the best play."""
    cards, piles = deck.shape[-1], (tops != CLOSED).sum(axis=-1)
    chance = (piles > cards).astype(float)  # even missing every call leaves a pile open
    undecided = (piles > 0) & (piles <= cards)
    if undecided.any():
        deck, tops = deck[undecided], tops[undecided]
        # The key says which cards tie, and has an octal digit for the number of tops on each level.
        digits = np.append(8 ** np.arange(2 * cards + 1) << cards, 0)
        keys = digits[tops].sum(axis=1) + (np.diff(deck) > 0) @ (1 << np.arange(cards - 1))
        _, distinct, same = np.unique(keys, return_index=True, return_inverse=True)
        moves = _after_each_move(deck[distinct], tops[distinct], ties_right)
        chance[undecided] = moves.max(axis=(0, 2))[same]
    return chance


def _without(card: Array, levels: Array) -> Array:
    """Levels once `card` has left the deck."""
    return levels - 1 - np.sign(levels - card)
