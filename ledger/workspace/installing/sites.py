"""Where each host keeps its hooks, and putting ours there or taking them out."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from ledger.compiler.hooks import Registration, is_edited, mark_of
from ledger.diagnostics import listed
from ledger.engine.base.errors import LedgerError, UsageError
from ledger.engine.base.files import read_bytes
from ledger.engine.base.locking import locked
from ledger.engine.hooks import hosts
from ledger.workspace.installing.packages import SKILL_FOLDERS
from ledger.workspace.installing.settings import HostSettings


class HookHost(NamedTuple):
    #: As `gate.py hook` calls it.
    name: str
    #: Its file of settings, from a project's root or from the user's home.
    settings: str
    #: What the user must still do, and what more for hooks in a project.
    to_do: str
    in_project: str


HOOK_HOSTS = {
    "claude-code": HookHost(
        "claude",
        ".claude/settings.json",
        "Start a new session. /hooks lists what Claude Code has loaded.",
        "Open this folder in Claude Code, and trust it when you are asked.",
    ),
    "codex": HookHost(
        "codex",
        ".codex/hooks.json",
        "Trust each hook in /hooks. Until then Codex skips them, and again after they change.",
        "Open this project in Codex, and trust it when you are asked.",
    ),
    "gemini": HookHost(
        "gemini",
        ".gemini/settings.json",
        "Start a new session. /hooks lists what Gemini CLI has loaded.",
        "Open this folder in Gemini CLI, and trust it. Started in a subfolder, it has no hooks.",
    ),
}


@dataclass(frozen=True)
class Site:
    """One host's settings, in a project or in the user's home."""

    host: HookHost
    root: Path
    is_user: bool

    @classmethod
    def of(cls, agent: str, *, user: bool) -> "Site":
        if agent not in HOOK_HOSTS:
            help = f"leave out --hooks; there are hooks for {listed(HOOK_HOSTS, 'and')}"
            raise UsageError(f"ledger has no hooks for {agent} yet", help)
        # In the home folder, a project's settings are the user's.
        is_user = user or Path.cwd() == Path.home().resolve()
        return cls(HOOK_HOSTS[agent], Path.home() if user else Path(), is_user)

    @classmethod
    def around(cls, folder: Path) -> "Site | None":
        """The site to which a folder of packages belongs, if it lies where a host's do."""
        whole = Path(os.path.abspath(folder))  # noqa: PTH100 - a link keeps its own name
        root = Path(os.path.normpath(folder / "../.."))
        for agent, host in HOOK_HOSTS.items():
            site = cls(host, root, root.resolve() == Path.home().resolve())
            if (
                whole.match(SKILL_FOLDERS[agent].project)
                or whole.parts[-2:] == site.lone.parts[-2:]
            ):
                return site
        return None

    @property
    def path(self) -> Path:
        return self.root / self.host.settings

    @property
    def lone(self) -> Path:
        """The folder for rules that belong to no skill."""
        return self.path.parent / "ledger"

    def registration(self, family: str, home: Path) -> Registration:
        folder = "/".join(home.absolute().parts[-3:])
        return Registration(family, self.host.name, folder, "user" if self.is_user else "project")

    def has(self, family: str) -> bool:
        """Whether the settings name a family's hooks. They need not parse."""
        try:
            return mark_of(family).encode() in read_bytes(self.path)
        except LedgerError:
            return False

    def prepared(self, family: str, home: Path | None, *, force: bool) -> HostSettings:
        """The settings with the family's hooks starting this home, or with none. Not yet saved."""
        settings = HostSettings(self.path)
        if not force and any(is_edited(handler) for _, handler in settings.handlers(family)):
            message = f"a hook of {family} in {self.path.as_posix()} was edited by hand"
            raise UsageError(message, "pass --force to discard that edit")
        settings.register(family, self.registration(family, home).groups if home else {})
        return settings

    def register(self, family: str, home: Path | None, *, force: bool) -> HostSettings:
        with locked(self.root):
            settings = self.prepared(family, home, force=force)
            settings.save()
        return settings

    def to_do(self, settings: HostSettings) -> Iterator[str]:
        """What stands between these settings and hooks that run."""
        data, shown = settings.data, self.path.as_posix()
        switches = data.get("hooksConfig")
        if data.get("disableAllHooks") is True:
            yield f"Take `disableAllHooks` out of {shown}: it turns every hook off."
        if isinstance(switches, dict) and switches.get("enabled") is False:
            yield f"Take `hooksConfig.enabled` out of {shown}: it turns every hook off."
        if settings.has_comments and self.host.name != "gemini":
            title = hosts.HOSTS[self.host.name].title
            yield f"The comments in {shown} were kept, but {title} may refuse a file that has any."
        if not self.is_user:
            yield self.host.in_project
        yield self.host.to_do
