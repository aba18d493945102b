"""How often `new-facts`, with numbers and names on, flags faithful and unfaithful rewrites.

python -m benchmarks.rewrites PAIRS.jsonl

Each line has `source`, `rewrite` and `unfaithful`. Pairs are halved by a hash of their source, so
no source of the held-out half was seen while the gate was developed.
"""

import argparse
import json
import zlib
from pathlib import Path

from benchmarks.measure import print_table
from ledger.engine.base.contract import Rule
from ledger.engine.base.spans import SourceText
from ledger.engine.rules.checker import Checker

RULE = Rule("new", "new-facts", "{match}", options={"facts": ["numbers", "names"]})


def half_of(pair: dict) -> str:
    return "development" if zlib.crc32(pair["source"].encode()) % 2 else "held out"


def share(flags: list[bool]) -> str:
    return f"{sum(flags) / len(flags):.1%} ({sum(flags)} of {len(flags)})" if flags else "none"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pairs", type=Path)
    lines = parser.parse_args().pairs.read_text(encoding="utf-8").splitlines()
    checker = Checker([RULE])
    flags = {half: {True: [], False: []} for half in ("development", "held out", "all")}
    for pair in map(json.loads, filter(str.strip, lines)):
        draft, original = (SourceText(f"{key}.txt", pair[key]) for key in ("rewrite", "source"))
        flagged = bool(checker.check(draft, original).findings)
        for half in (half_of(pair), "all"):
            flags[half][bool(pair["unfaithful"])].append(flagged)
    print_table(
        ["Pairs", "Unfaithful flagged", "Faithful flagged"],
        ([half, share(found[True]), share(found[False])] for half, found in flags.items()),
    )


if __name__ == "__main__":
    main()
