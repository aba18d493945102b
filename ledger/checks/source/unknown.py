"""Citations with no target: one check for each kind of target."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ledger.checks.registry import check
from ledger.diagnostics import did_you_mean
from ledger.engine.base.findings import Finding
from ledger.loader.names import guide_path
from ledger.model.family import Family
from ledger.model.package import Package
from ledger.model.places import Citation, Kind

_HOMES = {"rule": "rules.yaml", "card": "voice.md", "judgment": "ledger.yaml"}


@check("error")
def unknown_rule(
    family: Family, packages: Sequence[Package] = (), plugin: Package | None = None
) -> Iterator[Finding]:
    """A cited rule does not exist.

    A rule is cited by `rule()`, by a row, by a card's `Backstop` or by a `limit` rule. Templates
    are read in every branch, including those that no tier takes today.
    """
    yield from _unknown("rule", family, packages, plugin)


@check("error")
def unknown_card(
    family: Family, packages: Sequence[Package] = (), plugin: Package | None = None
) -> Iterator[Finding]:
    """A cited card does not exist.

    Besides `card()` and rows, any token with a prefix that the family's cards use is a citation:
    in templates, blocks, guides, cards and notes. Comments and examples cite nothing, and an
    invisible character in an id does not hide it.
    """
    yield from _unknown("card", family, packages, plugin)


@check("error")
def unknown_judgment(family: Family, packages: Sequence[Package] = ()) -> Iterator[Finding]:
    """A cited row does not exist.

    Any token with a prefix that the ledger's rows use is a citation, wherever it stands in prose.
    """
    yield from _unknown("judgment", family, packages)


@check("error")
def unknown_file(
    family: Family, packages: Sequence[Package] = (), plugin: Package | None = None
) -> Iterator[Finding]:
    """A cited file is not in the source.

    A file is cited by `reference()`, by `{% include %}`, by `{scripts}/NAME` in a `command` rule,
    or by a row, where a name with a `/` or a `.` is a path from the source folder.
    """
    yield from _unknown("file", family, packages, plugin)


def _unknown(
    kind: Kind, family: Family, packages: Sequence[Package], plugin: Package | None = None
) -> Iterator[Finding]:
    if kind in family.unread:
        return
    rendered = [*packages, plugin] if plugin else packages
    for citation in (*family.citations, *_computed(family, rendered)):
        if citation.kind == kind and not family.defines(citation):
            yield _finding(citation, family)


def _computed(family: Family, packages: Sequence[Package]) -> Iterator[Citation]:
    """Calls such as `rule(values.gate)`, whose id shows only when they run."""
    seen = {(cited.span.path, cited.id) for cited in family.citations}
    for call in (call for package in packages for call in package.citations):
        cited = replace(call, id=guide_path(call.id)) if call.kind == "file" else call
        if (cited.span.path, cited.id) not in seen:
            seen.add((cited.span.path, cited.id))
            yield cited


def _finding(citation: Citation, family: Family) -> Finding:
    id, kind, at = citation.id, citation.kind, citation.span
    if kind == "file" and id.startswith(("/", "../")):
        help = "copy it in, or name its folder under `include` in family.yaml"
        return Finding(at, f"`{id}` is outside the source", help)
    if other := next((other for other, ids in family.declared.items() if id in ids), None):
        return Finding(at, f"`{id}` is a {other}, not a {kind}", f"cite it as a {other}")
    message = f"there is no {kind} `{id}`"
    if citation.meant:
        return Finding(at, message, did_you_mean(citation.meant), citation.meant)
    if kind == "file":
        return Finding(at, message, "write the path from the source folder, or add the file")
    return Finding(at, message, f"define it in {_HOMES[kind]}, or cite another")
