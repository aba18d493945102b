import pytest

from ledger.runners import Model
from tests.reviewing.stand_in import PAGE, StandIn
from tests.support import FAMILY, write


@pytest.fixture
def model(ledger, monkeypatch, tmp_path):
    """The stand-in behind every runner, in a project with the test family and one page."""
    stand_in = StandIn()
    monkeypatch.setattr(Model, "runner", lambda *_: stand_in)
    write(tmp_path / "source", FAMILY)
    write(tmp_path, {"docs/menu.md": PAGE, ".gitignore": "run/\n"})
    return stand_in


def _command(ledger, name):
    def run(*arguments, form="json", spec="command:stand-in", run="run"):
        return ledger(name, *arguments, "--model", spec, "--run", run, "--format", form)

    return run


@pytest.fixture
def review(ledger, model):
    return _command(ledger, "review")


@pytest.fixture
def rewrite(ledger, model):
    return _command(ledger, "rewrite")
