"""A skill as a host sees it, with the hand-written files behind each of its pages."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from ledger.engine.base.files import DOCUMENT_SUFFIXES, MARKDOWN_SUFFIXES, SKILL_FILE
from ledger.engine.base.spans import SourceText
from ledger.model.family import Family
from ledger.model.files import File
from ledger.model.package import Package

_SOURCE_TEXT = (*DOCUMENT_SUFFIXES, ".yaml", ".yml")


@dataclass(frozen=True)
class Page:
    """A Markdown file of a skill."""

    #: Its path inside the skill.
    name: str
    shipped: SourceText
    #: The file that it is made from, then the blocks that this includes.
    written: tuple[SourceText, ...]

    @property
    def verbatim(self) -> bool:
        return self.written == (self.shipped,)


@dataclass(frozen=True)
class Skill:
    #: The name of its folder.
    name: str
    #: Its `SKILL.md`, unless that could not be read.
    main: Page | None
    others: tuple[Page, ...] = ()
    #: The path of every file and folder in it.
    ships: frozenset[str] = frozenset()
    #: The path of its `SKILL.md`, if that is a symbolic link.
    link: str | None = None
    #: Whether it is build output, found on disk without its source.
    generated: bool = False
    #: What it was compiled as, if it comes from a family.
    package: Package | None = None

    @property
    def pages(self) -> tuple[Page, ...]:
        return (self.main, *self.others) if self.main else self.others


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


def skills_of(family: Family, packages: Iterable[Package]) -> tuple[Skill, ...]:
    return tuple(_skill(family, package) for package in packages)


def written_texts(skills: Iterable[Skill], family: Family | None = None) -> list[SourceText]:
    """Every text that an author can edit, once, in the order of their paths."""
    texts = {text.path: text for skill in skills for page in skill.pages for text in page.written}
    if family:
        for files in (family.files, *(role.files for role in family.roles)):
            for name, file in files.items():
                prose = name.lower().removesuffix(".j2").endswith(_SOURCE_TEXT)
                if prose and file.path not in texts and (text := _decoded(file)):
                    texts[file.path] = text
    return [texts[path] for path in sorted(texts)]


def _skill(family: Family, package: Package) -> Skill:
    pages = {page.name: page for page in _pages(family, package)}
    gate = ["scripts/gate.py"] if package.role.gated else []
    return Skill(
        package.name,
        pages.pop(SKILL_FILE, None),
        tuple(pages.values()),
        with_folders([*package.files, *gate]),
        package=package,
    )


def _pages(family: Family, package: Package) -> Iterator[Page]:
    own: Mapping[str, File] = package.role.files
    for name, file in package.files.items():
        origin = own.get(f"{name}.j2") or own.get(name)
        if origin and name.lower().endswith(MARKDOWN_SUFFIXES):
            blocks = [family.files[b] for b in package.blocks.get(name, ()) if b in family.files]
            # A template that only stands for one block has nothing in it to change.
            sources = [b for b in blocks if b.data == file.data][:1] or [origin, *blocks]
            written = tuple(text for source in sources if (text := _decoded(source)))
            if written and (shipped := _decoded(File(written[0].path, file.data))):
                yield Page(name, shipped, written)


def _decoded(file: File) -> SourceText | None:
    try:
        return SourceText.decode(file.path, file.data)
    except UnicodeDecodeError:
        return None
