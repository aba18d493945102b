import re
from collections.abc import Iterator, Mapping

from ledger.checks.files import AgentFile
from ledger.checks.registry import check
from ledger.engine.base.findings import Finding
from ledger.engine.base.spans import SourceText, Span
from ledger.loader.frontmatter import TRUTH, Value
from ledger.loader.outline import body_start

_KEY = re.compile(
    r"change[-_ ]?(?:log|history)|(?:(?:version|revision|update)[-_ ]?)?history|changes|revisions"
    r"|release[-_ ]?notes|whats[-_ ]?new|(?:更新|变更|修改|版本)(?:日志|记录|历史)",
    re.IGNORECASE,
)
_ENTRY = re.compile(
    r"(?<![\w.])(?:v\d++(?:\.\d++)*+|\d++\.\d++(?:\.\d++)?|\d{4}-\d\d-\d\d)"
    r"(?: ?\([^()\n]{1,30}\))?(?P<mark> ?[:：–—]| -)? ?"
    r"(?:(?:add|fix|remov|chang|renam|updat|improv|introduc|replac|dropp)ed\b|(?(mark)fix\b|(?!))"
    r"|initial (?:release|version)|新增|修复|移除)",
    re.IGNORECASE,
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
