"""The decision log, for a terminal."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from ledger.engine.base.findings import Finding
from ledger.engine.base.terminal import clipped, counted, printable
from ledger.engine.output.display import render_finding
from ledger.model.decisions import Decision, LoggedVerdict, Registration, spelled

_LONGEST_TERM = 80


def render_log(
    path: Path,
    entries: Sequence[Decision],
    changes: Mapping[str, Sequence[str]],
    faults: Sequence[Finding],
) -> Iterator[str]:
    for entry in entries:
        yield "\n  ".join(map(printable, _lines(entry, changes))) + "\n"
    yield from map(render_finding, faults)
    chain = "is broken" if faults else "holds"
    state = f"{counted(len(entries), 'entry', 'entries')}; the chain {chain}."
    yield printable(f"{path.as_posix()}: {state if entries or faults else 'no entries.'}")


def _lines(entry: Decision, changes: Mapping[str, Sequence[str]]) -> Iterator[str]:
    plan = f"{entry.plan} ({entry.plan_hash[:12]})"
    if isinstance(entry, LoggedVerdict):
        when = f" in round {entry.round}" if entry.round else ""
        yield f"{entry.time} {entry.verdict}{when} under {plan}"
        yield from filter(None, (f"model: {entry.model}", entry.summary))
    elif isinstance(entry, Registration):
        yield f"{entry.time} registered the {entry.kind} plan {plan}"
        for key, value in entry.terms.items():
            if key != "kind":
                yield clipped(f"{key}: {spelled(value)}", _LONGEST_TERM)
        yield from (f"changed {change}" for change in changes[entry.plan_hash])
