"""A comparison from start to finish: writers, then graders and the panel, then the record."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ledger.evals.comparison.grading import Graded, grade, questions
from ledger.evals.comparison.panel import Panel, ballots_of, collect_votes
from ledger.evals.comparison.plan import ComparisonPlan
from ledger.evals.comparison.result import ComparisonResult
from ledger.evals.comparison.skill_creator import write_grading
from ledger.evals.comparison.trials import Trial, TrialOutput, output_of, trials_of, write_outputs
from ledger.evals.comparison.unattended import write_unattended
from ledger.evals.plans import log_verdict
from ledger.model.decisions import digest
from ledger.reviewing.asking import Asker
from ledger.runners import Model, Pending, Reply, Session


@dataclass(frozen=True)
class Comparison:
    plan: ComparisonPlan
    models: Sequence[Model]
    judge: Model
    session: Session

    def calls_needed(self) -> dict[str, int]:
        """The calls of each kind that the run folder has no answer to.

        Of an unattended writer, only the next step is known.
        """
        plan, session = self.plan, self.session
        outputs = self._outputs(dry_run=True)
        asked = [call for output in outputs for call in questions(plan, output).values()]
        votes = [ballot.call for ballot in ballots_of(plan, outputs)]
        return {
            "writers": sum(len(output.missing) for output in outputs),
            "questions": sum(not session.kept(self.judge, call) for call in asked),
            "votes": sum(not session.kept(self.judge, call) for call in votes),
        }

    def run(self) -> ComparisonResult | Pending:
        plan, session = self.plan, self.session
        session.limit(plan.budget, "the plan's `budget`")
        session.require_budget(sum(self.calls_needed().values()))
        outputs = self._outputs(dry_run=False)
        gaps = [gap for output in outputs for gap in output.missing]
        if gaps and (plan.seats or any(gap.awaited for gap in gaps)):
            return self._pending(gaps)

        runs = grade(plan, outputs, session, self.judge)
        gaps = [Reply(awaited=g.awaited) for run in runs for g in run.grades if g.awaited]
        panel = collect_votes(plan, outputs, session, self.judge) if plan.seats else None
        if isinstance(panel, list):
            return self._pending(gaps + panel)
        return self._pending(gaps) if gaps else self._conclude(runs, panel)

    def _outputs(self, *, dry_run: bool) -> list[TrialOutput]:
        session, outputs = self.session, []
        for model in self.models:
            trials = list(trials_of(self.plan, [model]))
            alone = [trial for trial in trials if not trial.arm.writer]
            led = [trial for trial in trials if trial.arm.writer]
            found = [*map(self._kept, alone)] if dry_run else write_outputs(session, model, alone)
            found += write_unattended(Asker(model, session, dry_run), led)
            by_trial = {output.trial: output for output in found}
            outputs += [by_trial[trial] for trial in trials]
        return outputs

    def _kept(self, trial: Trial) -> TrialOutput:
        run = self.session.run if self.session.folder else Path()
        reply = self.session.kept(trial.model, trial.call(run))
        return output_of(trial, reply or Reply(error="new"), run)

    def _pending(self, gaps: Sequence[Reply]) -> Pending:
        # In the order of their hashes, since the order of the calls would give the arms away.
        by_file = sorted(gaps, key=lambda gap: str(gap.awaited and gap.awaited.path))
        return Pending(self.session.run, by_file)

    def _conclude(self, runs: Sequence[Graded], panel: Panel | None) -> ComparisonResult:
        result = ComparisonResult(self.plan, self.session.run, runs, panel)
        for run in runs:
            folder = self.session.run / "grading"
            if len(self.models) > 1:
                folder /= f"model-{self.models.index(run.trial.model) + 1}"
            write_grading(self.plan, run, folder)
        if not self.plan.exploratory:
            self._log(result)
        return result

    def _log(self, result: ComparisonResult) -> None:
        found, runs, panel = result.conclusion.to_json(), result.runs, result.panel
        details = {
            "summary": found["reason"],
            **{key: found[key] for key in ("delta", "interval", "pairs")},
            # The plan's hash covers the plan alone, and not the files that it names.
            "inputs": digest([run.trial.key for run in runs]),
            "outputs": digest([ascii(run.output.text) for run in runs]),
            "panel": panel and {tally.rubric: tally.winner for tally in panel.tallies},
        }
        log_verdict(self.plan.file, ", ".join(map(str, self.models)), found["verdict"], details)
