import pytest
from inline_snapshot import snapshot

from ledger.checks.source.unknown import unknown_card, unknown_file, unknown_judgment, unknown_rule
from tests.sources import brief, findings, lint


def test_a_rule_is_cited_in_a_branch_that_no_tier_takes():
    text = '{% if tier.passes > 9 %}{{ rule("no-gsuh") }} {{ rule("VC-01") }}{% endif %}'
    assert lint(unknown_rule, writer=text) == snapshot("""\
roles/writer/SKILL.md.j2:10:34 unknown-rule: there is no rule `no-gsuh`
  help: did you mean `no-gush`?
roles/writer/SKILL.md.j2:10:56 unknown-rule: `VC-01` is a card, not a rule
  help: cite it as a card
""")


def test_an_id_that_a_template_computes_is_checked_when_it_runs():
    text = '{% for id in ["no-gush", "no-salt"] %}{{ rule(id) }}{% endfor %}'
    assert lint(unknown_rule, writer=text) == snapshot("""\
roles/writer/SKILL.md.j2:10:1 unknown-rule: there is no rule `no-salt`
  help: define it in rules.yaml, or cite another
""")


def test_a_bare_id_is_a_citation_of_the_kind_whose_prefix_it_has():
    text = "See VC-20, J-30, UTF-8 and ISO-9001."
    assert lint(unknown_card, guide=text) + lint(unknown_judgment, guide=text) == snapshot("""\
references/courses.md:4:5 unknown-card: there is no card `VC-20`
  help: did you mean `VC-02`?
references/courses.md:4:12 unknown-judgment: there is no judgment `J-30`
  help: did you mean `J-03`?
""")


def test_a_file_is_cited_by_a_row_a_reference_an_include_and_a_command():
    assert lint(
        unknown_file,
        ledger=("[no-gush]", "[no-gush, references/course.md]"),
        writer='{{ reference("courses.md") }} {{ reference("blocks/facts.md") }}\n'
        '{% if false %}{% include "../secret.md" %}{% endif %}',
        rules="  run: {kind: command, message: m, run: [python3, '{scripts}/gone.py']}\n",
    ) == snapshot("""\
ledger.yaml:5:25 unknown-file: there is no file `references/course.md`
  help: did you mean `references/courses.md`?
roles/writer/SKILL.md.j2:10:45 unknown-file: there is no file `references/blocks/facts.md`
  help: write the path from the source folder, or add the file
roles/writer/SKILL.md.j2:11:27 unknown-file: `../secret.md` is outside the source
  help: copy it in, or name its folder under `include` in family.yaml
rules.yaml:16:52 unknown-file: there is no file `scripts/gone.py`
  help: write the path from the source folder, or add the file
""")


@pytest.mark.parametrize(
    "edits",
    [
        {"block": "{% if false %}VC-09{% endif %}"},
        {"more": {"blocks/unused.md": "{{ card('VC-09') }}"}},
        {"more": {"roles/writer/notes.md": "见VC-09。"}},
        {"writer": '{% set id = "VC-09" %}'},
        {"writer": ("Rewrite a", "Rewrite, by `VC-09`, a")},
        {"voice": ("Name the dish", "By _VC-09_, name the dish")},
        {"voice": ("The text rates", "Unlike VC-09, the text rates")},
        {"ledger": "    note: >\n      Was once\n      VC-09.\n"},
        {"rules": ("gushes", "gushes (VC-09)")},
        {"tiers": ("Would a guest", "By VC-09, would a guest")},
        {"family": "values: {hints: [Mind VC-09]}"},
    ],
    ids=str,
)
def test_an_id_is_a_citation_wherever_it_stands_in_prose(edits):
    found = [each[:2] for each in brief(findings(**edits)) if each[0] != "unused-block"]
    assert found == [("unknown-card", "VC-09")]


def test_a_call_in_a_quoted_frontmatter_value_is_found():
    edit = [("description: ", 'description: "{{ rule(\\"no-gsuh\\") }} '), ("wording.", '"')]
    assert brief(findings(writer=edit)) == [("unknown-rule", "no-gsuh", "no-gush")]


@pytest.mark.parametrize("typed", ["VC-\u200b09", "V\u2060C-0\u00ad9", "VC\u201109"])
def test_an_invisible_character_hides_no_bad_citation(typed):
    assert "there is no card `VC-09`" in lint(unknown_card, guide=typed)


@pytest.mark.parametrize(
    "edits",
    [
        {"writer": "{# VC-09 {{ card('VC-08') }} #} <!-- VC-07 -->"},
        {"ledger": "# VC-09\n"},
        {"voice": ("This tart", "Table VC-09's tart")},
        {"guide": "https://example.com/VC-09, XVC-09, ABC-VC-09 and VC-09b"},
    ],
    ids=str,
)
def test_comments_examples_addresses_and_longer_tokens_cite_nothing(edits):
    assert lint(unknown_card, **edits) == ""


def test_a_row_may_cite_a_rule_in_backticks():
    assert lint(unknown_rule, ledger=("[no-gush]", '"`no-gush`, `no-new-facts`"')) == ""
