"""What `ledger review` costs: prompts for a one-word edit, and time beside `ledger check`.

python -m benchmarks.unattended DOCS [--pages 200] [--edits 40]

The first pages of DOCS are copied into a new git repository, and reviewed with `plain-voice` at
the standard tier. The model is a stand-in that finds nothing, at once. Each edit replaces one word,
drawn at random from the lines of prose of a random page.
"""

import argparse
import io
import json
import random
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import chdir, redirect_stderr, redirect_stdout
from pathlib import Path
from statistics import median

from benchmarks.measure import LEDGER, measure, print_table
from ledger import cli

SOURCE = ["--source", "plain-voice"]
STAND_IN = "cat answer.json"
REVIEW = ["review", *SOURCE, "--model", f"command:{STAND_IN}"]
#: A word between two others, which code and tables seldom have.
_WORD = re.compile(r"(?<=[a-z] )[a-z]{4,}(?= [a-z])|(?<=[一-鿿])[一-鿿]{2}(?=[一-鿿])")


def prepare(docs: Path, count: int) -> list[Path]:
    pages = []
    for source in sorted(docs.rglob("*.md"))[:count]:
        pages.append(Path("docs", source.relative_to(docs)))
        pages[-1].parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(source, pages[-1])
    Path("answer.json").write_text('{"findings": []}')
    git = ["git", "-c", "user.name=benchmark", "-c", "user.email=benchmark@example.com"]
    for command in ("init -qb main", "add .", "commit -qm Pages"):
        subprocess.run([*git, *command.split()], check=True)
    return pages


def usage(*arguments: str) -> dict[str, int]:
    with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()) as err:
        if cli.run([*REVIEW, *arguments, "--format", "json"]) > 1:
            sys.exit(err.getvalue())
    return dict(json.loads(out.getvalue())["usage"])


def edits(pages: list[Path], count: int) -> Iterator[Path]:
    """Each page in turn, while it has one word changed."""
    draw = random.Random(0)
    wordy = [page for page in pages if _WORD.search(page.read_text("utf-8"))]
    for page in draw.sample(wordy, min(count, len(wordy))):
        text = page.read_text("utf-8")
        word = draw.choice([*_WORD.finditer(text)])
        other = "other" if word[0].isascii() else "其他"
        page.write_text(text[: word.start()] + other + text[word.end() :], "utf-8")
        yield page
        page.write_text(text, "utf-8")


def show_prompts(pages: list[Path], count: int) -> None:
    usage("docs", "--run", "whole")
    costs: dict[str, list[tuple[int, int]]] = {}
    for page in edits(pages, count):
        for name, arguments in {
            "`--since main`": ["--since", "main", "--run", "since"],
            "The `--run` of a whole review": [str(page), "--run", "whole"],
        }.items():
            first, second = (usage(*arguments)["characters"] for _ in range(2))
            costs.setdefault(name, []).append((first, second))
    rows = []
    for name, pairs in costs.items():
        firsts, seconds = zip(*pairs, strict=True)
        rows.append([name, len(pairs), f"{median(firsts):,.0f}", f"{max(firsts):,}", max(seconds)])
    print_table(["A one-word edit, with", "Edits", "Median", "Most", "Second run"], rows)


def show_times(pages: list[Path]) -> None:
    calls = usage("docs", "--run", "count")["calls"]
    check = measure([*LEDGER, "check", "docs", *SOURCE, "--role", "checker"])
    alone = measure(["sh", "-c", f"for call in $(seq {calls}); do {STAND_IN}; done"])
    runs = [measure([*LEDGER, *REVIEW, "docs", "--run", f"run{n}"], runs=1) for n in range(3)]
    review = min(run.cpu for run in runs)
    headings = ["Pages", "Calls", "`check`, CPU s", "`review`", "The stand-in", "Ratio"]
    times = (f"{seconds:.2f}" for seconds in (check.cpu, review, alone.cpu))
    print_table(headings, [[len(pages), calls, *times, f"{(review - alone.cpu) / check.cpu:.2f}"]])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("docs", type=Path)
    parser.add_argument("--pages", type=int, default=200)
    parser.add_argument("--edits", type=int, default=40)
    arguments = parser.parse_args()
    docs = arguments.docs.absolute()
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        pages = prepare(docs, arguments.pages)
        show_prompts(pages, arguments.edits)
        print()
        show_times(pages)


if __name__ == "__main__":
    main()
