"""The browser's engine and words against Python's, in a real browser."""

import itertools
import json
import re
from pathlib import Path
from random import Random
from urllib.parse import quote

import pytest
from browsing import opened
from helpers import BEAT, rows
from playwright.sync_api import Error
from referee import whole_deck, written
from tables import address, mixed_habits, mixed_rules
from test_referee import seeded_decks, sort_instead_of_reshuffling

import hilo
from hilo.browser.data import rules_data
from hilo.explain import how_to_play, idle_settings
from hilo.rules import SETTINGS

pytestmark = pytest.mark.slow
MIXES = 40
TRACE = "data:text/javascript," + quote(Path(__file__).with_name("trace.js").read_text("utf-8"))


@pytest.fixture(scope="module")
def call(browser, site):
    """Calls a function that one of the planner's modules exports, or gives any other export."""
    script = """async ([module, name, given]) => {
        const found = (await import(module))[name];
        return JSON.stringify(given.length ? found(...JSON.parse(given)) : found);
    }"""
    with opened(browser, site / "your-table.html", "?calls=1") as page:
        yield lambda module, name, *given: json.loads(
            page.evaluate(script, [module, name, json.dumps(given) if given else ""])
        )


def mixed_table(random):
    habits = [mixed_habits(random) for _ in range(random.choice([1, 2, 3, 5, 12]))]
    table = [
        hilo.Player.like(each["like"], **{k: v for k, v in each.items() if k != "like"})
        for each in habits
    ]
    return habits, table


def listed(frame):
    return [list(row) for row in rows(frame)]


def test_it_plays_every_setting_that_python_has_and_refuses_any_other(call):
    assert sorted(call("#engine/rules.js", "SUPPORTED")) == sorted(SETTINGS)
    setup = {"rules": rules_data(BEAT) | {"swaps": 1}, "players": [], "decks": [[]]}
    with pytest.raises(Error, match="swaps"):
        call(TRACE, "games", setup)


def test_games_agree_row_for_row(call):
    random = Random(1)
    for _ in range(MIXES):
        rules, (habits, table) = mixed_rules(random), mixed_table(random)
        decks = [random.sample(whole_deck(rules), rules.cards) for _ in range(6)]
        run = hilo.simulate(rules, table, deals=[written(rules, d) for d in decks], trace=True)
        played = call(
            TRACE, "games", {"rules": rules_data(rules), "players": habits, "decks": decks}
        )
        expected = {
            "calls": run.calls,
            "drinks": run.drinks,
            "seats": run.seats[["game", "sips", "shots"]],
            "games": run.games[["game", "cards_left", "piles_left", "won"]],
        }
        for name, frame in expected.items():
            found = [[k, *row] for k, game in enumerate(played) for row in game[name]]
            assert found == listed(frame), (name, rules, habits)


def test_evenings_agree_row_for_row(call, monkeypatch):
    random = Random(2)
    for _ in range(MIXES // 2):
        rules, (habits, table) = mixed_rules(random, decks=1), mixed_table(random)
        calls = random.randint(1, 80)
        sort_instead_of_reshuffling(monkeypatch, rules, evenings=1)
        run = hilo.simulate_evenings(rules, table, evenings=1, calls=calls, seed=5, trace=True)
        decks = list(itertools.islice(seeded_decks(rules, 0), 1 if rules.again else calls))
        setup = {"rules": rules_data(rules), "players": habits, "calls": calls, "decks": decks}
        assert call(TRACE, "evening", setup) == {
            "drinks": listed(run.drinks.drop(columns="evening")),
            "seats": listed(run.seats[["sips", "shots"]]),
        }, (rules, habits)


def test_any_rules_have_pythons_name_and_card_and_survive_the_address(call):
    random = Random(3)
    for rules in [*hilo.variants()[::5], *(mixed_rules(random) for _ in range(40))]:
        read = call("#shared/address.js", "readAddress", address(rules, 2, like2="tally"))
        assert read["problems"] == []
        assert read["setup"]["rules"] == rules_data(rules)
        rewritten = call("#shared/address.js", "writeAddress", read["setup"])
        assert call("#shared/address.js", "readAddress", rewritten) == read
        assert call("#shared/rules.js", "nameOf", rules_data(rules)) == rules.name
        assert call("#planner/card.js", "howToPlay", rules_data(rules)) == how_to_play(rules)
        idle = call("#planner/idle.js", "idleSettings", rules_data(rules))
        assert list(idle) == [sentence.split("=")[0] for sentence in idle_settings(rules)]


@pytest.mark.parametrize(
    ("query", "rules"),
    [
        ("rules=again+beat-the-deck+post", BEAT.house("post", "again")),
        ("rules=Beat-The-Deck%2B4×4&aces_low=yes", BEAT.house("4x4").replace(aces_low=True)),
        ("piles=60&decks=2&rules=beat-the-deck&seed=1e3", BEAT.replace(piles=60, decks=2)),
        ("rules=★+</script>Ours", BEAT.replace(piles=5, lucky_rank=3)),
        ("rules=</script>Ours&lucky_rank=none", BEAT.replace(piles=5)),
        ("jokers=2", BEAT.replace(piles=5, lucky_rank=3, jokers=2)),
    ],
)
def test_an_address_may_be_written_in_many_ways(call, query, rules):
    read = call("#shared/address.js", "readAddress", query)
    assert (read["setup"]["rules"], read["problems"]) == (rules_data(rules), [])


def test_the_studys_seats_serve_unless_the_address_has_its_own(call):
    def seats(query):
        setup = call("#shared/address.js", "readAddress", query)["setup"]
        again = call("#shared/address.js", "writeAddress", setup)
        assert call("#shared/address.js", "readAddress", again)["setup"] == setup
        return [(seat["name"], seat["like"]) for seat in setup["seats"]]

    assert (
        seats("limit=9") == seats("players=2") == [("The host", "counter"), ("A guest", "casual")]
    )
    assert seats("like1=casual") == [("Seat 1", "casual"), ("Seat 2", "casual")]
    assert seats("players=1") == [("Seat 1", "casual")]


@pytest.mark.parametrize(
    "query",
    [
        "players=13",
        "players=2.5",
        "players=",
        "rules=snap",
        "rules=beat-the-deck post&ties=right",
        "rules=higher-or-lower&piles=3",
        "max_sip=1",
        "max_sips=0",
        "max_sips=1&max_sips=2",
        "aces_low=perhaps",
        "piles=52",
        "ranks=5&lucky_rank=9",
        "minutes=5000",
        "minutes=0",
        "minutes=5&calls=9",
        "limit=NaN",
        "name3=A third",
        "name1=The host&name2=THE HOST",
        "like1=expert",
        "remembers1=5",
        "Players=3",
        "palyers=3",
        "nmae1=Host",
        "name=Host",
        "game=beat-the-deck",
        "seed=1.5",
        f"seed={2**128}",
        "versus.jokers=1",
        "versus=higher-or-lower&versus.piles=3",
        "versus=beat-the-deck&versus.piles=52",
    ],
)
def test_the_part_of_an_address_that_cannot_be_honoured_is_named(call, query):
    problems = call("#shared/address.js", "readAddress", query)["problems"]
    assert [problem["part"] for problem in problems] == query.split("&")[-1:]


def test_a_tag_that_an_app_adds_changes_nothing(call):
    tags = "mibextid ref fbclid utm_source si s t feed source share sub1 link1 _ constructor card"
    tagged = "&".join(f"{tag}=1" for tag in tags.split())
    assert call("#shared/address.js", "readAddress", tagged) == call(
        "#shared/address.js", "readAddress", ""
    )


@pytest.mark.parametrize(
    ("query", "stated"),
    [
        ("minutes=5", set()),
        ("jokers=0", {"rules"}),
        ("players=2&limit=none", {"seats", "limit"}),
        ("rules=higher-or-lower&name1=Host", {"rules", "seats"}),
    ],
)
def test_the_planners_link_states_only_what_the_host_chose(call, query, stated):
    chosen = call("#shared/address.js", "readAddress", query)
    link = call("#shared/address.js", "addressFromPlanner", chosen["setup"], chosen["stated"])
    read = call("#shared/address.js", "readAddress", link)
    assert read == chosen | {"fromPlanner": True}
    assert {part for part, is_stated in read["stated"].items() if is_stated} == stated


def test_every_bit_of_a_seed_changes_the_deals(call):
    seeds = [1, *(1 + 2**bit for bit in (31, 32, 53, 63, 64, 96, 127)), 2**53]
    decks = {tuple(call(TRACE, "firstShuffle", str(seed))) for seed in seeds}
    assert len(decks) == len(seeds)


def test_a_miss_costs_what_the_cards_left_would_make_it(call):
    rules = rules_data(BEAT.replace(ranks=3, suits=2, piles=2, tie_cost=5))
    assert call(TRACE, "costsOfHigher", rules, [3, 4]) == [2, 10]  # a 2, or the other 3
    assert call(TRACE, "costsOfHigher", rules, [3, 3]) == [2]


@pytest.mark.parametrize("bad", ["luky-seven", "pole", "suit-bonus"])
def test_a_bad_house_rule_costs_only_itself(call, bad):
    query = f"rules=beat-the-deck+post+{bad}+again&piles=6"
    read = call("#shared/address.js", "readAddress", query)
    assert [problem["part"] for problem in read["problems"]] == [bad]
    assert read["setup"]["rules"] == rules_data(BEAT.house("post", "again").replace(piles=6))


@pytest.mark.parametrize("minutes", ["0", "9999", "1e9", "soon"])
def test_refused_minutes_are_told_a_range_that_is_accepted(call, minutes):
    def problems(minutes):
        query = f"seconds_per_call=7&minutes={minutes}"
        return call("#shared/address.js", "readAddress", query)["problems"]

    _, least, most = re.findall(r"\d[\d.]*", problems(minutes)[0]["why"].replace(",", ""))
    assert problems(least) == problems(most) == []
    assert problems(float(least) / 3) and problems(int(most) + 1)
