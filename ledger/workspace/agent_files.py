"""Reading the files of skills that a survey found, each with its type."""

import os
from collections.abc import Sequence
from pathlib import Path

from ledger.checks.files import AgentFile, FileType
from ledger.engine.base.errors import LedgerError
from ledger.engine.base.files import read_text
from ledger.engine.base.findings import Finding
from ledger.engine.base.spans import SourceText, Span
from ledger.model.package import Skill, is_markdown, with_folders
from ledger.workspace.skills import MAX_PAGE_BYTES, SkillFolder


class FileReader:
    """Reads each file once, so that links to it are one text and no copies of it."""

    def __init__(self) -> None:
        #: By real path. None for a file that could not be read, which has one of the `faults`.
        self.texts: dict[str, SourceText | None] = {}
        self.faults: dict[str, Finding] = {}

    def put(self, real: str, text: SourceText) -> None:
        """Take this text for the file at a real path, whatever the disk holds."""
        self.texts[real] = text
        self.faults.pop(real, None)

    def read(self, folders: Sequence[SkillFolder]) -> list[AgentFile]:
        """The files that checks are for. Each belongs to the innermost skill that holds it."""
        owners = {path: folder for folder in folders for path in folder.files.values()}
        files = []
        for folder in folders:
            skill = Skill(folder.name, with_folders(folder.files))
            main = min((name for name in folder.files if name.lower() == "skill.md"), default=None)
            for name, path in folder.files.items():
                type = "skill" if name == main else _type_of(name, folder)
                if type and owners[path] is folder and (text := self._text(path)):
                    link = path.as_posix() if type == "skill" and path.is_symlink() else None
                    files.append(AgentFile(type, text, name, skill, link, folder.generated))
        return files

    def _text(self, path: Path) -> SourceText | None:
        real = os.path.realpath(path)
        if real not in self.texts:
            try:
                self.texts[real] = read_text(path, MAX_PAGE_BYTES)
            except LedgerError as error:
                at = path.as_posix()
                message = error.message.replace(at, "this file", 1)
                self.faults[real] = Finding(Span(at), message, error.help, id="unreadable")
                self.texts[real] = None
        return self.texts[real]


def _type_of(name: str, folder: SkillFolder) -> FileType | None:
    """The type of a file beside or below a `SKILL.md`, or None if no check reads it."""
    compiled = folder.generated and name.startswith("contract/")
    sidecar = name.rpartition("/")[2].startswith("._")
    is_page = is_markdown(name) and not (name.endswith(".j2") or compiled or sidecar)
    return "page" if is_page else None
