"""How `lint` and `check` end: the same options, formats and exit codes."""

import sys
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

import click

from ledger.cli.options import PATH, formats_option, option_group
from ledger.engine.base.errors import UsageError
from ledger.engine.base.findings import Verdict
from ledger.engine.base.terminal import counted, printable
from ledger.engine.base.wire import print_json
from ledger.engine.output.display import print_refusals, print_verdict
from ledger.report.ci import render_annotations, sarif, strictly
from ledger.workspace.baseline import subtract, write_baseline


@dataclass(frozen=True)
class Reporting:
    """The options that say how findings are printed and which of them fail."""

    form: str
    strict: bool = False
    baseline: Path | None = None
    write_baseline: Path | None = None

    def __post_init__(self) -> None:
        if self.baseline and self.write_baseline:
            raise UsageError("give --baseline or --write-baseline, not both")


verdict_options = option_group(
    "reporting",
    Reporting,
    formats_option("text", "json", "sarif", "github"),
    click.option("--strict", is_flag=True, help="Treat warnings as errors."),
    click.option("--baseline", type=PATH, metavar="FILE", help="Leave out the findings in FILE."),
    click.option(
        "--write-baseline",
        type=PATH,
        metavar="FILE",
        help="Record today's findings in FILE, and pass.",
    ),
)


def report_verdict(
    verdict: Verdict, reporting: Reporting, describe: Mapping[str, str] | None = None
) -> int:
    """Print the verdict, and return the exit code. `describe` explains each id, for SARIF."""
    # A run without a verdict would record only part of what is there.
    if reporting.write_baseline and not verdict.refusals:
        write_baseline(verdict, reporting.write_baseline)
        reporting = replace(reporting, baseline=reporting.write_baseline, write_baseline=None)
    verdict = apply_options(verdict, reporting)
    match reporting.form:
        case "json":
            print_json(verdict.to_json())
        case "sarif":
            print_json(sarif(verdict, describe or {}))
        case "github":
            print(render_annotations(verdict), end="")
        case _:
            print_verdict(verdict)
    print_refusals(verdict)
    return verdict.exit_code


def apply_options(verdict: Verdict, reporting: Reporting) -> Verdict:
    """The verdict after `--baseline` and `--strict`."""
    if path := reporting.baseline:
        new = subtract(verdict, path)
        known = counted(len(verdict.findings) - len(new.findings), "known finding")
        print(printable(f"{path.as_posix()} holds {known}."), file=sys.stderr)
        verdict = new
    return strictly(verdict) if reporting.strict else verdict
