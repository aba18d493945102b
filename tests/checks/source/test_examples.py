import pytest
from inline_snapshot import snapshot

from ledger.checks.source.examples import example_mismatch, untested_rule
from tests.sources import lint

GUSHING = ("The tart has plums", "The tart has heavenly plums")


def test_a_rule_must_fire_on_its_bad_examples_and_on_no_good_one():
    edits = [("A heavenly soup.", "A fine soup."), ("Enough for 2.", "Enough for 3.")]
    assert lint(example_mismatch, rules=edits) == snapshot("""\
rules.yaml:7:13 example-mismatch: `no-gush` does not fire on its bad example
  help: mend the rule, or the example
rules.yaml:15:14 example-mismatch: `no-new-facts` fires on its good example: '3' is not in the original
  help: mend the rule, or the example
""")


def test_a_good_example_on_a_card_must_pass_the_pattern_rules():
    assert lint(example_mismatch, voice=GUSHING) == snapshot("""\
voice.md:14:22 example-mismatch: this good example of `VC-01` breaks `no-gush`: 'heavenly' gushes
  help: reword the example, or add an exception to the rule
""")


@pytest.mark.parametrize(
    ("keys", "example"),
    [
        ("patterns: [rye], scope: opening", "The bread is baked with rye."),
        ("patterns: ['^The bread']", "The bread is baked with rye."),
        ("patterns: [rye]", "\n  ```\n  # Bread\n\n  Of rye.\n  ```"),
    ],
)
def test_each_good_example_is_read_as_a_text_of_its_own(keys, example):
    rule = f"  r: {{kind: regex, message: m, {keys}}}"
    edit = ("The bread is baked with rye.", example)
    assert lint(example_mismatch, rules=rule, voice=edit).count("breaks `r`") == 1


def test_a_warning_or_another_roles_rule_does_not_bind_a_card():
    mild = ("    terms", "    level: warning\n    terms")
    assert lint(example_mismatch, voice=GUSHING, rules=mild) == ""
    apart = [GUSHING, ("- Lens: tone", "- Lens: tone\n- Roles: writer")]
    theirs = ("    terms", "    roles: checker\n    terms")
    assert lint(example_mismatch, voice=apart, rules=theirs) == ""


def test_lint_never_starts_a_command(tmp_path):
    mark = tmp_path / "ran"
    rule = f"  c: {{kind: command, message: m, run: [touch, '{mark}'], examples: {{bad: [x]}}}}"
    assert (lint(example_mismatch, rules=rule), mark.exists()) == ("", False)


def test_a_rule_with_only_good_examples_is_untested():
    assert lint(untested_rule, rules=("      bad: [A heavenly soup.]\n", "")) == snapshot("""\
rules.yaml:2:3 untested-rule: nothing shows that `no-gush` can fire
  help: add a text that breaks it, as `examples: {bad: [...]}`
""")
