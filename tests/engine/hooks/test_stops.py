import pytest

from ledger.engine.hooks.reviews import puts_a_question
from tests.support import gate, write

WORK = [{"skill": "menu-writer-lite"}, {"edit": "draft.md", "text": "Soup."}]


def test_the_agent_is_sent_back_once_for_a_cause_and_then_the_user_is_told(agent):
    agent.play([{"edit": "lib/a"}])
    first, second = agent.stop(), agent.stop()
    assert first["decision"] == "block" and "Build before you finish" in first["reason"]
    assert list(second) == ["systemMessage"] and "Build before" in second["systemMessage"]
    agent.play([{"edit": "lib/b"}])
    assert agent.stop()["decision"] == "block"
    agent.play([{"run": "make", "exit": 0}])
    assert agent.stop() == {}


def test_a_skipped_review_sends_the_agent_back_once_for_each_use_of_the_skill(agent):
    for _ in range(2):
        agent.play(WORK)
        assert "menu-writer-lite/scripts/gate.py review start DRAFT" in agent.stop()["reason"]
        agent.play(WORK)
        assert list(agent.stop()) == ["systemMessage"]


@pytest.mark.parametrize(
    ("steps", "sent_back"),
    [
        (["read"], False),
        (["read", "write"], True),
        (["write", "read"], True),
        (["write", "stop", "read"], False),
    ],
)
def test_reading_a_skill_owes_no_review_unless_something_is_written(agent, steps, sent_back):
    read = {"run": "cat skills/menu-writer/SKILL.md", "exit": 0}
    for step in steps:
        agent.stop() if step == "stop" else agent.play([read if step == "read" else WORK[1]])
    assert ("decision" in agent.stop()) == sent_back


@pytest.mark.parametrize(
    "why",
    [
        {"last_assistant_message": "Is the soup vegan?"},
        {"background_tasks": [{"type": "subagent"}]},
    ],
)
def test_a_stop_to_ask_or_to_wait_is_let_through_and_the_review_is_still_owed(claude, why):
    claude.play(WORK)
    assert claude.event("Stop", **why) == {}
    assert claude.stop()["decision"] == "block"


@pytest.mark.parametrize(
    ("message", "asks"),
    [
        ("Which do you mean?\n\n1. The soup\n2. The tart", True),
        ("**Is it vegan?** I need that for line 2.", True),
        ("这道汤是素的吗？", True),
        ("Why soup? It sells.\n\nThe menu is done.", False),
        ("Done. Is there anything else you need?", False),
        ("See https://example.com/?a=1", False),
    ],
)
def test_a_question_is_one_that_ends_the_message(message, asks):
    assert puts_a_question(message) == asks


def test_a_review_that_was_begun_is_taken_up_where_it_stands(claude):
    package = claude.home.parent / "menu-writer-lite"
    write(claude.project, {"draft.md": "A leek soup.\n"})
    claude.play(WORK)

    def review(*words):
        done = gate(package, "review", *words, cwd=claude.project)
        command = f"python3 {package}/scripts/gate.py review {' '.join(words)}"
        call = {"tool_name": "Bash", "tool_input": {"command": command}}
        claude.event("PostToolUse", **call, tool_response={"stdout": done.out})

    review("start", "draft.md", "--original", "draft.md", "--run", "run")
    assert f"review finish --out {claude.project}/run/out" in claude.stop()["reason"]
    review("finish", "--run", "run", "--out", "out")
    assert claude.stop() == {}
