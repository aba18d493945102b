"""Reading the files that a survey found, each with its type."""

import os
import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from ledger.checks.analysis.imports import MAX_HOPS, imports
from ledger.checks.files import AgentFile, FileType
from ledger.engine.base.errors import LedgerError
from ledger.engine.base.files import SKILL_FILE, read_text
from ledger.engine.base.findings import Finding
from ledger.engine.base.spans import SourceText, Span
from ledger.loader.outline import body_start
from ledger.model.package import Skill, is_markdown, with_folders
from ledger.workspace.linting.neighbours import is_fixture
from ledger.workspace.linting.survey import MAX_PAGE_BYTES, SkillFolder, Survey

#: An agent reads these only if the skill sends it there.
_FOR_PEOPLE = re.compile(
    r"(?i:readme|change[-_]?log|history|contributing|licen[cs]e|notice|code_of_conduct)\b[^/]*$"
    r"|(?:SECURITY|TODOS?|ROADMAP|INSTALL|RELEAS\w+)\.md|(?:docs|archive|\.github)/"
)
_GENERATED = re.compile(
    r"^\W*(?:<!--|#|>|\*|_).{0,80}?(?:@generated|\bauto-?generated (?:from|by|file)"
    r"|\b(?:generated|synced|built)\b.{0,200}?\b(?:do not|don't|never) (?:hand.)?(?:edit|modify)"
    r"|\b(?:do not|don't) (?:edit|modify)\b.{0,200}?\b(?:re)?generate)",
    re.IGNORECASE | re.MULTILINE,
)
_HEAD = 400


class FileReader:
    """Reads each file once, so that links to it are one text and no copies of it."""

    def __init__(self, survey: Survey) -> None:
        self._survey = survey
        #: By real path. None for a file that could not be read, which has one of the `faults`.
        self.texts: dict[str, SourceText | None] = {}
        self.faults: dict[str, Finding] = {}
        self._resolved = cache(self._resolve)

    def put(self, real: str, text: SourceText) -> None:
        """Take this text for the file at a real path, whatever the disk holds."""
        self.texts[real] = text
        self.faults.pop(real, None)

    def read(self, folders: Sequence[SkillFolder]) -> list[AgentFile]:
        """The files that checks are for. Each belongs to the innermost skill that holds it."""
        owners = {path: folder for folder in folders for path in folder.files.values()}
        # A text goes by the first path to it, which had better be no link.
        in_order = sorted(folders, key=lambda folder: (folder.path / SKILL_FILE).is_symlink())
        files = self._neighbours()
        skills = {folder.path.parts: folder for folder in folders}
        for folder in in_order:
            above = (folder.path.parts[:n] for n in reversed(range(len(folder.path.parts))))
            outer = [skills[parts] for parts in above if parts in skills]
            own = self._skill(folder, owners)
            files += [_inside(file, outer, self._survey) for file in own] if outer else own
        return files

    def _skill(self, folder: SkillFolder, owners: dict[Path, SkillFolder]) -> list[AgentFile]:
        skill = Skill(folder.name, with_folders(folder.files))
        main = min((name for name in folder.files if name.lower() == "skill.md"), default=None)
        text = self._text(folder.files[main]) if main else None
        root = self._resolved(str(folder.path)).replace(os.sep, "/")
        files = []
        for name, path in folder.files.items():
            type = "skill" if name == main else _type_of(name, folder, text)
            is_own = type and owners[path] is folder and path not in self._survey.neighbours
            if type and is_own and (source := self._text(path)):
                link = path.as_posix() if type == "skill" and path.is_symlink() else None
                generated = folder.generated or _is_dump(name) or _says_generated(source.text)
                location = self._survey.surroundings.locate(f"{root}/{name}")
                files.append(
                    AgentFile(type, source, name, skill, link, generated, location=location)
                )
        return files

    def _neighbours(self) -> list[AgentFile]:
        files = []
        found = sorted(self._survey.neighbours.items(), key=lambda each: each[0].is_symlink())
        for path, (type, host) in found:
            if source := self._text(path):
                location = self._survey.surroundings.locate(_real(path.parent) + f"/{path.name}")
                link = path.as_posix() if path.is_symlink() else None
                file = AgentFile(type, source, path.name, link=link, location=location, host=host)
                files.append(replace(file, generated=_says_generated(source.text)))
        return files + self._imported(files)

    def _imported(self, files: list[AgentFile]) -> list[AgentFile]:
        """The pages that these import, at any remove."""
        queue = [file for file in files if imports(file)]
        seen = {(file.host, file.source.path) for file in files}
        direct = len(queue)
        for file in queue:
            if not file.location or file.hops >= MAX_HOPS:
                continue
            for found in imports(file):
                target = found.target
                path = self._survey.pages.get(target)
                if path and (text := self._text(path)) and (file.host, text.path) not in seen:
                    seen.add((file.host, text.path))
                    location, hops = self._survey.surroundings.locate(target), file.hops + 1
                    page = AgentFile(
                        "instructions", text, path.name, location=location, host=file.host
                    )
                    queue.append(replace(page, hops=hops, generated=_says_generated(text.text)))
        return queue[direct:]

    def _resolve(self, path: str) -> str:
        """The real path, for which each folder above is asked about only once."""
        folder, name = os.path.split(path)
        if name in ("", ".", "..") or os.name == "nt" or os.path.islink(path):  # noqa: PTH114
            return os.path.realpath(path)
        return os.path.join(self._resolved(folder), name)  # noqa: PTH118

    def _text(self, path: Path) -> SourceText | None:
        real = self._resolved(str(path))
        if real not in self.texts:
            try:
                self.texts[real] = read_text(path, MAX_PAGE_BYTES)
            except LedgerError as error:
                at = path.as_posix()
                message = error.message.replace(at, "this file", 1)
                self.faults[real] = Finding(Span(at), message, error.help, id="unreadable")
                self.texts[real] = None
        return self.texts[real]


def _inside(file: AgentFile, outer: list[SkillFolder], survey: Survey) -> AgentFile:
    """A file of a skill that lies in others. A whole repository or plugin does not count as one."""
    for folder in reversed(outer):
        if file.location and not survey.is_whole(folder):
            return replace(file, location=file.location._replace(outer_skill=_real(folder.path)))
    return file


def _real(path: Path) -> str:
    return os.path.realpath(path).replace(os.sep, "/")


def _is_dump(name: str) -> bool:
    """Whether a page is some site's `llms.txt`, saved whole."""
    return bool(re.search(r"(?:^|/)llms(?:-full)?(?:[-.]txt)?\.md$", name))


def _says_generated(text: str) -> bool:
    head = text[: body_start(text) + _HEAD]
    lower = head.lower()
    return ("generate" in lower or " edit" in lower) and bool(_GENERATED.search(head))


def _type_of(name: str, folder: SkillFolder, main: SourceText | None) -> FileType | None:
    """The type of a file beside or below a `SKILL.md`, or None if no check reads it."""
    compiled = folder.generated and name.startswith("contract/")
    base = name.rpartition("/")[2]
    if not is_markdown(name) or name.endswith(".j2") or compiled or base.startswith("._"):
        return None
    is_aside = base != SKILL_FILE and (_FOR_PEOPLE.match(name) or is_fixture(name))
    return None if is_aside and not (main and name in main.text) else "page"
