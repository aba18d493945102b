"""Sentences that say must or never, and point at nothing that would enforce it."""

import re
from bisect import bisect_left
from collections.abc import Iterator

from ledger.checks.analysis.sentences import sentences
from ledger.checks.registry import check
from ledger.engine.base.findings import Finding
from ledger.engine.base.spans import SourceText, Span
from ledger.loader.names import Names
from ledger.loader.outline import without_code_spans
from ledger.loader.prose import read_markdown, read_template
from ledger.model.family import Family
from ledger.model.prose import Prose

_DIRECTIVE = re.compile(
    r"(?<![A-Za-z-])(?:must(?:n['’]t)?|never)(?![A-Za-z-])|必须|务必|禁止|严禁|不得(?!不)|绝不|切勿|永远不",
    re.IGNORECASE,
)
#: What may follow a sentence and still be its citation, as in "Never guess. (VC-02)".
_TRAILER = re.compile(r"[ \t]*(?:\{\{[^\n]*?\}\}|[(（][^\n]{0,200}?[)）])?")


@check("off")
def unowned_directive(family: Family) -> Iterator[Finding]:
    """A must or never sentence cites no rule, card or row.

    A rule that lives only in prose is followed on some runs and not on others. Turn this check on
    to see what is still exhortation. Cards are exempt, since each is its own citation.
    """
    for prose in family.prose:
        for span in _directives(prose, frozenset(family.declared["rule"])):
            yield Finding(
                span,
                "nothing enforces this sentence",
                help="cite the rule, card or row that does, or add one",
            )


def find_directives(source: SourceText) -> Iterator[Span]:
    """The same sentences, in a Markdown file or a template that belongs to no family."""
    read = read_template if source.path.endswith(".j2") else read_markdown
    names = Names({"rule": (), "card": (), "judgment": (), "file": ()}, ())
    return _directives(read(source, names), frozenset())


def _directives(prose: Prose, rules: frozenset[str]) -> Iterator[Span]:
    if not _DIRECTIVE.search(prose.text):
        return
    source, plain = prose.source, without_code_spans(prose.text)
    cited = sorted(source.extent(c.span)[0] for c in prose.citations if c.kind != "file")
    for start, end in sentences(prose):
        if _DIRECTIVE.search(plain, start, end):
            # A call at either edge is blank in the prose, so the sentence stops short of it.
            first = _start_with_code(prose, start)
            trailer = _TRAILER.match(source.text, end)
            last = trailer.end() if trailer else end
            names = re.findall(r"`([^`\n]+)`", source.text[start:last])
            if bisect_left(cited, first) == bisect_left(cited, last) and rules.isdisjoint(names):
                yield source.span(start, end)


def _start_with_code(prose: Prose, start: int) -> int:
    while start and prose.text[start - 1] == " ":
        start -= 1
    return start
