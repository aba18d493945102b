import shutil

import pytest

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
