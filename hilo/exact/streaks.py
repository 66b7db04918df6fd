"""The chance that the first n calls of Higher or Lower are all right."""

import math
from fractions import Fraction
from pathlib import Path

import numpy as np
import pandas as pd
import scipy

from hilo.arrays import Array
from hilo.exact.support import HARMLESS, require_supported
from hilo.inputs import InputError, one_of, whole_number
from hilo.rules import HIGHER, Rules, require_rules
from hilo.runs.plan import check_seed
from hilo.storage.cache import Cache, open_cache

MAX_DECKS, MAX_SAMPLE = 2, 1_000_000
SUPPORTED = (
    *("ranks", "suits", "decks", "ties", "pass_after", "suit_bonus", "missed_card_stays"),
    *HARMLESS,
)
PLAYERS = ("casual", "counter", "expert", "selfish")  # with one pile, the last three call alike
SAMPLE, REPEATS = 20_000, 24  # within 0.4% at the far end of a full deck


def streak_chances(
    rules: Rules,
    player: str,
    seed: int | None = None,
    *,
    sample: int = SAMPLE,
    cache: str | Path | None = None,
) -> pd.DataFrame:
    """For each number of calls, the chance that so many from the start are all right.

    It covers Higher or Lower on one or two decks, with any setting but `same_call`, `wrong_suit`
    and `jokers`. Columns: calls, chance, low, high. Where the chance is exact, so are the bounds.

    sample: how many positions to follow for a player who counts. Fewer are quicker, and less sure.
    cache: a folder to load the answer from, or else to keep it in. It needs a seed, except for
        `casual`, whose chances are exact.
    """
    if require_rules(rules).game != HIGHER or rules.right_call_clears or rules.decks > MAX_DECKS:
        raise InputError(
            f"Streaks cover Higher or Lower with up to {MAX_DECKS} decks and no prohibited rule, "
            f"not {rules.name}."
        )
    require_supported(rules, SUPPORTED, "streak_chances")
    sampling = whole_number(sample, "sample", 1, MAX_SAMPLE), check_seed(seed)
    if one_of(player, PLAYERS, "player for streaks") == "casual":
        return Cache(cache).result(_exact, rules)
    return open_cache(cache, seed).result(_sampled, rules, *sampling)


def _exact(rules: Rules) -> pd.DataFrame:
    return _by_calls(np.array(casual_streaks(rules), float), 0.0)


def _sampled(rules: Rules, sample: int, seed: int) -> pd.DataFrame:
    random = np.random.default_rng(seed)
    repeats = np.array([_counter_streaks(rules, sample, random) for _ in range(REPEATS)])
    chance = np.where(np.ptp(repeats, axis=0) > 0, repeats.mean(axis=0), repeats[0])
    spread = (repeats - chance).std(axis=0, ddof=1)
    return _by_calls(chance, scipy.special.stdtrit(REPEATS - 1, 0.975) * spread / REPEATS**0.5)


def _by_calls(chance: Array, error: Array | float) -> pd.DataFrame:
    calls = np.arange(1, len(chance) + 1)
    return pd.DataFrame(
        {"calls": calls, "chance": chance, "low": chance - error, "high": chance + error}
    )


def casual_streaks(rules: Rules) -> list[Fraction]:
    """Exact, for 1 call, 2 calls, and so on.

    `casual` calls higher on the low ranks and lower on the high ones. A streak is then rising runs
    of low cards in turn with falling runs of high cards, and any run may follow any other.
    """
    high_ranks = rules.ranks // 2
    low, high = _runs(rules, rules.ranks - high_ranks), _runs(rules, high_ranks)
    ways = np.zeros(rules.cards + 1, object)  # by the number of cards
    for low_runs, lows in enumerate(low):
        for high_runs, highs in enumerate(high):
            if abs(low_runs - high_runs) <= 1:
                either_starts = 2 if low_runs == high_runs else 1
                ways += either_starts * np.convolve(lows, highs)
    return [Fraction(ways[n], math.perm(rules.cards, n)) for n in range(2, rules.cards + 1)]


def _runs(rules: Rules, ranks: int) -> list[Array]:
    """[k][n]: the ways to lay n cards, out of so many ranks, in k sorted runs, none empty."""
    copies = rules.copies

    def any_empty(runs: int) -> Array:
        # The copies of a rank go to different runs, unless a tie is right.
        step = -1 if rules.ties == "miss" else 1
        placings = [math.prod(runs + step * i for i in range(n)) for n in range(copies + 1)]
        one_rank = np.array(
            [math.comb(copies, n) * ways for n, ways in enumerate(placings)], object
        )
        product = np.ones(1, object)
        for _ in range(ranks):
            product = np.convolve(product, one_rank)
        return product

    loose = np.array([any_empty(runs) for runs in range(ranks * copies + 1)])
    # Inclusion and exclusion over the empty runs is a k-th difference.
    return [np.diff(loose, k, axis=0)[0] for k in range(len(loose))]


def _counter_streaks(rules: Rules, sample: int, random: np.random.Generator) -> list[float]:
    """Follow every position that a streak can reach, with its chance, one call at a time.

    That is exact until there are too many. From then on a weighted sample stands for them.
    """
    copies, ranks = rules.copies, np.arange(rules.ranks)
    # A position is one number: a digit for how many are left of each rank, and one for the top.
    digits = rules.ranks * (copies + 1) ** ranks
    positions = copies * digits.sum() - digits + ranks
    weights = np.full(rules.ranks, 1 / rules.ranks)
    chances = []
    for cards_left in range(rules.cards - 1, 0, -1):
        top = positions % rules.ranks
        deck = positions[:, None] // digits % (copies + 1)
        side = np.sign(ranks - top[:, None])
        higher = (deck * side).sum(axis=1, keepdims=True) >= 0
        right = (side == np.where(higher, 1, -1)) | ((side == 0) & (rules.ties != "miss"))
        parent, card = np.nonzero(deck * right)
        reached: Array = (positions - top)[parent] - digits[card] + card
        positions, same = np.unique(reached, return_inverse=True)
        weights = np.bincount(same, weights[parent] * deck[parent, card] / cards_left)
        chances.append(weights.sum())
        if len(positions) > sample:
            # Systematic resampling: each position's weight is unchanged on average.
            share = weights.sum() / sample
            picks = np.diff(np.floor(weights.cumsum() / share + random.random()), prepend=0)
            positions, weights = positions[picks > 0], share * picks[picks > 0]
    return chances
