"""What a build says while it runs. It all goes to stderr."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tqdm import tqdm

_BAR = "Building the site: {n} of {total} pages |{bar:20}|"


def notify(line: str) -> None:
    """Print a line above the progress bar."""
    tqdm.write(line, file=sys.stderr)


@contextmanager
def progress(total: int) -> Iterator[Callable[[str], None]]:
    """Yields a function to call with each finished page's title. A log gets lines, not a bar."""
    titles = []

    def advance(title: str) -> None:
        titles.append(title)
        bar.update()
        if bar.disable:
            notify(f"Built {len(titles)} of {total} pages: {title}")

    # With disable=None, tqdm disables the bar wherever stderr is no terminal.
    with tqdm(total=total, bar_format=_BAR, leave=False, disable=None, mininterval=0) as bar:
        yield advance
