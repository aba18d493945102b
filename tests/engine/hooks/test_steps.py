import json

import pytest
from inline_snapshot import snapshot

from tests.support import write


def is_denied(reply):
    return '"deny"' in json.dumps(reply)


def test_an_error_denies_the_step_in_the_words_of_each_host(agent):
    reason = "Denied by the rule no-push: Open a pull request. Push to a branch of your own."
    nested = {"permissionDecision": "deny", "permissionDecisionReason": reason}
    assert agent.attempt("cd app && git push") == (
        {"decision": "deny", "reason": reason}
        if agent.host == "gemini"
        else {"hookSpecificOutput": {"hookEventName": "PreToolUse", **nested}}
    )


def test_a_harmless_step_is_not_approved(agent):
    assert agent.play([{"run": "echo git push", "exit": 0}]) == [{}, {}]


def test_claude_code_puts_a_question_to_the_person_unless_an_error_denies_the_step(claude):
    assert claude.attempt("deploy")["hookSpecificOutput"]["permissionDecision"] == "ask"
    assert is_denied(claude.attempt("deploy && git push"))


@pytest.mark.parametrize(
    ("agent", "name"),
    [("codex", "UserPromptSubmit"), ("gemini", "BeforeAgent")],
    indirect=["agent"],
)
def test_a_host_that_cannot_ask_denies_until_the_user_allows_it_for_a_turn(agent, name):
    reply = agent.attempt("deploy")
    assert is_denied(reply) and "ask the user" in json.dumps(reply)
    for prompt, denied in [
        ("I do not allow ask-deploy", True),
        ("allow ask-deploy? why would I", True),
        ("Yes, allow ask-deploy.\nallow no-push", False),
        ("Now the next thing.", True),
    ]:
        agent.event(name, prompt=prompt)
        assert is_denied(agent.attempt("deploy")) == denied, prompt
        assert is_denied(agent.attempt("git push"))


def test_a_warning_is_one_note_to_the_agent(agent):
    [note] = filter(None, agent.play([{"run": "curl a", "exit": 0}]))
    del note["hookSpecificOutput"]["hookEventName"]
    said = "A warning from the rule no-curl: Use the client."
    assert note == {"hookSpecificOutput": {"additionalContext": said}}


@pytest.mark.parametrize(("status", "denied"), [(0, False), (1, True), (None, True)])
def test_a_need_is_met_only_by_a_run_that_is_known_to_have_passed(agent, status, denied):
    agent.play([{"edit": "src/a.py"}, {"run": "pytest", "exit": status}])
    assert is_denied(agent.attempt("git commit")) == denied


def test_a_rule_with_roles_waits_for_a_skill_of_one_of_them(agent):
    agent.play([{"skill": "menu-writer"}])
    assert agent.attempt("shred a") == {}
    agent.play([{"skill": "menu-checker-lite"}])
    assert is_denied(agent.attempt("shred a"))


def test_a_skill_that_the_user_types_is_loaded(claude):
    claude.event("UserPromptExpansion", command_name="menu:menu-checker")
    assert is_denied(claude.attempt("shred a"))


def test_tests_that_ran_beside_an_edit_did_not_come_after_it(claude):
    call = {"tool_name": "Bash", "tool_input": {"command": "pytest"}, "tool_use_id": "1"}
    claude.event("PreToolUse", **call)
    claude.play([{"edit": "src/a.py"}])
    claude.event("PostToolUse", **call, tool_response={})
    assert is_denied(claude.attempt("git commit"))


def test_an_edit_by_a_subagent_in_a_subfolder_counts(claude):
    call = {"tool_name": "Bash", "tool_input": {"command": "touch a.py"}, "agent_id": "helper"}
    claude.event("PostToolUse", **call, cwd=str(claude.project / "src"))
    assert is_denied(claude.attempt("git commit"))


def test_an_edit_through_a_link_to_the_project_counts(claude, tmp_path):
    (tmp_path / "link").symlink_to(claude.project)
    claude.play([{"edit": f"{tmp_path}/link/src/a.py"}])
    assert is_denied(claude.attempt("git commit"))


@pytest.mark.parametrize("agent", ["codex"], indirect=True)
def test_a_skill_that_a_prompt_to_codex_names_is_loaded(agent):
    agent.event("UserPromptSubmit", prompt="Use $menu-checker on the wine list.")
    assert is_denied(agent.attempt("shred a"))


def test_a_linked_worktree_is_a_root_of_its_own(claude):
    claude.attempt("ls")
    tree = write(claude.project / ".claude/worktrees/a", {".git": "gitdir: /p/.git/worktrees/a"})
    call = {"tool_name": "Write", "tool_input": {"file_path": f"{tree}/src/a.py"}}
    claude.event("PostToolUse", **call, cwd=str(tree))
    assert is_denied(claude.attempt("git commit"))


def test_the_agent_hears_of_faults_only_in_the_lines_that_it_added(claude):
    page = write(claude.project, {"menus/a.md": "A yummy soup.\n\n```\n```\n"}) / "menus/a.md"
    call = {"tool_name": "Bash", "tool_input": {"command": "sed -i -f edit.sed menus/a.md"}}
    claude.event("PreToolUse", **call)
    page.write_text("A yummy soup.\n\n```\nyummy\n```\n\nA yummy tart.\n")
    reply = claude.event("PostToolUse", **call)
    assert reply["hookSpecificOutput"]["additionalContext"] == snapshot("""\
Your edit was made, and these rules find fault with what it added:
menus/a.md:7:3: error[no-yummy] 'yummy' is for children\
""")


def test_a_text_rule_spares_other_files_and_an_edit_that_failed(agent):
    edits = [{"edit": "notes.md"}, {"edit": "menus/a.md", "exit": 1}]
    assert not any(agent.play([edit | {"text": "Yummy."} for edit in edits]))
    assert "no-yummy" in json.dumps(agent.play([{"edit": "menus/a.md", "text": "Yummy."}]))


@pytest.mark.parametrize(
    ("event", "cause"),
    [
        (b"", "cut off"),
        (b'{"hook_event_name": "PreTool', "cut off"),
        (b"[" * 100_000, "not JSON"),
        (b"[]", "not a JSON object"),
        (b" " * (32 * 2**20 + 1), "limit of 32 MB"),
        (b'{"run": "git push"}', 'One looks like {"hook_event_name": "PreToolUse"'),
        ({"hook_event_name": "PreToolUseV2"}, "PreToolUseV2"),
        ({"hook_event_name": "PreToolUse"}, "which tool"),
        ({"hook_event_name": "PreToolUse", "tool_name": "Bash", "tool_input": {}}, "`command`"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_event_that_cannot_be_read_goes_on_as_unchecked(claude, event, cause):
    [(key, said)] = claude.send(event).items()
    assert key == "systemMessage" and "unchecked" in said and cause in said


def test_a_program_that_cannot_be_known_goes_on_as_unchecked(agent):
    [(key, said)] = agent.attempt("$CMD push").items()
    assert key == "systemMessage" and "unchecked by no-push" in said
