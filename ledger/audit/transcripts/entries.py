"""What a transcript tells, whichever host wrote it."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Literal

from ledger.engine.steps.step import Step

Record = Mapping[str, Any]


@dataclass(frozen=True)
class Opened:
    """A session begins, unless it is the one at hand."""

    session: str = ""
    #: The folder in which the agent started, or `ANY_ROOT`.
    root: str = ""


@dataclass(frozen=True)
class Offered:
    """The skills that the agent could have loaded."""

    names: Sequence[str]


@dataclass(frozen=True)
class Called:
    """The agent calls a tool. Its result has the same `id`."""

    id: str
    step: Step


@dataclass(frozen=True)
class Answered:
    """The result of a call. One that is still `running` may be answered again."""

    id: str
    exit: int | None = None
    output: str = ""
    denied: bool = False
    running: bool = False


@dataclass(frozen=True)
class Stopped:
    """The agent ended its turn, or tried to."""

    sent_back: bool = False


@dataclass(frozen=True)
class Gap:
    """Something that the transcript lacks, or that cannot be read."""

    why: str


Entry = Opened | Offered | Called | Answered | Stopped | Gap
CUT_OFF = Gap("it ends in the middle of a turn")


class Reader(ABC):
    """A reader of one file's records, which follows whose turn it is."""

    #: What an author should know of the format.
    caveat: ClassVar[str | None] = None

    def __init__(self) -> None:
        #: `said` is a turn that ends here unless the agent goes on.
        self.turn: Literal["over", "working", "said"] = "over"

    @staticmethod
    @abstractmethod
    def claims(record: Record) -> bool:
        """Whether only this format has such a record."""

    @abstractmethod
    def read(self, record: Record) -> Iterator[Entry]:
        """What a record tells. It may raise on a shape that it does not expect."""

    def finish(self) -> Iterator[Entry]:
        if self.turn == "working":
            yield CUT_OFF
        else:
            yield from self.prompted()

    def prompted(self, *, by_hook: bool = False) -> Iterator[Entry]:
        """The stop that a new message to the agent shows, unless it broke in on the work."""
        if self.turn == "said":
            yield Stopped(by_hook)
        self.turn = "over"


class StreamReader(Reader):
    """A reader of what a host prints, where the end of each turn has a record of its own."""

    def finish(self) -> Iterator[Entry]:
        if self.turn != "over":
            yield CUT_OFF

    def ended(self, *, succeeded: bool) -> Iterator[Entry]:
        self.turn = "over"
        if succeeded:
            yield Stopped()


def taken(step: Step) -> Iterator[Entry]:
    """A step that comes whole, with its result."""
    yield Called("", step)
    yield Answered("", step.exit, denied=step.denied)


def text_of(content: object) -> str:
    """The text of a message or a result, which is one string or a list of parts."""
    if isinstance(content, list):
        return "\n".join(text_of(part) for part in content)
    text = content.get("text") if isinstance(content, dict) else content
    return text if isinstance(text, str) else ""


def string(record: Record, key: str) -> str:
    if not isinstance(value := record.get(key), str):
        raise ValueError(f"it has no `{key}`")
    return value


def status_in(record: Record) -> int | None:
    return status if type(status := record.get("exit_code")) is int else None


def unknown_version(host: str, version: object, latest_major: int) -> Iterator[Entry]:
    major = str(version or "").partition(".")[0]
    if major.isdecimal() and int(major[:9]) > latest_major:
        yield Gap(f"{host} {str(version)[:20]} is newer than the formats that are known")
