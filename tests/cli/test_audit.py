import json

from tests.audit.hosts import claude_stream, lines
from tests.support import FAMILY, write

RULES = """\
  no-push: {kind: action, message: "No `{match}`", when: {run: git push}}
  no-curl: {kind: action, message: m, roles: [checker], when: {run: curl}}
  no-todo: {kind: wordlist, message: m, terms: [TODO], files: ["*.md"]}
  titled: {kind: require, message: m, patterns: [Menu], files: ["*.txt"], always: true}
"""
FINISH = {"run": "python3 skills/menu-writer/scripts/gate.py review finish", "exit": 0}
TODO = {"edit": "menu.md", "text": "Soup\nTODO"}


def audited(ledger, tmp_path, *sessions):
    write(tmp_path / "source", {**FAMILY, "rules.yaml": FAMILY["rules.yaml"] + RULES})
    write(
        tmp_path / "logs", {f"{n}.jsonl": lines(claude_stream(s)) for n, s in enumerate(sessions)}
    )
    result = ledger("audit", "logs", "--format", "json")
    data = json.loads(result.out)
    return result.code, data, {row.pop("id"): tuple(row.values()) for row in data["rules"]}


def test_a_rule_applies_once_a_skill_of_its_roles_has_loaded(ledger, tmp_path):
    steps = [{"run": "curl a; git push"}, TODO]
    writer, checker = {"skill": "menu:menu-writer-lite"}, {"skill": "menu-checker"}
    code, data, rules = audited(
        ledger, tmp_path, steps, [writer, *steps], [*steps, checker, *steps]
    )
    assert (code, data["sessions"]) == (1, 3)
    assert rules == {
        "no-push": (3, 3, 0),
        "no-curl": (1, 1, 0),
        "no-todo": (2, 2, 0),
        "titled": (3, 0, 0),
    }


def test_each_skill_is_counted_and_a_skipped_review_names_its_transcript(ledger, tmp_path):
    load, glance = {"skill": "menu-writer"}, {"run": "cat skills/menu-writer/SKILL.md"}
    _, data, _ = audited(ledger, tmp_path, [load, FINISH], [load, {**FINISH, "exit": 1}], [glance])
    assert {"name": "menu-writer", "loaded": 3, "gated": 1} in data["skills"]
    assert data["skipped"] == [{"name": "menu-writer", "path": "logs/1.jsonl"}]
    assert "Never loaded: idle, menu-checker, menu-checker-lite," in ledger("audit", "logs").out


def test_what_cannot_be_judged_is_listed_with_its_place(ledger, tmp_path):
    code, data, _ = audited(
        ledger, tmp_path, [{"run": "$GIT push"}, {"edit": "a.txt", "text": "a"}]
    )
    assert (code, data["unchecked"]) == (0, ["no-push", "titled"])
    assert data["notes"][0].startswith("logs/0.jsonl:2: not checked, since its program")


def test_only_the_command_at_fault_is_quoted_and_without_its_key(ledger, tmp_path):
    line = "echo private && TOKEN=hunter2 git push \x1b[2J"
    _, data, _ = audited(ledger, tmp_path, [{"run": line}])
    out = ledger("audit", "logs").out
    assert "No `TOKEN=[hidden] git push <U+001B>[2J`" in out
    assert not any(word in out + json.dumps(data) for word in ("private", "hunter2"))


def test_with_no_source_it_reports_on_skills(ledger, tmp_path):
    write(tmp_path, {"t.jsonl": lines(claude_stream([{"skill": "tdd"}]))})
    result = ledger("audit", "t.jsonl")
    assert (result.code, "Never loaded: idle" in result.out) == (0, True)


def test_nothing_to_read_is_never_clean(ledger, tmp_path):
    write(tmp_path, {"empty/settings.json": "{}", "notes.txt": "Hello"})
    assert [ledger("audit", path).code for path in ("empty", "notes.txt", "gone")] == [3, 3, 2]


def test_the_project_file_names_the_rules(ledger, tmp_path):
    files = {"ledger.toml": 'rules = ["r.yaml"]', "r.yaml": f"rules:\n{RULES}"}
    write(tmp_path, {**files, "s.json": '[{"run": "git push"}]'})
    found = ledger("audit", "s.json", "--format", "json").json["findings"]
    assert [finding["id"] for finding in found] == ["no-push"]


def test_a_rules_file_that_is_named_twice_counts_once_as_in_check(ledger):
    rule = "no-push: {kind: action, message: m, when: {run: git push}}"
    write(".", {"house.yaml": f"rules:\n  {rule}\n", "steps.json": '[{"run": "git push"}]'})
    twice = ("--rules", "house.yaml", "--rules", "house.yaml")
    assert len(ledger("audit", "steps.json", *twice, "--format", "json").json["findings"]) == 1
