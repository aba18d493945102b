"""`ledger review`: the rules on every page at once, then its cards, by a model."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from pathlib import Path

from ledger.engine.base.blank import is_blank
from ledger.engine.base.errors import Refusal, UsageError
from ledger.engine.base.findings import Finding, Verdict
from ledger.engine.base.spans import Extent, SourceText, Span
from ledger.engine.review import machine
from ledger.engine.review.briefs import Attachment
from ledger.engine.review.dose import Dose
from ledger.engine.review.plane_d import entry_of
from ledger.engine.review.relevance import lenses_with_work
from ledger.engine.review.run import Entry, Run
from ledger.engine.review.steps import read_document
from ledger.engine.rules.caps import uncapped
from ledger.engine.rules.files import full_path
from ledger.engine.rules.kinds import kind_of
from ledger.engine.run.batch import Batch, Job, Settings
from ledger.engine.run.paths import jobs_for
from ledger.loader.page_waivers import may_waive
from ledger.reviewing.asking import Asker, Gap, Task, refusals_of
from ledger.reviewing.assignment import Assignment
from ledger.reviewing.excerpts import Excerpt, changes_in
from ledger.reviewing.findings import finding_of, is_waived
from ledger.reviewing.lenses import review_round
from ledger.reviewing.memory import Memory, merged
from ledger.reviewing.pages import Page
from ledger.workspace.contract import RuleSet
from ledger.workspace.documents import RuleEdits, Screen, rule_edits
from ledger.workspace.policy import Policy


@dataclass(frozen=True)
class Reviewed:
    """One page after its review."""

    path: str
    verdict: Verdict
    text: SourceText | None = None
    #: The entry behind each finding that costs points or asks a question.
    entries: Mapping[Finding, Entry] = field(default_factory=dict)
    #: What was found and then set aside, with how: `comment` or `disproved`.
    dismissed: Mapping[Finding, str] = field(default_factory=dict)
    #: The cards that a reviewer applied.
    cards: Sequence[str] = ()
    #: Why the file could not be read. The verdict has it too, as a finding.
    fault: str | None = None


@dataclass(frozen=True)
class Review:
    """One run of `ledger review`."""

    assignment: Assignment
    rules: RuleSet
    policy: Policy
    asker: Asker
    context: tuple[SourceText, ...] = ()

    @cached_property
    def ids(self) -> frozenset[str]:
        return frozenset(
            [*(rule.id for rule in self.rules.rules), *self.assignment.family.declared["card"]]
        )

    @cached_property
    def edits(self) -> RuleEdits | None:
        """The rules that the branch changed. They are run on unchanged pages too."""
        changes = self.policy.changes
        return rule_edits(self.rules, changes, self.assignment.role_name) if changes else None

    def run(self, pages: Sequence[Page]) -> list[Reviewed]:
        done, jobs = [], {}
        for page in pages:
            try:
                jobs[page] = _read(page)
            except UsageError as error:
                found = Finding(Span(page.path), error.message, error.help, id="unreadable")
                done.append(Reviewed(page.path, Verdict.of([found]), fault=error.message))
            except Refusal as refusal:
                done.append(Reviewed(page.path, Verdict.of(refusals=[refusal.message])))
        checked = dict([*self._check(jobs, is_code=False), *self._check(jobs, is_code=True)])
        waived = self._waived(jobs, checked)
        reviewed = self.asker.run([self._review(page, jobs[page], checked[page]) for page in jobs])
        done += (replace(r, dismissed={**waived.get(r.path, {}), **r.dismissed}) for r in reviewed)
        return sorted(done, key=lambda reviewed: reviewed.path)

    def _check(self, jobs: Mapping[Page, Job], *, is_code: bool) -> Iterator[tuple[Page, Verdict]]:
        """The verdict of the rules on each page of one sort, as `check` gives it."""
        if not (pages := [page for page in jobs if page.is_code == is_code]):
            return
        on_text = (rule for rule in self.rules.rules if not kind_of(rule).judges_steps)
        rules = uncapped(rule for rule in on_text if rule.files or not is_code)
        screen = Screen(self.policy, self.ids, self.edits)
        role, scripts = self.assignment.role_name, self.rules.scripts
        settings = Settings(role, scripts, context=self.context, screen=screen)
        outcomes = Batch(rules, [jobs[page] for page in pages], settings).outcomes()
        yield from ((page, each.verdict) for page, each in zip(pages, outcomes, strict=True))

    def _waived(
        self, jobs: Mapping[Page, Job], checked: Mapping[Page, Verdict]
    ) -> dict[str, dict[Finding, str]]:
        """By path, the findings of rules that comments hid. No program is run twice for them."""
        config = self.policy.config
        marked = {
            page: job
            for page, job in jobs.items()
            if config.waivers and isinstance(job.draft, SourceText) and may_waive(job.draft)
        }
        if not marked:
            return {}
        quiet = tuple(rule for rule in self.rules.rules if not kind_of(rule).runs_program)
        policy = replace(self.policy, config=replace(config, waivers=False))
        strict = replace(self, rules=self.rules._replace(rules=quiet), policy=policy)
        found = [*strict._check(marked, is_code=False), *strict._check(marked, is_code=True)]
        return {
            page.path: dict.fromkeys(
                Verdict.of({*verdict.findings} - {*checked[page].findings}).findings, "comment"
            )
            for page, verdict in found
        }

    def _review(self, page: Page, job: Job, checked: Verdict) -> Task[Reviewed]:
        text, original, policy = job.draft, job.original, self.policy
        assert isinstance(text, SourceText)
        assert not isinstance(original, str)
        if checked.refusals and not checked.findings:
            return Reviewed(page.path, checked)
        old = policy.changes.compare(text) if policy.changes else None
        changes = changes_in(text, old, is_code=page.is_code, cuts=bool(original)) if old else None
        scope = Excerpt(text, changes, is_code=page.is_code)
        entries = {finding: entry_of(finding, text, original) for finding in checked.findings}

        dose = self._dose(page)
        is_read = dose.passes and not is_blank(text.text)
        lenses = lenses_with_work(Run({}, text, original, self.context), dose) if is_read else []
        applied = [card.id for card in dose.cards if card.lens in lenses]
        found, gaps = yield from self._judge(page, scope, old, original, dose, [*entries.values()])

        dismissed = {}
        for entry in found:
            finding = self._levelled(entry, text)
            if entry.closed or is_waived(finding, text, policy, self.ids):
                dismissed[finding] = entry.closed or "comment"
            else:
                entries[finding] = entry
        unexamined = [card.id for card in dose.cards if card.id not in applied]
        refusals = [*checked.refusals, *refusals_of(page.path, gaps)]
        return Reviewed(
            page.path,
            Verdict.of(entries, [*checked.unchecked, *unexamined], refusals),
            text,
            {finding: entry for finding, entry in entries.items() if finding.level != "evidence"},
            dismissed,
            [] if gaps or is_blank(scope.text.text) else applied,
        )

    def _judge(
        self,
        page: Page,
        scope: Excerpt,
        base: SourceText | None,
        original: SourceText | None,
        dose: Dose,
        leads: Sequence[Entry],
    ) -> Task[tuple[list[Entry], list[Gap]]]:
        """What reviewers find within the scope. They read what they have not read before."""
        text = scope.page
        # A change to code, or to a rewrite, is judged against more than the lines around it.
        memory = None if page.is_code or original else self._memory(page, dose, base)
        known = memory.recall(text) if memory else None
        excerpt = Excerpt(text, known.changes, is_code=False) if known else scope
        run = Run({}, excerpt.text, original, self.context)
        if not is_blank(excerpt.text.text):
            machine.begin(run, dose, [_lead(e, excerpt) for e in leads if _is_shown(e, excerpt)])
        focus, gaps = partial(_focus, page, excerpt), list[Gap]()
        while run.pending and not gaps:
            gaps = yield from review_round(
                self.asker, run, dose, self.assignment.contract, focus, terse=excerpt.is_short
            )
        fresh = _within(excerpt, (_in_file(entry, excerpt) for entry in run.entries if entry.card))
        found = _within(scope, merged(known.entries, fresh)) if known else fresh
        if memory and not (gaps or self.asker.dry_run):
            memory.keep(text, found, at_once=not known)
        return found, gaps

    def _memory(self, page: Page, dose: Dose, base: SourceText | None) -> Memory | None:
        contract, session = self.assignment.contract, self.asker.session
        if not (session.folder and dose.cards and dose.passes):
            return None
        texts = [text and text.text for text in (base, *self.context)]
        terms = [full_path(page.path), self.asker.model, dose, contract.lenses]
        return Memory(session.run, [*terms, contract.voice, contract.samples, *texts])

    def _dose(self, page: Page) -> Dose:
        dose = self.assignment.dose
        cards = (c for c in dose.cards if page.takes(c) and self.policy.is_on(c.id, page.path))
        return replace(dose, cards=tuple(cards))

    def _levelled(self, entry: Entry, text: SourceText) -> Finding:
        """The finding at the project's level, which cannot answer a question for a person."""
        finding = finding_of(entry, text)
        level = self.policy.levels(text.path).get(finding.id)
        if entry.doubtful or level not in ("error", "warning"):
            return finding
        if level == "warning" and entry.level == "P0":
            # At its full weight it would fail the page all the same.
            entry.level = "P1"
        return replace(finding, level=level)


def _read(page: Page) -> Job:
    [job] = jobs_for({page.path: page.original}, Settings())

    def text(given: SourceText | str) -> SourceText:
        if isinstance(given, SourceText):
            return given
        return replace(read_document(Path(given)), path=given)

    return Job(text(job.draft), job.original and text(job.original))


def _is_shown(entry: Entry, excerpt: Excerpt) -> bool:
    start, end = entry.places[0]
    return entry.in_original or excerpt.shows((start, max(end, start + 1)))


def _lead(entry: Entry, excerpt: Excerpt) -> Entry:
    """A rule's finding, at its place in what reviewers read."""
    start, end = entry.places[0]
    moved = excerpt.from_file(start), excerpt.from_file(end)
    return replace(entry, places=entry.places if entry.in_original else [moved])


def _in_file(entry: Entry, excerpt: Excerpt) -> Entry:
    """A reviewer's finding, at its places in the file."""
    places = [(excerpt.in_file(start), excerpt.in_file(end)) for start, end in entry.places]
    return replace(entry, places=places)


def _within(excerpt: Excerpt, entries: Iterable[Entry]) -> list[Entry]:
    """Reviewers' findings cut to the lines that changed, less those that are about other lines."""
    kept = []
    for entry in entries:
        parts = filter(None, map(excerpt.changed_part, entry.places))
        cut = (_stripped(excerpt.page, part) for part in parts)
        if places := [(start, end) for start, end in cut if start < end]:
            kept.append(replace(entry, places=places))
    return kept


def _stripped(text: SourceText, place: Extent) -> Extent:
    passage = text.text[slice(*place)]
    return place[1] - len(passage.lstrip()), place[0] + len(passage.rstrip())


def _focus(page: Page, excerpt: Excerpt, part: Extent) -> Attachment | None:
    """What changed, and for code the file's name. A page's is left out, so a move costs nothing."""
    focus = excerpt.focus(part)
    if not page.is_code:
        return focus
    name = full_path(page.path)
    if focus:
        return replace(focus, text=f"{name}\n\n{focus.text}")
    return Attachment("File", "The text is that of this file.", name)
