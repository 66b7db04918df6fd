"""Takes this machine's folders out of a notebook's text, since they may name its user."""

import json
import re
import sysconfig
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import quote

# /home/me is not the start of /home/meg or /home/me.old.
_END_OF_NAME = r"(?![.+-]?\w)"
# A folder just below the root, such as /code, also looks like a part of </code>, of either/code and
# of example.org/code. So it is a path only after something else, or after a colour code or "\n".
_NOT_MID_WORD = r"(?P<before>\x1b\[[\d;]*[A-Za-z]|\\[nrt]|(?<![\w<~]))"
_ANYWHERE = r"(?P<before>)"


def shorten_paths(notebook: dict[str, Any], folder: Path, data: Path) -> dict[str, Any]:
    """A copy with short names for the notebook's folder, the data, the libraries and the home."""
    short_names = {
        Path.home(): "~",
        Path.home().resolve(): "~",
        Path(sysconfig.get_path("purelib")): "site-packages",
        folder.resolve(): ".",
        data: "data",
    }
    # The deepest goes first, since the home folder may hold the others.
    for path in sorted(short_names, key=lambda path: len(path.parts), reverse=True):
        if path.name:  # the root is nobody's secret
            notebook = _replace(notebook, path, short_names[path])
    return notebook


def _replace(notebook: dict[str, Any], path: Path, short_name: str) -> dict[str, Any]:
    spellings = _spellings(path)
    start = _NOT_MID_WORD if path.parent == Path(path.anchor) else _ANYWHERE
    pattern = re.compile(f"{start}(?:{'|'.join(map(re.escape, spellings))}){_END_OF_NAME}")

    def replace_in(node: Any) -> Any:
        if isinstance(node, dict):
            return {replace_in(key): replace_in(value) for key, value in node.items()}
        if isinstance(node, list):
            return [replace_in(item) for item in node]
        # Searching for plain text is far quicker than the pattern, on megabytes of pictures.
        if isinstance(node, str) and any(spelling in node for spelling in spellings):
            return pattern.sub(rf"\g<before>{short_name}", node)
        return node

    return replace_in(notebook)


def _spellings(path: Path) -> set[str]:
    """The path as it is printed, and as a repr, JSON, HTML or a URL escapes it."""
    text = str(path)
    return {
        text,
        path.as_posix(),
        repr(text)[1:-1],
        json.dumps(text)[1:-1],
        json.dumps(text)[1:-1].replace("/", r"\/"),  # as pandas' to_json does
        text.replace("/", r"\/"),
        escape(text),
        escape(text, quote=False),
        quote(path.as_posix(), safe="/:", errors="surrogateescape"),
    }
