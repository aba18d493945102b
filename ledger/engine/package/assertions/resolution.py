"""Assertions that a package is as it was built, and runs on its home's engine alone."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import markdown_it
import mdurl

from ...base.files import sha256
from ...base.installation import Installation
from .assertion import Assertion, expect


def assertions(installation: Installation) -> Iterator[Assertion]:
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
