import re
import shlex
from pathlib import Path

import pytest
from helpers import BEAT, FOUR, ROOT, assert_same_run

import hilo
from hilo.cli import main
from hilo.explain import how_to_play, idle_settings
from hilo.study import Study


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run_command(line, status=0):
        try:
            assert main(shlex.split(line)) == status
        except SystemExit as stop:
            assert stop.code == status
        return capsys.readouterr()[bool(status)]

    return run_command


@pytest.mark.parametrize("command", ["", "report", "simulate", "replay", "review", "rules"])
def test_help_and_version(run, command):
    assert f"usage: hilo {command}" in run(f"{command} --help")
    assert run(f"{command} --version") == f"hilo {hilo.__version__}\n"


def test_rules(run):
    assert re.search(r"4x4 +decks=2 piles=16", run("rules"))
    meaning = run(f"rules --study {shlex.quote(str(ROOT / 'friday.toml'))}")
    assert "players: 6" in meaning
    assert "Our rules: Beat the Deck + Lucky Seven + tie cost 2" in meaning
    ours = BEAT.house("lucky-seven").replace(tie_cost=2)
    assert "\n  ".join(how_to_play(ours)) in meaning


def test_rules_tells_a_studys_seats_and_pages(run):
    Path("us.toml").write_text(
        'pages = ["binge.ipynb"]\n[[seat]]\nname = "The host"\nlike = "counter"\nslips = 0.1\n'
        'never_passes = true\n[[seat]]\nname = "A guest"'
    )
    assert "binge.ipynb, which is not there" in run("rules --study us.toml", status=2)
    Path("binge.ipynb").touch()
    meaning = run("rules --study us.toml")
    assert "1. The host: remembers every card, says the wrong word on 10%" in meaning
    assert "2. A guest: remembers nothing\n" in meaning
    assert "binge.html, from binge.ipynb" in meaning


@pytest.mark.parametrize(
    "line",
    [
        "simulate beat-the-deck --house post --set tie_cost=2 --games 10",
        "replay beat-the-deck --house post --set tie_cost=2 --seed 1",
        "rules --study us.toml",
        "report --study us.toml",
    ],
)
def test_an_idle_setting_is_pointed_out(run, capsys, monkeypatch, line):
    monkeypatch.setattr("hilo.site.build.build_site", lambda *_: ["a page"])
    Path("us.toml").write_text('[[variant]]\ngame = "beat-the-deck"\nhouse = "post"\ntie_cost = 2')
    (notice,) = idle_settings(BEAT.house("post").replace(tie_cost=2))
    assert main(line.split()) == 0
    printed, told = capsys.readouterr()
    assert printed
    assert told.count(notice) == 1


def test_simulate(run):
    printed = run(
        "simulate 'Beat the Deck' --house Post --house 4×4 --set tie-cost=2 --set shot_after=2 "
        "--table 'counter, expert' --games 500 --seed 3 --out 'my run'"
    )
    rules = BEAT.house("post", "4x4").replace(tie_cost=2, shot_after=2)
    expected = hilo.simulate(rules, ["counter", "expert"], games=500, seed=3)
    assert_same_run(expected, hilo.load("my run"))
    assert hilo.load("my run").rules == rules
    assert f"{expected.games.sips.mean():.2f} sips" in printed
    assert (
        f"won {expected.games.won.mean():.2%} of them ({expected.games.won.sum()} games)" in printed
    )
    assert "casual, casual, casual, casual." in run("simulate higher-or-lower --games 10")


def test_a_study_gives_its_variant_its_seats_and_its_seed(run):
    thursday = ROOT / "thursday.toml"
    study, flag = Study.read(thursday), f"--study {shlex.quote(str(thursday))}"
    rules = study.own["A school night"].replace(max_sips=2, jokers=1)
    chosen = f"'a school night' {flag} --set max_sips=2 --set jokers=1"
    printed = run(f"simulate {chosen} --evenings 20 --calls 50 --seed 3")
    seats = hilo.simulate_evenings(rules, study.table, evenings=20, calls=50, seed=3).seats
    for name, sips in seats.groupby("player", observed=True).sips.mean().items():
        assert f"({name}) drank {sips:.2f} sips" in printed
    first = hilo.simulate(rules, study.table, games=1, seed=3).seats.sips
    assert re.findall(r"drank (\d+)", run(f"replay {chosen} --seed 3")) == list(map(str, first))
    Path("us.toml").write_text("players = 2\nseed = 9\ngames = 10")
    assert "10 games of Beat the Deck, seed 9: casual, casual." in run(
        "simulate beat-the-deck --study us.toml"
    )


def test_replay_of_a_deal(run):
    Path("deal.txt").write_bytes("\ufeff2♣, 4♦\ufe0f\r\n\r\n3D; 3c\r\n2d 4c\r\n".encode())
    settings = (
        "--set ranks=3 --set suits=2 --set shot_after=1 --house pass-after-two --house suit-bonus"
    )
    assert run(
        f"replay higher-or-lower {settings} --table casual,casual --deal deal.txt"
    ).splitlines()[4:] == [
        "  1. Seat 1 calls higher than 2c, and names diamonds. It is 4d: right. Seat 2 is "
        "given 2 sips.",
        "  2. Seat 1 calls lower than 4d, and names clubs. It is 3d: right. Passes to seat 2.",
        "  3. Seat 2 calls higher than 3d, and names clubs. It is 3c: a tie, so a miss. Seat 2 "
        "drinks 4 sips. Seat 2 takes a shot.",
        "     2d starts a new pile.",
        "  4. Seat 2 calls higher than 2d, and names clubs. It is 4c: right. Seat 1 is given 2 "
        "sips. That was the last card, so seat 2 drinks the pile: 2 sips.",
        "",
        "The deck is empty.",
        "Seat 1 drank 2 sips.",
        "Seat 2 drank 8 sips and 1 shot.",
    ]


def test_replay_of_bare_ranks_under_table_rules(run):
    Path("deal.txt").write_text("2 3 3 4 4 2")
    settings = "--set ranks=3 --set suits=2 --set max_sips=1 --set miss-ends-turn=yes"
    told = run(f"replay higher-or-lower {settings} --table casual,casual --deal deal.txt")
    # Seat 1 ties on the 3, and seat 2 on the 4. The last card starts a pile on seat 1's turn.
    assert told.splitlines()[-2:] == ["Seat 1 drank 2 sips.", "Seat 2 drank 1 sip."]


@pytest.mark.parametrize("number", [0, 7, 41_000])
def test_replay_tells_the_game_that_simulate_played(run, number):
    told = run(f"replay beat-the-deck --house post --seed 5 --number {number}")
    played = hilo.simulate(BEAT.house("post"), FOUR, games=number + 1, seed=5)
    assert list(map(int, re.findall(r"drank (\d+)", told))) == list(played.seats.sips[-4:])
    assert told.count(" calls ") == played.games.calls[number]
    assert ("the table wins" in told) == played.games.won[number]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("report --quik", "unrecognized arguments: --quik"),
        ("simulate snap", "higher-or-lower, beat-the-deck"),
        ("simulate higher-or-lower --house right-call-clears", "prohibits"),
        ("simulate beat-the-deck --set piles", "KEY=VALUE"),
        ("simulate beat-the-deck --set piles=many", "piles must be a whole number"),
        ("simulate beat-the-deck --games 100000000", "--out"),
        ("simulate beat-the-deck --workers 0", "workers must be"),
        ("simulate beat-the-deck --games 5 --evenings 5", "do not go with --games"),
        ("simulate beat-the-deck --evenings 0", "evenings must be"),
        ("review beat-the-deck nowhere.csv", "Cannot read nowhere.csv"),
        ("replay beat-the-deck", "--seed --deal"),
        ("replay beat-the-deck --seed 1 --number -1", "--number must be"),
        ("replay beat-the-deck --deal x --number 1", "goes with --seed"),
    ],
)
def test_bad_input_exits_with_2_and_writes_nothing(run, line, message):
    assert message in run(line, status=2)
    assert not list(Path().iterdir())
