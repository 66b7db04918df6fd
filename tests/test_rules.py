import dataclasses
import itertools
from contextlib import suppress

import numpy as np
import pytest
from helpers import BEAT, HIGHER, any_rules
from hypothesis import given, settings
from hypothesis import strategies as st

import hilo
from hilo.rules import SETTINGS


def test_there_are_56_distinct_variants():
    variants = hilo.variants()
    assert len(set(variants)) == len({rules.name for rules in variants}) == 56
    assert sum(rules.game == "higher-or-lower" for rules in variants) == 8


def test_a_house_rule_is_only_a_name_for_settings():
    assert BEAT.house("4x4", "post") == BEAT.replace(decks=2, piles=16, ties="post")
    assert BEAT.replace(ties="right").name == "Beat the Deck + Pole"
    assert HIGHER.house("lucky-seven", "pole") == HIGHER.replace(lucky_rank=7, ties="right")
    assert (
        HIGHER.replace(pass_after=4, tie_cost=2).name
        == "Higher or Lower + pass after 4 + tie cost 2"
    )


def neighbours(rules):
    """The rule sets that differ from this one in one setting, with the values of house rules."""
    for key in rules.settings:
        values = SETTINGS[key].values
        for value in [None, *values[:16], values[-1]]:
            with suppress(ValueError):
                yield rules.replace(**{key: value})
    if rules.game == HIGHER.game:
        yield rules.house("right-call-clears", allow_prohibited=True)


@pytest.mark.slow
@settings(max_examples=25)
@given(any_rules() | st.sampled_from(hilo.variants()))
def test_different_rules_have_different_names(rules):
    near = set(neighbours(rules))
    assert len({each.name for each in near}) == len(near) > 40


def test_table_rules_are_named_in_words():
    rules = HIGHER.replace(
        max_sips=1,
        same_call=True,
        miss_ends_turn=True,
        aces_low=True,
        missed_card_stays=True,
        missed_card_counts=False,
        wrong_suit="miss",
    )
    assert rules.name == (
        "Higher or Lower + flat drinks + same call + miss ends turn + aces low + missed card stays "
        "+ missed card not counted + wrong suit misses"
    )
    assert BEAT.replace(max_sips=5).name == "Beat the Deck + sips capped at 5"


def test_rules_can_be_made_by_position():
    rules = hilo.Rules("beat-the-deck", 16, 1, 13, 4, 2, "post", 1, 7, 3, False, True)
    assert rules == BEAT.house("4x4", "post", "lucky-seven", "three-is-too-many", "again")


def test_vary_gives_every_combination_with_the_last_varying_fastest():
    grid = BEAT.vary(piles=range(4, 6), ties="post", decks=np.array([1, 2]))
    assert [(rules.piles, rules.decks) for rules in grid] == [(4, 1), (4, 2), (5, 1), (5, 2)]
    assert grid[0] == BEAT.house("post").replace(piles=4)
    assert BEAT.vary() == [BEAT]
    assert len(HIGHER.vary(tie_cost=range(1, 101), pass_after=range(1, 101))) == 10_000


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("Lucky Seven", "lucky-seven"),
        ("lucky_seven", "lucky-seven"),
        ("4×4", "4x4"),
        (" Again! ", "again"),
    ],
)
def test_names_as_people_type_them(typed, clean):
    assert BEAT.house(typed) == BEAT.house(clean) != BEAT


def test_rules_are_frozen():
    with pytest.raises(dataclasses.FrozenInstanceError):
        BEAT.piles = 4


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: BEAT.house("lucky-sevn"), "Did you mean 'lucky-seven'.*Choose from"),
        (lambda: BEAT.house("post", "pole"), "'post' and 'pole' clash"),
        (lambda: BEAT.house("pole").house("post"), "'pole' and 'post' clash"),
        (lambda: BEAT.house("suit-bonus"), "for Beat the Deck: 'suit-bonus'.*post"),
        (lambda: HIGHER.house("4x4"), "for Higher or Lower: '4x4'"),
        (lambda: HIGHER.replace(piles=1), "piles is a setting of the other game"),
        (lambda: BEAT.replace(pass_after=3), "pass_after is a setting of the other game"),
        (
            lambda: dataclasses.replace(BEAT, suit_bonus=True),
            "suit_bonus is a setting of",
        ),
        (lambda: hilo.Rules("snap", 1, 3), "Unknown game"),
        (lambda: BEAT.replace(tie_cots=2), "Did you mean 'tie_cost'"),
        (lambda: BEAT.replace(decks=9), "decks must be a whole number from 1 to 8"),
        (lambda: BEAT.replace(decks=True), "decks must be a whole number"),
        (lambda: BEAT.replace(tie_cost=1.5), "tie_cost must be a whole number"),
        (lambda: BEAT.replace(ties="draw"), "miss, right, post"),
        (lambda: BEAT.replace(again="no"), "again must be true or false"),
        (lambda: BEAT.replace(ranks=3, suits=3), "more cards than piles"),
        (
            lambda: BEAT.replace(ranks=5).house("lucky-seven"),
            "a rank in this deck.*2, 3, 4, 5, 6\\.",
        ),
        (lambda: BEAT.replace(ranks=6, aces_low=True, lucky_rank=7), "2, 3, 4, 5, 6, 14"),
        (lambda: BEAT.replace(max_sips=0), "max_sips must be a whole number from 1 to 1,000"),
        (lambda: BEAT.replace(missed_card_stays=True), "a setting of the other game"),
        (lambda: BEAT.replace(wrong_suit="miss"), "a setting of the other game"),
        (lambda: HIGHER.replace(wrong_suit=True), "free, miss"),
        (lambda: BEAT.vary(piles=[9, 52], decks=[2, 1]), "piles=52, decks=1 is impossible"),
        (lambda: BEAT.vary(pass_after=[2]), "a setting of the other game"),
        (lambda: BEAT.vary(pile=[2]), "Did you mean 'piles'"),
        (lambda: BEAT.vary(piles=[]), "piles has no values"),
        (lambda: BEAT.vary(piles=itertools.count(1)), "more than 10,000"),
        (lambda: BEAT.vary(max_sips=range(1, 102), tie_cost=range(1, 101)), "more than 10,000"),
    ],
)
def test_bad_rules_are_refused(attempt, message):
    with pytest.raises(ValueError, match=message):
        attempt()
