"""A run's folder. Replacing `run.json` commits a step; the other files follow from that one."""

import json
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import BinaryIO

from ..base.errors import Refusal, UsageError
from ..base.files import read_bytes, write_atomic
from ..base.wire import json_bytes
from .run import FORMAT, Run

_OURS = ("draft", "original", "briefs", "answers", "result.json")
_LOCK_WAIT = 120

if sys.platform == "win32":
    import msvcrt

    def _try_to_lock(file: BinaryIO) -> None:
        msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)

else:
    import fcntl

    def _try_to_lock(file: BinaryIO) -> None:
        # Not `flock`: a forked worker would inherit that, and could outlive a killed step.
        fcntl.lockf(file, fcntl.LOCK_EX | fcntl.LOCK_NB)


@dataclass(frozen=True)
class Folder:
    #: Absolute.
    path: Path

    @property
    def record(self) -> Path:
        return self.path / "run.json"

    @property
    def result(self) -> Path:
        return self.path / "result.json"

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
        with self._locked():
            self._require_vacant()
            yield

    @contextmanager
    def open(self) -> Iterator[Run]:
        """Hold the folder, and read its run."""
        if not self.record.is_file():
            raise UsageError(f"there is no run in {self.path}", "begin one with `review start`")
        with self._locked():
            yield self._load()

    def commit(self, run: Run) -> None:
        write_atomic(self.record, json_bytes(run.to_json()))

    def _load(self) -> Run:
        try:
            data = json.loads(read_bytes(self.record))
            if data["format"] != FORMAT:
                message = f"{self.record} has format {data['format']}, and this reads {FORMAT}"
                raise Refusal(message, "go on with the package that began the run")
            return Run.from_json(data)
        except (ValueError, LookupError, TypeError, RecursionError):
            raise Refusal(f"{self.record} is damaged", "start a new run") from None

    def _require_vacant(self) -> None:
        if self.record.exists():
            advice = "go on with `review status`, or give another --run"
            raise UsageError(f"{self.path} already holds a run", advice)
        for name in _OURS:
            if (self.path / name).exists():
                raise UsageError(f"{self.path / name} is in the way", "give another --run")

    @contextmanager
    def _locked(self) -> Iterator[None]:
        """The system drops this lock when its holder ends, however that happens."""
        deadline = time.monotonic() + _LOCK_WAIT
        with (self.path / "run.lock").open("ab") as file:
            while True:
                try:
                    _try_to_lock(file)
                    break
                except (BlockingIOError, PermissionError):
                    if time.monotonic() > deadline:
                        message = f"another step has held {self.path} for {_LOCK_WAIT} seconds"
                        raise Refusal(message, "try again when it has ended") from None
                    time.sleep(0.02)
            yield
