"""`ledger check` beside Vale: the same rules, the same files, whole processes.

python -m benchmarks.vale --vale PROGRAM --terms FOLDER TERMS.txt --style FOLDER STYLE
"""

import argparse
import json
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measure import LEDGER, measure, print_table

PARSE = """
import pathlib, sys, markdown_it
parser = markdown_it.MarkdownIt().enable("table")
for path in pathlib.Path(sys.argv[1]).rglob("*.md"):
    parser.parse(path.read_text(encoding="utf-8"))
"""
HEADINGS = [
    "Work",
    "Vale, CPU s",
    "Ours, CPU s",
    "CPU ratio",
    "Wall ratio",
    "Ours over markdown-it-py",
    "Our MB",
]


def write_terms(terms_file: Path, rules: Path) -> list[str]:
    """Write a `rules.yaml` with one word list, and return its terms."""
    terms = [term for term in terms_file.read_text(encoding="utf-8").splitlines() if term.strip()]
    listed = "".join(f"      - {json.dumps(term, ensure_ascii=False)}\n" for term in terms)
    head = "rules:\n  terms:\n    kind: wordlist\n    message: Avoid '{match}'\n    terms:\n"
    rules.write_text(head + listed, encoding="utf-8")
    return terms


def prepare_terms(terms_file: Path, scratch: Path) -> str:
    terms = write_terms(terms_file, scratch / "rules.yaml")
    rule = {
        "extends": "existence",
        "message": "Avoid '%s'",
        "ignorecase": True,
        # Vale's word boundaries never occur between Chinese characters.
        "nonword": not any(map(str.isascii, terms)),
        "tokens": terms,
    }
    (scratch / "styles/Ours").mkdir(parents=True)
    (scratch / "styles/Ours/Terms.yml").write_text(json.dumps(rule, ensure_ascii=False), "utf-8")
    return f"{len(terms):,} terms"


def prepare_style(style: Path, scratch: Path) -> str:
    shutil.copytree(style, scratch / "styles/Ours")
    convert = [*LEDGER, "import", "vale", style, "--out", scratch / "rules.yaml"]
    subprocess.run(convert, check=True, stdout=sys.stderr)
    return f"The {style.name} style"


def compare(work: str, folder: Path, scratch: Path, vale: str, runs: int) -> list[object]:
    config = scratch / "vale.ini"
    config.write_text(
        "StylesPath = styles\nMinAlertLevel = suggestion\n[*.md]\nBasedOnStyles = Ours\n"
    )
    theirs = measure([vale, "--no-global", "--config", config, "--output=JSON", folder], runs=runs)
    check = [*LEDGER, "check", folder, "--rules", scratch / "rules.yaml", "--format", "json"]
    ours = measure([*check, "--exclude", "*.txt"], runs=runs)
    parsing = measure([sys.executable, "-c", PARSE, folder], runs=runs)
    ratios = theirs.cpu / ours.cpu, theirs.wall / ours.wall, ours.cpu / parsing.cpu
    figures = (f"{figure:.1f}" for figure in (theirs.cpu, ours.cpu, *ratios))
    return [f"{work}, `{folder.name}`", *figures, f"{ours.megabytes:.0f}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    pairs = {"nargs": 2, "type": Path, "action": "append", "default": []}
    parser.add_argument("--vale", default="vale", metavar="PROGRAM")
    parser.add_argument("--terms", metavar=("FOLDER", "TERMS"), help="one term a line", **pairs)
    parser.add_argument("--style", metavar=("FOLDER", "STYLE"), help="a Vale style", **pairs)
    parser.add_argument("--runs", type=int, default=3)
    arguments = parser.parse_args()
    rows = []
    for prepare, works in (prepare_terms, arguments.terms), (prepare_style, arguments.style):
        for folder, rules in works:
            with TemporaryDirectory() as scratch:
                work = prepare(rules, Path(scratch))
                rows.append(compare(work, folder, Path(scratch), arguments.vale, arguments.runs))
    print_table(HEADINGS, rows)


if __name__ == "__main__":
    main()
