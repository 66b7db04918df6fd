"""How far long work has come: a bar in a terminal, or a notebook's own, which leaves no trace."""

import html
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from traceback import format_exception_only

from tqdm import tqdm

PATIENCE = 1.5  # seconds of work before a bar appears unasked
_REDRAW = 0.2  # seconds; Jupyter drops a kernel's messages if they come too fast


@contextmanager
def progress(
    total: int, unit: str, show: bool | None = None, done: int = 0, kept: str = ""
) -> Iterator[Callable[[int], None]]:
    """Gives `advance(n)`, to be called when n more of the `total` are done.

    unit: what is counted, in a reader's words, such as "rule sets".
    show: by default the bar appears only on long work, and never in a log.
    kept: a sentence on what finished work is kept, which is told on an interrupt.
    """
    in_notebook = _in_notebook()
    bar = _NotebookBar(total, unit, show) if in_notebook else _TerminalBar(total, unit, show, done)

    def advance(count: int = 1) -> None:
        nonlocal done
        done += count
        bar.draw(done)

    try:
        with brief_interrupts():
            advance(0)  # the first draw may be interrupted like any other
            yield advance
    except KeyboardInterrupt as interrupt:
        if kept and show is not False:  # silent work may be a step of some that speaks for it
            tell = print if in_notebook else interrupt.add_note
            tell(f"Stopped after {done:,} of {total:,} {unit}. {kept}")
        raise
    finally:
        bar.close()


@contextmanager
def brief_interrupts() -> Iterator[None]:
    """Have IPython show an interrupt as one line, since our frames tell its user nothing."""
    try:
        yield
    except KeyboardInterrupt as interrupt:
        vars(interrupt)["_render_traceback_"] = partial(format_exception_only, interrupt)
        raise


def _in_notebook() -> bool:
    ipython = sys.modules.get("IPython")  # slow to import, and a kernel has done so already
    return ipython is not None and hasattr(ipython.get_ipython(), "kernel")


class _TerminalBar(tqdm):  # type: ignore[misc]
    _lock = threading.RLock()  # tqdm's own is a semaphore, which a worker leaks when it is stopped

    def __init__(self, total: int, unit: str, show: bool | None, done: int) -> None:
        super().__init__(
            total=total,
            initial=done,
            unit=unit,
            bar_format="{n:,} of {total:,} {unit} |{bar:30}| {remaining} left",
            leave=False,
            disable=None if show is None else not show,  # None asks whether it is a terminal
            delay=0 if show else PATIENCE,
        )

    def draw(self, done: int) -> None:
        self.update(done - self.n)


class _NotebookBar:
    """An output that is redrawn and at last emptied, so it needs no widgets and no stderr."""

    def __init__(self, total: int, unit: str, show: bool | None) -> None:
        from IPython.display import DisplayHandle

        self._total, self._unit = total, unit
        self._output, self._shown = DisplayHandle(), False
        self._due = time.monotonic() + (PATIENCE if show is None else 0 if show else float("inf"))

    def draw(self, done: int) -> None:
        if time.monotonic() < self._due:
            return
        words = f"{done:,} of {self._total:,} {self._unit}"
        bar = f'<progress value="{done}" max="{self._total}"></progress> {html.escape(words)}'
        send = self._output.update if self._shown else self._output.display
        self._shown, self._due = True, time.monotonic() + _REDRAW
        send({"text/html": bar, "text/plain": words}, raw=True)

    def close(self) -> None:
        if self._shown:
            self._output.update({}, raw=True)
