"""Plays a plan and keeps its tables in memory, if they will fit."""

from hilo.inputs import InputError
from hilo.progress import brief_interrupts
from hilo.runs.description import describe
from hilo.runs.plan import MAX_MEMORY, Plan
from hilo.runs.run import Run
from hilo.workers.runner import Runner

_USE_OUT = "Or have simulate write straight to disk with out= (--out on the command line)."
_NOTHING_KEPT = "Nothing was kept. With out= (or --out), a run can carry on where it stopped."


@brief_interrupts()
def play_in_memory(plan: Plan, runner: Runner) -> Run:
    require_tables_fit(plan, advice=_USE_OUT)
    with runner.map(
        plan.play, plan.parts, plan.unit, size=len, if_interrupted=_NOTHING_KEPT
    ) as played_parts:
        batches = [batch for part in played_parts for batch in part]
    return Run(plan.rules, describe(plan), plan.as_tables(batches, range(plan.count)))


def require_tables_fit(plan: Plan, advice: str = "") -> None:
    if plan.count > plan.part_size:  # one part always fits, so a small run is spared the estimate
        require_memory(plan, plan.memory, advice)


def require_memory(plan: Plan, bytes_needed: int, advice: str = "") -> None:
    """Refuse a plan that needs too much memory, and say how many games or evenings would fit."""
    if bytes_needed > MAX_MEMORY:
        most = plan.count * MAX_MEMORY // bytes_needed
        message = (
            f"{plan.count:,} {plan.unit} need about {bytes_needed / 1e9:,.1f} GB, and the limit in "
            f"memory is {MAX_MEMORY / 1e9:g} GB. Play at most {most:,}. {advice}"
        )
        raise InputError(message.strip())
