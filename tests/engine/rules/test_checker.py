from inline_snapshot import snapshot

from ledger.engine.base.spans import SourceText
from ledger.engine.output.display import render_finding
from ledger.engine.rules.checker import Checker
from tests.engine.ruling import check, findings, marked, rule


def test_a_finding_carries_its_rules_message_help_and_assumption():
    keys = {
        "swap": {"always": "usually"},
        "message": "'{match}' overstates {things}",
        "help": "Write '{replacement}'.",
        "assumes": "A guest may hold us to it.",
        "level": "warning",
    }
    [finding] = findings("It is always hot.", "substitution", **keys)
    assert render_finding(finding) == snapshot("""\
page.md:1:7: warning[it] 'always' overstates {things}
    1 | It is always hot.
      |       ^^^^^^
  help: Write 'usually'; this rule assumes: A guest may hold us to it.
""")


def test_a_match_that_looks_like_a_placeholder_stays_text():
    [finding] = findings("{replacement}", "regex", patterns=["{.*}"])
    assert finding.message == "{replacement}"


def test_findings_are_counted_by_axis():
    rules = [
        rule("wordlist", id=t, terms=[t], axis=a) for t, a in [("a", "x"), ("b", "x"), ("c", None)]
    ]
    assert check("a b b c", *rules).axes == {"x": 3}


def test_a_rule_can_stop_after_its_first_findings():
    assert marked("a1 a2 a3", "regex", patterns=[r"a\d"], max_findings=2) == ["a1", "a2"]


def test_roles_and_files_narrow_a_rule_but_not_its_examples():
    narrow = rule("wordlist", terms=["tea"], roles=["writer"], files=["menu/*.md"])
    assert check("tea", narrow, path="menu/a.md", role="writer").findings
    assert not check("tea", narrow, path="menu/a.md", role="checker").findings
    assert not check("tea", narrow, path="a.md", role="writer").findings
    assert Checker([narrow], role="checker").check(SourceText("a.md", "tea"), only="it").findings


def test_a_rule_that_needs_an_original_is_unchecked_without_one_but_not_with_an_empty_one():
    assert check("It is 5.", rule("new-facts")).unchecked == ("it",)
    assert check("It is 5.", rule("new-facts"), original="").findings


def test_one_rules_refusal_hides_no_other_rules_findings():
    verdict = check(
        "tea", rule("regex", id="broken", patterns=["("]), rule("wordlist", terms=["tea"])
    )
    assert (verdict.exit_code, len(verdict.findings)) == (3, 1)


def test_a_rule_with_an_emptied_list_matches_nothing():
    emptied = [("wordlist", "terms", []), ("substitution", "swap", {}), ("regex", "patterns", [])]
    assert not any(findings("tea", kind, **{key: empty}) for kind, key, empty in emptied)


def test_each_rule_is_announced_before_it_runs():
    announced = []
    check("", rule("empty-section", id="a"), rule("repetition", id="b"), on_rule=announced.append)
    assert announced == ["a", "b"]
