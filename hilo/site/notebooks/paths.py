"""Takes this machine's folders out of a notebook's text, since they may name its user."""

import json
import os
import re
import sysconfig
from collections.abc import Callable
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import quote, quote_plus

# /home/me is not the start of /home/meg or /home/me.old.
_END_OF_NAME = r"(?![.+-]?\w)"
# A folder just below the root, such as /code, also looks like a part of </code>, of either/code and
# of example.org/code. So it counts only at the start of a word, which may follow a colour code or
# an escape such as "\n". The group holds that code or escape, which must stay in the text.
_START_OF_WORD = r"(?P<before>\x1b\[[\d;]*[A-Za-z]|\\[nrt]|(?<![\w<~\\]))"
# pandas cuts a long cell off with "...". So many characters must be left to recognise a path by.
_SHORTEST_CUT_OFF = 16
_AT_ELLIPSIS = r"(?=\.\.\.)"

Edit = Callable[[str], str]


def shorten_paths(notebook: dict[str, Any], folder: Path, data: Path) -> dict[str, Any]:
    """A copy with short names for the notebook's folder, the data, the libraries and the home."""
    short_names = {
        **dict.fromkeys(_aliases(Path.home()), "~"),
        Path(sysconfig.get_path("purelib")): "site-packages",
        **dict.fromkeys(_aliases(folder), "."),
        data: "data",
    }
    paths = [path for path in short_names if path.name]  # the root is nobody's secret
    # The deepest goes first, since the home folder may hold the others.
    paths.sort(key=lambda path: len(path.parts), reverse=True)
    edits = [_shortener(path, short_names[path]) for path in paths]
    edits += [_cut_off_remover(path) for path in paths if len(str(path)) > _SHORTEST_CUT_OFF]

    def edited(node: Any) -> Any:
        if isinstance(node, dict):
            return {edited(key): edited(value) for key, value in node.items()}
        if isinstance(node, list):
            return [edited(item) for item in node]
        if isinstance(node, str):
            for edit in edits:
                node = edit(node)
        return node

    return {key: edited(value) for key, value in notebook.items()}


def _aliases(folder: Path) -> list[Path]:
    """The folder's real path, and its path through the symbolic links that the user followed."""
    real = folder.resolve()
    as_in_the_shell = Path(os.path.normpath(Path(os.environ.get("PWD", ""), folder).absolute()))
    return [real, as_in_the_shell] if as_in_the_shell.resolve() == real else [real]


def _shortener(path: Path, short_name: str) -> Edit:
    whole = "".join(map(_any_spelling, path.as_posix())) + _END_OF_NAME
    if path.parent == Path(path.anchor):
        pattern, replacement = re.compile(_START_OF_WORD + whole), rf"\g<before>{short_name}"
    else:
        pattern, replacement = re.compile(whole), short_name
    plain_words = re.findall("[A-Za-z0-9]+", str(path))

    def shorten(text: str) -> str:
        # Searching for plain words is far quicker than the pattern, on megabytes of pictures.
        might_match = all(word in text for word in plain_words)
        return pattern.sub(replacement, text) if might_match else text

    return shorten


def _cut_off_remover(path: Path) -> Edit:
    """Removes the start of the path wherever "..." stands for the rest."""
    characters = [_any_spelling(character) for character in path.as_posix()]
    start = "".join(characters[:_SHORTEST_CUT_OFF])
    rest = "".join(f"(?:{each}|{_AT_ELLIPSIS})" for each in characters[_SHORTEST_CUT_OFF:])
    pattern = re.compile(start + rest + _AT_ELLIPSIS)
    return lambda text: pattern.sub("", text) if "..." in text else text


def _any_spelling(character: str) -> str:
    """A pattern for the character, whether plain or escaped for Python, JSON, HTML or a URL."""
    if character.isascii() and character.isalnum():
        return character
    as_bytes = os.fsencode(character)
    spellings = {
        character,
        ascii(character)[1:-1],
        repr(as_bytes)[2:-1],
        json.dumps(character)[1:-1],
        escape(character),
        f"&#{ord(character)};",
        quote(as_bytes, safe=""),
        quote_plus(as_bytes),
    }
    if character == "/":
        spellings.add(os.sep)
    if character == "'":
        spellings |= {r"'\''", "'\"'\"'"}  # as ls and shlex quote it
    longest_first = sorted(spellings, key=len, reverse=True)
    backslashes = r"\\{0,3}"  # a shell adds one, and so does each round of quoting
    return f"{backslashes}(?:{'|'.join(map(re.escape, longest_first))})"
