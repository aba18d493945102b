"""The orders that a skill gives, in the pages that an agent really reads."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ledger.checks.source.wording import DIRECTIVE, sentences
from ledger.engine.base.spans import SourceText
from ledger.importers.adopt.originals import FileTree
from ledger.importers.adopt.pages import reached
from ledger.loader.outline import Outline, body_start, without_code_spans, without_comments
from ledger.model.package import is_markdown
from ledger.model.places import Prose

_FOR_PEOPLE = re.compile(
    r"(?:^|/)(?:readme|change[-_]?log|changes|history|licen[cs]e|contributing|release[-_]notes)\b"
    r"|(?:^|/)(?:evals?|tests?|fixtures?|examples?)/",
    re.IGNORECASE,
)
#: Where an order can begin: at the start of a sentence, or of a clause.
_OPENING = r"(?:^|[:;—–] |, |\b(?:and|but|so) )[\W_]*"
_ORDER = re.compile(
    rf"(?i:{_OPENING}(?:never|always|do not|don['’]t|under no circumstances)\b(?!-)"
    rf"|{_OPENING}no \w+(?: [\w-]+){{0,4}} (?:without|before|until|unless)\b"
    r"|\b(?:should|shall|may) (?:never|not)\b|\b(?:is|are) (?:forbidden|prohibited|not allowed)\b)"
    r"|\b(?:NEVER|ALWAYS|DO NOT)\b|不要|不许|不允许|一律"
)
_QUOTE_MARK = re.compile(r"\n[ \t]*>[ >]*")
_MOST_BANNER_LINES = 3


class Directive(NamedTuple):
    sentence: str
    #: The file and line that first say it.
    origin: str


def directives_of(files: FileTree) -> list[Directive]:
    """A skill's orders, those of `SKILL.md` first."""
    pages = {n: f for n, f in files.items() if is_markdown(n) and not _FOR_PEOPLE.search(n)}
    names = reached(pages, lambda name: pages[name].data)
    return directives_in(SourceText(name, pages[name].as_text().text) for name in names)


def directives_in(pages: Iterable[SourceText]) -> list[Directive]:
    """Each order once."""
    found: dict[str, Directive] = {}
    for source in pages:
        for start, text in sorted(_statements(source)):
            sentence = " ".join(_QUOTE_MARK.sub(" ", text).replace("**", "").split())
            if _is_order(without_code_spans(sentence)):
                origin = f"{source.path}:{source.span(start, start).line}"
                found.setdefault(sentence.casefold(), Directive(sentence, origin))
    return list(found.values())


def _statements(source: SourceText) -> Iterator[tuple[int, str]]:
    """Sentences, headings, and banners: lines of capitals in a short fence of their own."""
    text = without_comments(source.text)
    body = body_start(text)
    for start, end in sentences(Prose(source, text, body=(body, len(text)))):
        yield start, text[start:end]
    outline = Outline(text, body)
    for heading in re.finditer(r"^#{1,6} +(.+ .+ .+)", outline.body, re.MULTILINE):
        yield heading.start(), heading[1]
    for start, end in (fence.content for fence in outline.fences):
        if text.count("\n", start, end) <= _MOST_BANNER_LINES and text[start:end].isupper():
            yield start + 1, text[start:end]


def _is_order(sentence: str) -> bool:
    if sentence.rstrip("\"”'*_").endswith(("?", "？", ":", "：")) or len(sentence) < 8:
        return False
    # "Never" in the middle of a clause mostly describes: "it never ran".
    words = (word[0].lower() for word in DIRECTIVE.finditer(sentence))
    return any(word != "never" for word in words) or bool(_ORDER.search(sentence))
