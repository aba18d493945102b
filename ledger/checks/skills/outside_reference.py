import posixpath
import re
from collections.abc import Iterator

from ledger.checks.analysis.references import Reference, references
from ledger.checks.files import AgentFile
from ledger.checks.index import Index
from ledger.checks.registry import check
from ledger.engine.base.findings import Finding

_IN_A_NEIGHBOUR = re.compile(r"\.\./([^/]+)/(.+)")


@check("error", "skill", "page")
def outside_reference(file: AgentFile, index: Index) -> Iterator[Finding]:
    """A path leads out of the skill's folder.

    Installers and uploads take one skill alone, so the file is there for the author and gone for
    everybody else. Links count, and so does a path in backticks that climbs to a Markdown file or
    to a file of another skill.
    """
    for reference in file.derived(references):
        leaves = reference.is_absolute or not reference.targets(file)
        if leaves and (reference.certain or _is_needed(reference, file, index)):
            yield Finding(
                file.source.span(reference.start, reference.end),
                f"`{reference.path}` is outside this skill, so an install leaves it behind",
                help="ship the file inside the skill, or name the other skill without a path",
            )


def _is_needed(reference: Reference, file: AgentFile, index: Index) -> bool:
    path = posixpath.normpath(posixpath.join(posixpath.dirname(file.name), reference.path))
    other = _IN_A_NEIGHBOUR.fullmatch(path)
    return bool(other and index.skill_has(other[1], other[2])) or (
        path.endswith(".md") and not reference.is_output
    )
