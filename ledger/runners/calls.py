"""One question for a model, and what came of it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class Call:
    """A prompt for a model. Run folders store a hash of its `repr`, so its names must stay."""

    #: Tells repeats of one prompt apart. A model never sees it, even in a file's name.
    id: str
    prompt: str
    #: The JSON Schema of the answer, for runners that can hold a model to one.
    schema: Mapping[str, Any] | None = None
    #: Where a program starts and may write. Without one, an agent client gets no tools.
    folder: Path | None = None


@dataclass(frozen=True)
class Awaited:
    """A prompt that waits in a file, and the file in which its answer is expected."""

    path: Path
    answer_path: Path
    #: For a person: what it asks about, and why an earlier answer went back.
    about: str = ""
    rejection: str = ""

    def to_json(self) -> dict[str, str]:
        return {"path": self.path.as_posix(), "answer_path": self.answer_path.as_posix()}


@dataclass(frozen=True)
class Reply:
    text: str = ""
    #: Why there is no answer. Such a reply is not kept, so the next run asks again.
    error: str | None = None
    tokens: int | None = None
    #: In US dollars.
    cost: float | None = None
    seconds: float | None = None
    #: Set, with `error`, while the answer has yet to be written to its file.
    awaited: Awaited | None = None
    #: What an agent client printed of its steps, if it had a folder to work in. It may hold keys.
    transcript: str | None = field(default=None, repr=False)
    #: The text before keys were hidden in it, if any were.
    unhidden: str | None = field(default=None, repr=False, compare=False)

    @property
    def verbatim(self) -> str:
        """What to grade. Unlike `text`, it may hold a key, so it is never stored or printed."""
        return self.text if self.unhidden is None else self.unhidden


@dataclass(frozen=True)
class Pending:
    """Work that lacks answers. It shows no score, so that no answer is written knowing one."""

    run: Path
    #: The replies that are no answers.
    gaps: Sequence[Reply]

    @property
    def errors(self) -> list[str]:
        return [gap.error for gap in self.gaps if gap.error and not gap.awaited]

    @property
    def awaited(self) -> list[Awaited]:
        return [gap.awaited for gap in self.gaps if gap.awaited]

    def to_json(self) -> dict[str, Any]:
        awaited = [files.to_json() for files in self.awaited]
        return {"format": 1, "ok": False, "run": self.run.as_posix(), "awaited": awaited}


Runner = Callable[[Call], Reply]
