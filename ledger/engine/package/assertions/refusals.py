"""A package refuses each kind of untrustworthy home. Each is tried on a temporary copy."""

import json
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ...base.files import sha256
from ...base.installation import CONTRACT_API, CONTRACT_FILE, GATE, IDENTITY, Installation
from .assertion import Assertion, Skipped, expect
from .processes import run_gate

#: Spoils a copy of the home, or the `contract-api.json` that will be written into it.
Damage = Callable[[Path, dict[str, Any]], object]


def assertions(installation: Installation) -> Iterator[Assertion]:
    major = int(installation.identity["version"].partition(".")[0])
    cases: list[tuple[str, str, Damage]] = [
        ("is of another family", "family", lambda _, api: api.update(family=f"{api['family']}-2")),
        ("has another format", "format", lambda _, api: api.update(format=api["format"] + 1)),
        (
            "has another major version",
            "major",
            lambda _, api: api.update(version=f"{major + 1}.0.0"),
        ),
        ("is older than it is", "older", lambda _, api: api.update(version=f"{major}.0.0-0")),
        ("lists a path outside itself", "outside", _list_a_neighbour),
        ("links to a file outside itself", "outside", _link_to_a_neighbour),
        (
            "does not list a file that it needs",
            "listed",
            lambda _, api: api["files"].pop(CONTRACT_FILE),
        ),
        ("has lost a file", "missing", lambda home, _: (home / CONTRACT_FILE).unlink()),
        ("has an edited file", "hash", lambda home, _: (home / CONTRACT_FILE).write_bytes(b"{}")),
    ]
    if not installation.is_home:
        cases.insert(0, ("is missing", "missing", lambda home, _: shutil.rmtree(home)))
    for fault, cause, damage in cases:
        proves = f"It exits 3, and says why, when its home {fault}."
        yield Assertion(proves, partial(_refuses, installation, damage, cause))


def _refuses(installation: Installation, damage: Damage, cause: str) -> None:
    with _copy(installation) as (package, home):
        api = json.loads((home / CONTRACT_API).read_bytes())
        damage(home, api)
        if home.exists():
            (home / CONTRACT_API).write_text(json.dumps(api), encoding="utf-8")
        done = run_gate(package, "show", cwd=package, ledger_path="")
    expect(done.returncode == 3 and not done.stdout, f"it went on, and exited {done.returncode}")
    expect(cause in done.stderr and "install" in done.stderr, f"it said: {done.stderr.strip()}")


@contextmanager
def _copy(installation: Installation) -> Iterator[tuple[Path, Path]]:
    """The package's gate, and its home's contract, side by side in a temporary folder."""
    with TemporaryDirectory() as temporary:
        package = Path(temporary, installation.identity["name"])
        home = Path(temporary, installation.identity["home"])
        listed = json.loads((installation.home / CONTRACT_API).read_bytes())["files"]
        present = [name for name in listed if (installation.home / name).exists()]
        for source, target, names in (
            (installation.package, package, [GATE, IDENTITY]),
            (installation.home, home, [CONTRACT_API, *present]),
        ):
            for name in names:
                (target / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(source / name, target / name)
        yield package, home


def _list_a_neighbour(home: Path, api: dict[str, Any]) -> None:
    (home.parent / "neighbour.json").write_bytes(b"{}")
    api["files"]["../neighbour.json"] = sha256(b"{}")


def _link_to_a_neighbour(home: Path, _: dict[str, Any]) -> None:
    moved = (home / CONTRACT_FILE).replace(home.parent / "neighbour.json")
    try:
        (home / CONTRACT_FILE).symlink_to(moved)
    except OSError:
        raise Skipped("this system does not let us make a link") from None
