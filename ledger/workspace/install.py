"""Putting a family where a host will load it: stage, verify, then swap."""

from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from ledger.engine.package.assertions.harness import Verification
from ledger.model.family import Layout, Target
from ledger.workspace.build import Build, require_apart, summarise
from ledger.workspace.output import Output, Update, write_output
from ledger.workspace.project import examine
from ledger.workspace.verify import verify


class Host(NamedTuple):
    """Where a host looks for skills: from a project's root, and from the user's home."""

    project: str
    user: str


HOSTS = {
    "claude-code": Host(".claude/skills", ".claude/skills"),
    "codex": Host(".agents/skills", ".agents/skills"),
    "gemini": Host(".gemini/skills", ".gemini/skills"),
    "copilot": Host(".github/skills", ".copilot/skills"),
    "cursor": Host(".cursor/skills", ".cursor/skills"),
    "opencode": Host(".opencode/skills", ".config/opencode/skills"),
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
    layout: Layout | None = None,
    target: Target | None = None,
) -> Install:
    project = examine(source, layout=layout, target=target, with_engine=True)
    if project.family is None or not project.verdict.ok:
        return Install(Build(project.verdict), Verification(()))
    require_apart(folder, project.root)
    output = Output(project.family.name, {p.name: p.files for p in project.packages})
    Update.plan(folder, output).require_safe(force=force)

    # Away from the host's folder, so that no interruption leaves it an unproved package to load.
    with TemporaryDirectory() as stage:
        write_output(Path(stage), output)
        verification = verify(Path(stage), ledger_path="")
    summaries = tuple(map(summarise, project.packages))
    changes = write_output(folder, output, force=force).changes if verification.ok else {}
    return Install(Build(project.verdict, folder, summaries, changes), verification)


def uninstall(family: str, folder: Path, *, force: bool = False) -> list[str]:
    """Remove what the family wrote, and return the packages that it was in."""
    if not folder.exists():
        return []
    return sorted(write_output(folder, Output(family), force=force).recorded.packages)
