"""What the commands that log a verdict do before they run."""

from ledger.cli.dropped import warn
from ledger.cli.model_options import ModelOptions
from ledger.engine.base.terminal import counted
from ledger.evals.plans import PlanFile, require_registered, restore_lost_lines


def open_log(plan: PlanFile, options: ModelOptions) -> None:
    """Require that the plan is registered, and mend its log from the run folder's copy."""
    require_registered(plan)
    if options.run and not options.dry_run and (lost := restore_lost_lines(plan, options.run)):
        warn(
            f"{plan.log.as_posix()} had lost {counted(lost, 'line')}, "
            f"now restored from the copy in {options.run.as_posix()}"
        )
