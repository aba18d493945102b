import pytest
from inline_snapshot import snapshot

from tests.skills import skill


def with_fields(fields):
    return skill("sow", fields=fields + "\n")


@pytest.mark.parametrize(
    "text",
    [
        "---\r\nname: sow\r\ndescription: Sow seeds.\r\n---\r\n",
        "---\nname: 'sow'\ndescription: >-\n  Sow seeds: any\n  kind #1.\n---",
        f"---\nname: sow\ndescription: {'种' * 1024}\n---\n",
        "---\nname: sow  # the folder\ndescription: Sow C# seeds. # short on purpose\n---\n",
        "---\nname: sow\ndescription: Sow.\nmodel: opus\nversion: 1.2.0\nuser-invocable: no\n---\n",
        "---\nname: sow\ndescription: Sow.\nallowed-tools:\n  - Read\nmetadata:\n  by: me\n---\n",
        "---\nname: sow\ndescription: Sow with planter 2.1 or later.\n---\n",
        "---\nname: sow\ndescription: Sow seeds   # set apart, so a remark\n---\n",
    ],
)
def test_sound_frontmatter_is_left_alone(found, text):
    assert found(None, {"sow/SKILL.md": text.encode()}) == ""


def test_each_way_in_which_hosts_cannot_read_frontmatter_is_one_finding(found):
    files = {
        "absent/SKILL.md": "# Absent\n",
        "endless/SKILL.md": "---\nname: endless\n",
        "spaced/SKILL.md": "--- \nname: spaced\ndescription: Sow.\n---\n",
        "list/SKILL.md": "---\n- name\n---\n",
        "lower/skill.md": "---\nname: lower\ndescription: Sow.\n---\n",
        **skill("colon", fields="description: Use when: sowing\n"),
        **skill("twice", fields="description: Sow.\ndescription: Reap.\n"),
        **skill("quote", fields='description: "Sow.\n'),
        **skill("deep", fields=f"description: {'[' * 2000}\n"),
    }
    assert found(None, files) == snapshot("""\
absent/SKILL.md:1:1 error frontmatter-syntax: there is no frontmatter
colon/SKILL.md:3:14 error frontmatter-syntax: YAML cannot read this value: `: ` in a value without quotes
deep/SKILL.md:1:1 error frontmatter-syntax: the frontmatter is nested too deeply
endless/SKILL.md:1:1 error frontmatter-syntax: the frontmatter never ends
list/SKILL.md:2:1 error frontmatter-syntax: the frontmatter is a list, not a set of fields
lower/skill.md:1:1 error frontmatter-syntax: hosts look for `SKILL.md`, not `skill.md`
quote/SKILL.md:3:14 error frontmatter-syntax: YAML cannot read this: found unexpected end of stream
spaced/SKILL.md:1:1 error frontmatter-syntax: white space after the opening `---` makes some hosts skip this skill
twice/SKILL.md:4:1 error frontmatter-syntax: `description` is set twice
""")


def test_a_no_break_space_after_a_key_is_named_as_the_cause(found):
    assert "no-break" in found("frontmatter-syntax", with_fields("description:\xa0Sow."))


def test_a_field_of_the_wrong_type_length_or_form_is_an_error(found):
    files = {
        **skill("long", fields=f"description: {'x' * 1025}\n"),
        **skill("empty", fields="description:\n"),
        **skill("missing", fields=""),
        **skill("Not_Kebab"),
        "folder/SKILL.md": skill("other")["other/SKILL.md"],
        **skill("hint", fields="description: Sow.\nargument-hint: [bed]\n"),
        **skill("truth", fields="description: Sow.\nuser-invocable: maybe\n"),
        **skill("meta", fields="description: Sow.\nmetadata: none\n"),
    }
    assert found(None, files) == snapshot("""\
Not_Kebab/SKILL.md:2:7 error frontmatter-field: the name `Not_Kebab` is not kebab-case
empty/SKILL.md:3:1 error frontmatter-field: `description` is empty
folder/SKILL.md:2:7 error frontmatter-field: the skill is named `other`, but its folder is `folder`
hint/SKILL.md:4:16 error frontmatter-field: YAML reads `argument-hint` as a list, not text
long/SKILL.md:3:14 error frontmatter-field: `description` has 1,025 characters, and the limit is 1,024
meta/SKILL.md:4:11 error frontmatter-field: YAML reads `metadata` as text, not a mapping
missing/SKILL.md:1:1 error frontmatter-field: there is no `description`
truth/SKILL.md:4:17 error frontmatter-field: `user-invocable` is neither true nor false
""")


def test_what_only_some_hosts_refuse_is_a_warning(found):
    files = {
        **skill("claude-garden"),
        **skill("tag", fields="description: Sow <b>now</b>.\n"),
        **skill("typo", fields="description: Sow.\nallowed_tools: Read\n"),
        **skill("number", fields="description: Sow.\nmetadata:\n  version: 1.10\n"),
    }
    assert found(None, files) == snapshot("""\
claude-garden/SKILL.md:2:7 warning frontmatter-field: claude.ai and the Skills API refuse a name that holds `claude`
number/SKILL.md:5:12 warning frontmatter-field: `metadata` maps text to text, but YAML reads `version` as a number
tag/SKILL.md:3:14 warning frontmatter-field: claude.ai and the Skills API refuse a description that holds a tag, such as `<b>`
typo/SKILL.md:4:1 warning frontmatter-field: hosts ignore `allowed_tools`
""")


@pytest.mark.parametrize(
    "value", ["Sow bed #4 first.", "Use # for beds", "#4 first", "Sow\n  bed #4"]
)
def test_a_value_that_yaml_cuts_short_is_reported(found, value):
    assert "error truncated-value" in found(None, with_fields(f"description: {value}"))


@pytest.mark.parametrize(
    "fields",
    [
        "description: Sow.\nchangelog:\n  - first",
        "description: Sow.\nmetadata:\n  history: once longer",
        "description: Sow.\n# v1.2: added beans",
        "description: Sow seeds. v2.1 fixed the spacing.",
    ],
)
def test_a_change_log_is_found_in_keys_comments_and_values(found, fields):
    assert found(None, with_fields(fields)).count("warning frontmatter-history") == 1


def test_a_byte_order_mark_is_the_only_fault_of_an_otherwise_sound_file(found):
    text = skill("sow")["sow/SKILL.md"]
    assert found(None, {"sow/SKILL.md": text.encode("utf-8-sig")}) == snapshot(
        "sow/SKILL.md:1:1 warning byte-order-mark: a byte order mark makes Gemini CLI skip this skill\n"
    )


def test_a_number_cut_from_a_sentence_is_reported_however_far_it_stands(found):
    assert "`#12`" in found("truncated-value", with_fields("when_to_use: For order  #12"))
