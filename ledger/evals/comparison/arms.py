"""The versions under comparison: a skill each, or none."""

import json
import os
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from ledger.compiler import compile_family
from ledger.diagnostics import listed
from ledger.engine.base.contract import IDENTITY
from ledger.engine.base.errors import Refusal, UsageError
from ledger.engine.base.files import SKILL_FILE, read_text
from ledger.evals.comparison.folders import Files, gather, hash_of, text_of
from ledger.evals.revisions import checked_out
from ledger.loader.frontmatter import read_frontmatter
from ledger.model.package import Package
from ledger.reviewing.assignment import Assignment, writer_of
from ledger.workspace.contract import broken_source, open_family, source_rules

# A skill's own evals hold the expectations, which its writer must not see.
_EVALS = "evals"
_NAME_LINE = re.compile(r"^name:.*\n", re.MULTILINE)


class Writer(NamedTuple):
    assignment: Assignment
    #: What `{scripts}` stands for in its rules.
    scripts: Path


@dataclass(frozen=True, eq=False)
class Arm:
    """One version under comparison: a skill's files, or none."""

    name: str
    #: The skill's name, which its folder takes. The arm's own name must not reach a model.
    skill: str | None = None
    files: Files = field(default_factory=dict)
    #: The home of a thin shell, by path from the folder that holds both.
    beside: Files = field(default_factory=dict)
    #: Set if we take the skill's steps for the model, as `ledger rewrite` does.
    writer: Writer | None = None
    #: Of an arm from git.
    commit: str | None = None

    @cached_property
    def text(self) -> str:
        return (text_of(self.files[SKILL_FILE]) or "") if self.skill else ""

    @cached_property
    def staged(self) -> Files:
        own = {f"{self.skill}/{name}": file for name, file in self.files.items()}
        return {f"skills/{name}": file for name, file in {**own, **self.beside}.items()}

    @cached_property
    def hash(self) -> str:
        return hash_of(self.staged)


@dataclass(frozen=True)
class ArmDifference:
    """One place where two skills differ."""

    file: str
    line: int
    #: The lines of both sides.
    text: str


def read_arm(name: str, folder: Path, withheld: Collection[Path]) -> Arm:
    """The skill in a folder. A role's folder in a source is compiled."""
    folder = folder.parent if folder.name == SKILL_FILE else folder
    if not (folder / SKILL_FILE).is_file():
        if folder.parent.name == "roles" and (folder.parent.parent / "family.yaml").is_file():
            return replace(_usual_tier(folder.parent.parent, folder.name), name=name)
        hint = "name a skill folder by its path from the plan, or null for no skill"
        raise UsageError(f"{folder.as_posix()} holds no {SKILL_FILE}", hint)
    fields = read_frontmatter(read_text(folder / SKILL_FILE)).fields or {}
    named = fields["name"].text if "name" in fields else ""
    skill = named if re.fullmatch(r"[\w-]{1,64}", named) else "skill"
    files = gather(folder, ".", without={*withheld, (folder / _EVALS).resolve()})
    home = _home_of(files)
    return Arm(name, skill, files, gather(_find(home, folder), home) if home else {})


def git_arm(name: str, spec: str, base: Path, withheld: Collection[Path]) -> Arm:
    """The skill that `git:REF:PATH` names."""
    with checked_out(spec, base) as revision:
        arm = read_arm(name, revision.folder, {*map(revision.copy_of, withheld)})
        return replace(arm, commit=revision.commit)


def _usual_tier(source: Path, role: str) -> Arm:
    """A role at its cheapest tier with a review, or else at its cheapest."""
    reviewed = {tier.id for tier in open_family(source).tiers if tier.spec.passes}
    return min(tier_arms(source, role), key=lambda arm: arm.name not in reviewed)


def tier_arms(source: Path, role: str) -> list[Arm]:
    family = open_family(source)
    compiled, faults = compile_family(family)
    packages = {package.name: package for package in compiled}

    def arm(package: Package) -> Arm:
        files = {n: f for n, f in package.files.items() if n.split("/")[0] != _EVALS}
        home = _home_of(files)
        beside = {f"{home}/{n}": file for n, file in packages[home].files.items()} if home else {}
        return Arm(package.tier.id, package.name, files, beside)

    if arms := [arm(package) for package in packages.values() if package.role.id == role]:
        return arms
    if faults:
        raise broken_source(faults[0])
    roles = listed(role.id for role in family.roles)
    raise UsageError(f"{source.as_posix()} has no role `{role}`", f"it has {roles}")


def unattended_arm(name: str, source: Path, role: str, tier: str | None) -> Arm:
    """A tier of a role that writes. The default is the cheapest with a review."""
    assignment = writer_of(open_family(source), role, tier)
    arm = next(arm for arm in tier_arms(source, role) if arm.name == assignment.tier.name)
    return replace(arm, name=name, writer=Writer(assignment, source_rules(source).scripts))


def diff_arms(old: Arm, new: Arm) -> list[ArmDifference]:
    if not (old.skill and new.skill):
        whole = "\n".join(text_of(file) or "" for file in {**old.files, **new.files}.values())
        return [ArmDifference(SKILL_FILE, 1, whole)] if old.skill or new.skill else []
    names = sorted({*old.files, *new.files} - {IDENTITY})
    return [each for name in names for each in _differences_in(name, old, new)]


def _differences_in(name: str, old: Arm, new: Arm) -> Iterator[ArmDifference]:
    before, after = _lines(old, name), _lines(new, name)
    if before != after:
        for tag, start, end, at, to in SequenceMatcher(None, before, after).get_opcodes():
            if tag != "equal" and (text := "\n".join(before[start:end] + after[at:to])).strip():
                yield ArmDifference(name, at + 1, text)


def _lines(arm: Arm, name: str) -> list[str]:
    if name not in arm.files:
        return []
    text = text_of(arm.files[name])
    if name == SKILL_FILE:
        # Two versions that stand side by side need two names, and that is no change.
        text = _NAME_LINE.sub("name:\n", arm.text, count=1)
    return [hash_of({name: arm.files[name]})] if text is None else text.splitlines()


def _home_of(files: Files) -> str | None:
    """The name of the home, if these are the files of a thin shell."""
    try:
        identity = json.loads(files[IDENTITY].data)
        return None if identity["home"] == identity["name"] else str(identity["home"])
    except (KeyError, TypeError, ValueError):
        return None


def _find(home: str, shell: Path) -> Path:
    searched = filter(None, os.environ.get("LEDGER_PATH", "").split(os.pathsep))
    for folder in (shell.parent, shell.resolve().parent, *map(Path, searched)):
        if (folder / home).is_dir():
            return folder / home
    message = f"{shell.as_posix()} needs the skill `{home}`, which is not beside it"
    raise Refusal(message, "build or install the whole family there")
