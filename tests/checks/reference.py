"""Writes `docs/checks.md` from the checks' docstrings: `python -m tests.checks.reference`."""

from ledger.checks import CHECKS
from tests.support import ROOT

PAGE = ROOT / "docs/checks.md"
INTRODUCTION = """\
<!-- Generated from the checks' docstrings by `python -m tests.checks.reference`. -->

# Checks

What `ledger lint` reports, and what stops `ledger build`. An error gives exit code 1; a warning
does so only under `--strict`. `ledger explain ID` prints an entry of this page.

Change a level in [the project file](setup.md#the-project-file), or with `lint:` in `family.yaml`.
A comment [waives](setup.md#waivers) one finding. [The index](README.md#terms) explains the terms.

| Id | Level | Fault |
|---|---|---|
"""


def reference():
    rows = (f"| [`{c.id}`](#{c.id}) | {c.level} | {c.summary} |\n" for c in CHECKS.values())
    entries = (f"\n## {c.id}\n\n{c.summary}\n\n{c.explanation}\n" for c in CHECKS.values())
    return "".join([INTRODUCTION, *rows, *entries])


if __name__ == "__main__":
    PAGE.write_bytes(reference().encode())
