"""The entries in a host's settings that start our hooks.

Settings are shared through git, so a command names no path of this machine and is at home on any
system. It finds the gate, tries each name that Python goes by, and always exits 0: to some hosts
another status, such as Python's for a missing script, means that the step is denied.
"""

import json
import re
from dataclasses import dataclass
from typing import Any, Literal
from urllib.parse import quote, unquote
from zlib import crc32

from ledger.engine.base.contract import GATE
from ledger.engine.base.errors import UsageError
from ledger.engine.hooks.hosts import HOSTS

Base = Literal["project", "user", "plugin"]

PLUGIN_HOOKS = "hooks/hooks.json"
_SECONDS = 60
#: Ends each command: whose it is, and a checksum by which a hand edit shows.
_MARK = re.compile(r"(?s)(.*) # ledger hooks: (\S+) ([0-9a-f]{8})")
#: What both shells take as it is, between quotes of either kind.
_PLAIN = re.compile(r"[\w ./+@-]+")


@dataclass(frozen=True)
class Registration:
    """One family's hooks for one host."""

    family: str
    #: As `gate.py hook` calls it.
    host: str
    #: The folder of the home, from the root of `base`.
    home: str
    base: Base

    def __post_init__(self) -> None:
        if not _PLAIN.fullmatch(self.home):
            message = f"a hook's command cannot name the folder {self.home}"
            raise UsageError(message, "use letters, digits and hyphens in its name")

    @property
    def groups(self) -> dict[str, dict[str, Any]]:
        """The entry for each event. It has no matcher, since a rule may be about any tool."""
        return {event: {"hooks": [self.handler]} for event in HOSTS[self.host].events}

    @property
    def handler(self) -> dict[str, Any]:
        if self.host == "codex":
            commands = {"command": self._posix, "commandWindows": self._powershell}
        else:
            # One line for both. To PowerShell `<# … #>` is a comment, and to sh all behind a `#`.
            posix = f"echo `# <#` >/dev/null; {self._posix} #> >$null"
            commands = {"command": f"{posix}; {self._powershell}"}
        marked = {key: _marked(command, self.family) for key, command in commands.items()}
        if self.host == "gemini":
            name = f"ledger-{self.family}"
            return {"type": "command", "name": name, **marked, "timeout": _SECONDS * 1000}
        return {"type": "command", **marked, "timeout": _SECONDS}

    @property
    def _posix(self) -> str:
        if self.base == "project":
            # Gemini CLI pastes the environment's variables into its settings unquoted, so use none.
            start = "${CLAUDE_PROJECT_DIR:-$PWD}" if self.host == "claude" else "$(pwd)"
            found = '[ -s "$d/$g" ] || [ -e "$d/.git" ] || [ "$d" = "${d%/*}" ]'
            find = f'd="{start}"; until {found}; do d="${{d%/*}}"; done'
        else:
            find = "d=~" if self.base == "user" else 'd="${CLAUDE_PLUGIN_ROOT}"'
        run = f'[ -s "$d/$g" ] && $p -S "$d/$g" hook {self.host} 2>/dev/null && exit'
        return (
            f"g='{self.home}/{GATE}'; {find}; for p in python3 python py; do {run}; done; "
            f"echo '{self._apology}'; exit"
        )

    @property
    def _powershell(self) -> str:
        if self.base != "project":
            find = "$d=Convert-Path ~" if self.base == "user" else "$d=$env:CLAUDE_PLUGIN_ROOT"
        elif self.host == "claude":
            find = "$d=$env:CLAUDE_PROJECT_DIR"
        else:
            found = "(Test-Path -LiteralPath ($d+$g),($d+'/.git')) -contains $true"
            find = f"$d=(Get-Location).Path; while($d -and !({found})){{$d=Split-Path $d}}"
        run = f"& $p -S ($d+$g) hook {self.host} 2>$null; if(!$LASTEXITCODE){{exit 0}}"
        return (
            f"$g='/{self.home}/{GATE}'; {find}; "
            f"foreach($p in 'py','python','python3'){{try{{{run}}}catch{{}}}}; "
            f"echo '{self._apology}'; exit 0"
        )

    @property
    def _apology(self) -> str:
        cause = f"{self.home.rpartition('/')[2]} is gone or damaged, or there is no Python"
        message = f"ledger: this step is unchecked: {cause}"
        return json.dumps({"systemMessage": message}, ensure_ascii=False)


def mark_of(family: str) -> str:
    return f" # ledger hooks: {quote(family)} "


def _marked(command: str, family: str) -> str:
    return command + mark_of(family) + _checksum(command)


def _checksum(command: str) -> str:
    return f"{crc32(command.encode(errors='replace')):08x}"


def family_of(handler: object) -> str | None:
    """The family whose hooks a handler in some settings starts, if it is one of ours."""
    command = handler.get("command") if isinstance(handler, dict) else None
    mark = _MARK.match(command) if isinstance(command, str) else None
    return unquote(mark[2]) if mark else None


def is_edited(handler: dict[str, Any]) -> bool:
    """Whether someone has changed a command in a handler of ours."""
    commands = [str(value) for key, value in handler.items() if key.startswith("command")]
    return any(not (m := _MARK.fullmatch(one)) or m[3] != _checksum(m[1]) for one in commands)
