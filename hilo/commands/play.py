"""`hilo simulate` and `hilo replay`, which play the one rule set that their flags describe."""

from argparse import Namespace

import hilo
from hilo.commands import tell
from hilo.commands.replay import replay as narrate
from hilo.explain import idle_settings
from hilo.inputs import read_text, respelled, whole_number
from hilo.rounding import counted
from hilo.rules import SETTINGS, Rules
from hilo.runs.plan import MAX_GAMES, Plan
from hilo.runs.run import pieces
from hilo.study import typed_rules


def simulate(args: Namespace) -> None:
    run = hilo.simulate(
        _chosen_rules(args),
        args.table,
        games=args.games,
        seed=args.seed,
        workers=args.workers,
        out=args.out,
    )
    games, totals = 0, {"calls": 0, "misses": 0, "sips": 0, "shots": 0, "won": 0}
    for part in pieces(run, "games"):  # the whole table may not fit in memory
        games += len(part)
        totals = {name: total + int(part[name].sum()) for name, total in totals.items()}
    print(f"{counted(games, 'game')} of {run.rules.name}, seed {run.seed}: {', '.join(run.table)}.")
    wins = totals.pop("won")
    print(
        "A game has",
        ", ".join(f"{total / games:.2f} {name}" for name, total in totals.items()) + ".",
    )
    if run.rules.can_be_lost:
        print(f"The table won {wins / games:.2%} of them.")
    if args.out:
        print(f"Saved in {args.out}")


def replay(args: Namespace) -> None:
    rules = _chosen_rules(args)
    if args.deal and args.number is not None:
        raise ValueError(
            "--number picks one of a seed's games, so it goes with --seed, not --deal."
        )
    if args.deal:
        plan = Plan.dealt(rules, args.table, [read_text(args.deal)], seed=0, trace=False)
    else:
        plan = Plan.games(rules, args.table, 1, args.seed)
    print(*narrate(plan, whole_number(args.number or 0, "--number", 0, MAX_GAMES - 1)), sep="\n")


def _chosen_rules(args: Namespace) -> Rules:
    for assignment in args.set:
        if "=" not in assignment:
            raise ValueError(f"--set takes KEY=VALUE, as in tie_cost=2, not {assignment!r}.")
    settings = respelled((assignment.split("=", 1) for assignment in args.set), SETTINGS, "setting")
    rules = typed_rules(args.game, args.house, settings)
    tell(idle_settings(rules))
    return rules
