"""Plays a plan part by part, into memory or straight to disk."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any

from hilo.inputs import InputError, whole_number
from hilo.progress import brief_interrupts, progress
from hilo.runs.plan import MAX_MEMORY, Plan
from hilo.runs.run import Run
from hilo.storage import parquet
from hilo.storage.folder import RunFolder, StoredRun
from hilo.storage.manifest import Manifest, place_of
from hilo.storage.writer import write_run
from hilo.workers import runner as parallel

MAX_WORKERS = 1_024
_TO_DISK = " Or have simulate write straight to disk with out= (--out on the command line)."


@dataclass
class Runner:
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

    @contextmanager
    def each(
        self, work: Callable[[Any], Any], tasks: Sequence[Any], total: int, unit: str, kept: str
    ) -> Iterator[Iterator[Any]]:
        """The results in order, with a bar. A range counts as its length, any other task as one."""
        sizes = [len(task) if isinstance(task, range) else 1 for task in tasks]

        def counted() -> Iterator[Any]:
            for size, result in zip(sizes, results, strict=True):
                yield result
                advance(size)

        with (
            progress(total, unit, self.progress, total - sum(sizes), kept) as advance,
            parallel.results(work, tasks, self.workers, self.executor) as results,
        ):
            yield counted()

    @brief_interrupts()
    def run(self, plan: Plan) -> Run:
        """Play into memory."""
        require_room(plan, advice=_TO_DISK)
        kept = "Nothing was kept. A run that is written to a folder can carry on where it stopped."
        with self.each(plan.play, plan.parts, plan.count, plan.unit, kept) as results:
            batches = [batch for part in results for batch in part]
        return Run(plan.describe(), plan.frames(range(plan.count), batches))

    def fill(self, plan: Plan, folder: RunFolder) -> StoredRun:
        """Play the parts that a folder lacks in any table.

        Workers only return bytes, so they need no shared disk, and may run a task twice.
        """
        manifest = Manifest(plan.describe(), plan.part_size)
        intact = {place_of(name): name for name in StoredRun(folder, manifest).intact()}
        tables = Counter(number for _, number in intact)
        todo = {n: part for n, part in enumerate(plan.parts) if tables[n] < len(plan.tables)}
        whole = {name for (_, number), name in intact.items() if number not in todo}
        kept = f"Those are kept in {folder.path}. Run it again to carry on."
        work = partial(_encoded, plan)
        with self.each(work, list(todo.values()), plan.count, plan.unit, kept) as results:
            return write_run(folder, manifest, (file for part in results for file in part), whole)


def require_room(plan: Plan, needed: int | None = None, advice: str = "") -> None:
    """Refuse a plan for which so many bytes must be held at once: by default, its tables."""
    if needed is None:
        needed = plan.memory if plan.count > plan.part_size else 0  # one part always fits
    if needed > MAX_MEMORY:
        raise InputError(
            f"{plan.count:,} {plan.unit} need about {needed / 1e9:,.1f} GB, and the limit in "
            f"memory is {MAX_MEMORY / 1e9:g} GB. Play at most "
            f"{plan.count * MAX_MEMORY // needed:,}.{advice}"
        )


def _encoded(plan: Plan, part: range) -> list[tuple[str, int, bytes]]:
    number = part.start // plan.part_size
    return [(table, number, parquet.encode(frame)) for table, frame in plan.frames(part).items()]
