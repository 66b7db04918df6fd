"""A study's keys, from a TOML file."""

import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from hilo.inputs import InputError, read_text, respelled, spells, user_path


def read_keys(path: str | Path, known: list[str]) -> dict[str, Any]:
    text = read_text(path).replace("\u00a0", " ")  # pasted text often has no-break spaces
    try:
        keys: dict[str, Any] = respelled(tomllib.loads(text).items(), known, "key")
        for key in keys.keys() & {"variant", "seat"}:
            _require_sections(key, keys[key], known)
        if "pages" in keys:
            keys["pages"] = _notebooks(keys["pages"], Path(path).parent)
        return keys
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(
            f"{path} is not valid TOML: {error}. Write one key = value a line, with text in "
            'straight quotes, as in title = "Friday", and true or false for yes or no.'
        ) from None
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def _require_sections(key: str, sections: Any, known: list[str]) -> None:
    """In a file, a key that is typed too low down lands in the last section."""
    for section in sections if isinstance(sections, list) else [sections]:
        if key == "seat" and isinstance(section, str):
            continue
        if not isinstance(section, Mapping):
            raise InputError(f"Start each {key} with a line [[{key}]], and put its keys below it.")
        if stray := [other for other in known if any(spells(typed, other) for typed in section)]:
            raise InputError(
                f"{stray[0]} belongs to the whole study. Move it above the first [[{key}]]."
            )


def _notebooks(pages: Any, folder: Path) -> tuple[Path, ...]:
    pages = pages if isinstance(pages, list) else [pages]
    if not all(isinstance(page, str) and page.lower().endswith(".ipynb") for page in pages):
        raise InputError('pages must be a list of notebooks, as in pages = ["binge.ipynb"].')
    return tuple(folder / user_path(page) for page in pages)
