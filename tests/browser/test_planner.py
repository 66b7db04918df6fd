"""your-table.html, used as a host would on a phone."""

import re
from dataclasses import replace
from random import Random
from string import ascii_letters
from urllib.parse import parse_qs, urlencode, urlsplit

import pytest
from browsing import opened, violations
from helpers import BEAT, HIGHER
from tables import address, mixed_rules, small_targets

import hilo
from hilo.browser import planner_and_companion
from hilo.explain import how_to_play
from hilo.inputs import MAX_NAME
from hilo.site.build import build_site
from hilo.sitemap import site_of
from hilo.study.study import MAX_PLAYERS, MAX_VARIANTS

pytestmark = pytest.mark.slow
HOSTILE = ["<img src=x onerror=alert(1)>", "=1+1 \"\\' \n[[seat]]", "שלום & 😀"]
ADVISED = "!verdict.textContent.endsWith('…')"
COMPARED = "#comparison[aria-busy=false]"
FINAL = "output[name=average_player][data-value]"


@pytest.fixture
def planner(browser, site):
    return lambda query="", **options: opened(browser, site / "your-table.html", query, **options)


def numbers(page):
    page.wait_for_selector(FINAL)
    script = "all => Object.fromEntries(all.map(each => [each.name, +each.dataset.value]))"
    return page.eval_on_selector_all("output[data-value]", script)


def keys_of(page):
    return {key: value for key, (value,) in parse_qs(urlsplit(page.url).fragment).items()}


def enter(page, name, text):
    page.fill(f"[name={name}]", text)
    page.press(f"[name={name}]", "Enter")


def table_in(page, selector):
    """A table's cells, by the heading of their row."""
    rows = page.locator(f"{selector} tbody tr").all_inner_texts()
    return {heading: cells for heading, *cells in (row.split("\t") for row in rows)}


def on_screen(page, selector):
    return -1 <= page.locator(selector).bounding_box()["y"] < page.viewport_size["height"]


def double_tap(page, target):
    target.scroll_into_view_if_needed()
    box = target.bounding_box()
    page.mouse.dblclick(box["x"] + 20, box["y"] + 20, delay=60)


@pytest.mark.parametrize(
    "rules",
    [
        HIGHER.house("suit-bonus").replace(jokers=2, shot_after=2),
        BEAT.house("again", "post").replace(ranks=6, piles=4, aces_low=True, lucky_rank=14),
    ],
    ids=lambda rules: rules.game,
)
def test_the_numbers_are_pythons_for_the_downloaded_study(planner, rules, tmp_path):
    seats = {f"name{seat}": name for seat, name in enumerate(HOSTILE, 1)}
    habits = {"like1": "counter", "remembers1": 5, "slips2": 0.3, "never_passes3": True}
    evening = {"minutes": 5, "seconds_per_call": 7, "sips_per_shot": 2.5, "limit": 24}
    evening["seed"] = 2**128 - 3
    with planner(address(rules, 4, **seats, **habits, **evening)) as page:
        found = numbers(page)
        with page.expect_download() as download:
            page.click("#download")
        download.value.save_as(tmp_path / "ours.toml")
        assert page.locator("#page img").count() == 0
        who, seat_sips = page.inner_text("#who"), table_in(page, "#seat-sips")

    study = hilo.Study.read(tmp_path / "ours.toml")
    assert (list(study.own.values()), study.calls, study.ml_per_sip) == ([rules], 43, 25)
    assert study.seed == 2**128 - 3
    names = [player.name for player in study.table]
    assert names == [*(" ".join(name.split()) for name in HOSTILE), "Seat 4"]
    run = hilo.simulate_evenings(rules, study.table, evenings=10_000, calls=study.calls, seed=1)
    drunk = run.seats.sips + study.sips_per_shot * run.seats.shots
    nights = drunk.astype(float).groupby(run.seats.evening)
    error = (1 / 2_000 + 1 / 10_000) ** 0.5
    samples = {
        "average_player": nights.mean(),
        "unluckiest_player": nights.max(),
        "over_limit": (nights.max() > 24).astype(float),
    }
    for name, sample in samples.items():
        assert found[name] == pytest.approx(sample.mean(), abs=4 * sample.std() * error), name
    reach = 4 * (0.05 * 0.95) ** 0.5 * error
    low, high = nights.max().quantile([0.95 - reach, 0.95 + reach])
    assert low <= found["bad_night"] <= high
    by_seat = drunk.groupby(run.seats.seat).mean()
    assert names[by_seat.argmax()] in who.split("most")[0]
    assert list(seat_sips) == names
    assert [float(sips) for (sips,) in seat_sips.values()] == pytest.approx(list(by_seat), abs=1.5)


def test_a_suggestion_keeps_its_promise_and_the_card_has_the_longest_evening(planner):
    with planner("?players=7&rules=beat-the-deck+post&max_sips=1&minutes=4&limit=5") as page:
        before, asked = numbers(page), page.url
        for part in ["#title", "#average_player", "#bad_night", "#over_limit"]:
            assert on_screen(page, part), part
        page.wait_for_function(ADVISED)
        buttons = page.locator("#suggestions button")
        minutes = re.search(r"\d+", buttons.first.inner_text())[0]
        assert re.findall(r"\d+", page.inner_text("#card-limit-A"))[:2] == ["5", minutes]

        for button in [buttons.first, buttons.nth(1)]:  # a shorter evening, and a change of rules
            promised = button.inner_text()
            double_tap(page, button)  # which must apply only one
            after = numbers(page)
            assert all(after[name] < before[name] for name in before)
            assert page.inner_text("#over_limit") in promised
            assert (after["over_limit"] > 0.05) == ("Not enough" in promised)
            page.go_back()
            assert (numbers(page), page.url) == (before, asked)
            page.wait_for_function(f"{ADVISED} && !document.body.style.pointerEvents")

        enter(page, "minutes", minutes)
        assert numbers(page)["over_limit"] <= 0.05
        enter(page, "minutes", str(int(minutes) + 1))
        assert numbers(page)["over_limit"] > 0.05


def test_a_change_that_does_not_help_is_not_suggested(planner):
    # With one flat call, no rule about piles or turns can matter, and the time cannot be cut.
    with planner("?rules=higher-or-lower+ties-right&max_sips=1&calls=1&limit=0&players=2") as page:
        assert numbers(page)["over_limit"] > 0
        page.wait_for_function(ADVISED)
        assert page.locator("#suggestions button").count() == 0


def test_the_evening_is_placed_among_the_56_call_for_call(planner, study, site):
    evening = {"calls": study.calls, "cache": site.parent / "data"}
    ranking = hilo.brutality(hilo.variants(), 3, study.evenings, study.seed, **evening)
    with planner("?players=3&rules=higher-or-lower&tie_cost=2&calls=90") as page:
        ours = numbers(page)["average_player"] / 90
        place = int(re.search(r"\d+", page.inner_text("#place"))[0])
    assert 1 < place == 1 + sum(ranking.sips / study.calls > ours) < 56


def test_the_study_is_the_starting_point(planner, study):
    with planner() as page:
        own = numbers(page)
        assert next(iter(study.own)) in page.inner_text("#title")
        assert "The host" in page.inner_text("#stand-ins")
        page.get_by_role("radio", name="Higher or Lower").check()
        page.get_by_label("Players", exact=True).select_option("1")
        page.get_by_label("Start from").select_option(index=1)
        page.get_by_text("Names and habits").click()
        page.click("#study-seats")
        assert numbers(page) == own


def test_seats_and_each_games_rules_outlast_a_change_of_table(planner):
    house = BEAT.house("post", "4x4", "again", "three-is-too-many")
    ours = {"max_sips": 2, "miss_ends_turn": True}
    query = address(house.replace(**ours), 7, calls=5, name7="A guest", like7="tally")
    with planner(query) as page:
        for players in "657":
            page.select_option("[name=players]", players)
        page.get_by_role("radio", name="Higher or Lower").check()
        assert keys_of(page).items() >= {"name7": "A guest", "like7": "tally"}.items()
        assert page.inner_text("#title") == HIGHER.replace(**ours).name
        assert "Miss ends turn" in page.inner_text("summary #more-in-force")

        page.select_option("[name=max_sips]", "none")
        page.get_by_role("radio", name="Beat the Deck").check()
        assert page.inner_text("#title") == house.replace(miss_ends_turn=True).name


def test_what_cannot_be_combined_cannot_be_chosen_and_an_idle_setting_is_named(planner):
    with planner("?rules=beat-the-deck+post&ranks=3&calls=5&tie_reopens=true") as page:
        page.check("[name=pole]")
        assert not page.is_checked("[name=post]")
        assert page.is_disabled("[name=lucky-seven]")
        assert page.is_hidden("[name=suit-bonus]")
        allowed = page.locator("[name=piles] option:enabled").all_text_contents()
        assert allowed == [str(piles) for piles in range(1, 12)]
        assert page.inner_text("#idle") == ""
        page.uncheck("[name=pole]")
        assert "Tie reopens" in page.inner_text("#idle")


def test_the_last_good_value_stands_until_an_edit_is_done(planner):
    with planner("?players=2&minutes=0.5&limit=25&name1=Host&name2=Guest") as page:
        page.get_by_text("Names and habits").click()
        before = page.url
        for name, typed in [
            ("limit", "12x"),
            ("minutes", ""),
            ("minutes", "9999"),
            ("name2", "HOST"),
        ]:
            box = page.locator(f"[name={name}]")
            standing = box.input_value()
            box.clear()
            page.keyboard.type(typed)
            assert page.url == before
            box.blur()
            assert (page.url, box.input_value()) == (before, standing)
            assert typed in page.inner_text("#refusal") != ""
        for typed, limit in [("1,000", "1000"), ("2,5", "2.5"), ("", "none")]:
            page.fill("[name=limit]", typed)
            page.get_by_role("button", name="OK").click()
            assert keys_of(page)["limit"] == limit


def test_a_host_compares_two_sets_of_rules_in_one_link(planner, tmp_path):
    a, b = BEAT.house("post").replace(max_sips=3), BEAT.house("pole").replace(max_sips=3)
    with planner(address(a, 3, calls=15, limit=6, name1="Host")) as page:
        alone_a = numbers(page)
        page.locator("[data-compare]").first.click()
        page.check("[name=pole]")
        page.wait_for_selector("#card-time-B:not(:empty)")
        compared, link = table_in(page, "#comparison"), page.url
        assert page.inner_text("#gentler-side").startswith("B")
        seats, times = table_in(page, "#compared-seats"), list(compared.values())[-1]
        assert all(time in page.inner_text("#compared-limit") for time in times)
        saving = float(re.search(r"[\d.]+", page.inner_text("#by-how-much"))[0])
        assert page.locator("#card-steps-B li").all_inner_texts() == how_to_play(b)
        with page.expect_download() as download:
            page.click("#download")
        download.value.save_as(tmp_path / "ours.toml")

        page.locator("[data-settle=B]").first.click()
        alone_b = numbers(page)
        assert page.inner_text("#title") == b.name

        page.goto(link)
        page.reload()
        page.wait_for_selector("#card-time-B:not(:empty)")
        assert table_in(page, "#comparison") == compared

    averages = [alone_a["average_player"], alone_b["average_player"]]
    assert list(map(float, compared["The average player"])) == pytest.approx(averages, abs=0.051)
    assert saving == pytest.approx(averages[0] - averages[1], abs=0.101)
    assert list(seats) == ["Host", "Seat 2", "Seat 3"]
    assert sum(float(under_b) for _, under_b in seats.values()) / 3 == pytest.approx(
        averages[1], abs=0.051
    )
    assert list(hilo.Study.read(tmp_path / "ours.toml").own.values()) == [a, b]


def test_a_comparison_is_on_the_same_deals(planner):
    # Passing never touches the pile, so the table drinks exactly as much. Only its shares change.
    query = "?players=4&calls=15&rules=higher-or-lower&versus=higher-or-lower+pass-after-two"
    with planner(query) as page:
        page.wait_for_selector(COMPARED)
        assert page.inner_text("#how").endswith("±0.")
        average_a, average_b = table_in(page, "#comparison")["The average player"]
        assert average_a == average_b


def test_the_front_pages_link_opens_on_the_card_of_exactly_its_rules(planner):
    rules = HIGHER.house("ties-right", "suit-bonus").replace(max_sips=1)
    query = "?rules=higher-or-lower+ties-right+suit-bonus&players=4&max_sips=1&calls=5#card"
    with planner(query) as page:
        numbers(page)
        assert page.inner_text("#card-name-A") == rules.name
        assert page.locator("#card").bounding_box()["y"] == pytest.approx(0, abs=40)


def test_back_and_forward_keep_the_page_in_step_past_a_heading(planner):
    with planner("?players=3&calls=5") as page:
        page.click("[href='#choose']")
        page.select_option("[name=players]", "5")
        page.click("[href='#card']")
        page.locator("[name=limit]").press_sequentially("120\n")
        for step, players, limit in [(-1, "5", ""), (-2, "3", ""), (3, "5", "120")]:
            page.evaluate("n => new Promise(done => { onpopstate = done; history.go(n); })", step)
            assert page.input_value("[name=players]") == keys_of(page)["players"] == players
            assert page.input_value("[name=limit]") == keys_of(page).get("limit", "") == limit
        link = page.get_attribute("#take-away a", "href")
        assert link == f"at-the-table.html#{urlsplit(page.url).fragment}&from=planner"


def test_a_bad_address_gets_no_answer_until_its_part_is_given_up(planner):
    query = "?" + urlencode({"players": 3, "max_sips": HOSTILE[0], "calls": 5})
    with planner(query) as page:
        assert f"max_sips={HOSTILE[0]}" in page.inner_text("#problems")
        assert (page.locator(FINAL).count(), "?" + urlsplit(page.url).fragment) == (0, query)
        page.click("#ignore-problems")
        assert numbers(page)
        assert keys_of(page)["players"] == "3"


def test_a_control_stays_under_the_finger(planner):
    with planner("?players=12&rules=beat-the-deck&calls=20") as page:
        page.add_style_tag(content="* { overflow-anchor: none }")  # as in Safari
        numbers(page)
        height = page.evaluate("result.offsetHeight")
        for name in ["three-is-too-many", "lucky-seven", "again", "4x4"]:
            box = page.locator(f"[name='{name}']")
            box.scroll_into_view_if_needed()
            before = box.bounding_box()["y"]
            box.check()
            numbers(page)
            assert box.bounding_box()["y"] == pytest.approx(before, abs=1.5), name
        assert page.evaluate("result.offsetHeight") > height


def test_the_longest_evening_gives_way_to_a_change(planner):
    longest = "?players=12&rules=beat-the-deck+again&decks=8&piles=200&calls=10000"
    with planner(longest) as page:
        page.wait_for_function("progress.value > 0")
        assert page.locator(FINAL).count() == 0
        enter(page, "minutes", "0.1")
        assert numbers(page)["average_player"] < 1


@pytest.mark.parametrize(("scheme", "more"), [("light", ""), ("dark", "versus=higher-or-lower")])
def test_anyone_can_use_it(planner, scheme, more):
    with planner(f"?players=2&calls=10&limit=2&{more}", color_scheme=scheme) as page:
        page.wait_for_selector(f"#suggestions button, {COMPARED}")
        page.evaluate("for (const fold of document.querySelectorAll('details')) fold.open = true")
        assert violations(page) == []
        assert small_targets(page) == []
        page.set_viewport_size({"width": 180, "height": 320})  # a phone at 200%
        assert page.evaluate("document.querySelector('main').scrollWidth") <= 180 - 16
        page.locator("[name=jokers]").scroll_into_view_if_needed()
        assert on_screen(page, "#running")
        page.click("#running")
        assert on_screen(page, "#title")


def test_the_longest_card_prints_on_one_sheet_every_time(planner):
    switches = dict.fromkeys(["same_call", "miss_ends_turn", "aces_low", "suit_bonus"], True)
    counts = {"ranks": 12, "suits": 3, "decks": 8, "jokers": 16, "max_sips": 1000, "tie_cost": 100}
    rules = HIGHER.replace(**switches, **counts, ties="post", wrong_suit="miss").replace(
        lucky_rank=10, shot_after=10_000, pass_after=10_000, missed_card_counts=False
    )
    with planner(address(rules, 2, calls=1, limit=1000)) as page:
        page.wait_for_selector("#card-time-A:not(:empty)")
        for paper in ["A4", "Letter"]:
            assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == 1
        page.emulate_media(media="print")
        assert page.inner_text("body").split() == page.inner_text("#card").split()


@pytest.mark.parametrize("name", ["your-table.html", "at-the-table.html"])
def test_without_scripts_a_page_points_to_the_ranking(browser, site, name):
    with opened(browser, site / name, java_script_enabled=False) as page:
        assert page.is_visible("article a[href='index.html']")
        assert page.locator("article button:visible").count() == 0


def test_the_pages_of_the_largest_study_are_small(study, site, tmp_path):
    random = Random(1)

    def long_name():
        return "".join(random.choices(ascii_letters + "éßж名😀", k=MAX_NAME))

    mixes = [mixed_rules(random) for _ in range(MAX_VARIANTS)]
    largest = study.replace(
        players=MAX_PLAYERS,
        variant=[{"name": long_name(), "game": rules.game, **rules.settings} for rules in mixes],
        seat=[{"name": long_name(), "like": "expert"} for _ in range(MAX_PLAYERS)],
    )
    pages = planner_and_companion(largest)
    build_site(replace(site_of(largest), pages=pages), pages, site.parent / "data", tmp_path)
    for page in pages:
        assert (tmp_path / f"{page.name}.html").stat().st_size < 200_000
