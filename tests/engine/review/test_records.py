"""Who answered and who decides, as a run records it; and what a refusal tells the agent to do."""

import json
from pathlib import Path

import pytest
from inline_snapshot import snapshot

from tests.support import write


def test_only_a_brief_that_the_agent_answered_is_self_reviewed(agent):
    agent.start("checker")
    agent.submit("r1-1-tone", flags=["--self"])
    agent.submit("r1-2-truth")
    (scan,) = agent.finish().json["rounds"]
    assert scan == snapshot(
        {"purpose": "scan", "briefs": {"r1-1-tone": "self", "r1-2-truth": "independent"}}
    )


def test_a_finding_has_the_owner_of_its_row_or_else_of_its_kind(agent):
    agent.start("checker", "standard", "A heavenly, very wild soup for Mrs Lee.")
    agent.answer(("VC-02", "wild"))
    findings = agent.finish("--unresolved").json["findings"]
    assert {f["text"]: (f["owner"], f["judgment"]) for f in findings} == snapshot(
        {"heavenly": ("D", "J-01"), "very": ("D", None), "Mrs": ("H", None), "wild": ("L", None)}
    )


@pytest.mark.parametrize("name", ["draft", "original", "briefs", "answers", "result.json"])
def test_a_run_starts_over_nothing_that_it_would_write(agent, name):
    write("my run", {name: "mine"})
    result = agent.start()
    assert (result.code, Path("my run", name).read_text()) == (2, "mine")
    assert result.err.endswith(f"{name} is in the way\n  help: give another --run\n")


def test_an_early_finish_gives_the_next_command(agent):
    agent.start(draft="A heavenly soup.")
    status, result = agent.status, agent.finish()
    assert result.err.startswith(f"error: nothing was delivered: the state is `{status['state']}`")
    assert status["next"] in result.err


def test_each_bad_answer_of_several_is_named(agent):
    agent.start()
    claim = {"card": "VC-01", "quote": "not there", "verdict": "confirmed", "reason": "It is."}
    write(".", {"a.json": json.dumps({"brief": "r1-1-tone", "findings": [claim]}), "b.json": "{}"})
    assert agent.review("submit", "a.json", "b.json").err == snapshot("""\
error: no answer was taken:
     | a.json: finding 1: the quote "not there" does not stand in the text
     | b.json: the answer has no list of `findings`
  help: copy one unbroken passage of the brief's text word for word, or drop the finding; answer with JSON of the shape that the brief shows under `Your answer`
""")
