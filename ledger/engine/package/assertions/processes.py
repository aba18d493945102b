"""Running a `gate.py` as a user would: in a process of its own, with no library installed."""

import os
import subprocess
import sys
from pathlib import Path

from ...base.installation import GATE

TIME_LIMIT = 600


def run_gate(
    package: Path, *arguments: str, cwd: Path, ledger_path: Path | str | None = None
) -> "subprocess.CompletedProcess[str]":
    """The finished process. `ledger_path` replaces `LEDGER_PATH`; an empty one unsets it."""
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
