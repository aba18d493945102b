"""All the files of one run, for the checks that look beyond a single file."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any, TypeVar, cast

from ledger.checks.analysis.copies import Copies
from ledger.checks.files import AgentFile
from ledger.checks.tree import Tree
from ledger.engine.base.spans import SourceText
from ledger.model.package import Skill

_T = TypeVar("_T")


class Index:
    """The files of one run. Replacing one keeps all that was derived from the others."""

    def __init__(self, files: Iterable[AgentFile], tree: Tree | None = None) -> None:
        self.tree = tree or Tree()
        self._derived: dict[object, Any] = {}
        #: Links, and the tiers of a role, give several files one path.
        self._files: dict[str, list[AgentFile]] = defaultdict(list)
        self._skills: dict[str, set[Skill]] = defaultdict(set)
        self._copies = Copies((), None)
        self._is_stale = True
        for file in files:
            self._files[file.source.path].append(file)
            self._skills[file.skill.name].add(file.skill)

    def __iter__(self) -> Iterator[AgentFile]:
        return (file for files in self._files.values() for file in files)

    def at(self, path: str) -> list[AgentFile]:
        return self._files.get(path, [])

    def replace(self, source: SourceText) -> None:
        """Put a new text in the place of the one that has its path."""
        self._files[source.path] = [replace(file, source=source) for file in self.at(source.path)]
        self._is_stale = True
        self._derived.clear()

    def derived(self, analysis: Callable[["Index"], _T]) -> _T:
        """The result of an analysis of all the files, kept until one of them is replaced."""
        if analysis not in self._derived:
            self._derived[analysis] = analysis(self)
        return cast("_T", self._derived[analysis])

    def skill_has(self, name: str, path: str) -> bool:
        """Whether a skill of this name holds such a file or folder."""
        return any(path in skill.paths for skill in self._skills.get(name, ()))

    @property
    def copies(self) -> Copies:
        if self._is_stale:
            self._copies, self._is_stale = Copies(self, self._copies), False
        return self._copies
