"""The survivors of a mutation run, each shown in the source."""

from ledger.engine.base.findings import Finding
from ledger.engine.base.terminal import counted
from ledger.engine.output.display import render_finding
from ledger.evals.mutation import Mutation
from ledger.evals.mutation.mutants import Mutant

_MOST_TERMS = 6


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
