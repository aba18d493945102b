"""What each finding marks, what it advises, and which of its fixes are safe to apply unseen."""

from inline_snapshot import snapshot

from tests.skills import OTHER_PASSAGE, PASSAGE, skill
from tests.support import FAMILY


def each(*fields, start="description: Sow.\n"):
    """One skill for each piece of frontmatter."""
    skills = [skill(f"bed-{n:02}", fields=f"{start}{field}\n") for n, field in enumerate(fields)]
    return {name: text for one in skills for name, text in one.items()}


def test_a_field_of_the_wrong_kind_is_quoted_where_that_keeps_its_meaning(remedies):
    files = each(
        "argument-hint: [bed]",
        "license: 2.0",
        "model: {a: b}",
        "agent:\n  - a",
        "shell: [a,\n  b]",
        "paths: [a, 1]",
        "allowed-tools: {a: b}",
        "hooks: none",
        "background: maybe",
        "context:",
    )
    assert remedies(files) == snapshot("""\
error at '[bed]': YAML reads `argument-hint` as a list, not text
  help: put it in quotes; as it is, Copilot or claude.ai refuses it
  safe: '"[bed]"'
error at '2.0': YAML reads `license` as a number, not text
  help: put it in quotes; as it is, Copilot or claude.ai refuses it
  safe: '"2.0"'
error at '{a: b}': YAML reads `model` as a mapping, not text
  help: put it in quotes; as it is, Copilot or claude.ai refuses it
  unsafe: '"{a: b}"'
error at '- a': YAML reads `agent` as a list, not text
  help: write one piece of text, in quotes; as it is, Copilot or claude.ai refuses it
error at '[a,\\n  b]': YAML reads `shell` as a list, not text
  help: write one piece of text, in quotes; as it is, Copilot or claude.ai refuses it
error at '1': YAML reads this item of `paths` as a number, not text
  help: put it in quotes; as it is, Copilot or claude.ai refuses it
error at '{a: b}': YAML reads `allowed-tools` as a mapping, not text or a list
  help: put it in quotes; as it is, Copilot or claude.ai refuses it
  unsafe: '"{a: b}"'
error at 'none': YAML reads `hooks` as text, not a mapping
  help: indent `key: value` lines under it; as it is, Copilot or claude.ai refuses it
error at 'maybe': `background` is neither true nor false
  help: write `true` or `false`; as it is, Copilot or claude.ai refuses it
""")


def test_a_name_or_a_description_that_hosts_refuse_is_told_how_to_change(remedies):
    files = {
        "a/SKILL.md": "---\nlicense: MIT\n---\n",
        "b/SKILL.md": "---\nname: B\ndescription: ' '\n---\n",
        "c/SKILL.md": "---\nname: d\ndescription: Sow <b>now.\n---\n",
        **skill("d--e"),
        **skill("e" * 64),
        **skill("f" * 66),
        **skill("g-anthropic", fields="description: Sow --- now.\ncompatibility: a --- b\n"),
        **skill(
            "h", fields="description: Sow.\nmetadata: {a: 1}\nWhen-To-Use: Now.\nlicenses: a\n"
        ),
        "i/skill.md": skill("i")["i/SKILL.md"].encode("utf-8-sig"),
    }
    assert remedies(files) == snapshot("""\
error at '---': there is no `description`
  help: say what the skill does and when to use it: hosts choose skills by this alone; as it is, Copilot or claude.ai refuses it
error at '---': there is no `name`
  help: add `name`, spelled as the skill's folder is; as it is, Copilot or claude.ai refuses it
error at 'B': the name `B` is not kebab-case
  help: use lower-case letters, digits and single hyphens, in the folder's name too; as it is, Copilot or claude.ai refuses it
  unsafe: 'b'
error at 'description': `description` is empty
  help: say what the skill does and when to use it: hosts choose skills by this alone; as it is, Copilot or claude.ai refuses it
error at 'd': the skill is named `d`, but its folder is `c`
  help: rename one of the two; as it is, Copilot or claude.ai refuses it
  unsafe: 'c'
warning at 'Sow <b>now.': claude.ai and the Skills API refuse a description that holds a tag, such as `<b>`
  help: say it without angle brackets
error at 'd--e': the name `d--e` is not kebab-case
  help: use lower-case letters, digits and single hyphens, in the folder's name too; as it is, Copilot or claude.ai refuses it
error at 'ffffffffffffffffffffffff': `name` has 66 characters, and the limit is 64
  help: cut at least 2; as it is, Copilot or claude.ai refuses it
warning at 'g-anthropic': claude.ai and the Skills API refuse a name that holds `anthropic`
  help: rename the skill if you mean to upload it
warning at 'Sow --- now.': the reference validator takes the `---` in this value for the frontmatter's end
  help: use other punctuation
warning at 'a --- b': the reference validator takes the `---` in this value for the frontmatter's end
  help: use other punctuation
warning at '1': `metadata` maps text to text, but YAML reads `a` as a number
  help: write it as one value, in quotes
warning at 'When-To-Use': hosts ignore `When-To-Use`
  help: did you mean `when_to_use`?
  unsafe: 'when_to_use'
warning at '': a byte order mark makes Gemini CLI skip this skill
  help: save the file as "UTF-8", not "UTF-8 with BOM"
  safe: ''
error at '': hosts look for `SKILL.md`, not `skill.md`
  help: rename the file
""")


def test_every_field_that_hosts_read_is_held_to_its_kind(found):
    text = "license compatibility when_to_use argument-hint model context agent shell"
    lists = "allowed-tools disallowed-tools arguments paths"
    keys = f"{text} {lists} disable-model-invocation user-invocable background hooks".split()
    report = found("frontmatter-field", each("\n".join(f"{key}: 7" for key in keys)))
    assert [line.split("`")[1] for line in report.splitlines() if " error " in line] == keys


def test_each_way_to_write_true_or_false_is_taken(found):
    words = ["True", "false", "yes", "no", "on", "OFF", "1", "0"]
    assert found(None, each(*(f"background: {word}" for word in words))) == ""


def test_a_cut_value_is_restored_safely_only_where_the_rest_is_plainly_its_own(remedies):
    files = each(
        "description: Sow bed #4 first, and then all of the other beds in their turn.",
        "description: Sow.\ncompatibility: Use # for beds",
        "description: Sow.\nargument-hint: #4",
        "description: Sow.\nmetadata:\n  plot: north bed #4",
        "description: Sow.\nmetadata:\n  plot: north #4\n  row: first row  #4\n  bed: a b # c",
        "description: Sow seeds # TODO more",
        "description: Sow (beans) # short",
        start="",
    )
    assert remedies(files) == snapshot("""\
error at 'Sow bed #4 first, and th': YAML reads `#4 first, and then all of the other beds…` as a comment, so `description` ends before it
  help: put the value in quotes; if it is a comment, give it a line of its own
  safe: '"Sow bed #4 first, and then all of the other beds in their turn."'
error at 'Use # for beds': YAML reads `# for beds` as a comment, so `compatibility` ends before it
  help: put the value in quotes; if it is a comment, give it a line of its own
  unsafe: '"Use # for beds"'
error at '#4': YAML reads `#4` as a comment, so `argument-hint` ends before it
  help: put the value in quotes; if it is a comment, give it a line of its own
  unsafe: '"#4"'
error at 'north bed #4': YAML reads `#4` as a comment, so `plot` ends before it
  help: put the value in quotes; if it is a comment, give it a line of its own
  unsafe: '"north bed #4"'
""")


def test_a_change_log_is_told_apart_from_a_pointer_to_one(remedies):
    pointers = ["changelog: LOG.md", "changes: https://example.org", "history: true", "a: 1.2 fix"]
    logs = ["Release_Notes: more", "更新日志: 多", "a: 2024-01-02 (beta) - fix", "a: v1 新增"]
    assert remedies(each(*pointers, *logs)) == snapshot("""\
warning at 'Release_Notes': the frontmatter carries a change log
  help: move it to a CHANGELOG.md, or leave it to version control
warning at '更新日志': the frontmatter carries a change log
  help: move it to a CHANGELOG.md, or leave it to version control
warning at '2024-01-02 (beta) - fix': the frontmatter carries a change log
  help: move it to a CHANGELOG.md, or leave it to version control
warning at 'v1 新增': the frontmatter carries a change log
  help: move it to a CHANGELOG.md, or leave it to version control
""")


def test_a_dead_reference_is_offered_the_file_that_was_moved_or_misspelt(remedies):
    files = skill("sow", "[a](soil.md), [b](references/sool.md), [c](gone.md), [d](../x.md)\n")
    files["sow/references/soil.md"] = "[e](dig.py). Run `scripts/dug.py`.\n"
    assert remedies({**files, "sow/scripts/dig.py": ""}) == snapshot("""\
warning at 'soil.md': `soil.md` is not in this skill
  help: did you mean `references/soil.md`?
  unsafe: 'references/soil.md'
warning at 'references/sool.md': `references/sool.md` is not in this skill
  help: did you mean `references/soil.md`?
  unsafe: 'references/soil.md'
warning at 'gone.md': `gone.md` is not in this skill
  help: add the file, or correct the path
error at '../x.md': `../x.md` is outside this skill, so an install leaves it behind
  help: ship the file inside the skill, or name the other skill without a path: `npx skills add` and claude.ai take one folder
warning at 'dig.py': `dig.py` is not in this skill
  help: did you mean `../scripts/dig.py`?
  unsafe: '../scripts/dig.py'
warning at 'scripts/dug.py': `scripts/dug.py` is not in this skill
  help: did you mean `scripts/dig.py`?
  unsafe: 'scripts/dig.py'
""")


def test_an_invisible_character_is_deleted_safely_unless_it_may_be_meant(remedies):
    body = "a\u200bb\n\n`\u200ba\n\na\u200b`\n\nU+200B is a\u200bb\n"
    assert remedies(skill("sow", body)) == snapshot("""\
error at '\\u200b': an invisible character stands here: U+200B zero width space
  help: delete it
  safe: ''
error at '\\u200b': an invisible character stands here: U+200B zero width space
  help: delete it
  unsafe: ''
error at '\\u200b': an invisible character stands here: U+200B zero width space
  help: delete it
  unsafe: ''
warning at '\\u200b': an invisible character stands here: U+200B zero width space
  help: if it is meant as an example, write its code point instead
  unsafe: ''
""")


def test_garbled_text_is_restored_safely_only_if_none_of_it_is_lost(remedies):
    chinese = "请先浇水".encode().decode("gbk")
    body = f"`Ã©` cafÃ© cafÃ©? {chinese} \n\n{'Ã©' * 31} \n\n{chr(0xFFFD) * 31} â€ end\n"
    assert remedies(skill("sow", body)) == snapshot("""\
error at 'Ã©': `Ã©` is `é`, decoded wrongly
  help: restore it, and save as UTF-8
  safe: 'é'
error at 'Ã©': `Ã©` is `é`, decoded wrongly
  help: restore it, and save as UTF-8
  unsafe: 'é'
error at '璇峰厛娴囨按': `璇峰厛娴囨按` is `请先浇水`, decoded wrongly
  help: restore it, and save as UTF-8
  unsafe: '请先浇水'
error at 'Ã©Ã©Ã©Ã©Ã©Ã©Ã©Ã©Ã©Ã©Ã©Ã©': `Ã©Ã©Ã©Ã©Ã©Ã©Ã©Ã©Ã©Ã©Ã©Ã©Ã©Ã©Ã©` is `éééééééééééééééééééééééééééééé`, decoded wrongly
  help: restore it, and save as UTF-8
  safe: 'ééééééééééééééééééééééééééééééé'
error at '������������������������': `������������������������������` is what is left of text that was decoded wrongly
  help: type it again, and save as UTF-8
error at 'â€': `â€` is what is left of text that was decoded wrongly
  help: type it again, and save as UTF-8
""")


def test_a_live_string_is_told_where_it_would_be_safe(remedies):
    body = "It is $2.50.\n\nRun `awk '{print $1}'`.\n\nShout `grow !` and `wait`.\n"
    assert remedies(skill("sow", body)) == snapshot("""\
warning at '$2.50': Claude Code replaces the `$2` here with an argument
  help: write the amount without `$`, as in `USD 2.50`
warning at '$1': Claude Code replaces the `$1` here with an argument
  help: move the code to a script or a reference file, where nothing is replaced
warning at '!` and `': Claude Code takes this `!` and the backticks after it for a command, and runs it
  help: remove the space before the `!`, or reword so that no backtick follows it
""")


def test_copies_among_skills_are_pointed_to_one_source(remedies):
    files = skill("reap", f"{PASSAGE}\n\n{OTHER_PASSAGE}")
    files |= skill("sow", f"{PASSAGE}\n\n{OTHER_PASSAGE.replace('Cut just', 'Cut')}")
    assert remedies(files) == snapshot("""\
warning at 'Water the seedlings befo': this passage (47 words) is also in 1 other file
  help: keep it in one place: `ledger adopt` moves shared text to one source
warning at 'Sharpen the shears at th': a copy of this paragraph has drifted: it lacks "just"
  help: decide which is right, and keep the text in one place
""")


def test_the_faults_of_a_family_are_mended_in_its_source(remedies):
    writer = "roles/writer/SKILL.md.j2"
    changes = {
        writer: FAMILY[writer].replace("---\n\n", "allowed-tools: Bash\n---\n\n") + PASSAGE,
        "references/courses.md": PASSAGE,
        "roles/cook/SKILL.md": b"caf\xe9",
    }
    source = {f"source/{name}": text for name, text in (FAMILY | changes).items()}
    assert remedies(source) == snapshot("""\
warning at 'Water the seedlings befo': this file's text (47 words) is also in 1 other file
  help: move it to blocks/, and include it from each template
error at '': this is not UTF-8 text
  help: save the file as UTF-8
warning at 'Bash': `allowed-tools` leaves out `Read`, `Write` and `Agent`, which the role's protocol needs
  help: add what is missing, or remove `allowed-tools`
""")
