import pytest
from helpers import BEAT, ROOT

from hilo import Player, Study

CLEAN = """title = "Café"
players = 6

[[variant]]
name = "Ours"
game = "beat-the-deck"
house = ["lucky-seven", "4x4"]
tie_cost = 2
"""
SEATS = """[[seat]]
name = "The host"
like = "Counter"
slips = 0.1
never_passes = true

[[seat]]
"""


@pytest.fixture
def read(tmp_path):
    def read_content(content):
        (tmp_path / "study.toml").write_bytes(
            content.encode() if isinstance(content, str) else content
        )
        return Study.read(tmp_path / "study.toml")

    return read_content


def test_a_study(read):
    study = read(CLEAN)
    assert study.own == {"★ Ours": BEAT.house("lucky-seven", "4x4").replace(tie_cost=2)}
    assert (study.title, study.players, len(study.rule_sets)) == ("Café", 6, 57)
    assert Study(**study.parameters()).own == study.own
    assert read("") == Study()
    assert len(Study.read(ROOT / "friday.toml").own) == 2
    assert Study.read(ROOT / "thursday.toml").players == 6


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "windows-1252"])
def test_an_accent_survives_any_way_of_saving(read, encoding):
    assert read(CLEAN.encode(encoding)) == read(CLEAN)


def test_seats_set_the_table(read):
    study = read(SEATS)
    host = Player.like("counter", "The host", slips=0.1, never_passes=True)
    for table in (study.table, Study(**study.parameters()).table):
        assert [(player.name, player.recipe) for player in table] == [
            ("The host", host.recipe),
            ("Seat 2", "casual"),
        ]
    assert study.quick().players == 2
    assert Study(players=3).table == ["casual"] * 3


def test_a_variant_answers_to_its_own_name_and_a_path_is_no_title(read):
    study = read(CLEAN)
    assert study.own["Ours"] == study.rule_sets["Ours"] == study.own["★ Ours"]
    with pytest.raises(KeyError):
        study.own["Theirs"]
    with pytest.raises(ValueError, match=r"Study\.read"):
        Study("ours.toml")


def test_seats_may_be_built_in_names_and_may_remember_a_little(read):
    for study in (
        Study(seat=["Tally", "casual", "casual"]),
        read("seat = ['tally', 'casual', 'casual']"),
    ):
        for table in (study.table, Study(**study.parameters()).table):
            assert [player.recipe for player in table] == ["tally", "casual", "casual"]
    (player,) = Study(**read("[[seat]]\nlike = 'counter'\nremembers = 10").parameters()).table
    assert player.recipe == Player.like("counter", remembers=10).recipe


def test_pages_are_found_beside_the_study_and_the_url_is_a_folder(read, tmp_path):
    study = read("pages = ['mine/binge.ipynb']\nurl = 'https://example.org/friday'")
    assert study.pages == (tmp_path / "mine/binge.ipynb",)
    assert study.url == "https://example.org/friday/"


def test_names_lose_what_would_disturb_a_page(read):
    assert read('title = "a\\u202Eb\\uFFFF\\n c\\u0007"').title == "ab c"


def test_a_setting_that_changes_nothing_is_pointed_out(read):
    assert read(CLEAN).notices == []
    (notice,) = read(CLEAN.replace("lucky-seven", "post")).notices
    assert notice.startswith("★ Ours: ")
    assert "tie_cost" in notice


def test_a_notebook_may_give_rules_and_players():
    post, me = BEAT.house("post"), Player("me", lambda view: (1, 0))
    study = Study(variant=[post], seat=[me])
    assert (study.own, study.table) == ({"★ Beat the Deck + Post": post}, [me])


@pytest.mark.parametrize("variant", ["post", ["post"], 3])
def test_a_notebook_is_told_what_a_variant_is_there(variant):
    with pytest.raises(ValueError, match=r"a list of rules, such as \[hilo") as caught:
        Study(variant=variant)
    assert "[[variant]]" not in str(caught.value)
    assert ("papermill" in str(caught.value)) == (variant == "post")


@pytest.mark.parametrize(
    "typed",
    [
        "\ufeff" + CLEAN.replace("\n", "\r\n\r\n"),
        CLEAN.replace("beat-the-deck", "Beat the Deck")
        .replace("lucky-seven", "Lucky Seven")
        .replace("4x4", "4×4"),
        CLEAN.replace("tie_cost", "Tie-Cost")
        .replace("players", "Players")
        .replace("variant", "Variant"),
        CLEAN.replace(" = ", "\u00a0=\u00a0"),
        CLEAN.replace("6", '"6"').replace("2", "2.0"),
        CLEAN.replace('["lucky-seven", "4x4"]', '"lucky_seven, 4X4"').replace(
            "[[variant]]", "[variant]"
        ),
    ],
)
def test_as_people_type_it(read, typed):
    assert read(typed).parameters() == read(CLEAN).parameters()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("#" * 1_000_001, "limit of 1 MB"),
        ("[[variant]]\n" * 101, "at most 100 variants"),
        ("title = “Friday”", "not valid TOML.*line 1.*straight quotes"),
        ("playrs = 6", "Did you mean 'players'"),
        ("players = 6\nPlayers = 7", "'players' is given twice"),
        ("players = 13", "players must be a whole number from 1 to 12"),
        ("games = 1", "games must be a whole number from 10"),
        ("sips_per_shot = nan", "sips_per_shot must be a number"),
        ("title = ' '", "title must be text"),
        ("variant = 3", r"\[\[variant\]\]"),
        ("[[variant]]\nname = 'a'", "Variant 1: It needs a game"),
        (CLEAN.replace("tie_cost", "tie_cots"), "Variant 1.*Did you mean 'tie_cost'"),
        (CLEAN + "seed = 3", "seed belongs to the whole study"),
        (CLEAN + "piles = 9", "sets piles to 16, which clashes"),
        (CLEAN + CLEAN[CLEAN.index("[[") :], "Variant 2: The name 'Ours' is taken"),
        ("table = 4", "Unknown key 'table'. Choose from"),
        ("minutes = 30", "Unknown key 'minutes'. Choose from"),
        ("fair_margin = 5", "fair_margin must be a number from 0.001 to 1"),
        ("url = 'example.org'", "url must be the address"),
        ("pages = ['binge.py']", "list of notebooks"),
        ("seat = [3]", r"\[\[seat\]\]"),
        ("ml_per_sip = 0", "ml_per_sip must be a number from 1 to 100"),
        (SEATS + "remembers = 5", 'Seat 2: remembers is for "counter" alone'),
        ("players = 3\n" + SEATS, "players is 3, but 2 seats"),
        (SEATS + "[[seat]]\nname = 'The host'", "Seat 3: The name 'The host' is taken"),
        (SEATS + "name = 'THE HOST'", "Seat 2: The name 'THE HOST' is taken by 'The host'"),
        ('url = "http://["', "url must be"),
        (SEATS + "slips = 2", "Seat 2: slips.* must be"),
        (SEATS + "like = 'conter'", "Seat 2.*Did you mean 'counter'"),
        (SEATS + "seed = 2", r"Move it above the first \[\[seat"),
        ("[[seat]]\n" * 13, "players must be a whole number from 1 to 12"),
        ("[[variant]]\ngame = 'higher-or-lower'\nhouse = ['right-call-clears']", "prohibits"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_bad_study_is_refused(read, content, message):
    with pytest.raises(ValueError, match=f"study.toml.*{message}"):
        read(content)
