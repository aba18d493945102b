import json
from pathlib import Path

import pytest

from ledger.engine.base.contract import Card, Contract, Example, Judgment, Role, Rule, Tier
from ledger.engine.base.spans import SourceText
from ledger.engine.package import gate
from ledger.engine.rules.checker import Checker
from tests.support import Result, write

GUSH = {"terms": ["heavenly", "divine"], "help": "say what is in it"}
GOOD = (Example("The tart has plums."),)
MENU = Contract(
    "menu",
    "1.0.0",
    rules=(
        Rule("no-gush", "wordlist", "'{match}' gushes", assumes="Guests read it.", options=GUSH),
        Rule("no-very", "wordlist", "Cut '{match}'", "warning", options={"terms": ["very"]}),
        Rule("asks", "regex", "A question", "evidence", options={"patterns": [r"\?"]}),
        Rule("guest", "wordlist", "A guest may be named", "ask", options={"terms": ["Mrs"]}),
        Rule("short", "limit", "Long", options={"count": "words", "per": "sentence", "max": 12}),
        Rule("no-new-facts", "new-facts", "'{match}' is new", options={"facts": ["numbers"]}),
        Rule("keep-images", "preserve", "Lost {match}", options={"what": ["images"]}),
    ),
    cards=(
        Card("VC-01", "Gushing", "It rates a dish.", "P1", "tone", "the praise", good=GOOD),
        Card("VC-02", "Invented provenance", "It adds an origin.", "P0", "truth", "the claim"),
    ),
    judgments=(Judgment("J-01", "Gushing", "D", ("no-gush",)),),
    tiers=(Tier("lite", 0), Tier("standard", 1, model="large"), Tier("max", 3, falsify=True)),
    roles=(
        Role("writer", "write", "rewritten.md"),
        Role("composer", "compose", "draft.md"),
        Role("checker", "check"),
        Role("plain"),
    ),
    lenses={"tone": "Would a guest believe this?", "truth": "Is it what the kitchen said?"},
    voice="Name the dish first.",
)
KEYS = ("old", "new", "mends")
DRAFT = "Wild trout with butter.\n\nThe tart will change your life.\n\nBread is baked daily.\n"


class Agent:
    """Drives one package's `gate.py` in this process, as a skill would, from an empty folder."""

    menu = MENU

    def __init__(self, capsys):
        self.capsys = capsys

    def install(self, role="writer", tier="standard", contract=MENU):
        data = json.dumps(contract.to_json())
        identity = json.dumps({"role": role, "tier": tier})
        files = {"contract/contract.json": data, "contract-api.json": data}
        write("skill", {**files, "ledger-package.json": identity})

    def gate(self, *arguments):
        self.capsys.readouterr()
        code = gate.main([*map(str, arguments)], Path("skill").absolute(), Path("skill").absolute())
        return Result(code, *self.capsys.readouterr())

    def start(self, role="writer", tier="standard", draft=DRAFT, *flags, original=None, **options):
        self.install(role, tier, **options)
        write(".", {"in.md": draft, "original.md": original or draft})
        given = ["--original", "original.md"] if role == "writer" else []
        return self.review("start", "in.md", *given, *flags)

    def review(self, *arguments):
        return self.gate("review", *arguments, "--run", "my run")

    @property
    def status(self):
        return self.review("status").json

    @property
    def at(self):
        status = self.status
        return status["state"], status["round"]

    @property
    def standing(self):
        return {finding["id"]: finding["text"] for finding in self.status["findings"]}

    @property
    def briefs(self):
        return {b["id"]: Path(b["path"]).read_bytes().decode() for b in self.status["briefs"]}

    def submit(self, brief, *claims, flags=()):
        """Each claim is a card, a quote and, if it is not confirmed, a verdict."""
        findings = [
            {"card": card, "quote": quote, "verdict": (*rest, "confirmed")[0], "reason": "It does."}
            for card, quote, *rest in claims
        ]
        Path("answer.json").write_text(json.dumps({"brief": brief, "findings": findings}))
        return self.review("submit", "answer.json", *flags)

    def answer(self, *claims):
        """Answer a whole round, giving each claim to the briefs that hold its card."""
        for brief, text in self.briefs.items():
            result = self.submit(brief, *(claim for claim in claims if f"### {claim[0]}" in text))
            assert result.code == 0, result.err

    def repair(self, *edits, on=("--run", "my run")):
        Path("edits.json").write_text(json.dumps([dict(zip(KEYS, e, strict=False)) for e in edits]))
        return self.gate("repair", "edits.json", *on)

    def finish(self, *flags):
        return self.review("finish", "--out", "out", *flags)


@pytest.fixture(scope="session")
def warm_engine():
    """Forked workers inherit what is imported and compiled here, and need not do it again."""
    page = SourceText("page.md", f"{DRAFT}![2](a.png)")
    Checker(MENU.rules).check(page, page)


@pytest.fixture
def agent(tmp_path, monkeypatch, capsys, warm_engine):
    monkeypatch.chdir(tmp_path)
    return Agent(capsys)
