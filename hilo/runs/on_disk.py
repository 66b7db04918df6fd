"""Plays a plan into a folder, part by part: the user's own for `out=`, or one in the cache."""

from contextlib import suppress
from functools import partial

from hilo.progress import brief_interrupts
from hilo.runs.description import describe
from hilo.runs.in_memory import play_in_memory
from hilo.runs.plan import Plan
from hilo.runs.run import Run
from hilo.runs.same_run import (
    refuse_rewritten_parts,
    require_same_description,
    require_same_rows,
    with_seed_of,
)
from hilo.storage import parquet
from hilo.storage.cache import Cache
from hilo.storage.folder import DamagedRun, NoRun, RunFolder, StoredRun
from hilo.storage.manifest import Manifest
from hilo.storage.writer import Part, finished_parts, refuse_foreign_files, sole_writer, write_run
from hilo.workers.runner import Runner


def play_in_cache(plan: Plan, runner: Runner, cache: Cache) -> Run:
    """Load the run from the cache, after playing whatever the cache lacks of it."""
    stored = cache.stored_run(plan, _manifest(plan), partial(_play_missing_parts, plan, runner))
    if stored is None:  # it cannot be cached, as when it has a user's code
        return play_in_memory(plan, runner)
    return _as_run(plan, stored)


@brief_interrupts()
def play_in_folder(plan: Plan, runner: Runner, folder: RunFolder, *, adopt_seed: bool) -> Run:
    """Load the run if the folder has it, finish it if it is unfinished, and refuse any other.

    adopt_seed: take the seed of the run that is already there, in place of the plan's.
    """
    with suppress(NoRun, DamagedRun):  # loading or refusing a run needs no lock
        return _load_finished(plan, runner, folder, adopt_seed)
    with sole_writer(folder):
        with suppress(NoRun, DamagedRun):  # another process may have just finished it
            return _load_finished(plan, runner, folder, adopt_seed)
        return _start_or_resume(plan, runner, folder, adopt_seed)


def _load_finished(plan: Plan, runner: Runner, folder: RunFolder, adopt_seed: bool) -> Run:
    if adopt_seed:
        plan = with_seed_of(folder, plan)
    require_same_description(plan, folder)
    stored = folder.open()
    stored.verify()
    require_same_rows(plan, runner, stored, list(stored.manifest.parts or {}))
    return _as_run(plan, stored)


def _start_or_resume(plan: Plan, runner: Runner, folder: RunFolder, adopt_seed: bool) -> Run:
    refuse_foreign_files(folder)
    try:
        earlier = StoredRun(folder, folder.manifest())
    except NoRun:
        pass  # the folder is new or empty
    else:
        if adopt_seed:
            plan = with_seed_of(folder, plan)
        require_same_description(plan, folder)
        refuse_rewritten_parts(earlier)
        require_same_rows(plan, runner, earlier, earlier.intact_parts())
    return _as_run(plan, _play_missing_parts(plan, runner, folder))


def _play_missing_parts(plan: Plan, runner: Runner, folder: RunFolder) -> StoredRun:
    """Play the parts that the folder lacks, and write each as it arrives.

    Only this process writes files. So workers need no shared disk, and may repeat a task.
    """
    manifest = _manifest(plan)
    finished = finished_parts(folder, manifest)
    missing = [games for number, games in enumerate(plan.parts) if number not in finished]
    with runner.map(
        partial(_play_as_parquet, plan),
        missing,
        plan.unit,
        size=len,
        done=plan.count - sum(map(len, missing)),
        if_interrupted=f"Those are kept in {folder.path}. Run it again to carry on.",
    ) as results:
        new_files = (file for files in results for file in files)
        finished_files = {name for names in finished.values() for name in names}
        return write_run(folder, manifest, new_files, keep=finished_files)


def _play_as_parquet(plan: Plan, games: range) -> list[Part]:
    """Play the games of one part, and return its file for each table."""
    number = games.start // plan.part_size
    tables = plan.play_tables(games)
    return [Part(name, number, parquet.encode(rows)) for name, rows in tables.items()]


def _manifest(plan: Plan) -> Manifest:
    return Manifest.new(describe(plan), plan.part_size)


def _as_run(plan: Plan, stored: StoredRun) -> Run:
    return Run(plan.rules, stored.manifest.description, stored)
