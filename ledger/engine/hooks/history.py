"""What the hooks remember of one session. It holds no command, and does not grow."""

from __future__ import annotations

import json
import os
import time
from contextlib import ExitStack, suppress
from hashlib import sha256
from pathlib import Path

from ..base.locking import locked

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

FORMAT = 1
KEPT_DAYS = 30
_WAIT_SECONDS = 20


def digest(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()[:24]


class History:
    """The stored history of a session, as a context manager.

    It is held under a lock, since calls run side by side, and saved unless something was raised.
    """

    def __init__(self, state: str, owner: str, session: str) -> None:
        self._state, self._session = Path(state), session
        self._folder = self._state / "sessions" / digest(f"{owner}/{session}")
        self._held = ExitStack()
        self._stored: str | None = None
        self.data: dict[str, Any] = {
            "format": FORMAT,
            "judge": None,
            # Calls that have begun and not ended.
            "calls": {},
            # For each role whose skill owes a review, what the agent has done about it.
            "owed": {},
            # Whether the agent has edited a file since its last stop or review.
            "wrote": False,
            # For each rule or role, the latest cause for which the agent was sent back.
            "sent": {},
            # The rules that were put to the person, and those that the person has allowed.
            "asked": [],
            "allowed": [],
        }
        #: Why earlier steps are not known, if they are not.
        self.fault: str | None = None

    @property
    def is_new(self) -> bool:
        return self._stored is None

    def __enter__(self) -> History:
        if not self._session:
            self.fault = "the event names no session"
            return self
        try:
            if not self._folder.is_dir():
                self._state.mkdir(0o700, parents=True, exist_ok=True)
                self._folder.mkdir(parents=True, exist_ok=True)
                self._prune()
            self._held.enter_context(locked(self._folder / "lock", _WAIT_SECONDS))
            with suppress(FileNotFoundError):
                self._stored = (self._folder / "history.json").read_text("ascii", "replace")
        except OSError as error:
            self.fault = f"its history cannot be kept in {self._state} ({error.strerror})"
            self._session = ""
        if self._stored is not None:
            self._load(self._stored)
        return self

    def __exit__(self, raised: object, *_: object) -> None:
        with self._held:
            if self._session and not raised and (text := json.dumps(self.data)) != self._stored:
                (self._folder / "new").write_text(text, "ascii")
                (self._folder / "new").replace(self._folder / "history.json")

    def _load(self, text: str) -> None:
        with suppress(ValueError, LookupError, TypeError):
            stored = json.loads(text)
            if stored["format"] == FORMAT and stored.keys() >= self.data.keys():
                self.data |= stored
                return
        self.fault = "its history was damaged or of a later format, and starts again here"

    def _prune(self) -> None:
        """Delete the histories and the bytecode that were last written long ago."""
        oldest = time.time() - KEPT_DAYS * 24 * 3600
        for kind in ("sessions", "bytecode"):
            with suppress(OSError), os.scandir(self._state / kind) as entries:
                for old in [Path(one) for one in entries if one.stat().st_mtime < oldest]:
                    from shutil import rmtree

                    if old.is_dir():
                        rmtree(old, ignore_errors=True)
                    else:
                        old.unlink()
