"""`new-facts`: the draft has a number, a name or a link that its sources lack."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import ClassVar

from ...base.contract import Needs, Rule
from ...base.spans import Extent
from ...markdown import Document
from ..facts.addresses import addresses_in, canonical
from ..facts.markup import split_address, targets_in, waivers_in
from ..facts.names import Vocabulary, names_in
from ..facts.numbers import MONTHS
from ..facts.quantities import Quantities
from .kind import RuleKind
from .subject import Hit, Subject


class NewFacts(RuleKind):
    facts: Sequence[str] = ("numbers", "names", "links")

    needs = Needs.ORIGINAL_OR_CONTEXT
    compares_facts = True
    remedies: ClassVar = {"facts": "add a bad example whose only new fact is of this kind"}

    def guard(self) -> Rule:
        return self.rule

    def hits(self, subject: Subject) -> Iterator[Hit]:
        hits, rule = _new_facts(self.facts, subject.draft, subject.sources), self.rule
        if rule.scope == "prose" and not (rule.skip or rule.contexts or self.blocks):
            return hits
        return (hit for hit in hits if self.region(subject).admits(hit.span))


def _new_facts(facts: Sequence[str], draft: Document, sources: Sequence[Document]) -> Iterator[Hit]:
    quantities = Quantities(sources)
    names = list(_new_names(draft, Vocabulary(sources), quantities)) if "names" in facts else []
    yield from names
    if "numbers" in facts:
        # The digit of a new "S3" is not a second fact.
        ends = {(hit.span.end_line, hit.span.end_column) for hit in names}
        for span, text in quantities.lacking(draft):
            if (span.end_line, span.end_column) not in ends:
                yield Hit(span, text)
    if "links" in facts:
        yield from _new_links(draft, sources)
    if "waivers" in facts:
        known = Counter(waiver.value for source in sources for waiver in waivers_in(source))
        for waiver in waivers_in(draft):
            known[waiver.value] -= 1
            if known[waiver.value] < 0:
                yield Hit(waiver.span, waiver.span.text)


def _new_names(draft: Document, vocabulary: Vocabulary, quantities: Quantities) -> Iterator[Hit]:
    """The names that the sources lack. New words that stand side by side are one name."""
    extents: list[Extent] = []
    for name in names_in(draft):
        if vocabulary.knows(name) or MONTHS.get(name.text.lower(), "") in quantities:
            continue
        joins = extents and name.start - extents[-1][1] == 1 and draft.prose[name.start - 1] in " -"
        extents.append((extents.pop()[0] if joins else name.start, name.end))
    return (Hit(draft.span(start, end), draft.prose[start:end]) for start, end in extents)


def _new_links(draft: Document, sources: Sequence[Document]) -> Iterator[Hit]:
    known = {address for source in sources for address in addresses_in(source)}
    # A link to a whole page adds nothing to a link into it.
    known |= {canonical(address.partition("#")[0]) for address in known}
    headings = targets_in(draft) if draft.links else {}
    for embed in (*draft.links, *draft.images):
        page, fragment = split_address(embed.value)
        is_own = embed.value.startswith("#") or (fragment in headings and canonical(page) in known)
        if not is_own and canonical(embed.value) not in known:
            yield Hit(embed.span, embed.value)
