"""Findings that are known already, so that only new ones fail.

An entry names a check, a file and the text at fault. It holds no position, so it still matches
when lines move. It follows a file that is renamed.
"""

import json
import os
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from ledger.engine.base.errors import UsageError
from ledger.engine.base.files import read_text, sha256, write_atomic
from ledger.engine.base.findings import Finding, Verdict
from ledger.engine.base.spans import Extent, SourceText, Span
from ledger.engine.base.wire import json_bytes
from ledger.workspace.git import GitError, Repository, git

_LONGEST_TEXT = 120
_NAME = re.compile(r"`[^`]+`")
_NEXT_SENTENCE = re.compile(r"(?:[.!?]\s|[。！？]|\n\s*\n)\W*\w")
_HELP = "write a new one with --write-baseline"


class _Entry(NamedTuple):
    id: str
    #: From the baseline's folder, so that a run from any folder gives the same entry.
    path: str
    text: str
    #: A hash of the words on either side. It tells an old finding from a new twin in one file.
    near: str = ""
    #: A hash of what is at fault, where the text does not show it. Older files have none.
    detail: str = ""


def subtract(verdict: Verdict, path: Path) -> Verdict:
    """The verdict without the findings that the baseline lists."""
    known, folder = _read(path), path.parent
    new = [f for f in verdict.findings if not _take(known, _entry(f, folder), f)]
    # Which of its places a finding stands at can depend on the names of their files.
    entries = {f: [_entry(f, folder, span) for span in f.spans] for f in new}
    former = _former_paths(+known, [e for each in entries.values() for e in each], path)
    for each in entries.values():
        each += [entry._replace(path=old) for entry in each for old in former[entry.path]]
    new = [f for f in new if not any(_take(known, entry, f) for entry in entries[f])]
    anywhere: Counter[_Entry] = Counter()
    for entry, places in known.items():
        anywhere[entry._replace(near="")] += places
    new = [f for f in new if not any(_take(anywhere, e._replace(near=""), f) for e in entries[f])]
    return replace(verdict, findings=tuple(new))


def _former_paths(
    listed: Collection[_Entry], found: Sequence[_Entry], baseline: Path
) -> defaultdict[str, list[str]]:
    """For a file with findings, the listed files that are gone and may have become it."""
    former: defaultdict[str, list[str]] = defaultdict(list)
    paths = {entry.path for entry in listed} if found else ()
    folder = baseline.parent
    gone = {p for p in paths if not any(os.path.lexists(f"{folder}/{p}{s}") for s in ("", ".j2"))}
    if not gone:
        return former
    for new, old in _renamed_in_git(baseline):
        if old in gone:
            former[new].append(old)
    # Where git has not seen the move, the same fault amid the same words shows it.
    lost: dict[_Entry, list[str]] = defaultdict(list)
    for entry in listed:
        if entry.path in gone:
            lost[entry._replace(path="")].append(entry.path)
    for entry in found:
        olds = [*former[entry.path], *lost[entry._replace(path="")]]
        former[entry.path] = list(dict.fromkeys(olds))
    return former


def _renamed_in_git(baseline: Path) -> Iterator[tuple[str, str]]:
    """The new and old path of each file that changed since the baseline was last committed."""
    with suppress(GitError):
        repository, folder = Repository.at(baseline.parent), baseline.parent.resolve()
        last = git(folder, "rev-list", "-1", "HEAD", "--", f":(literal){baseline.name}")
        for names in repository.changed(last.decode().strip() or "HEAD").items():
            new, old = (_relative(str(repository.root / name), folder) for name in names)
            yield new, old


def requoted(findings: Iterable[tuple[Finding, SourceText]], path: Path) -> list[Finding]:
    """Those about a passage which the baseline lists under their id.

    A reviewer who finds the same fault again seldom quotes the very same words. A quote that is
    mostly of other sentences is about something else.
    """
    listed: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    known, findings = _read(path), list(findings)
    former = _former_paths(known, [_entry(finding, path.parent) for finding, _ in findings], path)
    renamed = {old: new for new, olds in former.items() for old in olds}
    for entry, places in known.items():
        listed[entry.id, renamed.get(entry.path, entry.path)][entry.text] += places

    def is_listed(finding: Finding, page: SourceText) -> bool:
        quote = page.extent(finding.span)
        for text, places in listed[finding.id, _relative(page.path, path.parent)].items():
            found = [*re.finditer(r"\s+".join(map(re.escape, text.split())), page.text)]
            # With more copies than were listed, nobody can say which is the new one.
            if len(found) <= places and any(_is_about(quote, m.span(), page) for m in found):
                return True
        return False

    return [finding for finding, page in findings if is_listed(finding, page)]


def _is_about(quote: Extent, listed: Extent, page: SourceText) -> bool:
    start, end = max(quote[0], listed[0]), min(quote[1], listed[1])
    if start >= end:
        return False
    # Of a long passage, only the start is listed.
    is_most = 2 * (end - start) >= quote[1] - quote[0] or end - start >= _LONGEST_TEXT - 1
    beyond = page.text[quote[0] : start + 1], page.text[end - 1 : quote[1]]
    return is_most or not any(map(_NEXT_SENTENCE.search, beyond))


def render_baseline(findings: Iterable[Finding], folder: Path) -> bytes:
    """The baseline that lists these findings, for a file in that folder."""
    places: Counter[_Entry] = Counter()
    for finding in findings:
        places[_entry(finding, folder)] += _places(finding)
    entries = [
        {key: value for key, value in entry._asdict().items() if value or key != "detail"}
        | {"places": places[entry]}
        for entry in sorted(places)
    ]
    return json_bytes({"format": 1, "findings": entries})


def write_baseline(verdict: Verdict, path: Path) -> None:
    if path.exists():
        try:
            _read(path)
        except UsageError:
            message = f"{path.as_posix()} exists and is not a baseline"
            raise UsageError(message, "choose another path, or delete the file") from None
    write_atomic(path, render_baseline(verdict.findings, path.parent))


def _read(path: Path) -> Counter[_Entry]:
    text = read_text(path).text
    known: Counter[_Entry] = Counter()
    try:
        data = json.loads(text)
        if data["format"] != 1:
            message = f"{path.as_posix()} has format {data['format']!r}; this ledger reads format 1"
            raise UsageError(message, "upgrade ledger")
        # The output of `--format json` will do as well. Its paths start at the working folder.
        is_verdict = "ok" in data
        for item in data["findings"]:
            file = _relative(item["path"], path.parent) if is_verdict else item["path"]
            detail = _hash(item.get("detail")) if is_verdict else item.get("detail", "")
            entry = _Entry(item["id"], file, _shortened(item["text"]), item.get("near", ""), detail)
            known[entry] += item.get("places", 1 + len(item.get("related", ())))
    except json.JSONDecodeError as error:
        raise UsageError(f"{path.as_posix()}:{error.lineno}: {error.msg}", _HELP) from None
    except (AttributeError, KeyError, RecursionError, TypeError, ValueError):
        raise UsageError(f"{path.as_posix()} is not a baseline", _HELP) from None
    return known


def _take(known: Counter[_Entry], entry: _Entry, finding: Finding) -> bool:
    for listed in (entry, entry._replace(detail="")):
        if known[listed] >= _places(finding):
            known[listed] -= _places(finding)
            return True
    return False


def _places(finding: Finding) -> int:
    """How many places it names. One more copy of a known passage is a new finding."""
    return 1 + len(finding.related)


def _entry(finding: Finding, folder: Path, span: Span | None = None) -> _Entry:
    span = span or finding.span
    near = _hash(" ".join(f"{span.before} | {span.after}".split()))
    path = _relative(span.path, folder)
    return _Entry(finding.id, path, _shortened(span.text), near, _hash(_detail(finding)))


def _detail(finding: Finding) -> str | None:
    """A check that can point only at a whole file names what is at fault in its message."""
    is_whole_file = finding.span.text.strip() in ("", "---")
    return finding.detail or (" ".join(_NAME.findall(finding.message)) if is_whole_file else None)


def _hash(text: str | None) -> str:
    return sha256(text.encode(errors="replace"))[:8] if text else ""


def _relative(path: str, folder: Path) -> str:
    """The path from the baseline's folder. A page that becomes a template keeps its path."""
    return Path(os.path.relpath(path or ".", folder)).as_posix().removesuffix(".j2")


def _shortened(text: str) -> str:
    return " ".join(text.split())[:_LONGEST_TEXT].rstrip()
