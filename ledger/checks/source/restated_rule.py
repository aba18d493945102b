"""Prose that repeats the terms of a rule."""

import re
from collections import defaultdict
from collections.abc import Iterator

from ledger.checks.registry import check
from ledger.engine.base.findings import Finding, Related
from ledger.model.family import Family
from ledger.model.places import Prose

Term = tuple[str, ...]
Mention = tuple[Term, int, int]

_ENOUGH = 3
#: The most characters between two terms of one list.
_GAP = 80
_TOKEN = re.compile(r"[A-Za-z0-9À-ɏͰ-ӿ]+|\S")


@check("warning")
def restated_rule(family: Family) -> Iterator[Finding]:
    """Prose copies a rule's terms where it should point at the rule.

    The copy costs context on every use, and goes stale when the list changes. Three terms of one
    rule close together make a copy, or both of a rule that has two. Cards' examples are exempt.
    """
    index = _Index(family)
    for prose in family.prose:
        for id, mentions in index.mentions(prose).items():
            rule = family.declared["rule"][id]
            for run in _runs(mentions):
                if (count := len({term for term, _, _ in run})) >= index.enough[id]:
                    yield Finding(
                        prose.source.span(run[0][1], run[-1][2]),
                        f"this repeats {count} of the terms of `{id}`",
                        help=f'point at the rule, as a template does with {{{{ rule("{id}") }}}}',
                        related=(Related(rule.span, "the rule"),),
                    )


class _Index:
    """Terms by their tokens, so that the time does not grow with the number of rules."""

    def __init__(self, family: Family) -> None:
        self.enough: dict[str, int] = {}
        self._rules: dict[Term, list[str]] = defaultdict(list)
        self._lengths: dict[str, set[int]] = defaultdict(set)
        for rule in family.rules:
            terms = {tuple(_TOKEN.findall(t.lower())) for _, t in rule.kind.literal_terms()} - {()}
            self.enough[rule.id] = max(2, min(len(terms), _ENOUGH))
            for term in terms:
                self._rules[term].append(rule.id)
                self._lengths[term[0]].add(len(term))

    def mentions(self, prose: Prose) -> dict[str, list[Mention]]:
        tokens = list(_TOKEN.finditer(prose.text)) if self._rules else []
        words = [token[0].lower() for token in tokens]
        found: dict[str, list[Mention]] = defaultdict(list)
        for at, word in enumerate(words):
            for length in sorted(self._lengths.get(word, ()), reverse=True):
                term = tuple(words[at : at + length])
                for id in self._rules.get(term, ()):
                    if not found[id] or found[id][-1][2] <= tokens[at].start():
                        found[id].append(
                            (term, tokens[at].start(), tokens[at + len(term) - 1].end())
                        )
        return found


def _runs(mentions: list[Mention]) -> list[list[Mention]]:
    runs: list[list[Mention]] = []
    for mention in mentions:
        if not runs or mention[1] - runs[-1][-1][2] > _GAP:
            runs.append([])
        runs[-1].append(mention)
    return runs
