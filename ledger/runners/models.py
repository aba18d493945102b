"""The `--model` option: which model to ask, and by which runner."""

from __future__ import annotations

from dataclasses import dataclass
from urllib.parse import urlsplit

from ledger.diagnostics import did_you_mean, listed, nearest
from ledger.engine.base.errors import UsageError
from ledger.runners import apis, clients, programs
from ledger.runners.calls import Runner
from ledger.runners.keys import without_keys

_APIS = {"anthropic": apis.anthropic_runner, "openai": apis.openai_runner}
_PROGRAMS = {
    "claude": clients.claude_runner,
    "codex": clients.codex_runner,
    "command": programs.command_runner,
}
_KINDS = (*_APIS, *_PROGRAMS, "folder")


@dataclass(frozen=True)
class Model:
    """A model and its runner. Run folders store a hash of its `repr`, so its names must stay."""

    kind: str
    #: The model's name or the command line. For `folder`, who answers, if the user says.
    name: str = ""
    base_url: str | None = None

    @classmethod
    def parse(cls, spec: str, base_url: str | None = None) -> Model:
        kind, _, name = spec.partition(":")
        kind, name = kind.strip().lower(), name.strip()
        if kind not in _KINDS:
            hint = did_you_mean(nearest(kind, _KINDS), f"start it with {listed(_KINDS, 'or')}")
            raise UsageError(f"`{without_keys(spec)}` names no runner", hint)
        if not name and kind != "folder":
            rest = "COMMAND LINE" if kind == "command" else "NAME"
            raise UsageError(f"`{kind}` alone names no model", f"write `{kind}:{rest}`")
        if base_url and not _is_web_address(base_url):
            raise UsageError("--base-url must be an address that starts with http:// or https://")
        return cls(kind, name, base_url if kind in _APIS else None)

    def __str__(self) -> str:
        """The model as `--model` names it, without any key."""
        return without_keys(f"{self.kind}:{self.name}".removesuffix(":"))

    def runner(self, timeout: float) -> Runner:
        """The function that asks it. Raises `Refusal` if its program, library or key is missing."""
        if self.kind in _APIS:
            return _APIS[self.kind](self.name, timeout, self.base_url)
        return _PROGRAMS[self.kind](self.name, timeout)


def _is_web_address(address: str) -> bool:
    try:
        parts = urlsplit(address)
        return parts.scheme in {"http", "https"} and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False
