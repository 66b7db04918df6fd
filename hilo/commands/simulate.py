"""`hilo simulate`: many games or evenings, and what each seat drank."""

from argparse import Namespace
from functools import partial

import pandas as pd

import hilo
from hilo.commands.choice import chosen
from hilo.inputs import InputError
from hilo.rounding import counted
from hilo.runs.run import pieces
from hilo.study import study_keys

SCORES = ["calls", "misses", "sips", "shots"]


def simulate(args: Namespace) -> None:
    study, rules = chosen(args)
    if args.games is not None and (args.evenings, args.calls) != (None, None):
        raise InputError("--evenings and --calls are for evenings, so they do not go with --games.")

    def stated(key: str) -> int:
        return getattr(study if getattr(args, key) is None else args, key)

    if (args.evenings, args.calls) == (None, None):
        count, unit, length = stated("games"), "game", ""
        play = partial(hilo.simulate, games=count)
    else:
        count, unit = stated("evenings"), "evening"
        length = f" ({counted(stated('calls'), 'call')} each)"
        play = partial(hilo.simulate_evenings, evenings=count, calls=stated("calls"))
    seed = stated("seed") if args.study and "seed" in study_keys(args.study) else args.seed
    table = study.table if args.table is None else args.table
    run = play(rules, table, seed=seed, workers=args.workers, out=args.out)

    # A part at a time, since the whole may not fit in memory.
    totals = (part.groupby("seat")[SCORES].sum().astype(float) for part in pieces(run, "seats"))
    seats = pd.concat(totals).groupby("seat").sum() / count
    print(
        f"{counted(count, unit)}{length} of {rules.name}, seed {run.seed}: {', '.join(run.table)}."
    )
    print(f"The average {unit} has {', '.join(f'{seats[s].sum():.2f} {s}' for s in SCORES)}.")
    if unit == "game" and rules.can_be_lost:
        wins = sum(part.won.sum() for part in pieces(run, "games"))
        print(f"The table won {wins / count:.2%} of them.")
    for name, seat in zip(run.table, seats.itertuples(), strict=True):
        shots = f" and {seat.shots:.2f} shots" if rules.shot_after else ""
        print(f"Seat {seat.Index} ({name}) drank {seat.sips:.2f} sips{shots} on average.")
    if args.out:
        print(f"Saved in {args.out}")
