"""Plays a plan part by part, into memory or straight to disk."""

from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial

from hilo.inputs import whole_number
from hilo.runs import parallel, parquet
from hilo.runs.manifest import Manifest
from hilo.runs.plan import Plan
from hilo.runs.progress import progress
from hilo.runs.run import Run
from hilo.runs.tables import to_frames
from hilo.runs.writer import Writer

MAX_MEMORY = 5_000_000_000
MAX_WORKERS = 1_024


@dataclass
class Runner:
    workers: int = 1
    executor: Executor | None = None
    progress: bool | None = None

    def __post_init__(self) -> None:
        self.workers = whole_number(self.workers, "workers", 1, MAX_WORKERS)
        if self.executor is not None and not isinstance(self.executor, Executor):
            raise ValueError(
                f"executor must be a concurrent.futures.Executor, not {self.executor!r}. For "
                "Dask, use client.get_executor(pure=False)."
            )

    def run(self, plan: Plan) -> Run:
        """Play into memory."""
        if plan.memory > MAX_MEMORY:
            raise ValueError(
                f"{plan.count:,} {plan.unit} need about {plan.memory / 1e9:,.1f} GB, and the "
                f"limit in memory is {MAX_MEMORY / 1e9:g} GB. Play fewer, or have simulate write "
                "straight to disk with out= (--out on the command line)."
            )
        finished = {}
        kept = "Nothing was kept. A run that is written to a folder can carry on where it stopped."
        with (
            progress(plan.count, plan.unit, self.progress, kept=kept) as advance,
            parallel.results(plan.play, plan.parts, self.workers, self.executor) as results,
        ):
            for part, batches in results:
                finished[part] = batches
                advance(len(part))
        batches = [batch for part in plan.parts for batch in finished[part]]
        return Run(plan.describe(), to_frames(plan, range(plan.count), batches))

    def fill(self, plan: Plan, writer: Writer) -> Manifest:
        """Play the parts that a folder lacks.

        Workers only return bytes, so they need no shared disk, and may run a task twice.
        """
        intact = writer.begin(Manifest.planned(plan))
        numbers = {part: number for number, part in enumerate(plan.parts) if number not in intact}
        work, done = partial(_encoded, plan), plan.count - sum(map(len, numbers))
        kept = f"Those are kept in {writer.folder.path}. Run it again to carry on."
        with (
            progress(plan.count, plan.unit, self.progress, done, kept) as advance,
            parallel.results(work, list(numbers), self.workers, self.executor) as results,
        ):
            for part, files in results:
                for table, content in files.items():
                    writer.add(table, numbers[part], content)
                advance(len(part))
        return writer.finish()


def _encoded(plan: Plan, part: range) -> dict[str, bytes]:
    frames = to_frames(plan, part, plan.play(part))
    return {name: parquet.encode(frame) for name, frame in frames.items()}
