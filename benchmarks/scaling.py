"""What ten times the text costs `ledger check`, in many files and in one.

python -m benchmarks.scaling FOLDER TERMS.txt
"""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measure import LEDGER, measure, print_table
from benchmarks.vale import write_terms


def in_many_files(pages: list[bytes], folder: Path) -> None:
    for number, page in enumerate(pages):
        (folder / f"{number}.md").write_bytes(page)


def in_one_file(pages: list[bytes], folder: Path) -> None:
    (folder / "all.md").write_bytes(b"\n\n".join(pages))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("terms", type=Path, help="one term a line")
    parser.add_argument("--runs", type=int, default=3)
    arguments = parser.parse_args()
    pages = [path.read_bytes() for path in sorted(arguments.folder.rglob("*.md"))]
    rows = []
    for layout, lay_out in ("Many files", in_many_files), ("One file", in_one_file):
        costs = []
        for copies in 1, 10:
            with TemporaryDirectory() as scratch:
                rules = Path(scratch, "rules.yaml")
                write_terms(arguments.terms, rules)
                lay_out(pages * copies, Path(scratch))
                check = [*LEDGER, "check", scratch, "--rules", rules, "--format", "json"]
                costs.append(measure(check, runs=arguments.runs))
        once, tenfold = costs
        seconds = f"{once.cpu:.1f}", f"{tenfold.cpu:.1f}", f"{tenfold.cpu / once.cpu:.1f}"
        rows.append([layout, *seconds, f"{once.megabytes:.0f}", f"{tenfold.megabytes:.0f}"])
    size = sum(map(len, pages)) / 2**20
    once, tenfold = f"{size:.1f} MB", f"{size * 10:.0f} MB"
    cpu = f"CPU s, {once}", f"CPU s, {tenfold}"
    print_table(["Text in", *cpu, "Ratio", f"Peak MB, {once}", f"Peak MB, {tenfold}"], rows)


if __name__ == "__main__":
    main()
