"""The rounds of a review: which one comes next, and what its briefs say."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence

from ..base.contract import Contract
from ..base.spans import Extent, SourceText
from ..base.terminal import clipped
from .briefs import Attachment, render_brief
from .dose import Dose
from .language import language_of, languages_in
from .parts import originals, split
from .relevance import leads_for, lenses_with_work, needs_original, reads_samples, with_examples_in
from .run import Brief, Entry, Purpose, Round, Run
from .samples import nearest

_MOST_EVIDENCE = 80
_LONGEST_EXCERPT = 200
_LONGEST_CUT = 1000
_AROUND = 30
_RECHECK = (
    "These lines of the text were just repaired. Read them in their place and judge only them: "
    "does a fault still stand there, or has the repair brought a new one?"
)
_FALSIFY = (
    "Each of these is alleged to be a fault. Try to disprove it: does the card really apply, and "
    "does its exception, the original or the context excuse it? Answer with those that survive, "
    "under the same card and quote. One that you leave out counts as disproved."
)


def advance(run: Run, dose: Dose) -> None:
    """Open the next round, if one is due."""
    if not (purpose := _due(run, dose)):
        return
    briefs = list(_briefs(run, dose, purpose))
    for index, brief in enumerate(briefs, 1):
        # A lens may have any name, and the id becomes a file's.
        name = brief.lens if purpose == "scan" else f"{purpose} {brief.lens or ''}"
        label = re.sub(r"[^a-z0-9]+", "-", str(name).lower())[:40]
        brief.id = f"r{len(run.rounds) + 1}-{index}-{label}".rstrip("-")
    run.rounds.append(Round(purpose, briefs))
    run.unread, run.last_edits = [], None


def _due(run: Run, dose: Dose) -> Purpose | None:
    # Reviewers cost tokens, so none reads a draft that is about to change.
    must_repair = dose.writes and any(entry.is_fault for entry in run.entries)
    if not dose.passes or run.pending or must_repair or not lenses_with_work(run, dose):
        return None
    unsettled = not run.rounds or run.unread or run.rounds[-1].confirmed_new
    if unsettled and run.count("scan") < dose.passes:
        return "scan"
    if run.unread:
        return "recheck"
    contested = any(entry.confirmed and not entry.ruling for entry in run.standing)
    return "falsify" if dose.falsify and contested and not run.count("falsify") else None


def _briefs(run: Run, dose: Dose, purpose: Purpose) -> Iterator[Brief]:
    for part in split(run.draft):
        if purpose == "recheck":
            # One brief with every card, since mending one lens's fault can bring another's.
            passages = [(a, b) for a, b in run.unread if a <= part[1] and b >= part[0]]
            if passages:
                yield Brief("", None, part, passages=passages)
            continue
        for lens in lenses_with_work(run, dose):
            cards = dose.lenses[lens]
            targets = [
                entry.id
                for entry in run.standing
                if entry.card in cards and entry.confirmed and not entry.ruling
                if purpose == "falsify" and part[0] <= entry.places[0][0] < part[1]
            ]
            if targets or purpose == "scan":
                yield Brief("", lens, part, targets)


def brief_texts(
    run: Run,
    dose: Dose,
    contract: Contract,
    answer_paths: Mapping[str, str | None],
    original_path: str,
    remark: Callable[[Extent], Attachment | None] | None = None,
    *,
    terse: bool = False,
) -> Iterator[tuple[Brief, str]]:
    """The text of each awaited brief that `answer_paths` names. None there asks for a reply.

    `remark` gives what else to tell every reviewer of a part of the draft. A `terse` brief, for a
    few lines of text, has one pair of examples on each card and no samples.
    """
    excerpts = originals(run.original, run.draft) if run.original else {}
    lenses, language = lenses_with_work(run, dose), language_of(run.draft.text)
    for brief in run.pending:
        if brief.id not in answer_paths:
            continue
        asked = [lens for lens in lenses if brief.asks(lens)] or [str(brief.lens)]
        question = " ".join(contract.lenses.get(lens, "") for lens in asked).strip()
        cards = [card for card in dose.cards if card.lens in asked]
        # The original may excuse any finding, so whoever tries to disprove one sees it.
        compares = brief.targets or needs_original(cards, question, dose)
        original = excerpts.get(brief.extent) if compares else None
        abridged = bool(run.original and original and original != run.original.text)
        shown = run.draft.text[slice(*brief.extent)]
        languages, answer_path = languages_in(shown), answer_paths[brief.id]
        leads = leads_for(cards, run, dose, contract)
        has_samples = reads_samples(cards, dose) and not terse
        text = render_brief(
            question=question,
            cards=[with_examples_in(languages, card, 1 if terse else None) for card in cards],
            text=shown,
            voice=contract.voice,
            evidence=_evidence(leads, run.draft, brief.extent, dose),
            lost=_lost(leads, original or "") if not brief.passages else (),
            samples=nearest(contract.samples, shown) if has_samples else "",
            original=original,
            context=[source.text for source in run.context],
            scope=list(_scope(run.draft, brief.extent, original_path if abridged else None)),
            focus=_focus(run, brief),
            remark=remark(brief.extent) if remark else None,
            brief_id=brief.id if answer_path else None,
            answer_path=answer_path,
            author_reads=language,
            terse=terse,
        )
        yield brief, text


def _scope(draft: SourceText, part: Extent, whole_original: str | None) -> Iterator[str]:
    if part != (0, len(draft.text)):
        span = draft.span(part[0], part[1] - 1)
        yield (
            f"This is lines {span.line} to {span.end_line} of a longer text. Others read the rest, "
            "so what seems to be missing here may stand there."
        )
    if whole_original:
        yield f"The original is shown in excerpts; the whole of it is in {whole_original}."


def _evidence(leads: Sequence[Entry], draft: SourceText, part: Extent, dose: Dose) -> list[str]:
    here = (e for e in leads if not e.in_original and part[0] <= e.places[0][0] < part[1])
    return _capped([_lead(entry, draft, dose) for entry in here])


def _lost(leads: Sequence[Entry], original: str) -> list[str]:
    """What the rules miss in the draft, of the part of the original that the brief shows."""
    here = (entry for entry in leads if entry.in_original and entry.text in original)
    return _capped([f"{entry.rule}: {clipped(entry.text, _LONGEST_CUT)}" for entry in here])


def _capped(lines: list[str]) -> list[str]:
    surplus = len(lines) - _MOST_EVIDENCE
    return [*lines[:_MOST_EVIDENCE], f"and {surplus:,} more"] if surplus > 0 else lines


def _lead(entry: Entry, draft: SourceText, dose: Dose) -> str:
    """One line of evidence, with the words around the match, since a brief has no line numbers."""
    span = draft.span(*entry.places[0])
    excerpt = f"{span.before[-_AROUND:]}{span.text}{span.after[:_AROUND]}"[:_LONGEST_EXCERPT]
    # No score counts a writer's warning, so it is mended only if a reviewer confirms it.
    level = "evidence" if dose.writes and entry.level == "warning" else entry.level
    found = f"line {span.line}, {level}, {entry.rule}: {entry.message} | {excerpt}"
    return " ".join(found.split())


def _focus(run: Run, brief: Brief) -> Attachment | None:
    if brief.targets:
        alleged = (f"{e.card}: {e.text}" for e in run.entries if e.id in brief.targets)
        return Attachment("Findings to disprove", _FALSIFY, "\n\n".join(alleged))
    if brief.passages:
        return Attachment("Repairs to recheck", _RECHECK, _lines(run.draft, brief.passages))
    return None


def _lines(draft: SourceText, passages: Sequence[Extent]) -> str:
    numbers: set[int] = set()
    for passage in passages:
        span = draft.span(*passage)
        # A deletion leaves nothing to show but what stood around it.
        margin = 0 if span.text.strip() else 2
        last = min(span.end_line + margin, len(draft.line_starts))
        numbers.update(range(max(1, span.line - margin), last + 1))
    lines = ((number, draft.line_span(number).text) for number in sorted(numbers))
    return "\n".join(f"line {number}: {text}" for number, text in lines if text.strip())
