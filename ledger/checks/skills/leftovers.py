"""What an edit or a merge left half done."""

import re
from collections.abc import Iterator

from ledger.checks.files import PROMPT_TYPES, TEXT_TYPES, AgentFile
from ledger.checks.registry import check
from ledger.engine.base.findings import Finding, Related
from ledger.loader.outline import Fence, Outline

#: After a blank line: a heading, a list, or the start of a sentence.
_PROSE = re.compile(r"\n[ \t]*\n(?:#{2,6} |[-*] |\d+\. |\*\*|[A-Z][a-z]*,? [a-z]+ |[^\x00-\u2fff])")
_SECTION = re.compile(r"\n[ \t]*\n#{2,6} ")
_MARKER = re.compile(r"^(?:<{7}|>{7})(?: .*)?$", re.MULTILINE)


@check("warning", *PROMPT_TYPES)
def unclosed_fence(file: AgentFile) -> Iterator[Finding]:
    """A code fence never closes, and instructions follow it.

    They read as part of the example. The cause is a lost line, or a fence inside another of the
    same length, which closes the outer one too early.
    """
    page = file.outline
    last = page.fences[-1] if page.fences else None
    # To other readers of Markdown, the end of an inner fence closes an outer one of its length.
    if not last or last.closed or _closes(page, last):
        return
    # A bare fence is mostly a closing one too many, which is harmless before a last remark.
    swallowed = _PROSE if page.language_at(last.start) else _SECTION
    if swallowed.search(page.text, *last.content):
        yield Finding(
            file.source.span(*last.mark),
            "this code fence never closes, so the rest of the file reads as code",
            help="close it; or, if a fence above holds another, give the outer one more backticks",
        )


def _closes(page: Outline, fence: Fence) -> bool:
    mark = page.text[slice(*fence.mark)]
    return bool(re.compile(rf"(?m)^ {{0,3}}{mark}+ *$").search(page.text, *fence.content))


@check("warning", *TEXT_TYPES, as_written=True)
def conflict_marker(file: AgentFile) -> Iterator[Finding]:
    """Markers of a merge conflict were committed.

    The agent reads both versions, and has to guess. In code, they are left alone on a page that
    speaks of conflicts.
    """
    text = file.source.text
    if "<" * 7 not in text and ">" * 7 not in text:
        return
    page, is_topic = file.outline, re.search("(?i)conflict|冲突", text)
    found = [m for m in _MARKER.finditer(page.text) if not (is_topic and page.in_fence(m.start()))]
    conflicts: list[list[re.Match[str]]] = []
    for marker in found:
        if marker[0][0] == ">" and conflicts and conflicts[-1][-1][0][0] == "<":
            conflicts[-1].append(marker)
        elif marker[0][7:].strip():
            conflicts.append([marker])
    for conflict in conflicts:
        first, *rest = (file.source.span(m.start(), m.start() + 7) for m in conflict)
        yield Finding(
            first,
            "a merge conflict was left unresolved here",
            help="keep one version, and delete the markers",
            related=tuple(Related(span, "ends here") for span in rest),
        )
