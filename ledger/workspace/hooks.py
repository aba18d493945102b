"""Putting hooks into a host's settings, taking them out, and proving those that are there."""

import json
import os
import shutil
import subprocess
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from ledger.compiler.hooks import Registration, is_edited, mark_of
from ledger.diagnostics import listed
from ledger.engine.base.contract import GATE, Installation
from ledger.engine.base.errors import UsageError
from ledger.engine.base.locking import locked
from ledger.engine.hooks import hosts
from ledger.engine.hooks.main import PLAN
from ledger.engine.package.assertions.harness import (
    Assertion,
    AssertionResult,
    Skipped,
    Verification,
    expect,
)
from ledger.engine.package.assertions.hooks import cases, hold
from ledger.workspace.build import HOSTS
from ledger.workspace.settings import Settings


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
        "Start a new session of Claude Code, and look the hooks over in /hooks.",
        "Start it in this folder, and trust the folder when it asks.",
    ),
    "codex": HookHost(
        "codex",
        ".codex/hooks.json",
        "Start Codex, and trust each hook in /hooks. Until then it skips them.",
        "It reads them only in a project that you have trusted.",
    ),
    "gemini": HookHost(
        "gemini",
        ".gemini/settings.json",
        "Start a new session of Gemini CLI, and look the hooks over in /hooks.",
        "Start it in this folder, and trust the folder: it reads no settings from one above.",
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
            if whole.match(HOSTS[agent].project) or whole.parts[-2:] == site.lone.parts[-2:]:
                return site
        return None

    @property
    def title(self) -> str:
        return hosts.HOSTS[self.host.name].title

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
        return mark_of(family) in self._text()

    def starts(self, home: Path) -> bool:
        return f"/{home.name}/{GATE}'" in self._text()

    def _text(self) -> str:
        return self.path.read_bytes().decode(errors="replace") if self.path.is_file() else ""

    def prepared(self, family: str, home: Path | None, *, force: bool) -> Settings:
        """The settings with the family's hooks starting this home, or with none. Not yet saved."""
        settings = Settings(self.path)
        if not force and any(is_edited(handler) for _, handler in settings.handlers(family)):
            message = f"a hook of {family} in {self.path.as_posix()} was edited by hand"
            raise UsageError(message, "pass --force to discard that edit")
        settings.register(family, self.registration(family, home).groups if home else {})
        return settings

    def register(self, family: str, home: Path | None, *, force: bool) -> Settings:
        with locked(self.root):
            settings = self.prepared(family, home, force=force)
            settings.save()
        return settings

    def to_do(self, settings: Settings) -> Iterator[str]:
        """What stands between these settings and hooks that run."""
        data, shown = settings.data, self.path.as_posix()
        switches = data.get("hooksConfig")
        if data.get("disableAllHooks") is True:
            yield f"Take `disableAllHooks` out of {shown}: it turns every hook off."
        if isinstance(switches, dict) and switches.get("enabled") is False:
            yield f"Take `hooksConfig.enabled` out of {shown}: it turns every hook off."
        if settings.has_comments and self.host.name != "gemini":
            yield f"The comments in {shown} were kept, but {self.title} may refuse a file with any."
        yield self.host.to_do
        if not self.is_user:
            yield self.host.in_project


def with_hooks(verification: Verification, folder: Path) -> Verification:
    """A folder's verification, with a proof for each sound home that its host's settings start."""
    site, results = Site.around(folder), verification.assertions
    failed = {result.package for result in results if result.result == "failed"}
    for name in dict.fromkeys(result.package for result in results):
        home = folder / name
        if site and name not in failed and (home / PLAN).exists() and site.starts(home):
            where = site.path.as_posix()
            proves = f"Its hooks in {where} start, object to a bad example, and spare a good one."
            test = partial(_prove, site, home.absolute())
            results += (AssertionResult.of(name, Assertion(proves, test)),)
    return replace(verification, assertions=results)


def _prove(site: Site, home: Path) -> None:
    installation = Installation.open(home, home)
    family = installation.contract.family
    command = site.registration(family, home).handler["command"]
    found = {keys[1]: one["command"] for keys, one in Settings(site.path).handlers(family)}
    for event in hosts.HOSTS[site.host.name].events:
        # A command that has changed since we wrote it is not ours to run.
        why = f"the one for {event} is missing or has changed: run `ledger install --hooks` again"
        expect(found.get(event) == command, why)
    usable = (case for case in cases(installation) if case.bad)
    if not (case := next(usable, None)) or not shutil.which("sh"):
        raise Skipped("there is no `sh` to run them in" if case else "there is no bad example")
    first = case._replace(bad=case.bad[:1], good=case.good[:1])
    hold(first, [site.host.name], partial(_run, command, site.root), home)


def _run(command: str, root: Path, _: str, state: Path, event: object) -> Mapping[str, Any]:
    kept = {name: value for name, value in os.environ.items() if "_PROJECT_DIR" not in name}
    done = subprocess.run(
        ["sh", "-c", command],
        input=json.dumps(event).encode(),
        cwd=root,
        env={**kept, "XDG_STATE_HOME": str(state)},
        capture_output=True,
        check=True,
    )
    return dict(json.loads(done.stdout or "{}"))
