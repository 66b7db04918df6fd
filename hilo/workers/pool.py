"""A pool of worker processes that needs no `__main__` guard, and never leaves a worker behind.

It is joblib's loky. Two of loky's bugs are worked around through its private attributes, which is
why pyproject.toml puts an upper bound on joblib's version.
"""

import os
import queue
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from multiprocessing import connection, resource_tracker
from typing import Any

import psutil
from joblib.externals import loky


@contextmanager
def worker_pool(workers: int) -> Iterator[Executor]:
    """A pool whose workers are killed when the block ends, so its futures need no cancelling."""
    pool = loky.ProcessPoolExecutor(workers, initializer=_set_up_worker, initargs=(os.getpid(),))
    try:
        _uninterrupted(_start, pool)
        yield pool
    except BrokenExecutor as error:
        raise ChildProcessError("A worker died, perhaps for lack of memory.") from error
    finally:
        _uninterrupted(_stop, pool)


def _uninterrupted(step: Callable[[Any], None], pool: Any) -> None:
    """Run a step in another thread. Ctrl-C is raised only in the main one, so the step finishes."""
    with ThreadPoolExecutor(1) as thread:
        thread.submit(step, pool).result()


def _start(pool: Any) -> None:
    """Start the workers with Ctrl-C blocked, or it would reach them while they are importing."""
    if sys.platform != "win32":
        resource_tracker.ensure_running()  # first, because starting it unblocks the signal
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    pool.submit(lambda: None)  # loky starts its workers with the first task
    internals = pool._executor_manager_thread, pool._processes, pool._result_queue._writer
    threading.Thread(target=_watch_for_dead_workers, args=internals, daemon=True).start()


def _watch_for_dead_workers(
    manager: threading.Thread, workers: dict[int, Any], result_pipe: Any
) -> None:
    """If a worker dies halfway through sending a result, loky's manager thread waits for ever.

    Closing every writing end of the pipe wakes the manager, which then reports the death.
    """
    while manager.is_alive():
        dead = {pid for pid, worker in workers.copy().items() if _has_exited(worker)}
        manager.join(timeout=1)  # time for the manager to notice, and drop them from `workers`
        if dead & workers.copy().keys():
            for worker in workers.copy().values():
                worker.terminate()
            result_pipe.close()
            return


def _has_exited(worker: Any) -> bool:
    return bool(connection.wait([worker.sentinel], timeout=0))


def _stop(pool: Any) -> None:
    # When loky kills its workers, it drops the waiting tasks but keeps their ids in a queue. Its
    # manager thread then looks up the next id and dies of a KeyError, so empty that queue first.
    with suppress(queue.Empty):
        while True:
            pool._work_ids.get_nowait()
    pool.shutdown(kill_workers=True)


def _set_up_worker(parent_pid: int) -> None:
    """Leave Ctrl-C to the parent process, and exit if the parent is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_UNBLOCK, {signal.SIGINT})  # for the worker's children
    threading.Thread(target=_exit_with_parent, args=(parent_pid,), daemon=True).start()


def _exit_with_parent(parent_pid: int) -> None:
    with suppress(psutil.NoSuchProcess):
        parent = psutil.Process(parent_pid)  # on Windows, os.getppid() does not notice a death
        while parent.is_running() and parent.status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.2)
    os._exit(1)
