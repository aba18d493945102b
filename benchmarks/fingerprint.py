"""Whether `fingerprint` is silent on one human corpus, and whether its rules carry to new pages."""

import argparse
import random
import shutil
from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import ledger
from benchmarks.measure import print_table
from ledger.evals.fingerprint import fingerprint
from ledger.evals.fingerprint.drafts import draft_rules


def gather(pages: Iterable[Path], root: Path, folder: Path) -> Path:
    for page in pages:
        target = folder / page.relative_to(root)
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(page, target)
    return folder


def halves(corpus: Path) -> Iterator[tuple[object, ...]]:
    pages = sorted(corpus.rglob("*.md"))
    orders = {f"at random, seed {n}": random.Random(n).sample(pages, len(pages)) for n in (1, 2, 3)}
    for split, order in {**orders, "by path, and so by topic": pages}.items():
        with TemporaryDirectory() as temporary:
            one = gather(order[: len(order) // 2], corpus, Path(temporary, "one"))
            other = gather(order[len(order) // 2 :], corpus, Path(temporary, "other"))
            counts = len(fingerprint(one, other).marks), len(fingerprint(other, one).marks)
        yield corpus.name, split, *counts


def unseen(folder: Path) -> tuple[object, ...]:
    """Draft rules from every other pair, and run them on the rest."""
    with TemporaryDirectory() as temporary:
        seen, held = {}, {}
        for side in ("human", "machine"):
            pages = sorted((folder / side).rglob("*.md"))
            seen[side] = gather(pages[::2], folder / side, Path(temporary, "seen", side))
            held[side] = gather(pages[1::2], folder / side, Path(temporary, "held", side))
        found = fingerprint(seen["human"], seen["machine"])
        rules = Path(temporary, "rules.yaml")
        rules.write_text(draft_rules(found, seen["human"], seen["machine"]).text, encoding="utf-8")
        hits = [ledger.check(held[side], rules=rules).findings for side in ("machine", "human")]
    cells = (f"{len(each)} on {len({f.span.path for f in each})} pages" for each in hits)
    return folder.name, found.machine_pages, len(found.marks), len(pages) // 2, *cells


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--human", type=Path, nargs="*", default=[], help="corpora to halve")
    parser.add_argument("--pairs", type=Path, nargs="*", default=[], help="with human/, machine/")
    arguments = parser.parse_args()
    rows = [row for corpus in arguments.human for row in halves(corpus)]
    print_table(["Corpus", "Halved", "Marks one way", "The other way"], rows)
    print()
    headings = ["Set", "Pairs seen", "Marks", "Pairs unseen", "In rewrites", "In originals"]
    print_table(headings, map(unseen, arguments.pairs))


if __name__ == "__main__":
    main()
