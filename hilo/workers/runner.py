"""Maps a function over tasks: in this process, in a worker pool, or on the user's executor."""

import pickle
import sys
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from hilo.inputs import InputError, whole_number, yes_or_no
from hilo.progress import progress_bar
from hilo.storage import source_hash
from hilo.workers.pickling import pickle_for_workers
from hilo.workers.pool import worker_pool

MAX_WORKERS = 1_024

Work = Callable[[Any], Any]


@dataclass
class Runner:
    """The `workers=`, `executor=` and `progress=` arguments. By default, it works here."""

    workers: int = 1
    executor: Executor | None = None
    progress: bool | None = None

    def __post_init__(self) -> None:
        self.workers = whole_number(self.workers, "workers", 1, MAX_WORKERS)
        if self.executor is not None and not isinstance(self.executor, Executor):
            raise InputError(
                f"executor must be a concurrent.futures.Executor, not {self.executor!r}. For "
                "Dask, use client.get_executor(pure=False)."
            )
        if self.progress is not None:
            self.progress = yes_or_no(self.progress, "progress")

    @contextmanager
    def map(
        self,
        work: Work,
        tasks: Sequence[Any],
        unit: str,
        *,
        size: Callable[[Any], int] = lambda task: 1,
        done: int = 0,
        if_interrupted: str = "",
    ) -> Iterator[Iterator[Any]]:
        """Like the built-in `map`, with a progress bar. Leaving the block stops unfinished tasks.

        The bar counts in `unit`s. It starts at `done`, and each task adds its `size`.
        """
        total = done + sum(size(task) for task in tasks)
        with (
            progress_bar(total, unit, self.progress, done, if_interrupted) as advance,
            self._results(work, tasks) as results,
        ):

            def with_progress() -> Iterator[Any]:
                for task, result in zip(tasks, results, strict=True):
                    yield result
                    advance(size(task))  # only now, once the caller has stored the result

            yield with_progress()

    @contextmanager
    def _results(self, work: Work, tasks: Sequence[Any]) -> Iterator[Iterator[Any]]:
        workers = min(self.workers, len(tasks))
        if isinstance(self.executor, ThreadPoolExecutor):
            # Threads share our objects, and unpickling a user's class here would reset its state.
            with _submitted(self.executor, _call, work, tasks) as futures:
                yield _in_order(futures)
            return

        in_parallel = self.executor is not None or workers > 1
        pickled = _try_pickling([work, *tasks]) if in_parallel else None
        if pickled is None:  # there is one worker, or the work cannot be sent
            yield map(work, tasks)
            return

        pickled_work, *pickled_tasks = pickled
        if self.executor is not None:
            with _submitted(self.executor, _call_pickled, pickled_work, pickled_tasks) as futures:
                yield _in_order(futures)
        else:
            with worker_pool(workers) as pool:
                yield _in_order(
                    deque(pool.submit(_call_pickled, pickled_work, task) for task in pickled_tasks)
                )


def _try_pickling(things: list[object]) -> list[bytes] | None:
    try:
        return pickle_for_workers(things)
    except Exception as error:  # a user's objects may raise anything while they are pickled
        print(
            f"Your code cannot be sent to workers ({error}), so it runs in this process.",
            file=sys.stderr,
        )
        return None


@contextmanager
def _submitted(
    executor: Executor, call: Callable[[Any, Any], Any], work: object, tasks: Sequence[Any]
) -> Iterator[deque[Future[Any]]]:
    """A future for each task. The user's executor outlives us, so those left over are cancelled."""
    futures: deque[Future[Any]] = deque()
    try:
        for task in tasks:
            futures.append(executor.submit(call, work, task))
        yield futures
    finally:
        for future in futures:
            future.cancel()


def _in_order(futures: deque[Future[Any]]) -> Iterator[Any]:
    """Each result in turn. A future is dropped once it is read, which frees its result."""
    while futures:
        # The wait has a time-out because, on Windows, Ctrl-C cannot interrupt it.
        if wait([futures[0]], timeout=0.2).done:
            workers_hash, result = futures.popleft().result()
            source_hash.compare_with_worker(workers_hash)
            yield result


def _call(work: Work, task: object) -> tuple[str, Any]:
    """Runs in the worker. The hash lets the cache notice a worker with another version of hilo."""
    return source_hash.FOR_RESULTS, work(task)


def _call_pickled(work: bytes, task: bytes) -> tuple[str, Any]:
    return _call(pickle.loads(work), pickle.loads(task))
