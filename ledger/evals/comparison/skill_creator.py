"""A comparison's grades and outputs, laid out for the scripts of Anthropic's skill-creator.

They read `runs/` where there is one, and subtract the second arm from the first in alphabetical
order. So there each arm takes the name that those scripts would give it.
"""

from pathlib import Path
from urllib.parse import quote

from ledger.engine.base.files import write_atomic
from ledger.engine.base.wire import encoded, json_bytes
from ledger.evals.comparison.arms import Arm
from ledger.evals.comparison.grading import Graded
from ledger.evals.comparison.plan import ComparisonPlan
from ledger.evals.comparison.result import grades_json


def write_grading(plan: ComparisonPlan, run: Graded, folder: Path) -> None:
    """Write a run under its arm's own name, and again for the scripts."""
    trial = run.trial
    case, repeat = f"eval-{_segment(trial.case.id)}", f"run-{trial.repeat}"
    own = folder / case / _segment(trial.arm.name) / repeat
    theirs = folder / "runs" / case / _configuration(plan, trial.arm) / repeat
    for path in (own / "grading.json", theirs / "grading.json"):
        if run.score is None:
            path.unlink(missing_ok=True)  # They would read it as a score of 0.
        else:
            write_atomic(path, _grading(run))
    if run.score is not None:
        number = [case.id for case in plan.cases].index(trial.case.id) + 1
        about = json_bytes(
            {"eval_id": number, "eval_name": trial.case.id, "prompt": trial.case.task}
        )
        # The script looks for this beside the arms, and the viewer beside an arm's runs.
        for holder in theirs.parents[:2]:
            write_atomic(holder / "eval_metadata.json", about)
        name = Path(trial.case.output or "output.md").name
        write_atomic(theirs / "outputs" / name, encoded(run.output.text))


def _grading(run: Graded) -> bytes:
    passed, total = sum(bool(grade.passed) for grade in run.grades), len(run.grades)
    summary = {"passed": passed, "failed": total - passed, "total": total, "pass_rate": run.score}
    return json_bytes({"format": 1, "expectations": grades_json(run), "summary": summary})


def _configuration(plan: ComparisonPlan, arm: Arm) -> str:
    """A name that sorts the arm under test first, the baseline second, and any other after them."""
    baseline, tested = plan.arms[0], plan.arms[-1]
    new, old = ("new_skill", "old_skill") if baseline.skill else ("with_skill", "without_skill")
    return {tested: new, baseline: old}.get(arm, f"x_{_segment(arm.name)}")


def _segment(name: str) -> str:
    """A user's name as one step of a path."""
    return quote(name, safe="") if name.strip(".") else "%2E" * len(name) or "%"
