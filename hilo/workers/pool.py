"""Worker processes that need no `__main__` guard, and go quietly however the work ends.

Two faults of loky's are mended through its private parts, so joblib's version is bounded.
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
def processes(workers: int) -> Iterator[Executor]:
    """A pool whose workers are killed when the block ends, so its futures need no cancelling."""
    pool = loky.ProcessPoolExecutor(workers, initializer=_follow, initargs=(os.getpid(),))
    try:
        _undisturbed(_start, pool)
        yield pool
    except BrokenExecutor as error:
        raise ChildProcessError("A worker died, perhaps for lack of memory.") from error
    finally:
        _undisturbed(_stop, pool)


def _undisturbed(step: Callable[[Any], None], pool: Any) -> None:
    """Ctrl-C is raised only in the main thread, so in another it cannot leave a step half done."""
    with ThreadPoolExecutor(1) as thread:
        thread.submit(step, pool).result()


def _start(pool: Any) -> None:
    """Start the workers with Ctrl-C blocked, or it would reach them while they are importing."""
    if sys.platform != "win32":
        resource_tracker.ensure_running()  # first, because starting it unblocks the signal
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    pool.submit(int)
    internals = pool._executor_manager_thread, pool._processes, pool._result_queue._writer
    threading.Thread(target=_guard, args=internals, daemon=True).start()


def _guard(manager: threading.Thread, workers: dict[int, Any], answers: Any) -> None:
    """If a worker dies halfway through an answer, loky's thread waits for the rest for ever.

    Closing every writing end of that pipe wakes it, and it then reports the death.
    """
    while manager.is_alive():
        dead = {pid for pid, one in workers.copy().items() if connection.wait([one.sentinel], 0)}
        manager.join(1)
        if dead & workers.copy().keys():
            for worker in workers.copy().values():
                worker.terminate()
            answers.close()
            return


def _stop(pool: Any) -> None:
    # To kill its workers, loky forgets the tasks that are waiting but not their numbers. Its
    # thread then looks up the next number and dies of a KeyError, so take those away first.
    with suppress(queue.Empty):
        while True:
            pool._work_ids.get_nowait()
    pool.shutdown(kill_workers=True)


def _follow(parent: int) -> None:
    """Leave Ctrl-C to the parent, and do not outlive a parent that was killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_UNBLOCK, {signal.SIGINT})  # for the worker's children
    threading.Thread(target=_exit_after, args=(parent,), daemon=True).start()


def _exit_after(pid: int) -> None:
    with suppress(psutil.NoSuchProcess):  # on Windows, os.getppid() does not notice a death
        parent = psutil.Process(pid)
        while parent.is_running() and parent.status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.2)
    os._exit(1)
