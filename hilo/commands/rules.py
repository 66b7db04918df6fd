"""`hilo rules`: the built-in rules, or what a study means."""

from argparse import Namespace

from hilo.commands import tell
from hilo.explain import how_to_play
from hilo.inputs import InputError
from hilo.players import NAMED
from hilo.rules import HOUSE_RULES, PLAIN, rulebook, variants
from hilo.sitemap import site_of
from hilo.study import Study


def rules(args: Namespace) -> None:
    if args.study:
        _describe(Study.read(args.study))
        return
    for game, plain in PLAIN.items():
        print(f"{plain.name} ({game})", *how_to_play(plain), sep="\n  ")
        print(f"  Settings: {_assignments(plain.settings)}\n  House rules:")
        for name in rulebook(game):
            print(f"    {name:<19}{_assignments(HOUSE_RULES[name].settings)}")
        print()
    print(f"They make {len(variants())} rule sets. Players: {', '.join(NAMED)}.")


def _describe(study: Study) -> None:
    pages = [page for page in site_of(study).choose([]) if not page.built_in]
    for page in pages:
        if not page.notebook.is_file():
            raise InputError(f"The study names the page {page.notebook}, which is not there.")
    tell(study.notices)

    for key, value in study.parameters().items():
        if key not in ("variant", "seat") and value != "":
            print(f"{key}: {f'{value:g}' if isinstance(value, float) else value}")
    if study.seat:
        lines = [f"{n}. {player.name}: {player.habits}" for n, player in enumerate(study.table, 1)]
        print("\nSeats, from the dealer's left:", *lines, sep="\n  ")
    if pages:
        lines = [f"{page.name}.html, from {page.notebook}" for page in pages]
        print("\nPages of your own:", *lines, sep="\n  ")
    for name, own in study.own.items():
        print(f"\n{name}: {own.name}", *how_to_play(own), sep="\n  ")


def _assignments(settings: dict[str, object]) -> str:
    return " ".join(f"{key}={value}".lower() for key, value in settings.items())
