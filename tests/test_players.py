import pickle
from dataclasses import replace

import numpy as np
import pytest
from helpers import BEAT, FOUR, HIGHER, any_rules, assert_near, assert_same_run, rows
from hypothesis import given, settings
from hypothesis import strategies as st

import hilo
from hilo.players import CASUAL, COUNTER, NAMED, habits, memory

FIELDS = "tops top_suits lengths open above below ties seat streak misses_in_a_row unseen sips"
FIELDS += " history jokers"
EVERY_PLAYER = [
    *NAMED.values(),
    memory.FACE_UP,
    hilo.Player.like("counter", remembers=5),
    habits.COIN,
    habits.casual_pile(memory.TALLY),
    habits.thumb_pile(memory.TALLY),
    habits.shortest_pile(CASUAL),
    habits.random_pile(CASUAL),
    habits.middling_piles(NAMED["expert"], avoid=True),
    hilo.Player.like(CASUAL, slips=0.05),
    habits.shortest_pile(COUNTER),
    hilo.Player.like("counter", slips=0.3, never_passes=True),
    hilo.Player.like("expert", slips=1),
    habits.never_passes(CASUAL),
    habits.passes_from(CASUAL, 7),
]


def same_play(rules, one, other, games=300):
    runs = (
        hilo.simulate(rules, [p, "casual", p], games=games, seed=1, trace=True)
        for p in (one, other)
    )
    assert_same_run(*runs, tables=("games", "piles", "calls"))


@pytest.mark.slow
@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("player", EVERY_PLAYER, ids=lambda player: player.name)
@settings(max_examples=12)
@given(rules=any_rules())
def test_contract(player, rules):
    """Under any settings a player gives legal answers, and the same ones from a user's `View`."""
    as_user = hilo.Player("copy", player.call, player.passes, player.suit, player.gives)
    same_play(rules, player, as_user, games=20)
    seats = hilo.simulate_evenings(rules, [player] * 2, evenings=3, calls=40, seed=1).seats
    assert seats.calls.sum() == 3 * 40


@pytest.mark.slow
@given(any_rules(), st.booleans())
def test_a_view_is_consistent(rules, evenings):
    def call(view):
        games, values = len(view.seat), np.arange(2, rules.ranks + 2)[:, None, None]
        left = view.unseen.sum(axis=1)
        assert view.unseen.shape == (rules.ranks, rules.suits, games)
        assert view.sips.shape == (3, games)
        assert (left + (view.history == values).sum(axis=1) == rules.suits * rules.decks).all()
        assert (view.jokers + (view.history == 15).sum(axis=0) == rules.jokers).all()
        wild = view.tops == 15
        assert ((view.top_suits == -1) == wild).all()
        for counts, side in [(view.above, np.greater), (view.below, np.less)]:
            plain = (left[:, None] * (side(values, view.tops) | wild)).sum(axis=0)
            assert (counts == plain + view.jokers).all()
        assert (view.ties == (left[:, None] * (values == view.tops)).sum(axis=0)).all()
        assert {getattr(view, field).dtype.name for field in FIELDS.split()} == {"int32", "bool"}
        return view.above, view.below

    table = [hilo.Player("checker", call), "casual", "counter"]
    if evenings:
        hilo.simulate_evenings(rules, table, evenings=4, calls=60, seed=1)
    else:
        hilo.simulate(rules, table, games=4, seed=1)


def test_passes_and_gives_are_asked_after_the_card_is_turned():
    seen = []

    def note(view):
        seen.append(
            (view.history[:, 0].tolist(), view.tops.item(), view.lengths.item(), view.streak.item())
        )
        return 1

    rules = HIGHER.replace(ranks=4, suits=1, pass_after=2, lucky_rank=3)
    me = hilo.Player("me", lambda view: (1, 0), passes=note, gives=note)
    hilo.simulate(rules, [me, "casual"], deals=["2c 3c 4c 5c"])
    assert seen == [([2, 3], 3, 2, 1), ([2, 3, 4], 4, 3, 2)]


@pytest.mark.parametrize("rules", [HIGHER.house("suit-bonus"), BEAT.house("again")])
def test_nothing_done_to_a_view_changes_the_game(rules):
    def vandal(view, *extras):
        answer = COUNTER.suit(view, *extras) if extras else (view.above.copy(), view.below.copy())
        for array in [*(getattr(view, field) for field in FIELDS.split()), *extras]:
            assert array.base is None  # or it might lead to the deck
            array[...] = 0
        view.random.random(10)
        return answer

    same_play(rules, hilo.Player("vandal", vandal, suit=vandal), "counter")


def test_a_view_cannot_be_read_after_its_turn():
    kept = []
    hilo.simulate(BEAT, [hilo.Player("me", lambda view: kept.append(view) or (1, 0))], games=1)
    with pytest.raises(ValueError, match="before you answer"):
        _ = kept[0].history


@pytest.mark.parametrize(
    "scale",
    [
        lambda x: x / 7,
        lambda x: x - 1000,
        lambda x: x.astype(np.uint8),
        lambda x: x.astype(np.float16),
        lambda x: x.astype(np.int64) + np.iinfo(np.int64).min,
        lambda x: x.astype(np.int64) + 2**62,
        lambda x: x.astype(np.uint64) + np.uint64(2**63),
        lambda x: np.ma.masked_less(x, 0),
        lambda x: x.tolist(),
    ],
)
def test_scores_may_be_any_real_numbers(scale):
    same_play(
        BEAT, hilo.Player("me", lambda view: (scale(view.above), scale(view.below))), "counter"
    )


@pytest.mark.parametrize("score", [-np.inf, np.inf, 0, True])
def test_equal_scores_mean_the_first_open_pile_and_higher(score):
    me = hilo.Player("me", lambda view: (score, score))
    calls = hilo.simulate(BEAT, [me], games=50, seed=1, trace=True).calls
    assert calls.higher.all()
    assert (calls.pile == 1 + (~calls.right).groupby(calls.game).cumsum() - ~calls.right).all()


def test_answers_out_of_turn_and_on_closed_piles_are_ignored():
    def call(view):
        counts = view.open & (view.seat != 2)
        return np.where(counts, view.above, np.nan), np.where(counts, view.below, np.inf)

    me = hilo.Player("me", call, gives=lambda view: np.where(view.seat != 2, 1, np.nan))
    same_play(BEAT.house("lucky-seven"), me, "counter")


def test_large_scores_of_one_type_are_compared_exactly():
    me = hilo.Player("me", lambda view: (2**62, 2**62 + 1))
    assert not hilo.simulate(BEAT, [me], games=5, seed=1, trace=True).calls.higher.any()


def test_a_third_score_is_ignored_without_the_call_and_a_pair_never_makes_it():
    same_play(BEAT, hilo.Player("me", lambda view: (view.above, view.below, np.nan)), "counter")
    pair = hilo.Player("me", lambda view: (-1, -1))
    run = hilo.simulate(BEAT.replace(same_call=True), [pair], games=20, seed=1, trace=True)
    assert not run.calls.same.any()


@pytest.mark.parametrize(
    ("habit", "message"),
    [
        ({"call": lambda view: view.above}, "a pair"),
        ({"call": lambda view: None}, "a pair"),
        ({"call": lambda view: (np.ones(3), 0)}, r"shape \(3,\).*\(piles, games\)"),
        ({"call": lambda view: (0, np.nan)}, "NaN for an open pile"),
        ({"call": lambda view: ("up", 1j)}, "real numbers"),
        ({"call": lambda view: (0, 0, 0, 0)}, "a pair"),
        ({"call": lambda view: (np.ma.masked_greater(view.tops, 8), 0)}, "masked value"),
        ({"call": lambda view: (list(np.ma.masked_greater(view.tops, 8)), 0)}, "masked value"),
        ({"call": lambda view: (np.uint64(2**63), -1)}, "one type"),
        ({"call": lambda view: (2**62, 0.5)}, "one type"),
        ({"call": lambda view: (0, 1) if view.tops > 8 else (1, 0)}, "whole batch.*np.where"),
        ({"passes": lambda view: view.streak > 3 and view.seat > 1}, "in passes.*np.where"),
        ({"passes": lambda view: np.ma.masked_less(view.streak > 0, 2)}, "masked value"),
        ({"passes": lambda view: None}, "real numbers"),
        ({"passes": lambda view: 2}, "true or false"),
        ({"suit": lambda view, higher: 4}, "answered 4 for suit.*0 to 3"),
        ({"suit": lambda view, higher: 257}, "answered 257"),
        ({"gives": lambda view: 0}, "answered 0 for gives.*1 to 3"),
        ({"gives": lambda view: 1.5}, "answered 1.5"),
        ({"gives": lambda view: np.ones((2, 50), int)}, r"\(games,\)"),
    ],
)
def test_bad_answers_are_refused(habit, message):
    me = replace(hilo.Player("me", CASUAL.call), **habit)
    with pytest.raises(ValueError, match=f"'me'.*{message}"):
        hilo.simulate(HIGHER.house("suit-bonus"), [me] * 4, games=50, seed=1)


def test_the_ends_of_the_memory_ladder():
    everything = hilo.Player.like("counter", remembers=52)
    same_play(BEAT, everything, "counter")
    same_play(HIGHER.house("ties-right"), everything, "counter")
    same_play(HIGHER.replace(ranks=9, jokers=4), everything, "counter")
    same_play(HIGHER.house("suit-bonus"), everything, replace(COUNTER, suit=CASUAL.suit))
    same_play(BEAT, habits.casual_pile(CASUAL), "casual")
    # With three ranks, one tally knows the balance of the whole deck about its middle card.
    same_play(
        HIGHER.replace(ranks=3),
        habits.casual_pile(memory.TALLY),
        replace(
            COUNTER,
            call=lambda v: (
                np.where(v.tops == 3, v.above, v.tops == 2),
                np.where(v.tops == 3, v.below, v.tops == 4),
            ),
        ),
    )


def test_a_joker_leaves_a_tally_as_it_is():
    def call_on_the_four(deal):
        rules = HIGHER.replace(ranks=5, suits=1, jokers=2)  # the middle card is 4
        calls = hilo.simulate(rules, ["tally"], deals=[deal], trace=True).calls
        return calls.higher[calls.top == 4].item()

    assert call_on_the_four("* * 4 2 3 5 6")  # a tally of 0, and equal scores mean higher
    assert not call_on_the_four("* 6 * 4 2 3 5")


def test_remembers_forgets_all_but_the_last_cards():
    def call_on_the_five(remembers):
        me = hilo.Player.like("counter", remembers=remembers)
        run = hilo.simulate(
            HIGHER.replace(ranks=7, suits=1), [me], deals=["8 5 2 3 4 6 7"], trace=True
        )
        return run.calls.higher[1]

    assert [call_on_the_five(cards) for cards in (1, 2)] == [True, False]


def test_face_up_cards_are_the_current_pile_and_not_the_discards():
    rules = HIGHER.replace(ranks=7, suits=1)  # the middle card is 5

    def call_on_the_five(deal):
        calls = hilo.simulate(rules, [memory.FACE_UP], deals=[deal], trace=True).calls
        return calls.higher[calls.top == 5].item()

    assert not call_on_the_five("8c 5c 2c 3c 4c 6c 7c")  # a high card lies in the pile
    assert call_on_the_five("7c 8c 5c 2c 3c 4c 6c")  # two were discarded, and are forgotten


def test_slips_reverse_one_call_in_twenty():
    calls = hilo.simulate(
        HIGHER, [hilo.Player.like(CASUAL, slips=0.05)], games=2_000, seed=1, trace=True
    ).calls
    assert_near(calls.higher != (calls.top <= 8), 1 / 20)


def test_a_slip_keeps_the_pile_and_a_call_of_same():
    def first_calls(player):
        rules = BEAT.replace(ranks=3, suits=3, piles=4, same_call=True)
        return hilo.simulate(rules, [player], games=500, seed=1, trace=True).calls.query(
            "call == 1"
        )

    sober, drunk = first_calls("counter"), first_calls(hilo.Player.like("counter", slips=1))
    assert rows(sober[["pile", "same"]]) == rows(drunk[["pile", "same"]])
    assert list(drunk.higher) == list(~sober.higher & ~sober.same)
    rules = HIGHER.replace(ranks=3, suits=2, same_call=True)
    always = hilo.Player.like("counter", slips=1)
    calls = hilo.simulate(rules, [always], games=200, seed=1, trace=True).calls
    last = calls[calls.cards_left == 0]  # a counter knows the last card
    assert last.same.any()
    assert list(last.same) == list(last.right) == list(last.top == last.card)


def test_like_gives_a_built_in_some_habits_and_a_name():
    tipsy = hilo.Player.like("Casual", "007", slips=0.2, never_passes=True)
    assert (tipsy.name, tipsy.recipe) == ("007", "casual, slips 0.2, never passes")
    run = hilo.simulate(HIGHER, [tipsy, "casual"], games=1_000, seed=1, trace=True)
    assert list(run.seats.player[:2]) == ["007", "casual"]
    assert set(run.calls.seat) == {1}
    assert_near(run.calls.higher != (run.calls.top <= 8), 0.2)
    same_play(HIGHER, pickle.loads(pickle.dumps(tipsy)), tipsy)
    same_play(HIGHER.house("suit-bonus"), hilo.Player.like("counter", "The host"), "counter")


@pytest.mark.parametrize(
    "rescale",
    [
        lambda scores: scores,
        lambda scores: scores.astype(np.uint8),
        lambda scores: scores * 1e30,
        lambda scores: np.where(scores > 0, scores, -np.inf),
        lambda scores: scores.astype(np.int64) + np.iinfo(np.int64).min,
    ],
)
def test_a_users_player_slips_as_a_built_in_does_whatever_its_scores(rescale):
    me = hilo.Player("me", lambda view: [rescale(side) for side in COUNTER.call(view)])
    mine, built_in = (hilo.Player.like(base, "me", slips=0.3) for base in (me, "counter"))
    assert mine.recipe is None
    same_play(BEAT.replace(same_call=True), mine, built_in)


def test_slips_may_follow_the_view():
    def once_drunk(view):
        own_sips = np.take_along_axis(view.sips, view.seat[None] - 1, axis=0)[0]
        return np.where(view.seat == 1, own_sips > 0, np.nan)  # the other seat's are ignored

    tipsy = hilo.Player.like("casual", "tipsy", slips=once_drunk)
    assert (tipsy.name, tipsy.recipe) == ("tipsy", None)
    calls = hilo.simulate(BEAT, [tipsy, "casual"], games=200, seed=1, trace=True).calls
    mine = calls[calls.seat == 1]
    has_drunk = (~mine.right).groupby(mine.game).cumsum() - ~mine.right > 0
    assert 0 < has_drunk.mean() < 1
    assert list(mine.higher != (mine.top <= 8)) == list(has_drunk)


@pytest.mark.parametrize(
    ("base", "slips", "message"),
    [
        ("casual", lambda view: 1.5, "answered 1.5 for slips"),
        ("casual", lambda view: np.nan, "answered nan for slips"),
        ("casual", lambda view: view.sips / 100, r"slips with shape \(2, 5\)"),
        (hilo.Player("other", lambda view: view.above), 0.1, "a pair"),
    ],
)
def test_bad_answers_behind_a_slip_are_refused(base, slips, message):
    me = hilo.Player.like(base, "me", slips=slips)
    with pytest.raises(ValueError, match=f"'me'.*{message}"):
        hilo.simulate(BEAT.replace(piles=2), [me, me], games=5, seed=1)


def test_equal_recipes_give_equal_rows():
    one, other = (hilo.Player.like("casual", name, slips=0.2) for name in ("one", "other"))
    runs = (hilo.simulate(BEAT, [one, second], games=50, seed=1) for second in (one, other))
    assert_same_run(*runs, tables=("games", "piles"))


def test_only_hilos_own_players_have_recipes_and_no_two_share_one():
    assert len({player.recipe for player in EVERY_PLAYER} - {None}) == len(EVERY_PLAYER)
    altered = replace(CASUAL, call=COUNTER.call)
    for player in (altered, hilo.Player("casual", CASUAL.call), habits.never_passes(altered)):
        assert (player.recipe, player.trusted) == (None, False)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"base": "conter"}, "Did you mean 'counter'"),
        ({"base": hilo.Player("me", COUNTER.call), "remembers": 5}, 'for "counter" alone'),
        ({"remembers": 5}, 'for "counter" alone'),
        ({"base": "counter", "remembers": 0}, "remembers must be a whole number from 1"),
        ({"name": 7}, "name must be some text"),
        ({"name": " "}, "name must be some text"),
        ({"slips": 20}, "slips.*from 0 to 1, not 20"),
        ({"slips": float("nan")}, "slips.*from 0 to 1"),
        ({"slips": True}, "slips.*from 0 to 1"),
        ({"never_passes": "no"}, "never_passes must be true or false"),
    ],
)
def test_like_refuses_bad_habits(arguments, message):
    with pytest.raises(ValueError, match=message):
        hilo.Player.like(**{"base": "casual", "name": "me"} | arguments)


def test_a_table_that_flips_coins_drinks_less_by_losing_sooner():
    coins, casuals = (
        hilo.simulate(BEAT, t, games=20_000, seed=1).games for t in ([habits.COIN], FOUR)
    )
    assert (round(coins.sips.mean()), round(casuals.sips.mean())) == (26, 38)


def test_one_victim_gets_every_gift_but_their_own():
    bully = replace(CASUAL, gives=lambda view: np.maximum((1 - view.seat) % 4, 1))
    run = hilo.simulate(BEAT.house("lucky-seven"), [bully] * 4, games=200, seed=1, trace=True)
    givers = run.calls.seat[run.calls.card == 7]
    assert list(run.seats.groupby("seat").sips_gift.sum()) == [
        sum(givers != 1),
        sum(givers == 1),
        0,
        0,
    ]


@pytest.mark.slow
def test_expert_wins_more_than_counter():
    expert, counter = (
        hilo.simulate(BEAT, [p], games=1_000_000, seed=2027).games.won
        for p in ("expert", "counter")
    )
    lead = expert.astype(int) - counter.astype(int)
    assert lead.mean() > max(0.0015, 4 * lead.sem())


@pytest.mark.slow
def test_selfish_drinks_22_percent_less():
    casual = hilo.simulate(BEAT, FOUR, games=100_000, seed=1).seats.sips.mean()
    assert hilo.advantage(BEAT, "selfish", seed=1).low.item() > 0.22 * casual


@pytest.mark.parametrize("player", ["expert", "selfish"])
def test_the_better_players_lose_nothing_at_higher_or_lower(player):
    for rules in (HIGHER, HIGHER.house("ties-right", "suit-bonus"), HIGHER.replace(tie_cost=2)):
        same_play(rules, player, "counter")
