"""A comparison plan with everything that it names read from disk, before any model is asked."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ledger.engine.base.errors import UsageError
from ledger.engine.base.files import read_text
from ledger.evals.comparison.arms import Arm, git_arm, read_arm, tier_arms, unattended_arm
from ledger.evals.comparison.cases import Case, read_evals
from ledger.evals.comparison.expectations import Expectation, ExpectationReader
from ledger.evals.comparison.folders import Files, gather, inner_path, staged_name
from ledger.evals.plans import PlanFile
from ledger.evals.revisions import PREFIX
from ledger.model.files import File

MOST_ARMS = 6
_OVERALL = {"overall": "How well does it do what was asked?"}


@dataclass(frozen=True)
class ComparisonPlan:
    file: PlanFile
    arms: tuple[Arm, ...]
    cases: tuple[Case, ...]
    repeats: int
    margin: float
    seed: int
    #: The most calls that one command may make.
    budget: int | None
    #: The panel's personas by seat. Empty without a panel.
    seats: Mapping[str, str]
    rubrics: Mapping[str, str]
    #: Run without registration, so that its verdict is not logged.
    exploratory: bool = False

    def blinded(self, text: str, case: Case) -> str:
        """An output without the names that give its arm away. The task's own words give none."""
        skills = {arm.skill for arm in self.arms}
        names = {arm.name for arm in self.arms} | (skills if len(skills) > 1 else set())
        for name in sorted(filter(None, names), key=lambda name: (-len(name), name)):
            word = re.compile(rf"(?<![A-Za-z0-9]){re.escape(name)}(?![A-Za-z0-9])", re.IGNORECASE)
            if len(name) > 1 and not word.search(case.task):
                text = word.sub("[name]", text)
        return text


def read_comparison(
    file: PlanFile, run: Path | None, *, exploratory: bool = False
) -> ComparisonPlan:
    reader, data = _Reader(file, run), file.data
    panel = data.get("panel", {})
    arms, cases = reader.arms(), reader.cases()
    with reader.at("cases"):
        _require_originals(arms, cases)
    return ComparisonPlan(
        file,
        arms,
        cases,
        repeats=data.get("repeats", 3),
        margin=data.get("margin", 0.1),
        seed=data.get("seed", 0),
        budget=data.get("budget"),
        seats=panel.get("seats", {}),
        rubrics=panel.get("rubrics", _OVERALL),
        exploratory=exploratory,
    )


class _Reader:
    def __init__(self, plan: PlanFile, run: Path | None) -> None:
        self.plan, self.data, self.root = plan, plan.data, plan.path.parent
        self.expectations = ExpectationReader(self.root)
        # These may lie inside a skill's folder, and are no part of the skill.
        self.withheld = {path.resolve() for path in (plan.path, plan.log, run) if path}

    @contextmanager
    def at(self, *path: str | int) -> Iterator[None]:
        """Give any `UsageError` the position of this part of the plan."""
        try:
            yield
        except UsageError as error:
            raise UsageError(f"{self.plan.place.at(*path).span}: {error}", error.help) from None

    def arms(self) -> tuple[Arm, ...]:
        arms = []
        for name, given in self.data.get("arms", {}).items():
            with self.at("arms", name):
                arms.append(self.arm(name, given))
        if "tiers" in self.data:
            with self.at("tiers"):
                arms += self.tiers(self.data["tiers"])
        elif self.data.get("unattended"):
            with self.at("unattended"):
                raise UsageError("`unattended` is about `tiers`", "name a role in `tiers`")
        with self.at("arms"):
            if not 2 <= len(arms) <= MOST_ARMS:
                message = f"a comparison needs 2 to {MOST_ARMS} arms, and this has {len(arms)}"
                raise UsageError(message, "name skill folders in `arms`, or a role in `tiers`")
            _require_distinct("arm", [arm.name for arm in arms])
        return tuple(arms)

    def arm(self, name: str, given: str | Mapping[str, str] | None) -> Arm:
        if isinstance(given, Mapping):
            return unattended_arm(name, self.plan.source, given["role"], given.get("tier"))
        if given and given.startswith(PREFIX):
            return git_arm(name, given, self.root, self.withheld)
        return Arm(name) if given is None else read_arm(name, self.root / given, self.withheld)

    def tiers(self, role: str) -> list[Arm]:
        arms = tier_arms(self.plan.source, role)
        if self.data.get("unattended"):
            return [unattended_arm(arm.name, self.plan.source, role, arm.name) for arm in arms]
        return arms

    def cases(self) -> tuple[Case, ...]:
        cases = [self.case(data, "cases", n) for n, data in enumerate(self.data.get("cases", ()))]
        with self.at("evals"):
            imported = read_evals(self.root / self.data["evals"]) if "evals" in self.data else []
        guardrails = self.data.get("guardrails", ())
        with self.at("guardrails"):
            if unknown := sorted({*guardrails} - {case.id for case in imported}):
                raise UsageError(f"`evals` has no case `{unknown[0]}`")
        cases += [replace(case, guardrail=case.id in guardrails) for case in imported]
        shared = self.shared()
        cases = [
            replace(
                case,
                files={**shared.files, **case.files},
                expectations=(*shared.expectations, *case.expectations),
                output=case.output or shared.output,
            )
            for case in cases
        ]
        with self.at("cases"):
            _require_gradable(cases, has_panel="panel" in self.data)
        return tuple(cases)

    def shared(self) -> Case:
        """What the plan adds to every case."""
        files = self.files(self.data.get("setup", ()), "setup")
        return Case("", "", False, self.expect(self.data), files, None, self.output(self.data))

    def case(self, data: Mapping[str, Any], *path: str | int) -> Case:
        files, original = self.files(data.get("files", ()), *path, "files"), None
        if "original" in data:
            with self.at(*path, "original"):
                original = read_text(self.root / data["original"])
                if all(file.path != original.path for file in files.values()):
                    files = {**files, **gather(Path(original.path), staged_name(data["original"]))}
        guardrail = data.get("kind") == "guardrail"
        expect, output = self.expect(data, *path), self.output(data, *path)
        return Case(data["id"], data["prompt"], guardrail, expect, files, original, output)

    def files(self, given: Mapping[str, str] | Sequence[str], *path: str | int) -> Files:
        named = (
            given.items() if isinstance(given, Mapping) else ((staged_name(p), p) for p in given)
        )
        files: dict[str, File] = {}
        for index, (name, origin) in enumerate(named):
            with self.at(*path, name if isinstance(given, Mapping) else index):
                found = gather(self.root / origin, name, without=self.withheld)
                _require_distinct("file", [*files, *found])
            files |= found
        return files

    def output(self, data: Mapping[str, Any], *path: str | int) -> str | None:
        with self.at(*path, "output"):
            return inner_path(data["output"]) if "output" in data else None

    def expect(self, data: Mapping[str, Any], *path: str | int) -> tuple[Expectation, ...]:
        found: list[Expectation] = []
        for index, item in enumerate(data.get("expect", ())):
            with self.at(*path, "expect", index):
                found += self.expectations.read(item)
        return tuple(found)


def _require_gradable(cases: Sequence[Case], *, has_panel: bool) -> None:
    if not cases:
        raise UsageError("the plan has no cases", "add `cases`, or name an evals.json in `evals`")
    _require_distinct("case", [case.id for case in cases])
    for case in cases:
        if not case.expectations and not has_panel:
            raise UsageError(f"nothing grades the case `{case.id}`", "give it an `expect` list")


def _require_originals(arms: Sequence[Arm], cases: Sequence[Case]) -> None:
    roles = (arm.writer.assignment.role for arm in arms if arm.writer)
    if any(role and role.mode == "write" for role in roles):
        for case in cases:
            if not case.original:
                raise UsageError(f"the case `{case.id}` has nothing to rewrite", "give `original`")


def _require_distinct(noun: str, names: Sequence[str]) -> None:
    seen = set()
    for name in names:
        if name in seen:
            raise UsageError(f"more than one {noun} is named `{name}`", "rename one of them")
        seen.add(name)
