"""The `hilo` command: its flags, and how it ends. `hilo.commands` does the work."""

import argparse
import io
import sys
from collections.abc import Sequence
from pathlib import Path

import hilo
from hilo import defaults
from hilo.commands import tell
from hilo.commands.replay import replay
from hilo.commands.report import report
from hilo.commands.review import review
from hilo.commands.rules import rules
from hilo.commands.simulate import simulate
from hilo.inputs import InputError
from hilo.players import NAMED
from hilo.rules import GAMES
from hilo.site.model import NotebookError
from hilo.sitemap import site_of

KEPT = "Any finished parts on disk are kept, and the same command resumes from them."


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")  # names may hold any character
    args = _parser().parse_args(argv)
    try:
        args.command(args)
    except InputError as error:  # any other ValueError is a bug, and keeps its traceback
        return _fail(2, str(error))
    except BrokenPipeError:  # as in `hilo replay ... | head`
        sys.stdout = None
    except NotebookError as error:
        return _fail(1, str(error))
    except OSError as error:
        return _fail(1, f"{str(error).rstrip('.')}. {KEPT}")
    except KeyboardInterrupt as interrupt:  # work that was under way notes how far it came
        return _fail(130, " ".join(["Interrupted.", *getattr(interrupt, "__notes__", [KEPT])]))
    return 0


def _fail(status: int, message: str) -> int:
    tell([message])
    return status


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="hilo", description="Simulations and reports on Higher or Lower, and Beat the Deck."
    )
    version = {"action": "version", "version": f"hilo {hilo.__version__}"}
    parser.add_argument("--version", **version)  # type: ignore[arg-type]
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(run: object, name: str, about: str) -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=about, description=about, allow_abbrev=False)
        sub.add_argument("--version", **version)  # type: ignore[arg-type]
        sub.set_defaults(command=run)
        return sub

    def game_command(run: object, name: str, about: str) -> argparse.ArgumentParser:
        sub = command(run, name, about)
        sub.add_argument(
            "game", metavar="GAME", help=f"{', '.join(GAMES)}, or a variant of the study"
        )
        sub.add_argument("--study", metavar="FILE", type=Path, help="your own rules and seats")
        sub.add_argument(
            "--house", metavar="NAME", action="append", default=[], help="add a house rule"
        )
        sub.add_argument(
            "--set", metavar="KEY=VALUE", action="append", default=[], help="change a setting"
        )
        return sub

    def table_command(run: object, name: str, about: str) -> argparse.ArgumentParser:
        sub = game_command(run, name, about)
        sub.add_argument(
            "--table",
            metavar="a,b,c",
            type=lambda names: names.replace(",", " ").split(),
            help=f"a player for each seat, from {', '.join(NAMED)} (default: the study's, "
            "or four casuals)",
        )
        return sub

    site = command(report, "report", "build the site")
    site.add_argument(
        "pages",
        metavar="PAGE",
        nargs="*",
        help=f"{', '.join(site_of(hilo.Study()).links)}, a page of the study, or a notebook",
    )
    site.add_argument("--quick", action="store_true", help="play far fewer games, for a draft")
    site.add_argument(
        "--study", metavar="FILE", type=Path, help="your own table and rules, as TOML"
    )
    site.add_argument("--players", metavar="N", type=int, help="the table's size, from 1 to 12")
    site.add_argument(
        "--data",
        metavar="DIR",
        type=Path,
        default=Path("data"),
        help="where runs are kept (default: data)",
    )
    site.add_argument(
        "--out", metavar="DIR", type=Path, help="where the site goes (default: under reports)"
    )
    site.add_argument("--url", metavar="URL", help="where the site will live, for link previews")

    many = table_command(simulate, "simulate", "play many games or evenings, and print a summary")
    many.add_argument(
        "--games", metavar="N", type=int, help=f"how many (default: {defaults.GAMES})"
    )
    many.add_argument("--evenings", metavar="N", type=int, help="play so many evenings instead")
    many.add_argument(
        "--calls", metavar="N", type=int, help=f"an evening's length (default: {defaults.CALLS})"
    )
    many.add_argument("--seed", metavar="N", type=int, help="default: the folder's, or a new one")
    many.add_argument("--out", metavar="DIR", type=Path, help="write Parquet here, or resume there")
    many.add_argument("--workers", metavar="N", type=int, default=1, help="processes (default: 1)")

    one_game = table_command(replay, "replay", "tell one game, call by call")
    source = one_game.add_mutually_exclusive_group(required=True)
    source.add_argument("--seed", metavar="N", type=int, help="deal from this seed")
    source.add_argument("--deal", metavar="FILE", type=Path, help="a whole deck, first card first")
    one_game.add_argument(
        "--number", metavar="K", type=int, help="which of the seed's games (default: 0)"
    )

    real = game_command(review, "review", "split the misses of real games into play and luck")
    real.add_argument("file", metavar="FILE", type=Path, help="CSV of game,player,pile,call,card")

    listing = command(
        rules, "rules", "list the built-in rules, or check a study and say what it means"
    )
    listing.add_argument("--study", metavar="FILE", type=Path, help="the study to check")
    return parser
