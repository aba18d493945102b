"""Frontmatter that parses, yet holds less or more than its author should send."""

import re
from collections.abc import Iterator, Mapping

from ledger.checks.files import AgentFile
from ledger.checks.registry import check
from ledger.engine.base.findings import Finding
from ledger.engine.base.spans import SourceText, Span
from ledger.engine.base.terminal import clipped
from ledger.loader.outline import body_start
from ledger.loader.values import EMPTY, TEXT, TRUTH, Value, quoted

_COMMENT = re.compile(r"([ \t]+)(#[^\r\n]*)")
_REMARK = re.compile(r"#\s*(?:ledger:|todo|fixme|note\b|noqa|yamllint|prettier)", re.IGNORECASE)
_SENTENCES = {"description", "when_to_use", "compatibility", "argument-hint"}
_KEY = re.compile(
    r"change[-_ ]?(?:log|history)|(?:(?:version|revision|update)[-_ ]?)?history|changes|revisions"
    r"|release[-_ ]?notes|whats[-_ ]?new|(?:更新|变更|修改|版本)(?:日志|记录|历史)",
    re.IGNORECASE,
)
_ENTRY = re.compile(
    r"(?<![\w.])(?:v\d++(?>(?:\.\d++)*)|\d++\.\d++(?:\.\d++)?|\d{4}-\d\d-\d\d)"
    r"(?: ?\([^()\n]{1,30}\))?(?P<mark> ?[:：–—]| -)? ?"
    r"(?:(?:add|fix|remov|chang|renam|updat|improv|introduc|replac|dropp)ed\b|(?(mark)fix\b|(?!))"
    r"|initial (?:release|version)|新增|修复|移除)",
    re.IGNORECASE,
)


@check("error", "skill", "skill-source", "subagent", "command", as_written=True)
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


@check("warning", "skill", "skill-source", as_written=True)
def frontmatter_history(file: AgentFile) -> Iterator[Finding]:
    """Frontmatter carries a change log.

    Hosts load it to choose a skill, and what the skill used to do is no help in choosing.
    A plain `version` is fine.
    """
    if span := _log_key(file.fields) or _log_entry(file.source):
        help = "move it to a CHANGELOG.md, or leave it to version control"
        yield Finding(span, "the frontmatter carries a change log", help)


def _log_key(fields: Mapping[str, Value]) -> Span | None:
    nested = fields["metadata"].parts if "metadata" in fields else {}
    for key, value in (*fields.items(), *nested.items()):
        is_file_name = value.text.endswith(".md") or value.text.startswith("http")
        if _KEY.fullmatch(key) and value.kind != TRUTH and not is_file_name:
            return value.key
    return None


def _log_entry(source: SourceText) -> Span | None:
    entry = _ENTRY.search(source.text, 0, body_start(source.text))
    return source.span(*entry.span()) if entry else None
