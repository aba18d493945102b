"""Sentences that instruct loosely: with a reserved word, or a must that nothing enforces."""

import re
from bisect import bisect_left
from collections.abc import Iterator

from ledger.checks.registry import check
from ledger.engine.base.findings import Finding
from ledger.engine.base.spans import Extent, Span
from ledger.loader.outline import Outline, without_code_spans
from ledger.model.family import Family, Role
from ledger.model.places import Prose

_HEADING = re.compile(r"^ {0,3}#{1,6}[ \t].*", re.MULTILINE)
#: White space, and the marks of a table's cell or a quotation.
_EDGES = " \t\n\u3000|>"
_BREAK = re.compile(
    r"""
    (?: (?<!\be\.g)(?<!\bi\.e)(?<!\bvs)(?<![\n ]\d)[.!?]++[)"'”*_]*+(?=\s) | [。！？]++[”）」]*+ )
  | (?P<between> \n[ \t]*\n | (?:^|(?<=\n))[ \t>]*+(?:[-*+]|\d+[.)])[ \t] | (?<=\n)[ \t]*\| )
    """,
    re.VERBOSE,
)
_DEFINES = re.compile(
    r"\b(means?|meaning|refers? to|stands? for|denotes?|reserved|distinct\w*|difference|differs?"
    r"|not the same|different from|confuse\w*"
    r"|(plain|ordinary|everyday|usual) (english|word|verb|sense))\b"
    r"|是指|指的是|特指|意思|含义|区别|不同于|不等于",
    re.IGNORECASE,
)
#: Too common to mark a definition, unless the sentence also sets the word apart.
_CONTRASTS = re.compile(r"\b(not|never|only|here|names?|is the)\b|n['’]t\b|不是|指", re.IGNORECASE)
DIRECTIVE = re.compile(
    r"(?<![A-Za-z-])(?:must(?:n['’]t)?|never)(?![A-Za-z-])|必须|务必|禁止|严禁|不得(?!不)|绝不|切勿|永远不",
    re.IGNORECASE,
)
#: What may follow a sentence and still be its citation, as in "Never guess. (VC-02)".
_TRAILER = re.compile(r"[ \t]*(?:\{\{[^\n]*?\}\}|[(（][^\n]{0,200}?[)）])?")


def sentences(prose: Prose) -> Iterator[Extent]:
    """The extent of each sentence, with any template code in it, outside headings and fences."""
    text = _HEADING.sub(lambda heading: " " * len(heading[0]), Outline(prose.text).body)
    start, end = prose.body
    for match in [*_BREAK.finditer(text, start, end), None]:
        stop = end if match is None else match.start() if match["between"] else match.end()
        piece = text[start:stop]
        if stripped := piece.strip(_EDGES):
            first = start + len(piece) - len(piece.lstrip(_EDGES))
            yield first, first + len(stripped)
        start = match.end() if match else end


@check("warning")
def contract_word(family: Family) -> Iterator[Finding]:
    """An instruction uses a contract word as plain English, and the role never tells them apart.

    If `review` is in `contract_words`, an agent told to "review the draft" may read it over and
    never start a run. Use another word, put the action in backticks, or say once in the role what
    the word means there.
    """
    for role in family.roles if family.contract_words else ():
        for word in family.contract_words:
            for span in _plain_uses(word.id, role)[:1]:
                yield Finding(
                    span,
                    f"`{word.id}` names an action in the contract, and here it is plain English",
                    help=f"use another word, or say once: `{word.id}` means the command, not ...",
                )


def _plain_uses(word: str, role: Role) -> list[Span]:
    """Where a role uses the word as plain English; nowhere, if it also states the difference."""
    whole = rf"(?<![A-Za-z0-9_/-]){re.escape(word)}(?![A-Za-z0-9_/-]|\.\w)"
    used = re.compile(rf"(?<!gate\.py )(?<!ledger ){whole}", re.IGNORECASE)
    set_apart = re.compile(rf"[`\"“「'‘*](?:[^`\n]{{0,60}} )?{whole}[`\"”」'’*]", re.IGNORECASE)
    uses = []
    for prose in role.prose:
        plain = without_code_spans(prose.text)
        for extent in sentences(prose):
            sentence = prose.text[slice(*extent)]
            if re.search(whole, sentence, re.IGNORECASE) and _DEFINES.search(sentence):
                return []
            if set_apart.search(sentence) and _CONTRASTS.search(sentence):
                return []
            uses += [prose.source.span(*use.span()) for use in used.finditer(plain, *extent)]
    return uses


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


def _directives(prose: Prose, rules: frozenset[str]) -> Iterator[Span]:
    if not DIRECTIVE.search(prose.text):
        return
    source, plain = prose.source, without_code_spans(prose.text)
    cited = sorted(source.extent(c.span)[0] for c in prose.citations if c.kind != "file")
    for start, end in sentences(prose):
        if DIRECTIVE.search(plain, start, end):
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
