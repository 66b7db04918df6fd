"""Each ruling on a written-out deal. Most use the five cards 2c to 6c, whose middle card is 4."""

import pytest
from helpers import BEAT, HIGHER, rows

import hilo
from hilo.cards import face
from hilo.notation import read_deals

FIVE = HIGHER.replace(ranks=5, suits=1)
SIX = HIGHER.replace(ranks=3, suits=2)  # 2, 3 and 4 in clubs and diamonds
GRID = BEAT.replace(ranks=5, suits=1, piles=2)


def play(rules, deal, seats=2):
    return hilo.simulate(rules, ["casual"] * seats, deals=[deal], trace=True)


def piles(run):
    return rows(run.piles[["length", "ended", "tie", "seat"]])


@pytest.fixture
def evening(monkeypatch):
    """Plays an evening in which every fresh shuffle gives the same written-out deal."""

    def play_evening(rules, deal, calls, seats=2):
        deck, _ = read_deals(rules, deal)
        monkeypatch.setattr("hilo.engine.evenings.shuffled", lambda *_: deck)
        table = ["casual"] * seats
        return hilo.simulate_evenings(rules, table, evenings=1, calls=calls, seed=1).seats

    return play_evening


def test_r1_the_missed_card_is_part_of_the_pile():
    assert piles(play(FIVE, "3c 2c 4c 6c 5c"))[0] == (2, "miss", False, 1)


def test_r2_a_gift_goes_to_another_player_or_to_nobody():
    rules = FIVE.replace(lucky_rank=6)
    assert list(play(rules, "2c 6c 3c 5c 4c").seats.sips_gift) == [0, 1]
    assert list(play(rules, "2c 6c 3c 5c 4c", seats=1).seats.sips_gift) == [0]


def test_r3_the_streak_starts_again_after_a_miss_and_after_a_pass():
    run = play(HIGHER.replace(ranks=9, suits=1, pass_after=2), "3c 4c 2c 5c 10c 6c 9c 7c 8c")
    assert list(run.calls.right) == [True, False, True, True, True, True, False]
    assert list(run.calls.seat) == [1, 1, 1, 1, 2, 2, 1]


def test_r3_a_player_who_declines_may_pass_after_any_later_right_call():
    late = hilo.Player("late", lambda view: (1, 0), passes=lambda view: view.streak == 2)
    run = hilo.simulate(
        FIVE.replace(pass_after=1), [late] * 2, deals=["2c 3c 4c 5c 6c"], trace=True
    )
    assert list(run.calls.seat) == [1, 1, 2, 2]


def test_r4_the_last_card_is_drunk_once_right_or_wrong():
    assert piles(play(FIVE, "2c 6c 3c 4c 5c")) == [(5, "deck", False, 2)]
    missed = play(FIVE, "6c 3c 5c 4c 2c")
    assert piles(missed) == [(5, "miss", False, 2)]
    assert missed.games.sips[0] == 5


def test_r5_a_last_card_that_starts_a_pile_is_drunk_by_who_just_called():
    run = play(FIVE, "6c 3c 4c 2c 5c")
    assert piles(run) == [(4, "miss", False, 1), (1, "deck", False, 1)]
    assert run.games.misses[0] == 1


def test_r6_the_suit_bonus_counts_the_new_card_and_leaves_the_pile():
    run = play(SIX.replace(suit_bonus=True, pass_after=9), "2c 4d 3d 4c 2d 3c")
    # The suit named is the other one. It is right on the cards that make piles of 2, 4, 5 and 6.
    assert list(run.seats.sips_gift) == [0, 2 + 4 + 5 + 6]
    assert piles(run) == [(6, "deck", False, 1)]


def test_r7_clearing_needs_permission_and_comes_after_the_gift():
    with pytest.raises(ValueError, match="allow_prohibited=True"):
        FIVE.house("right-call-clears")
    with pytest.raises(ValueError, match="Unknown setting"):
        FIVE.replace(right_call_clears=True)
    rules = FIVE.house("right-call-clears", "pass-after-two", "suit-bonus", allow_prohibited=True)
    run = play(rules, "2c 6c 3c 5c 4c")
    # The second right call earns a pass, but the last card falls to seat 1 first.
    assert piles(run) == [(2, "cleared", False, None)] * 2 + [(1, "deck", False, 1)]
    assert list(run.seats.sips_gift) == [0, 4]


def test_r8_a_last_card_that_closes_the_last_pile_loses():
    won, lost = play(GRID, "2c 6c 5c 3c 4c"), play(GRID, "3c 5c 2c 6c 4c")
    assert rows(won.games[["won", "cards_left", "piles_left", "sips"]]) == [(True, 0, 2, 0)]
    assert rows(lost.games[["won", "cards_left", "piles_left"]]) == [(False, 1, 0)]
    at_the_last = play(GRID.replace(piles=1), "6c 3c 5c 4c 2c")
    assert rows(at_the_last.games[["won", "cards_left", "piles_left"]]) == [(False, 0, 0)]


def test_r9_under_post_a_tie_is_right_and_everyone_sips():
    rules, deal = BEAT.replace(ranks=2, suits=2, piles=1), "2c 2d 3c 3d"
    post, pole = play(rules.house("post"), deal, 3), play(rules.house("pole"), deal, 3)
    assert list(post.calls.seat) == list(pole.calls.seat) == [1, 2, 3]
    assert (list(post.seats.sips), list(pole.seats.sips)) == ([2, 2, 2], [0, 0, 0])
    assert piles(play(rules.replace(tie_cost=3), deal)) == [(2, "miss", True, 1)]
    assert list(play(rules.replace(tie_cost=3), deal).seats.sips) == [6, 0]


def test_r10_under_again_a_place_stays_empty_when_no_card_is_left():
    run = play(GRID.replace(piles=1, again=True), "3c 2c 6c 5c 4c")
    assert rows(run.games[["won", "piles_left"]]) == [(None, 1)]
    run = play(GRID.replace(piles=1, again=True), "6c 3c 5c 4c 2c")
    assert rows(run.games[["won", "piles_left"]]) == [(None, 0)]


def test_r11_a_seven_that_starts_a_pile_is_not_lucky():
    rules = BEAT.replace(ranks=6, suits=1, piles=1).house("again", "lucky-seven")
    assert play(rules, "7c 2c 6c 3c 5c 4c").games.sips[0] == 0
    assert list(play(rules, "3c 2c 7c 4c 6c 5c").seats.sips_gift) == [0, 0]
    assert list(play(rules, "6c 7c 2c 5c 3c 4c").seats.sips_gift) == [0, 1]  # on a miss too


def test_r12_a_shot_comes_on_top_and_the_count_starts_again():
    rules = BEAT.replace(ranks=1, suits=4, decks=4, piles=7).house("three-is-too-many")
    run = play(rules, "2c 2d 2h 2s " * 4)
    assert rows(run.games[["misses", "sips", "shots"]]) == [(7, 14, 2)]
    rules = HIGHER.replace(ranks=7, suits=1, shot_after=2)
    assert list(play(rules, "3c 2c 4c 6c 7c 8c 5c").calls.right) == [False, True, False, True]
    assert play(rules, "3c 2c 4c 6c 7c 8c 5c").games.shots[0] == 0


def test_r13_the_deal_passes_round_and_an_unfinished_pile_is_not_drunk(evening):
    # A game is four right calls: three by the opener, and the last by the next seat, who drinks.
    seats = evening(FIVE, "2c 6c 3c 5c 4c", calls=10, seats=3)
    assert (list(seats.calls), list(seats.sips)) == ([3, 4, 3], [0, 5, 5])


def test_r13_the_last_call_still_has_its_consequences(evening):
    seats = evening(FIVE, "6c 3c 4c 2c 5c", calls=3)
    assert rows(seats[["sips_miss", "sips_deck", "biggest_drink"]]) == [(4, 1, 4), (0, 0, 0)]


def test_r14_the_discards_become_the_deck(evening):
    # Every call is a tie and a miss. A new game would go to seat 2, with its misses at 0.
    rules = BEAT.replace(ranks=1, suits=4, piles=2).house("again", "three-is-too-many")
    seats = evening(rules, "2c 2d 2h 2s", calls=9)
    assert rows(seats[["calls", "sips", "shots"]]) == [(9, 18, 3), (0, 0, 0)]


def test_r14_with_no_discards_the_piles_are_dealt_afresh_undrunk(evening):
    rules = BEAT.replace(ranks=1, suits=4, piles=1).house("again", "pole")
    seats = evening(rules, "2c 2d 2h 2s", calls=8)
    assert rows(seats[["calls", "sips"]]) == [(4, 0), (4, 0)]


def drinks(run):
    return rows(run.drinks.drop(columns="game"))


def calling(*scores, **habits):
    return hilo.Player("fixed", lambda view: scores, **habits)


def test_drinks_say_who_drank_what_on_which_call():
    # Call 1 is a tie in the suit named, and a lucky card: two gifts on one row, and sips all round.
    rules = SIX.replace(ties="post", suit_bonus=True, lucky_rank=3, shot_after=1)
    assert drinks(play(rules, "3c 3d 2d 4c 2c 4d")) == [
        (1, 2, "gift", 2 + 1, 0),
        (1, 1, "post", 1, 0),
        (1, 2, "post", 1, 0),
        (2, 1, "miss", 3, 0),
        (2, 1, "shot", 0, 1),
        (4, 2, "gift", 3, 0),
        (4, 1, "deck", 3, 0),
    ]
    # The card of R5 goes with the call before it.
    assert drinks(play(FIVE, "6c 3c 4c 2c 5c")) == [(3, 1, "miss", 4, 0), (3, 1, "deck", 1, 0)]


@pytest.mark.parametrize(
    ("settings", "sips"),
    [
        ({}, 4),
        ({"missed_card_counts": False}, 3),
        ({"max_sips": 1}, 1),
        ({"max_sips": 1000}, 4),
        ({"max_sips": 3, "missed_card_counts": False}, 3),
        ({"max_sips": 2, "missed_card_counts": False, "tie_cost": 5}, 10),
    ],
)
def test_r15_a_pile_loses_its_missed_card_then_is_capped_then_multiplied(settings, sips):
    run = play(SIX.replace(**settings), "4 2 3 3 2 4")  # the third call is a tie
    assert rows(run.piles[["length", "tie", "sips"]])[0] == (4, True, sips)
    assert drinks(run)[0] == (3, 1, "miss", sips, 0)


def test_r15_the_cap_holds_at_the_decks_end_and_for_a_suit_bonus():
    rules = SIX.replace(suit_bonus=True, pass_after=9, max_sips=4, missed_card_counts=False)
    run = play(rules, "2c 4d 3d 4c 2d 3c")
    assert rows(run.seats[["sips_deck", "sips_gift"]]) == [(4, 0), (0, 2 + 4 + 4 + 4)]
    assert list(play(FIVE.replace(missed_card_counts=False), "6 3 4 2 5").piles.sips) == [3, 1]


def test_r16_a_card_that_stays_ends_one_pile_and_starts_the_next():
    rules = FIVE.replace(missed_card_stays=True)
    run = play(rules, "3 2 6 4 5")
    assert list(run.calls.top) == [3, 2, 6, 4]
    assert piles(run) == [(2, "miss", False, 1), (4, "deck", False, 1)]
    assert piles(play(rules, "6 3 5 4 2")) == [(5, "miss", False, 2)]  # and no pile follows
    cleared = play(rules.house("right-call-clears", allow_prohibited=True), "3 2 6 4 5")
    assert list(cleared.calls.top) == [3, 2, 4]


def test_r17_misses_in_a_row_are_counted_across_players():
    rules = BEAT.replace(ranks=1, suits=4, decks=2, piles=4, miss_ends_turn=True, shot_after=3)
    run = play(rules, "2 " * 8, seats=4)
    assert list(run.calls.seat) == [1, 2, 3, 4]
    assert list(run.seats.shots) == [0, 0, 1, 0]


def test_r17_a_last_card_that_starts_a_pile_falls_to_the_next_player():
    run = play(FIVE.replace(miss_ends_turn=True), "6 3 4 2 5")
    assert drinks(run) == [(3, 1, "miss", 4, 0), (3, 2, "deck", 1, 0)]


def test_r18_a_wrong_suit_is_a_miss_even_on_a_tie_that_everyone_sips_for():
    rules = SIX.replace(suit_bonus=True, wrong_suit="miss", ties="post", tie_cost=3)
    clubs = calling(1, 0, suit=lambda view, higher: 0)
    run = hilo.simulate(rules, [clubs], deals=["2c 2d 3d 4d 3c 4c"], trace=True)
    assert list(run.calls.right) == [False, False, True]
    assert drinks(run)[:3] == [(1, 1, "post", 1, 0), (1, 1, "miss", 6, 0), (2, 1, "miss", 2, 0)]
    assert play(FIVE.replace(wrong_suit="miss"), "2 6 3 5 4").calls.right.all()  # no suit is named


def test_r19_same_is_right_only_on_a_tie_and_names_no_suit():
    rules = SIX.replace(same_call=True, suit_bonus=True, wrong_suit="miss", ties="post")
    run = hilo.simulate(rules, [calling(0, 0, 1)] * 2, deals=["2c 2d 3c 4c 4d 3d"], trace=True)
    assert list(run.calls.right) == [True, False, True, False]
    assert run.calls.same.all() and not run.calls.higher.any()
    assert rows(run.seats[["sips_post", "sips_gift"]]) == [(2, 0), (2, 0)]


def test_r19_a_counter_calls_same_only_when_a_tie_is_likeliest_and_a_casual_never():
    rules, deal = SIX.replace(same_call=True), "2 4 2 4 3 3"
    calls = hilo.simulate(rules, ["counter"], deals=[deal], trace=True).calls
    assert list(calls.same) == [False, False, False, False, True]
    assert not play(rules, deal).calls.same.any()


def test_r19_equal_choices_go_by_pile_then_higher_lower_same():
    def first_call(*scores):
        rules = GRID.replace(same_call=True)
        calls = hilo.simulate(rules, [calling(*scores)], deals=["2 3 4 5 6"], trace=True).calls
        return rows(calls[["pile", "higher", "same"]])[0]

    assert first_call(1, 1, 1) == (1, True, False)
    assert first_call(0, 1, 1) == (1, False, False)
    assert first_call([[0], [1]], 0, [[1], [0]]) == (1, False, True)


def test_r20_aces_low_changes_only_how_cards_are_typed_and_shown():
    low = FIVE.replace(aces_low=True)  # A to 5
    run = play(low, "A 5 2 4 3")
    assert rows(run.calls) == rows(play(FIVE, "2 6 3 5 4").calls)
    assert [face(low, value) for value in run.calls.top] == ["A", "5", "2", "4"]
    assert drinks(play(low.replace(lucky_rank=2), "A 5 2 4 3"))[0] == (2, 2, "gift", 1, 0)
    assert drinks(play(low.replace(lucky_rank=14), "5 A 2 4 3"))[0] == (1, 2, "gift", 1, 0)


def test_r21_a_joker_is_wild_and_never_a_tie():
    rules = FIVE.replace(jokers=2, ties="post", same_call=True)
    run = hilo.simulate(rules, [calling(0, 0, 1)], deals=["2 * Joker 6 3 4 5"], trace=True)
    assert rows(run.calls[["top", "card", "right"]])[:4] == [
        (2, 15, True),
        (15, 15, True),
        (15, 6, True),
        (6, 3, False),
    ]
    assert (run.piles.length[0], run.seats.sips_post.item()) == (5, 0)


def test_r21_a_joker_has_no_suit_but_a_suit_named_on_one_is_judged():
    rules = SIX.replace(jokers=1, suit_bonus=True, wrong_suit="miss")
    # On the 2d a casual names clubs, and on a joker too.
    assert drinks(play(rules, "2d * 3c 2c 3d 4c 4d"))[0] == (2, 2, "gift", 3, 0)
    assert drinks(play(rules, "2d * 3d 2c 3c 4c 4d"))[0] == (2, 1, "miss", 3, 0)


def test_r21_a_casual_takes_a_joker_first_and_calls_higher():
    calls = play(GRID.replace(jokers=1), "2 * 3 4 5 6").calls
    assert rows(calls[["pile", "higher", "right"]])[0] == (2, True, True)


def test_r22_a_forgiven_tie_reopens_the_first_closed_pile_on_the_last_card_too():
    rules = BEAT.replace(ranks=4, suits=2, piles=3, ties="right", tie_reopens=True)
    run = hilo.simulate(rules, [calling(1, 0)], deals=["5 4 3 2 2 3 4 5"], trace=True)
    # Piles 1 and 2 close on the 2s. The tie on pile 3 brings back pile 1, as its 2.
    assert rows(run.calls[["pile", "top", "length"]]) == [
        (1, 5, 2),
        (2, 4, 2),
        (3, 3, 2),
        (1, 2, 2),
        (1, 4, 3),
    ]
    assert [row[:2] for row in piles(run)] == [(2, "miss"), (2, "miss"), (3, "open"), (2, "open")]
    last = hilo.simulate(rules, [calling(1, 0)], deals=["3 3 4 2 2 4 5 5"])
    assert last.games.piles_left.item() == 3
