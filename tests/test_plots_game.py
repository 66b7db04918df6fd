"""The picture of one game tells what the run recorded."""

import pytest
from charts import BLUE, offered, words
from helpers import BEAT, HIGHER
from matplotlib.colors import to_hex

import hilo
from hilo import plots


def traced(rules):
    return hilo.simulate(rules, ["counter", "casual", "casual"], games=3, seed=5, trace=True)


def told_piles(chart):
    piles = chart.alt.partition("The piles: ")[2].removesuffix(".").split("; ")
    return [(cards.split(), fate) for cards, _, fate in (pile.partition(", ") for pile in piles)]


@pytest.mark.parametrize(
    ("rules", "deal", "piles"),
    [
        ({"aces_low": True}, "Ac 2c 5c 4c 3c", "A 2 5 4 3, seat 2, drinks 5"),
        ({}, "2c 5c 6c 4c 3c", "2 5 6, seat 1, drinks 3; 4 3, seat 1, drinks 2"),
        ({}, "2c 3c 5c 6c 4c", "2 3 5 6, seat 1, drinks 4; 4, seat 1, drinks 1"),
        (
            {"miss_ends_turn": True, "max_sips": 2},
            "2c 3c 5c 6c 4c",
            "2 3 5 6, seat 1, drinks 2; 4, seat 2, drinks 1",
        ),
        (
            {"missed_card_stays": True},
            "2c 3c 5c 6c 4c",
            "2 3 5 6, seat 1, drinks 4; 6 4, seat 1, drinks 2",
        ),
    ],
)
def test_a_game_is_drawn_as_it_was_played(rules, deal, piles):
    rules = HIGHER.replace(ranks=5, suits=1, **rules)
    chart = plots.game(hilo.simulate(rules, ["casual"] * 2, deals=[deal], trace=True))
    assert chart.alt == f"One game of {rules.name}. The piles: {piles}."


@pytest.mark.parametrize(
    "rules",
    [
        HIGHER.replace(tie_cost=3, missed_card_counts=False, same_call=True),
        HIGHER.replace(missed_card_stays=True, miss_ends_turn=True),
        HIGHER.house("right-call-clears", allow_prohibited=True),
        BEAT.house("again", "post").replace(max_sips=3),
        BEAT.replace(aces_low=True, same_call=True, miss_ends_turn=True),
    ],
    ids=lambda rules: rules.name,
)
def test_a_games_piles_are_those_recorded(rules):
    run = traced(rules)
    chart = plots.game(run, "Title", 2)
    drunk = run.piles.query("game == 2 and sips > 0")
    assert [(len(cards), fate) for cards, fate in told_piles(chart) if "drinks" in fate] == [
        (pile.length, f"seat {pile.seat}, drinks {pile.sips}") for pile in drunk.itertuples()
    ]
    signs = [text.get_text() for text in chart.figure.axes[0].texts]
    assert (signs.count("↑"), signs.count("=")) == (chart.data.higher.sum(), chart.data.same.sum())


def test_only_a_traced_game_can_be_drawn():
    with pytest.raises(ValueError, match="trace=True"):
        plots.game(hilo.simulate(BEAT, ["casual"], games=1))
    with pytest.raises(ValueError, match="from 0 to 2"):
        plots.game(traced(BEAT), number=3)


def test_a_game_under_own_rules_is_told_as_it_was_played():
    rules = HIGHER.replace(ranks=7, suits=1, pass_after=9, shot_after=1).house(
        hilo.HouseRule(
            "$8^$ <b>", right=lambda turn: (turn.right | (turn.card == 7)) & (turn.card != 8)
        ),
        hilo.HouseRule("Free eights", cost=lambda turn: 1_000 * (turn.card != 8)),
        hilo.HouseRule("Sevens", gift=lambda turn: 3 * (turn.card == 7)),
        hilo.HouseRule("All for one", everyone=lambda turn: 2 * ~turn.right),
    )
    # Lower on the 6 is made right by the 7, and higher on the 2 is made a miss by the 8.
    run = hilo.simulate(rules, ["casual"] * 2, deals=["6c 7c 2c 8c 4c 3c 5c"], trace=True)
    chart = plots.game(run)
    assert told_piles(chart) == [
        (["6", "7", "2", "8"], "seat 1, drinks 0"),
        (["4", "3"], "seat 1, drinks 1,000"),
        (["5"], "seat 1, drinks 1"),
    ]
    filled = chart.figure.axes[0].collections[0].get_facecolors()
    assert [to_hex(colour) == BLUE for colour in filled] == [0, 0, 0, 1, 0, 1, 0]
    gift, after_a_miss = "seat 2 is given 3", "everyone drinks 2, seat 1 takes 1 shot"
    assert list(offered(chart)["Other drinks"].fillna("")) == [gift, "", after_a_miss, after_a_miss]
    shown = words(chart)
    assert shown.count("*") == 3 and f"* {after_a_miss}" in shown
    assert f"* {gift}, {after_a_miss}" in " ".join(shown)
    assert "$8^$ <b>" in " ".join(shown) and "<b>" not in chart._repr_html_()
