"""A skill as the compiler makes it, of one role at one tier, and as a host sees it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from ledger.engine.base.files import MARKDOWN_SUFFIXES, SKILL_FILE
from ledger.model.family import Role, Tier
from ledger.model.files import File
from ledger.model.places import Citation
from ledger.model.source_map import SourceMap


@dataclass(frozen=True)
class Package:
    """One role at one tier, compiled: the files of one skill's folder."""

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
        return self.files[SKILL_FILE].as_text().text

    @property
    def residence_tax(self) -> int:
        return len(self.skill_text)


@dataclass(frozen=True, eq=False)
class Skill:
    """A skill's folder as the checks see it, be it on disk or just compiled."""

    #: The name of its folder.
    name: str
    #: The path of every file and folder in it.
    paths: frozenset[str]
    #: What it was compiled as, if it comes from a family.
    package: Package | None = None


def is_markdown(path: str) -> bool:
    """Whether a file is Markdown, or a template of it."""
    return path.lower().removesuffix(".j2").endswith(MARKDOWN_SUFFIXES)


def with_folders(paths: Iterable[str]) -> frozenset[str]:
    """The paths, and every folder on the way to them."""
    found: set[str] = set()
    for path in paths:
        step = path
        while step and step not in found:
            found.add(step)
            step = step.rpartition("/")[0]
    return frozenset(found)
