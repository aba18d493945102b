from collections.abc import Iterator

from ledger.checks.analysis.copies import PART_WORDS, Copies, spans_of
from ledger.checks.analysis.passages import PASSAGE_WORDS, Occurrence
from ledger.checks.index import Index
from ledger.checks.registry import check
from ledger.engine.base.findings import Finding, Related
from ledger.engine.base.spans import Span
from ledger.engine.base.terminal import counted
from ledger.model.family import Family

#: What to call it, its length in words, and where it stands.
_Shared = tuple[str, int, list[Span]]


@check("warning")
def duplicate_text(index: Index, family: Family | None = None) -> Iterator[Finding]:
    """A passage stands in two or more hand-written files.

    The next edit will reach one copy and miss the rest. A passage is at least 25 words of prose,
    whatever its wrapping, and is one finding however many files hold it. Code, licences and
    packages that ledger built do not count.
    """
    help = (
        "move it to blocks/, and include it from each template"
        if family
        else "keep it in one place: `ledger adopt` moves shared text to one source"
    )
    copies = index.copies
    for subject, words, (first, *others) in (*_files(copies), *_runs(copies), *_parts(copies)):
        yield Finding(
            first,
            f"{subject} ({words:,} words) is also in {counted(len(others), 'other file')}",
            help,
            related=tuple(Related(span, "has a copy") for span in others),
        )


def _files(copies: Copies) -> Iterator[_Shared]:
    for text in copies.texts:
        if text.duplicates and text.words >= PASSAGE_WORDS:
            yield "this file's text", text.words, Occurrence(text, 0).spans(len(text.paragraphs))


def _runs(copies: Copies) -> Iterator[_Shared]:
    """Whole paragraphs, as many in a row as the files have in common."""
    seen: set[Occurrence] = set()
    for places in copies.places.values():
        if len(places) > 1 and not seen.issuperset(places):
            length = _common_length(places)
            text, start = places[0]
            words = sum(paragraph.words for paragraph in text.paragraphs[start : start + length])
            seen.update(Occurrence(text, at + n) for text, at in places for n in range(length))
            if words >= PASSAGE_WORDS:
                yield "this passage", words, spans_of(places, length)


def _common_length(places: list[Occurrence]) -> int:
    most = min(len(text.paragraphs) - position for text, position in places)
    for length in range(1, most):
        if len({text.paragraphs[position + length].key for text, position in places}) > 1:
            return length
    return most


def _parts(copies: Copies) -> Iterator[_Shared]:
    """Sentences that were pasted into paragraphs which otherwise differ."""
    # Each copy may keep more or less of the sentences. They are still one passage.
    origins: dict[str, str] = {}
    passages: dict[str, tuple[int, dict[str, Span]]] = {}
    for earlier, later, difference in copies.near:
        if not difference.is_drift and (run := difference.longest_shared(PART_WORDS)):
            words, here, there = run
            origin = origins.get(earlier[0].paragraph.key, earlier[0].paragraph.key)
            origins[later[0].paragraph.key] = origin
            if origin not in passages:
                passages[origin] = words, {s.path: s for s in (*spans_of(earlier), here)}
            for span in (there, *spans_of(later)):
                passages[origin][1].setdefault(span.path, span)
    for words, spans in passages.values():
        yield "this passage", words, sorted(spans.values())
