"""Measure a source before and after a change, and write the evidence for a reviewer.

This only reports what `ledger` finds. The family's rules decide whether that is enough.
"""

from __future__ import annotations

import argparse
import json
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from difflib import unified_diff
from itertools import starmap
from pathlib import Path
from typing import Any

GATE = Path(__file__).with_name("gate.py")
#: The folder under `bad/` says who should catch an example, and so at which levels of a rule.
_OWNERS = {
    "code": ("error", "warning"),
    "person": ("ask",),
    "reviewer": ("error", "warning", "ask"),
}
_STEPS = "steps.json"
_LONGEST_QUOTE = 40
#: These mutants are the author's choices, which no example can pin.
_CHOICES = ("remove-backstop", "change-dose")


class Stop(Exception):
    """Something is missing or unreadable, so nothing can be proved."""


@dataclass(frozen=True)
class Measurement:
    """What a source holds, and what the tools say of it."""

    texts: dict[str, str]
    #: Each finding without its place, which an edit may move, and then that place.
    lint: dict[str, str]
    survivors: list[str]
    #: The findings on each example, as `ledger` gives them.
    caught: dict[str, list[Any]]
    format: int = 1


@dataclass(frozen=True)
class Case:
    """The folder of one complaint, and the source that should answer it."""

    folder: Path
    source: Path

    @property
    def record(self) -> Path:
        return self.folder / "run" / "before.json"

    @property
    def examples(self) -> dict[str, Path]:
        found: dict[str, Path] = {}
        for side in ("bad", "good"):
            if not (files := files_in(self.folder / side)):
                raise Stop(f"{(self.folder / side).as_posix()} holds no example")
            found |= {f"{side}/{name}": path for name, path in files.items()}
        for name in found:
            if name.startswith("bad/") and owner_of(name) not in _OWNERS:
                raise Stop(
                    f"{name} has no owner: move it to bad/code/, bad/reviewer/ or bad/person/"
                )
        return found

    def measure(self) -> Measurement:
        caught: dict[str, list[Any]] = {name: [] for name in self.examples}
        if not (self.source / "family.yaml").is_file():
            return Measurement({}, {}, [], caught)
        texts = {name: read(path) for name, path in files_in(self.source).items()}
        linted = ledger("lint", self.source)
        lint = {
            f"{f['id']}: {f['message']}" + (f"; {f['help']}" if f["help"] else ""): (
                f"{f['path']}:{f['line']}"
            )
            for f in linted["findings"]
        }
        if not linted["ok"]:
            return Measurement(texts, lint, [], {})
        survivors = [
            f"A mutant of {mutant['id']} survives if we {change}: {mutant['remedy']}"
            for mutant in ledger("eval", "mutate", self.source)["survived"]
            for change in mutant["changes"]
            if mutant["operator"] not in _CHOICES
        ]
        if "rules.yaml" in texts:
            caught = {name: self._rule_findings(name) for name in caught}
        return Measurement(texts, lint, survivors, caught)

    def _rule_findings(self, name: str) -> list[Any]:
        result = ledger("audit" if name.endswith(_STEPS) else "check", *self._arguments(name))
        return [finding for finding in result["findings"] if finding["level"] != "evidence"]

    def unchecked_alone(self) -> list[str]:
        """The rules that ran only because an example has an original."""
        if not files_in(self.folder / "original"):
            return []
        texts = (path for name, path in self.examples.items() if not name.endswith(_STEPS))
        return list(ledger("check", *texts, "--source", self.source)["unchecked"])

    def _arguments(self, name: str) -> list[str | Path]:
        original = self.folder / "original" / name.split("/", 1 + name.startswith("bad/"))[-1]
        options = [f"--original={original}"] * (original.is_file() and not name.endswith(_STEPS))
        return [self.folder / name, "--source", self.source, *options]

    def ask(self, model: str | None) -> Iterator[str]:
        """What a model makes of the changed skill, and of the examples by the cards."""
        plan, run = self.folder / "plan.yaml", self.folder / "run" / "answers"
        compare = "eval", "compare", plan, "--exploratory", "--source", self.source, "--run", run
        if not model:
            calls = ledger(*compare, "--model", "folder", "--dry-run")["calls"]
            yield f"The comparison was not run, nor any card. Its plan is sound: {calls} calls."
            return
        texts = [name for name in self.examples if not name.endswith(_STEPS)]
        judged = [name for name in texts if owner_of(name) == "reviewer"]
        reviews = {
            name: ledger("review", *self._arguments(name), "--model", model, "--run", run)
            for name in (judged and judged + [name for name in texts if not owner_of(name)])
        }
        result = ledger(*compare, "--model", model)
        awaited = (
            files["path"] for each in (result, *reviews.values()) for files in each["awaited"]
        )
        if prompts := "\n".join(awaited):
            raise Stop(f"give each prompt to a fresh agent, then repeat this command:\n{prompts}")
        if result["errors"]:
            raise Stop(f"the comparison has no verdict: {result['errors'][0]}")
        for name, review in reviews.items():
            yield f"{name} under review {outcome(review['findings'])}."
        doubts = "".join(f" {warning['message']}" for warning in result["warnings"])
        yield f"The comparison says {result['verdict']}: {result['reason']}.{doubts}"


def owner_of(name: str) -> str | None:
    """Who should catch an example. Nobody should catch a good one."""
    return name.split("/")[1] if name.startswith("bad/") else None


def is_settled(name: str, findings: list[Any]) -> bool:
    """Whether the rules do with an example what its folder says."""
    if owner := owner_of(name):
        return any(finding["level"] in _OWNERS[owner] for finding in findings)
    return not findings


def before(case: Case) -> int:
    """Record the source as it stands, if it fails on an example."""
    now = case.measure()
    if not now.caught:
        raise Stop(f"the source has errors already; mend them first: ledger lint {case.source}")
    for name, findings in now.caught.items():
        print(f"{name} {outcome(findings)}.")
    if all(starmap(is_settled, now.caught.items())):
        print("No example fails. Find one that does; or, if the rules were never run, offer hooks.")
        return 1
    case.record.parent.mkdir(exist_ok=True)
    write(case.record.with_name(".gitignore"), "*\n")
    write(case.record, json.dumps(asdict(now)))
    print("Recorded. Next: change the source.")
    return 0


def after(case: Case, model: str | None) -> int:
    """Write the page of evidence, and hold it to the gate."""
    if not case.record.is_file():
        raise Stop("nothing was recorded: run `prove.py before` first, on the unchanged source")
    try:
        then = Measurement(**json.loads(read(case.record)))
    except (TypeError, ValueError):
        raise Stop(f"{case.record.as_posix()} is damaged: run `prove.py before` again") from None
    now = case.measure()
    if now.texts == then.texts:
        raise Stop(f"{case.source.as_posix()} has not changed since `prove.py before`: edit it now")
    facts = list(results(case, then, now))
    page = case.record.with_name("evidence.md")
    write(page, evidence(case, facts, then, now))
    # No model is paid to try a change that already fails.
    if gate(page).returncode == 0:
        facts += case.ask(model)
        write(page, evidence(case, facts, then, now))
    verdict = gate(page)
    print(*facts, "", verdict.stdout + verdict.stderr + f"Evidence: {page.as_posix()}", sep="\n")
    return verdict.returncode


def results(case: Case, then: Measurement, now: Measurement) -> Iterator[str]:
    """The facts that the gate's rules read. What was wrong before is not this change's fault."""
    lint = [f"Lint finds at {at} {what}" for what, at in now.lint.items() if what not in then.lint]
    yield from lint or ["Lint has nothing new."]
    if not now.caught:
        return
    yield from [s for s in now.survivors if s not in then.survivors] or ["No new mutant survives."]
    catching = {finding["id"] for findings in now.caught.values() for finding in findings}
    for rule in sorted(catching.intersection(case.unchecked_alone())):
        yield f"Without an original, {rule} does not run."
    has_new_card = now.texts.get("voice.md") != then.texts.get("voice.md")
    for name, findings in now.caught.items():
        fact = outcome(findings)
        if owner_of(name) == "reviewer" and has_new_card and not findings:
            fact = "is left to a card"
        elif owner_of(name) and findings and not is_settled(name, findings):
            fact += ", which is the wrong level"
        was_settled = name in then.caught and is_settled(name, then.caught[name])
        yield f"{name} {fact}{', as before' * was_settled}."


def outcome(findings: list[Any]) -> str:
    """Who caught what, so that a catch for the wrong reason can be seen."""
    catches = (f"{f['id']} ({f['level']}: {f['text'][:_LONGEST_QUOTE]!r})" for f in findings)
    return f"is caught by {', '.join(dict.fromkeys(catches))}" if findings else "gets through"


def evidence(case: Case, facts: list[str], then: Measurement, now: Measurement) -> str:
    """The page that the gate checks and the reviewer attacks."""
    files = [case.folder / "complaint.md", *case.examples.values(), case.folder / "plan.yaml"]
    files += files_in(case.folder / "original").values()
    diff = (
        line
        for name in sorted({*then.texts, *now.texts})
        for old, new in [(then.texts.get(name, ""), now.texts.get(name, ""))]
        for line in unified_diff(old.splitlines(), new.splitlines(), name, name, n=12, lineterm="")
    )
    parts = [
        f"# Evidence for {case.folder.resolve().name}",
        *(f"## {p.relative_to(case.folder).as_posix()}\n\n{fenced(read(p))}" for p in files),
        f"## The change to the source\n\n{fenced(*diff)}",
        "## Results\n\n" + "\n".join(f"- {' '.join(fact.split())}" for fact in facts),
    ]
    return "\n\n".join(parts) + "\n"


def fenced(*lines: str) -> str:
    """Text in a code block that it cannot close."""
    text = "\n".join(lines).rstrip()
    fence = "`" * max(3, *(len(run) + 1 for run in re.findall("`*", text)))
    return f"{fence}\n{text}\n{fence}"


def ledger(*arguments: str | Path) -> Any:
    """The JSON that a command prints."""
    if not (program := shutil.which("judgment-ledger") or shutil.which("ledger")):
        raise Stop("there is no `ledger` on the path; install judgment-ledger")
    done = run(program, *arguments, "--format", "json")
    try:
        result = json.loads(done.stdout)
    except ValueError:
        raise Stop(done.stderr.strip().removeprefix("error: ")) from None
    if result.get("refusals") and not result.get("awaited"):
        raise Stop(result["refusals"][0])
    return result


def gate(page: Path) -> subprocess.CompletedProcess[str]:
    return run(sys.executable, GATE, "check", page)


def run(*command: str | Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=False)


def files_in(folder: Path) -> dict[str, Path]:
    """A folder's files by their path from it, without what tools leave there."""
    found = {path.relative_to(folder).as_posix(): path for path in sorted(folder.rglob("*"))}
    litter = re.compile(r"(?:^|/)(?:\.DS_Store|\.git|\.schemas|__pycache__)(?:/|$)")
    return {name: p for name, p in found.items() if p.is_file() and not litter.search(name)}


def read(path: Path) -> str:
    return path.read_text(encoding="utf-8-sig", errors="replace")


def write(path: Path, text: str) -> None:
    draft = path.with_name(f"{path.name}.new")
    draft.write_text(text, encoding="utf-8")
    draft.replace(path)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("step", choices=["before", "after"])
    parser.add_argument("case", type=Path, help="the folder with complaint.md, bad/ and good/")
    parser.add_argument("--source", type=Path, default=Path("source"))
    parser.add_argument(
        "--model", metavar="SPEC", help="the model that is paid to try the skill and the cards"
    )
    given = parser.parse_args()
    case = Case(given.case, given.source)
    try:
        return before(case) if given.step == "before" else after(case, given.model)
    except (Stop, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2


if __name__ == "__main__":
    sys.exit(main())
