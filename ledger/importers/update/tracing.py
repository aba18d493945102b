"""Following an edit of built text back to the templates and blocks in which it was written."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import accumulate
from typing import NamedTuple

from ledger.diffs import Replacement, lines_of, patched, replacements
from ledger.engine.base.spans import SourceText
from ledger.importers.adopt.tags import INCLUDE, ROLE_NAME, escaped, unescaped
from ledger.model.source_map import SourceMap

_WORD = re.compile(r"[A-Za-z0-9]+|.", re.DOTALL)
#: How far ahead to look for the line that an old line has become.
_LOOKAHEAD = 20


class Untraceable(Exception):
    """Why an edit cannot be carried into the source."""


class _Origin(NamedTuple):
    """A stretch of a source file."""

    source: SourceText
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.source.text[self.start : self.end]


_Change = tuple[_Origin, str]


class Tracer:
    """A built text, each line of it with the line of the source that spells it out, if one does."""

    def __init__(self, source_map: SourceMap, role: str) -> None:
        self._map = source_map
        self._role = role
        self._sources = {p.source.path: p.source for p in source_map.pieces if p.source}
        self._lines = lines_of(source_map.text)
        self._starts = [0, *accumulate(map(len, self._lines))]

    def trace(self, edited: str) -> dict[SourceText, str]:
        """The new text of each source file that the edit touches. Raises `Untraceable`."""
        changes: dict[SourceText, list[Replacement]] = defaultdict(list)
        for change in replacements(self._lines, lines_of(edited)):
            for (source, start, end), text in self._changes(change):
                ending = "\r\n" if "\r\n" in source.text else "\n"
                changes[source].append(
                    Replacement(start, end, (escaped(text).replace("\n", ending),))
                )
        return {source: patched(source.text, made) for source, made in changes.items()}

    def _changes(self, change: Replacement) -> Iterator[_Change]:
        for start, end, new in _aligned(self._lines, change):
            if start == end:
                yield self._insertion_point(start, new), "".join(new)
            elif (origin := self._origin(start)) and not (new and ROLE_NAME in origin.text):
                yield origin, "".join(new)
            elif new:
                yield from self._word_changes(start, new[0])
            else:
                raise self._computed(start)

    def _origin(self, line: int) -> _Origin | None:
        if not 0 <= line < len(self._lines):
            return None
        for offset in (self._starts[line + 1] - 1, self._starts[line]):
            if span := self._map.literal(offset, offset + 1):
                source = self._sources[span.path]
                start = source.offset(span.line)
                origin = _Origin(
                    source, start, source.text.find("\n", start) + 1 or len(source.text)
                )
                text = unescaped(origin.text.replace(ROLE_NAME, self._role))
                if text.replace("\r\n", "\n") == self._lines[line]:
                    return origin
        return None

    def _insertion_point(self, line: int, new: Sequence[str]) -> _Origin:
        """Where lines go that are put above this one.

        At a block's edge they stay out of it, unless they continue its last paragraph.
        """
        above, below = self._end_of(line - 1), self._origin(line)
        below = below and below._replace(end=below.start)
        template = self._map.source
        continues = line and new[0].strip() and self._lines[line - 1].strip()
        if above and continues and not new[0].startswith("#"):
            return above
        # Of a block and the file that includes it, the block is the one that ends or starts here.
        if above and (above.source is template or above.end < len(above.source.text)):
            return above
        if below and (below.source is template or below.start):
            return below
        if line == len(self._lines):
            return _Origin(template, len(template.text), len(template.text))
        for tag in INCLUDE.finditer(template.text):
            if below and below.source.path.endswith(tag["name"]):
                return _Origin(template, tag.start(), tag.start())
        if point := above or below:
            return point
        raise self._computed(line)

    def _end_of(self, line: int) -> _Origin | None:
        """The place after a line's break, even if the rest of the line is computed."""
        end = self._starts[line + 1]
        origin = self._literal(end - 1, end) if line >= 0 else None
        return origin and origin._replace(start=origin.end)

    def _word_changes(self, line: int, new: str) -> Iterator[_Change]:
        words = _WORD.findall(self._lines[line])
        starts = list(accumulate(map(len, words), initial=self._starts[line]))
        for first, last, replacement in replacements(words, _WORD.findall(new)):
            start, end = starts[first], starts[last]
            origin = self._literal(start, end) or self._in_value(start, end)
            if not origin and start == end and (before := self._literal(start - 1, start)):
                origin = before._replace(start=before.end)
            if not origin:
                raise self._computed(line)
            yield origin, "".join(replacement)

    def _literal(self, start: int, end: int) -> _Origin | None:
        span = self._map.literal(start, end) if start >= 0 else None
        if span is None:
            return None
        return _Origin(self._sources[span.path], *self._sources[span.path].extent(span))

    def _in_value(self, start: int, end: int) -> _Origin | None:
        """The same words in a frontmatter value that is rendered, outside its tags."""
        if not (span := self._map.computed_from(start, end)):
            return None
        source, text = self._sources[span.path], self._map.text
        written = re.sub(r"\{[{%].*?[%}]\}", lambda tag: "\0" * len(tag[0]), span.text)
        for before, after in ((12, 12), (12, 0), (0, 12), (0, 0)):
            words = text[max(start - before, 0) : end + after]
            if words and written.count(words) == 1:
                at = source.extent(span)[0] + written.index(words) + min(before, start)
                return _Origin(source, at, at + end - start)
        return None

    def _computed(self, line: int) -> Untraceable:
        before = (self._end_of(above) for above in range(line - 1, -1, -1))
        at = next(filter(None, before), _Origin(self._map.source, 0, 0))
        place = f"{at.source.path}:{at.source.span(at.start, at.start).line}"
        return Untraceable(f"line {line + 1} is computed, near {place}")


def _aligned(lines: Sequence[str], change: Replacement) -> Iterator[Replacement]:
    """A change as lines that are changed or deleted one by one, and runs that are inserted."""
    done = 0
    for at in range(change.start, change.end):
        ahead = change.new[done : done + _LOOKAHEAD]
        skipped = 0 if change.end - at == len(change.new) - done else _likest(lines[at], ahead)
        if skipped is None and at == change.end - 1 and ahead:
            skipped = 0
        if skipped is None:
            yield Replacement(at, at + 1, ())
            continue
        if skipped:
            yield Replacement(at, at, ahead[:skipped])
        yield Replacement(at, at + 1, (ahead[skipped],))
        done += skipped + 1
    if rest := change.new[done:]:
        yield Replacement(change.end, change.end, rest)


def _likest(line: str, others: Sequence[str]) -> int | None:
    """Which of the others has most of a line's words, if any has half."""
    own, *theirs = (list(filter(str.strip, _WORD.findall(text))) for text in (line, *others))
    scores = [SequenceMatcher(None, own, words).quick_ratio() for words in theirs]
    return scores.index(max(scores)) if max(scores, default=0) >= 0.5 else None
