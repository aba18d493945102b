"""Adoption in place of real repositories, and the changes that come after it.

    python -m benchmarks.adoption REPOSITORY...                   blocks, includes and sizes
    python -m benchmarks.adoption REPOSITORY... --sample 20       random blocks, for a rater
    python -m benchmarks.adoption REPOSITORY... --edits 100       seeded edits, one at a time
    python -m benchmarks.adoption REPOSITORY... --week            a week of ordinary changes
    python -m benchmarks.adoption REPOSITORY... --replay 10       its own last commits, as edits

Each repository is cloned first, and only the command line is used.
"""

import argparse
import json
import random
import re
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from benchmarks.measure import LEDGER, print_table
from ledger.loader.outline import Outline, body_start

NOTE = "Say which files you read, and keep {{ braces }} as they are."
#: Each makes a page's new lines from its old ones, at the index of a line of prose.
EDITS: dict[str, Callable[[list[str], int], list[str]]] = {
    "word": lambda ls, n: [*ls[:n], re.sub(r"\w+(?=\W*$)", "changed", ls[n]), *ls[n + 1 :]],
    "sentence": lambda ls, n: [*ls[:n], f"{ls[n]} {NOTE}", *ls[n + 1 :]],
    "rewrite": lambda ls, n: [*ls[:n], NOTE, *ls[n + 1 :]],
    "delete line": lambda ls, n: [*ls[:n], *ls[n + 1 :]],
    "add item": lambda ls, n: [*ls[: n + 1], f"- {NOTE}", *ls[n + 1 :]],
    "rewrap": lambda ls, n: [*ls[:n], ls[n].replace(" ", "\n", 2), *ls[n + 1 :]],
    "add paragraph": lambda ls, n: [*ls[: _end(ls, n)], "", NOTE, *ls[_end(ls, n) :]],
    "add section": lambda ls, n: [
        *ls[: _next(ls, n)],
        "## Notes",
        "",
        NOTE,
        "",
        *ls[_next(ls, n) :],
    ],
    "delete section": lambda ls, n: [*ls[: _top(ls, n)], *ls[_next(ls, n) :]],
    "move section": lambda ls, n: [
        *ls[: _top(ls, n)],
        *ls[_next(ls, n) :],
        *ls[_top(ls, n) : _next(ls, n)],
    ],
}


def _end(lines: list[str], at: int) -> int:
    return next((n for n in range(at, len(lines)) if not lines[n]), len(lines))


def _next(lines: list[str], at: int) -> int:
    return next((n for n in range(at + 1, len(lines)) if lines[n].startswith("##")), len(lines))


def _top(lines: list[str], at: int) -> int:
    return next((n for n in range(at, 0, -1) if lines[n].startswith("##")), at)


class Clone:
    """A copy of a repository, adopted in place and committed."""

    def __init__(self, origin: Path, scratch: Path, commit: str = "HEAD") -> None:
        self.root = scratch / origin.name
        subprocess.run(["git", "clone", "-q", origin, self.root], check=True)
        self.tip = self.git("rev-parse", "HEAD").strip()
        self.git("checkout", "-q", commit)
        self.adoption = self.ledger("adopt", ".", "--in-place")
        only_new = all(line[:2] == "??" for line in self.git("status", "--short").splitlines())
        self.require(only_new, "git shows only new files")
        self.commit()

    def git(self, *arguments: str) -> str:
        command = ["git", "-c", "user.name=a", "-c", "user.email=a@example.org", *arguments]
        return subprocess.run(
            command, cwd=self.root, check=True, capture_output=True, text=True
        ).stdout

    def ledger(self, *arguments: str) -> dict[str, Any]:
        command = [*LEDGER, *arguments, "--format", "json"]
        done = subprocess.run(command, cwd=self.root, check=False, capture_output=True, text=True)
        self.require(done.stdout, done.stderr)
        return json.loads(done.stdout)

    def update(self, *options: str) -> dict[str, Any]:
        return self.ledger("adopt", ".", "--update", *options)

    def commit(self) -> None:
        self.git("add", "-A")
        self.git("commit", "-q", "--allow-empty", "-m", "Change")

    def require(self, holds: object, what: str) -> None:
        if not holds:
            sys.exit(f"{self.root.name}: failed: {what}")

    @property
    def is_current(self) -> bool:
        return self.ledger("build", "--check")["ok"]

    @property
    def built(self) -> dict[str, list[Path]]:
        (manifest,) = self.root.glob(".ledger-*.json")
        packages = json.loads(manifest.read_bytes())["packages"]
        return {at: [self.root / at / name for name in files] for at, files in packages.items()}


def sizes(clone: Clone) -> list[object]:
    result = clone.adoption
    built = [path for paths in clone.built.values() for path in paths]
    source = [path for path in (clone.root / "source").rglob("*") if path.is_file()]

    def ratio(suffixes: tuple[str, ...]) -> str:
        new, old = (
            sum(p.stat().st_size for p in ps if p.name.endswith(suffixes)) for ps in (source, built)
        )
        return f"{new / 1000:,.0f} of {old / 1000:,.0f} ({new / old:.0%})"

    clone.require(clone.is_current, "build --check")
    counts = len(result["skills"]), len(result["blocks"]), result["includes"]
    return [*counts, f"{result['bytes_saved'] / 1000:,.0f}", ratio(("",)), ratio((".md", ".md.j2"))]


def seeded_edits(clone: Clone, count: int, chance: random.Random) -> Iterator[str]:
    """What becomes of each edit. Half go to a `SKILL.md`, and a longer page gets more."""
    pages = [path for paths in clone.built.values() for path in paths if path.suffix == ".md"]
    while count:
        pool = [page for page in pages if page.name == "SKILL.md" or count % 2]
        (page,) = chance.choices(pool, [page.stat().st_size for page in pool])
        text = page.read_bytes().decode()
        prose = Outline(text, body_start(text)).body.split("\n")
        numbers = [n for n, line in enumerate(prose) if len(line.strip()) > 30] or [None]
        kind, number = chance.choice([*EDITS]), chance.choice(numbers)
        edited = "\n".join(EDITS[kind](text.split("\n"), number)).encode() if number else None
        if edited in (None, text.encode()):
            continue
        count -= 1
        page.write_bytes(edited)
        result = clone.update()
        if page.read_bytes() != edited:
            yield "lost"
        elif result["ok"] and clone.is_current:
            yield "into a block" if result["carried"][0]["also_changes"] else "into its own skill"
        else:
            print(f"{kind}: {page}: {[e['reason'] for e in result['left']]}", file=sys.stderr)
            yield "left"
        clone.git("reset", "-q", "--hard")
        clone.git("clean", "-q", "-fd")


def week(clone: Clone) -> Iterator[str]:
    """Each day's change. After each, a build must have nothing to do."""
    blocks = (
        clone.root / "source" / name for name in clone.adoption["blocks"] if name.endswith(".md")
    )
    block = max(blocks, key=lambda path: path.stat().st_size)
    line = max((ln for ln in block.read_text().split("\n") if "{" not in ln), key=len)
    pages = [p for paths in clone.built.values() for p in paths if p.suffix == ".md"]
    first, second, *_ = (page for page in pages if line in page.read_text())

    def add(page: Path, words: str) -> None:
        page.write_text(page.read_text().replace(line, f"{line} {words}", 1))

    add(first, "Monday.")
    clone.require(clone.update("--dry-run")["carried"][0]["also_changes"], "others are listed")
    clone.require(clone.update()["ok"] and "Monday." in second.read_text(), "the edit is shared")
    yield "a contributor edits shared text"
    add(block, "Tuesday.")
    clone.require(clone.ledger("build")["ok"] and "Tuesday." in first.read_text(), "it is built")
    yield "the maintainer edits a block"
    add(first, "Wednesday.")
    add(second, "Midweek.")
    clone.require(len(clone.update()["left"]) == 2, "both edits are left")
    clone.require(clone.update("--detach")["ok"] and "Midweek." not in first.read_text(), "apart")
    yield "two edits conflict, and are detached"
    old = clone.root / max(clone.built.keys() - {"."})
    new = shutil.copytree(old, old.with_name("newcomer"))
    page = (new / "SKILL.md").read_text()
    (new / "SKILL.md").write_text(re.sub("(?m)^name:.*", "name: newcomer", page, count=1))
    clone.require(clone.update()["new_skills"] == ["newcomer"], "the skill is taken in")
    yield "a skill is added"
    shutil.rmtree(old)
    clone.require(clone.update("--prune")["removed_roles"], "the role is removed")
    yield "a skill is deleted"
    (new / "notes.md").write_text(f"{NOTE}\n")
    clone.require(clone.update()["carried"], "the page is taken in")
    yield "a page is added"
    clone.require(clone.ledger("adopt", ".", "--draft", "newcomer")["ok"], "rows are drafted")
    clone.commit()
    clone.git("clone", "-q", ".", "../again")
    clone.root = clone.root.parent / "again"
    yield "rows are drafted, and the repository is cloned"


def replay(clone: Clone, count: int) -> Iterator[str]:
    """How each of the repository's last commits flows back, so that its own bytes are built."""
    for back in range(count, 0, -1):
        old, new = f"{clone.tip}~{back}", f"{clone.tip}~{back - 1}"
        changed = clone.git("diff", "--name-only", "-z", "--no-renames", old, new).split("\0")[:-1]
        for options in ([], ["--detach"]):
            clone.git("reset", "-q", "--hard")
            clone.git("clean", "-q", "-fd")
            if changed:
                clone.git(
                    "--literal-pathspecs", "restore", "-SW", f"--source={new}", "--", *changed
                )
            result = clone.update("--prune", *options)
            differs = clone.git("diff", "--name-only", new, "--", ":!source", ":!.ledger-*")
            if result["ok"] and not differs:
                break
        else:
            print(f"{new}: {[(e['path'], e['reason']) for e in result['left']]}", file=sys.stderr)
            yield "left"
            return
        clone.require(clone.is_current, f"build --check at {new}")
        clone.commit()
        touched = result["carried"] or result["new_skills"] or result["removed_roles"]
        yield "with --detach" if options else "as it is" if touched else "touches no skill"


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("repositories", nargs="+", type=Path)
    for name in ("sample", "edits", "replay", "seed"):
        parser.add_argument(f"--{name}", type=int, default=0)
    parser.add_argument("--week", action="store_true")
    options = parser.parse_args()
    chance, rows, blocks = random.Random(options.seed), [], []
    for index, origin in enumerate(options.repositories):
        with tempfile.TemporaryDirectory() as scratch:
            clone = Clone(origin.resolve(), Path(scratch), f"HEAD~{options.replay}")
            rows.append([origin.name, *sizes(clone)])
            texts = (n for n in clone.adoption["blocks"] if n.endswith(".md"))
            blocks += [(name, (clone.root / "source" / name).read_text()) for name in texts]
            if share := len(range(index, options.edits, len(options.repositories))):
                print(origin.name, dict(Counter(seeded_edits(clone, share, chance))), flush=True)
            if options.replay:
                print(origin.name, dict(Counter(replay(clone, options.replay))), flush=True)
            for day in week(clone) if options.week else ():
                clone.require(clone.is_current, f"build --check after {day}")
                clone.commit()
                print(f"{origin.name}: {day}", flush=True)
    for name, text in chance.sample(blocks, options.sample):
        print(f"======== {name}\n{text}")
    headings = [
        "Skills",
        "Blocks",
        "Includes",
        "KB saved",
        "Source of skills, KB",
        "Markdown alone",
    ]
    print_table(["Repository", *headings], rows)


if __name__ == "__main__":
    main()
