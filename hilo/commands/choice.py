"""The rules and the table that a command's flags, and its study, describe."""

from argparse import Namespace

from hilo.commands import tell
from hilo.explain import idle_settings
from hilo.inputs import InputError, one_of, respelled
from hilo.rules import MARK, PLAIN, SETTINGS, Rules
from hilo.study import Study, typed_rules


def chosen(args: Namespace) -> tuple[Study, Rules]:
    study = Study.read(args.study) if args.study else Study()
    for assignment in args.set:
        if "=" not in assignment:
            raise InputError(f"--set takes KEY=VALUE, as in tie_cost=2, not {assignment!r}.")
    settings = respelled((assignment.split("=", 1) for assignment in args.set), SETTINGS, "setting")
    games = PLAIN | {name.removeprefix(MARK): own for name, own in study.own.items()}
    rules = typed_rules(games[one_of(args.game, games, "game")], args.house, settings)
    tell(idle_settings(rules))
    return study, rules
