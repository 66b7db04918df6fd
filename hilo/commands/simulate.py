"""`hilo simulate`: many games or evenings, and what each seat drank."""

from argparse import Namespace

import numpy as np

import hilo
from hilo.arrays import Array
from hilo.commands.choice import chosen
from hilo.inputs import InputError
from hilo.rounding import counted
from hilo.runs.run import Run, in_pieces
from hilo.study import study_keys

SCORES = ["calls", "misses", "sips", "shots"]


def simulate(args: Namespace) -> None:
    study, rules = chosen(args)
    plays_evenings = args.evenings is not None or args.calls is not None
    if plays_evenings and args.games is not None:
        raise InputError("--evenings and --calls are for evenings, so they do not go with --games.")

    table = study.table if args.table is None else args.table
    seed = args.seed
    # A study's default seed is for its reports. Here, only a seed that its file states is used.
    if seed is None and args.study and "seed" in study_keys(args.study):
        seed = study.seed
    options = {"seed": seed, "workers": args.workers, "out": args.out}

    if plays_evenings:
        evenings = study.evenings if args.evenings is None else args.evenings
        calls = study.calls if args.calls is None else args.calls
        run = hilo.simulate_evenings(rules, table, evenings=evenings, calls=calls, **options)
        _print_summary(run, evenings, "evening", f" ({counted(calls, 'call')} each)")
    else:
        games = study.games if args.games is None else args.games
        run = hilo.simulate(rules, table, games=games, **options)
        _print_summary(run, games, "game")
    if args.out:
        print(f"Saved in {args.out}")


def _print_summary(run: Run, count: int, unit: str, length: str = "") -> None:
    means = {score: totals / count for score, totals in _totals_by_seat(run).items()}
    played = f"{counted(count, unit)}{length} of {run.rules.name}"
    print(f"{played}, seed {run.seed}: {', '.join(run.table)}.")
    table_means = [f"{means[score].sum():.2f} {score}" for score in SCORES]
    print(f"The average {unit} has {', '.join(table_means)}.")
    if unit == "game" and run.rules.can_be_lost:
        wins = sum(piece.won.sum() for piece in in_pieces(run, "games", ["won"]))
        print(f"The table won {wins / count:.2%} of them ({counted(wins, 'game')}).")
    for index, name in enumerate(run.table):
        drank = f"{means['sips'][index]:.2f} sips"
        if run.rules.shot_after:
            drank += f" and {means['shots'][index]:.2f} shots"
        print(f"Seat {index + 1} ({name}) drank {drank} on average.")


def _totals_by_seat(run: Run) -> dict[str, Array]:
    """Each score's total for each seat. It is read in pieces, as a run may not fit in memory."""
    seats = len(run.table)
    totals = {score: np.zeros(seats, np.int64) for score in SCORES}
    rows_read = 0
    for piece in in_pieces(run, "seats", SCORES):
        columns = {score: piece[score].to_numpy() for score in SCORES}
        # The rows cycle through the seats, and slicing by that is much quicker than a groupby.
        for seat in range(seats):
            first_row = (seat - rows_read) % seats  # a piece may start in the middle of a game
            for score in SCORES:
                totals[score][seat] += columns[score][first_row::seats].sum()
        rows_read += len(piece)
    return totals
