"""Runs tasks here, on this machine's cores, or on any `concurrent.futures.Executor`."""

import pickle
import sys
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager
from typing import Any

from hilo.storage import source_hash
from hilo.workers.pickling import pack
from hilo.workers.pool import processes


@contextmanager
def results(
    work: Callable[[Any], Any],
    tasks: Sequence[Any],
    workers: int = 1,
    executor: Executor | None = None,
) -> Iterator[Iterator[Any]]:
    """Each task's result, in order. Leaving the block stops what is unfinished."""
    workers, sent = min(workers, len(tasks)), list[Any]()
    if isinstance(executor, ThreadPoolExecutor):  # unpickling here would reset a user's classes
        sent = [work, *tasks]
    elif executor or workers > 1:
        try:
            sent = pack([work, *tasks])
        except Exception as error:
            why = f"Workers cannot be given your code as it stands ({error})"
            print(f"{why}, so it runs in this process.", file=sys.stderr)
    if not sent:
        yield map(work, tasks)
        return
    with ExitStack() as cleanup:
        pool = executor or cleanup.enter_context(processes(workers))
        pending = deque[Future[Any]]()
        if executor:
            cleanup.callback(lambda: [future.cancel() for future in pending])
        pending.extend(pool.submit(_call, sent[0], task) for task in sent[1:])
        yield _in_order(pending)


def _in_order(pending: deque[Future[Any]]) -> Iterator[Any]:
    while pending:
        if wait([pending[0]], timeout=0.2).done:  # on Windows, Ctrl-C cannot end a wait
            code, result = pending.popleft().result()
            source_hash.note_worker(code)
            yield result


def _call(work: Any, task: Any) -> tuple[str, Any]:
    if isinstance(work, bytes):
        work, task = pickle.loads(work), pickle.loads(task)
    return source_hash.RESULTS, work(task)
