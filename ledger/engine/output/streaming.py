"""Printing verdicts as they come, so that memory does not grow with the findings."""

import json
import shutil
import sys
from collections.abc import Callable, Iterable
from functools import cache
from tempfile import SpooledTemporaryFile
from typing import IO

from ..base.findings import Finding, Level, Verdict
from ..base.spans import Span
from ..base.wire import as_json
from .display import print_refusals, render_finding, render_summary

_IN_MEMORY = 2**23
# `indent` would give the same bytes from the encoder written in Python, five times slower.
_encode_flat = json.JSONEncoder(ensure_ascii=False, separators=(",\n      ", ": ")).encode


def print_verdicts(verdicts: Iterable[Verdict], form: str) -> int:
    """Print, as `text` or `json`, what the merged verdicts would print. Returns the exit code."""
    if form == "json":
        total = _print_json(verdicts)
    else:
        total = _write_findings(
            verdicts, lambda finding: render_finding(finding) + "\n", sys.stdout
        )
        print(render_summary(total), end="")
    print_refusals(total)
    return total.exit_code


def _print_json(verdicts: Iterable[Verdict]) -> Verdict:
    with SpooledTemporaryFile(_IN_MEMORY, "w+", encoding="utf-8", errors="surrogatepass") as spool:
        total = _write_findings(verdicts, lambda finding: ",\n    " + _as_item(finding), spool)
        rest = Verdict((), total.unchecked, total.refusals).to_json()
        head, _, tail = as_json({**rest, "ok": total.ok, "axes": total.axes}).rpartition("]")
        spool.seek(len(","))
        sys.stdout.write(head)
        shutil.copyfileobj(spool, sys.stdout)
        sys.stdout.write(("\n  ]" if total.findings else "]") + tail)
    return total


def _as_item(finding: Finding) -> str:
    if finding.related:
        return as_json(finding.to_json()).rstrip().replace("\n", "\n    ")
    return "{\n      " + _encode_flat(finding.to_json())[1:-1] + "\n    }"


def _write_findings(
    verdicts: Iterable[Verdict], render: Callable[[Finding], str], out: IO[str]
) -> Verdict:
    """Write each finding, and return a verdict that holds a placeholder for each, to be counted."""
    counted: list[Finding] = []
    unchecked, refusals = set[str](), set[str]()
    for verdict in verdicts:
        for finding in verdict.findings:
            out.write(render(finding))
        counted += (_placeholder(finding.level, finding.axis) for finding in verdict.findings)
        unchecked.update(verdict.unchecked)
        refusals.update(verdict.refusals)
    return Verdict(tuple(counted), tuple(sorted(unchecked)), tuple(sorted(refusals)))


@cache
def _placeholder(level: Level, axis: str | None) -> Finding:
    return Finding(Span(""), "", level=level, axis=axis)
