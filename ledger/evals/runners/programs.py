"""Running a program on a prompt, within limits of time and output."""

import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

from ledger.engine.errors import Refusal, UsageError
from ledger.evals.runners.calls import Call, Reply, Runner

MAX_OUTPUT_BYTES = 16 * 2**20
_SHELL_OPERATOR = re.compile(r"[|&;]+|\d?[<>].*")
_running: set[subprocess.Popen[bytes]] = set()


@dataclass(frozen=True)
class Finished:
    output: str
    #: Why the program is not to be believed: how it ended, and its last words.
    error: str | None = None


def command_runner(line: str, timeout: float) -> Runner:
    argv = _split(line)
    argv[0] = find_program(argv[0])
    # In a call's own folder, `python3 judge.py` must still mean the user's file.
    anchored = [str(Path(word).absolute()) if _is_file(word) else word for word in argv]

    def run(call: Call) -> Reply:
        done = run_program(anchored if call.folder else argv, call.prompt, call.folder, timeout)
        return Reply(done.output, done.error)

    return run


def find_program(name: str) -> str:
    if found := shutil.which(name):
        return str(Path(found).absolute())
    raise Refusal(f"cannot run `{name}`: there is no such program", "install it, or check PATH")


def run_program(argv: Sequence[str], prompt: str, folder: Path | None, timeout: float) -> Finished:
    """Whatever the program started ends with it."""
    # Files, not pipes: a pipe stays open for as long as any grandchild holds it.
    with TemporaryFile() as given, TemporaryFile() as output, TemporaryFile() as errors:
        given.write(prompt.encode(errors="replace"))
        given.seek(0)
        try:
            process = subprocess.Popen(
                argv, stdin=given, stdout=output, stderr=errors, cwd=folder, start_new_session=True
            )
        except OSError as error:
            return Finished("", f"did not start: {error.strerror}")
        _running.add(process)
        try:
            fault = _wait(process, timeout, (output, errors))
        finally:
            _end(process)
            process.wait()
            _running.discard(process)
        if fault and (said := _text(errors).strip()):
            fault += f": {said.splitlines()[-1]}"
        return Finished(_text(output), fault)


def end_running_programs() -> None:
    """Each is in a session of its own, which the terminal's Ctrl-C does not reach."""
    for process in list(_running):
        _end(process)


def _split(line: str) -> list[str]:
    try:
        words = shlex.split(line, posix=os.name == "posix")
    except ValueError as error:
        raise UsageError(f"cannot read the command line: {str(error).lower()}") from None
    needs_shell = "=" in words[0] or any(map(_SHELL_OPERATOR.fullmatch, words))
    return ["sh", "-c", line] if needs_shell else words


def _is_file(word: str) -> bool:
    try:
        return Path(word).is_file()
    except OSError:  # An inline script is too long for a file's name.
        return False


def _wait(
    process: subprocess.Popen[bytes], timeout: float, files: Sequence[IO[bytes]]
) -> str | None:
    deadline = time.monotonic() + timeout
    while True:
        with suppress(subprocess.TimeoutExpired):
            process.wait(0.05)
        if any(os.fstat(file.fileno()).st_size > MAX_OUTPUT_BYTES for file in files):
            return f"printed more than {MAX_OUTPUT_BYTES // 2**20} MB"
        if process.returncode is not None:
            return f"exited with status {process.returncode}" if process.returncode else None
        if time.monotonic() > deadline:
            return f"timed out after {timeout:g} s"


def _end(process: subprocess.Popen[bytes]) -> None:
    with suppress(ProcessLookupError, PermissionError):
        if sys.platform == "win32":
            process.kill()
        else:
            os.killpg(process.pid, signal.SIGKILL)


def _text(file: IO[bytes]) -> str:
    file.seek(0)
    return file.read(MAX_OUTPUT_BYTES).decode("utf-8-sig", errors="replace")
