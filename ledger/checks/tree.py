"""What a check may ask about the files around one that it was given, and about their past."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ledger.engine.base.spans import SourceText


class Location(NamedTuple):
    """Where a file lies. Each path is absolute, with `/` and without links."""

    path: str
    #: The top of its repository, or without one, the folder that is being linted.
    project: str
    is_repository: bool = False
    #: The root of the plugin that it is installed with.
    plugin: str | None = None
    #: The host's own folder that holds it, such as a project's `.claude`.
    host_folder: str | None = None
    #: The outermost skill that holds its own skill, and is installed with it.
    outer_skill: str | None = None

    @property
    def folder(self) -> str:
        return self.path.rpartition("/")[0]

    @property
    def is_top(self) -> bool:
        """Whether it lies at the top of a repository."""
        return self.is_repository and self.folder == self.project

    @property
    def scope(self) -> str | None:
        """The folder whose skills and subagents a host loads together with it."""
        return self.plugin or self.host_folder

    @property
    def root(self) -> str:
        """The folder that a host's settings mean by the plugin's root, or the project's."""
        owner = self.host_folder and self.host_folder.rpartition("/")[0]
        return self.plugin or owner or self.project


class Revision(NamedTuple):
    """A file as one commit left it."""

    commit: str
    #: How many commits lie between it and the newest.
    age: int
    blob: str


class Tree:
    """The answers for files that were built in memory: nothing is around them, or before them."""

    def spelling(self, path: str) -> str | None:
        """The path of this file or folder in its true case, or None if there is none."""
        return None

    def names(self, folder: str) -> set[str]:
        """What a folder holds."""
        return set()

    def is_ignored(self, path: str) -> bool:
        """Whether git ignores this path, so that a build or each user is to supply it."""
        return False

    def ignored_among(self, paths: Sequence[str]) -> set[str]:
        """Those that are ignored. To ask about many at once is far quicker."""
        return set(filter(self.is_ignored, paths))

    def why_unrunnable(self, path: str) -> str | None:
        """What stops a shell from running this file by its path alone."""
        return None

    def past(self, project: str) -> Mapping[str, Sequence[Revision]]:
        """By path, the revisions of the project's files, newest first, deleted files included."""
        return {}

    def texts(self, project: str, revisions: Sequence[Revision]) -> list[str]:
        return []

    def before_change(self, path: str) -> SourceText | None:
        """With `--since`, what a file said before the change edited it."""
        return None
