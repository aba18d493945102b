"""Rules whose findings people keep dismissing: an exception, or else a lower level."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ledger.diagnostics import listed
from ledger.engine.base.contract import Rule as Spec
from ledger.engine.base.terminal import counted
from ledger.engine.rules.kinds.matching_kind import MatchingKind
from ledger.engine.rules.matching.words import count_words, fold
from ledger.evals.fingerprint.drafts import literal_pattern
from ledger.learning.evidence import Observation, lacking, pages_of
from ledger.learning.proposals import Proposal, Shortfall
from ledger.learning.study import Study, anywhere, replay
from ledger.learning.wording import could_be_term, is_fit_to_keep, phrases_in, plain
from ledger.model.family import Rule

_LOWER = {"error": "warning", "warning": "evidence", "ask": "evidence"}
#: A level falls only if this many findings were dismissed for each one that stood.
_DISMISSED_FOR_EACH = 2
_MOST_TRIED = 20


def propose_loosening(study: Study) -> Iterator[Proposal | Shortfall]:
    for rule in study.family.rules:
        if not (refused := study.evidence.refused(rule.id)):
            continue
        if lacking(refused):
            yield Shortfall.of(rule.id, "it was dismissed", refused)
            continue
        exceptions = list(_exceptions(study, rule, refused))
        excused = {id(each) for proposal in exceptions for each in proposal.evidence}
        rest = [each for each in refused if id(each) not in excused]
        for proposal in (*exceptions, *_lower_level(study, rule, rest)):
            yield _guarded(study, rule, proposal) if isinstance(proposal, Proposal) else proposal


def _exceptions(study: Study, rule: Rule, refused: Sequence[Observation]) -> Iterator[Proposal]:
    """Phrases that hold the match, recur in what was dismissed, and excuse nothing that stood."""
    if not isinstance(rule.kind, MatchingKind):
        return
    sentence_of, support = study.wording.sentence_of, defaultdict[str, list[Observation]](list)
    bare = defaultdict[str, list[Observation]](list)
    for each in refused:
        if is_fit_to_keep(match := fold(plain(each.quote))):
            bare[match].append(each)
        for phrase in dict.fromkeys(phrases_in(sentence_of(each))):
            if match and match in phrase and match != phrase and _is_telling(phrase, match):
                support[phrase].append(each)
    ready = [phrase for phrase, found in support.items() if not lacking(found)]
    ready.sort(key=lambda p: (-len(pages_of(support[p])), -len(support[p]), count_words(p)))
    # The match alone excuses the most, so it comes last.
    ready = [*ready[:_MOST_TRIED], *(match for match in bare if not lacking(bare[match]))]
    support |= bare
    true = [
        *map(sentence_of, study.evidence.of(rule.id, "stood")),
        *(e.text for e in rule.spec.bad),
    ]
    before, taken = _counts(rule.spec, true), set[int]()
    for phrase in ready:
        found = [each for each in support[phrase] if id(each) not in taken]
        if lacking(found):
            continue
        written = _as_written(phrase, [*map(sentence_of, found)], rule)
        looser = rule.kind.setting("except", [*rule.kind.except_, written])
        sentences = [*map(sentence_of, found)]
        was, now = _counts(rule.spec, sentences), _counts(looser, sentences)
        spared = [each for each, a, b in zip(found, was, now, strict=True) if b < a]
        if lacking(spared) or _counts(looser, true) != before:
            continue
        taken |= set(map(id, spared))
        clean = (s for s, a, b in zip(sentences, was, now, strict=True) if a and not b)
        example = min(filter(is_fit_to_keep, clean), key=len, default=phrase)
        keys = {"except": [written], "examples": {"good": [example]}}
        yield Proposal(
            rule.id,
            "exception",
            phrase,
            f"let '{phrase}' pass",
            spared,
            rule.id,
            {"rules.yaml": {"rules": {rule.id: keys}}},
            spared=len(spared),
        )


def _is_telling(phrase: str, match: str) -> bool:
    """Whether the words around a match say more than "the" does."""
    before, _, after = (part.strip() for part in phrase.partition(match))
    return any(could_be_term(word) for word in re.findall(r"\w+", f"{before} {after}"))


def _as_written(phrase: str, sentences: Sequence[str], rule: Rule) -> str:
    """The phrase as the rule's `except` takes it: in the page's letter case, or as a pattern."""
    if not rule.kind.ignore_case:
        start = fold(sentences[0]).find(phrase)
        phrase = sentences[0][start : start + len(phrase)] if start >= 0 else phrase
    return phrase if rule.kind.terms_key else literal_pattern(phrase)


def _counts(rule: Spec, texts: Sequence[str]) -> list[int]:
    return list(map(len, replay([anywhere(rule)], texts)))


def _lower_level(
    study: Study, rule: Rule, refused: Sequence[Observation]
) -> Iterator[Proposal | Shortfall]:
    stood, level = len(study.evidence.of(rule.id, "stood")), rule.kind.level
    if lacking(refused) or level not in _LOWER:
        return
    if (needed := _DISMISSED_FOR_EACH * stood - len(refused)) > 0:
        summary = f"it was dismissed {counted(len(refused), 'time')} and stood {stood:,}"
        more = f"; a lower level needs {needed:,} more dismissed"
        yield Shortfall(rule.id, len(refused), needed, summary + more)
        return
    lower = _LOWER[level]
    keys = {"level": lower} | ({"examples": {"level": lower}} if rule.spec.bad_level else {})
    yield Proposal(
        rule.id,
        "level",
        lower,
        f"lower it from `{level}` to `{lower}`",
        refused,
        rule.id,
        {"rules.yaml": {"rules": {rule.id: keys}}},
        spared=len(refused),
        note=f"it also lowers {counted(stood, 'finding')} that stood" if stood else None,
    )


def _guarded(study: Study, rule: Rule, proposal: Proposal) -> Proposal:
    """The proposal, withheld if it is not ours to make. A looser rule raises no new alarm."""
    proposal = replace(proposal, false_alarms=None if study.approved is None else ())
    if cards := study.p0_cards_behind(rule.id):
        why = (
            f"it would loosen a backstop of the P0 card {listed(cards)}; only a person may do that"
        )
        return replace(proposal, withheld=why)
    if not study.is_own(rule.span):
        why = f"the rule is in {rule.span.path}, which other families may share"
        return replace(proposal, withheld=why)
    return proposal
