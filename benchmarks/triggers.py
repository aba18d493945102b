"""Top-1 accuracy of keyword scoring beside BM25, and its speed.

    python -m benchmarks.triggers CORPUS...

A corpus is a folder with `skills.jsonl` (name, description) and `queries.jsonl`. BM25 runs twice:
on stems alone, and on our terms, which also drop stop words, split names and pair Chinese.
"""

import argparse
import json
import math
import random
import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import snowballstemmer

from benchmarks.measure import LEDGER, measure, print_table
from ledger.evals.triggers.scoring import Scorer, terms

stem = cache(snowballstemmer.stemmer("english").stemWord)


def rows_of(path: Path) -> list[Any]:
    return [json.loads(line) for line in path.read_bytes().splitlines() if line.strip()]


def stems(text: str) -> list[str]:
    return [stem(word) for word in re.findall(r"[a-z0-9]+", text.lower())]


def bm25(
    descriptions: Mapping[str, str], split: Callable[[str], Iterable[str]]
) -> Callable[[str], str]:
    counts = {name: Counter(split(f"{name} {text}")) for name, text in descriptions.items()}
    holders = Counter(term for found in counts.values() for term in found)
    usual = sum(found.total() for found in counts.values()) / len(counts)

    def score(name: str, words: Iterable[str]) -> float:
        found = counts[name]
        damping = 1.2 * (0.25 + 0.75 * found.total() / usual)
        return sum(
            math.log((len(counts) + 1) / (holders[term] + 0.5)) * n / (n + damping)
            for term in words
            if (n := found.get(term))
        )

    def best(query: str) -> str:
        words = list(split(query))
        return max(counts, key=lambda name: score(name, words))

    return best


def accuracy_row(corpus: Path) -> list[object]:
    descriptions = {row["name"]: row["description"] for row in rows_of(corpus / "skills.jsonl")}
    queries = [row for row in rows_of(corpus / "queries.jsonl") if row["should_trigger"]]
    scorer = Scorer(descriptions)
    choosers = [
        lambda query: next(iter(scorer.scores(query)), None),
        bm25(descriptions, stems),
        bm25(descriptions, terms),
    ]
    hits = [sum(best(row["query"]) == row["skill"] for row in queries) for best in choosers]
    return [
        corpus.name,
        len(descriptions),
        len(queries),
        *(f"{n / len(queries):.3f}" for n in hits),
    ]


def speed_row(corpus: Path, skills: int = 200, queries: int = 2000) -> list[object]:
    """On descriptions and queries drawn from the corpus's own words, so that most pairs match."""
    words = " ".join(row["description"] for row in rows_of(corpus / "skills.jsonl")).split()
    chance = random.Random(1)

    def text(length: int) -> str:
        return " ".join(chance.choices(words, k=length))

    with TemporaryDirectory() as temporary:
        for number in range(skills):
            path = Path(temporary, f"s{number}", "SKILL.md")
            path.parent.mkdir()
            path.write_text(f"---\ndescription: {json.dumps(text(60))}\n---\n", encoding="utf-8")
        rows = [{"query": text(25), "should_trigger": True, "skill": "s0"} for _ in range(queries)]
        (path := Path(temporary, "queries.json")).write_text(json.dumps(rows), encoding="utf-8")
        cost = measure([*LEDGER, "eval", "triggers", temporary, "--queries", path])
    return [skills, queries, f"{cost.cpu:.1f}", f"{cost.megabytes:.0f}"]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", nargs="+", type=Path, metavar="CORPUS")
    corpora = parser.parse_args().corpora
    headings = ["Corpus", "Skills", "Positive queries", "ledger", "BM25, stems", "BM25, our terms"]
    print_table(headings, map(accuracy_row, corpora))
    print()
    print_table(["Skills", "Queries", "CPU seconds", "MB"], [speed_row(corpora[0])])
