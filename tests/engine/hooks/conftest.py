import json
from pathlib import Path

import pytest

from ledger.engine.hooks.main import respond
from ledger.engine.package.assertions.events import Player
from ledger.workspace.build import build
from tests.support import FAMILY, write

RULES = """\
  no-push:
    kind: action
    message: Open a pull request
    help: push to a branch of your own
    when: {run: git push}
    examples: {bad: [{run: git push}], good: [{run: git pull}]}
  ask-deploy:
    kind: action
    level: ask
    message: This goes live
    when: {run: deploy}
    examples: {bad: [{run: deploy}], good: [{run: ls}]}
  no-curl:
    kind: action
    level: warning
    message: Use the client
    when: {run: curl}
    examples: {bad: [{run: curl a}], good: [{run: ls}]}
  tested:
    kind: action
    message: Test first
    when: {run: git commit}
    needs: {run: pytest, result: passed}
    since: {edit: ["src/**"]}
    examples: {bad: [[{edit: src/a}, {run: git commit}]], good: [{run: git commit}]}
  built:
    kind: action
    message: Build before you finish
    when: stop
    needs: {run: make}
    since: {edit: ["lib/**"]}
    examples: {bad: [{edit: lib/a}], good: [{run: ls}]}
  no-rm:
    kind: action
    roles: [checker]
    message: A checker deletes nothing
    when: {run: shred}
    examples: {bad: [{run: shred a}], good: [{run: ls}]}
  no-yummy:
    kind: wordlist
    message: "'{match}' is for children"
    always: true
    files: ["menus/*.md"]
    terms: [yummy]
    examples: {bad: [A yummy soup.], good: [A leek soup.]}
"""
IDS = "no-gush, no-push, ask-deploy, no-curl, tested, built, no-rm, no-yummy"


@pytest.fixture(scope="session")
def home(tmp_path_factory):
    files = {
        **FAMILY,
        "rules.yaml": FAMILY["rules.yaml"] + RULES,
        "ledger.yaml": FAMILY["ledger.yaml"].replace("[no-gush]", f"[{IDS}]"),
    }
    built = build(write(tmp_path_factory.mktemp("hooks") / "source", files))
    assert built.ok, built.verdict.errors
    return built.out / "menu-writer-max"


class Agent(Player):
    """A session in a folder of its own."""

    def __init__(self, host, home, folder):
        self.host, self.home, self.state = host, home, folder / "state"
        self.project = write(folder / "project", {".git/HEAD": ""})
        super().__init__(host, self.send, str(self.project), folder)

    def send(self, event):
        data = event if isinstance(event, bytes) else json.dumps(event).encode()
        return respond(self.host, data, Path(self.home), str(self.state))

    def event(self, name, **fields):
        common = {"session_id": self._session, "cwd": str(self.project), "hook_event_name": name}
        return self.send(common | fields)

    def attempt(self, command):
        return self.play([{"run": command, "denied": True}])[0]


@pytest.fixture(params=["claude", "codex", "gemini"])
def agent(request, home, tmp_path):
    return Agent(request.param, home, tmp_path)


@pytest.fixture
def claude(home, tmp_path):
    return Agent("claude", home, tmp_path)
