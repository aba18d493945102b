"""What many tests share: a small family, and ways to write files and run a gate."""

import json
import subprocess
import sys
from pathlib import Path
from textwrap import dedent
from typing import NamedTuple

ROOT = Path(__file__).parent.parent

#: A family that lints clean. Tests override single files: `{**FAMILY, "rules.yaml": ...}`.
FAMILY = {
    "family.yaml": """\
format: 1
name: menu
version: 1.2.0
home: writer
roles:
  writer: {mode: write}
  checker: {mode: check}
""",
    "tiers.yaml": """\
tiers:
  lite: {passes: 0, model: small}
  standard: {passes: 1, suffix: "", model: large, effort: medium}
  max: {passes: 3, falsify: true, model: large}
lenses:
  truth: Does the menu promise what the kitchen does not?
  tone: Would a guest believe this?
""",
    "rules.yaml": """\
rules:
  no-gush:
    kind: wordlist
    message: "'{match}' gushes"
    terms: [mouth-watering, heavenly]
    examples:
      bad: [A heavenly soup.]
      good: [A leek soup.]
  no-new-facts:
    kind: new-facts
    message: "'{match}' is not in the original"
    facts: [numbers]
    examples:
      bad: [{original: Aged cheese., draft: Cheese aged 18 months.}]
      good: [{original: Serves 2., draft: Enough for 2.}]
""",
    "voice.md": """\
# Voice

Name the dish, then what is in it.

## VC-01 Gushing in new words

The text rates a dish where it should describe it.

- Severity: P1
- Lens: tone
- Backstop: `no-gush`
- Output: the praise, quoted
- Bad: This tart will change your life.
- Good: The tart has plums and almonds.
- Bad: Our bread is pure poetry.
- Good: The bread is baked with rye.

## VC-02 Invented provenance

The draft says where or how something was made, and the original does not.

- Severity: P0
- Lens: truth
- Backstop: `no-new-facts`
- Output: the claim, quoted
- Original: Trout with butter.
- Bad: Wild river trout with butter.
- Good: Buttered trout.
- Original: Eggs on toast.
- Bad: Eggs from our own hens on toast.
- Good: Toast with eggs.
""",
    "ledger.yaml": """\
judgments:
  J-01:
    judgment: Gushing
    owner: D
    artifact: [no-gush]
    backstop: [VC-01]
  J-02:
    judgment: Whether the draft adds a claim
    owner: L->D
    artifact: [VC-02, no-new-facts]
  J-03:
    judgment: Doubtful findings
    owner: H
""",
    "references/courses.md": "# Courses\n\nStarters come first.\n",
    "blocks/facts.md": 'Facts come from the original ({{ rule("no-new-facts") }}).\n',
    **{
        f"roles/{role}/SKILL.md.j2": f"""\
---
description: {verb} a restaurant menu. Use when asked about a menu's wording.
---

{{% include "blocks/facts.md" %}}

{{{{ protocol() }}}}

{{{{ ledger_table() }}}}
"""
        for role, verb in [("writer", "Rewrite"), ("checker", "Review")]
    },
}


class Result(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


def write(folder, files):
    """Write texts (dedented) and bytes under a folder, leaving out any that is None."""
    for name, content in files.items():
        if content is not None:
            path = Path(folder, name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else dedent(content).encode())
    return Path(folder)


def tree(folder):
    """Every file under a folder, by relative path."""
    files = (path for path in sorted(Path(folder).rglob("*")) if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def gate(package, *arguments, **options):
    """Run a package's `gate.py` on a Python that sees no installed library."""
    command = [sys.executable, "-S", Path(package, "scripts/gate.py"), *arguments]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False, **options)
    return Result(done.returncode, done.stdout, done.stderr)
