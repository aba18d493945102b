"""The short results of `ledger eval`: the decision log, and surviving mutants."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from ledger.engine.base.findings import Finding
from ledger.engine.base.terminal import clipped, counted, printable
from ledger.engine.output.display import render_finding
from ledger.evals.mutation import Mutation
from ledger.evals.mutation.mutants import Mutant
from ledger.model.decisions import Decision, LoggedVerdict, Registration, spelled

_LONGEST_TERM = 80
_MOST_TERMS = 6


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


def render_mutation(mutation: Mutation) -> str:
    lines = [render_finding(_as_finding(group)) for group in mutation.survived]
    if mutation.untried:
        lines.append(f"Not mutated, since they run a program: {', '.join(mutation.untried)}")
    lines.append(
        f"Killed {mutation.killed:,} of {counted(mutation.total, 'mutant')}"
        f" ({mutation.score:.1%}); {mutation.total - mutation.killed:,} survived."
    )
    return "\n".join(lines)


def _as_finding(group: tuple[Mutant, ...]) -> Finding:
    first, change = group[0], group[0].change
    help = f"{first.remedy}, such as: {first.example}" if first.example else first.remedy
    if len(group) > 1:
        terms = [mutant.span.text for mutant in group[:_MOST_TERMS]]
        change = f"drop any of {len(group):,} terms: {', '.join(terms)}"
        change += ", …" if len(group) > _MOST_TERMS else ""
        help = "add a bad example for each term that matters; --format json lists them all"
    message = f"{first.subject}: nothing notices if we {change}"
    return Finding(first.span, message, help, id=first.operator, level="warning")
