"""at-the-table.html, with seeded games tapped in a card at a time."""

import shlex
from random import Random
from urllib.parse import urlsplit

import pytest
from browsing import opened, violations
from helpers import BEAT, HIGHER
from referee import Referee, whole_deck
from tables import address, mixed_rules, small_targets

import hilo
from hilo.cli import main

pytestmark = pytest.mark.slow
NAMES = ['=SUM(A1), "the host"', "<b>NA</b>; 😀", "NA"]
SMALL = BEAT.replace(ranks=3, suits=2, piles=2)
# Tapping from inside the page is far quicker. Each call first notes its chance, as shown.
TAP = """taps => taps.flatMap(([name, value]) => {
    const which = `[name=${name}]` + (value ? `[value="${value}"]` : "");
    const button = document.querySelector(`${which}:enabled:not([hidden], [hidden] *)`);
    if (!button) throw new Error(`${which} cannot be tapped`);
    button.click();
    const odds = document.querySelector(`#piles [aria-pressed=true] [data-call="${value}"]`);
    const best = document.querySelector("#piles mark");
    if (!odds) return [];
    return [[+odds.dataset.value, 1 + +best.closest("button").value, best.dataset.call]];
})"""


@pytest.fixture
def companion(browser, site):
    return lambda query, **options: opened(browser, site / "at-the-table.html", query, **options)


def tap(page, words):
    """For example, "card=2 place=0 call=higher undo"."""
    return page.evaluate(TAP, [[*word.split("="), None][:2] for word in words.split()])


def board(page):
    return page.locator("#play").aria_snapshot()


def sips(page):
    return [int(text.split()[0]) for text in page.locator("#players span").all_inner_texts()]


class Taps(Referee):
    """A referee whose players call at random, and who notes what they would tap."""

    def __init__(self, rules, random):
        super().__init__(rules, ["casual"] * len(NAMES))
        self.random, self.taps = random, []

    def play(self, number):
        self.cards, self.tapped = self.random.sample(whole_deck(self.rules), self.rules.cards), 0
        self.game(self.cards, opener=number)
        self.tap_cards()

    def tap_cards(self):
        turned = len(self.cards) - len(self.deck)
        self.taps += [f"card={value}" for value, _ in self.cards[self.tapped : turned]]
        self.tapped = turned

    def choose(self):
        self.tap_cards()
        just_passed = self.call_rows and self.call_rows[-1][6] and self.streak == 0
        if just_passed and self.rules.game == HIGHER.game and self.tapped > 1:
            self.taps.append("pass")
        place = self.random.choice([i for i, pile in enumerate(self.piles) if pile])
        call = self.random.choice(["higher", "lower", "same"][: 2 + self.rules.same_call])
        self.taps += [f"place={place}", f"call={call}"]
        return place, call

    def name_suit(self, call, top):
        return None


def test_seeded_games_have_the_referees_sips_and_pythons_review(companion, tmp_path, monkeypatch):
    random, names = Random(4), {f"name{seat}": name for seat, name in enumerate(NAMES, 1)}
    mixes = [mixed_rules(random, decks=1, ranks=6, wrong_suit="free") for _ in range(6)]
    monkeypatch.chdir(tmp_path)
    with companion("") as page:
        for rules in [*mixes, BEAT.house("pole").replace(tie_reopens=True, aces_low=True), HIGHER]:
            page.evaluate("localStorage.clear()")
            page.goto(page.url.split("#")[0] + address(rules, len(NAMES), **names))
            referee, shown = Taps(rules, random), tap(page, "odds")
            for number in range(2):
                referee.taps = ["next"] * number
                referee.play(number)
                shown += tap(page, " ".join(referee.taps))
                assert page.locator("#cards :enabled, #calls :enabled").count() == 0, rules
            assert sips(page) == [seat["sips"] for seat in referee.seats], rules

            with page.expect_download() as download:
                page.click("#download")
            download.value.save_as(record := download.value.suggested_filename)
            calls = hilo.review(rules, record)
            assert shown == calls[["chance", "best_pile", "best_call"]].to_numpy().tolist()
            assert list(calls.player) == [NAMES[row[1] - 1] for row in referee.call_rows]
            scores = hilo.measures.scorecard(calls)
            assert page.locator("#scores th").all_inner_texts() == list(scores.player)
            for column in ["calls", "misses", "unavoidable", "avoidable", "luck"]:
                found = page.eval_on_selector_all(f"data.{column}", "all => all.map(e => +e.value)")
                assert found == pytest.approx(list(scores[column])), (column, rules)
            assert "\"'=SUM" in (tmp_path / record).read_text("utf-8")
            assert not main(shlex.split(page.inner_text("#command"))[1:])


def test_every_step_can_be_undone_and_a_reload_loses_none(companion):
    rules = SMALL.house("pole").replace(lucky_rank=3, tie_reopens=True)
    steps = [
        "card=2",
        "card=4",
        "place=1 call=higher card=3",  # a miss on a lucky card
        "gift=2",
        "turn=1",
        "call=lower card=2",  # a tie on the only pile, which brings the other back
        "next",
    ]
    with companion(address(rules, 3)) as page:
        boards = []
        for step in steps:
            boards.append(board(page))
            tap(page, step)
        assert sips(page) == [2, 0, 1]
        page.reload()
        while boards:
            tap(page, "undo")
            assert board(page) == boards.pop()
        assert page.is_disabled("#undo")


def test_a_half_made_call_survives_a_reload_and_a_stray_back(companion):
    with companion(address(SMALL, 2)) as page:
        tap(page, "card=2 card=2 place=1 call=higher")
        before = board(page)
        page.reload()
        page.go_back()
        page.go_forward()
        assert board(page) == before
        assert page.locator("#cards :enabled").all_inner_texts() == ["3", "4"]  # both 2s are out
        assert page.locator(".odds").count() == 0


def test_another_link_or_a_fresh_start_asks_first(companion):
    with companion(address(SMALL, 2)) as page:
        tap(page, "card=2 card=4 place=0 call=lower card=3")
        file, before = page.url.split("#")[0], page.inner_text("#play")
        for other in [address(HIGHER, 2), address(SMALL, 3), "?players=99"]:
            page.goto(file + other)
            assert page.is_hidden("#play")
            tap(page, "resume")
            assert page.inner_text("#play") == before
        page.goto(file)
        assert page.inner_text("#play") == before

        page.goto(file + address(SMALL, 2, limit=2))
        assert page.locator("#players .reached bdi").all_inner_texts() == ["The host"]
        page.goto(file + address(HIGHER, 2))
        tap(page, "ask")
        page.keyboard.press("Enter")  # which keeps the game
        assert page.is_visible("#conflict")
        tap(page, "ask")
        page.click("[name=afresh]")
        assert (page.inner_text("#title"), sips(page)) == (HIGHER.name, [0, 0])


def test_a_stray_back_keeps_the_limit(companion):
    with companion("?players=3&rules=beat-the-deck&piles=2") as page:
        tap(page, "card=2 card=4 place=0 call=lower card=3")
        page.goto(page.url + "&limit=1")
        before = board(page)
        page.go_back()
        assert board(page) == before
        page.reload()
        assert board(page) == before


def test_new_names_carry_on_and_a_wipe_offers_the_old_games_record(companion):
    with companion(address(SMALL, 2)) as page:
        tap(page, "card=2 card=4 place=0 call=lower card=3")
        file = page.url.split("#")[0]
        page.goto(file + address(SMALL, 2, name1="The cook"))
        tap(page, "rename")
        assert (page.locator("#players bdi").first.inner_text(), sips(page)) == ("The cook", [2, 0])
        page.goto(file + address(HIGHER, 3))
        assert page.is_hidden("#rename")
        tap(page, "ask")
        with page.expect_download() as download:
            page.click("dialog [name=download]")
        assert list(hilo.review(SMALL, download.value.path()).player) == ["The cook"]


def test_one_screen_has_every_seat_and_tells_of_a_limit_and_an_early_end(companion):
    with companion(address(BEAT, 7, limit=2)) as page:
        tap(page, " ".join(f"card={2 + n}" for n in range(9)) + " place=0 call=lower card=3")
        assert "Seat 1" in page.inner_text("#status #limit-news")
        assert page.evaluate("players.getBoundingClientRect().bottom") <= 640
        tap(page, "next")
        assert "Undo" in page.inner_text("#status")


def test_the_keyboard_skips_a_pile_that_needs_no_tap(companion):
    with companion(address(HIGHER, 2)) as page:
        page.locator("[name=card]").first.press("Enter")
        assert page.evaluate("document.activeElement.value") == "higher"


def test_a_second_tab_follows_the_first(companion):
    with companion(address(SMALL, 2)) as page:
        other = page.context.new_page()
        other.goto(page.url)
        tap(page, "card=2")
        other.wait_for_selector("#piles .open")
        tap(other, "card=3")
        page.wait_for_selector("#calls :enabled")


def test_suits_are_left_out_aloud_or_refused(companion):
    with companion("?rules=higher-or-lower+suit-bonus") as page:
        assert "Suit Bonus" in page.inner_text("#left-out")
        page.goto(page.url + "&wrong_suit=miss")
        assert (page.is_visible("#refused"), page.is_visible("#play")) == (True, False)
        assert page.get_attribute("#refused a", "href").endswith(urlsplit(page.url).fragment)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_anyone_can_use_it(companion, scheme):
    rules = BEAT.house("4x4", "lucky-seven").replace(jokers=1, same_call=True)
    with companion(address(rules, 7, limit=2), color_scheme=scheme) as page:
        tap(page, " ".join(f"card={2 + n % 14}" for n in range(16)) + " odds")
        keypad = page.locator("#cards").bounding_box()
        for name in ["[name=place]", "[value=lower]", "[name=card][value='7']"]:
            page.locator(name).first.press("Enter")
        assert page.evaluate("document.activeElement.matches('#piles :enabled')")
        page.evaluate("scrollTo(0, 0)")
        assert page.locator("#cards").bounding_box() == keypad
        assert violations(page) == []
        assert small_targets(page) == []
        page.set_viewport_size({"width": 180, "height": 320})  # a phone at 200%
        assert page.evaluate("document.querySelector('main').scrollWidth") <= 180 - 16
