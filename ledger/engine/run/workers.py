"""Tasks in other processes, each step under a deadline.

Neither a signal handler nor a thread can stop a regular expression that has run away. Ending its
process does, so a worker says what it is doing in shared memory, where it can be read afterwards.
"""

from __future__ import annotations

import gc
import mmap
import multiprocessing
import os
import signal
import sys
import threading
import time
import traceback
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from multiprocessing.connection import Connection, wait
from types import ModuleType
from typing import Any, NamedTuple, TypeVar

from ..base.errors import Refusal

_Done = TypeVar("_Done")

_POLL_SECONDS = 0.1
_GRACE_SECONDS = 5
_START_SECONDS = 60
_NO_TASK = -1
_spawning = threading.Lock()


class Stop(NamedTuple):
    """A step that did not finish."""

    task: int
    step: int
    #: As in "the rule ran past its deadline".
    cause: str


class Watch:
    """What a worker is doing, and until when it may."""

    def __init__(self, context: Any) -> None:
        # An anonymous map needs no writable folder, but only a forked process can inherit one.
        forks = context.get_start_method() == "fork"
        self._slots = memoryview(mmap.mmap(-1, 32)).cast("d") if forks else context.RawArray("d", 4)

    def set(self, task: int, step: int, seconds: float) -> None:
        slots = self._slots
        slots[0], slots[1], slots[2], slots[3] = task, step, seconds, time.monotonic() + seconds

    def begin(self, task: int, step: int, seconds: float) -> None:
        """Record, in the worker, that a step starts."""
        self.set(task, step, seconds)
        # The system ends a runaway whose parent was killed.
        _set_alarm(int(min(seconds + _GRACE_SECONDS, 2**30)))

    def stop(self, cause: str | None = None) -> Stop | None:
        """Where the worker is, if it is overdue or has stopped for another cause."""
        task, step, seconds, due = self._slots
        if time.monotonic() > due:
            cause = f"ran past the deadline of {seconds:g} s"
        return Stop(int(task), int(step), cause) if cause else None


_Run = Callable[[int, Watch], Any]


def count_cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def in_workers(
    run: Callable[[int, Watch], _Done],
    avoid: Callable[[Stop], None],
    chunks: Sequence[range],
    count: int,
) -> Iterator[_Done]:
    """The result of `run` for each task number, in order.

    When a step does not finish, `avoid` must see to it that `run` leaves that step out. A new
    worker, with `run` as it then stands, does the chunk again.
    """
    waiting = deque(chunks)
    finished: dict[range, list[_Done]] = {}
    workers: list[_Worker] = []
    try:
        for chunk in chunks:
            while chunk not in finished:
                while waiting and len(workers) < count:
                    workers.append(_Worker(run))
                    workers[-1].give(waiting.popleft())
                _collect(avoid, workers, waiting, finished)
            yield from finished.pop(chunk)
    finally:
        for worker in workers:
            worker.end()


def _collect(
    avoid: Callable[[Stop], None],
    workers: list[_Worker],
    waiting: deque[range],
    finished: dict[range, list[Any]],
) -> None:
    """Wait a moment, take in what the workers have done, and give them more."""
    wait([worker.connection for worker in workers], _POLL_SECONDS)
    for worker in tuple(workers):
        if (reply := worker.reply()) is None:
            continue
        if isinstance(reply, Stop):
            if reply.task == _NO_TASK:
                raise Refusal(f"a worker process could not start: it {reply.cause}")
            avoid(reply)
            waiting.appendleft(worker.chunk)
        else:
            finished[worker.chunk] = reply
            if waiting:
                worker.give(waiting.popleft())
                continue
        workers.remove(worker)
        worker.end()


class _Worker:
    def __init__(self, run: _Run) -> None:
        # Forking is far quicker, and is safe only on Linux and with no other thread.
        forks = sys.platform == "linux" and threading.active_count() == 1
        context: Any = multiprocessing.get_context("fork" if forks else "spawn")
        self.chunk = range(0)
        self._watch = Watch(context)
        self.connection, theirs = context.Pipe()
        arguments = run, self._watch, theirs, self.connection
        self._process = context.Process(target=_serve, args=arguments, daemon=True)
        try:
            with nullcontext() if forks else _without_main():
                self._process.start()
        except OSError as error:
            raise Refusal(f"a worker process could not start: {error.strerror}") from None
        theirs.close()

    def give(self, chunk: range) -> None:
        self.chunk = chunk
        self._watch.set(_NO_TASK, 0, _START_SECONDS)
        with suppress(ConnectionError):
            self.connection.send(chunk)

    def reply(self) -> list[Any] | Stop | None:
        """The chunk's results, or where it stopped, or None while there is time."""
        if not self.connection.poll():
            return self._watch.stop()
        try:
            reply = self.connection.recv()
        except (EOFError, OSError):
            self._process.join()
            return self._watch.stop(f"ended with status {self._process.exitcode}")
        return self._watch.stop(reply) if isinstance(reply, str) else reply

    def end(self) -> None:
        if sys.exc_info()[0] is KeyboardInterrupt:
            # The worker got the same signal, and may have a rule's program to end.
            self._process.join(_POLL_SECONDS)
        self._process.kill()
        self._process.join()
        self.connection.close()


@contextmanager
def _without_main() -> Iterator[None]:
    """Hide the caller's script, which a spawned process would run again. No task needs it."""
    with _spawning:
        main, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
        try:
            yield
        finally:
            sys.modules["__main__"] = main


def _serve(run: _Run, watch: Watch, connection: Connection, parents_end: Connection) -> None:
    parents_end.close()
    if sys.platform != "win32":
        signal.signal(signal.SIGALRM, signal.SIG_DFL)
    # What was inherited is never garbage, and what reading makes is freed by its counts.
    gc.freeze()
    gc.set_threshold(50_000, 20, 100)
    with suppress(EOFError, ConnectionError, KeyboardInterrupt):
        while True:
            reply = _attempt(run, connection.recv(), watch)
            _set_alarm(0)
            connection.send(reply)


def _attempt(run: _Run, chunk: range, watch: Watch) -> list[Any] | str:
    try:
        results = [run(task, watch) for task in chunk]
    except Exception as error:
        if os.environ.get("LEDGER_DEBUG"):
            traceback.print_exc()
        return f"failed with {error!r}"
    watch.set(_NO_TASK, 0, float("inf"))
    return results


def _set_alarm(seconds: int) -> None:
    if sys.platform != "win32":
        signal.alarm(seconds)
