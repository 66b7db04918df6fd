"""What each of the `hilo` commands does, once `hilo.cli` has read its flags."""

import sys
from collections.abc import Iterable


def tell(notices: Iterable[str]) -> None:
    """Say something on stderr, where it stays out of a command's own output."""
    for notice in notices:
        print(f"hilo: {notice}", file=sys.stderr)
