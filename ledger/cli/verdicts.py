"""How `lint`, `check` and `review` end: the same options, formats and exit codes."""

import sys
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

import click

from ledger.cli.options import (
    PATH,
    findings_format_option,
    option_group,
    strict_option,
)
from ledger.engine.base.errors import UsageError
from ledger.engine.base.findings import Verdict
from ledger.engine.base.terminal import counted, printable
from ledger.engine.base.wire import print_json
from ledger.engine.output.display import (
    explained,
    print_refusals,
    print_verdict,
    print_verdicts,
    render_summary,
)
from ledger.report.ci import render_annotations, sarif
from ledger.report.tally import Tally, render_concise, render_folded
from ledger.workspace.baseline import subtract, write_baseline
from ledger.workspace.policy import Policy


@dataclass(frozen=True)
class Reporting:
    """The options that say how findings are printed and which of them fail."""

    form: str
    strict: bool = False
    baseline: Path | None = None
    write_baseline: Path | None = None
    statistics: bool = False
    evidence: bool = False

    def __post_init__(self) -> None:
        if self.baseline and self.write_baseline:
            raise UsageError("give --baseline or --write-baseline, not both")
        if self.statistics and self.form == "sarif":
            raise UsageError("SARIF has no place for --statistics", "use --format json")


verdict_options = option_group(
    "reporting",
    Reporting,
    findings_format_option,
    click.option("--statistics", is_flag=True, help="Count the findings of each id."),
    click.option("--evidence", is_flag=True, help="Also show what rules note for a reviewer."),
    strict_option,
    click.option("--baseline", type=PATH, metavar="FILE", help="Leave out the findings in FILE."),
    click.option(
        "--write-baseline",
        type=PATH,
        metavar="FILE",
        help="Record today's findings in FILE, and pass.",
    ),
)


def report_verdict(
    verdict: Verdict,
    reporting: Reporting,
    describe: Mapping[str, str] | None = None,
    policy: Policy | None = None,
) -> int:
    """Print the verdict, and return the exit code. `describe` explains each id, for SARIF."""
    return print_report(settled(verdict, reporting), reporting, describe, policy)


def settled(verdict: Verdict, reporting: Reporting) -> Verdict:
    """The verdict after `--write-baseline`, `--baseline` and `--strict`."""
    # A run without a verdict would record only part of what is there.
    if reporting.write_baseline and not verdict.refusals:
        write_baseline(verdict, reporting.write_baseline)
        if not reporting.write_baseline.with_name("family.yaml").exists():
            flag = f"--baseline {reporting.write_baseline.as_posix()}"
            print(
                printable(f"Commit the baseline, and give each later run {flag}"), file=sys.stderr
            )
        reporting = replace(reporting, baseline=reporting.write_baseline, write_baseline=None)
    return apply_options(verdict, reporting)


def print_report(
    verdict: Verdict,
    reporting: Reporting,
    describe: Mapping[str, str] | None = None,
    policy: Policy | None = None,
    more: Mapping[str, object] | None = None,
    *,
    folded: bool = False,
    why: Mapping[str, str] | None = None,
) -> int:
    """Print a verdict that is `settled`, and return the exit code.

    `more` goes into its JSON. If `folded`, text shows only a few of many findings that are alike.
    `why` has what a person is told in place of an unchecked id.
    """
    verdict = _shown(verdict, reporting, policy, why or {})
    tally = Tally(verdict.findings)
    match reporting.form:
        case "json":
            counts = {"statistics": tally.to_json()} if reporting.statistics else {}
            print_json(verdict.to_json() | dict(more or {}) | counts)
        case "sarif":
            print_json(sarif(verdict, describe or {}))
        case "github":
            print(render_annotations(verdict), end="")
            print(tally.render() if reporting.statistics else "", end="")
        case _ if reporting.statistics:
            print(tally.render() + render_summary(verdict), end="")
        case "concise":
            print("".join(map(render_concise, verdict.findings)), end="", flush=True)
            print(render_summary(verdict) + _ending(tally, policy), end="", file=sys.stderr)
        case _ if folded:
            print("".join(f"{text}\n" for text in render_folded(verdict.findings)), end="")
            print(render_summary(verdict) + _ending(tally, policy), end="")
        case _:
            print_verdict(verdict)
            print(_ending(tally, policy), end="")
    print_refusals(verdict)
    return verdict.exit_code


def report_verdicts(
    verdicts: Iterable[Verdict],
    reporting: Reporting,
    describe: Mapping[str, str],
    policy: Policy,
    why: Mapping[str, str],
) -> int:
    """As `report_verdict`, but where the options allow it, each is printed as it comes."""
    needs_all = reporting.baseline or reporting.write_baseline or reporting.statistics
    if needs_all or reporting.form not in ("text", "json"):
        whole = settled(Verdict.merge(verdicts), reporting)
        return print_report(whole, reporting, describe, policy, why=why)
    tally = Tally()

    def tallied(verdict: Verdict) -> Verdict:
        verdict = _shown(apply_options(verdict, reporting), reporting, policy, why)
        tally.add(verdict.findings)
        return verdict

    code = print_verdicts(map(tallied, verdicts), reporting.form)
    if reporting.form == "text":
        print(_ending(tally, policy), end="")
    return code


def _shown(
    verdict: Verdict, reporting: Reporting, policy: Policy | None, why: Mapping[str, str]
) -> Verdict:
    """The verdict without evidence, unless a program reads it or a person asked for it."""
    if policy and policy.changes:
        verdict = Verdict.of(
            map(policy.pointed, verdict.findings), verdict.unchecked, verdict.refusals
        )
    if reporting.form in ("json", "sarif"):
        return verdict
    verdict = explained(verdict, why)
    if reporting.evidence:
        return verdict
    selected = policy.select if policy else ()
    findings = (f for f in verdict.findings if f.level != "evidence" or f.id in selected)
    return replace(verdict, findings=tuple(findings))


def _ending(tally: Tally, policy: Policy | None) -> str:
    return tally.render_ending(policy.config.name) if policy else ""


def apply_options(verdict: Verdict, reporting: Reporting) -> Verdict:
    """The verdict after `--baseline` and `--strict`."""
    if path := reporting.baseline:
        new = subtract(verdict, path)
        before, after = (sum(f.level != "evidence" for f in v.findings) for v in (verdict, new))
        known = counted(before - after, "known finding")
        print(printable(f"{path.as_posix()} holds {known}."), file=sys.stderr)
        verdict = new
    return strictly(verdict) if reporting.strict else verdict


def strictly(verdict: Verdict) -> Verdict:
    """The verdict with each warning raised to an error."""
    raised = (replace(f, level="error") if f.level == "warning" else f for f in verdict.findings)
    return replace(verdict, findings=tuple(raised))
