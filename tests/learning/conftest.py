import subprocess
from pathlib import Path

import pytest

from ledger.runners import Model
from tests.reviewing.stand_in import StandIn, finding
from tests.support import FAMILY, write


class Team:
    """A project with the test family, whose pages a stand-in reviews."""

    def __init__(self, ledger, model):
        self.ledger, self.model = ledger, model

    def source(self, **files):
        write("source", {name.replace("_", "."): text for name, text in files.items()})

    def pages(self, *texts, folder="docs"):
        write(folder, {f"{n}.md": f"# Menu\n\n{text}\n" for n, text in enumerate(texts, 1)})

    def review(self, *quotes, card="VC-01", run="run", more=(), **said):
        self.model.faults = [finding(card, quote, **said) for quote in quotes]
        options = ["--model", "command:stand-in", "--run", run, "--format", "json"]
        result = self.ledger("review", "docs", *options, *more)
        assert result.code in (0, 1), result.err
        return result

    def confirm(self, *sentences, **options):
        """A page for each sentence, in which reviewers report it."""
        self.pages(*sentences)
        return self.review(*sentences, **options)

    def dismiss(self, *quotes, **options):
        """Review, accept all that is found, and review again."""
        self.review(*quotes, more=["--write-baseline", "known.json"], **options)
        return self.review(*quotes, more=["--baseline", "known.json"], **options)

    def learn(self, *arguments, form="json"):
        result = self.ledger("learn", *arguments or ["run"], "--out", "a.patch", "--format", form)
        assert result.code == 0, result.err
        return result.json if form == "json" else result.out

    def apply(self):
        subprocess.run(["git", "apply", "a.patch"], check=True, capture_output=True)
        assert self.ledger("lint", "source", "--format", "json").json["findings"] == []

    def check(self, text):
        Path("new.md").write_text(text, encoding="utf-8")
        found = self.ledger("check", "new.md", "--source", "source", "--format", "json")
        return [(each["id"], each["level"]) for each in found.json["findings"]]


@pytest.fixture
def team(ledger, monkeypatch, tmp_path):
    stand_in = StandIn()
    monkeypatch.setattr(Model, "runner", lambda *_: stand_in)
    write(tmp_path / "source", FAMILY)
    return Team(ledger, stand_in)
