"""A folder of output as checks see it: as it will be after the next build."""

import posixpath
from collections.abc import Mapping

from ledger.checks.tree import Tree
from ledger.model.files import File
from ledger.model.package import with_folders
from ledger.workspace.disk import Disk


class Planned(Tree):
    """What a build will write, over what is there: in place, a plugin has files of the user's."""

    def __init__(self, folder: str, files: Mapping[str, File]) -> None:
        self._files = {posixpath.join(folder, name): file for name, file in files.items()}
        self._paths = with_folders(self._files)
        self._disk = Disk()

    def spelling(self, path: str) -> str | None:
        path = posixpath.normpath(path)
        return path if path in self._paths else self._disk.spelling(path)

    def names(self, folder: str) -> set[str]:
        planned = (posixpath.split(path) for path in self._paths)
        return {name for parent, name in planned if parent == folder} | self._disk.names(folder)

    def why_unrunnable(self, path: str) -> str | None:
        if file := self._files.get(path):
            return self._disk.why_unrunnable(file.path) if file.path else None
        return self._disk.why_unrunnable(path)
