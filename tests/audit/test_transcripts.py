import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ledger.audit import audit_files, audit_text
from ledger.audit.quoting import without_secrets
from ledger.audit.scope import Scope
from ledger.audit.transcripts import records
from ledger.engine.base.spans import SourceText
from ledger.workspace.contract import load_rules
from tests.audit import hosts
from tests.audit.hosts import HOSTS, claude_line, codex_call, lines
from tests.support import write

RULES = """\
rules:
  push: {kind: action, message: m, when: {run: git push}}
  generated: {kind: action, message: m, when: {edit: gen/**}}
  tested:
    {kind: action, message: m, when: {run: git commit}, since: {edit: src/**},
     needs: {run: pytest, result: passed}}
  linted: {kind: action, message: m, when: stop, needs: {run: ruff}, since: {edit: lib/**}}
"""
SCOPE = Scope(load_rules(SourceText("rules.yaml", RULES))[0])
EDIT, COMMIT, DONE = {"edit": "src/a.py"}, {"run": "git commit", "exit": 0}, {"say": "Done."}
SESSION = [
    {"skill": "tdd"},
    {"edit": "gen/a.py", "denied": True},
    EDIT,
    {"run": "pytest", "exit": 1},
    COMMIT,
    {"run": "cd src && git push", "exit": 128},
    {"edit": "lib/a.py"},
    DONE,
]
each_host = pytest.mark.parametrize("host", HOSTS)


def audit(records):
    return audit_text(lines(records), "t", SCOPE)


@pytest.mark.parametrize("host", [*HOSTS, list])
def test_every_format_gives_the_same_counts(host):
    found = audit(host(SESSION))
    assert (found.sessions, found.refusals, found.loaded) == (1, [], {"tdd": 1})
    assert found.broken == {"tested": 1, "push": 1, "linted": 1}
    assert found.blocked == {"generated": 1}
    assert [f.span.text for f in found.findings][1:] == ["git commit", "git push", ""]


@each_host
def test_a_pass_counts_where_the_format_records_it(host):
    found = audit(host([EDIT, {"run": "pytest", "exit": 0}, COMMIT, DONE]))
    assert found.verdict.ok == (host is not hosts.gemini_stream)


@pytest.mark.parametrize(
    "host", [hosts.claude_session, hosts.claude_stream, hosts.codex_rollout, hosts.gemini_chat]
)
def test_a_skill_that_was_offered_is_known_without_a_source(host):
    assert audit(host(SESSION)).skills == ["idle", "tdd"]


@each_host
@pytest.mark.parametrize("cut", ["in a record", "between records"])
def test_a_transcript_that_is_cut_off_is_never_clean(host, cut):
    text = lines(host([{"run": "git push", "exit": 0}, {"run": "marker", "exit": 0}, DONE]))
    end = text.index("marker") if cut == "in a record" else text.index("\n", text.index("marker"))
    verdict = audit_text(text[:end], "t", SCOPE).verdict
    assert (verdict.exit_code, [f.id for f in verdict.findings]) == (3, ["push"])
    assert {"t", "linted"} <= set(verdict.unchecked)


@pytest.mark.parametrize(
    ("host", "old", "new", "why"),
    [
        (hosts.claude_session, '"2.1.0"', '"3.0.0"', "Claude Code 3.0.0 is newer"),
        (hosts.claude_session, '"command"', '"script"', "the call has no `command`"),
        (hosts.claude_stream, '"tool_use"', '"invoke"', "unknown type `invoke`"),
        (hosts.codex_rollout, '"0.99.0"', '"1.0.0"', "Codex 1.0.0 is newer"),
        (hosts.codex_rollout, '"function_call"', '"shell_call"', "unknown type `shell_call`"),
        (hosts.codex_stream, '"file_change"', '"write"', "unknown type `write`"),
        (hosts.gemini_chat, '"args"', '"input"', "a shape that is not known"),
        (list, '"skill"', '"skil"', "exactly one of"),
    ],
)
def test_a_format_that_has_moved_on_is_refused(host, old, new, why):
    [refusal] = audit_text(lines(host(SESSION)).replace(old, new), "t", SCOPE).refusals
    assert why in refusal


JUNK = st.sampled_from([None, 1, "", "x", [], [None], {}, {"type": []}, True])


@given(st.sampled_from([*HOSTS, list]), st.data())
def test_any_field_may_hold_anything(host, data):
    damaged = json.loads(json.dumps(list(host(SESSION))))
    for _ in range(8):
        holder, key = damaged, data.draw(st.integers(0, len(damaged) - 1))
        while holder[key] and isinstance(holder[key], dict | list) and data.draw(st.integers(0, 3)):
            holder = holder[key]
            keys = list(holder) if isinstance(holder, dict) else range(len(holder))
            key = data.draw(st.sampled_from(keys))
        holder[key] = json.loads(json.dumps(data.draw(JUNK)))
    found = audit(damaged)
    assert json.dumps(found.verdict.to_json() | found.counts_to_json())


@given(st.lists(st.dictionaries(st.text(max_size=3), st.text(max_size=300))), st.integers(0, 2))
def test_a_list_is_read_in_pieces_as_json_reads_it_whole(items, indent):
    text = json.dumps(items, indent=indent or None)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(records, "_CHUNK", 16)
        read = list(records.records_in(io.StringIO(text)))
    assert [value for _, value in read] == items
    assert all("{" in text.split("\n")[line - 1] for line, _ in read)


@pytest.mark.parametrize("save", [lines, json.dumps])
def test_a_huge_record_is_refused_with_its_limit(save, monkeypatch):
    monkeypatch.setattr(records, "MAX_RECORD", 100_000)
    found = audit_text(save([{"run": "git push"}, {"say": "a" * 200_000}]), "t", SCOPE)
    assert "over the limit" in found.refusals[0]
    assert found.broken == {"push": 1}


def test_an_older_gemini_chat_is_one_object():
    head, *messages = hosts.gemini_chat(SESSION)
    latest = {message["id"]: message for message in messages}
    text = json.dumps({**head, "messages": [*latest.values()], "summary": "A"}, indent=2)
    found = audit_text(text, "t", SCOPE)
    assert (found.refusals, set(found.broken)) == ([], {"tested", "push", "linted"})


def test_a_bom_crlf_and_notices_change_nothing(tmp_path):
    text = "\ufeffLoaded cached credentials.\n\n" + lines(hosts.gemini_stream(SESSION))
    (tmp_path / "t.log").write_bytes(text.replace("\n", "\r\n").encode())
    found = audit_files([tmp_path], SCOPE)
    assert (found.refusals, len(found.broken)) == ([], 3)


def test_two_records_may_share_a_line():
    found = audit_text(lines(hosts.claude_session(SESSION)).replace("\n", "", 5), "t", SCOPE)
    assert (found.refusals, len(found.broken)) == ([], 3)


@pytest.mark.parametrize("name", ["s/subagents/agent-a.jsonl", "agent-a.jsonl"])
def test_a_subagent_s_steps_fall_into_its_session_by_their_time(tmp_path, name):
    def timed(steps, times, **more):
        messages = zip(hosts.claude_messages(steps), times, strict=True)
        return lines(claude_line(*message, timestamp=time, **more) for message, time in messages)

    main = timed([EDIT, {"run": "pytest"}, COMMIT, DONE], "1234789")
    sub = timed([{"say": "On it."}, EDIT], "556", isSidechain=True, sessionId="s")
    write(tmp_path, {"s.jsonl": main, name: sub, "s/notes.json": "{}"})
    found = audit_files([tmp_path], SCOPE)
    assert (found.sessions, found.broken, found.refusals) == (1, {"tested": 1}, [])


def test_an_empty_file_is_no_session_and_is_refused_only_if_it_is_named(tmp_path):
    write(tmp_path, {"a.jsonl": lines(hosts.claude_session([DONE])), "b.jsonl": ""})
    found = audit_files([tmp_path], SCOPE)
    assert (found.sessions, len(found.passed_over), found.refusals) == (1, 1, [])
    assert audit_files([tmp_path / "b.jsonl"], SCOPE).refusals[0].endswith("it is empty")


def test_streams_joined_in_one_file_are_sessions_of_their_own():
    found = audit([*hosts.claude_stream([EDIT], "a"), *hosts.claude_stream([COMMIT], "b")])
    assert (found.sessions, found.findings) == (2, [])


@pytest.mark.parametrize(
    ("message", "broken", "blocked"),
    [("Thanks", 1, 0), ("Stop hook feedback: lint", 0, 1), ("[Request interrupted by user]", 0, 0)],
)
def test_what_follows_a_stop_tells_whether_it_stood(message, broken, blocked):
    after = [claude_line(*m) for m in hosts.claude_messages([{"run": "ruff"}, DONE])]
    before = hosts.claude_session([{"edit": "lib/a.py"}, DONE])
    found = audit([*before, claude_line("user", message), *after])
    assert (found.broken["linted"], found.blocked["linted"]) == (broken, blocked)


def test_a_typed_name_is_a_skill_unless_the_host_answers_it():
    texts = ["<command-name>/cost</command-name>", "<local-command-stdout>$1"]
    typed = [claude_line("user", text) for text in [*texts, "<command-name>/tdd</command-name>"]]
    assert audit([*typed, claude_line("user", "Body", isMeta=True)]).loaded == {"tdd": 1}


@pytest.mark.parametrize(("meanwhile", "broken"), [([], {}), ([EDIT], {"tested": 1})])
def test_a_long_run_in_codex_ends_in_a_later_poll(meanwhile, broken):
    def part(steps):
        return list(hosts.codex_rollout(steps))[:-1]

    start = codex_call("a", "exec_command", {"cmd": "pytest"}, "Process running with session ID 4")
    poll = codex_call("b", "write_stdin", {"session_id": 4}, "Process exited with code 0")
    found = audit([*part([EDIT]), *start, *part(meanwhile), *poll, *part([COMMIT, DONE])])
    assert found.broken == broken


@pytest.mark.parametrize(
    "command",
    [
        "API_TOKEN=hunter2 git push",
        "DB_PASS='hunter2 again' git push",
        "git push https://me:hunter2@example.org/a",
        "curl -H 'Authorization: Basic hunter2' -u me:hunter2",
        "curl -H 'X-Api-Key: hunter2'",
        "mysql -u root -phunter2",
        "deploy --password 'a hunter2'",
        "deploy " + "ghp" + "_hunter2" * 3,
        "deploy " + "hunter2" * 4,
        "aws configure set aws_secret_access_key hunter2",
        "npm config set //host/:_authToken hunter2",
        """curl -d '{"password": "a hunter2"}' host""",
        "SECRET_KEY_BASE=hunter2 rails server",
        "gh secret set NAME --body hunter2",
        "redis-cli -a hunter2 flushall",
        "curl 'host/a?sig=hunter2'",
    ],
)
def test_a_secret_in_a_command_is_hidden(command):
    assert "hunter2" not in without_secrets(command)


def test_an_ordinary_command_is_quoted_as_it_is():
    command = (
        "git push -u origin feature/2024-totals && pytest -p no:cacheprovider tests/test_a1.py"
    )
    assert without_secrets(command) == command
