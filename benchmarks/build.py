"""What `ledger build` costs, beside importing our libraries, and as a source grows."""

import argparse
import json
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measure import LEDGER, Cost, measure, print_table

IMPORTS = [sys.executable, "-c", "import ruamel.yaml, markdown_it, jinja2, click, jsonschema"]
TEMPLATE = """\
---
description: Job {number} of a generated family, at the tier {{{{ tier.name }}}}.
---

{{{{ protocol() }}}}

{{{{ ledger_table() }}}}
"""
CARD = """\
## VC-{number} Fault {number}

The text shows fault number {number}.

- Severity: P1
- Backstop: rule-{rule}
- Output: the fault, quoted
- Bad: A sentence with fault {number}.
- Good: A sound sentence, number {number}.
"""


def generate(source: Path, roles: int) -> None:
    """Each role brings 500 rules, 50 cards and 5 packages. Every table shows every row."""
    rules = {
        f"rule-{number}": {
            "kind": "wordlist",
            "message": "Avoid '{match}'",
            "terms": [f"term{number}x", f"phrase {number} here"],
            "examples": {"bad": [f"A term{number}x stands here."], "good": ["Nothing does."]},
        }
        for number in range(500 * roles)
    }
    rows = {
        f"J-{card}": {
            "judgment": f"Fault {card}",
            "owner": "D",
            "artifact": [f"rule-{card * 10 + rule}" for rule in range(10)],
            "backstop": [f"VC-{card}"],
        }
        for card in range(50 * roles)
    }
    modes = {f"job{number}": {"mode": "check"} for number in range(roles)}
    records = {
        "family.yaml": {"format": 1, "name": "big", "version": "1.0.0", "roles": modes},
        "tiers.yaml": {"tiers": {f"t{passes}": {"passes": passes} for passes in range(5)}},
        "rules.yaml": {"rules": rules},
        "ledger.yaml": {"judgments": rows},
    }
    files = {name: json.dumps(record, indent=2) for name, record in records.items()}
    files["voice.md"] = "\n".join(CARD.format(number=n, rule=n * 10) for n in range(50 * roles))
    files |= {f"roles/job{n}/SKILL.md.j2": TEMPLATE.format(number=n) for n in range(roles)}
    for name, text in files.items():
        (source / name).parent.mkdir(parents=True, exist_ok=True)
        (source / name).write_text(text, encoding="utf-8")


def first_build(source: Path, out: Path, runs: int) -> Cost:
    """Into an empty folder each time, so that every file is written."""
    costs = []
    for _ in range(runs):
        costs.append(measure([*LEDGER, "build", source, "--out", out], runs=1))
        shutil.rmtree(out)
    return min(costs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path, nargs="?", default=Path("source"))
    source = parser.parse_args().source
    with TemporaryDirectory() as temporary:
        folder = Path(temporary)
        generate(folder / "small", roles=1)
        generate(folder / "large", roles=10)
        imports = measure(IMPORTS, runs=7)
        small = first_build(folder / "small", folder / "out", 3)
        rows = [
            ("importing the five libraries", imports, imports),
            ("`ledger --help`", measure([*LEDGER, "--help"], runs=7), imports),
            (f"`ledger build {source}`", first_build(source, folder / "out", 7), imports),
            ("500 rules, 50 cards, 5 packages", small, small),
            ("ten times that", first_build(folder / "large", folder / "out", 2), small),
        ]
    print_table(
        ["Work", "Wall s", "CPU s", "Times its baseline", "MB"],
        [
            (
                work,
                f"{c.wall:.2f}",
                f"{c.cpu:.2f}",
                f"{c.wall / base.wall:.1f}",
                f"{c.megabytes:.0f}",
            )
            for work, c, base in rows
        ],
    )


if __name__ == "__main__":
    main()
