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
from hilo.runs.plan import choose_seed
from hilo.storage.cache import Cache, open_cache

MAX_DECKS = 2
MAX_SAMPLE = 1_000_000
SUPPORTED = (
    "ranks",
    "suits",
    "decks",
    "ties",
    "pass_after",
    "suit_bonus",
    "missed_card_stays",
    *HARMLESS,
)
PLAYERS = ("casual", "counter", "expert", "selfish")  # with one pile, the last three call alike
# The positions followed at once, and how many times over. With these, the interval for the longest
# streak in a full deck is within 0.4% of its chance.
SAMPLE = 20_000
REPEATS = 24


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
    sample = whole_number(sample, "sample", 1, MAX_SAMPLE)
    chosen_seed = choose_seed(seed)
    if one_of(player, PLAYERS, "player for streaks") == "casual":
        return Cache(cache).call(casual_streak_table, rules)
    return open_cache(cache, seed).call(counter_streak_table, rules, sample, chosen_seed)


def casual_streak_table(rules: Rules) -> pd.DataFrame:
    return _by_calls(np.array(casual_streaks(rules), float), 0.0)


def counter_streak_table(rules: Rules, sample: int, seed: int) -> pd.DataFrame:
    """The mean of independent repeats, with its 95% t interval."""
    random = np.random.default_rng(seed)
    repeats = np.array([_counter_streaks(rules, sample, random) for _ in range(REPEATS)])
    # Short streaks are exact, so all repeats agree. A mean of those would add rounding error.
    all_agree = np.ptp(repeats, axis=0) == 0
    chance = np.where(all_agree, repeats[0], repeats.mean(axis=0))
    deviation = (repeats - chance).std(axis=0, ddof=1)
    t = scipy.special.stdtrit(REPEATS - 1, 0.975)
    return _by_calls(chance, t * deviation / REPEATS**0.5)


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
    low_ways = _ways_to_lay_runs(rules, rules.ranks - high_ranks)
    high_ways = _ways_to_lay_runs(rules, high_ranks)
    ways = np.zeros(rules.cards + 1, object)  # by the number of cards, in Python's big integers
    for low_runs, lows in enumerate(low_ways):
        for high_runs, highs in enumerate(high_ways):
            if abs(low_runs - high_runs) <= 1:  # the two kinds of run alternate
                orders = 2 if low_runs == high_runs else 1  # with as many of each, either may start
                ways += orders * np.convolve(lows, highs)
    return [Fraction(ways[n], math.perm(rules.cards, n)) for n in range(2, rules.cards + 1)]


def _ways_to_lay_runs(rules: Rules, ranks: int) -> list[Array]:
    """Item [k][n] counts the ways to lay n cards, out of so many ranks, in k sorted runs.

    No run may be empty. Inclusion-exclusion over the empty runs gives that from the counts that do
    allow them, and amounts to taking their k-th difference.
    """
    most_runs = ranks * rules.copies
    allowing_empty = np.array(
        [_ways_allowing_empty_runs(rules, ranks, runs) for runs in range(most_runs + 1)]
    )
    return [np.diff(allowing_empty, k, axis=0)[0] for k in range(most_runs + 1)]


def _ways_allowing_empty_runs(rules: Rules, ranks: int, runs: int) -> Array:
    """Item [n] counts the ways to lay n cards. Ranks are independent, so their counts convolve."""
    # If a tie is a miss, each copy of a rank needs a run to itself, which leaves one place fewer
    # for the next copy. Otherwise it may go before or after the last, which makes one place more.
    step = -1 if rules.ties == "miss" else 1
    one_rank = [
        math.comb(rules.copies, n) * math.prod(runs + step * placed for placed in range(n))
        for n in range(rules.copies + 1)
    ]
    ways = np.ones(1, object)
    for _ in range(ranks):
        ways = np.convolve(ways, np.array(one_rank, object))
    return ways


def _counter_streaks(rules: Rules, sample: int, random: np.random.Generator) -> list[float]:
    """Follow every position that a streak can reach, with its chance, one call at a time.

    That is exact until there are more than `sample` positions. From then on, a weighted sample
    stands for them.
    """
    copies, ranks = rules.copies, np.arange(rules.ranks)
    # A position is packed into one integer, so that np.unique can merge equal ones. Its lowest
    # digit is the top card's rank, and each further digit is how many of one rank are left.
    place_values = rules.ranks * (copies + 1) ** ranks
    full_deck = copies * place_values.sum()
    positions = full_deck - place_values + ranks  # one for each first card
    weights = np.full(rules.ranks, 1 / rules.ranks)

    chances = []
    for cards_left in range(rules.cards - 1, 0, -1):
        top = positions % rules.ranks
        deck = positions[:, None] // place_values % (copies + 1)  # shaped (positions, ranks)
        side = np.sign(ranks - top[:, None])  # 1 for the ranks above the top card, -1 for below
        calls_higher = (deck * side).sum(axis=1, keepdims=True) >= 0
        is_right = side == np.where(calls_higher, 1, -1)
        if rules.ties != "miss":
            is_right |= side == 0

        parent, card = np.nonzero(deck * is_right)
        reached: Array = (positions - top)[parent] - place_values[card] + card
        positions, merged_into = np.unique(reached, return_inverse=True)
        weights = np.bincount(merged_into, weights[parent] * deck[parent, card] / cards_left)
        chances.append(weights.sum())
        if len(positions) > sample:
            positions, weights = _resample(positions, weights, sample, random)
    return chances


def _resample(
    positions: Array, weights: Array, sample: int, random: np.random.Generator
) -> tuple[Array, Array]:
    """Systematic resampling, which leaves each position's weight unchanged on average."""
    weight_per_pick = weights.sum() / sample
    picks_so_far = np.floor(weights.cumsum() / weight_per_pick + random.random())
    picks = np.diff(picks_so_far, prepend=0)
    return positions[picks > 0], weight_per_pick * picks[picks > 0]
