"""The cost of a whole process, its children included, and how figures are printed."""

import os
import subprocess
import sys
import time
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

LEDGER = [sys.executable, "-m", "ledger"]


class Cost(NamedTuple):
    cpu: float
    wall: float
    #: The peak of the largest single process.
    megabytes: float


def measure(
    argv: Sequence[str | Path],
    *,
    runs: int = 3,
    env: Mapping[str, str] | None = None,
    cwd: Path | None = None,
) -> Cost:
    """The best of several runs. An exit code above 1 is a failure to run, not a result."""
    costs = [_run_once(argv, {**os.environ, **(env or {})}, cwd) for _ in range(runs)]
    return Cost(*map(min, zip(*costs, strict=True)))


def _run_once(argv: Sequence[str | Path], env: Mapping[str, str], cwd: Path | None) -> Cost:
    start = time.perf_counter()
    process = subprocess.Popen(argv, env=env, cwd=cwd, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    wall = time.perf_counter() - start
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in (0, 1):
        sys.exit(f"{argv[0]} exited {process.returncode}")
    per_megabyte = 2**20 if sys.platform == "darwin" else 2**10
    return Cost(usage.ru_utime + usage.ru_stime, wall, usage.ru_maxrss / per_megabyte)


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    for row in (headings, ["---"] * len(headings), *rows):
        print("| " + " | ".join(map(str, row)) + " |")


def share(flags: list[bool]) -> str:
    return f"{sum(flags) / len(flags):.1%} ({sum(flags)} of {len(flags)})" if flags else "none"
