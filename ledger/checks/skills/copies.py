"""Text that was pasted from file to file, and is still the same."""

from collections.abc import Iterator

from ledger.checks.analysis.copies import Copies, spans_of
from ledger.checks.analysis.history import GitHistory
from ledger.checks.analysis.overlaps import Overlap, file_at, joined
from ledger.checks.analysis.passages import PASSAGE_WORDS, Occurrence, Page
from ledger.checks.analysis.variants import are_mirrors, are_variants, is_shelved
from ledger.checks.files import AgentFile
from ledger.checks.index import Index
from ledger.checks.registry import check
from ledger.engine.base.findings import Finding, Related
from ledger.engine.base.spans import Span
from ledger.engine.base.terminal import counted
from ledger.model.family import Family

_WHOLE = "this file's text"
#: In a project with a history, less than this is not worth a shared file.
SETTLED_WORDS = 200
#: Skills and their pages are read one at a time, so each may well repeat another.
_WORDS_IN_SKILLS = 1000
_MANY_SKILLS = 5
#: A file is compared with this many of those that are kept, so that the time stays linear.
_COMPARED = 8


@check("warning")
def duplicate_text(index: Index, family: Family | None = None) -> Iterator[Finding]:
    """A passage stands in two or more hand-written files.

    The next edit will reach one copy and miss the rest. A passage is at least 25 words of prose,
    whatever its wrapping. All that the same skills share is one finding. Code, licences, generated
    files and variants for a language or a host do not count, nor do plugins that install apart.

    Where git shows that the files are edited in step, it is left to `drifted-copy` to speak
    when one copy changes. So are copies that have stood for a while, unless they come to 200 words
    in one folder's instructions, or to 1,000 in one skill or in five that are loaded together.
    """
    copies = index.copies
    found = (
        _unintended(each, index) for each in (*_files(copies), *_runs(copies), *_parts(copies))
    )
    for group in joined((each for each in found if len(each.spans) > 1), index):
        words = sum(each.words for each in group)
        files = list(dict.fromkeys(file_at(span, index) for each in group for span in each.spans))
        if _is_slight(words, files) and any(map(index.derived(GitHistory).is_settled, files)):
            continue
        longest = max(group, key=lambda each: each.words)
        first, *others = longest.spans
        message = f"{longest.note} ({longest.words:,} words) is also in "
        message += counted(len(others), "other file")
        related = [Related(span, "has a copy") for span in others]
        if rest := [each for each in group if each is not longest]:
            message += f"; with {counted(len(rest), 'more passage')}, {words:,} words are shared"
            related += [
                Related(each.spans[-1], f"repeats {each.words:,} words of {each.spans[0]}")
                for each in rest
            ]
        yield Finding(first, message, _help(files, family), related=tuple(related))


def _unintended(overlap: Overlap, index: Index) -> Overlap:
    """The places that are left when each set of variants counts as one."""
    kept: dict[AgentFile, Span] = {}
    recent: list[AgentFile] = []
    for span in overlap.spans:
        file = file_at(span, index)
        alike = (are_variants(file, other) or are_mirrors(file, other) for other in recent)
        if not (is_shelved(file) or any(alike)):
            kept[file] = span
            recent = [*recent[-_COMPARED:], file]
    plugins = {file.location and file.location.plugin for file in kept}
    install_apart = None not in plugins and len(plugins) == len(kept)
    is_meant = install_apart or (len(kept) > 1 and index.derived(GitHistory).move_together(kept))
    return overlap._replace(spans=[] if is_meant else list(kept.values()))


def _is_slight(words: int, files: list[AgentFile]) -> bool:
    """Whether too little is shared to pay for a source. Each skill must carry its own text."""
    skills = {file.skill if file.skill.name else file for file in files}
    folders = {
        f.location.folder if f.location and f.type == "instructions" else None for f in files
    }
    if len(skills) == 1:
        return words < _WORDS_IN_SKILLS
    if len(folders) == 1 and None not in folders:
        return words < SETTLED_WORDS
    scopes = {file.location and file.location.scope for file in files}
    is_one_set = len(scopes) == 1 and None not in scopes and len(skills) >= _MANY_SKILLS
    return not is_one_set or words < _WORDS_IN_SKILLS


def _help(files: list[AgentFile], family: Family | None) -> str:
    if family:
        return "move it to blocks/, and include it from each template"
    if {file.name for file in files} == {"AGENTS.md", "CLAUDE.md"}:
        return "keep it in AGENTS.md, and write `@AGENTS.md` in CLAUDE.md"
    if len({file.skill for file in files}) == 1 or not all(file.skill.name for file in files):
        return "keep it in one file, and point to that from the others"
    return "keep it in one place: `ledger adopt` moves shared text to one source"


def _files(copies: Copies) -> Iterator[Overlap]:
    for page in copies.pages:
        if page.duplicates and page.words >= PASSAGE_WORDS:
            yield Overlap(Occurrence(page, 0).spans(len(page.paragraphs)), page.words, _WHOLE)


def _runs(copies: Copies) -> Iterator[Overlap]:
    """Whole paragraphs, as many in a row as the files have in common."""
    seen: set[tuple[Page, int]] = set()
    for places in copies.places.values():
        if len(places) > 1 and not seen.issuperset(places):
            length = _common_length(places)
            page, start = places[0]
            words = sum(paragraph.words for paragraph in page.paragraphs[start : start + length])
            seen.update((page, at + n) for page, at in places for n in range(length))
            if words >= PASSAGE_WORDS:
                yield Overlap(spans_of(places, length), words, "this passage")


def _common_length(places: list[Occurrence]) -> int:
    most = min(len(page.paragraphs) - position for page, position in places)
    for length in range(1, most):
        if len({page.paragraphs[position + length].key for page, position in places}) > 1:
            return length
    return most


def _parts(copies: Copies) -> Iterator[Overlap]:
    """Sentences that were pasted into paragraphs which otherwise differ."""
    # Each copy may keep more or less of the sentences. They are still one passage.
    origins: dict[str, str] = {}
    passages: dict[str, tuple[int, dict[str, Span]]] = {}
    for earlier, later, difference in copies.near:
        if not difference.is_drift and (run := difference.shared_part):
            words, here, there = run
            origin = origins.get(earlier[0].paragraph.key, earlier[0].paragraph.key)
            origins[later[0].paragraph.key] = origin
            if origin not in passages:
                passages[origin] = words, {s.path: s for s in (*spans_of(earlier), here)}
            for span in (there, *spans_of(later)):
                passages[origin][1].setdefault(span.path, span)
    for words, spans in passages.values():
        yield Overlap(sorted(spans.values()), words, "this passage")
