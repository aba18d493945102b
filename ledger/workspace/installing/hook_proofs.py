"""Proving hooks as a host starts them: by the command in its settings, through a shell."""

import json
import os
import shutil
import subprocess
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from ledger.compiler.hooks import PLUGIN_HOOKS, is_edited
from ledger.engine.base.contract import GATE, Installation
from ledger.engine.base.files import read_bytes
from ledger.engine.hooks.hosts import HOSTS
from ledger.engine.hooks.main import PLAN
from ledger.engine.package.assertions.events import Fields
from ledger.engine.package.assertions.harness import (
    TIME_LIMIT,
    Assertion,
    AssertionResult,
    Skipped,
    Verification,
    expect,
)
from ledger.engine.package.assertions.hooks import cases, hold
from ledger.workspace.installing.settings import HostSettings
from ledger.workspace.installing.sites import Site
from ledger.workspace.output.manifest import written_packages


class _Starter(NamedTuple):
    """A file that starts hooks, and the root from which they find their package."""

    path: Path
    host: str
    root: Path


def with_hooks(verification: Verification, folder: Path) -> Verification:
    """A folder's verification, with a proof for each sound home whose hooks are registered."""
    if site := Site.around(folder):
        starter = _Starter(site.path, site.host.name, site.root)
    else:
        starter = _Starter(folder / PLUGIN_HOOKS, "claude", folder)
    if not starter.path.is_file():
        return verification
    results, text = verification.assertions, read_bytes(starter.path).decode(errors="replace")
    failed = {result.package for result in results if result.result == "failed"}
    proves = f"The hooks in {starter.path.as_posix()} object to a bad example and spare a good one."
    for at in written_packages(folder):
        home = (folder / at).absolute()
        if home.name not in failed and (home / PLAN).exists() and f"{at}/{GATE}'" in text:
            test = partial(_prove, starter, home)
            results += (AssertionResult.of(home.name, Assertion(proves, test)),)
    return replace(verification, assertions=results)


def _prove(starter: _Starter, home: Path) -> None:
    installation, commands = Installation.open(home, home), {}
    for keys, handler in HostSettings(starter.path).handlers(installation.contract.family):
        if is_edited(handler):
            raise Skipped(f"the command for {keys[1]} was edited by hand, and is not ours to run")
        commands[str(keys[1])] = handler["command"]
    for event, moment in HOSTS[starter.host].events.items():
        why = f"there is none for {event}: run `ledger install --hooks` again"
        expect(event in commands or moment not in ("before", "after", "stop"), why)
    case = next((case for case in cases(installation) if case.bad), None)
    if not case or not shutil.which("sh"):
        raise Skipped("there is no `sh` to run them in" if case else "there is no bad example")
    first = case._replace(bad=case.bad[:1], good=case.good[:1])
    hold(first, [starter.host], partial(_run, commands, starter.root.absolute()), home)


def _run(
    commands: Mapping[str, str], root: Path, _host: str, state: Path, event: Fields
) -> Mapping[str, Any]:
    kept = {name: value for name, value in os.environ.items() if "_PROJECT_DIR" not in name}
    done = subprocess.run(
        ["sh", "-c", commands[event["hook_event_name"]]],
        input=json.dumps(event).encode(),
        cwd=root,
        env={**kept, "XDG_STATE_HOME": str(state), "CLAUDE_PLUGIN_ROOT": str(root)},
        capture_output=True,
        timeout=TIME_LIMIT,
        check=True,
    )
    return dict(json.loads(done.stdout or "{}"))
