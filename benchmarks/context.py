"""How well the `context` rule of a source agrees with model-labelled sections, and its fitting.

python -m benchmarks.context CORPUS [--source DIR] [--labels FILE] [--fit]

CORPUS holds each labelled page of a GitHub project at OWNER/NAME/COMMIT/PATH. `--fit` prints the
rule's `weights`. Fit and tune only on `--labels benchmarks/data/context-projects-tuning.tsv`, which
shares no project with the default labels. An unknown section counts as wrong.

`context-labels.tsv` there has the sections of APISIX, and `context-tuning.tsv` those of its other
pages on which the cues were tuned. Their paths start at CORPUS itself.
"""

import argparse
import csv
import random
from collections.abc import Iterator
from functools import cache
from math import copysign
from pathlib import Path
from typing import NamedTuple

from benchmarks.measure import print_table, share
from ledger.engine.base.contract import UNKNOWN
from ledger.engine.base.files import read_text
from ledger.engine.markdown import Document, read
from ledger.engine.rules.kinds import kind_of
from ledger.engine.rules.kinds.context import Classes, Classifier, Weights
from ledger.workspace.contract import load_rules

#: The classes that plain-voice treats alike.
_REGISTERS = ("steps reference troubleshooting changes", "concept navigation", "claims story")
_ROUNDS = 30
_PULL = 2.0
#: Claims are rare, and the class that matters most to find.
_STRESS = {"claims": 2}


class Outcome(NamedTuple):
    stratum: str
    expected: str
    found: str


def labelled(corpus: Path, labels: Path) -> Iterator[tuple[Document, int, str, str]]:
    """Each labelled section: its page, its index there, its class and its stratum."""
    page_at = cache(lambda path: read(read_text(corpus / path)))
    with labels.open(encoding="utf-8", newline="") as file:
        _, *rows = csv.reader(file, delimiter="\t")
    for path, line, expected, stratum in rows:
        page = page_at(path)
        lines = [page.source.span(*section.extent).line for section in page.sections]
        yield page, lines.index(int(line)), expected, stratum


def fit(classes: Classes, cases: list[tuple[dict[str, float], str]]) -> Weights:
    """Weights by gradient descent. Each is drawn towards zero, so that most can be left out."""
    weights: dict[str, dict[str, float]] = {name: {} for name in classes}
    classifier, order = Classifier(classes, weights), random.Random(0)
    for step in (0.1 / (1 + n / 3) for n in range(_ROUNDS)):
        for measures, expected in order.sample(cases, len(cases)):
            for name, chance in classifier.chances(measures).items():
                push = step * ((name == expected) - chance) * _STRESS.get(expected, 1)
                for key, size in measures.items():
                    weights[name][key] = weights[name].get(key, 0) + push * size
        for own in weights.values():
            own.update({key: copysign(max(0, abs(w) - _PULL * step), w) for key, w in own.items()})
    return {
        name: {key: round(w, 1) for key, w in sorted(own.items()) if round(w, 1)}
        for name, own in weights.items()
    }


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
    parser.add_argument("--labels", type=Path, default=here / "data/context-projects.tsv")
    parser.add_argument("--fit", action="store_true", help="print weights fitted to the labels")
    arguments = parser.parse_args()
    rules, _ = load_rules(read_text(arguments.source / "rules.yaml"))
    classifier = next(filter(None, (kind_of(rule).classifier for rule in rules)))
    sections = labelled(arguments.corpus, arguments.labels)
    if arguments.fit:
        cases = [([*classifier.read(page)][n].measures, name) for page, n, name, _ in sections]
        for name, own in fit(classifier.classes, cases).items():
            print(f"{name}: {{{', '.join(f'{key}: {w}' for key, w in own.items())}}}")
        return
    outcomes = [
        Outcome(stratum, name, [*classifier.label(page)][n].name)
        for page, n, name, stratum in sections
    ]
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
