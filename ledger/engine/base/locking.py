"""The one lock between processes. The system drops it when its holder ends, in whatever way."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

WAIT_SECONDS = 120
_held: set[int] = set()

if sys.platform == "win32":
    import msvcrt

    def _try_to_lock(descriptor: int) -> None:
        # Windows bars reading what is locked, so lock a byte past any content.
        os.lseek(descriptor, 2**30, os.SEEK_SET)
        msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)

else:
    import fcntl

    def _try_to_lock(descriptor: int) -> None:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)

    def _drop_inherited() -> None:
        while _held:
            os.close(_held.pop())

    # A forked worker would share the lock, and could outlive a holder that was killed.
    os.register_at_fork(after_in_child=_drop_inherited)


@contextmanager
def locked(path: Path, wait: float | None = None) -> Iterator[None]:
    """Hold a folder, or a file, which is made if it is missing. Windows cannot lock a folder."""
    if sys.platform == "win32" and path.is_dir():
        yield
        return
    descriptor = os.open(path, os.O_RDONLY if path.is_dir() else os.O_WRONLY | os.O_CREAT, 0o666)
    _held.add(descriptor)
    wait = wait or WAIT_SECONDS
    deadline = time.monotonic() + wait
    try:
        while True:
            try:
                _try_to_lock(descriptor)
                break
            except (BlockingIOError, PermissionError):
                if time.monotonic() > deadline:
                    from .errors import Refusal  # Every hook takes a lock, and has no time for it.

                    message = f"another command has held {path} for {wait} seconds"
                    raise Refusal(message, "try again when it has ended") from None
                time.sleep(0.02)
        yield
    finally:
        _held.discard(descriptor)
        os.close(descriptor)
