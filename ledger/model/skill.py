"""A skill's folder, as a host sees it."""

from collections.abc import Iterable
from dataclasses import dataclass

from ledger.engine.base.files import MARKDOWN_SUFFIXES
from ledger.model.package import Package


@dataclass(frozen=True, eq=False)
class Skill:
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
