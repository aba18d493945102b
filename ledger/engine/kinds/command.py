"""A program, started in the user's folder with no shell, exits non-zero."""

from __future__ import annotations

import os
import re
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import IO

from ..contract import Rule
from ..errors import Refusal, describe
from ..spans import SourceText
from .subject import Hit, Run, Subject

TIME_LIMIT = 20
_PLACEHOLDER = re.compile(r"\{(scripts|file|original)\}")
_MOST_OUTPUT = 1000


def prepare(rule: Rule) -> Run:
    def run(subject: Subject) -> Iterator[Hit]:
        with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as output:
            arguments = _arguments(rule, subject, Path(folder))
            code = _exit_code(arguments, output, rule.options.get("timeout", TIME_LIMIT))
            if code:
                said = _said(output, folder, subject.scripts)
                help = f"the program exited {code}" + (f": {said}" if said else "")
                yield Hit(subject.draft.source.line_span(), said, help)

    return run


def _arguments(rule: Rule, subject: Subject, folder: Path) -> list[str]:
    def fill(placeholder: re.Match[str]) -> str:
        name = placeholder[1]
        if name == "scripts":
            if subject.scripts is None:
                raise Refusal("it needs {scripts}, and there is no scripts folder")
            return str(subject.scripts)
        document = subject.original if name == "original" else None
        return _path_of((document or subject.draft).source, folder / name)

    arguments = [_PLACEHOLDER.sub(fill, argument) for argument in rule.options["run"]]
    # An interpreter exits non-zero on a missing script, which would pass for a finding.
    typed = zip(rule.options["run"], arguments, strict=True)
    script = next((filled for text, filled in typed if text.startswith("{scripts}/")), None)
    if script and not Path(script).exists():
        raise Refusal(f"its program cannot start ({script} does not exist)")
    return arguments


def _path_of(source: SourceText, spare: Path) -> str:
    """The user's own file if it holds this text. An example or standard input needs a copy."""
    path, data = Path(source.path), source.encode()
    with suppress(OSError):
        if path.is_file() and path.read_bytes() == data:
            return f"./{source.path}" if source.path.startswith("-") else source.path
    copy = spare / (path.name if path.suffix else "input.md")
    spare.mkdir(exist_ok=True)
    copy.write_bytes(data)
    return str(copy)


def _exit_code(arguments: list[str], output: IO[bytes], seconds: float) -> int:
    try:
        process = subprocess.Popen(
            arguments,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            # Bytecode would be a stray file in a package whose files are all hashed.
            env={**os.environ, "PYTHONDONTWRITEBYTECODE": "1"},
            start_new_session=True,
        )
    except OSError as error:
        raise Refusal(f"its program cannot start ({describe(error)})") from None
    try:
        return process.wait(seconds)
    except subprocess.TimeoutExpired:
        raise Refusal(f"its program was ended after {seconds:g} s") from None
    finally:
        _end(process)


def _end(process: subprocess.Popen[bytes]) -> None:
    """End the program and whatever it started."""
    if sys.platform != "win32":
        with suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    process.wait()


def _said(output: IO[bytes], folder: str, scripts: Path | None) -> str:
    """The end of the output, less the paths that differ from one run or package to the next."""
    output.seek(max(0, output.seek(0, os.SEEK_END) - 10 * _MOST_OUTPUT))
    text = re.sub(re.escape(folder) + r"[/\\]\w+[/\\]", "", output.read().decode(errors="replace"))
    if scripts:
        text = text.replace(str(scripts.absolute()), "scripts").replace(str(scripts), "scripts")
    return " ".join(text.split())[-_MOST_OUTPUT:]
