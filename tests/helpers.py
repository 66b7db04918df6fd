import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import numpy as np
import psutil
from hypothesis import strategies as st

import hilo
from hilo.rules import SETTINGS

HIGHER, BEAT = hilo.HIGHER_OR_LOWER, hilo.BEAT_THE_DECK
FOUR = ["casual"] * 4
ROOT = Path(__file__).parent.parent


def rows(frame):
    """A table as plain tuples, with None for what is missing."""
    return list(map(tuple, frame.to_numpy(object, na_value=None).tolist()))


def assert_same_run(one, other, tables=("games", "seats", "piles")):
    for name in tables:
        assert getattr(one, name).equals(getattr(other, name)), name  # types and missing values too


def assert_near(sample, expected, expected_error=0.0):
    """The sample's mean is within four standard errors of what is expected."""
    error = (sample.astype(float).sem() ** 2 + expected_error**2) ** 0.5
    assert abs(sample.mean() - expected) < 4 * error, (sample.mean(), expected, error)


@st.composite
def any_rules(draw):
    """Rules with any value of each declared setting, so that a new setting is drawn too."""
    plain = draw(st.sampled_from([HIGHER, BEAT]))
    settings = {key: draw(_values_of(key)) for key in plain.settings}
    ranks = settings["ranks"]
    if ranks * settings["suits"] * settings["decks"] == 1:
        settings["decks"] = 2
    if settings["lucky_rank"]:
        faces = [14, *range(2, ranks + 1)] if settings["aces_low"] else range(2, ranks + 2)
        settings["lucky_rank"] = draw(st.sampled_from(faces))
    if plain is BEAT:
        cards = ranks * settings["suits"] * settings["decks"]
        return BEAT.replace(**settings | {"piles": draw(st.integers(1, min(70, cards - 1)))})
    exhibit = draw(st.sampled_from([[], ["right-call-clears"]]))
    return HIGHER.replace(**settings).house(*exhibit, allow_prohibited=True)


def _values_of(key):
    """Where a setting has a wide range, the values that make a difference to a short game."""
    telling = {
        "decks": [1, 1, 1, 2, 3, 8],
        "tie_cost": [1, 2, 100],
        "lucky_rank": [None, 7],
        "shot_after": [None, 1, 2, 3, 4],
        "max_sips": [None, None, 1, 3, 200, 1000],
        "jokers": [0, 0, 1, 2, 16],
        "pass_after": [1, 2, 3, 5, 1000],
    }
    return st.sampled_from(telling.get(key, SETTINGS[key].values))


DIFFERENCE = hilo.HouseRule("Drink the difference", cost=lambda turn: abs(turn.card - turn.top))
HAT_TRICK = hilo.HouseRule(
    "Hat trick", gift=lambda turn: turn.right & (turn.rights_in_a_row % 3 == 2)
)
ACES = hilo.HouseRule(
    "Aces both ways", right=lambda turn: turn.right | ((turn.top == 14) != (turn.card == 14))
)
ALL_FOR_ONE = hilo.HouseRule("All for one", everyone=lambda turn: ~turn.right)
# Between them, these read every field that a record has, and give the least and the most sips.
REVIEWABLE_RULES = [
    DIFFERENCE,
    HAT_TRICK,
    ACES,
    ALL_FOR_ONE,
    hilo.HouseRule("Steep", cost=lambda turn: np.minimum(turn.cost * turn.length * 90, 1_000)),
    hilo.HouseRule(
        "Late", right=lambda turn: turn.right ^ ((turn.cards_left + turn.cost) % 4 == 0)
    ),
    hilo.HouseRule(
        "The lot",
        right=lambda turn: (turn.right & ~turn.tie) | turn.same,
        cost=lambda turn: turn.higher * 2.0,
        gift=lambda turn: turn.cost,
        everyone=lambda turn: 1_000,
    ),
]
OWN_RULES = [
    *REVIEWABLE_RULES,
    hilo.HouseRule("Follow suit", right=lambda turn: turn.right | (turn.suit == turn.top_suit)),
    hilo.HouseRule("Pride", cost=lambda turn: turn.rights_in_a_row + turn.suit + 1),
]


@st.composite
def with_own_rules(draw, rule_sets, own_rules=OWN_RULES):
    """One of these rule sets, with up to four own rules in any order."""
    added = draw(st.lists(st.sampled_from(own_rules), max_size=4, unique=True))
    return draw(rule_sets).house(*added)


def tables_of(*players):
    return st.lists(st.sampled_from(players), min_size=1, max_size=12)


@contextmanager
def running(*arguments, program=("-m", "hilo"), **options):
    """The `hilo` command, in a process group of its own, as a terminal would start it."""
    command = [sys.executable, *program, *arguments]
    process = psutil.Popen(
        command,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # even if we ignore it
        **options,
    )
    try:
        yield process
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.stderr.close()
        process.wait()


def wait_for(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "waited too long"
        time.sleep(0.02)


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
