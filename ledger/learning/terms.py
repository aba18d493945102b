"""Wording that reviewers keep confirming, as terms of a rule behind their card."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from ledger.engine.base.contract import Rule
from ledger.engine.base.spans import SourceText, Span
from ledger.engine.base.terminal import counted
from ledger.engine.review.relevance import only_compares
from ledger.engine.rules.matching.words import count_words, fold
from ledger.learning.evidence import LEAST_FINDINGS, Observation, lacking, pages_of
from ledger.learning.proposals import Proposal, Shortfall
from ledger.learning.study import Study, anywhere, replay
from ledger.learning.wording import could_be_term, is_fit_to_keep, phrases_in, plain, singled_out
from ledger.learning.wordlists import LearnedWordlist, new_row_ids
from ledger.model.family import Card

#: For one card. They are tried in the order of their evidence.
_MOST_TRIED = 200
#: On how many pages reviewers must have confirmed a wording, for each on which they let it pass.
_CONFIRMED_FOR_EACH_PASS = 2

#: For each phrase, the confirmed findings that have it.
Support = Mapping[str, Sequence[Observation]]


def propose_terms(study: Study) -> Iterator[Proposal | Shortfall]:
    """Terms for every card but those that object to a difference from an original, in any words."""
    cards = [card for card in study.family.cards if not only_compares(card.spec)]
    rows = new_row_ids(study)
    for files in dict.fromkeys(card.spec.files for card in cards):
        # Reviewers file one word under several cards, so those for the same files pool theirs.
        pool = [card for card in cards if card.spec.files == files]
        confirmed = [each for card in pool for each in study.evidence.of(card.id, "stood")]
        by_card = defaultdict[str, dict[str, Sequence[Observation]]](dict)
        for term, found in _support(study, confirmed).items():
            [(commonest, _)] = Counter(each.id for each in found).most_common(1)
            by_card[commonest][term] = found
        for card in (card for card in pool if card.id in by_card):
            yield from _terms_of(study, LearnedWordlist(study, card, rows), by_card[card.id])


def _support(study: Study, confirmed: Sequence[Observation]) -> Support:
    """Each phrase at fault that no rule reports yet, the best supported first."""
    support = defaultdict[str, list[Observation]](list)
    known = replay(study.matching_rules, map(study.wording.sentence_of, confirmed))
    for observation, findings in zip(confirmed, known, strict=True):
        reported = [text for finding in findings if (text := fold(plain(finding.span.text)))]
        phrases = (phrase for part in singled_out(observation) for phrase in phrases_in(part))
        for phrase in dict.fromkeys(filter(could_be_term, phrases)):
            if not any(text in phrase or phrase in text for text in reported):
                support[phrase].append(observation)

    def merit(term: str) -> tuple[int, int, int]:
        """Of phrases that always stand together, the longest is least likely to be innocent."""
        return len(pages_of(support[term])), len(support[term]), count_words(term)

    return {term: support[term] for term in sorted(support, key=merit, reverse=True)}


def _terms_of(
    study: Study, wordlist: LearnedWordlist, support: Support
) -> Iterator[Proposal | Shortfall]:
    card, rule = wordlist.card.id, wordlist.rule
    recurring = [term for term, found in support.items() if len(found) > 1]
    recurring.sort(key=lambda term: lacking(support[term]))
    trials = [replace(rule, id=t, options={"terms": [t]}) for t in recurring[:_MOST_TRIED]]
    passed = _passed(study, wordlist.card, trials, support)
    pages = {trial.id: len(pages_of(support[trial.id])) for trial in trials}
    # What passes more often than not is an everyday word that happened to stand in the quotes.
    trials = [trial for trial in trials if passed[trial.id] <= pages[trial.id]]
    doubts = {
        term: f"reviewers let it pass on {counted(others, 'other page')}"
        for term, others in passed.items()
        if pages[term] < _CONFIRMED_FOR_EACH_PASS * others
    }
    doubts |= _doubts(study, [*map(anywhere, trials)])
    alarms = study.false_alarms(trials)
    for term, spans in (alarms or {}).items():
        doubts[term] = f"{counted(len(spans), 'false alarm')} on approved pages, as at {spans[0]}"
    taken, told = set[int](), set[int]()
    for trial in trials:
        term, found = trial.id, support[trial.id]
        # A term must earn its place by findings that the terms before it do not catch.
        if lacking([each for each in found if id(each) not in taken]):
            continue
        own, marks = None if alarms is None else alarms.get(term, []), set(map(id, found))
        summary = f"warn of '{term}', in the rule `{rule.id}`"
        proposal = Proposal(card, "term", term, summary, found, rule.id, false_alarms=own)
        if term not in doubts:
            taken |= marks
            yield replace(
                proposal,
                additions=wordlist.additions(term, _example(study, trial, found)),
                card_lines=wordlist.card_lines,
                caught=_caught(study, trial, found),
            )
        elif not marks <= told:
            yield replace(proposal, withheld=doubts[term])
        told |= marks
    if not told:
        if nearest := next((trial.id for trial in trials if trial.id not in doubts), None):
            yield Shortfall.of(card, f"'{nearest}' was confirmed", support[nearest])
        else:
            more = f"a term needs {LEAST_FINDINGS - 1} more findings with the words of one"
            yield Shortfall(card, 1, LEAST_FINDINGS - 1, f"no wording at fault recurs; {more}")


def _passed(study: Study, card: Card, trials: Sequence[Rule], support: Support) -> Counter[str]:
    """For each term, the pages on which reviewers read it and said nothing."""
    evidence, rules = study.evidence, [*map(anywhere, trials)]
    pages = sorted(evidence.read_with(card.id) & evidence.texts.keys())
    on_pages = zip(pages, replay(rules, (evidence.texts[page] for page in pages)), strict=True)
    met = {(finding.id, page) for page, findings in on_pages for finding in findings}
    # A question about it is no confirmation, but no pass either.
    asked = [e for c in study.family.cards for e in evidence.of(c.id) if e.fate != "dismissed"]
    in_quotes = zip(asked, replay(rules, (each.quote for each in asked)), strict=True)
    met -= {(finding.id, each.page) for each, findings in in_quotes for finding in findings}
    met -= {(trial.id, each.page) for trial in trials for each in support[trial.id]}
    return Counter(term for term, _ in met)


def _doubts(study: Study, trials: Sequence[Rule]) -> dict[str, str]:
    """Which terms fire on what people have dismissed, or have written as good."""
    family, doubts = study.family, dict[str, str]()
    refused = [each for card in family.cards for each in study.evidence.refused(card.id)]
    for each, findings in zip(refused, replay(trials, (e.quote for e in refused)), strict=True):
        doubts |= {f.id: f"a person dismissed it at {each.place}" for f in findings}
    good = [*(e.text for other in family.cards for e in other.spec.good), *family.samples]
    for findings in replay(trials, good):
        doubts |= {f.id: "a good example or a sample of the source has it" for f in findings}
    return doubts


def _example(study: Study, trial: Rule, found: Sequence[Observation]) -> str:
    """The shortest real sentence on which the term fires or, failing that, the term alone."""
    sentences = dict.fromkeys(map(study.wording.sentence_of, found))
    fit = sorted((s for s in sentences if is_fit_to_keep(s) and fold(s) != trial.id), key=len)
    fires = replay([anywhere(trial)], fit)
    return next((text for text, hits in zip(fit, fires, strict=True) if hits), trial.id)


def _caught(study: Study, trial: Rule, found: Sequence[Observation]) -> int:
    """How many of the findings the term reports: in their pages, where those are at hand."""
    texts, rule = study.evidence.texts, [anywhere(trial)]
    placed = [each for each in found if each.offset is not None and each.page in texts]
    pages = sorted(pages_of(placed))
    hits = dict(zip(pages, replay(rule, (texts[page] for page in pages)), strict=True))
    in_pages = (any(_holds(e, texts[e.page], f.span) for f in hits[e.page]) for e in placed)
    quotes = (e.quote for e in found if e.offset is None or e.page not in texts)
    return sum(in_pages) + sum(map(bool, replay(rule, quotes)))


def _holds(observation: Observation, page: SourceText, span: Span) -> bool:
    start, end = page.extent(span)
    offset = observation.offset or 0
    return start < offset + len(observation.quote) and offset < end
