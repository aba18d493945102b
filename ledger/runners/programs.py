"""Running a program on a prompt, within limits of time and output."""

import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

from ledger.engine.base.errors import Refusal, UsageError
from ledger.engine.base.programs import end, start
from ledger.runners.calls import Call, Reply, Runner

MAX_OUTPUT_BYTES = 16 * 2**20
_QUOTED = r"""\\.|'[^']*'|"(?:\\.|[^"\\])*\""""
# A shell expands `$` inside double quotes.
_LITERAL = r"""\\.|'[^']*'|"(?:\\.|[^"\\$])*\""""
_SHELL_SIGN = re.compile(rf"{_LITERAL}|(?P<sign>[|&;<>$]|(?<!\S)~)", re.DOTALL)
_SHELL_WORD = re.compile(rf"""(?P<written>>\s*)?(?:{_QUOTED}|[^\s'"\\|&;<>()])+""", re.DOTALL)
_running: set[subprocess.Popen[bytes]] = set()


def command_runner(line: str, timeout: float) -> Runner:
    words = split_command(line)
    needs_shell = "=" in words[0] or any(match["sign"] for match in _SHELL_SIGN.finditer(line))
    program = find_shell() if needs_shell else find_program(words[0])

    def run(call: Call) -> Reply:
        if needs_shell:
            arguments = ["-c", _anchored_line(line, call.folder)]
        else:
            arguments = [_anchored(word, call.folder) for word in words[1:]]
        return run_program([program, *arguments], call.prompt, call.folder, timeout)

    return run


def find_program(name: str) -> str:
    if found := shutil.which(name):
        return str(Path(found).absolute())
    raise Refusal(f"cannot run `{name}`: there is no such program", "install it, or check PATH")


def find_shell() -> str:
    """A POSIX shell. Windows has none of its own, but Git brings one that is not on `PATH`."""
    git = shutil.which("git")
    with_git = str(Path(git).parent.parent / "bin") if git else ""
    if found := shutil.which("sh") or shutil.which("sh", path=with_git):
        return str(Path(found).absolute())
    raise Refusal("this command line needs `sh`", "on Windows, install Git, which brings one")


def run_program(
    argv: Sequence[str],
    prompt: str,
    folder: Path | None,
    timeout: float,
    variables: Mapping[str, str] | None = None,
) -> Reply:
    """Run a program on a prompt, and end whatever it started. An error gives its last words."""
    # Files, not pipes: a pipe stays open for as long as any grandchild holds it.
    with TemporaryFile() as given, TemporaryFile() as output, TemporaryFile() as errors:
        given.write(prompt.encode(errors="replace"))
        given.seek(0)
        env = {**os.environ, **(variables or {})}
        try:
            process = start(argv, stdin=given, stdout=output, stderr=errors, cwd=folder, env=env)
        except OSError as error:
            return Reply("", f"did not start: {error.strerror}")
        _running.add(process)
        try:
            fault = _wait(process, timeout, (output, errors))
        finally:
            end(process)
            _running.discard(process)
        if fault and (said := _text(errors).strip()):
            fault += f": {said.splitlines()[-1]}"
        return Reply(_text(output), fault)


@contextmanager
def ending_programs() -> Iterator[None]:
    """End the running programs on leaving. No signal to this process would reach them."""
    in_main_thread = threading.current_thread() is threading.main_thread()
    endings = [
        ending
        for ending in signal.Signals
        if ending.name in ("SIGTERM", "SIGHUP")
        and signal.getsignal(ending) == signal.SIG_DFL
        and in_main_thread
    ]
    for ending in endings:
        signal.signal(ending, lambda number, _: sys.exit(128 + number))
    try:
        yield
    finally:
        for process in list(_running):
            end(process)
        for ending in endings:
            signal.signal(ending, signal.SIG_DFL)


def split_command(line: str, *, windows: bool = os.name == "nt") -> list[str]:
    """A command line's words, without their quotes. On Windows a backslash is part of a path."""
    words = shlex.shlex(line, posix=True)
    words.whitespace_split, words.commenters, words.escape = True, "", "" if windows else "\\"
    try:
        return list(words)
    except ValueError as error:
        raise UsageError(f"cannot read the command line: {str(error).lower()}") from None


def _anchored(word: str, folder: Path | None) -> str:
    """The word, made absolute if it names a file of the user's that the call's folder lacks."""
    with suppress(OSError):  # An inline script is too long for a file's name.
        if folder and Path(word).is_file() and not (folder / word).exists():
            return str(Path(word).absolute())
    return word


def _anchored_line(line: str, folder: Path | None) -> str:
    def anchored(match: re.Match[str]) -> str:
        word = "".join(shlex.split(match[0]))
        path = word if match["written"] else _anchored(word, folder)
        return match[0] if path == word else shlex.quote(path)

    return _SHELL_WORD.sub(anchored, line)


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


def _text(file: IO[bytes]) -> str:
    file.seek(0)
    return file.read(MAX_OUTPUT_BYTES).decode("utf-8-sig", errors="replace")
