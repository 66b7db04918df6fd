import numpy as np
import pandas as pd
import pytest
from helpers import BEAT, HIGHER, assert_same_run, rows

import hilo
from hilo.notation import read_cards

SMALL = HIGHER.replace(ranks=2, suits=2)


@pytest.mark.parametrize(
    "typed",
    [
        "Th AH 2C",
        "10♥ A♥\ufe0f 2♣",
        "10h,Ah, 2c,",
        "10h; ah;2c",
        "\ufeff10h\r\n\r\nAh\r\n\t2c\u00a0",
        ["10h", "Ah 2c"],
        "0H 14h 2c",
    ],
)
def test_cards_as_people_type_them(typed):
    assert read_cards(BEAT, typed) == [(10, 2), (14, 2), (2, 0)]


@pytest.mark.parametrize(
    ("deal", "message"),
    [
        ("2c 3d", "missing: 2d 3c"),
        ("2c 2c 3c 3d", "2c appears 2 times, and the deck has 1; missing: 2d"),
        ("2c 2d 3c 3d Ah", "Ah is not in this deck"),
        ("2c 2d 3c 1d", "'1d' is not a card"),
        ("2 2 2 3", "2 appears 3 times, and the deck has 2; missing: 3"),
        ("2c 2c 3 3", "2c appears 2 times"),
    ],
)
def test_a_deal_must_be_the_whole_deck(deal, message):
    with pytest.raises(ValueError, match=f"game 1 .*{message}"):
        hilo.simulate(SMALL, ["casual"], deals=["2c 2d 3c 3d", deal])


def test_odds():
    odds = hilo.odds(BEAT, tops="7♥ KD", seen="2c 2d")
    assert list(odds) == ["top", "higher", "lower", "tie"]
    assert rows(odds) == [("7h", 27 / 48, 18 / 48, 3 / 48), ("Kd", 4 / 48, 41 / 48, 3 / 48)]
    assert hilo.odds(BEAT.house("4x4"), "Ah", "Ah As").tie[0] == 5 / 101


@pytest.mark.parametrize(
    ("rules", "tops", "seen", "message"),
    [
        (BEAT, "Ah", "Ac Ad As Ah", "Ah appears 2 times"),
        (BEAT, "Q Qh", [12, 12, 12], "Q appears 5 times, and the deck has 4"),
        (SMALL, [9], "", "9 is not in this deck"),
        (BEAT, [1], "", "Aces are high here, so write A or 14"),
        (BEAT, [0], "", "'0' is not a card"),
        (BEAT, [15], "", "'15' is not a card"),
        (BEAT, [7.5], "", "'7.5' is not a card"),
        (BEAT, [True], "", "'True' is not a card"),
        (BEAT, "", "2c", "at least one top card"),
        (SMALL, "2c", "2d 3c 3d", "no next card"),
    ],
)
def test_impossible_odds_are_refused(rules, tops, seen, message):
    with pytest.raises(ValueError, match=message):
        hilo.odds(rules, tops, seen)


@pytest.mark.parametrize(
    "tops",
    [
        "q 5\nA 10",
        [12, 5, 14, 10],
        ["Q", 5.0, np.int8(14), "T"],
        np.array([[12, 5], [14, 10]]),
        pd.DataFrame([["Q", 5], ["A", 10]]),
    ],
)
def test_odds_need_no_suits(tops):
    suited = hilo.odds(BEAT, "Qh 5h Ah 10h", "Jc")
    assert rows(hilo.odds(BEAT, tops, 11)) == rows(suited.assign(top=["Q", "5", "A", "10"]))


def test_odds_with_aces_low():
    low = BEAT.replace(aces_low=True)
    assert rows(hilo.odds(low, "A Kd 7")) == [
        ("A", 46 / 49, 0, 3 / 49),
        ("Kd", 0, 46 / 49, 3 / 49),
        ("7", 23 / 49, 23 / 49, 3 / 49),
    ]
    assert rows(hilo.odds(low, "1 14 13")) == rows(hilo.odds(low, "A A K"))


def test_with_aces_low_a_number_may_be_a_face_or_a_traced_value_and_is_refused():
    low = SMALL.replace(aces_low=True)
    top = hilo.simulate(low, ["casual"], games=1, seed=1, trace=True).calls.top
    for attempt in (
        lambda: hilo.odds(low, top[0]),
        lambda: hilo.odds(low, "A", seen=top[:1]),
        lambda: hilo.simulate(low, ["casual"], deals=[[2, 2, 14, 14]]),
    ):
        with pytest.raises(ValueError, match="Write the face as text"):
            attempt()


def test_odds_with_jokers():
    wild = BEAT.replace(jokers=3)
    assert rows(hilo.odds(wild, "7h Joker")) == [
        ("7h", 30 / 53, 22 / 53, 3 / 53),
        ("Joker", 1, 1, 0),
    ]
    assert rows(hilo.odds(wild, [7, 15], "*")) == rows(hilo.odds(wild, "7 * JOKER").head(2))
    with pytest.raises(ValueError, match="Joker is not in this deck"):
        hilo.odds(BEAT, "*")


@pytest.mark.parametrize("deal", ["3 2 2 3", [3, 2, 2, 3], "3 2c 2 3c"])
def test_a_deal_may_be_bare_ranks_unless_suits_matter(deal):
    bare, suited = (hilo.simulate(SMALL, ["counter"], deals=[d]) for d in (deal, "3d 2c 2d 3c"))
    assert_same_run(bare, suited)
    with pytest.raises(ValueError, match="game 0 has ranks without suits, and Suit Bonus"):
        hilo.simulate(SMALL.house("suit-bonus"), ["counter"], deals=[deal])
