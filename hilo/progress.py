"""A progress bar for terminals and notebooks, which disappears when the work ends."""

import html
import math
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from traceback import format_exception_only

from tqdm import tqdm

DELAY = 1.5  # seconds of work before a bar appears, unless it was asked for
_REDRAW_INTERVAL = 0.2  # seconds; Jupyter drops a kernel's messages if they come too fast


@contextmanager
def progress_bar(
    total: int, unit: str, show: bool | None = None, done: int = 0, if_interrupted: str = ""
) -> Iterator[Callable[[int], None]]:
    """Yield `advance(n)`, to be called when n more of the `total` are done.

    unit: what is counted, in the plural, such as "games".
    show: by default the bar appears only on long work, and never in a log.
    if_interrupted: a sentence that tells the user, after Ctrl-C, whether the work so far is saved.
    """
    in_notebook = _in_notebook()
    bar = _NotebookBar(total, unit, show) if in_notebook else _TerminalBar(total, unit, show, done)

    def advance(count: int) -> None:
        nonlocal done
        done += count
        bar.draw(done)

    try:
        with brief_interrupts():
            advance(0)  # inside the try, because Ctrl-C may come during the first draw
            yield advance
    except KeyboardInterrupt as interrupt:
        # Work with show=False may be one step of a larger job, which reports for itself.
        if if_interrupted and show is not False:
            message = f"Stopped after {done:,} of {total:,} {unit}. {if_interrupted}"
            if in_notebook:
                print(message)
            else:
                interrupt.add_note(message)
        raise
    finally:
        bar.close()


@contextmanager
def brief_interrupts() -> Iterator[None]:
    """Have IPython show Ctrl-C as one line, in place of a traceback through hilo's code."""
    try:
        yield
    except KeyboardInterrupt as interrupt:
        one_line = partial(format_exception_only, interrupt)
        interrupt._render_traceback_ = one_line  # type: ignore[attr-defined]
        raise


def _in_notebook() -> bool:
    ipython = sys.modules.get("IPython")  # it is slow to import, and a kernel has already done so
    return ipython is not None and hasattr(ipython.get_ipython(), "kernel")


class _TerminalBar(tqdm):  # type: ignore[misc]
    _lock = threading.RLock()  # tqdm's own lock is a semaphore, which leaks if a worker is killed

    def __init__(self, total: int, unit: str, show: bool | None, done: int) -> None:
        super().__init__(
            total=total,
            initial=done,
            unit=unit,
            bar_format="{n:,} of {total:,} {unit} |{bar:30}| {remaining} left",
            leave=False,
            disable=None if show is None else not show,  # None shows it only in a terminal
            delay=0 if show else DELAY,
        )

    def draw(self, done: int) -> None:
        self.update(done - self.n)


class _NotebookBar:
    """A cell output that is redrawn and finally emptied. It needs neither widgets nor stderr."""

    def __init__(self, total: int, unit: str, show: bool | None) -> None:
        from IPython.display import DisplayHandle

        self._total, self._unit = total, unit
        self._output = DisplayHandle()
        self._shown = False
        delay = {None: DELAY, True: 0, False: math.inf}[show]
        self._next_draw = time.monotonic() + delay

    def draw(self, done: int) -> None:
        if time.monotonic() < self._next_draw:
            return
        words = f"{done:,} of {self._total:,} {self._unit}"
        bar = f'<progress value="{done}" max="{self._total}"></progress> {html.escape(words)}'
        send = self._output.update if self._shown else self._output.display
        self._shown = True
        self._next_draw = time.monotonic() + _REDRAW_INTERVAL
        send({"text/html": bar, "text/plain": words}, raw=True)

    def close(self) -> None:
        if self._shown:
            self._output.update({}, raw=True)
