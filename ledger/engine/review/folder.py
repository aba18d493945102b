"""A run's files: its folder, and what it delivers. It replaces only those that it wrote itself.

Replacing `run.json` commits a step; the other files follow from that one.
"""

import json
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path, PurePosixPath

from ..base.errors import Refusal, UsageError
from ..base.files import read_bytes, sha256, write_atomic
from ..base.locking import locked
from ..base.wire import from_json, json_bytes
from .run import FORMAT, Run

_OURS = ("draft", "original", "briefs", "answers", "result.json")
_LOCK = "run.lock"


class Folder:
    """The folder of one run: where each of its files lies, and its lock."""

    def __init__(self, path: Path) -> None:
        self.path = path.absolute()
        self.record, self.result = self.path / "run.json", self.path / "result.json"

    def draft(self, run: Run) -> Path:
        return self.path / "draft" / PurePosixPath(run.draft.path).name

    def original(self, run: Run) -> Path:
        return self.path / "original" / PurePosixPath((run.original or run.draft).path).name

    def brief(self, brief_id: str) -> Path:
        return self.path / "briefs" / f"{brief_id}.md"

    def answer(self, brief_id: str) -> Path:
        return self.path / "answers" / f"{brief_id}.json"

    @contextmanager
    def claim(self) -> Iterator[None]:
        """Hold the folder for a new run."""
        self._require_vacant()
        self.path.mkdir(parents=True, exist_ok=True)
        with locked(self.path / _LOCK):
            self._require_vacant()
            yield

    @contextmanager
    def open(self) -> Iterator[Run]:
        """Hold the folder, and read its run."""
        if not self.record.is_file():
            raise UsageError(f"there is no run in {self.path}", "begin one with `review start`")
        with locked(self.path / _LOCK):
            yield self._load()

    def commit(self, run: Run) -> None:
        write_atomic(self.record, json_bytes(run.to_json()))

    def _load(self) -> Run:
        try:
            data = json.loads(read_bytes(self.record))
            if data["format"] != FORMAT:
                message = f"{self.record} has format {data['format']}, and this reads {FORMAT}"
                raise Refusal(message, "go on with the package that began the run")
            return from_json(Run, data)
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            raise Refusal(f"{self.record} is damaged", "start a new run") from None

    def _require_vacant(self) -> None:
        if self.record.exists():
            advice = "go on with `review status`, or give another --run"
            raise UsageError(f"{self.path} already holds a run", advice)
        for name in _OURS:
            if (self.path / name).exists():
                raise UsageError(f"{self.path / name} is in the way", "give another --run")


def deliver(files: Mapping[Path, bytes], ours: Collection[str] = ()) -> None:
    """Write every file or none. `ours` holds the hashes of those that may be replaced."""
    wanted = {}
    for path, data in files.items():
        present = read_bytes(path) if path.exists() else None
        if present == data:
            continue
        if path.is_symlink() or (present is not None and sha256(present) not in ours):
            raise UsageError(f"{path} exists, and this run did not write it", "give another --out")
        wanted[path] = data
    for path, data in wanted.items():
        write_atomic(path, data)
