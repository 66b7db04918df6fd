"""Records of real games."""

import io
import re
from collections import Counter

import numpy as np
import pandas as pd
import pytest
from helpers import (
    ACES,
    BEAT,
    DIFFERENCE,
    HIGHER,
    REVIEWABLE_RULES,
    any_rules,
    assert_near,
    rows,
    tables_of,
    with_own_rules,
)
from hypothesis import given, settings
from hypothesis import strategies as st

import hilo
from hilo import measures
from hilo.cards import card_name, face, full_deck, unpack, value_of
from hilo.engine.shuffle import shuffled

CLEAN = """game,player,pile,call,card
1,,,,2 9 K 8 5 J 3 10 7
1,Host,3,lower,4
1,NA,4,higher,8
1,NA,1,higher,Q
"""
TIPSY = hilo.Player.like("casual", "tipsy", slips=0.3)


@pytest.fixture
def review(tmp_path):
    def review_text(text, rules=BEAT):
        (tmp_path / "us.csv").write_bytes(text.encode() if isinstance(text, str) else text)
        return hilo.review(rules, tmp_path / "us.csv")

    return review_text


def written_out(rules, table, games):
    """A traced run, and its games as a record. Any card that no call turned started a pile."""
    run = hilo.simulate(rules, table, games=games, seed=1, trace=True)
    decks = value_of(shuffled(full_deck(rules), 1, range(games))).T
    calls = {
        (call.game, rules.cards - 1 - call.cards_left): call for call in run.calls.itertuples()
    }
    record = []
    for game, turned in enumerate(rules.cards - run.games.cards_left):
        for position, value in enumerate(decks[game, :turned]):
            row = {"game": game, "card": face(rules, value)}
            if call := calls.get((game, position)):
                word = "same" if call.same else "higher" if call.higher else "lower"
                row |= {"player": f"Seat {call.seat}", "pile": call.pile, "call": word}
            record.append(row)
    return run, pd.DataFrame(record)


def reviewable(rules):
    return rules.replace(wrong_suit="free") if rules.wrong_suit == "miss" else rules


def test_a_record_worked_by_hand(review):
    calls = review(CLEAN)
    assert rows(calls)[:2] == [
        ("1", 1, "Host", 3, "K", "lower", "4", True, 0, 36 / 43, 14 / 43, 1, "higher", 40 / 43),
        ("1", 2, "NA", 4, "8", "higher", "8", False, 2, 20 / 42, 22 / 21, 1, "higher", 39 / 42),
    ]
    guest = measures.scorecard(calls.head(2)).iloc[1]
    assert list(guest[["unavoidable", "avoidable", "luck"]]) == pytest.approx(
        [3 / 42, 19 / 42, 20 / 42]
    )


def test_expected_sips_follow_the_price_of_a_miss(review):
    rules = HIGHER.replace(tie_cost=3, missed_card_counts=False, jokers=2)
    (call,) = review("call,card\n,4\nh,*", rules).itertuples()
    assert (call.player, call.card, call.right) == ("You", "Joker", True)
    assert (call.chance, call.expected_sips) == (42 / 53, (8 * 1 + 3 * 3) / 53)


@pytest.mark.slow
@settings(max_examples=20)
@given(any_rules().map(reviewable), tables_of("casual", "counter", TIPSY), st.floats(0, 1))
def test_a_traced_game_gives_back_its_own_calls_and_costs(rules, table, kept):
    run, record = written_out(rules, table, games=3)
    calls, traced = hilo.review(rules, record), run.calls
    assert rows(calls[["call", "pile", "right"]]) == rows(traced[["call", "pile", "right"]])
    assert list(calls.top + calls.card) == [
        face(rules, c.top) + face(rules, c.card) for c in traced.itertuples()
    ]
    assert list(calls.sips[~calls.right]) == list(run.piles.sips[run.piles.ended == "miss"])
    assert not calls.sips[calls.right].any()
    assert (calls.chance <= calls.best_chance).all()
    by_counter = calls[np.array([player == "counter" for player in table])[traced.seat - 1]]
    assert rows(by_counter[["pile", "called", "chance"]]) == rows(
        by_counter[["best_pile", "best_call", "best_chance"]]
    )
    cut_short = hilo.review(rules, record.head(round(kept * len(record))))
    assert rows(cut_short) == rows(calls)[: len(cut_short)]


@pytest.mark.slow
@given(with_own_rules(any_rules().map(reviewable), REVIEWABLE_RULES), st.data())
def test_a_review_expects_what_the_engine_does_with_each_card_that_might_have_come(rules, data):
    player = data.draw(st.sampled_from(["casual", "counter"]))
    run, record = written_out(rules, [player], games=1)
    call = data.draw(st.sampled_from(list(run.calls.itertuples())))
    deck = [
        card_name(rules, card) for card in unpack(shuffled(full_deck(rules), 1, range(1))[:, 0])
    ]
    turned = rules.cards - call.cards_left - 1
    seen, left = deck[:turned], deck[turned:]

    # The same game up to that call, and then with each of the cards left on top of the deck.
    cards, copies = zip(*Counter(left).items(), strict=True)
    deals = [seen + sorted(left, key=lambda other: other != card) for card in cards]
    played = hilo.simulate(rules, [player], deals=deals, trace=True)
    right = played.calls.right[played.calls.call == call.call]
    drunk = played.drinks[(played.drinks.call == call.call) & (played.drinks.cause == "miss")]

    reviewed = hilo.review(rules, record).iloc[call.call - 1]
    assert reviewed.chance == pytest.approx(np.average(right, weights=copies))
    total_sips = (drunk.sips * np.array(copies)[drunk.game]).sum()
    assert reviewed.expected_sips == pytest.approx(total_sips / len(left))


def test_own_rules_price_the_miss_and_choose_the_best_call(review):
    (call,) = review("call,card\n,8\nhigher,3", HIGHER.house(DIFFERENCE)).itertuples()
    assert (call.sips, call.expected_sips) == (5, 4 * (1 + 2 + 3 + 4 + 5 + 6) / 51)
    (call,) = review("call,card\n,8\nhigher,3", HIGHER.house(ACES)).itertuples()
    assert (call.chance, call.best_call, call.best_chance) == (24 / 51, "lower", 28 / 51)


def test_a_review_never_asks_gift_or_everyone(review):
    rule = hilo.HouseRule(
        "Ours", cost=lambda turn: turn.cost, gift=pytest.fail, everyone=pytest.fail
    )
    assert review(CLEAN, BEAT.house(rule)).equals(review(CLEAN))


@pytest.mark.parametrize("field", ["suit", "top_suit", "rights_in_a_row"])
@pytest.mark.parametrize("part", ["right", "cost"])
def test_a_rule_that_needs_what_a_record_lacks_is_refused(review, part, field):
    rule = hilo.HouseRule("Ours", **{part: lambda turn: getattr(turn, field) > 0})
    with pytest.raises(ValueError, match=f"{part} part of 'Ours' reads turn.{field}"):
        review(CLEAN, BEAT.house(rule))


def test_the_choices_of_a_record_worked_by_hand():
    rules = BEAT.replace(ranks=3, suits=2, piles=2, same_call=True)
    record = pd.DataFrame(
        {"pile": [None, 2, 1], "call": [None, "lower", "same"], "card": ["2 3", "4", "2"]}
    )
    assert rows(hilo.choices(rules, record)) == [
        ("1", 1, "You", 1, 2, 1, "higher", 3 / 4, False),
        ("1", 1, "You", 1, 2, 1, "lower", 0, False),
        ("1", 1, "You", 1, 2, 1, "same", 1 / 4, False),
        ("1", 1, "You", 2, 3, 1, "higher", 2 / 4, False),
        ("1", 1, "You", 2, 3, 1, "lower", 1 / 4, True),
        ("1", 1, "You", 2, 3, 1, "same", 1 / 4, False),
        ("1", 2, "You", 1, 2, 1, "higher", 2 / 3, False),
        ("1", 2, "You", 1, 2, 1, "lower", 0, False),
        ("1", 2, "You", 1, 2, 1, "same", 1 / 3, True),
    ]
    assert hilo.choices(rules, record.head(1)).empty


@pytest.mark.slow
@settings(max_examples=12)
@given(with_own_rules(any_rules().map(reviewable), REVIEWABLE_RULES))
def test_choices_agree_with_the_review_and_the_game(rules):
    run, record = written_out(rules, [TIPSY, "counter"], games=3)
    calls, choices = hilo.review(rules, record), hilo.choices(rules, record)
    chosen, shared = choices[choices.chosen], ["game", "call", "player", "pile", "called", "chance"]
    assert rows(chosen[shared]) == rows(calls[shared])
    assert list(chosen.top) == list(run.calls.top)
    assert list(chosen.length + 1) == list(run.calls.length)
    best = choices.loc[choices.groupby(["game", "call"]).chance.idxmax()]
    assert rows(best[["pile", "called", "chance"]]) == rows(
        calls[["best_pile", "best_call", "best_chance"]]
    )


def test_too_many_choices_are_refused(monkeypatch):
    monkeypatch.setattr("hilo.records.review.MAX_CHOICES", 51)
    with pytest.raises(ValueError, match="has 52 choices"):
        hilo.choices(BEAT, pd.read_csv(io.StringIO(CLEAN), keep_default_na=False))


@pytest.mark.parametrize(
    "rules",
    [
        HIGHER.replace(jokers=4, tie_cost=3, same_call=True),
        BEAT.replace(ties="post", tie_reopens=True, max_sips=3, aces_low=True),
    ],
)
def test_luck_averages_nothing_and_strays_as_far_as_it_says(rules, monkeypatch):
    monkeypatch.setattr("hilo.records.replay._GAMES_AT_ONCE", 150)
    calls = hilo.review(rules, written_out(rules, [TIPSY, "counter"], games=400)[1])
    assert measures.scorecard(calls).set_index("player").avoidable["Seat 2"] == 0
    games = measures.scorecard(calls.assign(player=calls.game))
    assert len(games) == 400
    assert_near(games.luck, 0)
    assert_near(games.sips - games.expected_sips, 0)
    assert_near(games.luck**2 - games.luck_sd**2, 0)


@pytest.mark.parametrize(
    "typed",
    [
        "\ufeff" + CLEAN.replace(",", ";").replace("\n", "\r\n"),
        CLEAN.replace(",", "\t").replace("\n", "\r"),
        CLEAN.replace(",", " , "),
        'Our "best" night, so far\n\n' + CLEAN.replace("\n", "\n,,,,\n\n"),
        CLEAN.replace("lower", "LO")
        .replace("higher", "H")
        .replace("K", "kh")
        .replace("call", "Call"),
        CLEAN.replace("1,NA,1", ",,1").replace("1,Host", ",Host"),
        CLEAN.replace("1,NA,1", "1, na ,1.0"),
        CLEAN.replace("card", "card,notes").replace("lower,4", 'lower,4,"close,\nagain"'),
        CLEAN.replace("2 9 K", "2\n,,2,,9\n,,,,K"),
        *(
            CLEAN.replace("player", heading)
            for heading in ["Name", "Players", "Who", "Player name"]
        ),
        CLEAN.replace("game,player,pile,call,card", "Game no.,Player,Pile #,Guess,Card turned"),
        CLEAN.replace("lower,4", "Low,4.0")
        .replace("higher,8", "Up!,eight")
        .replace("\n1,", "\n1.0,"),
        CLEAN.replace(" J ", " Jack ").replace("Q", "Queen of Hearts").replace("K", "K ♥"),
        CLEAN.replace("1,,,,", "1,-,–,start,").replace("Host,3", "Host,Pile 3"),
        CLEAN.replace("1,NA,1", "game,player,pile,call,card\n1,NA,1"),
        CLEAN.replace(",", " | ").replace("card\n", "card\n---|---|---|---|---\n"),
        CLEAN.replace("2 9 K 8 5 J 3 10 7", '"2, 9, K, 8, 5, J, 3, 10, 7"'),
    ],
)
def test_as_people_type_it(review, typed):
    assert review(typed).equals(review(CLEAN))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "windows-1252"])
def test_an_accent_survives_any_way_of_saving(review, encoding):
    calls = review(CLEAN.replace("Host", "Hôte").encode(encoding))
    assert calls.equals(review(CLEAN).replace("Host", "Hôte"))


def test_a_workbook_is_named_as_one(tmp_path):
    with pytest.raises(ValueError, match=r"workbook.*CSV"):
        hilo.review(BEAT, tmp_path / "us.XLSX")


@pytest.mark.parametrize("column", ["game", "player"])
def test_ignored_columns_are_named_where_one_of_ours_is_missing(review, column):
    with pytest.warns(UserWarning, match=f"no column named {column}.*'Friend'") as caught:
        review(CLEAN.replace(column, "Friend"))
    assert caught[0].filename == __file__


def test_our_own_heading_wins_over_another_for_it(review):
    with_more = CLEAN.replace("card", "card,Name,Round").replace("lower,4", "lower,4,Other,2")
    assert review(with_more).equals(review(CLEAN))


def test_bad_cells_are_reported_together_but_not_what_follows_from_them(review):
    game = CLEAN.partition("\n")[2]
    record = (
        CLEAN.replace("3,lower,4", "12,left,Z").replace("Q", "Y")  # lines 3 and 5
        + game.replace("\n1,", "\n2,").replace("1,,", "2,,").replace("NA,1", "NA,4")  # line 9
        + game.replace("\n1,", "\n3,").replace("1,,", "3,,").replace(" 7", " X")  # line 10
    )
    with pytest.raises(ValueError, match="Pile 4 is closed") as caught:
        review(record)
    assert re.findall(r"line (\d+)", str(caught.value)) == ["3", "3", "3", "5", "9", "10"]

    with pytest.raises(ValueError, match="first 10 of 25") as caught:
        review("call,card\n" + ",Z\n" * 25)
    assert len(re.findall(r"line \d+", str(caught.value))) == 10


def test_a_dataframe_is_read_like_its_file(review, tmp_path):
    calls = review(CLEAN.replace("NA", "Guest").replace("1,Host", ",Host"))
    frame = pd.read_csv(tmp_path / "us.csv")
    assert hilo.review(BEAT, frame).equals(calls)
    assert hilo.review(BEAT, frame.set_index(["game", "player"])).equals(calls)


def test_names_and_labels_stay_text(review):
    calls = review(CLEAN.replace("Host", "'=1+1").replace("NA", "007").replace("\n1,", "\n01,"))
    assert rows(calls[["game", "player"]])[:2] == [("01", "=1+1"), ("01", "007")]


def test_a_record_may_stop_before_its_first_call(review):
    assert measures.scorecard(review("call,card\n,2 9")).empty


ONE_PILE = "call,card\n,7\nhigher,3\n"


@pytest.mark.parametrize(
    ("text", "rules", "message"),
    [
        (CLEAN + "1,,2,h,K\n1,,3,h,K\n\n1,,5,h,K\n1,,7,h,K", BEAT, "line 10: .* one K too many"),
        (CLEAN + "1,,2,h,Kh\n1,,3,h,Kh", BEAT, "line 7: .* one Kh too many"),
        (CLEAN + "1,,2,h,Joker", BEAT, "line 6: .* one Joker too many, as the deck has 0"),
        ("A title\n" + CLEAN + "1,,4,h,K", BEAT, "line 7: Pile 4 is closed"),
        (CLEAN.replace(" 7", ""), BEAT, "line 3: .*before the piles are dealt"),
        (CLEAN + "2,,1,h,K", BEAT, "line 6: .*before the piles are dealt"),
        (CLEAN.replace(" 7", " 7 7"), BEAT, "line 2: .*needs a call"),
        (CLEAN.replace("lower", "same"), BEAT, "line 3: .*same_call"),
        (CLEAN.replace("lower", "left"), BEAT, "line 3: 'left' is not a call"),
        (CLEAN.replace("lower,4", "lower,"), BEAT, "line 3: A call turns one card"),
        (CLEAN.replace("Host,3", "Host,"), BEAT, "line 3: Say which pile"),
        (CLEAN.replace("Host,3", "Host,10"), BEAT, "line 3: pile must be .* 1 to 9"),
        (CLEAN.replace("Host", ""), BEAT, "line 3: .*whose call"),
        (CLEAN.replace("1,,,,2", "1,,2,,2"), BEAT, "line 2: .*starts pile 1, not pile 2"),
        (CLEAN.replace("2 9", "2,9"), BEAT, "line 2: .*more cells than the header"),
        (CLEAN.replace("Host", '"Host'), BEAT, "line 3: Check its quotes"),
        (CLEAN.replace("card", "card,Card"), BEAT, "two columns for card"),
        *(
            (CLEAN.replace("game", heading), BEAT, f"'{heading}' may number the games")
            for heading in ["Round", "Deal", "hand no."]
        ),
        (CLEAN.replace("call", "word"), BEAT, "needs a header"),
        (ONE_PILE + "higher,9", HIGHER, "line 4: .*starts a new pile"),
        (ONE_PILE + ",3", HIGHER.replace(missed_card_stays=True), "line 4: .*needs a call"),
        (ONE_PILE + "higher,9", BEAT.replace(piles=1), "line 4: .*game is over"),
        (ONE_PILE, HIGHER.replace(suit_bonus=True, wrong_suit="miss"), "no suits called"),
        ("call,card\n" + ",7\n" * 100_001, HIGHER, "line 100002: .*at most 100,000 rows"),
    ],
    ids=lambda value: value[-30:] if isinstance(value, str) else "",
)
def test_what_could_not_have_happened_is_refused(review, text, rules, message):
    with pytest.raises(ValueError, match=message):
        review(text, rules)
