import pytest
from inline_snapshot import snapshot

from tests.support import FAMILY

WRITER = "roles/writer/SKILL.md.j2"


def writer(body):
    return {WRITER: f"---\ndescription: Rewrite a menu.\n---\n{body}\n"}


@pytest.fixture
def rendered(packages):
    def render(body, files=(), package="menu-writer"):
        skill = packages(writer(body) | dict(files))[package]["SKILL.md"].decode()
        return skill.split("---\n", 2)[2].rstrip("\n")

    return render


def test_a_template_sees_its_family_role_tier_and_package(rendered):
    body = "{{ family.version }} {{ role.output }} {{ tier.passes }} {{ package.role }}"
    assert rendered(body) == "1.2.0 rewritten.md 1 writer"


def test_a_value_may_be_named_like_a_method(rendered):
    family = {"family.yaml": FAMILY["family.yaml"] + "values: {items: soup}\n"}
    assert rendered("{{ values.items }}", family) == "soup"


def test_a_reference_is_the_command_that_shows_it(rendered):
    shown = rendered('{{ reference("references/courses.md") }}')
    assert shown == "`python3 scripts/gate.py show references/courses.md`"


def test_a_file_call_ships_the_exact_bytes(packages):
    logo = b"\x89PNG\r\n\x00{{"
    files = {"blocks/logo.png": logo, "roles/writer/logo.png.j2": '{{ file("blocks/logo.png") }}\n'}
    assert packages(files)["menu-writer"]["logo.png"] == logo


def test_a_bom_and_crlf_change_no_rendered_byte(packages):
    saved = {
        name: ("\ufeff" + text.replace("\n", "\r\n")).encode() for name, text in FAMILY.items()
    }
    clean = {name: files["SKILL.md"] for name, files in packages().items()}
    assert {name: files["SKILL.md"] for name, files in packages(saved).items()} == clean


def test_the_table_turns_cards_off_at_zero_passes(rendered):
    assert rendered("{{ ledger_table() }}", package="menu-writer-lite") == snapshot("""\
Owners: D is code, L a reviewer, H a person. Cards are off.
`python3 scripts/gate.py show ID` explains any id.

| Id | Judgment | Owner | Artifact | Backstop |
|---|---|---|---|---|
| J-01 | Gushing | D | no-gush | off |
| J-02 | Whether the draft adds a claim | L->D | off, no-new-facts | |
| J-03 | Doubtful findings | H | | |\
""")


def test_a_bar_in_a_judgment_stays_in_its_cell(rendered):
    ledger = {"ledger.yaml": FAMILY["ledger.yaml"].replace("Gushing", "Sweet | sour")}
    assert r"| J-01 | Sweet \| sour | D |" in rendered("{{ ledger_table() }}", ledger)


def test_an_undefined_name_is_one_finding_on_its_own_line(errors):
    assert errors(writer("One.\n\nFor {{ tier.sumary }}.")) == snapshot("""\
source/roles/writer/SKILL.md.j2:6:13: error[template] `sumary` is not defined here
    6 | For {{ tier.sumary }}.
      |             ^^^^^^
  help: did you mean `summary`?
""")


def test_a_fault_in_a_block_points_at_the_block(errors):
    assert errors({"blocks/facts.md": "One.\n{{ 1 / 0 }}\n"}) == snapshot("""\
source/blocks/facts.md:2:1: error[template] this does not render: division by zero
    2 | {{ 1 / 0 }}
      | ^^^^^^^^^^^
""")


def test_an_include_loop_is_one_finding(errors):
    blocks = {
        "blocks/facts.md": '{% include "blocks/b.md" %}',
        "blocks/b.md": '{% include "blocks/facts.md" %}',
    }
    assert errors(blocks) == snapshot("""\
source/blocks/facts.md:1:1: error[template] this is part of a loop: a template includes or calls itself without end
    1 | {% include "blocks/b.md" %}
      | ^^^^^^^^^^^^^^^^^^^^^^^^^^^
  help: move the shared text to a block of its own
""")


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ('{% include "../outside.md" %}', "outside"),
        ("{{ ''.__class__.__mro__ }}", "__class__"),
        ("{{ protocol }}", "call it"),
        ("{{ tier.effort }}", "not set"),
        ("{{ [1, 2] | random }}", "random"),
        ("{% for a in range(9999) %}{% for b in range(9999) %}{% endfor %}{% endfor %}", "steps"),
        ("{{ 'x' * 9999999999 }}", "too large"),
        ("{{ 9 ** 999999999 }}", "too large"),
        ("{{ 'x' | center(9999999999) }}", "too large"),
        ("{{ protocol(role) }}", "wrong arguments: takes 0"),
        (
            "{% set s = namespace(x='ab') %}"
            "{% for i in range(99) %}{% set s.x = s.x ~ s.x %}{% endfor %}",
            "longer than",
        ),
    ],
)
def test_a_template_that_escapes_varies_or_never_ends_is_refused(project, body, cause):
    (finding,) = project(writer(body)).verdict.errors
    assert (finding.span.path, finding.span.line) == (f"source/{WRITER}", 4)
    assert cause in finding.message


@pytest.mark.parametrize(
    "call", ["protocol()", "ledger_table()", "reference('references/courses.md')"]
)
def test_with_no_engine_a_call_that_prints_a_gate_command_is_one_error(project, call):
    head, name = "---\ndescription: Menus.\n---\n", call.partition("(")[0]
    files = dict.fromkeys(["rules.yaml", "voice.md", "ledger.yaml", "blocks/facts.md"])
    files |= {"roles/writer/SKILL.md.j2": head + "See {{ " + call + " }}."}
    files |= {"roles/checker/SKILL.md.j2": head + "Check it."}
    [error] = [e for e in project(files).verdict.errors if e.id != "residence-order"]
    assert (error.id, error.span.line, error.span.text) == ("template", 4, name)
    assert "ships no gate" in error.message


@pytest.mark.parametrize("body", ["", '{% if false %}{% include "blocks/b.md" %}{% endif %}'])
def test_a_block_that_nothing_renders_must_still_parse(project, body):
    (error,) = project(
        writer("{{ protocol() }}" + body) | {"blocks/b.md": "One.\n{% if %}"}
    ).verdict.errors
    assert (error.id, error.span.path, error.span.line) == ("template", "source/blocks/b.md", 2)


def test_a_block_that_is_only_copied_need_not_parse(packages):
    files = {"blocks/b.md": "{% if %}", "roles/writer/b.md.j2": '{{ file("blocks/b.md") }}'}
    assert packages(files)["menu-writer"]["b.md"] == b"{% if %}"


@pytest.mark.parametrize(
    "body",
    [
        '{% from "blocks/m.j2" import cite %}{{ cite() }}',
        '{% import "blocks/m.j2" as m %}{{ m.cite() }}',
    ],
)
def test_an_imported_macro_sees_what_its_template_sees(rendered, body):
    macro = '{% macro cite() %}{{ role.name }}: {{ rule("no-gush") }}{% endmacro %}'
    assert rendered(body, {"blocks/m.j2": macro}) == "writer: `no-gush`"


def test_a_key_that_was_left_out_takes_a_default(rendered):
    body = '{{ tier.effort | default("low") }} {{ tier.passes | default(5) }}'
    assert rendered(body, package="menu-writer-lite") == "low 0"


def test_a_template_sees_the_other_roles(rendered):
    assert rendered("{{ family.roles.checker.mode }}") == "check"


@pytest.mark.parametrize(
    "text", ["{# Ours. #}\n---\ndescription: Menus.\n---\n", "---\ndescription: Menus.\n\nGo.\n"]
)
def test_frontmatter_that_starts_late_or_never_ends_is_not_taken_for_the_body(project, text):
    (error,) = project({WRITER: text}).verdict.errors
    assert (error.id, error.span.line) == ("frontmatter-syntax", 1)
