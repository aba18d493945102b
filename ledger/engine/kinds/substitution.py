"""A term occurs, and the finding carries its replacement."""

import re
from collections.abc import Iterator

from ..contract import Rule
from ..matching.finder import finder_of
from ..matching.matches import Match, Ranges
from ..matching.region import RawRegion, Region
from ..matching.words import fold, is_edge, plain_apostrophes
from ..reading import normalise
from ..spans import Span
from .subject import Hit, Run, Subject

_WRAP = re.compile(r"[ \t]*(?:\r\n|\r|\n)[ \t]*")
_MEANINGFUL_IN_YAML = re.compile(r"""['"\\#]|:(?:\s|$)|^[-?\[{&*!|>%@`]""")


def prepare(rule: Rule) -> Run:
    finder = finder_of(rule)
    swaps = list(rule.options["swap"].items())
    fixable = rule.options.get("fix", True)
    # In "write '{replacement}'", each of several choices gets quotes of its own.
    quoted = re.search(r"""(['"`])\{replacement\}\1""", rule.message)
    separator = f"{quoted[1]} or {quoted[1]}" if quoted else " or "

    def run(subject: Subject) -> Iterator[Hit]:
        region = subject.region(rule)
        text = region.text.exact
        matches = finder.search(region)
        code = _code_in(region) if matches else Ranges([])
        for match in matches:
            choices = _choices(match, text[match.start : match.end], *swaps[match.which])
            if any(_already_stands(choice, match, text) for choice in choices):
                continue
            hit = Hit.at(region, match.start, match.end)
            hit.values = {"replacement": separator.join(choices)}
            if len(choices) == 1:
                hit.replacement = choices[0]
                hit.safe = fixable and _is_safe(choices[0], match, hit.span, region, code)
            yield hit

    return run


def choices_in(value: str) -> list[str]:
    choices = value.split("|")
    return [choice.strip() for choice in choices] if all(choices) and "|" in value else [value]


def _choices(match: Match, found: str, key: str, value: str) -> list[str]:
    choices = choices_in(value)
    if match.groups:
        choices = [match.groups.expand(choice) for choice in choices]
    # An author who typed this very spelling has chosen the case of its replacement too.
    return choices if found in key else [_in_case_of(found, choice) for choice in choices]


def _in_case_of(found: str, replacement: str) -> str:
    """The replacement with the capitals of what it replaces, unless its case is the point."""
    first_word = replacement.partition(" ")[0]
    if first_word != first_word.lower() or fold(found) == fold(replacement):
        return replacement
    if found.isupper() and sum(map(str.isupper, found)) > 1:
        return replacement.upper()
    if found[0].isupper():
        return replacement[:1].title() + replacement[1:]
    return replacement


def _already_stands(replacement: str, match: Match, text: str) -> bool:
    """Whether the match is its replacement or a part of it, as `Node` is of `Node.js`."""
    found = text[match.start : match.end]
    if len(replacement) <= len(found):
        return replacement in (found, found.strip())
    earliest = max(0, match.end - len(replacement))
    around = plain_apostrophes(text[earliest : match.start + len(replacement)])
    at = around.find(plain_apostrophes(replacement))
    return at >= 0 and is_edge(text, earliest + at + len(replacement))


def _code_in(region: Region) -> Ranges:
    """Prose holds no code; the raw file does."""
    embeds = region.document.code if isinstance(region, RawRegion) else ()
    return Ranges(sorted((embed.start, embed.end) for embed in embeds))


def _is_safe(replacement: str, match: Match, span: Span, region: Region, code: Ranges) -> bool:
    """Whether writing the replacement over the span loses no markup and breaks none."""
    document = region.document
    if isinstance(region, RawRegion):
        return not any(code.overlapping(*document.source.extent(span)))
    if document.locate(match.start).kind == "meta" and _MEANINGFUL_IN_YAML.search(replacement):
        return False
    found = region.text.exact[match.start : match.end]
    return found in (normalise(_WRAP.sub(joint, span.text)) for joint in (" ", ""))
