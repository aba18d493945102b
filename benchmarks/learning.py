"""What rules alone catch of reviewers' findings on new pages, before and after `ledger learn`.

python -m benchmarks.learning HELD_OUT.json HUMAN_DIR RESULT... [--source DIR] [--approved DIR]

It learns from the RESULTs and accepts every proposal. HELD_OUT.json is a review of other pages,
which must still be where it names them. A finding is caught if an error or a warning of a rule
overlaps its quote. Every error or warning on a page of HUMAN_DIR counts as a false alarm.
"""

import argparse
import json
from collections.abc import Sequence
from pathlib import Path

from benchmarks.measure import print_table
from ledger.engine.base.files import read_text
from ledger.engine.base.spans import Span
from ledger.engine.rules.caps import uncapped
from ledger.engine.rules.checker import Checker
from ledger.learning import learn
from ledger.loader.family import load_family
from ledger.model.files import Source
from ledger.workspace.source import read_source

_PLACE = ("path", "line", "column", "end_line", "end_column")


def faults(source: Source, pages: Sequence[Path]) -> list[Span]:
    family, _ = load_family(source)
    assert family
    checker = Checker(uncapped(rule.spec for rule in family.rules))
    findings = (finding for page in pages for finding in checker.check(read_text(page)).findings)
    return [finding.span for finding in findings if finding.level in ("error", "warning")]


def overlap(one: Span, other: Span) -> bool:
    def starts_before_end(a: Span, b: Span) -> bool:
        return (a.line, a.column) < (b.end_line, b.end_column)

    return (
        one.path == other.path and starts_before_end(one, other) and starts_before_end(other, one)
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("held_out", type=Path)
    parser.add_argument("human", type=Path)
    parser.add_argument("results", type=Path, nargs="+")
    parser.add_argument("--source", type=Path, default=Path("source"))
    parser.add_argument("--approved", type=Path)
    given = parser.parse_args()

    lessons, before = learn(given.results, given.source, given.approved), read_source(given.source)
    after = before.edited({Path(new.path).name: new.encode() for _, new in lessons.edits})
    review = json.loads(given.held_out.read_bytes())
    pages, human = [Path(p["path"]) for p in review["pages"]], sorted(given.human.rglob("*.md"))
    found = (each for each in review["findings"] if each.get("verdict") == "confirmed")
    confirmed = [Span(*(each[key] for key in _PLACE)) for each in found]
    rows = []
    for name, source in (("before", before), ("after", after)):
        spans, alarms = faults(source, pages), faults(source, human)
        caught = sum(any(overlap(span, quote) for span in spans) for quote in confirmed)
        share = f"{caught} of {len(confirmed)} ({caught / len(confirmed):.0%})"
        rows.append([name, share, len(spans), len(alarms), len({span.path for span in alarms})])
    terms = [each.text for each in lessons.proposals if each.change == "term"]
    print(f"{len(lessons.proposals)} proposals, {len(lessons.withheld)} withheld. Terms: {terms}")
    print(f"{len(pages)} held-out pages, {len(human)} human pages")
    print_table(["", "caught", "all rule findings", "false alarms", "on pages"], rows)


if __name__ == "__main__":
    main()
