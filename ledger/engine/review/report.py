"""A checker's `report.md`: the result, for a person."""

from collections.abc import Iterator, Mapping
from typing import Any

from ..base.contract import Card, Contract
from ..base.terminal import counted, printable, width
from ..output.describe import OWNERS
from .markup import code_span, fenced, literal
from .run import Entry, Run

_LONGEST_MARK = 300
#: How a rule's help ends, if the rule says when it is right.
_ASSUMES = "this rule assumes: "
_RULED = {"uphold": "upheld", "dismiss": "dismissed"}

Json = Mapping[str, Any]


def render_report(result: Json, run: Run, contract: Contract) -> str:
    cards = {card.id: card for card in contract.cards}
    entries = {entry.id: entry for entry in run.entries}

    def gravest_first(finding: Json) -> tuple[float, int, int]:
        weight = contract.rubric.weights.get(entries[finding["id"]].level, 0)
        return -weight, finding["line"], finding["column"]

    def section(heading: str, findings: list[Json], otherwise: str | None) -> Iterator[str]:
        if findings or otherwise:
            yield f"## {heading}"
        if otherwise and not findings:
            yield otherwise
        for finding in sorted(findings, key=gravest_first):
            yield from _finding(finding, entries[finding["id"]], run, cards.get(finding["card"]))

    asked = [finding for finding in result["findings"] if finding["question"]]
    settled = [finding for finding in result["findings"] if not finding["question"]]
    unreviewed = "None." if run.rounds else "No reviewer read the text."
    blocks = [
        *_verdict(result, run),
        *_counts(result, contract),
        *section("Open questions", asked, None),
        *section("Mechanical findings", [f for f in settled if f["rule"]], "None."),
        *section("Reviewers' findings", [f for f in settled if f["card"]], unreviewed),
        *_rulings(result),
    ]
    return "\n\n".join(blocks) + "\n"


def _verdict(result: Json, run: Run) -> Iterator[str]:
    yield f"# {result['verdict'].capitalize()}: {literal(run.draft.path)}"
    if result["causes"]:
        yield f"Why: {literal('; '.join(result['causes']))}."
    score, mark = result["score"], result["pass_mark"]
    outweighed = " A score alone does not pass." if score >= mark and not result["ok"] else ""
    yield f"Score {score:g} of 100, against a pass mark of {mark:g}.{outweighed}"
    disproved = len(result["disproved"])
    facts = [
        f"Tier {result['tier']}: {counted(len(run.rounds), 'round')} of review"
        + (f", of which the last disproved {counted(disproved, 'finding')}." if disproved else "."),
        *result["notes"],
    ]
    yield "\n".join(f"- {literal(fact)}" for fact in facts)


def _counts(result: Json, contract: Contract) -> Iterator[str]:
    weights = {**contract.rubric.weights, "ask": contract.rubric.weights.get("error", 0)}
    rows = [
        f"| {source} | {level} | {count:,} | {weights.get(level, 0):g} |"
        for source in ("rules", "reviewers")
        for level, count in sorted(result["counts"][source].items())
    ]
    if rows:
        yield "\n".join(
            ["| Found by | Level | Count | Points off each |", "|---|---|--:|--:|", *rows]
        )
    if axes := result["counts"]["axes"]:
        counts = ", ".join(f"{axis} {count:,}" for axis, count in sorted(axes.items()))
        yield f"Mechanical counts by axis: {literal(counts)}."


def _finding(finding: Json, entry: Entry, run: Run, card: Card | None) -> Iterator[str]:
    name = f"{card.id} {card.title}" if card else finding["rule"]
    where = f"line {finding['line']}" + (" of the original" if entry.in_original else "")
    yield f"### {entry.id}, {where}: {literal(name)} ({entry.level})"
    if excerpt := _excerpt(entry, run):
        yield fenced(excerpt)
    row = f", judgment {finding['judgment']}" if finding["judgment"] else ""
    advice, _, assumption = (entry.fix or "").partition(_ASSUMES)
    fields = {
        "Question" if finding["question"] else "Why": literal(finding["question"] or entry.message),
        "Also on lines": ", ".join(map(str, finding.get("also_on_lines", []))),
        "Owner": f"{finding['owner']} ({OWNERS[finding['owner']]}){row}",
        "Fix": _fix(entry, advice.rstrip("; "), card),
        "The rule assumes": literal(assumption),
    }
    yield "\n".join(f"- {label}: {value}" for label, value in fields.items() if value)


def _excerpt(entry: Entry, run: Run) -> str:
    span = run.source_of(entry).span(*entry.places[0])
    marked = printable(" ".join(span.text.splitlines())[:_LONGEST_MARK])
    before = ("…" if len(span.before) < span.column - 1 else "") + printable(span.before)
    line = before + marked + (printable(span.after) if len(span.text) <= _LONGEST_MARK else "…")
    return f"{line}\n{' ' * width(before)}{'^' * max(1, width(marked))}" if line.strip() else ""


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


def _rulings(result: Json) -> Iterator[str]:
    if result["rulings"]:
        yield "## Rulings by a person"
        yield "\n".join(
            f"- {step['id']} ({step['rule'] or step['card']}) was {_RULED[step['ruling']]}: "
            f"“{literal(step['text'][:_LONGEST_MARK])}”. {literal(step['message'])}"
            for step in result["rulings"]
        )
