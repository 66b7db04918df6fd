"""Runs many notebooks at once, one for each core."""

import threading
from collections.abc import Callable, Mapping
from concurrent.futures import FIRST_EXCEPTION, Future, ThreadPoolExecutor, wait
from contextlib import closing
from pathlib import Path

from jupyter_core.utils import ensure_event_loop
from nbformat import NotebookNode

from hilo import workers
from hilo.site.model import Page
from hilo.site.notebooks.cells import added_cell
from hilo.site.notebooks.kernel import Kernel

# Built-in notebooks share a kernel, so that it imports their libraries only once. Each starts with
# this cell, which undoes what the one before may have changed.
_RESET = """
# Garbage collection would take a tenth of the time, mostly in visiting the libraries' own objects.
import gc
gc.set_threshold(50_000)
import matplotlib, pandas
gc.freeze()

matplotlib.rc_file_defaults()
pandas.reset_option("^display")
%reset -f
"""


def run_notebooks(
    notebooks: Mapping[Page, NotebookNode], on_finish: Callable[[Page, NotebookNode], None]
) -> None:
    """Run them all, and pass each executed notebook to `on_finish`, in the thread that ran it.

    The kernels do the work, so threads are enough to drive them. The first failure, or Ctrl-C,
    kills every kernel.
    """
    queue = iter(sorted(notebooks, key=lambda page: page.effort, reverse=True))
    kernels: list[Kernel] = []
    cancelled = threading.Event()

    def new_kernel(cores: int, folder: Path | None = None) -> closing[Kernel]:
        kernel = Kernel(cores, cancelled, folder)
        kernels.append(kernel)
        return closing(kernel)

    def work_through_queue(cores: int) -> None:
        # Jupyter makes an event loop for each thread, and would leave it open.
        with closing(ensure_event_loop()), new_kernel(cores) as shared:
            for page in queue:
                if page.built_in:
                    executed = shared.run(_with_reset(notebooks[page]), page.notebook.name)
                else:
                    with new_kernel(cores, page.notebook.parent) as own:
                        executed = own.run(notebooks[page], page.notebook.name)
                on_finish(page, executed)

    shares = share_cores(workers.cores(), len(notebooks))
    with ThreadPoolExecutor(workers.cores()) as threads:
        try:
            _wait_for_all({threads.submit(work_through_queue, cores) for cores in shares})
        finally:
            cancelled.set()
            for kernel in kernels:
                kernel.kill()


def share_cores(cores: int, notebooks: int) -> list[int]:
    """How many cores each thread's kernel may use, so that together they use each core once."""
    threads = min(cores, notebooks)
    if threads == 0:
        return []
    each, spare = divmod(cores, threads)
    return [each + 1] * spare + [each] * (threads - spare)


def _with_reset(notebook: NotebookNode) -> NotebookNode:
    reset = added_cell("the-reset-of-its-kernel", _RESET, "remove-cell")
    return NotebookNode(notebook, cells=[reset, *notebook.cells])


def _wait_for_all(pending: set[Future[None]]) -> None:
    """Raise the first error as soon as it happens."""
    while pending:
        # On Windows, Ctrl-C cannot interrupt a wait that has no timeout.
        done, pending = wait(pending, timeout=0.2, return_when=FIRST_EXCEPTION)
        for future in done:
            future.result()
