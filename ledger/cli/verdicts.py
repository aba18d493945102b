"""How `lint` and `check` end: the same options, formats and exit codes."""

import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import wraps
from pathlib import Path
from typing import Any

import click

from ledger.cli.options import PATH, formats_option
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
    strict: bool
    baseline: Path | None
    new_baseline: Path | None


def verdict_options(command: Callable[..., int]) -> Callable[..., int]:
    """Add the shared options, and pass them to the command as `reporting`."""

    @formats_option("text", "json", "sarif", "github")
    @click.option("--strict", is_flag=True, help="Treat warnings as errors.")
    @click.option("--baseline", type=PATH, metavar="FILE", help="Leave out the findings in FILE.")
    @click.option(
        "--write-baseline",
        "new_baseline",
        type=PATH,
        metavar="FILE",
        help="Record today's findings in FILE, and pass.",
    )
    @wraps(command)
    def with_reporting(
        *, form: str, strict: bool, baseline: Path | None, new_baseline: Path | None, **rest: Any
    ) -> int:
        if baseline and new_baseline:
            raise UsageError("give --baseline or --write-baseline, not both")
        return command(reporting=Reporting(form, strict, baseline, new_baseline), **rest)

    return with_reporting


def report_verdict(
    verdict: Verdict, reporting: Reporting, describe: Mapping[str, str] | None = None
) -> int:
    """Print the verdict, and return the exit code. `describe` explains each id, for SARIF."""
    # A run without a verdict would record only part of what is there.
    if reporting.new_baseline and not verdict.refusals:
        write_baseline(verdict, reporting.new_baseline)
        reporting = replace(reporting, baseline=reporting.new_baseline)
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
