"""Wording that reviewers keep confirming, as terms of a rule behind their card."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count
from typing import Any

from ledger.checks.analysis.reach import Reach
from ledger.engine.base.contract import Rule
from ledger.engine.base.files import DOCUMENT_SUFFIXES
from ledger.engine.base.spans import SourceText, Span
from ledger.engine.base.terminal import counted
from ledger.engine.review.relevance import only_compares
from ledger.engine.rules.matching.words import count_words, fold
from ledger.learning.evidence import Observation, lacking, pages_of
from ledger.learning.proposals import CardLine, Proposal, Shortfall
from ledger.learning.study import Study, anywhere, replay
from ledger.learning.wording import could_be_term, is_fit_to_keep, phrases_in, plain
from ledger.learning.yaml_edits import Tree
from ledger.model.family import Card

#: For one card. They are tried in the order of their evidence.
_MOST_TRIED = 200
#: Of the pages on which reviewers met a wording, the share on which they must have objected to it.
_LEAST_SHARE = 2 / 3

Support = Mapping[str, Sequence[Observation]]


def propose_terms(study: Study) -> Iterator[Proposal | Shortfall]:
    rows = _new_row_ids(study)
    for card in study.family.cards:
        # What such a card objects to is a difference from the original, in any words.
        if study.evidence.of(card.id, "stood") and not only_compares(card.spec):
            yield from _Terms(study, card, rows).propose()


class _Terms:
    """The search for one card's terms."""

    def __init__(self, study: Study, card: Card, rows: Iterator[str]) -> None:
        self._study, self._card, self._rows = study, card, rows
        self._confirmed = study.evidence.of(card.id, "stood")
        self._rule = self._home_rule()
        self._additions: dict[str, Tree] | None = None

    def propose(self) -> Iterator[Proposal | Shortfall]:
        support = self._candidates()
        ready = [term for term, found in support.items() if not lacking(found)][:_MOST_TRIED]
        if not ready:
            yield from self._shortfall(support)
            return
        trials = [replace(self._rule, id=t, options={"terms": [t]}) for t in ready]
        alarms, doubts = self._study.false_alarms(trials), self._doubts(trials, support)
        taken, told = set[int](), set[int]()
        for trial in trials:
            term = trial.id
            # A term must earn its place by findings that the terms before it do not catch.
            if lacking([each for each in support[term] if id(each) not in taken]):
                continue
            own = None if alarms is None else alarms.get(term, [])
            proposal = self._proposal(trial, support[term], own, doubts.get(term))
            found = set(map(id, support[term]))
            if not proposal.withheld:
                taken |= found
            elif found <= told:
                continue
            told |= found
            yield proposal

    def _candidates(self) -> Support:
        """Each phrase of the quotes that no rule reports yet, the best supported first."""
        support = defaultdict[str, list[Observation]](list)
        quotes = [each.quote.strip() for each in self._confirmed]
        known = replay(self._study.matching_rules, quotes)
        for observation, findings in zip(self._confirmed, known, strict=True):
            reported = [fold(plain(finding.span.text)) for finding in findings]
            for phrase in dict.fromkeys(filter(could_be_term, phrases_in(observation.quote))):
                if not any(text in phrase or phrase in text for text in reported if text):
                    support[phrase].append(observation)

        def merit(term: str) -> tuple[int, int, int, int]:
            """Of phrases that always stand together: the one that reviewers name, then the most."""
            found = support[term]
            named = sum(term in fold(each.reason) for each in found) if len(found) > 1 else 0
            return len(pages_of(found)), len(found), named, count_words(term)

        return {term: support[term] for term in sorted(support, key=merit, reverse=True)}

    def _shortfall(self, support: Support) -> Iterator[Shortfall]:
        for term, found in [*support.items()][:1]:
            what = f"'{term}' was confirmed" if len(found) > 1 else "any one wording was confirmed"
            yield Shortfall.of(self._card.id, what, found)

    def _doubts(self, trials: Sequence[Rule], support: Support) -> dict[str, str]:
        """What speaks against each term, in the results and in the source itself."""
        study, card, doubts = self._study, self._card, {}
        evidence, unbound = study.evidence, [*map(anywhere, trials)]
        pages = sorted(evidence.read_with(card.id) & evidence.texts.keys())
        met = defaultdict[str, set[str]](set)
        on_pages = replay(unbound, (evidence.texts[page] for page in pages))
        for page, findings in zip(pages, on_pages, strict=True):
            for finding in findings:
                met[finding.id].add(page)
        for term, holding in met.items():
            confirmed = pages_of(support[term])
            if len(confirmed) < _LEAST_SHARE * len(holding | confirmed):
                passed = counted(len(holding - confirmed), "other page")
                doubts[term] = f"reviewers let it pass on {passed}"
        refused = evidence.refused(card.id)
        for each, findings in zip(
            refused, replay(unbound, (e.quote for e in refused)), strict=True
        ):
            doubts |= {f.id: f"a person dismissed it at {each.place}" for f in findings}
        family = study.family
        good = [*(e.text for c in family.cards for e in c.spec.good), *family.samples]
        for findings in replay(unbound, good):
            doubts |= {f.id: "a good example or a sample of the source has it" for f in findings}
        return doubts

    def _proposal(
        self,
        trial: Rule,
        found: Sequence[Observation],
        alarms: Sequence[Span] | None,
        doubt: str | None,
    ) -> Proposal:
        term, card, rule = trial.id, self._card, self._rule.id
        summary = f"warn of '{term}', in the rule `{rule}`"
        proposal = Proposal(card.id, "term", term, summary, found, rule, false_alarms=alarms)
        if alarms:
            doubt = f"{counted(len(alarms), 'false alarm')} on approved pages, as at {alarms[0]}"
        if doubt:
            return replace(proposal, withheld=doubt)
        sentences = sorted(
            {*map(self._study.wording.sentence_of, found)}, key=lambda s: (len(s), s)
        )
        # A sentence shows more than the term alone, which is the last resort.
        fit = [*(s for s in sentences if is_fit_to_keep(s) and fold(s) != term), term]
        fires = replay([anywhere(trial)], fit)
        example = next((text for text, hits in zip(fit, fires, strict=True) if hits), term)
        additions = self._placed()
        new = {**additions["rules.yaml"], "terms": [term], "examples": {"bad": [example]}}
        return replace(
            proposal,
            additions={**additions, "rules.yaml": {"rules": {rule: new}}},
            card_lines=[CardLine(card.id, "Backstop", rule)] * self._can_be_cited(),
            caught=self._caught(trial),
        )

    def _caught(self, trial: Rule) -> int:
        """The confirmed findings that the term reports, in their pages where those are at hand."""
        texts = self._study.evidence.texts
        placed = [e for e in self._confirmed if e.offset is not None and e.page in texts]
        pages, rule = sorted(pages_of(placed)), [anywhere(trial)]
        hits = dict(zip(pages, replay(rule, (texts[page] for page in pages)), strict=True))
        quotes = (e.quote.strip() for e in self._confirmed if e not in placed)
        in_pages = (any(_holds(e, texts[e.page], f.span) for f in hits[e.page]) for e in placed)
        return sum(in_pages) + sum(map(bool, replay(rule, quotes)))

    def _home_rule(self) -> Rule:
        """The rule that takes the terms. Once a person has changed its level, a new one does."""
        study, card = self._study, self._card
        rules, stem = {rule.id: rule for rule in study.family.rules}, f"learned-{card.id.lower()}"
        for name in (f"{stem}-{number}" if number > 1 else stem for number in count(1)):
            if not (rule := rules.get(name)):
                break
            if (rule.spec.kind, rule.spec.level) == ("wordlist", "warning") and study.is_own(
                rule.span
            ):
                return replace(rule.spec, bad=(), good=(), contexts=())
        gated = [role for role in study.family.roles if role.gated]
        # A list needs a card behind it for every role that runs it.
        roles = tuple(r.id for r in gated if not Reach(study.family).gap_of(card, r))
        is_code = not all(each.page.lower().endswith(DOCUMENT_SUFFIXES) for each in self._confirmed)
        return Rule(
            name,
            "wordlist",
            f"'{{match}}' is wording that reviewers keep reporting: {card.spec.title or card.id}",
            "warning",
            roles=roles if len(roles) < len(gated) else (),
            files=card.spec.files,
            scope="raw" if card.spec.files and is_code else "prose",
        )

    def _placed(self) -> dict[str, Tree]:
        """The keys of the rule and its row in the ledger, unless the source has them already."""
        rule = self._rule
        if rule.id in self._study.family.declared["rule"]:
            return {"rules.yaml": {}}
        if not self._additions:
            keys: dict[str, Any] = {"kind": rule.kind, "level": rule.level, "message": rule.message}
            keys |= {key: [*value] for key in ("roles", "files") if (value := getattr(rule, key))}
            keys |= {"scope": rule.scope} if rule.scope != "prose" else {}
            self._additions = {"rules.yaml": keys, "ledger.yaml": {"judgments": self._row()}}
        return self._additions

    def _row(self) -> Tree:
        """The row in which code already stands before this card alone, or else a new one."""
        study, card, rule = self._study, self._card, self._rule
        rules = study.family.declared["rule"]
        for row in study.family.judgments:
            spec = row.spec
            has_list = any(id in rules and rules[id].kind.has_matches for id in spec.artifacts)
            is_alike = spec.owner == "D" and spec.backstops == (card.id,) and not spec.roles
            if is_alike and has_list and study.is_own(row.span):
                return {row.id: {"artifact": [rule.id]}}
        judgment = f"Known wording of {card.id}"
        new = {"judgment": judgment, "owner": "D", "artifact": [rule.id], "backstop": [card.id]}
        return {next(self._rows): new | ({"roles": [*rule.roles]} if rule.roles else {})}

    def _can_be_cited(self) -> bool:
        """Whether the card's `Backstop` may name the rule. The row ties them either way."""
        study, card = self._study, self._card
        is_new = bool(card.backstops) and self._rule.id not in card.spec.backstops
        return is_new and study.is_own(card.span) and not study.is_calibrated(card)


def _holds(observation: Observation, page: SourceText, span: Span) -> bool:
    start, end = page.extent(span)
    offset = observation.offset or 0
    return start < offset + len(observation.quote) and offset < end


def _new_row_ids(study: Study) -> Iterator[str]:
    """Ids that go on from the ledger's own."""
    rows = [row.id for row in study.family.judgments if study.is_own(row.span)] or ["J-00"]
    prefix, _, digits = rows[-1].rpartition("-")
    taken = (*study.family.declared["judgment"], *study.family.declared["card"])
    numbers = [int(m[1]) for id in taken if (m := re.fullmatch(rf"{prefix}-(\d+)", id))]
    return (f"{prefix}-{number:0{len(digits)}}" for number in count(max(numbers, default=0) + 1))
