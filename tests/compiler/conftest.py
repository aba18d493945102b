import pytest

from ledger.engine.output.display import render_finding
from ledger.workspace.project import examine
from tests.support import FAMILY, write


@pytest.fixture
def project(tmp_path, monkeypatch):
    """Examines the test family, with some of its files replaced."""
    monkeypatch.chdir(tmp_path)
    return lambda files=(), **options: examine(write("source", FAMILY | dict(files)), **options)


@pytest.fixture
def packages(project):
    """The files of each package, as bytes."""

    def compile(files=(), **options):
        result = project(files, **options)
        # Without `protocol()`, the suffix in its name makes the cheapest tier the longest.
        assert {finding.id for finding in result.verdict.errors} <= {"residence-order"}
        return {p.name: {n: f.data for n, f in p.files.items()} for p in result.packages}

    return compile


@pytest.fixture
def errors(project):
    return lambda files: "".join(map(render_finding, project(files).verdict.errors))
