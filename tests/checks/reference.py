"""Writes `docs/checks.md` from the checks' docstrings: `python -m tests.checks.reference`."""

from textwrap import fill

from ledger.checks import CHECKS, skills, source
from tests.support import ROOT

PAGE = ROOT / "docs/checks.md"
INTRODUCTION = """\
<!-- Generated from the checks' docstrings by `python -m tests.checks.reference`. -->

# Checks

What `ledger lint` reports, and what stops `ledger build`. An error gives exit code 1; a warning
does so only under `--strict`. `ledger explain ID` prints an entry of this page.

Change a level in [the project file](setup.md#the-project-file), or with `lint:` in `family.yaml`.
A comment [waives](setup.md#waivers) one finding. [The index](README.md#terms) explains the terms.
"""


def section(title, checks):
    ids = fill(", ".join(f"[`{c.id}`](#{c.id})" for c in checks), 100, break_on_hyphens=False)
    entries = (f"\n### {c.id}\n\n**{c.summary}** ({c.level})\n\n{c.explanation}\n" for c in checks)
    return "".join([f"\n## {title}\n\n{ids}\n", *entries])


def reference():
    general = [check for check in CHECKS.values() if check not in (*skills.CHECKS, *source.CHECKS)]
    return (
        INTRODUCTION
        + section("Skills, and the files beside them", skills.CHECKS)
        + section("Any file", general)
        + section("Sources", source.CHECKS)
    )


if __name__ == "__main__":
    PAGE.write_bytes(reference().encode())
