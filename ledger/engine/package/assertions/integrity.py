"""Assertions that a package is as built, its home works, and a damaged one is refused."""

import json
import shutil
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import markdown_it
import mdurl

from ...base.contract import CONTRACT_API, CONTRACT_FILE, GATE, IDENTITY, Installation
from ...base.files import sha256
from ...base.terminal import counted
from ...run.examples import Mismatch, mismatches
from .harness import Assertion, Skipped, expect, run_gate

#: Spoils a copy of the home, or the `contract-api.json` that will be written into it.
Damage = Callable[[Path, dict[str, Any]], object]


def resolution(installation: Installation) -> Iterator[Assertion]:
    yield Assertion(
        "Its SKILL.md, its gate and its own files are as they were built.",
        partial(_is_as_built, installation),
    )
    yield Assertion(
        f"It finds {installation.identity['home']}, and takes the engine and libraries from it.",
        partial(_runs_from_home, installation),
    )


def _is_as_built(installation: Installation) -> None:
    for name, expected in installation.identity["files"].items():
        path = installation.package / name
        expect(path.is_file(), f"{name} is missing")
        expect(sha256(path.read_bytes()) == expected, f"{name} has been edited")


def _runs_from_home(installation: Installation) -> None:
    for file in (__file__, markdown_it.__file__, mdurl.__file__):
        inside = Path(file).resolve().is_relative_to(installation.home.resolve())
        expect(inside, f"it runs {file}, which is not in the home")


def refusals(installation: Installation) -> Iterator[Assertion]:
    """One for each kind of damaged home, tried on a temporary copy."""
    major = int(installation.identity["version"].partition(".")[0])
    later = f"{major + 1}.0.0"
    cases: list[tuple[str, str, Damage]] = [
        ("is of another family", "family", lambda _, api: api.update(family=f"{api['family']}-2")),
        ("has another format", "format", lambda _, api: api.update(format=api["format"] + 1)),
        ("has another major version", "major", lambda _, api: api.update(version=later)),
        ("is older than it is", "older", lambda _, api: api.update(version=f"{major}.0.0-0")),
        ("lists a path outside itself", "outside", _list_a_neighbour),
        ("links to a file outside itself", "outside", _link_to_a_neighbour),
        ("does not list a file that it needs", "listed", _unlist_the_contract),
        ("has lost a file", "missing", lambda home, _: (home / CONTRACT_FILE).unlink()),
        ("has an edited file", "hash", lambda home, _: (home / CONTRACT_FILE).write_bytes(b"{}")),
    ]
    if not installation.is_home:
        cases.insert(0, ("is missing", "missing", lambda home, _: shutil.rmtree(home)))
    for fault, cause, damage in cases:
        proves = f"It exits 3, and says why, when its home {fault}."
        yield Assertion(proves, partial(_refuses, installation, damage, cause))


def _refuses(installation: Installation, damage: Damage, cause: str) -> None:
    with TemporaryDirectory() as folder:
        package, home = _copy(installation, folder)
        api = json.loads((home / CONTRACT_API).read_bytes())
        damage(home, api)
        if home.exists():
            (home / CONTRACT_API).write_text(json.dumps(api), encoding="utf-8")
        done = run_gate(package, "show", cwd=package, ledger_path="")
    expect(done.returncode == 3 and not done.stdout, f"it went on, and exited {done.returncode}")
    expect(cause in done.stderr and "install" in done.stderr, f"it said: {done.stderr.strip()}")


def _copy(installation: Installation, folder: str) -> tuple[Path, Path]:
    """Copies of the package's gate and of its home's contract, side by side in the folder."""
    package, home = (Path(folder, installation.identity[key]) for key in ("name", "home"))
    listed = json.loads((installation.home / CONTRACT_API).read_bytes())["files"]
    copies = {package / name: installation.package / name for name in (GATE, IDENTITY)}
    copies |= {home / name: installation.home / name for name in (CONTRACT_API, *listed)}
    for copy, source in copies.items():
        if source.exists():
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, copy)
    return package, home


def _unlist_the_contract(_: Path, api: dict[str, Any]) -> None:
    del api["files"][CONTRACT_FILE]


def _list_a_neighbour(home: Path, api: dict[str, Any]) -> None:
    (home.parent / "neighbour.json").write_bytes(b"{}")
    api["files"]["../neighbour.json"] = sha256(b"{}")


def _link_to_a_neighbour(home: Path, _: dict[str, Any]) -> None:
    moved = (home / CONTRACT_FILE).replace(home.parent / "neighbour.json")
    with suppress(OSError):
        (home / CONTRACT_FILE).symlink_to(moved)
    if not (home / CONTRACT_FILE).is_symlink():
        raise Skipped("this system does not let us make a link")


def examples(installation: Installation) -> Iterator[Assertion]:
    """One for each side of each rule's examples. Only the home, which holds them, has any."""
    if not installation.is_home:
        return
    rules = installation.contract.rules
    found = cache(partial(mismatches, rules, scripts=installation.scripts, run_commands=True))
    for rule in rules:
        for side, verb, given in (("bad", "fires on", rule.bad), ("good", "spares", rule.good)):
            if given:
                proves = f"The rule {rule.id} {verb} its {counted(len(given), f'{side} example')}."
                yield Assertion(proves, partial(_holds, found, rule.id, side))


def _holds(found: Callable[[], list[Mismatch]], rule: str, side: str) -> None:
    for mismatch in found():
        wrong = (mismatch.rule, mismatch.side) == (rule, side)
        expect(not wrong, f"example {mismatch.index + 1}: {mismatch.why}")
