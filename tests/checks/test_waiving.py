import pytest
from inline_snapshot import snapshot

from tests.sources import brief, findings, load, shown

BACKSTOP = "    backstop: [VC-01]\n"
#: J-01 loses its card, and the card finds another use.
UNGUARDED = [(BACKSTOP, ""), ("[VC-02,", "[VC-01, VC-02,")]
WAIVER = "# ledger: ignore[missing-l-backstop] The list is complete."


@pytest.mark.parametrize(
    "edit",
    [
        ("  J-01:", f"  {WAIVER}\n  J-01:"),
        ("  J-01:", f"  {WAIVER}\n  # Another remark.\n  J-01:"),
        ("  J-01:", f"  J-01:  {WAIVER}"),
        ("[no-gush]", f"[no-gush] {WAIVER}"),
    ],
)
def test_a_waiver_on_or_above_a_row_waives_it_and_its_reason_is_kept(edit):
    assert findings(ledger=[*UNGUARDED, edit]) == ()
    assert load(ledger=[*UNGUARDED, edit]).judgments[0].spec.waiver == "The list is complete."


def test_a_waiver_does_not_reach_another_row():
    found = findings(ledger=[*UNGUARDED, ("  J-02:", f"  {WAIVER}\n  J-02:")])
    assert [finding.id for finding in found] == ["missing-l-backstop", "bad-waiver"]


def test_a_waiver_inside_a_value_is_only_text():
    found = findings(ledger=[*UNGUARDED, ("Gushing", f'"Gushing {WAIVER}"')])
    assert [finding.id for finding in found] == ["missing-l-backstop"]


@pytest.mark.parametrize(
    "text",
    [
        "<!-- ledger: ignore[unknown-card] A table's number. -->\n\nVC-09",
        "VC-09 <!-- ledger: ignore[unknown-card]\nA table's number. -->",
        "{# ledger: ignore[unknown-card, unknown-judgment] Tables' numbers. #}\nVC-09 J-09",
    ],
)
def test_a_template_takes_its_waivers_in_comments(text):
    assert findings(writer=text) == ()


def test_a_waiver_shown_in_code_is_no_waiver():
    assert (
        findings(guide="`<!-- ledger: ignore[x] -->`\n```\n<!-- ledger: ignore[y] -->\n```") == ()
    )


def test_a_finding_about_a_whole_file_is_waived_from_anywhere_in_it():
    long = "{% if not tier.passes %}" + "word " * 900 + "{% endif %}\n"
    assert [finding.id for finding in findings(writer=long)] == ["residence-order"]
    assert findings(writer=long + "{# ledger: ignore[residence-order] Lite explains. #}") == ()


def test_each_bad_waiver_says_what_is_wrong_and_waives_nothing():
    waivers = ["[unknown-card]", "[unknown-crd] Why.", "[schema] Why.", "[orphan-rule] Why.", ""]
    guide = "".join(f"<!-- ledger: ignore{waiver} -->\n" for waiver in waivers) + "VC-09\n"
    assert shown(findings(guide=guide)) == snapshot("""\
references/courses.md:4:21 bad-waiver: this waiver gives no reason
  help: say why, after the `]`
references/courses.md:5:21 bad-waiver: there is no check `unknown-crd`
  help: did you mean `unknown-card`?
references/courses.md:6:21 bad-waiver: `schema` cannot be waived
  help: mend the fault, and delete the comment
references/courses.md:7:21 bad-waiver: there is no `orphan-rule` here to waive
  help: delete the comment, or move it onto or right above the finding's line
references/courses.md:8:1 bad-waiver: this waiver names no check
  help: write `ledger: ignore[CHECK] reason`
references/courses.md:9:1 unknown-card: there is no card `VC-09`
  help: did you mean `VC-02`?
""")


def test_a_waiver_is_not_called_idle_while_its_check_cannot_see():
    ledger = [*UNGUARDED, ("  J-01:", f"  {WAIVER}\n  J-01:")]
    assert [finding.id for finding in findings(ledger=ledger, rules="  [")] == ["syntax"]


@pytest.mark.parametrize(("level", "levels"), [("off", []), ("Warning", ["warning"])])
def test_the_author_may_lower_a_check(level, levels):
    found = findings(ledger=UNGUARDED, family=f"lint: {{missing-l-backstop: {level}}}")
    assert [finding.level for finding in found] == levels


def test_the_author_may_raise_a_check():
    found = findings(guide="Never rush.", family="lint: {unowned-directive: error}")
    assert [(finding.id, finding.level) for finding in found] == [("unowned-directive", "error")]


def test_a_level_for_no_check_or_for_a_loading_fault_is_refused():
    assert brief(findings(family="lint: {orphan-rul: off, syntax: off}")) == [
        ("schema", "orphan-rul", "orphan-rule"),
        ("schema", "off", None),
    ]
