"""What each of the `hilo` commands does, once `hilo.cli` has read its flags."""

import sys
from collections.abc import Iterable


def tell(notices: Iterable[str]) -> None:
    """Print each notice on stderr, where it stays out of the command's own output."""
    for notice in notices:
        print(f"hilo: {notice}", file=sys.stderr)
