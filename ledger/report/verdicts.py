"""What every format for CI does to a verdict."""

from dataclasses import replace

from ledger.engine.base.findings import Finding, Verdict


def strictly(verdict: Verdict) -> Verdict:
    """The verdict with each warning raised to an error."""
    raised = (replace(f, level="error") if f.level == "warning" else f for f in verdict.findings)
    return replace(verdict, findings=tuple(raised))


def message_with_help(finding: Finding) -> str:
    return f"{finding.message}\nhelp: {finding.help}" if finding.help else finding.message
