"""How well a source's rules tell machine-written pages from people's, and how often they misfire.

python -m benchmarks.voices CORPUS [--source DIR] [--drafts-from CORPUS] [--by-rule]

CORPUS holds LANGUAGE/machine and LANGUAGE/human. A page's score is its errors and warnings over its
characters outside fenced code. With `--drafts-from`, the rules are those that `ledger fingerprint`
drafts from that other corpus.
"""

import argparse
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from benchmarks.measure import print_table
from ledger.engine.base.files import read_text
from ledger.engine.base.findings import Finding
from ledger.engine.base.spans import SourceText
from ledger.engine.markdown import read
from ledger.engine.rules.checker import Checker
from ledger.engine.rules.matching.words import count_words
from ledger.evals.fingerprint import fingerprint
from ledger.evals.fingerprint.drafts import draft_rules
from ledger.workspace.contract import load_rules

_FENCED = re.compile(r"^[ \t]*(```|~~~).*?^[ \t]*\1", re.MULTILINE | re.DOTALL)
_HAN = re.compile("[\u4e00-\u9fff]")


class Page(NamedTuple):
    faults: list[Finding]
    score: float
    #: Two Chinese characters count as a word.
    words: float


def check_pages(checker: Checker, folder: Path) -> Iterator[Page]:
    for text in map(read_text, sorted(folder.rglob("*.md"))):
        faults = [f for f in checker.check(text).findings if f.level in ("error", "warning")]
        prose = read(text).prose
        han = len(_HAN.findall(prose))
        words = count_words(prose)
        size = len(_FENCED.sub("", text.text))
        yield Page(faults, len(faults) / max(1, size), han / 2 if 2 * han > words else words)


def auc(machine: Sequence[float], human: Sequence[float]) -> float:
    """The chance that a machine page outscores a human one, with a tie counted as half."""
    return sum((m > h) + (m == h) / 2 for m in machine for h in human) / len(machine) / len(human)


def summary(machine: list[Page], human: list[Page]) -> list[object]:
    warnings = sum(f.level == "warning" for page in human for f in page.faults)
    return [
        f"{auc([page.score for page in machine], [page.score for page in human]):.3f}",
        *(f"{sum(bool(p.faults) for p in side)} of {len(side)}" for side in (machine, human)),
        sum(any(f.level == "error" for f in page.faults) for page in human),
        f"{1000 * warnings / sum(page.words for page in human):.2f}",
    ]


def by_rule(*sides: list[Page]) -> Iterator[list[object]]:
    counts = [Counter(id for page in side for id in {f.id for f in page.faults}) for side in sides]
    for id, _ in sum(counts, Counter()).most_common():
        yield [id, *(count[id] for count in counts)]


def drafted(corpus: Path) -> SourceText:
    sides = corpus / "human", corpus / "machine"
    return SourceText("drafts.yaml", draft_rules(fingerprint(*sides), *sides).text)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--source", type=Path, default=Path(__file__).parent.parent / "source")
    parser.add_argument("--drafts-from", type=Path, metavar="CORPUS")
    parser.add_argument("--by-rule", action="store_true", help="count each rule's pages too")
    arguments = parser.parse_args()
    languages = {}
    for folder in sorted(path.parent for path in arguments.corpus.glob("*/machine")):
        rules, _ = load_rules(
            drafted(arguments.drafts_from / folder.name)
            if arguments.drafts_from
            else read_text(arguments.source / "rules.yaml")
        )
        sides = (check_pages(Checker(rules), folder / side) for side in ("machine", "human"))
        languages[folder.name] = list(map(list, sides))
    found = ["Machine pages with a finding", "Human pages with one", "With an error"]
    print_table(
        ["Language", "AUC", *found, "Warnings in 1,000 human words"],
        ([name, *summary(*sides)] for name, sides in languages.items()),
    )
    for name, pages in languages.items() if arguments.by_rule else ():
        print()
        print_table([f"Rule ({name})", "Machine pages", "Human pages"], by_rule(*pages))


if __name__ == "__main__":
    main()
