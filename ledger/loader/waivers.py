"""`ledger: ignore[CHECK] reason`, in the comments of YAML, Markdown and templates."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence

from ledger.engine.base.line_endings import with_line_feeds
from ledger.engine.base.spans import Extent, SourceText
from ledger.loader.outline import Outline, blanked, body_start
from ledger.model.places import Place, Waiver

_MARK = re.compile(r"ledger:\s*ignore\b", re.IGNORECASE)
#: A search that starts at the colon is several times faster.
_HAS_MARK = re.compile(r":(?<=ledger:)\s*ignore\b", re.IGNORECASE)
_WAIVER = re.compile(
    rf"(?:<!--|\{{#-?|(?<!#)#+)\s*{_MARK.pattern}\s*(?:\[(?P<checks>[^\]\n]*)\])?(?P<reason>.*)",
    re.IGNORECASE | re.DOTALL,
)
_YAML_COMMENT = re.compile(rf"(?<!\S)#+[ \t]*{_MARK.pattern}.*|^[ \t]*#.*", re.I | re.MULTILINE)
_TEMPLATE_COMMENT = re.compile(r"\{#.*?(?:#\}|\Z)", re.DOTALL)


def read_waivers(
    source: SourceText, heads: Sequence[int] = (), *, template: bool = False
) -> list[Waiver]:
    """The waivers of a Markdown file. `heads` are the lines on which its cards start."""
    if not _HAS_MARK.search(source.text):
        return []
    text = with_line_feeds(source.text)
    comments = [match.span() for match in _YAML_COMMENT.finditer(text, 0, body_start(text))]
    if template:
        comments += [m.span() for m in _TEMPLATE_COMMENT.finditer(blanked(text, comments))]
    comments += Outline(blanked(text, sorted(comments))).comments
    return list(_waivers(source, text, sorted(comments), heads))


def read_yaml_waivers(source: SourceText, root: Place) -> list[Waiver]:
    if not _HAS_MARK.search(source.text):
        return []
    text = with_line_feeds(source.text)
    scalars = sorted({source.extent(leaf.span) for leaf in _leaves(root)})
    quoted = (e for e in scalars if "#" in text[e[0] : e[1]] and text[e[0]] not in "[{#")
    comments = [match.span() for match in _YAML_COMMENT.finditer(blanked(text, quoted))]
    entries = (entry for section in root.parts.values() for entry in section.parts.values())
    heads = sorted(entry.key.line for entry in entries if entry.key)
    return list(_waivers(source, text, comments, heads))


def _waivers(
    source: SourceText, text: str, comments: Sequence[Extent], heads: Sequence[int]
) -> Iterator[Waiver]:
    content = [line.start() for line in re.finditer(r"\S.*", blanked(text, comments))]
    for start, end in comments:
        if not (match := _WAIVER.search(text, start, end)):
            continue
        line = _line_meant(source, content, start)
        # A finding about a whole rule, row or card stands on its first line.
        above = bisect_right(heads, line)
        lines = frozenset({line, *heads[max(above - 1, 0) : above]})
        reason = re.sub(r"(-->|-?#\})\s*$", "", match["reason"]).strip(" \t\n:-–—")
        names = list(re.compile(r"[^,\s]+").finditer(text, *match.span("checks")))
        for name in names:
            yield Waiver(name[0], " ".join(reason.split()), source.span(*name.span()), lines)
        if not names:
            yield Waiver("", reason, source.span(match.start(), match.start("reason")), lines)


def _line_meant(source: SourceText, content: Sequence[int], comment: int) -> int:
    """A comment's own line, or if it stands alone, the next that has more than comments."""
    own = bisect_right(source.line_starts, comment)
    following = bisect_left(content, source.offset(own))
    if following == len(content):
        return own
    return bisect_right(source.line_starts, content[following])


def _leaves(place: Place) -> Iterable[Place]:
    return [leaf for part in place.parts.values() for leaf in _leaves(part)] or [place]
