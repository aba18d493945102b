"""Assertions, their results as `gate.py verify` and `ledger verify` report them, and a runner."""

from __future__ import annotations

import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Literal, NamedTuple

from ...base.contract import GATE
from ...base.terminal import paint, printable

_COLOURS = {"passed": "green", "failed": "red", "skipped": "yellow"}
TIME_LIMIT = 600


class Failed(Exception):
    """The claim is false, for this reason."""


class Skipped(Exception):
    """The claim cannot be tested here, for this reason."""


class Assertion(NamedTuple):
    """A claim about an installed package, and the test that can disprove it."""

    proves: str
    test: Callable[[], None]


def expect(condition: object, otherwise: str) -> None:
    if not condition:
        raise Failed(otherwise)


@dataclass(frozen=True)
class AssertionResult:
    """How one assertion about one package came out."""

    package: str
    proves: str
    result: Literal["passed", "failed", "skipped"]
    #: Why it failed or was skipped.
    reason: str | None = None

    @classmethod
    def of(cls, package: str, assertion: Assertion) -> AssertionResult:
        try:
            assertion.test()
        except Skipped as why:
            return cls(package, assertion.proves, "skipped", str(why))
        except Failed as why:
            return cls(package, assertion.proves, "failed", str(why))
        except Exception as error:  # What could not be tested is not proved.
            return cls(package, assertion.proves, "failed", f"{type(error).__name__}: {error}")
        return cls(package, assertion.proves, "passed")


@dataclass(frozen=True)
class Verification:
    """The result of `verify`, on one package or on several."""

    assertions: tuple[AssertionResult, ...]
    #: Whether some package refused to run at all, for want of a contract that it could trust.
    refused: bool = False

    def count(self, outcome: str) -> int:
        return sum(assertion.result == outcome for assertion in self.assertions)

    @property
    def ok(self) -> bool:
        return not self.count("failed")

    @property
    def exit_code(self) -> int:
        return 3 if self.refused else 0 if self.ok else 1

    def to_json(self) -> dict[str, Any]:
        return {
            "format": 1,
            "ok": self.ok,
            **{outcome: self.count(outcome) for outcome in _COLOURS},
            "assertions": [asdict(assertion) for assertion in self.assertions],
        }

    def render(self, *, verbose: bool = False) -> str:
        """The report as text: failures and skips, and with `verbose` the passes too."""
        lines = []
        for package in dict.fromkeys(assertion.package for assertion in self.assertions):
            own = Verification(tuple(a for a in self.assertions if a.package == package))
            lines.append(f"{paint(printable(package), 'bold')}: {own._tally()}")
            lines += own._details(verbose)
        if len({assertion.package for assertion in self.assertions}) > 1:
            lines.append(f"In all: {self._tally()}")
        return "\n".join(lines)

    def _tally(self) -> str:
        return ", ".join(f"{self.count(outcome)} {outcome}" for outcome in _COLOURS)

    def _details(self, verbose: bool) -> Iterator[str]:
        for assertion in self.assertions:
            if verbose or assertion.result != "passed":
                label = paint(f"{assertion.result:7}", _COLOURS[assertion.result])
                yield f"  {label} {printable(assertion.proves)}"
                for line in (assertion.reason or "").splitlines():
                    yield f"          {printable(line)}"


def run_gate(
    package: Path, *arguments: str, cwd: Path, ledger_path: Path | str | None = None
) -> subprocess.CompletedProcess[str]:
    """Run a `gate.py` as a user would: in a process of its own, with no library installed.

    `ledger_path` replaces `LEDGER_PATH`; an empty one unsets it.
    """
    environment = {**os.environ, "PYTHONIOENCODING": "utf-8"}
    environment.pop("PYTHONPATH", None)
    if ledger_path is not None:
        environment["LEDGER_PATH"] = str(ledger_path)
    return subprocess.run(
        [sys.executable, "-S", str(package.absolute() / GATE), *arguments],
        cwd=cwd,
        env=environment,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        timeout=TIME_LIMIT,
        check=False,
    )
