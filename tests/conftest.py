import os
import shutil
import signal
from pathlib import Path

import pytest
from hypothesis import settings

from tests.support import FAMILY, Result, write

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True, scope="session")
def usual_signals():
    """A background job starts with SIGINT ignored, `nohup` with SIGHUP, and children inherit it."""
    signal.signal(signal.SIGINT, signal.default_int_handler)
    for number in signal.Signals:
        if number.name in ("SIGTERM", "SIGHUP"):
            signal.signal(number, signal.SIG_DFL)


@pytest.fixture(autouse=True)
def clean_environment(monkeypatch):
    """No test sees a key or a setting of the machine's, and a bug shows its traceback."""
    for name in list(os.environ):
        if name.upper() not in {"PATH", "HOME", "TMPDIR", "LANG", "SYSTEMROOT"}:
            monkeypatch.delenv(name)
    monkeypatch.setenv("LEDGER_DEBUG", "1")


@pytest.fixture
def ledger(tmp_path, monkeypatch, capsys):
    """Runs `ledger ARGUMENTS...` in this process, from an empty folder."""
    from ledger import cli

    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        capsys.readouterr()
        code = cli.run([str(argument) for argument in arguments])
        return Result(code, *capsys.readouterr())

    return run


@pytest.fixture(scope="session")
def _built_once(tmp_path_factory):
    from ledger.workspace.build import build

    return build(write(tmp_path_factory.mktemp("menu") / "source", FAMILY)).out


@pytest.fixture
def built(_built_once, tmp_path):
    """A folder that holds the test family's six packages, for this test to damage."""
    return Path(shutil.copytree(_built_once, tmp_path / "skills"))
