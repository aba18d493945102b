"""Laying skills out as roles, with what they share moved to blocks."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from ledger.engine.base.files import SKILL_FILE
from ledger.importers.adopt.blocks import Leftover, extract_blocks, reuse_blocks
from ledger.importers.adopt.names import BlockNames
from ledger.importers.adopt.originals import FileTree
from ledger.importers.adopt.passages import Page
from ledger.importers.adopt.tags import copy_of, escaped, include
from ledger.model.files import PLUGIN, File, role_root
from ledger.model.package import is_markdown

#: Sharing a smaller file would save less than the line that points at it.
_SMALLEST_SHARED = 100


@dataclass(frozen=True)
class SourceLayout:
    """The new files of `roles/` and `blocks/`, and the repeats that stay."""

    files: FileTree
    left: list[Leftover]


@dataclass(frozen=True)
class Sharing:
    """How skills are laid out as a source."""

    #: Whether no file may be called `SKILL.md`, since an installer would take it for a skill.
    hides_skills: bool = False
    #: The files of a source that the skills are to join. Its blocks are used, and no passage cut.
    existing: Mapping[str, File] = field(default_factory=dict)
    #: Those of its blocks that templates include.
    included: Collection[str] = ()

    def lay_out(self, skills: Mapping[str, FileTree], copied: Collection[str]) -> SourceLayout:
        """The skills as roles and blocks. Files whose paths are in `copied` become no templates."""
        originals = {role_root(r) + n: f for r, files in skills.items() for n, f in files.items()}
        groups, names = _identical(originals), BlockNames(self.existing)
        known = {_content(f): n for n, f in self.existing.items() if n.startswith("blocks/")}
        pages = {
            first: Page(first, text, _skill_of(first) if len(group) == 1 else None)
            for first, group in groups.items()
            if not any(originals[name].path in copied for name in group)
            and (text := template_text(first, originals[first]))
        }
        whole = names.of_files(
            [
                first
                for first, group in groups.items()
                # A file that ends in `.j2` would be rendered, if it stood in a role.
                if len(group) > 1
                or first.endswith(".j2")
                or (self._hides(first) and first not in pages)
            ]
        )
        if self.existing:
            blocks = {name: self.existing[name].data.decode() for name in self.included}
            shared = reuse_blocks(list(pages.values()), blocks)
        else:
            shared = extract_blocks(list(pages.values()), names)
        files = {name: File(name, text.encode()) for name, text in shared.blocks.items()}

        def add(name: str, data: bytes, like: File) -> None:
            files[name] = File(name, data, like.executable)

        for first, group in groups.items():
            file, template = originals[first], shared.templates.get(first)
            if len(file.data) >= _SMALLEST_SHARED and _content(file) in known:
                pointer = copy_of(known[_content(file)])
            elif block := whole.get(first):
                add(block, template.encode() if template else file.data, file)
                pointer = include(block) if template else copy_of(block)
            elif template or self._hides(first):
                pointer = template or escaped(pages[first].text)
            else:
                add(first, file.data, file)
                continue
            for name in group:
                add(f"{name}.j2", pointer.encode(), file)
        return SourceLayout(files, shared.left)

    def _hides(self, name: str) -> bool:
        return self.hides_skills and PurePosixPath(name).name.lower() == SKILL_FILE.lower()


def template_text(name: str, file: File) -> str | None:
    """The text of a file that can become a template: Markdown, with LF and without a BOM."""
    if not is_markdown(name) or name.endswith(".j2") or b"\r" in file.data:
        return None
    try:
        text = file.data.decode()
    except UnicodeDecodeError:
        return None
    return None if text.startswith("\ufeff") else text


def _skill_of(name: str) -> str | None:
    return None if name.startswith(PLUGIN) else name.split("/")[1]


def _content(file: File) -> tuple[bytes, bool]:
    return file.data, file.executable


def _identical(files: FileTree) -> dict[str, list[str]]:
    """Each set of equal files, under the name of its first."""
    groups: dict[object, list[str]] = defaultdict(list)
    for name, file in sorted(files.items()):
        alone = len(file.data) < _SMALLEST_SHARED or name == f"roles/{_skill_of(name)}/{SKILL_FILE}"
        groups[name if alone else _content(file)].append(name)
    return {group[0]: group for group in groups.values()}
