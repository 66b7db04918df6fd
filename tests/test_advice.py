"""The reports on counting and on best play: what they advise is what they measured."""

import numpy as np
from helpers import BEAT, ROOT
from running_notebooks import run_notebook, runs_cleanly

import hilo
from hilo.players import habits

BEST_PLAY = ROOT / "notebooks/08-best-play.ipynb"


def follow_the_tips(view):
    """The rule of thumb and the tally, as the report on counting words them."""
    tally = np.sign(8 - view.history).sum(axis=0)
    cards_left = 52 - len(view.history)
    steps_from_8 = abs(view.tops - 8)
    # The tally overrules the usual call beyond this share of the cards left.
    share = np.array([0, 1 / 6, 2 / 5, 4 / 5, np.inf, np.inf, np.inf])[steps_from_8]
    needed = share * cards_left
    says_higher = np.where(view.tops <= 8, tally >= -needed, tally > needed)
    score = steps_from_8 - view.lengths / 2
    return np.where(says_higher, score, -99), np.where(says_higher, -99, score)


def calls_by_game(player):
    calls = hilo.simulate(BEAT, [player], games=1_000, seed=1, trace=True).calls
    return calls.groupby("game").higher.agg(tuple)


def test_following_the_tips_plays_as_the_player_that_was_priced():
    taught = hilo.Player("taught", follow_the_tips)
    priced = habits.thumb_pile(hilo.Player.like("tally"))
    same_game = calls_by_game(taught) == calls_by_game(priced)
    assert same_game.mean() > 0.99  # the tips round the tally's thresholds


@runs_cleanly
def test_rules_that_change_only_the_drinks_share_the_plain_win_rate(tmp_path):
    variants = [
        {"name": "Drinks", "game": "beat-the-deck", "max_sips": 1},
        {"name": "Piles", "game": "beat-the-deck", "piles": 20},
    ]
    wins = run_notebook(BEST_PLAY, tmp_path, variant=variants).names["house_wins"]
    assert wins.loc["★ Drinks"].equals(wins.loc["Plain rules"])
    roomy = hilo.simulate(BEAT.replace(piles=20), ["casual"], games=200, seed=1)
    assert wins.value["★ Piles"] == roomy.games.won.mean()
