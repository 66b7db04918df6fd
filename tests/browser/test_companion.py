"""at-the-table.html, with evenings tapped in a card at a time."""

import json
import shlex
from collections import Counter
from datetime import datetime, timedelta
from pathlib import Path
from random import Random

import numpy as np
import pandas as pd
import pytest
from browsing import opened, violations
from helpers import BEAT, HIGHER
from tables import address, mixed_rules, small_targets
from tapping import Taps, caller, edit_people, follow, save_records, screen, sips, tap, words

import hilo
from hilo.cli import main
from hilo.measures.mistakes import CALLS_TO_COMPARE

pytestmark = pytest.mark.slow
SMALL = BEAT.replace(ranks=3, suits=2, piles=2)
A_MISS = "card=2 card=4 place=0 call=lower card=3"  # under SMALL, for 2 sips
# An evening that was really played on 33e2215's page, and that page's record. Never remake them.
FORMAT_1 = Path(__file__).parent.parent / "saved" / "companion-format-1"


@pytest.fixture
def companion(browser, site):
    return lambda query, **options: opened(browser, site / "at-the-table.html", query, **options)


def link(rules, *names, **more):
    seats = {f"name{seat}": name for seat, name in enumerate(names, 1)}
    return address(rules, len(names), **seats, **more)


def assert_scorecard_is_pythons(page, calls):
    scores = hilo.measures.scorecard(calls)
    assert page.locator("#scores th").all_inner_texts() == list(scores.player)
    for column in ["calls", "misses", "unavoidable", "avoidable", "luck"]:
        shown = page.eval_on_selector_all(f"data.{column}", "all => all.map(each => +each.value)")
        assert shown == pytest.approx(list(scores[column])), column


# Play


def test_an_evening_of_mixed_rules_has_the_referees_sips_and_pythons_review(
    companion, tmp_path, monkeypatch
):
    names = ['=SUM(A1), "the host"', "<b>NA</b>; 😀", "NA"]
    random = Random(4)
    mixes = [mixed_rules(random, decks=1, ranks=6, wrong_suit="free") for _ in range(5)]
    rule_sets = [*mixes, BEAT.house("pole").replace(tie_reopens=True, aces_low=True), HIGHER]
    drunk, odds, callers = Counter(), {rules: [] for rules in rule_sets}, []
    with companion(link(mixes[0], *names)) as page:
        tap(page, "odds")
        for number, rules in enumerate([*rule_sets, *mixes[:2]]):
            if number:
                follow(page, "#" + link(rules, *names)[1:])
                tap(page, "followLink next")
            referee = Taps(rules, len(names), number % len(names), random)
            odds[rules] += tap(page, " ".join(referee.taps))
            assert page.locator("#cards :enabled, #calls :enabled").count() == 0, rules
            drunk.update({name: referee.seats[i]["sips"] for i, name in enumerate(names)})
            callers += [names[row[1] - 1] for row in referee.call_rows]
            assert sips(page) == list(drunk.items()), rules

        files = save_records(page, tmp_path)
        reviews = [hilo.review(*pair) for pair in zip(rule_sets, files, strict=True)]
        for rules, calls, file in zip(rule_sets, reviews, files, strict=True):
            assert odds[rules] == calls[["chance", "best_pile", "best_call"]].to_numpy().tolist()
            assert file.read_text("utf-8-sig").startswith(f'"{file.name[:10]}: {rules.name}"\n')
        evening = pd.concat(reviews).astype({"game": int}).sort_values(["game", "call"])
        assert list(evening.player) == callers
        assert_scorecard_is_pythons(page, evening)
        assert "\"'=SUM" in files[0].read_text("utf-8")
        monkeypatch.chdir(tmp_path)
        for command in page.locator("#records code").all_inner_texts():
            assert not main(shlex.split(command)[1:])


def test_sips_and_rows_stay_with_people_who_come_go_and_move(companion, tmp_path):
    rules = BEAT.house("post", "lucky-seven").replace(piles=4)
    with companion(link(rules, "Host", "Gest", "Cook")) as page:
        tap(page, "card=2 card=3 card=4 card=5 place=0 call=higher card=9")
        tap(page, "place=1 call=lower card=9")  # Gest misses for 2, and keeps the turn
        edit_people(page, ("Gest", "name", "Newcomer"))  # which is locked
        assert sips(page) == [("Host", 0), ("Gest", 2), ("Cook", 0)]

        edit_people(page, ("Gest", "away"), (None, "add", "Newcomer"))
        assert caller(page) == "Cook"
        tap(page, "place=0 call=higher card=9")  # a tie, so all who are present sip
        edit_people(page, ("Newcomer", "up"), ("Newcomer", "up"))
        assert (sips(page), caller(page)) == (
            [("Host", 1), ("Newcomer", 1), ("Cook", 1)],
            "Newcomer",
        )
        tap(page, "place=2 call=higher card=7")  # the gift goes left, past the empty chair
        assert sips(page) == [("Host", 1), ("Newcomer", 1), ("Cook", 2)]

        edit_people(page, ("Newcomer", "down"))
        tap(page, "next")  # Host opened the last game, and the next in the list is away
        assert caller(page) == "Newcomer"
        edit_people(page, (None, "add", "gest"))
        assert "gest" in page.inner_text("#people-form .refusal").lower()
        tap(page, "cancel")
        edit_people(page, ("Gest", "away"), ("Gest", "correct", "Guest"))
        assert sips(page) == [("Host", 1), ("Guest", 2), ("Newcomer", 1), ("Cook", 2)]
        assert caller(page) == "Guest"

        calls = hilo.review(rules, *save_records(page, tmp_path))
        assert list(calls.player) == ["Host", "Guest", "Cook", "Newcomer"]
        page.evaluate("void (navigator.clipboard.writeText = text => window.copied = text)")
        tap(page, "copy")
        totals = ["Host: 1 sip", "Guest: 2 sips", "Newcomer: 1 sip", "Cook: 2 sips"]
        assert page.evaluate("copied").splitlines()[-4:] == totals


def test_the_next_game_takes_the_forms_rules_with_the_sips_and_the_limit(companion):
    with companion(link(SMALL, "Host", "Guest", limit=3)) as page:
        tap(page, f"{A_MISS} rules")
        page.fill("#limit-box", "lots")
        page.locator("#rules-form").get_by_label("Higher or Lower", exact=True).check()
        page.select_option("[name=max_sips]", "1")
        page.get_by_label("Ties Right").check()
        page.press("#limit-box", "Enter")
        assert "lots" in page.inner_text("#rules-form .refusal")
        page.fill("#limit-box", "3")
        page.press("#limit-box", "Enter")
        gentler = HIGHER.house("ties-right").replace(max_sips=1)
        assert (words(page, "#title"), words(page, "#next-title")) == (SMALL.name, gentler.name)

        tap(page, "next card=5 call=higher card=5 turn=0 call=higher card=2")
        assert (words(page, "#title"), sips(page)) == (gentler.name, [("Host", 3), ("Guest", 0)])
        assert "Host" in words(page, "#limit-news")


@pytest.mark.parametrize("miss_ends_turn", [False, True])
def test_misses_in_a_row_go_with_the_turn_only_if_a_miss_ends_it(companion, miss_ends_turn):
    rules = BEAT.replace(piles=4, shot_after=3, miss_ends_turn=miss_ends_turn)
    with companion(link(rules, "Host", "Guest", "Cook", "Driver")) as page:
        tap(page, "card=2 card=2 card=2 card=2 place=0 call=lower card=3 place=1 call=lower card=3")
        tap(page, "turn=3 place=2 call=lower card=3")
        assert ("shot" in words(page, "#players [value='3']")) == miss_ends_turn
        tap(page, "undo turn=0 place=2 call=lower card=3")  # back to whoever began the run
        assert "shot" in words(page, "#players [value='0']")


def test_every_step_can_be_undone_aloud_and_a_reload_loses_none(companion):
    rules = SMALL.house("pole").replace(lucky_rank=3, tie_reopens=True)
    steps = [
        "card=2",
        "card=4",
        "place=1 call=higher card=3",  # a miss on a lucky card
        "gift=2",
        "turn=1",
        "call=lower card=2",  # a tie on the only pile, which brings the other back
        ("Cook", "away"),
        "next",
    ]
    with companion(link(rules, "Host", "Guest", "Cook")) as page:
        boards = []
        for step in steps:
            boards.append(page.locator("#piles, #people, #recent, #prompt").all_inner_texts())
            tap(page, step) if isinstance(step, str) else edit_people(page, step)
        assert sips(page) == [("Host", 2), ("Guest", 0)]
        tap(page, "card=2 card=2 place=1 call=higher")
        page.reload()
        assert page.locator("#cards :enabled").all_inner_texts() == ["3", "4"]  # both 2s are out
        tap(page, "undo undo undo")
        while boards:
            latest = words(page, "#recent :first-child")
            tap(page, "undo")
            assert latest in words(page, "#news")
            assert (
                page.locator("#piles, #people, #recent, #prompt").all_inner_texts() == boards.pop()
            )
        assert page.is_disabled("#undo")


def test_a_double_tap_counts_once_where_the_second_would_do_something_else(companion):
    rules = HIGHER.replace(lucky_rank=7)
    with companion(link(rules, "Host", "Guest", "Cook")) as page:
        page.locator("[name=card][value='9']").press("Enter")
        assert page.evaluate("document.activeElement.value") == "higher"  # the pile needs no tap
        tap(page, "call=higher")
        page.dblclick("[name=card][value='7']")
        assert page.locator("#piles .open").count() == 0
        assert page.get_by_role("button", name="Cook").count() == 1
        page.dblclick("#players [value='2']")
        assert (sips(page), caller(page)) == ([("Host", 2), ("Guest", 0), ("Cook", 1)], "Host")
        page.dblclick("#undo")  # takes back who got the gift, and not the call too
        assert sips(page) == [("Host", 2), ("Guest", 1), ("Cook", 0)]


def test_a_miss_that_costs_nothing_is_no_drink(companion):
    script = """async () => {
        const { cardOf } = await import("#engine/cards.js");
        const { Game } = await import("#engine/game.js");
        const { plain } = await import("#shared/rules.js");
        const game = new Game({ ...plain("higher-or-lower"), tie_cost: 0 }, 2);
        game.drinks = [];
        game.lay(cardOf(5));
        return [game.call({ place: 0, call: "higher" }, cardOf(5)), game.misses, game.drinks];
    }"""
    with companion("") as page:
        assert page.evaluate(script) == [False, 1, []]


def test_the_screen_is_kept_awake_only_during_a_game(companion):
    with companion(link(SMALL, "Host")) as page:
        page.evaluate(
            """() => {
                window.locks = 0;
                const lock = { release: async () => locks-- };
                navigator.wakeLock.request = async () => (locks++, lock);
            }"""
        )
        tap(page, A_MISS)
        assert page.evaluate("locks") == 1
        tap(page, "call=higher card=2")
        assert page.evaluate("locks") == 0


def test_play_and_luck_are_judged_as_python_judges_them(companion):
    random = np.random.default_rng(2)
    records = []
    for _ in range(40):
        player = random.integers(random.integers(2, 7), size=random.integers(30, 150))
        chance = 0.9 - random.exponential(0.03 + 0.02 * player).clip(max=0.8)
        right = random.random(len(player)) < chance + random.normal(0, 0.15)
        calls = {"player": player, "chance": chance, "best_chance": 0.9, "right": right}
        records.append(pd.DataFrame(calls).assign(sips=0, expected_sips=0))
    script = """async records => {
        const { scorecard, standings } = await import("#companion/scorecard.js");
        return JSON.parse(records).map(rows => {
            const people = [...Array(6).keys()].map(id => ({ id }));
            const calls = rows.map(({ player, chance, best_chance, right }) => (
                { person: people[player], made: { chance }, best: { chance: best_chance }, right }
            ));
            const scores = scorecard({ calls, people });
            const { worse } = standings(scores);
            return scores.map(score => [worse.includes(score), score.luckIsRemarkable]);
        });
    }"""
    with companion("") as page:
        judged = page.evaluate(script, json.dumps([calls.to_dict("records") for calls in records]))

    scores = pd.concat(hilo.measures.scorecard(calls) for calls in records)
    worse = ~scores.may_be_best.fillna(True).astype(bool)
    remarkable = (scores.luck.abs() > scores.luck_limit) & (scores.calls >= CALLS_TO_COMPARE)
    assert 5 < worse.sum() < len(scores) / 2
    assert 5 < remarkable.sum() < len(scores) / 2
    assert np.array_equal(np.concatenate(judged), np.column_stack([worse, remarkable]))


# Links, the passing of time, and storage


def test_no_link_changes_an_evening_unasked(companion):
    with companion(link(SMALL, "Host", "Guest", limit=2)) as page:
        tap(page, A_MISS)
        before = page.inner_text("#play")
        for harmless in [link(SMALL, "Host", "Guest"), link(SMALL, "Seat 1", "Seat 2"), ""]:
            follow(page, harmless)
            assert page.inner_text("#play") == before, harmless
        for other in ["#from=planner", "#limit=none", "#players=3", "#sips_per_shot=9"]:
            follow(page, other)
            assert screen(page) == "link-question", other
            tap(page, "ignoreLink")
            assert page.inner_text("#play") == before, other

        follow(page, "#players=2&name1=Newcomer&name2=Guest&limit=9")
        page.reload()
        tap(page, "followLink")
        assert sips(page) == [("Newcomer", 0), ("Guest", 0)]
        assert "Host (2 sips)" in words(page, "#away")
        page.go_back()  # to an address with the old people and limit
        assert (screen(page), words(page, "#limit")) == ("play", "9 sips")

        follow(page, "#rules=higher-or-lower+suit-bonus&wrong_suit=miss")
        assert screen(page) == "problems"
        page.click("#ignore-problems")
        tap(page, "followLink next")
        assert words(page, "#title") == HIGHER.house("suit-bonus").name
        assert "Suit Bonus" in words(page, "#left-out")


def test_a_link_from_before_a_name_was_corrected_means_the_same_person(companion):
    with companion(link(SMALL, "Hots", "Guest")) as page:
        tap(page, A_MISS)
        edit_people(page, ("Hots", "correct", "Host"))
        follow(page, link(SMALL, "Guest", "Hots"))
        tap(page, "followLink")
        assert sips(page) == [("Guest", 0), ("Host", 2)]
        follow(page, link(SMALL, "Hots", "Host"))
        tap(page, "followLink")
        assert sips(page) == [("Hots", 0), ("Host", 2)]


def test_a_week_later_is_a_new_evening_and_the_last_is_kept(companion):
    friday = datetime(2026, 3, 6, 21)
    with companion(link(SMALL, "Host", "Guest", limit=9)) as page:
        page.clock.set_fixed_time(friday)
        tap(page, A_MISS)
        page.clock.set_fixed_time(friday + timedelta(hours=4))
        tap(page, "call=lower")
        assert (screen(page), "6 March" in words(page, "#date")) == ("play", True)

        page.clock.set_fixed_time(friday + timedelta(days=7))
        tap(page, "card=2")  # on a page that was left open
        assert screen(page) == "gap-question"
        page.reload()
        page.dblclick("#gap-question .primary")
        page.reload()
        assert (sips(page), words(page, "#limit")) == ([("Host", 0), ("Guest", 0)], "9 sips")
        tap(page, "card=2")
        assert "13 March" in words(page, "#date")

        tap(page, "reopen")
        assert sips(page) == [("Host", 2), ("Guest", 0)]
        tap(page, "askToDelete")
        page.press("#delete-form .primary", "Enter")
        page.reload()
        assert page.evaluate("localStorage.length") == 1
        assert screen(page) == "gap-question"  # a look at last week's does not make it tonight's


def test_a_second_tab_is_followed_but_never_over_play_that_could_not_be_saved(companion):
    with companion(link(SMALL, "Host", "Guest")) as page:
        other = page.context.new_page()
        other.goto(page.url)
        tap(page, "card=2")
        other.wait_for_selector("#piles .open")
        tap(other, "card=4")
        page.wait_for_selector("#calls :enabled")

        page.evaluate("void (Storage.prototype.setItem = () => { throw new Error('full'); })")
        page.evaluate("addEventListener('storage', ({ key }) => window.heard = key)")
        tap(page, "place=0 call=lower card=3")
        tap(other, "place=1")
        other.evaluate("localStorage.setItem('theme', 'dark')")
        page.wait_for_function("window.heard === 'theme'")
        page.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true }))")
        assert (sips(page)[0], page.is_visible("#unsaved")) == (("Host", 2), True)
        tap(page, "startEvening reopen")
        assert sips(page)[0] == ("Host", 2)


def test_an_evening_of_format_1_opens_whole_and_what_is_unreadable_is_left(
    companion, site, tmp_path
):
    rules = BEAT.house("post", "lucky-seven", "three-is-too-many")
    folder = site.as_uri().removeprefix("file://")
    stored = {
        f"hilo-sitting:{folder}/": (FORMAT_1 / "stored.json").read_text("utf-8"),
        f"hilo-evening:{folder}/:cut-short": '{"format": 2, "games": [',
        f"hilo-evening:{folder}/:newer": json.dumps({"format": 3}),
    }
    with companion("") as page:
        page.evaluate("stored => void Object.assign(localStorage, stored)", stored)
        page.reload()
        assert "25 sips, with a shot counted as 4" in words(page, "#old-totals")
        tap(page, "carryOn")
        # As 33e2215's page showed them. One of the shots came with a handed-over turn.
        assert [
            " ".join(chip.split()) for chip in page.locator("#players *:has(bdi)").all_inner_texts()
        ] == [
            "Host 36 sips 1 shot Over limit",
            "Guest 8 sips",
            "The café owner 32 sips 2 shots Over limit",
            "Seat 4 31 sips Over limit",
        ]
        assert (caller(page), words(page, "#progress")) == ("Host", "Game 3 · 34 cards left")
        assert words(page, "#limit") == "25 sips, with a shot counted as 4 sips"
        assert page.locator("#cards :enabled").count() > 0  # its call was half made
        calls = hilo.review(rules, FORMAT_1 / "record.csv")
        pd.testing.assert_frame_equal(hilo.review(rules, *save_records(page, tmp_path)), calls)
        assert_scorecard_is_pythons(page, calls)
        assert "Seat 4 played worse than Guest" in words(page, "#play-verdict")
        worst = calls.loc[(calls.best_chance - calls.chance).nlargest(3).index]
        named = page.locator("#worst-calls li").all_inner_texts()
        for sentence, call in zip(named, worst.itertuples(), strict=True):
            assert call.player in sentence
            assert f"{call.called} on the {call.top} ({call.chance:.0%}" in sentence

        tap(page, "card=2")
        played_on = page.inner_text("#play")
        page.reload()
        assert page.inner_text("#play") == played_on
        tap(page, "startEvening card=2")
        assert page.is_visible("#unreadable")
        assert page.evaluate("({ ...localStorage })").items() >= stored.items()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_anyone_can_use_it(companion, scheme):
    rules = BEAT.house("4x4", "lucky-seven").replace(jokers=1, same_call=True)
    names = [f"A guest with a very long name {number}" for number in range(7)]
    with companion(link(rules, *names, limit=2), color_scheme=scheme) as page:
        tap(page, " ".join(f"card={2 + n % 14}" for n in range(16)) + " odds")
        keypad = page.locator("#cards").bounding_box()
        for name in ["[name=place]", "[value=lower]", "[name=card][value='7']"]:
            page.locator(name).first.press("Enter")
        assert page.evaluate("document.activeElement.matches('#piles :enabled')")
        page.evaluate("scrollTo(0, 0)")
        assert page.locator("#cards").bounding_box() == keypad
        assert violations(page) == []
        tap(page, "people" if scheme == "light" else "rules")
        assert violations(page) == []
        assert small_targets(page) == []
        page.set_viewport_size({"width": 180, "height": 320})  # a phone at 200%
        assert page.evaluate("document.querySelector('main').scrollWidth") <= 180 - 16
        assert page.eval_on_selector("[open] .fields", "box => box.scrollWidth <= box.clientWidth")
