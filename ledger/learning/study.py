"""What every kind of proposal draws on: the family, the evidence, and rules replayed on texts."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from ledger.engine.base.contract import Rule
from ledger.engine.base.errors import Refusal
from ledger.engine.base.findings import Finding
from ledger.engine.base.spans import SourceText, Span
from ledger.engine.markdown import read
from ledger.engine.rules.caps import uncapped
from ledger.engine.rules.matching.words import fold
from ledger.engine.run.batch import Job, check_texts
from ledger.learning.evidence import Evidence
from ledger.learning.wording import Wording
from ledger.model.decisions import calibration_state
from ledger.model.family import Card, Family
from ledger.model.files import Source


@dataclass(frozen=True)
class Study:
    source: Source
    family: Family
    evidence: Evidence
    #: Pages that people are content with. None if the user named none.
    approved: Sequence[SourceText] | None

    @cached_property
    def wording(self) -> Wording:
        return Wording(self.evidence.texts)

    @cached_property
    def matching_rules(self) -> list[Rule]:
        """The rules that report wording as a fault. None of them runs a program."""
        faults = (r for r in self.family.rules if r.kind.level in ("error", "warning"))
        return [anywhere(rule.spec) for rule in faults if rule.kind.has_matches]

    @cached_property
    def approved_prose(self) -> list[str]:
        """The approved pages as a reader sees them, in lower case."""
        return [" ".join(fold(read(page).prose).split()) for page in self.approved or ()]

    def is_own(self, span: Span) -> bool:
        """Whether something is written in the source, and not in a folder that it includes."""
        return span.path in self._own_paths

    def is_calibrated(self, card: Card) -> bool:
        """Whether any change to the card would leave its calibration stale."""
        return calibration_state(self.family.decisions, card.spec) == "calibrated"

    def p0_cards_behind(self, rule: str) -> list[str]:
        """The P0 cards that rely on a rule or on a count of it, by their `Backstop` or a row."""
        counting = (
            r.id for r in self.family.rules if rule in dict(r.kind.counted_rules()).values()
        )
        rules = {rule, *counting}
        beside, owners = set[str](), set[str]()
        for row in (row.spec for row in self.family.judgments):
            cited = {*row.artifacts, *row.backstops}
            if cited & rules:
                beside |= cited
            if rules.intersection(row.artifacts):
                owners.add(row.id)
        grave = (card.spec for card in self.family.cards if card.spec.severity == "P0")
        return [c.id for c in grave if c.id in beside or {*c.backstops} & (rules | owners)]

    def false_alarms(self, rules: Sequence[Rule]) -> Mapping[str, list[Span]] | None:
        """Where each rule fires on the approved pages."""
        if self.approved is None:
            return None
        alarms = defaultdict[str, list[Span]](list)
        for findings in replay(rules, self.approved):
            for finding in findings:
                alarms[finding.id].append(finding.span)
        return alarms

    @cached_property
    def _own_paths(self) -> set[str]:
        return {file.path for file in self.source.files.values()}


def anywhere(rule: Rule) -> Rule:
    """The rule, for a sentence that has lost its file and its section."""
    return replace(rule, files=(), contexts=())


def replay(rules: Sequence[Rule], texts: Iterable[SourceText | str]) -> list[Sequence[Finding]]:
    """The findings in each text. Raises `Refusal` if one has no verdict, since none is no proof."""
    jobs = [Job(SourceText("quote.md", t.strip()) if isinstance(t, str) else t) for t in texts]
    if not (rules and jobs):
        return [()] * len(jobs)
    verdicts = check_texts(uncapped(rules), jobs)
    if refusals := [refusal for verdict in verdicts for refusal in verdict.refusals]:
        raise Refusal(f"a proposal cannot be tried: {refusals[0]}")
    return [verdict.findings for verdict in verdicts]
