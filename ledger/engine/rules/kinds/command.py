"""`command`: a program, started in the user's folder with no shell, exits non-zero."""

import os
import re
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO

from ...base import programs
from ...base.contract import Needs
from ...base.errors import Refusal, describe
from ...base.files import write_atomic
from ...base.spans import SourceText, Span
from .kind import OptionTexts, RuleKind
from .subject import Hit, Subject

_SCRIPT = re.compile(r"\{scripts\}/[^{}]*\.\w+")
_PLACEHOLDER = re.compile(r"\{(scripts|file|original|context)\}")
_WORD = re.compile(r"\w+|.?")
_MOST_READ = 2**20
_MOST_SHOWN = 1000


@dataclass(frozen=True)
class FolderText(SourceText):
    """The first file of an example that is a folder, with the path and text of every file."""

    files: tuple[tuple[str, str], ...] = ()


class Command(RuleKind):
    run: Sequence[str] = ()
    timeout: float = 20

    measures = "text"

    @property
    def needs(self) -> Needs:
        line = " ".join(self.run)
        original = Needs.ORIGINAL if "{original}" in line else Needs.NOTHING
        return original | Needs.CONTEXT if "{context}" in line else original

    @property
    def time_limit(self) -> float:
        return self.timeout

    def scripts(self) -> OptionTexts:
        return [(path, text) for path, text in self.listed("run") if _SCRIPT.fullmatch(text)]

    def hits(self, subject: Subject) -> Iterator[Hit]:
        with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as output:
            draft = subject.draft.source
            home = _laid_out(draft, Path(folder, "example"))
            file = draft.path if home else _path_of(draft, Path(folder, "file"))
            arguments = list(_arguments(self.run, subject, file, Path(folder)))
            code = _exit_code(arguments, output, self.timeout, home)
            for span, text in _placed(_tail(output), draft, file) if code else ():
                said = _tidied(text, folder, subject.scripts)
                help = f"the program exited {code}" + (f": {said}" if said else "")
                yield Hit(span, said, help, detail=said or str(code))


def _laid_out(draft: SourceText, folder: Path) -> Path | None:
    """The folder of the example that the draft stands for, if any, with its files written."""
    if not isinstance(draft, FolderText):
        return None
    for name, text in draft.files:
        write_atomic(folder / name, text.encode())
    return folder


def _arguments(run: Sequence[str], subject: Subject, file: str, folder: Path) -> Iterator[str]:
    """The command line. An argument that holds `{context}` comes once for each context file."""

    def fill(number: int, placeholder: re.Match[str]) -> str:
        match placeholder[1]:
            case "scripts" if subject.scripts:
                return str(subject.scripts.absolute())
            case "scripts":
                raise Refusal("it needs {scripts}, and there is no scripts folder")
            case "original":
                return _path_of(subject.original.source, folder / "original")
            case "context":
                return _path_of(subject.context[number].source, folder / f"context{number}")
        return file

    script = next((text for text in run if text.startswith("{scripts}/")), None)
    for text in run:
        for number in range(len(subject.context) if "{context}" in text else 1):
            argument = _PLACEHOLDER.sub(partial(fill, number), text)
            # An interpreter exits non-zero on a missing script, which would pass for a finding.
            if text == script and not Path(argument).exists():
                raise Refusal(f"its program cannot start ({argument} does not exist)")
            yield argument


def _path_of(source: SourceText, spare: Path) -> str:
    """The user's own file if it holds this text. An example or standard input needs a copy."""
    path, data = Path(source.path), source.encode()
    with suppress(OSError):
        if path.is_file() and path.read_bytes() == data:
            return f"./{source.path}" if source.path.startswith("-") else source.path
    copy = spare / (path.name if path.suffix or path.name.isidentifier() else "input.md")
    spare.mkdir(exist_ok=True)
    copy.write_bytes(data)
    return str(copy)


def _exit_code(arguments: list[str], output: IO[bytes], seconds: float, cwd: Path | None) -> int:
    try:
        process = programs.start(
            programs.with_python(arguments),
            cwd=cwd,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            # Bytecode would be a stray file in a package whose files are all hashed.
            env={**os.environ, "PYTHONDONTWRITEBYTECODE": "1"},
        )
    except OSError as error:
        raise Refusal(f"its program cannot start ({describe(error)})") from None
    try:
        return process.wait(seconds)
    except subprocess.TimeoutExpired:
        raise Refusal(f"its program was ended after {seconds:g} s") from None
    finally:
        programs.end(process)


def _tail(output: IO[bytes]) -> str:
    cut = output.seek(max(0, output.seek(0, os.SEEK_END) - _MOST_READ))
    # The mark keeps the rest of a line that was cut from passing for a place.
    return ("…" if cut else "") + output.read().decode(errors="replace")


def _placed(output: str, draft: SourceText, file: str) -> Iterator[tuple[Span, str]]:
    """The output, cut at each line that starts with a place in the draft."""
    path = Path(file)
    names = "|".join(re.escape(str(name)) for name in (file, path, path.resolve(), path.name))
    places = re.finditer(rf"(?m)^(?:(?:{names}):)?([0-9]{{1,9}}):(?:([0-9]{{1,9}}):)?", output)
    marks = [mark for mark in places if 1 <= int(mark[1]) <= len(draft.line_starts)]
    if not marks:
        yield draft.line_span(), output
        return
    preamble = output[: marks[0].start()]
    for mark, end in zip(marks, [*(m.start() for m in marks[1:]), len(output)], strict=True):
        yield _span(draft, int(mark[1]), int(mark[2] or 0)), preamble + output[mark.end() : end]
        preamble = ""


def _span(draft: SourceText, line: int, column: int) -> Span:
    """The word or sign at a column, or the whole line if it has no such column."""
    whole = draft.line_span(line)
    if not 1 <= column <= len(whole.text) + 1 or not (word := _WORD.match(whole.text, column - 1)):
        return whole
    start = draft.offset(line)
    return draft.span(start + word.start(), start + word.end())


def _tidied(text: str, folder: str, scripts: Path | None) -> str:
    """The end of the text, less the paths that differ from one run or package to the next."""
    text = re.sub(re.escape(folder) + r"[/\\]\w+[/\\]", "", text)
    if scripts:
        text = text.replace(str(scripts.absolute()), "scripts").replace(str(scripts), "scripts")
    return " ".join(text.split())[-_MOST_SHOWN:]
