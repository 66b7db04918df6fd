"""House rules of the user's own (R23). `test_referee.py` holds them to the referee too."""

import numpy as np
import pytest
from helpers import ACES, ALL_FOR_ONE, BEAT, DIFFERENCE, FOUR, HAT_TRICK, HIGHER, assert_near, rows

import hilo
from hilo import HouseRule, measures
from hilo.explain import how_to_play, idle_settings

SMALL = HIGHER.replace(ranks=6, suits=1, pass_after=100)
DEAL = "2 3 4 7 6 5"  # casual is right on 2, 3, 4, 7 and 6


def play(rules, deal, table=("casual", "casual")):
    return hilo.simulate(rules, table, deals=[deal], trace=True)


@pytest.mark.parametrize(
    ("own", "built_in"),
    [
        (HouseRule("Mine", right=lambda turn: turn.right | turn.tie), BEAT.house("pole")),
        (
            HouseRule("Mine", right=lambda turn: turn.right | turn.tie, everyone=lambda t: t.tie),
            BEAT.house("post"),
        ),
        (HouseRule("Mine", gift=lambda turn: turn.card == 7), BEAT.house("lucky-seven")),
        (HouseRule("Mine", cost=lambda turn: 1), BEAT.replace(max_sips=1)),
    ],
    ids=lambda rules: rules.name,
)
def test_a_built_in_rule_written_as_an_own_rule_gives_the_same_rows(own, built_in):
    mine, theirs = (
        hilo.simulate_evenings(rules, FOUR, evenings=50, seed=1, trace=True)
        for rules in (BEAT.house(own), built_in)
    )
    assert mine.seats.equals(theirs.seats)
    assert mine.drinks.equals(theirs.drinks)


@pytest.mark.parametrize(
    ("rule", "higher", "beat"),
    [
        (DIFFERENCE, 50.6, 45.4),
        (ACES, 95.1, 88.3),
        (ALL_FOR_ONE, 187.0, 181.9),
    ],
    ids=str,
)
def test_evenings_cost_what_an_independent_program_found(rule, higher, beat):
    for game, expected in {HIGHER: higher, BEAT: beat}.items():
        seats = hilo.simulate_evenings(game.house(rule), FOUR, evenings=2_000, seed=1).seats
        assert_near(seats.groupby("evening").sips.mean(), expected, expected_error=0.1)


def test_r23_parts_follow_one_another_and_then_the_cap_applies():
    sevens_miss = HouseRule("Sevens miss", right=lambda turn: turn.right & (turn.card != 7))
    add = HouseRule("Add", cost=lambda turn: turn.cost + 1)
    double = HouseRule("Double", cost=lambda turn: turn.cost * 2, gift=lambda turn: turn.cost)

    def missed(rules):
        return play(rules, DEAL).piles.query("ended == 'miss'").sips.item()

    assert missed(SMALL.house(sevens_miss, add, double)) == (4 + 1) * 2
    assert missed(SMALL.house(double, add, sevens_miss)) == 4 * 2 + 1
    assert missed(SMALL.house(sevens_miss, double).replace(missed_card_counts=False)) == 3 * 2
    flat = play(SMALL.house(sevens_miss, double).replace(max_sips=1), DEAL)
    assert rows(flat.drinks[["call", "seat", "cause", "sips"]]) == [
        (1, 2, "gift", 2),
        (2, 2, "gift", 3),
        (3, 2, "gift", 8),  # the cost before the cap
        (3, 1, "miss", 1),
        (4, 2, "gift", 2),
        (4, 1, "deck", 1),
    ]


def test_r23_a_miss_may_cost_nothing_and_the_decks_end_keeps_its_worth():
    run = play(SMALL.house(HouseRule("Free", cost=lambda turn: 0)), "3 2 4 7 6 5")
    assert rows(run.piles[["length", "ended", "sips"]]) == [(2, "miss", 0), (4, "deck", 4)]


def test_r23_a_player_alone_gives_no_gift_but_drinks_with_everyone():
    rule = HouseRule("Both", gift=lambda turn: 5, everyone=lambda turn: 2)
    seats = play(SMALL.house(rule), DEAL, ["casual"]).seats
    assert rows(seats[["sips_gift", "sips_post"]]) == [(0, 10)]


@pytest.mark.parametrize(("again", "longest"), [(False, 2), (True, 9)])
def test_r23_rights_in_a_row_end_with_the_game_but_outlast_a_reshuffle(again, longest):
    always = HouseRule(
        "Always", right=lambda turn: True, everyone=lambda turn: turn.rights_in_a_row
    )
    three_calls = BEAT.replace(ranks=4, suits=1, piles=1, again=again).house(always)
    run = hilo.simulate_evenings(three_calls, ["casual"], evenings=1, calls=10, seed=1, trace=True)
    assert run.drinks.sips.max() == longest


def test_the_largest_answers_do_not_wrap():
    most = dict.fromkeys(["cost", "gift", "everyone"], lambda turn: 1_000)
    rules = HIGHER.replace(ranks=1, decks=8, tie_cost=100)  # every call is a tie, and a miss
    rules = rules.house(*(HouseRule(f"Rule {number}", **most) for number in range(20)))
    game = hilo.simulate(rules, ["casual"] * 200, games=1, seed=1).games.iloc[0]
    assert game.sips == 16 * (100_000 + 20_000 + 20_000 * 200)


def test_a_turn_is_wide_and_shows_only_calls_that_happened_and_changes_nothing():
    seen = set()

    def meddle(turn):
        assert turn.card.shape == turn.cards_left.shape == (30,)
        assert (turn.card * turn.length * 1_000_000 > 0).all()
        seen.update(zip(turn.top, turn.card, turn.length, strict=True))
        cost = turn.cost.copy()
        for field in (turn.top, turn.card, turn.length, turn.cost, turn.right, turn.tie):
            field.fill(0)
        return cost

    plain, meddled = (
        hilo.simulate(rules, FOUR, games=30, seed=1, trace=True)
        for rules in (BEAT, BEAT.house(HouseRule("Meddle", cost=meddle)))
    )
    assert meddled.calls.equals(plain.calls)
    assert meddled.seats.equals(plain.seats)
    assert seen == set(rows(plain.calls.query("not right")[["top", "card", "length"]]))


@pytest.mark.parametrize(
    ("part", "function", "message"),
    [
        ("right", lambda turn: turn.card % 2, "booleans"),
        ("right", lambda turn: None, "answered None"),
        ("right", lambda turn: True if turn.right else turn.tie, "np.where"),
        ("cost", lambda turn: min(turn.cost, 3), "np.minimum"),
        ("cost", lambda turn: -1, "answered -1"),
        ("cost", lambda turn: 1_001, "answered 1001"),
        ("cost", lambda turn: 2**70, "0 to 1,000"),
        ("cost", lambda turn: 2.5, "answered 2.5"),
        ("gift", lambda turn: np.nan, "answered nan"),
        ("gift", lambda turn: "two", "answered 'two'"),
        ("gift", lambda turn: np.ma.masked_greater(turn.card, 3), "masked"),
        ("everyone", lambda turn: [1, 2, 3], "one for each game"),
        ("everyone", lambda turn: (turn.card, turn.top), "one for each game"),
    ],
)
def test_a_wrong_answer_names_the_rule_and_the_part(part, function, message):
    rules = BEAT.house(HouseRule("Ours", **{part: function}))
    with pytest.raises(ValueError, match=f"{part} part of 'Ours'.*{message}"):
        hilo.simulate(rules, FOUR, games=50, seed=1)


def test_any_other_error_names_the_rule_too():
    rules = BEAT.house(HouseRule("Ours", gift=lambda turn: turn.rank == 7))
    with pytest.raises(AttributeError, match=r"(?s)rights_in_a_row.*gift part of 'Ours'"):
        hilo.simulate(rules, FOUR, games=5, seed=1)


def test_a_written_deal_needs_its_suits_for_a_rule_that_reads_them():
    two_suits = HIGHER.replace(ranks=2, suits=2)
    diamonds = two_suits.house(HouseRule("Diamonds", gift=lambda turn: turn.suit == 1))
    assert play(diamonds, "2c 3d 2d 3c").seats.sips_gift.sum() == 2
    assert play(two_suits.house(DIFFERENCE), "2 3 2 3").games.calls.item() == 3
    with pytest.raises(ValueError, match=r"'Diamonds' reads turn\.suit"):
        play(diamonds, "2 3 2 3")


def test_own_rules_are_kept_and_named_last():
    ours = BEAT.house(DIFFERENCE, "post", HAT_TRICK)
    assert ours.name == "Beat the Deck + Post + Drink the difference + Hat trick"
    for changed in [ours.replace(piles=4), *ours.vary(jokers=[1, 2]), ours.house("again")]:
        assert changed.own_rules == (DIFFERENCE, HAT_TRICK)
        assert changed.name.endswith(" + Drink the difference + Hat trick")


def test_rules_are_equal_only_with_the_same_functions_names_and_order():
    ours = BEAT.house(DIFFERENCE, HAT_TRICK)
    again = BEAT.house(HouseRule(DIFFERENCE.name, cost=DIFFERENCE.cost), HAT_TRICK)
    assert len({ours, again}) == 1
    others = [
        BEAT.house(HAT_TRICK, DIFFERENCE),
        BEAT.house(HouseRule("Renamed", cost=DIFFERENCE.cost), HAT_TRICK),
        BEAT.house(HouseRule(DIFFERENCE.name, gift=DIFFERENCE.cost), HAT_TRICK),
        BEAT.house(HouseRule(DIFFERENCE.name, cost=lambda t: abs(t.card - t.top)), HAT_TRICK),
    ]
    assert ours not in others


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: HouseRule("Ours"), "at least one of: right, cost, gift, everyone"),
        (lambda: HouseRule("Ours", cost=2), "cost of 'Ours' must be a function"),
        (lambda: HouseRule(" ", cost=abs), "name must be text"),
        (lambda: HouseRule(abs), "starts with its name"),
        (lambda: BEAT.house(abs), "HouseRule"),
        (lambda: BEAT.house(HouseRule("lucky seven", cost=abs)), "built-in"),
        (lambda: BEAT.house(ACES, HouseRule("ACES both ways", cost=abs)), "already have one"),
        (lambda: BEAT.house(*(HouseRule(str(n), cost=abs) for n in range(21))), "at most 20"),
    ],
)
def test_a_bad_rule_is_refused(make, message):
    with pytest.raises(ValueError, match=message):
        make()


def test_a_loaded_runs_rules_are_made_again_in_any_order(tmp_path):
    ours = BEAT.house(DIFFERENCE, HAT_TRICK)
    hilo.simulate(ours, FOUR, games=2, seed=1).save(tmp_path / "run")
    half_made = hilo.load(tmp_path / "run").rules.house(HAT_TRICK)
    with pytest.raises(ValueError, match="Drink the difference"):
        hilo.review(half_made, "never read.csv")
    assert half_made.house(DIFFERENCE) == ours


def test_a_rules_name_stays_text_in_a_notebook():
    assert "<i>" not in BEAT.house(HouseRule("<i>Ours", cost=abs))._repr_html_()


def test_the_card_lists_them_and_no_setting_is_called_idle():
    rules = BEAT.house("pole").replace(tie_cost=2)
    ours = rules.house(HouseRule("{Ours}", right=lambda turn: turn.right & ~turn.tie))
    assert how_to_play(ours)[:-1] == how_to_play(rules)
    assert "{Ours}" in how_to_play(ours)[-1]
    assert idle_settings(rules)
    assert not idle_settings(ours)


def test_a_study_keeps_them_and_will_not_drop_them():
    entry = {"name": "Typed", "game": "beat-the-deck", "house": ["post", ACES]}
    study = hilo.Study(variant=[BEAT.house(ACES), entry])
    assert list(study.own.values()) == [BEAT.house(ACES), BEAT.house("post", ACES)]
    with pytest.raises(ValueError, match="Aces both ways"):
        study.parameters()


def test_sips_all_round_are_not_put_down_to_ties():
    def on_ties(rules):
        summary = measures.summary(hilo.simulate(rules, FOUR, games=50, seed=1))
        return summary.query("measure == 'sips on ties'").value.tolist()

    assert on_ties(BEAT.house("pole", ALL_FOR_ONE)) == [0]
    assert on_ties(BEAT.house("post", ALL_FOR_ONE)) == []
