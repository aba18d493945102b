"""How often `new-facts` and lost or added negations flag faithful and unfaithful rewrites.

python -m benchmarks.rewrites PAIRS.jsonl

Each line has `source`, `rewrite` and `unfaithful`. Pairs are halved by a hash of their source, so
no source of the held-out half was seen while the gates were developed.
"""

import argparse
import json
import zlib
from collections import defaultdict
from pathlib import Path

from benchmarks.measure import print_table, share
from ledger.engine.base.contract import Rule
from ledger.engine.base.spans import SourceText
from ledger.engine.rules.checker import Checker

RULES = [
    Rule("new facts", "new-facts", "{match}", options={"facts": ["numbers", "names"]}),
    Rule("negations", "preserve", "{match}", options={"what": ["negations"]}),
]


def half_of(pair: dict) -> str:
    return "development" if zlib.crc32(pair["source"].encode()) % 2 else "held out"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pairs", type=Path)
    lines = parser.parse_args().pairs.read_text(encoding="utf-8").splitlines()
    checker = Checker(RULES)
    flags = defaultdict(lambda: {True: [], False: []})
    for pair in map(json.loads, filter(str.strip, lines)):
        draft, original = (SourceText(f"{key}.txt", pair[key]) for key in ("rewrite", "source"))
        fired = {finding.id for finding in checker.check(draft, original).findings}
        gates = {rule.id: rule.id in fired for rule in RULES} | {"either": bool(fired)}
        for gate, flagged in gates.items():
            flags[half_of(pair), gate][bool(pair["unfaithful"])].append(flagged)
    print_table(
        ["Pairs", "Gate", "Unfaithful flagged", "Faithful flagged"],
        ([*row, share(found[True]), share(found[False])] for row, found in flags.items()),
    )


if __name__ == "__main__":
    main()
