import multiprocessing
import sys

import pytest

from ledger.engine.base import locking
from ledger.engine.base.errors import Refusal
from ledger.engine.base.locking import locked

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="no fork, and no lock on a folder")


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    monkeypatch.setattr(locking, "WAIT_SECONDS", 0)


@pytest.mark.parametrize("name", ["", "log"], ids=["folder", "file"])
def test_a_lock_has_one_holder_at_a_time(tmp_path, name):
    with locked(tmp_path / name), pytest.raises(Refusal, match="another command has held"):
        locked(tmp_path / name).__enter__()
    with locked(tmp_path / name):
        assert (tmp_path / name).exists()


def test_a_holder_may_read_the_file_and_still_hold_it(tmp_path):
    log = tmp_path / "log"
    log.write_text("one line\n")
    with locked(log):
        assert log.read_text() == "one line\n"
        with pytest.raises(Refusal):
            locked(log).__enter__()


def test_a_forked_worker_does_not_keep_the_lock_of_its_parent(tmp_path):
    context = multiprocessing.get_context("fork")
    started, finish = context.Event(), context.Event()
    worker = context.Process(target=lambda: (started.set(), finish.wait()))
    with locked(tmp_path):
        worker.start()
        started.wait()
    try:
        with locked(tmp_path):
            assert worker.is_alive()
    finally:
        finish.set()
        worker.join()
