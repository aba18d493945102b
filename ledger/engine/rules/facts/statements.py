"""What became of a text's sentences: which were cut, and which now say the opposite."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from ...base.spans import Extent
from ...markdown import Document
from .terms import terms_in

_NEGATION = re.compile(
    r"(?:\b(?:not|never|cannot)|n['’]t)\b(?! (?:only|just|merely|simply|yet)\b)"
    r"|请勿|切勿|禁止|严禁|无法|不(?:要|得|能|可以?|会|应该?|(?=支持|允许|建议|需要|包[含括]))",
    re.IGNORECASE,
)
#: Any of these may carry a negation that was reworded.
_NEGATIVE = re.compile(
    r"n['’]t\b|\b(?:no|not|never|cannot|none|nothing|nobody|neither|nor|non|without|unless|until"
    r"|only|except|instead|rather|avoid\w*|prevent\w*|stop\w*|fail\w*|lack\w*|refus\w+|skip\w*"
    r"|ignor\w+|forbid\w*|prohibit\w*|unable|impossible|otherwise|optional|before|off)\b"
    r"|[不无没未勿别禁非免否仅只才缺✗✘❌]|防止|拒绝|失败|忽略|跳过",
    re.IGNORECASE,
)
_CLAUSE_END = re.compile(r"[,;:(，；：（—]|$")
_GOVERNED = 4
#: The share of their terms that two sentences have in common if one is the other, reworded.
_SAME, _KEPT = 0.6, 0.4
_FEWEST_TERMS = 3
#: A term that more sentences than this hold says nothing about where a sentence went.
_COMMON = 50


class Statement(NamedTuple):
    """A sentence, with the terms by which it is compared."""

    start: int
    end: int
    text: str
    terms: frozenset[str]


class Statements:
    """The sentences of a document, found by their terms."""

    def __init__(self, document: Document) -> None:
        texts = ((s.start, s.end, document.prose[s.start : s.end]) for s in document.sentences)
        self.all = [Statement(a, b, text, frozenset(terms_in(text))) for a, b, text in texts]
        self._holders = defaultdict(list)
        for index, statement in enumerate(self.all):
            for term in statement.terms:
                self._holders[term].append(index)

    def closest(self, to: Statement) -> tuple[list[Statement], float]:
        """The sentences that are most like another, and how alike they are, from 0 to 1."""
        others = (self.all[index] for index in sorted(self._candidates(to)))
        alike = {o: 2 * len(to.terms & o.terms) / (len(to.terms) + len(o.terms)) for o in others}
        best = max(alike.values(), default=0)
        return [other for other, likeness in alike.items() if likeness == best], best

    def keeps(self, statement: Statement) -> bool:
        """Whether enough of its terms stand in one sentence here, or in that and its neighbours."""
        for index in self._candidates(statement):
            near = (other.terms for other in self.all[max(0, index - 1) : index + 2])
            kept = frozenset().union(*(terms & statement.terms for terms in near))
            if len(kept) >= _KEPT * len(statement.terms):
                return True
        return False

    def _candidates(self, statement: Statement) -> list[int]:
        holders = sorted((self._holders.get(term, []) for term in sorted(statement.terms)), key=len)
        rare = [among for among in holders if 0 < len(among) <= _COMMON]
        votes = Counter(index for among in rare or holders[-1:] for index in among[:_COMMON])
        return [index for index, _ in votes.most_common(10)]


def cut_passages(original: Document, draft: Document) -> list[Extent]:
    """The stretches of the original's prose of which the draft has little or nothing."""
    after = Statements(draft)
    cuts: list[Extent] = []
    for statement in Statements(original).all:
        if len(statement.terms) >= _FEWEST_TERMS and not after.keeps(statement):
            runs_on = cuts and not original.prose[cuts[-1][1] : statement.start].strip(" ")
            cuts.append((cuts.pop()[0] if runs_on else statement.start, statement.end))
    return cuts


def reversals(original: Document, draft: Document) -> Iterator[tuple[Statement, Statement]]:
    """Each sentence of the original, with the draft's, where only one of the two is negated."""
    before, after = Statements(original), Statements(draft)
    for old in before.all:
        news, likeness = after.closest(old)
        if likeness < _SAME or not all(_are_opposed(old, new) for new in news):
            continue
        # A page may say both "supported" and "not supported", each of something else.
        olds, best = before.closest(news[0])
        if best <= likeness and all(_are_opposed(other, news[0]) for other in olds):
            yield old, news[0]


def _are_opposed(one: Statement, other: Statement) -> bool:
    return _denies(one, other) or _denies(other, one)


def _denies(one: Statement, other: Statement) -> bool:
    """Whether one sentence negates words that the other states as they are."""
    if _NEGATIVE.search(other.text) or other.text.endswith(("?", "？")):
        return False
    for negation in _NEGATION.finditer(one.text):
        clause = _CLAUSE_END.split(one.text[negation.end() :][:200])[0]
        governed = terms_in(clause)[:_GOVERNED]
        if governed and other.terms.issuperset(governed):
            return True
    return False
