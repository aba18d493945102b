"""A checker's `report.md`: the result, for a person."""

from collections.abc import Iterator

from ..base.contract import Card
from ..base.terminal import counted
from ..output.describe import OWNERS
from ..output.display import excerpt
from .markup import code_span, fenced, literal
from .result import Result
from .run import Entry
from .status import ReviewFinding

_LONGEST_MARK = 300
#: How a rule's help ends, if the rule says when it is right.
_ASSUMES = "this rule assumes: "
_RULED = {"uphold": "upheld", "dismiss": "dismissed"}


def render_report(result: Result) -> str:
    weights = result.installation.contract.rubric.weights

    def gravest_first(finding: ReviewFinding) -> tuple[float, int, int]:
        return -weights.get(finding.entry.level, 0), finding.spans[0].line, finding.spans[0].column

    def section(heading: str, findings: list[ReviewFinding], otherwise: str) -> Iterator[str]:
        if findings or otherwise:
            yield f"## {heading}"
        if otherwise and not findings:
            yield otherwise
        for finding in sorted(findings, key=gravest_first):
            yield from _finding(finding, result)

    settled = [finding for finding in result.findings if not finding.question]
    unreviewed = "None." if result.run.rounds else "No reviewer read the text."
    blocks = [
        *_verdict(result),
        *_counts(result),
        *section("Open questions", [f for f in result.findings if f.question], ""),
        *section("Mechanical findings", [f for f in settled if f.entry.rule], "None."),
        *section("Reviewers' findings", [f for f in settled if f.entry.card], unreviewed),
        *_rulings(result),
    ]
    return "\n\n".join(blocks) + "\n"


def _verdict(result: Result) -> Iterator[str]:
    yield f"# {result.verdict.capitalize()}: {literal(result.run.draft.path)}"
    if result.causes:
        yield f"Why: {literal('; '.join(result.causes))}."
    score, mark = result.score or 0, result.installation.contract.rubric.pass_mark
    outweighed = " A score alone does not pass." if score >= mark and not result.ok else ""
    yield f"Score {score:g} of 100, against a pass mark of {mark:g}.{outweighed}"
    tier, disproved = result.installation.tier.name, len(result.disproved)
    facts = [
        f"Tier {tier}: {counted(len(result.run.rounds), 'round')} of review"
        + (f", of which the last disproved {counted(disproved, 'finding')}." if disproved else "."),
        *result.notes,
    ]
    yield "\n".join(f"- {literal(fact)}" for fact in facts)


def _counts(result: Result) -> Iterator[str]:
    weights = dict(result.installation.contract.rubric.weights)
    weights["ask"] = weights.get("error", 0)
    rows = [
        f"| {source} | {level} | {count:,} | {weights.get(level, 0):g} |"
        for source in ("rules", "reviewers")
        for level, count in sorted(result.counts[source].items())
    ]
    if rows:
        yield "\n".join(
            ["| Found by | Level | Count | Points off each |", "|---|---|--:|--:|", *rows]
        )
    if axes := result.counts["axes"]:
        counts = ", ".join(f"{axis} {count:,}" for axis, count in sorted(axes.items()))
        yield f"Mechanical counts by axis: {literal(counts)}."


def _finding(finding: ReviewFinding, result: Result) -> Iterator[str]:
    entry, (span, *others) = finding.entry, finding.spans
    card = next((card for card in result.dose.cards if card.id == entry.card), None)
    name = f"{card.id} {card.title}" if card else str(entry.rule)
    where = f"line {span.line}" + (" of the original" if entry.in_original else "")
    yield f"### {entry.id}, {where}: {literal(name)} ({entry.level})"
    line, carets = excerpt(span, span.text[:_LONGEST_MARK])
    if line:
        yield fenced(f"{line}\n{carets}")
    owner, judgment = result.owner_of(entry)
    advice, _, assumption = (entry.fix or "").partition(_ASSUMES)
    fields = {
        "Question" if finding.question else "Why": literal(finding.question or entry.message),
        "Also on lines": ", ".join(str(other.line) for other in others),
        "Who decides": OWNERS[owner].removesuffix(" decides")
        + (f" ({judgment})" if judgment else ""),
        "Fix": _fix(entry, advice.rstrip("; "), card),
        "The rule assumes": literal(assumption),
    }
    yield "\n".join(f"- {label}: {value}" for label, value in fields.items() if value)


def _fix(entry: Entry, advice: str, card: Card | None) -> str:
    if entry.replacement is not None:
        return f"write {code_span(entry.replacement)}" if entry.replacement else "delete it"
    if advice:
        return literal(advice)
    if entry.in_original:
        return "put it back in the draft"
    if card and card.good:
        return f"reword or delete it; the card's good example is “{literal(card.good[0].text)}”"
    return "replace or delete it, if it is upheld" if entry.doubtful else "reword or delete it"


def _rulings(result: Result) -> Iterator[str]:
    if result.rulings:
        yield "## Rulings by a person"
        yield "\n".join(
            f"- {entry.id} ({entry.rule or entry.card}) was {_RULED[ruling]}: "
            f"“{literal(entry.text[:_LONGEST_MARK])}”. {literal(entry.message)}"
            for entry, ruling in result.rulings
        )
