from pathlib import Path

import pytest
from inline_snapshot import snapshot

from tests.skills import skill
from tests.support import tree, write

BODY = """\
# Sow

```
NO SEED WITHOUT A SOIL TEST FIRST
```

It never rained. Never run `git push --force`. Do not spray without the owner's approval.
See [the beds](references/beds.md) and the [changes](CHANGELOG.md).
"""
OTHERS = {
    "sow/references/beds.md": "Always rake first.\n",
    "sow/references/unread.md": "Never read this.\n",
    "sow/CHANGELOG.md": "Seeds must now be dry.\n",
}


def drafted(ledger, sentence):
    write("skills", skill("sow", f"{sentence}\n"))
    return ledger("adopt", "skills", "--draft", "sow", "--format", "json").json


def test_adoption_only_counts_and_a_draft_only_prints(ledger):
    write("skills", {**skill("sow", BODY), **OTHERS})
    assert ledger("adopt", "skills", "--format", "json").json["directives_by_skill"] == {"sow": 4}
    before = tree(".")
    assert "source/ledger.yaml" not in before
    assert ledger("adopt", "skills", "--draft", "sow").out.partition("\n\n")[2] == snapshot("""\
# For ledger.yaml
judgments:
  J-01:  # SKILL.md:9
    judgment: NO SEED WITHOUT A SOIL TEST FIRST
    roles: [sow]
    owner: L
  J-02:  # SKILL.md:12
    judgment: Never run `git push --force`.
    roles: [sow]
    owner: D
    artifact: no-git-push-force
  J-03:  # SKILL.md:12
    judgment: Do not spray without the owner's approval.
    roles: [sow]
    owner: H
  J-04:  # references/beds.md:1
    judgment: Always rake first.
    roles: [sow]
    owner: L

# For rules.yaml
rules:
  no-git-push-force:
    kind: action
    message: Never run `git push --force`.
    roles: [sow]
    when:
      run: [git push --force]
    examples:
      bad:
        - {run: git push --force}
""")
    assert tree(".") == before


@pytest.mark.parametrize(
    ("sentence", "keys"),
    [
        ("NEVER `git add -A` or `git add .`.", {"when": {"run": ["git add -A", "git add ."]}}),
        ("Do not edit files in `dist/`.", {"when": {"edit": ["dist/**"]}}),
        ("Never modify `uv.lock` by hand.", {"when": {"edit": ["**/uv.lock"]}}),
        ("禁止运行 `npm publish`。", {"when": {"run": ["npm publish"]}}),
        ("You must run `pytest <file>`.", {"when": "stop", "needs": {"run": "pytest"}}),
        (
            "Always run `npm test` before you commit.",
            {"when": {"run": ["git commit"]}, "needs": {"run": "npm test"}},
        ),
        (
            "Never run `make deploy` without `make test`.",
            {"when": {"run": ["make deploy"]}, "needs": {"run": "make test"}},
        ),
        ("Never run `make deploy` without approval.", {"level": "ask"}),
    ],
)
def test_an_order_about_a_command_or_a_path_gets_a_rule(ledger, sentence, keys):
    (rule,) = drafted(ledger, sentence)["rules"].values()
    assert {key: rule[key] for key in keys} == keys


@pytest.mark.parametrize("sentence", ["Never use `any`.", "Never stop before `git push` ends."])
def test_other_code_gets_none(ledger, sentence):
    draft = drafted(ledger, sentence)
    assert (draft["rules"], draft["judgments"]["J-01"]["owner"]) == ({}, "L")


def test_a_pasted_draft_lacks_only_its_backstop_and_the_next_takes_other_ids(ledger):
    write("skills", skill("sow", "Never run `git push --force`.\n"))
    ledger("adopt", "skills")
    rows, rules = ledger("adopt", "skills", "--draft", "sow").out.split("# For rules.yaml")
    Path("source/rules.yaml").write_text(rules)
    Path("source/ledger.yaml").write_text(rows)
    findings = ledger("lint", "source", "--format", "json").json["findings"]
    assert [finding["id"] for finding in findings] == ["missing-l-backstop"]
    assert "  J-02:" in ledger("adopt", "skills", "--draft", "sow").out
    assert "did you mean `sow`?" in ledger("adopt", "skills", "--draft", "sows").err


def test_a_long_draft_keeps_to_the_main_page_and_to_rules(ledger):
    many = "".join(f"Never sow in bed B{n}.\n" for n in range(40)) + "Never run `make hay`.\n"
    write("skills", {**skill("sow", "Read beds.md first.\n"), "sow/beds.md": many})
    text = ledger("adopt", "skills", "--draft", "sow").out
    assert ("B29." in text, "B30." in text, "J-41" in text) == (True, False, True)
    assert "give 10 more" in text


def test_rules_drafted_from_a_page_need_no_skill(ledger):
    write(".", {"AGENTS.md": "> Never run\n> `pip install`.\n"})
    said = ledger("adopt", ".", "--draft", "AGENTS.md").out
    assert "J-01:  # AGENTS.md:1\n    judgment: Never run `pip install`.\n    owner: D" in said
    write(".", {"team.yaml": said.partition("# For rules.yaml")[2]})
    assert ledger("lint", "--strict", "team.yaml").code == 0 and "roles" not in said
