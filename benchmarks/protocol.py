"""What one review costs an agent: its commands, what they print, and what reviewers read.

python -m benchmarks.protocol PAGE.md [--before SKILLS]

The standard checker of `build/` reviews the page, once in JSON with a command for each answer and
ruling, and once in the short form. `--before` names the `build/` of an earlier release. Each
scripted reviewer confirms one finding and doubts another, and the user dismisses every question.
"""

import argparse
import json
import re
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.measure import print_table

BUILD = Path(__file__).parent.parent / "build"
GATE = "plain-voice-checker/scripts/gate.py"


class Agent:
    def __init__(self, skills: Path, page: Path, folder: Path) -> None:
        self.gate, self.page, self.run = skills.absolute() / GATE, page.absolute(), folder / "run"
        self.printed: list[str] = []

    def type(self, *arguments: str | Path) -> str:
        done = subprocess.run(
            [sys.executable, *arguments], capture_output=True, encoding="utf-8", check=False
        )
        if done.stderr:
            sys.exit(done.stderr)
        self.printed.append(done.stdout)
        return done.stdout

    def review(self, *arguments: str | Path) -> str:
        return self.type(self.gate, "review", *arguments, "--run", self.run)

    @property
    def briefs(self) -> list[Path]:
        return sorted(self.run.glob("briefs/*.md"))

    def answer(self, brief: Path) -> Path:
        """Write a scripted answer, which quotes two lines that each brief picks by its number."""
        asked = brief.read_text(encoding="utf-8")
        page = self.page.read_text(encoding="utf-8")
        shown = asked.rpartition("## Text under review")[2].splitlines()
        lines = [line for line in shown if line[:1].isalpha() and page.count(line) == 1]
        first = 2 * int(brief.stem.split("-")[1])
        card = re.findall(r"^### (\S+)", asked, re.MULTILINE)[0]
        findings = [
            {"card": card, "quote": line, "verdict": verdict, "reason": "The card applies here."}
            for line, verdict in zip(lines[first:], ("confirmed", "plausible"), strict=False)
        ]
        path = self.run / "answers" / f"{brief.stem}.json"
        path.write_text(json.dumps({"brief": brief.stem, "findings": findings}))
        return path

    def in_json(self) -> None:
        status = self.review("start", self.page)
        for brief in self.briefs:
            status = self.review("submit", self.answer(brief))
        for finding in json.loads(status)["findings"]:
            if finding["question"]:
                self.review("decide", finding["id"], "dismiss")
        self.review("finish", "--out", self.run / "out")

    def in_short(self) -> None:
        """Type nothing but the command with which each step ends."""
        step = self.review("start", self.page, "--short")
        for brief in self.briefs:
            self.answer(brief)
        while not step.startswith("Verdict"):
            _, *arguments = shlex.split(step.splitlines()[-1].replace("RULING", "dismiss"))
            step = self.type(*arguments)


def measured(skills: Path, page: Path, *, short: bool) -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        agent = Agent(skills, page, Path(folder))
        agent.in_short() if short else agent.in_json()
        briefs = [brief.read_text(encoding="utf-8") for brief in agent.briefs]
    sizes = (len(agent.printed), sum(map(len, agent.printed)), len(briefs), sum(map(len, briefs)))
    return [f"{size:,}" for size in sizes]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("page", type=Path)
    parser.add_argument("--before", type=Path, metavar="SKILLS")
    arguments = parser.parse_args()
    runs = [("Before", arguments.before, False), ("JSON", BUILD, False), ("Short", BUILD, True)]
    print_table(
        ["Form", "Commands", "Printed", "Briefs", "Reviewers read"],
        ([name, *measured(at, arguments.page, short=short)] for name, at, short in runs if at),
    )


if __name__ == "__main__":
    main()
