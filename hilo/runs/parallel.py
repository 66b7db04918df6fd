"""Runs tasks here, on this machine's cores, or on any `concurrent.futures.Executor`."""

import pickle
import queue
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, Future
from contextlib import ExitStack, contextmanager
from typing import Any, TypeVar

import cloudpickle

from hilo.runs import fingerprint
from hilo.runs.pool import cores, processes

__all__ = ["cores", "processes", "results"]

Task = TypeVar("Task")
Result = TypeVar("Result")


@contextmanager
def results(
    work: Callable[[Task], Result],
    tasks: Sequence[Task],
    workers: int = 1,
    executor: Executor | None = None,
) -> Iterator[Iterator[tuple[Task, Result]]]:
    """Each task with its result, as they finish. Leaving the block stops what is unfinished."""
    if executor is None and min(workers, len(tasks)) <= 1:
        yield ((task, work(task)) for task in tasks)
        return
    with ExitStack() as cleanup:
        pool = executor or cleanup.enter_context(processes(min(workers, len(tasks))))
        pending: dict[Future[Any], Task] = {}
        if executor:
            cleanup.callback(lambda: [future.cancel() for future in list(pending)])
        # cloudpickle carries functions from notebook cells, whichever pickler the executor uses.
        pickled = cloudpickle.dumps(work)
        for task in tasks:
            pending[pool.submit(_call, pickled, cloudpickle.dumps(task))] = task
        yield _as_finished(pending)


def _as_finished(pending: dict[Future[Any], Task]) -> Iterator[tuple[Task, Any]]:
    """Like `as_completed`, but it wakes now and then: on Windows, Ctrl-C cannot end a wait."""
    finished: queue.SimpleQueue[Future[Any]] = queue.SimpleQueue()
    for future in pending:
        future.add_done_callback(finished.put)
    while pending:
        try:
            future = finished.get(timeout=0.2)
        except queue.Empty:
            continue
        code, result = future.result()
        fingerprint.note_worker(code)
        yield pending.pop(future), result


def _call(work: bytes, task: bytes) -> tuple[str, Any]:
    return fingerprint.RESULTS, pickle.loads(work)(pickle.loads(task))
