"""How well the `context` rule of a source agrees with model-labelled sections.

python -m benchmarks.context CORPUS [--source DIR] [--labels FILE]

CORPUS holds `apisix-en` and `apisix-zh`. The labels are all on pages where the CRC-32 of the file's
name is even; tune cues only on the other pages, which `--labels benchmarks/data/context-tuning.tsv`
measures. An unknown section counts as wrong.

`context-projects.tsv` and `context-projects-tuning.tsv` label pages of two sets of GitHub projects,
of which only the second is for tuning. For them CORPUS holds each page at OWNER/NAME/COMMIT/PATH.
"""

import argparse
import csv
from functools import cache
from pathlib import Path
from typing import NamedTuple

from benchmarks.measure import print_table
from ledger.engine.base.contract import UNKNOWN
from ledger.engine.base.files import read_text
from ledger.engine.base.spans import SourceText
from ledger.engine.markdown import read
from ledger.engine.rules.kinds import kind_of
from ledger.engine.rules.kinds.context import Classifier
from ledger.workspace.contract import load_rules

#: The classes that plain-voice treats alike.
_REGISTERS = ("steps reference troubleshooting changes", "concept navigation", "claims story")


class Outcome(NamedTuple):
    stratum: str
    expected: str
    found: str


def measure(classifier: Classifier, corpus: Path, labels: Path) -> list[Outcome]:
    @cache
    def classes_by_line(path: str) -> dict[int, str]:
        page = read(SourceText.decode(path, (corpus / path).read_bytes()))
        return {
            page.source.span(*found.section.extent).line: found.name
            for found in classifier.label(page)
        }

    with labels.open(encoding="utf-8", newline="") as file:
        _, *rows = csv.reader(file, delimiter="\t")
    return [
        Outcome(stratum, expected, classes_by_line(path)[int(line)])
        for path, line, expected, stratum in rows
    ]


def share(flags: list[bool]) -> str:
    return f"{sum(flags) / len(flags):.1%} ({sum(flags)} of {len(flags)})" if flags else "none"


def summary(name: str, outcomes: list[Outcome]) -> list[str]:
    return [
        name,
        share([o.found == o.expected for o in outcomes]),
        share([any({o.found, o.expected} <= {*r.split()} for r in _REGISTERS) for o in outcomes]),
        share([o.found == "claims" for o in outcomes if o.expected == "claims"]),
        share([o.found == UNKNOWN for o in outcomes]),
        share([o.found in ("claims", "story") and o.found != o.expected for o in outcomes]),
    ]


def main() -> None:
    here = Path(__file__).parent
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--source", type=Path, default=here.parent / "source")
    parser.add_argument("--labels", type=Path, default=here / "data/context-labels.tsv")
    arguments = parser.parse_args()
    rules, _ = load_rules(read_text(arguments.source / "rules.yaml"))
    classifier = next(filter(None, (kind_of(rule).classifier for rule in rules)))
    outcomes = measure(classifier, arguments.corpus, arguments.labels)
    groups = {"all": outcomes}
    for field in ("stratum", "expected"):
        for value in sorted({getattr(o, field) for o in outcomes}):
            groups[f"{field}: {value}"] = [o for o in outcomes if getattr(o, field) == value]
    print_table(
        [
            "Sections",
            "Accuracy",
            "Right register",
            "Recall on claims",
            "Unknown",
            "Wrongly relaxed",
        ],
        (summary(name, group) for name, group in groups.items()),
    )


if __name__ == "__main__":
    main()
