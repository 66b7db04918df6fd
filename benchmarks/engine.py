"""The engine on one core, in CPU time: beside a C program, the user's code and the referee."""

import json
import random
import runpy
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import pandas as pd

import hilo

HERE = Path(__file__).parent
GAMES = 1_000_000
ROUNDS = 5

LIKE_COUNTER = hilo.Player("me", call=lambda view: (view.above, view.below))
OWN_RULES = (
    hilo.HouseRule("Drink the difference", cost=lambda turn: abs(turn.card - turn.top)),
    hilo.HouseRule("Hat trick", gift=lambda turn: turn.right & (turn.rights_in_a_row % 3 == 2)),
)


def measure() -> Iterator[tuple[str, str, str]]:
    with tempfile.TemporaryDirectory() as scratch:
        yardstick = f"{scratch}/yardstick"
        compile_it = ["cc", "-O3", "-march=native", f"{HERE}/yardstick.c", "-o", yardstick]
        subprocess.run(compile_it, check=True)
        for rules in (hilo.HIGHER_OR_LOWER, hilo.BEAT_THE_DECK):
            for what, figure, target in _measure_game(rules, yardstick):
                yield f"{rules.name}: {what}", figure, target


def _measure_game(rules: hilo.Rules, yardstick: str) -> Iterator[tuple[str, str, str]]:
    # The four take turns, so that a slow spell of the machine falls on both sides of a ratio.
    speeds = pd.DataFrame(
        {
            "in_c": _yardstick_speed(yardstick, rules),
            "plain": _engine_speed(rules, "counter"),
            "own_player": _engine_speed(rules, LIKE_COUNTER),
            "own_rules": _engine_speed(rules.house(*OWN_RULES), "counter"),
        }
        for _ in range(ROUNDS)
    )
    plain = speeds.plain.median()
    yield "games a second", f"{plain:,.0f}", ""
    yield "speed against the yardstick", _ratio(speeds.plain / speeds.in_c), "at least 0.5×"
    yield "speed against the tests' referee", f"{plain / _referee_speed(rules):,.0f}×", ""
    yield "time with your own `Player`", _ratio(speeds.plain / speeds.own_player), "at most 2×"
    yield "time with two `HouseRule`s", _ratio(speeds.plain / speeds.own_rules), "at most 1.5×"
    yield "tables of a million games", f"{_gigabytes(rules):.2f} GB", "at most 0.5 GB"


def _ratio(rounds: pd.Series) -> str:
    return f"{rounds.median():.2f}× ({rounds.min():.2f}–{rounds.max():.2f})"


def _yardstick_speed(program: str, rules: hilo.Rules) -> float:
    output = subprocess.check_output([program, rules.game, str(GAMES)])
    return json.loads(output)["games_per_second"]


def _engine_speed(rules: hilo.Rules, player: str | hilo.Player) -> float:
    start = time.process_time()
    hilo.simulate(rules, [player] * 4, games=GAMES, seed=1, progress=False)
    return GAMES / (time.process_time() - start)


def _referee_speed(rules: hilo.Rules, games: int = 500) -> float:
    referee = runpy.run_path(str(HERE.parent / "tests" / "referee.py"))
    start = time.process_time()
    for _ in range(games):
        deck = random.sample(referee["whole_deck"](rules), rules.cards)
        referee["Referee"](rules, ["counter"] * 4).game(deck)
    return games / (time.process_time() - start)


def _gigabytes(rules: hilo.Rules) -> float:
    run = hilo.simulate(rules, ["counter"] * 4, games=GAMES, seed=1, progress=False)
    tables = (run.games, run.seats, run.piles)
    return sum(table.memory_usage(deep=True).sum() for table in tables) / 1e9
