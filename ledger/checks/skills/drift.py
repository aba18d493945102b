"""Copies of a passage that no longer agree."""

from collections import defaultdict
from collections.abc import Iterator

from ledger.checks.analysis.copies import Copies, NearCopy, spans_of
from ledger.checks.analysis.differences import stretches_that_differ
from ledger.checks.analysis.history import GitHistory
from ledger.checks.analysis.overlaps import Overlap, file_at, joined
from ledger.checks.analysis.passages import PASSAGE_WORDS, Occurrence, Page, paragraphs_of
from ledger.checks.analysis.variants import are_variants, is_shelved
from ledger.checks.index import Index
from ledger.checks.registry import check
from ledger.engine.base.files import SKILL_FILE
from ledger.engine.base.findings import Finding, Related
from ledger.engine.base.spans import Span
from ledger.engine.base.terminal import counted

_HELP = "decide which is right, and keep the text in one place"
#: The share of each file's words, in paragraphs that both have, that makes them one file.
_SAME_FILE = 0.8
_NAMESAKES = 3


@check("warning")
def drifted_copy(index: Index) -> Iterator[Finding]:
    """A passage was pasted, and then one copy was edited.

    The files now give different instructions, and nobody decided that they should. The finding
    shows the words that differ. Where git has the history, it counts only if the copies were once
    the same and a commit then changed one file and not the other. Copies that were adapted to their
    own skill, language or host are left alone.

    With `--since`, it also reports an edit to a passage that other files still hold as it was.
    """
    edits = list(_edited_copies(index))
    told = {overlap.spans[0] for overlap in edits}
    for first, *more in joined(edits, index):
        message = "this change edits one copy of a passage that stands in "
        message += counted(len(first.spans) - 1, "more file") + _and(more, "edit")
        related = [Related(span, "still has the old text") for span in first.spans[1:]]
        related += [Related(each.spans[0], "is edited here alone, too") for each in more]
        help = "make the same edit there, or keep the text in one place"
        yield Finding(first.spans[0], message, help, related=tuple(related))
    labels: dict[Span, str] = {}
    drifts = [d for d in _drifts(index, labels) if told.isdisjoint(d.spans)]
    for first, *more in joined(drifts, index):
        places = [span for each in (first, *more) for span in each.spans[1:]]
        yield Finding(
            first.spans[0],
            first.note + _and(more, "paragraph"),
            _HELP,
            related=tuple(Related(span, labels[span]) for span in dict.fromkeys(places)),
        )


def _and(more: list[Overlap], what: str) -> str:
    return f" (and {counted(len(more), f'more such {what}')})" if more else ""


def _drifts(index: Index, labels: dict[Span, str]) -> Iterator[Overlap]:
    """Each paragraph with its drifted copies. `labels` is filled with what to say of each."""
    copies, history = index.copies, index.derived(GitHistory)
    close = [near for near in copies.near if near.difference.is_drift]
    known = {place for near in close for place in (*near.earlier, *near.later)}
    rewritten = [near for near in _rewritten_paragraphs(copies) if near.later[0] not in known]
    groups: dict[Occurrence, list[tuple[NearCopy, str]]] = defaultdict(list)
    for near in (*close, *rewritten):
        if (cause := _cause(near, index, history)) is not None:
            groups[near.earlier[0]].append((near, cause))
    for group in groups.values():
        near, cause = group[0]
        first, *same = spans_of(near.earlier)
        drifted = {span: str(each.difference) for each, _ in group for span in spans_of(each.later)}
        labels.update(dict.fromkeys(same, "agrees with this one") | drifted)
        note = f"a copy of this paragraph has drifted: it {near.difference}{cause}"
        yield Overlap([first, *drifted, *same], 0, note)


def _cause(near: NearCopy, index: Index, history: GitHistory) -> str | None:
    """What history adds to the message, or None if the copies differ by design."""
    here, there = near.earlier[0], near.later[0]
    ours, theirs = (index.at(place.page.source.path)[0] for place in (here, there))
    if is_shelved(ours) or is_shelved(theirs) or are_variants(ours, theirs):
        return None
    if near.difference.is_slight:
        return None
    if not (history.revisions(ours) and history.revisions(theirs)):
        return ""
    for edited, other, kept, which in ((ours, theirs, there, "this"), (theirs, ours, here, "that")):
        if parting := history.parting(edited, other, kept.paragraph.key):
            edit = f"commit {parting.commit}" if parting.commit else "an uncommitted edit"
            return f"; they were the same until {edit} changed {which} one"
    return None


def _edited_copies(index: Index) -> Iterator[Overlap]:
    """Paragraphs that the change under `--since` rewrote here, and left standing elsewhere."""
    copies = index.copies
    for first in copies.pages:
        for page in (first, *first.duplicates):
            old = index.tree.before_change(page.source.path)
            for here, key in _edits(Page(old, paragraphs_of(old.text)), page) if old else ():
                others = spans_of(copies.places.get(key, []))
                if others := [span for span in others if not is_shelved(file_at(span, index))]:
                    yield Overlap([here.spans()[0], *others], 0, "")


def _edits(old: Page, new: Page) -> Iterator[tuple[Occurrence, str]]:
    """Each new paragraph that is a version of a passage, with that passage's key."""
    for edit in stretches_that_differ(*([p.key for p in page.paragraphs] for page in (old, new))):
        fresh = [n for n in edit.theirs if new.paragraphs[n].key not in old.keys]
        for was in (old.paragraphs[n] for n in edit.ours if fresh):
            if was.words >= PASSAGE_WORDS and was.key not in new.keys:
                words = set(was.key.split())
                kept = {n: len(words.intersection(new.paragraphs[n].key.split())) for n in fresh}
                best = max(kept, key=kept.__getitem__)
                # To delete a copy, or to put a link in its place, is the cure.
                if 2 * kept[best] >= len(words):
                    yield Occurrence(new, best), was.key


def _rewritten_paragraphs(copies: Copies) -> Iterator[NearCopy]:
    """Paragraphs at the same place in two versions of one file, however much they differ."""
    for ours, theirs in _versions(copies):
        keys = ([paragraph.key for paragraph in page.paragraphs] for page in (ours, theirs))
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
    for page in copies.pages:
        if page.words >= 4 * PASSAGE_WORDS:
            earlier = namesakes[_name(page)]
            if original := next((other for other in earlier if _is_same_file(other, page)), None):
                yield original, page
            elif len(earlier) < _NAMESAKES:
                earlier.append(page)


def _name(page: Page) -> str:
    folder, _, name = page.source.path.removesuffix(".j2").rpartition("/")
    return f"{folder.rpartition('/')[2]}/" if name == SKILL_FILE else name


def _is_same_file(ours: Page, theirs: Page) -> bool:
    shared = sum(paragraph.words for paragraph in theirs.paragraphs if paragraph.key in ours.keys)
    return shared >= _SAME_FILE * max(ours.words, theirs.words)
