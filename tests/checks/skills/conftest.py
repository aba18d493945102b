import shutil

import pytest

from ledger import api
from tests.skills import brief
from tests.support import write


@pytest.fixture
def found(ledger, tmp_path):
    """What one check, or all of them, reports on some files."""

    def run(check, files):
        for entry in tmp_path.iterdir():
            shutil.rmtree(entry) if entry.is_dir() else entry.unlink()
        write(tmp_path, files)
        return brief(ledger("lint", "--format", "json"), check)

    return run


@pytest.fixture
def remedies(tmp_path, monkeypatch):
    """Each finding in some files: what it marks, what it advises, and its fix."""

    def run(files):
        monkeypatch.chdir(write(tmp_path, files))
        return "".join(
            f"{f.level} at {f.span.text[:24]!r}: {f.message}\n  help: {f.help}\n"
            + (
                ""
                if f.replacement is None
                else f"  {'safe' if f.safe else 'unsafe'}: {f.replacement!r}\n"
            )
            for f in api.lint(".").findings
        )

    return run
