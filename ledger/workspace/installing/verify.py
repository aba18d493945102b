"""Running the assertions of every package that we wrote into a folder."""

import json
import os
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from subprocess import TimeoutExpired

from ledger.engine.base.contract import IDENTITY
from ledger.engine.base.errors import Refusal, UsageError
from ledger.engine.package.assertions.harness import (
    TIME_LIMIT,
    AssertionResult,
    Verification,
    run_gate,
)
from ledger.workspace.output.manifest import is_as_written, written_packages

_AS_WRITTEN = "Each of its files has the hash that was recorded when it was written."
_RUNS = "Its gate finds a contract that it can trust, and runs its assertions."


def has_packages(folder: Path) -> bool:
    return folder.is_dir() and any((folder / at).is_dir() for at in written_packages(folder))


def verify(folder: Path, *, ledger_path: str | None = None) -> Verification:
    if not has_packages(folder):
        raise UsageError(
            f"{folder.as_posix()} holds no package that ledger wrote",
            "run `ledger build` first, or name the folder that you installed to",
        )
    packages = written_packages(folder)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        parts = list(pool.map(lambda at: _verify(folder / at, packages[at], ledger_path), packages))
    return merged(parts)


def merged(parts: Sequence[Verification]) -> Verification:
    results = tuple(result for part in parts for result in part.assertions)
    return Verification(results, refused=any(part.refused for part in parts))


def _verify(package: Path, hashes: Mapping[str, str], ledger_path: str | None) -> Verification:
    name = Path(os.path.abspath(package)).name  # noqa: PTH100 - a link keeps its own name
    if not package.is_dir():
        return Verification((AssertionResult(name, _AS_WRITTEN, "skipped", "it is not installed"),))
    if faults := list(_differences(package, hashes)):
        # Code that has changed since we wrote it is not ours to run.
        return Verification((AssertionResult(name, _AS_WRITTEN, "failed", "\n".join(faults)),))
    if not (package / IDENTITY).exists():
        return Verification((AssertionResult(name, _AS_WRITTEN, "passed"),))
    try:
        done = run_gate(package, "verify", "--format", "json", cwd=Path(), ledger_path=ledger_path)
        results = json.loads(done.stdout)["assertions"]
    except TimeoutExpired:
        reason = f"it had not ended after {TIME_LIMIT} seconds"
        return Verification((AssertionResult(name, _RUNS, "failed", reason),), refused=True)
    except ValueError:
        refused = done.returncode == Refusal.exit_code
        return Verification((AssertionResult(name, _RUNS, "failed", done.stderr.strip()),), refused)
    return Verification(
        tuple(AssertionResult(name, r["proves"], r["result"], r["reason"]) for r in results)
    )


def _differences(package: Path, hashes: Mapping[str, str]) -> Iterator[str]:
    for name, expected in hashes.items():
        if not (package / name).is_file():
            yield f"{name} is missing"
        elif not is_as_written((package / name).read_bytes(), expected):
            yield f"{name} has been edited"
