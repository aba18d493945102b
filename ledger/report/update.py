"""What `ledger adopt --update` did or would do, as text and as JSON."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from ledger.engine.base.spans import SourceText
from ledger.engine.base.terminal import counted
from ledger.importers.update import UpdateOutcome
from ledger.importers.update.carrying import Carried
from ledger.model.files import File
from ledger.report.patch import render_patch

_MOST_PATCH_LINES = 40


def update_json(outcome: UpdateOutcome) -> dict[str, object]:
    plan, folder = outcome.plan, outcome.folder
    return {
        "format": 1,
        "ok": not plan.left,
        "source": plan.source.root,
        "dry_run": outcome.dry_run,
        "carried": [
            {
                "path": (folder / each.edit.path).as_posix(),
                "into": [plan.source.path_of(name) for name in each.changes],
                "also_changes": _others(each, outcome),
                "detached": list(each.detached),
            }
            for each in plan.carried
        ],
        "left": [
            {
                "path": (path := (folder / edit.path).as_posix()),
                "reason": reason,
                "diff": _patch(path, edit.built, edit.found),
            }
            for edit, reason in plan.left.items()
        ],
        "new_skills": sorted(outcome.new.skills),
        "deleted_skills": sorted(package.name for package in outcome.deleted.values()),
        "removed_roles": sorted(outcome.dropped),
        "findings": [finding.to_json() for finding in plan.findings],
        "left_out": outcome.new.left_out,
    }


def update_lines(outcome: UpdateOutcome) -> Iterator[str]:
    plan, folder = outcome.plan, outcome.folder
    for each in plan.carried:
        yield from _carried(each, outcome)
    for role, at in outcome.new.folders.items():
        yield f"new      {(folder / at).as_posix()} -> {plan.source.path_of(f'roles/{role}')}"
    for at, package in outcome.deleted.items():
        role = plan.source.path_of(f"roles/{package.role.id}")
        if package.role.id in outcome.dropped:
            yield f"deleted  {(folder / at).as_posix()}, and with it {role}"
        else:
            yield f"deleted  {(folder / at).as_posix()}, but {role} stays"
            yield "         --prune removes a role that has no skill left; a build brings it back"
    for edit, reason in plan.left.items():
        path = (folder / edit.path).as_posix()
        yield f"left     {path}: {reason}"
        yield from _shown(_patch(path, edit.built, edit.found))
    for finding in plan.findings:
        yield f"warning  {finding.span}: {finding.message} ({finding.id})"
    yield from _summary(outcome)


def _carried(each: Carried, outcome: UpdateOutcome) -> Iterator[str]:
    source, edit = outcome.plan.source, each.edit
    verb = "removed" if not edit.wanted else "edited" if edit.built else "added"
    into = ", ".join(map(source.path_of, each.changes)) or "the source has it already"
    yield f"{verb:9}{(outcome.folder / edit.path).as_posix()} -> {into}"
    if each.detached:
        yield f"         no longer includes {', '.join(each.detached)}"
    if others := _others(each, outcome):
        yield f"         also changes {counted(len(others), 'skill')}: {', '.join(others)}"
    if outcome.dry_run and edit.built and edit.wanted:
        yield from _shown(_patch(edit.path, edit.built, edit.wanted))


def _summary(outcome: UpdateOutcome) -> Iterator[str]:
    plan, changes = outcome.plan, len(outcome.source_changes)
    if changes:
        done = "Would change" if outcome.dry_run else "Changed"
        yield f"{done} {counted(changes, 'file')} in {plan.source.root}."
    else:
        yield f"Nothing to change in {plan.source.root}."
    if plan.left:
        yield f"Left {counted(len(plan.left), 'edited file')} untouched. For each, do one of these:"
        yield "  undo or mend the part at fault, and run this again;"
        yield "  run this with --detach, if the edit is to a shared block and meant for one skill;"
        yield "  make the change in the source. `ledger build --force` then discards the edits."


def _others(each: Carried, outcome: UpdateOutcome) -> list[str]:
    reached = outcome.plan.reached_by(each.changes)
    return sorted(package.name for package in reached if package is not each.edit.package)


def _patch(path: str, old: File | None, new: File | None) -> str:
    """The patch from one file to another. Empty where either is not text."""
    with suppress(UnicodeDecodeError):
        texts = (file.data.decode().replace("\r\n", "\n") if file else "" for file in (old, new))
        return render_patch(*(SourceText(path, text) for text in texts))
    return ""


def _shown(patch: str) -> Iterable[str]:
    """A patch's changed lines, under the numbers of their hunks."""
    lines = [line for line in patch.split("\n")[2:] if line[:1] not in " "]
    if (more := len(lines) - _MOST_PATCH_LINES) > 0:
        lines[_MOST_PATCH_LINES:] = [f"and {counted(more, 'more line')}"]
    return (f"         {line}" for line in lines)
