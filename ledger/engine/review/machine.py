"""The state machine. It does no I/O: each step changes a `Run` in memory, or raises `Rejection`.

No state is stored. It is read off the run, so no sequence of steps can make the two disagree.
"""

from collections.abc import Sequence
from dataclasses import replace

from ..base.contract import Rule
from ..base.errors import Rejection
from ..base.extents import overlap
from ..base.files import sha256
from .attestation import Answer, Claim, attest
from .dose import Dose
from .edits import Revision
from .quotes import words
from .rounds import advance
from .run import Brief, Entry, Ruling, Run, State
from .tracking import follow, recognise

_WHY_NO_REPAIR: dict[State, str] = {
    "review": "reviewers are reading the draft, and their briefs are not all answered",
    "human": "a question awaits a person, and no edit can answer it",
    "stopped": "this tier's last round of review is over, so a person must decide",
    "done": "the review is over, so no reviewer would read these edits",
}


def state_of(run: Run, dose: Dose) -> State:
    standing = run.standing
    if run.pending:
        return "review"
    if any(entry.final and (dose.writes or not entry.ruling) for entry in standing):
        return "stopped"
    if dose.writes and any(entry.is_fault for entry in standing):
        return "repair"
    # People come last, so that a run which nobody attends has still done all that it can.
    return "human" if any(entry.awaits_person for entry in standing) else "done"


def must_repair(run: Run, dose: Dose) -> bool:
    """Whether a repair is the next step. A stopped run gets one for what a person has upheld."""
    if run.pending or any(entry.final and not entry.ruling for entry in run.standing):
        return False
    return dose.writes and any(entry.is_fault for entry in run.entries)


def begin(run: Run, dose: Dose, found: Sequence[Entry]) -> None:
    """Take in what Plane D found in the draft as it was given."""
    for entry in found:
        run.add(entry)
    advance(run, dose)


def submit(run: Run, dose: Dose, answer: Answer, *, by_self: bool) -> None:
    brief = _brief_named(run, answer.brief)
    digest = sha256(repr(answer).encode())
    if brief.reviewer:
        if brief.answer != digest:
            raise Rejection(f"brief {brief.id} is already answered, and its first answer stands")
        brief.reviewer = "self" if by_self else brief.reviewer
        return
    start, end = brief.extent
    cards = [card.id for card in dose.cards if brief.asks(card.lens)]
    original = run.original.text if run.original else None
    claims = [
        replace(claim, places=tuple((a + start, b + start) for a, b in claim.places))
        for claim in attest(answer.claims, cards, run.draft.text[start:end], original)
    ]
    brief.reviewer, brief.answer = "self" if by_self else "independent", digest
    if run.rounds[-1].purpose == "falsify":
        _falsify(run, dose, brief, claims)
    else:
        for claim in claims:
            _record(run, dose, claim)
    advance(run, dose)


def decide(run: Run, dose: Dose, finding: str, ruling: Ruling) -> None:
    entry = next((entry for entry in run.entries if entry.id == finding.upper()), None)
    if not entry:
        raise Rejection(f"this run has no finding {finding}", "`review status` lists them")
    if entry.closed:
        raise Rejection(f"{entry.id} was {entry.closed}, so there is nothing to decide")
    if entry.ruling != ruling:
        entry.ruling = ruling
        run.rulings.append({"finding": entry.id, "ruling": ruling})
    if not entry.places and ruling == "uphold":
        entry.closed = "repaired"
    advance(run, dose)


def admit_edits(run: Run, dose: Dose, edits: str) -> None:
    if not dose.writes:
        raise Rejection(
            "this role reports on a text, and never changes it",
            "after the report, if the user agrees, use `repair EDITS.json --run DIR --out COPY`",
        )
    state = state_of(run, dose)
    if not must_repair(run, dose) and (state != "done" or dose.passes):
        raise Rejection(
            f"no repair now: {_WHY_NO_REPAIR[state]}", "`review status` says what to do"
        )
    # An insertion keeps its anchor, so a step that is typed again would apply it twice.
    if run.last_edits == (digest := sha256(edits.encode())):
        raise Rejection("these edits are already applied", "`review status` says what to do")
    run.last_edits = digest


def repair(
    run: Run, dose: Dose, revision: Revision, found: Sequence[Entry], rules: Sequence[Rule]
) -> None:
    """Take in a revised draft, and what Plane D found in it."""
    if unknown := sorted(revision.mends - {entry.id for entry in run.entries}):
        raise Rejection(f"this run has no finding {unknown[0]}", "`review status` lists them")
    before = [entry for entry in run.entries if entry.rule and not entry.closed]
    known = recognise(before, found, revision, rules)
    run.evidence = []
    for entry in before:
        entry.closed = "repaired"
    for old, new in zip(known, found, strict=True):
        if old:
            # A dismissal is of the fault that the person saw, and not of another in its place.
            same = old.detail in (None, new.detail)
            kept = {"ruling": old.ruling, "excused": old.excused} if same else {}
            vars(old).update(vars(new), id=old.id, **kept)
        else:
            run.add(new)
    unread = [*map(revision.moved, run.unread), *revision.passages]
    for entry in run.entries:
        if entry.card and not entry.closed:
            unread += follow(entry, revision, run.draft.text)
    run.unread = sorted(set(unread))
    run.revisions.append(sha256(run.draft.encode()))
    run.draft = revision.source
    advance(run, dose)


def _brief_named(run: Run, name: str | None) -> Brief:
    for brief in (brief for past in run.rounds for brief in past.briefs):
        if brief.id == name:
            return brief
    awaited = ", ".join(brief.id for brief in run.pending)
    raise Rejection(
        f"this run has no brief {name}" if name else "the answer does not name its `brief`",
        f"these await answers: {awaited}" if awaited else "no brief awaits an answer",
    )


def _record(run: Run, dose: Dose, claim: Claim) -> None:
    doubles = [entry for entry in run.entries if not entry.closed and _is_about(claim, entry)]
    if not doubles:
        severity = next(card.severity for card in dose.cards if card.id == claim.card)
        text = run.draft.text[slice(*claim.places[0])]
        entry = Entry(
            None, claim.card, severity, claim.reason, text, [*claim.places], fix=claim.fix
        )
        doubles = [run.add(entry)]
    if claim.confirmed and not any(entry.confirmed or entry.ruling for entry in doubles):
        entry, latest = doubles[0], run.rounds[-1]
        entry.confirmed = latest.confirmed_new = True
        entry.message, entry.fix = claim.reason, claim.fix or entry.fix
        entry.final = latest.purpose == "recheck" or run.count("scan") == dose.passes > 1


def _falsify(run: Run, dose: Dose, brief: Brief, claims: Sequence[Claim]) -> None:
    for entry in run.entries:
        if entry.id in brief.targets and not entry.ruling:
            verdicts = [claim.confirmed for claim in claims if _is_about(claim, entry)]
            entry.confirmed = any(verdicts)
            entry.closed = None if verdicts else "disproved"
    for claim in claims:
        # Nobody will try to disprove a finding that is new in this round, so a person must rule.
        _record(run, dose, replace(claim, confirmed=False))


def _is_about(claim: Claim, entry: Entry) -> bool:
    if claim.card != entry.card:
        return False
    if not entry.places:
        return words(claim.quote) == words(entry.text)
    return any(overlap(place, other) for place in claim.places for other in entry.places)
