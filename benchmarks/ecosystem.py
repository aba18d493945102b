"""The findings that appear and vanish between two revisions, over folders of real files.

    python -m benchmarks.ecosystem lint SKILLS...
    python -m benchmarks.ecosystem check PAGES... (--source DIR | --rules FILE) [--original DIR]
    python -m benchmarks.ecosystem build SOURCE...    build, then verify
    python -m benchmarks.ecosystem adopt SKILLS...    adopt, build, then verify

Both revisions read the same input. The exit code is 1 if more than wording differs.
"""

import argparse
import compileall
import json
import os
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.measure import LEDGER, print_table

PROJECT = Path(__file__).resolve().parents[1]
_NO_RESULT = "(no result)"


class Entry(NamedTuple):
    """A finding, or anything else that a command reports, such as an assertion's result."""

    id: str
    #: With the id, what makes it the same entry in both revisions: its place, level and fix.
    identity: str
    wording: str = ""


class Run(NamedTuple):
    exit_code: int
    cpu: float
    entries: list[Entry]


class Difference(NamedTuple):
    appeared: list[Entry]
    vanished: list[Entry]
    reworded: list[tuple[Entry, Entry]]


def checkout(revision: str, scratch: Path) -> Path:
    """The folder that holds a revision's code. A folder stands for itself."""
    tree = Path(revision).resolve()
    if not (tree / "ledger").is_dir():
        tree = Path(tempfile.mkdtemp(dir=scratch))
        argv = ["git", "-C", str(PROJECT), "archive", revision]
        archive = subprocess.run(argv, stdout=subprocess.PIPE, check=False)
        if archive.returncode:
            sys.exit(f"{revision} is neither a git revision nor a checkout")
        subprocess.run(["tar", "-x", "-C", tree], input=archive.stdout, check=True)
    # Otherwise only one side might pay for compiling.
    compileall.compile_dir(tree / "ledger", quiet=1)
    return tree


def commands(job: str, folder: Path, check_options: Sequence[str]) -> list[list[str]]:
    build_and_verify = [["build", "source", "--out", "build"], ["verify", "build"]]
    return {
        "lint": [["lint", str(folder)]],
        "check": [["check", str(folder), *check_options]],
        "build": [["build", str(folder), "--out", "build"], ["verify", "build"]],
        "adopt": [["adopt", str(folder), "--into", "source"], *build_and_verify],
    }[job]


def run(tree: Path, command: Sequence[str], cwd: Path) -> Run:
    start = os.times()
    done = subprocess.run(
        [*LEDGER, *command, "--format", "json"],
        cwd=cwd,
        env={**os.environ, "PYTHONPATH": str(tree)},
        capture_output=True,
        encoding="utf-8",
        check=False,
    )
    end = os.times()
    cpu = end.children_user + end.children_system - start.children_user - start.children_system
    if not done.stdout:
        print(done.stderr, end="", file=sys.stderr)
        return Run(done.returncode, cpu, [Entry(_NO_RESULT, command[0], done.stderr.strip())])
    return Run(done.returncode, cpu, list(entries(json.loads(done.stdout))))


def entries(result: dict[str, Any]) -> Iterator[Entry]:
    for found in result.get("findings", ()):
        identity = "{path}:{line}:{column}-{end_line}:{end_column} {level}".format_map(found)
        if found["replacement"] is not None:
            identity += f" -> {found['replacement']!r}"
        wording = " | ".join(filter(None, (found["message"], found["help"])))
        yield Entry(found["id"], identity, wording)
    for rule in result.get("unchecked", ()):
        yield Entry("(unchecked)", rule)
    for refusal in result.get("refusals", ()):
        yield Entry("(refusal)", "", refusal)
    for assertion in result.get("assertions", ()):
        yield Entry("(assertion)", "{package} {result}".format_map(assertion), assertion["proves"])


def compare(before: Iterable[Entry], after: Iterable[Entry]) -> Difference:
    old, new = Counter(before), Counter(after)
    gone = defaultdict(list)
    for entry in (old - new).elements():
        gone[entry.id, entry.identity].append(entry)
    appeared, reworded = [], []
    for entry in (new - old).elements():
        if same_place := gone[entry.id, entry.identity]:
            reworded.append((same_place.pop(0), entry))
        else:
            appeared.append(entry)
    return Difference(appeared, [entry for left in gone.values() for entry in left], reworded)


def describe(difference: Difference, limit: int) -> Iterator[str]:
    """For each id, its counts and at most `limit` entries of each sort."""
    by_id = defaultdict(lambda: {"appeared": [], "vanished": [], "reworded": []})
    for entry in difference.appeared:
        by_id[entry.id]["appeared"].append(f"  + {entry.identity}: {entry.wording}")
    for entry in difference.vanished:
        by_id[entry.id]["vanished"].append(f"  - {entry.identity}: {entry.wording}")
    for old, new in difference.reworded:
        change = f"  ~ {old.identity}\n      was: {old.wording}\n      now: {new.wording}"
        by_id[old.id]["reworded"].append(change)
    for name, sorts in sorted(by_id.items()):
        counts = ", ".join(f"{len(lines)} {sort}" for sort, lines in sorts.items() if lines)
        yield f"\n{name}: {counts}"
        for lines in sorts.values():
            yield from lines[:limit]


def parse(argv: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("job", choices=["lint", "check", "build", "adopt"])
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--before", default="HEAD", help="a git revision or a checkout (HEAD)")
    parser.add_argument("--after", default=str(PROJECT), help="the same (the working tree)")
    parser.add_argument("--limit", type=int, default=5, help="entries shown for each id (5)")
    for name in ("source", "rules", "original"):
        parser.add_argument(f"--{name}", type=Path, help="passed to `ledger check`")
    options = parser.parse_args(argv)
    options.check_options = [
        f"--{name}={path.resolve()}"
        for name in ("source", "rules", "original")
        if (path := getattr(options, name))
    ]
    return options


def main(argv: Sequence[str] | None = None) -> int:
    options = parse(argv)
    rows, pairs = [], []
    with tempfile.TemporaryDirectory() as scratch:
        trees = [checkout(name, Path(scratch)) for name in (options.before, options.after)]
        for folder in options.folders:
            sides = [(tree, Path(tempfile.mkdtemp(dir=scratch))) for tree in trees]
            for command in commands(options.job, folder.resolve(), options.check_options):
                old, new = (run(tree, command, cwd) for tree, cwd in sides)
                pairs.append((old, new))
                cells = ((r.exit_code, len(r.entries), f"{r.cpu:.2f}") for r in (old, new))
                rows.append([folder, command[0], *map("{} -> {}".format, *cells)])
    print_table(["Folder", "Command", "Exit", "Entries", "CPU s"], rows)
    difference = compare(
        (entry for old, _ in pairs for entry in old.entries),
        (entry for _, new in pairs for entry in new.entries),
    )
    for line in describe(difference, options.limit):
        print(line)
    print("\n{} appeared, {} vanished, {} reworded".format(*map(len, difference)))
    exits_differ = any(old.exit_code != new.exit_code for old, new in pairs)
    # Two runs that both failed to start agree, but show nothing.
    unusable = any(entry.id == _NO_RESULT for _, new in pairs for entry in new.entries)
    return int(bool(difference.appeared or difference.vanished) or exits_differ or unusable)


if __name__ == "__main__":
    sys.exit(main())
