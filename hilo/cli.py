"""The `hilo` command: its flags and its exit status. `hilo.commands` does the work."""

import io
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Sequence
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
from hilo.study.study import MAX_PLAYERS

_HOW_TO_RESUME = "Any finished parts on disk are kept, and the same command resumes from them."
_FAILED, _BAD_INPUT, _INTERRUPTED = 1, 2, 130


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command, and return its exit status. A bug of ours is left to print its traceback."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")  # names may hold any character
    args = _parser().parse_args(argv)
    try:
        args.command(args)
    except InputError as error:
        return _fail(_BAD_INPUT, str(error))
    except BrokenPipeError:  # the reader has seen enough, as in `hilo replay ... | head`
        sys.stdout = None  # or Python would fail again, as it flushes stdout on exit
    except NotebookError as error:
        return _fail(_FAILED, str(error))
    except OSError as error:  # such as a full disk
        return _fail(_FAILED, f"{str(error).rstrip('.')}. {_HOW_TO_RESUME}")
    except KeyboardInterrupt as interrupt:
        # A simulation adds a note of its own, which says how far it came.
        notes = getattr(interrupt, "__notes__", [_HOW_TO_RESUME])
        return _fail(_INTERRUPTED, " ".join(["Interrupted.", *notes]))
    return 0


def _fail(status: int, message: str) -> int:
    tell([message])
    return status


def _parser() -> ArgumentParser:
    parser = ArgumentParser(
        prog="hilo", description="Simulations and reports on Higher or Lower, and Beat the Deck."
    )
    _add_version(parser)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, run: Callable[[Namespace], None], about: str) -> ArgumentParser:
        subparser = commands.add_parser(name, help=about, description=about, allow_abbrev=False)
        subparser.set_defaults(command=run)
        _add_version(subparser)
        return subparser

    _report_flags(command("report", report, "build the site"))
    _simulate_flags(
        command("simulate", simulate, "play many games or evenings, and summarise them")
    )
    _replay_flags(command("replay", replay, "tell one game, call by call"))
    _review_flags(command("review", review, "split the misses of real games into play and luck"))
    _rules_flags(command("rules", rules, "list the built-in rules, or check and explain a study"))
    return parser


def _report_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument
    built_in = ", ".join(site_of(hilo.Study()).labels)
    add("pages", metavar="PAGE", nargs="*", help=f"{built_in}, a page of the study, or a notebook")
    add("--quick", action="store_true", help="play far fewer games, for a draft")
    add("--study", metavar="FILE", type=Path, help="your own table and rules, as TOML")
    add("--players", metavar="N", type=int, help=f"the table's size, from 1 to {MAX_PLAYERS}")
    add("--data", metavar="DIR", type=Path, default="data", help="the runs' cache (default: data)")
    add("--out", metavar="DIR", type=Path, help="where the site goes (default: under reports)")
    add("--url", metavar="URL", help="where the site will live, for link previews")


def _simulate_flags(parser: ArgumentParser) -> None:
    _add_game(parser)
    _add_table(parser)
    add = parser.add_argument
    add("--games", metavar="N", type=int, help=f"how many (default: {defaults.GAMES})")
    add("--evenings", metavar="N", type=int, help="play so many evenings instead")
    add("--calls", metavar="N", type=int, help=f"an evening's length (default: {defaults.CALLS})")
    add("--seed", metavar="N", type=int, help="default: the folder's, or a new one")
    add("--out", metavar="DIR", type=Path, help="write Parquet here, or resume there")
    add("--workers", metavar="N", type=int, default=1, help="processes (default: 1)")


def _replay_flags(parser: ArgumentParser) -> None:
    _add_game(parser)
    _add_table(parser)
    deal = parser.add_mutually_exclusive_group(required=True)
    deal.add_argument("--seed", metavar="N", type=int, help="deal from this seed")
    deal.add_argument("--deal", metavar="FILE", type=Path, help="a whole deck, first card first")
    parser.add_argument(
        "--number", metavar="K", type=int, help="which of the seed's games (default: 0)"
    )


def _review_flags(parser: ArgumentParser) -> None:
    _add_game(parser)
    parser.add_argument("file", metavar="FILE", type=Path, help="CSV of game,player,pile,call,card")


def _rules_flags(parser: ArgumentParser) -> None:
    parser.add_argument("--study", metavar="FILE", type=Path, help="the study to check")


def _add_version(parser: ArgumentParser) -> None:
    parser.add_argument("--version", action="version", version=f"hilo {hilo.__version__}")


def _add_game(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("game", metavar="GAME", help=f"{', '.join(GAMES)}, or a variant of the study")
    add("--study", metavar="FILE", type=Path, help="your own rules and seats")
    add("--house", metavar="NAME", action="append", default=[], help="add a house rule")
    add("--set", metavar="KEY=VALUE", action="append", default=[], help="change a setting")


def _add_table(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--table",
        metavar="a,b,c",
        type=lambda names: names.replace(",", " ").split(),
        help=f"a player for each seat, from {', '.join(NAMED)} "
        f"(default: the study's, or {defaults.PLAYERS} casuals)",
    )
