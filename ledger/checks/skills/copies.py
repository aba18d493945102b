"""Text that was pasted from file to file: still the same, or edited since."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import PurePosixPath

from ledger.checks.analysis.copies import PART_WORDS, Copies, NearCopy, spans_of
from ledger.checks.analysis.differences import stretches_that_differ
from ledger.checks.analysis.passages import PASSAGE_WORDS, Occurrence, Page
from ledger.checks.index import Index
from ledger.checks.registry import check
from ledger.engine.base.files import SKILL_FILE
from ledger.engine.base.findings import Finding, Related
from ledger.engine.base.spans import Span
from ledger.engine.base.terminal import counted
from ledger.model.family import Family

#: What to call it, its length in words, and where it stands.
_Shared = tuple[str, int, list[Span]]
_HELP = "decide which is right, and keep the text in one place"
#: The share of each file's words, in paragraphs that both have, that makes them one file.
_SAME_FILE = 0.8
_NAMESAKES = 3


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


@check("warning")
def drifted_copy(index: Index) -> Iterator[Finding]:
    """Two hand-written files hold nearly the same paragraph, or are nearly the same file.

    It was pasted, and then one copy was edited: the skills now give different instructions, and
    nobody decided that they should. The finding shows the words that differ. Copies that were
    adapted to their own skill, by naming it, are left alone.
    """
    copies = index.copies
    drifts: dict[Occurrence, list[NearCopy]] = defaultdict(list)
    for near in copies.near:
        if near.difference.is_drift:
            drifts[near.earlier[0]].append(near)
    reported = {
        p for group in drifts.values() for near in group for p in (*near.earlier, *near.later)
    }
    for near in _rewritten_paragraphs(copies):
        if near.later[0] not in reported:
            drifts[near.earlier[0]].append(near)
    for group in drifts.values():
        first, *same = spans_of(group[0].earlier)
        drifted = [Related(s, str(near.difference)) for near in group for s in spans_of(near.later)]
        yield Finding(
            first,
            f"a copy of this paragraph has drifted: it {drifted[0].label}",
            _HELP,
            related=(*drifted, *(Related(span, "agrees with this one") for span in same)),
        )


def _rewritten_paragraphs(copies: Copies) -> Iterator[NearCopy]:
    """Paragraphs at the same place in two versions of one file, however much they differ."""
    for ours, theirs in _versions(copies):
        keys = ([paragraph.key for paragraph in text.paragraphs] for text in (ours, theirs))
        edits = stretches_that_differ(*keys)
        for edit in edits:
            here = [Occurrence(ours, n) for n in edit.ours if ours.paragraphs[n].words]
            there = [Occurrence(theirs, n) for n in edit.theirs if theirs.paragraphs[n].words]
            if len(here) == len(there) == 1 and here[0].paragraph.key != there[0].paragraph.key:
                difference = copies.difference(here[0], there[0])
                # One place at which each copy speaks of its own skill is a slot, filled on purpose.
                if not (difference.is_adapted or (len(edits) == 1 and difference.has_own_subject)):
                    yield NearCopy(here, there, difference)


def _versions(copies: Copies) -> Iterator[tuple[Page, Page]]:
    """Files of one name that are mostly the same."""
    namesakes: dict[str, list[Page]] = defaultdict(list)
    for text in copies.texts:
        if text.words >= 4 * PASSAGE_WORDS:
            earlier = namesakes[_name(text)]
            if original := next((other for other in earlier if _is_same_file(other, text)), None):
                yield original, text
            elif len(earlier) < _NAMESAKES:
                earlier.append(text)


def _name(text: Page) -> str:
    path = PurePosixPath(text.source.path.removesuffix(".j2"))
    return f"{path.parent.name}/" if path.name == SKILL_FILE else path.name


def _is_same_file(ours: Page, theirs: Page) -> bool:
    shared = sum(paragraph.words for paragraph in theirs.paragraphs if paragraph.key in ours.keys)
    return shared >= _SAME_FILE * max(ours.words, theirs.words)
