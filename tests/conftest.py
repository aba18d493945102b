import os

import pytest
from hypothesis import settings

from tests.support import Result

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("quick")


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
