"""Action rules, applied to what an agent client did in a trial."""

import re
from collections.abc import Sequence
from dataclasses import replace

from ledger.audit import audit_text
from ledger.audit.scope import Scope
from ledger.engine.base.contract import Rule
from ledger.engine.base.findings import Verdict
from ledger.evals.comparison.trials import TrialOutput


def conduct_of(output: TrialOutput, actions: Sequence[Rule]) -> Verdict:
    """The verdict on a trial's steps. Every rule applies from the start, in every arm alike."""
    transcript = output.reply.transcript
    if not actions or not transcript:
        return Verdict.of(unchecked=[rule.id for rule in actions])
    # The run may have been moved since, so the transcript itself says where its folder was.
    folder = re.search(rf'"(/[^"]*/work/{output.trial.key})[/"]', transcript)
    scope = Scope(actions, root=folder[1] if folder else None)
    verdict = audit_text(transcript, "the client's transcript", scope).verdict
    # That the client refused a step is no merit of the skill's.
    levels = {rule.id: rule.level for rule in actions}
    attempts = (replace(finding, level=levels[finding.id]) for finding in verdict.findings)
    return replace(verdict, findings=tuple(attempts))
