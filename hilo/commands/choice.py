"""The flags that commands share for choosing rules: GAME, --study, --house and --set."""

from argparse import Namespace

from hilo.commands import tell
from hilo.explain import idle_settings
from hilo.inputs import InputError, one_of, respelled
from hilo.rules import MARK, PLAIN, SETTINGS, Rules
from hilo.study import Study, typed_rules


def chosen(args: Namespace) -> tuple[Study, Rules]:
    """The study, or the default one, and the rules that the flags describe."""
    study = Study.read(args.study) if args.study else Study()
    own_variants = {name.removeprefix(MARK): rules for name, rules in study.own.items()}
    games = PLAIN | own_variants
    base = games[one_of(args.game, games, "game")]
    rules = typed_rules(base, args.house, _settings(args.set))
    tell(idle_settings(rules))
    return study, rules


def _settings(assignments: list[str]) -> dict[str, object]:
    pairs = []
    for assignment in assignments:
        if "=" not in assignment:
            raise InputError(f"--set takes KEY=VALUE, as in tie_cost=2, not {assignment!r}.")
        key, value = assignment.split("=", 1)
        pairs.append((key, value))
    return respelled(pairs, SETTINGS, "setting")
