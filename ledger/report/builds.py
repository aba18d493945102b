"""What `build` and `install` made."""

from collections.abc import Mapping, Sequence

from ledger.engine.base.terminal import counted, printable
from ledger.report.tables import render_table
from ledger.workspace.build import PackageSummary
from ledger.workspace.output import ChangeKind

_MOST_CHANGES = 20
_STALE: dict[ChangeKind, str] = {"added": "missing", "changed": "differs", "removed": "left over"}


def render_packages(packages: Sequence[PackageSummary]) -> str:
    rows = [
        (p.name, p.tier or "", _review(p.passes), f"{p.characters:,}", "home" if p.home else "")
        for p in packages
    ]
    return render_table(
        ("Package", "Tier", "Review", "SKILL.md characters", ""), rows, align="<<<>"
    )


def render_stale(changes: Mapping[str, ChangeKind]) -> str:
    lines = [f"{_STALE[change]:>9}  {printable(name)}" for name, change in changes.items()]
    if len(lines) > _MOST_CHANGES:
        lines[_MOST_CHANGES:] = [f"and {counted(len(lines) - _MOST_CHANGES, 'more file')}"]
    return "\n".join(lines)


def _review(passes: int | None) -> str:
    if passes is None:
        return "plain skill"
    return {0: "no review", 1: "1 pass"}.get(passes, f"up to {passes} passes")
