"""What a list of artifacts or backstops amounts to.

A citation with no target has a finding of its own. So that it causes no second one, it counts
wherever something of its kind is needed, and never where something is ruled out.
"""

from collections.abc import Iterable
from pathlib import PurePosixPath

from ledger.engine.base.files import DOCUMENT_SUFFIXES
from ledger.model.family import Family
from ledger.model.places import Citation

_PROGRAMS = {".py", ".sh", ".bash", ".js", ".mjs", ".cjs", ".ts", ".rb", ".pl", ".ps1", ".php"}
_DOCUMENTS = {*DOCUMENT_SUFFIXES, ".rst"}


def is_script(citation: Citation) -> bool:
    path = PurePosixPath((citation.meant or citation.id).lower().removesuffix(".j2"))
    in_scripts = "scripts" in path.parts and path.suffix not in _DOCUMENTS
    return citation.kind == "file" and (path.suffix in _PROGRAMS or in_scripts)


def is_guide(citation: Citation) -> bool:
    return citation.kind == "file" and not is_script(citation)


def is_unidentified(citation: Citation, family: Family) -> bool:
    """Whether it has no target and no likely one, so that not even its kind can be told."""
    return not family.defines(citation) and not citation.meant


def is_a_person(citation: Citation, family: Family) -> bool:
    row = family.declared["judgment"].get(citation.id)
    return citation.kind == "judgment" and (row is None or row.spec.owner == "H")


def has_card(citations: Iterable[Citation], family: Family) -> bool:
    return any(c.kind == "card" or is_unidentified(c, family) for c in citations)


def has_rule_or_person(citations: Iterable[Citation], family: Family) -> bool:
    return any(
        c.kind == "rule" or is_a_person(c, family) or is_unidentified(c, family) for c in citations
    )


def claimed(citations: Iterable[Citation], family: Family) -> set[str]:
    return {citation.meant or citation.id for citation in citations} | family.stranded
