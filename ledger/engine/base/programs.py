"""Starting other programs: so that they can be ended, and on a Python that this system has."""

import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import PurePath
from typing import Any


def start(arguments: Sequence[str], **options: Any) -> subprocess.Popen[bytes]:
    return subprocess.Popen(arguments, start_new_session=True, **options)


def end(process: subprocess.Popen[bytes]) -> None:
    if sys.platform != "win32":
        with suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    process.wait()


def with_python(arguments: Sequence[str]) -> list[str]:
    """A user's command, on the Python that runs us if it needs one that the system lacks."""
    program = arguments[0]
    if program in ("python", "python3"):
        # The launcher sets this when it has had to leave a Python that is too old.
        is_usable = _has(program) and "LEDGER_RELAUNCHED" not in os.environ
        return [program if is_usable else sys.executable, *arguments[1:]]
    # Windows reads no `#!` line.
    is_script = sys.platform == "win32" and program.lower().endswith(".py")
    return [sys.executable, *arguments] if is_script else [*arguments]


def command_line(*arguments: str | PurePath) -> str:
    """The line that runs a script. On Windows it suits PowerShell, cmd and Git's bash alike."""
    if sys.platform != "win32":
        return shlex.join(["python3" if _has("python3") else sys.executable, *map(str, arguments)])
    names = (name for name in ("py -3", "python", "python3") if _has(name.split()[0]))
    python = next(names, _windows_word(sys.executable))
    return " ".join([python, *(_windows_word(str(argument)) for argument in arguments)])


def _has(program: str) -> bool:
    """Whether `PATH` has it. What Windows keeps in `WindowsApps` may only open its store."""
    path = shutil.which(program)
    return bool(path) and ("WindowsApps" not in str(path) or "WindowsApps" in sys.executable)


def _windows_word(word: str) -> str:
    word = word.replace("\\", "/")
    if re.fullmatch(r"[\w./:-]+", word):
        return word
    # Only single quotes keep these from PowerShell and bash, though cmd does not know them.
    return shlex.quote(word) if re.search(r'[$`"]', word) else f'"{word}"'
