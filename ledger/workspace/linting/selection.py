"""Which files one run of `lint` reads, and which it only knows to exist."""

import os
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from ledger.engine.base.walker import Filter, Visit, real_path, walk
from ledger.workspace.linting.survey import SkillFolder


class Selection:
    """What a filter lets through, and the paths that were named, whatever it says of them."""

    def __init__(self, named: Iterable[Path], keep: Callable[[Path], Filter] | None) -> None:
        self._keep = keep
        self._named = {step for real in map(real_path, named) for step in (real, *real.parents)}
        self.left_out: list[Visit] = []

    def filter(self, folder: Path) -> Filter | None:
        """The filter for a walk of one folder."""
        if not self._keep:
            return None
        keep = self._keep(folder)

        def is_read(entry: Visit) -> bool:
            if keep(entry) or entry.real in self._named:
                return True
            self.left_out.append(entry)
            return False

        return is_read

    def list_left_out(self, skills: Sequence[SkillFolder]) -> set[str]:
        """Add to each skill what was left out of it, since a link to that is not dead.

        Returns the real paths of those files that must not be read.
        """
        by_path = {skill.path: skill for skill in skills}
        unread = set()
        for entry in self.left_out:
            if homes := [by_path[folder] for folder in entry.path.parents if folder in by_path]:
                inside = walk(entry.path) if entry.is_folder else [entry]
                for file in (file for file in inside if not file.is_folder):
                    for home in homes:
                        home.files[file.path.relative_to(home.path).as_posix()] = file.path
                    # What a link leads to may be read under its own name.
                    if file.real not in self._named and not entry.path.is_symlink():
                        unread.add(os.fspath(file.real))
        return unread
