"""Blocks that nothing uses."""

import posixpath
from collections.abc import Iterator, Sequence

from ledger.checks.analysis.blocks import BlockUses
from ledger.checks.registry import check
from ledger.engine.base.findings import Finding
from ledger.engine.base.spans import Span
from ledger.model.family import Family
from ledger.model.package import Package, is_markdown


@check("warning")
def unused_block(
    family: Family, packages: Sequence[Package], plugin: Package | None = None
) -> Iterator[Finding]:
    """No skill includes a file in `blocks/`, directly or through another block.

    Whoever edits it changes nothing. It is usually left over from a skill that was deleted or
    detached. An include in any branch of a template counts, as does one whose computed path could
    be this one. A `README`, a hidden file and the blocks of an included folder are spared.
    """
    if family.unread & {"file", "role"}:
        return
    uses = BlockUses(family)
    built = [*packages, plugin] if plugin else packages
    rendered = {name for package in built for names in package.blocks.values() for name in names}
    for name, file in uses.blocks.items():
        is_spared = posixpath.basename(name).upper().startswith(("README", "."))
        if family.owns(name) and not (is_spared or name in uses.places or name in rendered):
            yield Finding(
                file.as_text().line_span() if is_markdown(name) else Span(file.path),
                "no skill uses this block",
                help=f'delete it, or put {{% include "{name}" %}} in a template',
            )
