from hypothesis import given
from hypothesis import strategies as st
from inline_snapshot import snapshot
from ruamel.yaml import YAML

from ledger.compiler.frontmatter import FrontmatterEditor
from ledger.engine.base.spans import SourceText
from tests.support import FAMILY

PLAIN_ROLE = {"family.yaml": FAMILY["family.yaml"] + 'package_name: "{role}{suffix}"\n'}


@given(st.text(st.characters(exclude_categories=["Cs"])) | st.text("-:# \n'\"{}no1"))
def test_no_value_can_break_the_frontmatter(value):
    frontmatter = FrontmatterEditor(
        SourceText("", '---\ndescription: "{{ x }}"\nlicense: MIT\n---\n')
    )
    frontmatter.render(lambda *_: value)
    before, yaml, after = "".join(piece.text for piece in frontmatter.head()).split("---")
    assert (before, after, yaml.count("\n")) == ("", "\n", 3)
    assert YAML(typ="safe", pure=True).load(yaml) == {
        "description": value.strip(),
        "license": "MIT",
    }


def test_only_the_entries_that_change_are_written_again(packages):
    template = """\
        ---
        description: >-
          Rewrite a menu:
          {{ tier.name }}.
        # Kept as typed.
        license:   'MIT'
        metadata: {tier: "{{ tier.passes }}", owner: kitchen}
        ---
        Body.
        """
    built = packages({"roles/writer/SKILL.md.j2": template}, target="claude-code")
    assert built["menu-writer"]["SKILL.md"].decode() == snapshot("""\
---
name: menu-writer
description: "Rewrite a menu: standard."
# Kept as typed.
license:   'MIT'
metadata:
  tier: "1"
  owner: kitchen
model: large
effort: medium
---
Body.
""")


def test_a_target_leaves_the_authors_own_model(packages):
    template = {"roles/writer/SKILL.md.j2": "---\ndescription: Menus.\nmodel: mine\n---\n"}
    skill = packages(template, target="claude-code")["menu-writer"]["SKILL.md"]
    assert (
        skill == b"---\nname: menu-writer\ndescription: Menus.\nmodel: mine\neffort: medium\n---\n"
    )


def test_a_hand_written_skill_keeps_every_byte(packages):
    skill = b"---\r\nname:  'wine'\r\ndescription: Pair {{ wines }}.\r\n---\r\nBody"
    assert packages(PLAIN_ROLE | {"roles/wine/SKILL.md": skill})["wine"] == {"SKILL.md": skill}


def test_a_renamed_skill_changes_only_its_name(packages):
    skill = b"---\r\nname: wine\r\ndescription:  Pair wines.\r\n---\r\nBody"
    built = packages({"roles/wine/SKILL.md": skill})["menu-wine"]
    assert built == {"SKILL.md": skill.replace(b": wine", b": menu-wine")}


def test_an_unquoted_expression_is_explained(errors):
    assert errors(
        {"roles/writer/SKILL.md.j2": "---\ndescription: {{ tier.name }}\n---\n"}
    ) == snapshot("""\
source/roles/writer/SKILL.md.j2:2:14: error[frontmatter-syntax] the frontmatter is read as YAML before it is rendered, and there `{{` opens a mapping
    2 | description: {{ tier.name }}
      |              ^^^^^^^^^^^^^^^
  help: put the whole value in double quotes, with any template syntax inside them
""")
