"""Putting packages where a host will load them: staged, verified, and only then swapped in."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from ledger.engine.base.findings import Finding, Verdict
from ledger.engine.package.assertions.harness import Verification
from ledger.model.family import Layout, Target
from ledger.workspace.build import Build, require_apart, summarise
from ledger.workspace.installing.verify import verify
from ledger.workspace.output.attributes import update_attributes
from ledger.workspace.output.update import ChangeKind, Output, Update, write_output
from ledger.workspace.project import examine


class SkillFolders(NamedTuple):
    """Where a host looks for skills: from a project's root, and from the user's home."""

    project: str
    user: str


SKILL_FOLDERS = {
    "claude-code": SkillFolders(".claude/skills", ".claude/skills"),
    "codex": SkillFolders(".agents/skills", ".agents/skills"),
    "gemini": SkillFolders(".gemini/skills", ".gemini/skills"),
    "copilot": SkillFolders(".github/skills", ".copilot/skills"),
    "cursor": SkillFolders(".cursor/skills", ".cursor/skills"),
    "opencode": SkillFolders(".opencode/skills", ".config/opencode/skills"),
}


@dataclass(frozen=True)
class Install:
    build: Build
    verification: Verification

    @property
    def exit_code(self) -> int:
        return max(self.build.exit_code, self.verification.exit_code)

    def to_json(self) -> dict[str, Any]:
        return {**self.build.to_json(), **self.verification.to_json(), "ok": not self.exit_code}


def install(
    source: Path,
    folder: Path,
    *,
    force: bool = False,
    rules: Sequence[Path] = (),
    layout: Layout | None = None,
    target: Target | None = None,
) -> Install:
    project = examine(source, layout=layout, target=target, with_engine=True, rules=rules)
    if project.family is None or not project.verdict.ok:
        return Install(Build(project.verdict), Verification(()))
    require_apart(folder, project.root)
    output = Output(project.family.name, {p.name: p.files for p in project.packages})
    changes, verification = put_in_place(output, folder, force=force)
    summaries = tuple(map(summarise, project.packages))
    verdict = project.verdict
    if (plugin := project.family.plugin) and project.family.target == "plugin":
        message = "`install` puts only skills in place, and nothing of plugin/"
        help = "run `ledger build`, and add its output to the host as a plugin"
        left = Finding(plugin.span, message, help, level="warning", id="unshipped-file")
        verdict = Verdict.of([*verdict.findings, left])
    return Install(Build(verdict, folder, summaries, changes), verification)


def put_in_place(
    output: Output, folder: Path, *, force: bool
) -> tuple[Mapping[str, ChangeKind], Verification]:
    """Verify some packages, and only if they pass, write them."""
    Update.plan(folder, output).require_safe(force=force)

    # Away from the host's folder, so that no interruption leaves it an unproved package to load.
    with TemporaryDirectory() as stage:
        write_output(Path(stage), output)
        verification = verify(Path(stage), ledger_path="")
    changes = write_output(folder, output, force=force).changes if verification.ok else {}
    return changes, verification


def uninstall(family: str, folder: Path, *, force: bool = False) -> list[str]:
    """Remove what the family wrote, and return the packages that it was in."""
    if not folder.exists():
        return []
    nothing = Output(family)
    update = write_output(folder, nothing, force=force)
    update_attributes(folder, nothing, generated=False)
    return sorted(update.recorded.packages)
