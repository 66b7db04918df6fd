import pytest
from helpers import BEAT, HIGHER, rows

import hilo
from hilo.cards import read_cards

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
        (BEAT, "", "2c", "at least one top card"),
        (SMALL, "2c", "2d 3c 3d", "no next card"),
    ],
)
def test_impossible_odds_are_refused(rules, tops, seen, message):
    with pytest.raises(ValueError, match=message):
        hilo.odds(rules, tops, seen)
