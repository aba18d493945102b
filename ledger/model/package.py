"""What the compiler makes of one role at one tier."""

from collections.abc import Mapping
from dataclasses import dataclass

from ledger.engine.base.files import SKILL_FILE
from ledger.model.family import Role, Tier
from ledger.model.files import File
from ledger.model.places import Citation
from ledger.model.source_map import SourceMap


@dataclass(frozen=True)
class Package:
    name: str
    role: Role
    tier: Tier
    #: By path inside the package. Each file's own `path` names what it was made from.
    files: Mapping[str, File]
    #: For each rendered file, the blocks that it included, by path in the source.
    blocks: Mapping[str, tuple[str, ...]]
    #: For each rendered file and each copied Markdown file, where its text was written.
    source_maps: Mapping[str, SourceMap]
    #: Every `rule()`, `card()` and `reference()` that ran, each at its template's line.
    citations: tuple[Citation, ...] = ()

    @property
    def skill_text(self) -> str:
        return self.files[SKILL_FILE].data.decode("utf-8-sig", errors="replace")

    @property
    def residence_tax(self) -> int:
        return len(self.skill_text)
