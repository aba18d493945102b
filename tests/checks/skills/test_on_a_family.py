"""The same checks, pointing into a source: once, and not once a tier."""

from inline_snapshot import snapshot

from tests.skills import PASSAGE
from tests.support import FAMILY

WRITER = "roles/writer/SKILL.md.j2"


def source(changes):
    return {f"source/{name}": text for name, text in {**FAMILY, **changes}.items()}


def writer_with(fields="", body=""):
    return {WRITER: FAMILY[WRITER].replace("---\n\n", f"{fields}---\n\n") + body}


def test_a_fault_in_a_block_is_reported_in_the_block(found):
    block = FAMILY["blocks/facts.md"] + "Soup is $12. See [wines](references/wines.md).\n"
    assert found(None, source({"blocks/facts.md": block})) == snapshot("""\
source/blocks/facts.md:2:9 warning live-string: Claude Code replaces the `$12` here with an argument
source/blocks/facts.md:2:26 warning dead-reference: `references/wines.md` is not in this skill
""")


def test_a_fault_that_no_tier_renders_is_none(found):
    body = "{# Soup is $12. #}\n{% if false %}\nSee [wines](wines.md).\n{% endif %}\n"
    assert found(None, source(writer_with(body=body))) == ""


def test_a_fault_that_comes_from_a_value_points_at_the_templates_first_line(found):
    values = {"family.yaml": FAMILY["family.yaml"] + "values: {price: $12}\n"}
    assert found(None, source(writer_with(body="{{ values.price }}\n") | values)) == snapshot(
        "source/roles/writer/SKILL.md.j2:1:1 warning live-string: Claude Code replaces the `$12` here with an argument\n"
    )


def test_a_field_that_renders_too_long_is_reported_once_at_its_template(found):
    fields = """compatibility: "{{ 'x' * (501 + tier.passes) }}"\n"""
    assert found(None, source(writer_with(fields))) == snapshot(
        "source/roles/writer/SKILL.md.j2:3:16 error frontmatter-field: `compatibility` has 501 characters, and the limit is 500\n"
    )


def test_a_copied_skill_file_that_is_not_utf8_does_not_pass_unread(found):
    report = found(None, source({"roles/cook/SKILL.md": b"caf\xe9"}))
    assert report.startswith("source/roles/cook/SKILL.md:1:1 error frontmatter-syntax")


def test_a_template_may_have_a_byte_order_mark(found):
    assert found(None, source({WRITER: FAMILY[WRITER].encode("utf-8-sig")})) == ""


def test_garbled_and_invisible_text_is_found_in_every_text_of_the_source(found):
    changes = {
        "tiers.yaml": FAMILY["tiers.yaml"].replace("a guest", "a cafÃ© guest"),
        "references/courses.md": "Star\u200bters come first.\n",
    }
    assert found(None, source(changes)) == snapshot("""\
source/references/courses.md:1:5 error invisible-character: an invisible character stands here: U+200B zero width space
source/tiers.yaml:7:20 error mojibake: `Ã©` is `é`, decoded wrongly
""")


def test_text_pasted_into_a_template_is_a_copy_and_an_included_block_is_none(found):
    block = {"blocks/facts.md": f"{FAMILY['blocks/facts.md']}\n{PASSAGE}\n"}
    assert found(None, source(block)) == ""
    assert found(None, source(block | writer_with(body=f"\n{PASSAGE}\n"))) == snapshot("""\
source/blocks/facts.md:3:1 warning duplicate-text: this passage (47 words) is also in 1 other file
  source/roles/writer/SKILL.md.j2:11 has a copy
""")


def test_allowed_tools_must_allow_the_roles_own_protocol(found):
    assert found(None, source(writer_with("allowed-tools: Read, Bash(git *)\n"))) == snapshot(
        "source/roles/writer/SKILL.md.j2:3:16 warning blocked-protocol: `allowed-tools` leaves out `Bash(python3 *)`, `Write` and `Agent`, which the role's protocol needs\n"
    )
    enough = "allowed-tools: [Read, Write, Task, Bash(python3 *)]\n"
    assert found(None, source(writer_with(enough))) == ""
