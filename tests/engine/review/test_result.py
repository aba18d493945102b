from dataclasses import replace
from pathlib import Path

import pytest
from inline_snapshot import snapshot

from ledger.engine.base.contract import Rubric, Rule

TART = ("VC-01", "will change your life")
WILD = ("VC-02", "Wild trout")


def report():
    return Path("out/report.md").read_text(encoding="utf-8")


def finished(agent, *flags):
    result = agent.finish(*flags).json
    result["files"] = [Path(name).name for name in result["files"]]
    return result


def test_a_writers_result_records_every_round_repair_and_ruling(agent):
    agent.start(tier="max")
    agent.answer(TART, (*WILD, "plausible"))
    agent.review("decide", "F-1", "uphold")
    agent.repair((TART[1], "is very sweet"))
    agent.answer(("VC-02", "daily"))
    assert finished(agent, "--unresolved") == snapshot(
        {
            "format": 1,
            "ok": False,
            "verdict": "not passed",
            "causes": ["a reviewer's finding is not repaired: VC-02", "1 question is still open"],
            "state": "repair",
            "role": "writer",
            "tier": "max",
            "model": None,
            "notes": [],
            "counts": {"rules": {"warning": 1}, "reviewers": {"P0": 1}, "axes": {}},
            "findings": [
                {
                    "id": "F-2",
                    "rule": None,
                    "card": "VC-02",
                    "question": "A reviewer is unsure of VC-02 in “Wild trout”: It does. Uphold if it is a fault, or dismiss if it may stay.",
                    "severity": "P0",
                    "verdict": "plausible",
                    "path": "rewritten.md",
                    "line": 1,
                    "column": 1,
                    "end_line": 1,
                    "end_column": 11,
                    "text": "Wild trout",
                    "message": "It does.",
                    "owner": "L",
                    "judgment": None,
                },
                {
                    "id": "F-3",
                    "rule": "no-very",
                    "card": None,
                    "question": None,
                    "level": "warning",
                    "path": "rewritten.md",
                    "line": 3,
                    "column": 13,
                    "end_line": 3,
                    "end_column": 17,
                    "text": "very",
                    "message": "Cut 'very'",
                    "owner": "D",
                    "judgment": None,
                },
                {
                    "id": "F-4",
                    "rule": None,
                    "card": "VC-02",
                    "question": None,
                    "severity": "P0",
                    "verdict": "confirmed",
                    "path": "rewritten.md",
                    "line": 5,
                    "column": 16,
                    "end_line": 5,
                    "end_column": 21,
                    "text": "daily",
                    "message": "It does.",
                    "owner": "L",
                    "judgment": None,
                },
            ],
            "rulings": [
                {
                    "id": "F-1",
                    "rule": None,
                    "card": "VC-01",
                    "question": None,
                    "severity": "P1",
                    "verdict": "confirmed",
                    "text": "will change your life",
                    "message": "It does.",
                    "ruling": "uphold",
                    "outcome": "repaired",
                    "owner": "L",
                    "judgment": None,
                    "finding": "F-1",
                }
            ],
            "repaired": {"F-1": "VC-01"},
            "disproved": [],
            "rounds": [
                {
                    "purpose": "scan",
                    "briefs": {"r1-1-tone": "independent", "r1-2-truth": "independent"},
                },
                {
                    "purpose": "scan",
                    "briefs": {"r2-1-tone": "independent", "r2-2-truth": "independent"},
                },
            ],
            "unchecked": [],
            "unexamined": [],
            "files": ["rewritten.md"],
        }
    )


def test_a_checkers_result_is_scored_and_names_what_was_disproved(agent):
    agent.start("checker", "max")
    for claims in ([TART], [WILD], [("VC-02", "daily")], [WILD]):
        agent.answer(*claims)
    result = finished(agent)
    keys = ("causes", "score", "pass_mark", "notes", "disproved", "rounds", "files")
    assert {key: result[key] for key in keys} == snapshot(
        {
            "causes": ["a P0 finding stands: VC-02", "the score is below 80"],
            "score": 60,
            "pass_mark": 80,
            "notes": [
                "The last of 3 scans still confirmed something new, so more may remain.",
                "Rules that could not run on this input: keep-images, no-new-facts.",
            ],
            "disproved": ["F-1", "F-3"],
            "rounds": [
                {
                    "purpose": "scan",
                    "briefs": {"r1-1-tone": "independent", "r1-2-truth": "independent"},
                },
                {
                    "purpose": "scan",
                    "briefs": {"r2-1-tone": "independent", "r2-2-truth": "independent"},
                },
                {
                    "purpose": "scan",
                    "briefs": {"r3-1-tone": "independent", "r3-2-truth": "independent"},
                },
                {
                    "purpose": "falsify",
                    "briefs": {
                        "r4-1-falsify-tone": "independent",
                        "r4-2-falsify-truth": "independent",
                    },
                },
            ],
            "files": ["report.md", "findings.json"],
        }
    )
    assert "so more may remain.\n" in report()


@pytest.mark.parametrize(
    ("tier", "draft", "changes", "why"),
    [
        ("lite", "Soup.", {}, "the lite tier has none"),
        ("max", "Divine.", {}, "the gates failed first"),
        ("max", "Soup.", {"cards": ()}, "no card applies to this role"),
    ],
)
def test_a_text_that_no_reviewer_read_is_said_to_be_unread(agent, tier, draft, changes, why):
    agent.start(tier=tier, draft=draft, contract=replace(agent.menu, **changes))
    skipped = "" if changes else " Not examined: VC-01 Gushing; VC-02 Invented provenance."
    notes = agent.finish("--unresolved").json["notes"]
    assert notes == [f"No reviewer read the text, because {why}.{skipped}"]


def test_a_repair_that_no_reviewer_read_is_noted(agent):
    agent.start()
    agent.answer(TART, WILD)
    agent.repair((TART[1], "has plums"))
    assert agent.finish("--unresolved").json["notes"] == ["No reviewer read the last repairs."]


def test_work_that_is_delivered_as_unresolved_never_passes(agent):
    agent.start(tier="lite")
    assert agent.finish("--unresolved").json["causes"] == ["the work was delivered as unresolved"]


@pytest.mark.parametrize(("weight", "score"), [(10, 90), (0.126, 99.87), (150, 0)])
def test_an_upheld_question_costs_what_an_error_does(agent, weight, score):
    menu = replace(agent.menu, rubric=Rubric({"error": weight}, 80))
    agent.start("checker", "lite", "Soup for Mrs Lee.\n", contract=menu)
    agent.review("decide", "F-1", "uphold")
    result = agent.finish().json
    assert result["score"] == score
    assert result["causes"] == ["a gate fails: guest", *["the score is below 80"] * (score < 80)]
    assert f"must fix (-{weight})" in report()


def test_a_report_offers_the_most_exact_fix_that_it_has(agent):
    swap = {"swap": {"prawn": "shrimp", "truly": ""}}
    rules = (
        Rule("us", "substitution", "Not ours", axis="dialect", options=swap),
        Rule("no-very", "wordlist", "Cut", "warning", axis="filler", options={"terms": ["very"]}),
        agent.menu.rules[-1],
    )
    agent.install("checker", "lite", replace(agent.menu, rules=rules))
    Path("in.md").write_text("A very big prawn, truly.\n")
    Path("old.md").write_text("![Prawn](prawn.png)\n")
    agent.review("start", "in.md", "--original", "old.md")
    agent.finish()
    assert report() == snapshot("""\
# Not passed: in.md

Score 69 of 100; 80 is needed. Whatever its score, the page passes only once each “must fix” is mended.

## Line 1: should fix (-1)

````text
A very big prawn, truly.
  ^^^^
````

- Trouble: Cut
- Fix: reword or delete `very`

## Line 1: must fix (-10)

````text
A very big prawn, truly.
           ^^^^^
````

- Trouble: Not ours
- Fix: write `shrimp` for `prawn`

## Line 1: must fix (-10)

````text
A very big prawn, truly.
                  ^^^^^
````

- Trouble: Not ours
- Fix: delete `truly`

## Line 1 of the original: must fix (-10)

````text
![Prawn](prawn.png)
^^^^^^^^^^^^^^^^^^^
````

- Trouble: Lost prawn.png
- Fix: put `![Prawn](prawn.png)` back

## About this review

- Only automatic checks ran. No reviewer read the text, so its meaning is unchecked.
""")


def test_a_clean_report_says_that_nothing_was_found(agent):
    agent.start("checker", contract=replace(agent.menu, rules=()))
    agent.answer()
    agent.finish()
    assert report() == snapshot("""\
# Passed: in.md

Score 100 of 100; 80 is needed. Nothing to change was found.
""")
