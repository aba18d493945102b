import re
from collections.abc import Iterator

from ledger.checks.files import AgentFile
from ledger.checks.registry import check
from ledger.engine.base.findings import Finding
from ledger.engine.base.spans import SourceText
from ledger.engine.base.terminal import clipped
from ledger.loader.frontmatter import EMPTY, TEXT, Value, quoted

_COMMENT = re.compile(r"([ \t]+)(#[^\r\n]*)")
_REMARK = re.compile(r"#\s*(?:ledger:|todo|fixme|note\b|noqa|yamllint|prettier)", re.IGNORECASE)
_SENTENCES = {"description", "when_to_use", "compatibility", "argument-hint"}


@check("error", "skill", "skill-source", as_written=True)
def truncated_value(file: AgentFile) -> Iterator[Finding]:
    """YAML drops the rest of a value at ` #`.

    In `description: Fix issue #12 and any other`, hosts see only "Fix issue". A remark that is
    plainly a comment, such as one after a full stop or after two spaces, is left alone.
    """
    for key, value in file.fields.items():
        for name, part in ((key, value), *(value.parts.items() if key == "metadata" else ())):
            if part.plain and (finding := _cut(file.source, name, part)):
                yield finding


def _cut(source: SourceText, key: str, value: Value) -> Finding | None:
    start, end = source.extent(value.span)
    if value.kind == EMPTY and not value.text:
        start = end = source.extent(value.key)[1] + len(":")
    comment = _COMMENT.match(source.text, end)
    if not comment or _REMARK.match(comment[2]):
        return None
    lost = comment[2].rstrip()
    in_sentence = key in _SENTENCES and value.kind == TEXT
    attached = lost[1:2].isalnum() and (in_sentence or comment[1] == " ")
    cut_short = in_sentence and comment[1] == " " and not value.text.endswith(tuple(".!?。)"))
    if not cut_short and not (attached and (in_sentence or " " in value.text or start == end)):
        return None
    whole = source.span(start if value.text else comment.start(2), comment.start(2) + len(lost))
    return Finding(
        whole,
        f"YAML reads `{clipped(lost, 40)}` as a comment, so `{key}` ends before it",
        help="put the value in quotes; if it is a comment, give it a line of its own",
        replacement=quoted(f"{value.text}{comment[1]}{lost}".strip()),
        safe=attached and in_sentence,
    )
