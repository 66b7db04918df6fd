"""`hilo rules`: the built-in rules, or what a study means."""

from argparse import Namespace
from collections.abc import Iterable

from hilo.commands import tell
from hilo.explain import how_to_play
from hilo.inputs import InputError
from hilo.players import NAMED
from hilo.rules import HOUSE_RULES, PLAIN, rulebook, variants
from hilo.sitemap import site_of
from hilo.study import Study


def rules(args: Namespace) -> None:
    if args.study:
        _describe_study(Study.read(args.study))
    else:
        _list_built_in_rules()


def _list_built_in_rules() -> None:
    for game, plain in PLAIN.items():
        _print_indented(f"{plain.name} ({game})", how_to_play(plain))
        print(f"  Settings: {_assignments(plain.settings)}")
        print("  House rules:")
        for name in rulebook(game):
            print(f"    {name:<19}{_assignments(HOUSE_RULES[name].settings)}")
        print()
    print(f"They make {len(variants())} rule sets. Players: {', '.join(NAMED)}.")


def _describe_study(study: Study) -> None:
    pages = [page for page in site_of(study).choose([]) if not page.built_in]
    for page in pages:
        if not page.notebook.is_file():
            raise InputError(f"The study names the page {page.notebook}, which is not there.")
    tell(study.notices)

    for key, value in study.parameters().items():
        if key not in ("variant", "seat") and value != "":  # those two are described below
            shown = f"{value:g}" if isinstance(value, float) else value
            print(f"{key}: {shown}")
    if study.seat:
        lines = [f"{n}. {player.name}: {player.habits}" for n, player in enumerate(study.table, 1)]
        _print_indented("\nSeats, from the dealer's left:", lines)
    if pages:
        lines = [f"{page.name}.html, from {page.notebook}" for page in pages]
        _print_indented("\nPages of your own:", lines)
    for name, own in study.own.items():
        _print_indented(f"\n{name}: {own.name}", how_to_play(own))


def _print_indented(heading: str, lines: Iterable[str]) -> None:
    print(heading, *lines, sep="\n  ")


def _assignments(settings: dict[str, object]) -> str:
    return " ".join(f"{key}={value}".lower() for key, value in settings.items())
