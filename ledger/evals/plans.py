"""Plans: registered before they run, and held to what was registered."""

import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from shlex import quote
from typing import Any

from ledger.diagnostics import did_you_mean, listed, nearest
from ledger.engine.base.errors import Refusal, UsageError
from ledger.engine.base.files import append_lines, read_text, sha256
from ledger.engine.base.findings import Finding
from ledger.engine.base.locking import locked
from ledger.engine.base.spans import LINE_BREAK, SourceText
from ledger.engine.base.terminal import counted
from ledger.loader.yaml import load_yaml
from ledger.model.decisions import Decision, LoggedVerdict, Registration, digest, spelled
from ledger.model.places import Place
from ledger.workspace.decisions import append, log_path, trusted_entries
from ledger.workspace.log_copies import lines_of, lost_since_commit, lost_since_run

#: The command that runs each kind of plan.
_COMMANDS = {"calibration": "calibrate", "comparison": "compare"}


@dataclass(frozen=True)
class PlanFile:
    """A plan as it is written and registered. Each kind reads its own record from `data`."""

    path: Path
    #: As its kind's schema accepted it.
    data: Mapping[str, Any]
    place: Place
    #: Of its text, without a BOM and with LF for every line ending.
    hash: str
    log: Path
    #: What `--source` was.
    source: Path

    @property
    def kind(self) -> str:
        return str(self.data["kind"]).lower()

    @property
    def name(self) -> str:
        """Its path from the log, which is the same in every checkout."""
        return Path(os.path.relpath(self.path.resolve(), self.log.parent.resolve())).as_posix()

    @property
    def terms(self) -> dict[str, Any]:
        """What it says, flat and short enough for the log to show what a later plan changes."""
        return dict(_flattened(self.data))

    @property
    def changes(self) -> list[str]:
        """How it differs from the plan that was registered before it."""
        return plan_changes(trusted_entries(self.log))[self.hash]


def read_plan(path: Path, source: Path, kind: str | None = None) -> PlanFile:
    """The plan in a file. Raises `UsageError`, with every fault, unless it is one of that kind."""
    text = read_text(path)
    found = _kind_of(text)
    if kind not in (None, found):
        hint = f"run it with `ledger eval {_COMMANDS[found]}`"
        raise UsageError(f"{text.path} is a {found} plan", hint)
    data, place, findings = load_yaml(text, found)
    if findings or place is None:
        raise _faulty_plan(findings)
    plain = LINE_BREAK.sub("\n", text.text)
    return PlanFile(
        path, data, place, sha256(plain.encode()), log_path(source, path.parent), source
    )


def _faulty_plan(findings: Sequence[Finding]) -> UsageError:
    lines = (f"{f.span}: {f.message}" + (f"; {f.help}" if f.help else "") for f in findings)
    return UsageError("\n".join(lines))


def register(plan: PlanFile) -> bool:
    """Log the plan, and return whether it is new there."""
    with locked(plan.log):
        is_new = not _is_registered(plan, _whole_log(plan))
        if is_new:
            append(plan.log, "registered", {**_identity(plan), "terms": plan.terms})
    return is_new


def require_registered(plan: PlanFile) -> list[LoggedVerdict]:
    """The verdicts reached under the plan. Raises `Refusal` unless it is registered as it stands.

    A plan that was registered again with only its comments or name changed keeps its verdicts.
    """
    entries = _whole_log(plan)
    if not _is_registered(plan, entries):
        path, source = plan.path.as_posix(), plan.source.as_posix()
        option = "" if source == "source" else f" --source {quote(source)}"
        command = f"`ledger eval register {quote(path)}{option}`"
        look = ". For a quick look, add --exploratory" if plan.kind == "comparison" else ""
        if any(entry.plan == plan.name for entry in entries):
            hint = f"undo the change, or run {command}; the log will show both plans{look}"
            raise Refusal(f"{path} has changed since it was registered", hint)
        raise Refusal(f"{path} is not registered in {plan.log.as_posix()}", f"run {command}{look}")
    terms = plan.terms
    same = {e.plan_hash for e in entries if isinstance(e, Registration) and e.terms == terms}
    return [e for e in entries if isinstance(e, LoggedVerdict) and e.plan_hash in same]


def restore_lost_lines(plan: PlanFile, run: Path) -> int:
    """Put back the lines that a run folder shows the log to have lost, and count them."""
    with locked(plan.log):
        if lost := lost_since_run(run, plan.hash, trusted_entries(plan.log)):
            append_lines(plan.log, lines_of(lost))
    return len(lost)


def log_verdict(plan: PlanFile, model: str, verdict: str, details: Mapping[str, Any]) -> None:
    """Append a verdict, unless the log holds this very one: a finished run may be shown again."""
    fields = {**_identity(plan), "model": model, "verdict": verdict, **details}
    with locked(plan.log):
        logged = (
            {key: entry.stored.get(key) for key in fields} for entry in require_registered(plan)
        )
        if digest(fields) not in map(digest, logged):
            append(plan.log, "verdict", fields)


def plan_changes(entries: Sequence[Decision]) -> dict[str, list[str]]:
    """By plan hash, how each plan differs from the one that it took the place of.

    A family has one set of cards, so each calibration plan replaces the last, whatever its name.
    """
    latest: dict[str, Mapping[str, Any]] = {}
    found = {}
    for entry in entries:
        if isinstance(entry, Registration):
            subject, new = "" if entry.kind == "calibration" else entry.plan, entry.terms
            old, latest[subject] = latest.get(subject, new), new
            found[entry.plan_hash] = [
                f"{key} from {spelled(old.get(key, 'unset'))} to {spelled(new.get(key, 'unset'))}"
                for key in {**old, **new}
                if old.get(key) != new.get(key)
            ]
    return found


def _whole_log(plan: PlanFile) -> Sequence[Decision]:
    entries = trusted_entries(plan.log)
    if lost := lost_since_commit(plan.log, entries):
        raise Refusal(f"{lost[0].span}: {lost[0].message}", lost[0].help)
    return entries


def _kind_of(text: SourceText) -> str:
    data, place, findings = load_yaml(text, None)
    if findings:
        raise _faulty_plan(findings)
    kind = str(data.get("kind", "")).lower() if isinstance(data, dict) else ""
    if kind in _COMMANDS:
        return kind
    where = place.at("kind").span if place else text.path
    message = f"{where}: a plan needs a `kind`, {listed(_COMMANDS, 'or')}"
    raise UsageError(message, did_you_mean(nearest(kind, _COMMANDS)))


def _identity(plan: PlanFile) -> dict[str, str]:
    return {"kind": plan.kind, "plan": plan.name, "plan_hash": plan.hash}


def _is_registered(plan: PlanFile, entries: Sequence[Decision]) -> bool:
    return any(isinstance(e, Registration) and e.plan_hash == plan.hash for e in entries)


def _flattened(data: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in data.items():
        if isinstance(value, Mapping):
            yield from _flattened(value, f"{prefix}{key}.")
        elif isinstance(value, list | tuple):
            yield prefix + key, f"{counted(len(value), 'item')} ({digest(value)[:12]})"
        else:
            yield prefix + key, value
