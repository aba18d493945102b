"""Names, scripts, paths, leftovers and sizes."""

import os
import shutil

import pytest
from inline_snapshot import snapshot

from tests.projects import commit
from tests.projects import found as found_in
from tests.skills import brief, skill
from tests.support import write

PLUGIN = {".claude-plugin/plugin.json": '{"name": "garden"}'}


def under(folder, files):
    return {f"{folder}/{name}": text for name, text in files.items()}


def test_namesakes_clash_only_where_they_are_loaded_together(found):
    one, other = skill("sow"), skill("sow", "Sow thinly.\n")
    assert found(None, under("skills/a", one) | under("skills/b", other)) == snapshot("""\
skills/a/sow/SKILL.md:2:7 warning duplicate-name: the name `sow` also belongs to 1 different skill, and a host keeps only one
  skills/b/sow/SKILL.md:2 has it too
""")
    assert found("duplicate-name", under("skills/a", one) | under("skills/b", one)) == ""
    assert found(None, under(".claude/skills", one) | under(".agents/skills", other)) == ""


def test_two_subagents_of_one_name_are_an_error(found):
    text = "---\nname: digger\ndescription: Digs.\n---\n"
    files = {".claude/agents/a.md": text, ".claude/agents/b.md": text + "Deeply.\n"}
    assert " error duplicate-name" in found(None, files)


def test_a_skill_inside_another_is_reported_unless_that_links_to_it(found):
    inner = under("sow/kinds", skill("peas"))
    assert found(None, skill("sow") | inner) == snapshot(
        "sow/kinds/peas/SKILL.md:1:1 warning nested-skill: this lies inside the skill `sow`: Codex lists it as another skill, and Claude Code does not find it\n"
    )
    assert found(None, skill("sow", "Read [peas](kinds/peas/SKILL.md).\n") | inner) == ""


@pytest.mark.skipif(os.name == "nt", reason="Windows has no run bit")
def test_a_script_that_is_run_by_its_path_needs_a_run_bit_and_a_first_line(ledger, tmp_path):
    body = "```sh\n./dig.sh bed\nscripts/rake.py\npython3 scripts/hoe.py\n```\n\nRun `scripts/hoe.py`.\n"
    scripts = dict.fromkeys(["sow/dig.sh", "sow/scripts/rake.py", "sow/scripts/hoe.py"], "x\n")
    write(tmp_path, skill("sow", body) | scripts)
    (tmp_path / "sow/scripts/rake.py").chmod(0o755)
    assert brief(ledger("lint", "--format", "json")) == snapshot("""\
sow/SKILL.md:7:3 warning unrunnable-script: `dig.sh` has no run bit, so this command fails
sow/SKILL.md:8:1 warning unrunnable-script: `scripts/rake.py` has no `#!` line, so this command fails
""")


@pytest.mark.parametrize(
    ("body", "is_reported"),
    [
        ("Note it in `/Users/kim/beds.md`.", True),
        ("```sh\ncat /home/kim/beds.md\n```", True),
        (r"Note it in `C:\Users\kim\beds.md`.", True),
        ("Run `python3 ~/.claude/skills/sow/dig.py`.", True),
        ("Run `python3 .agents/skills/sow/dig.py`.", True),
        ("Note it in `/Users/you/beds.md` or `~/beds.md`.", False),
        ("Give a whole path, such as `/Users/kim/beds.md`.", False),
        ('```json\n{"path": "/home/kim/beds.md"}\n```', False),
        ("See https://example.com/home/kim/beds.", False),
        ("Keep notes in `~/.claude/skills/sow/notes.md`.", False),
    ],
)
def test_a_path_of_one_machine_is_told_from_an_example(found, body, is_reported):
    assert bool(found("machine-path", skill("sow", body) | {"sow/dig.py": ""})) == is_reported


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("body", "id"),
    [
        ("```sh\ndig\n\nThen water the bed.\n", "unclosed-fence"),
        ("```\n```sh\ndig\n```\n```\n\n## Water\n", "unclosed-fence"),
        ("```sh\ndig\n", None),
        ("<<<<<<< HEAD\nDig.\n=======\nRake.\n>>>>>>> beds\n", "conflict-marker"),
        ("A conflict:\n\n```\n<<<<<<< HEAD\n=======\n>>>>>>> beds\n```\n", None),
        ("Beds\n=======\n", None),
    ],
)
def test_leftovers_are_one_finding_each(ledger, tmp_path, body, id, newline):
    write(tmp_path, {"AGENTS.md": body.replace("\n", newline).encode()})
    findings = ledger("lint", "--format", "json").json["findings"]
    assert [finding["id"] for finding in findings] == ([id] if id else [])


def test_codex_counts_the_instructions_above_a_file_too(found):
    half = "Rake the bed up.\n" * 1000
    assert found(None, {"a/AGENTS.md": half, "b/AGENTS.md": half.upper() + "."}).count("error") == 0
    assert found("oversized", {"AGENTS.md": half, "a/AGENTS.md": half}) == snapshot(
        "a/AGENTS.md:928:1 error oversized: Codex stops reading here: with those in the folders above, this file has 34,000 bytes, and its default limit is 32,768\n"
    )


def test_a_skill_may_have_500_lines_and_many_long_ones_are_one_finding(found):
    assert found("oversized", skill("sow", "Dig.\n" * 500)) == ""
    assert "501 lines" in found("oversized", skill("sow", "Dig.\n" * 501))
    many = {k: v for n in range(6) for k, v in skill(f"s{n}", "Dig.\n" * (600 + n)).items()}
    said = found("oversized", many)
    assert said.startswith("s5/SKILL.md")
    assert said.count("oversized") == 1


def test_descriptions_overflow_only_if_a_host_lists_them(found):
    def skills(extra):
        fields = f"description: {'Dig. ' * 190}\n{extra}"
        return {k: v for n in range(9) for k, v in skill(f"s{n}", fields=fields).items()}

    assert "these 9 skills' descriptions" in found("oversized", skills(""))
    assert found("oversized", skills("disable-model-invocation: true\n")) == ""


def test_a_page_that_is_named_in_the_wrong_case_is_one_finding(found):
    body = "See BEDS.md, [tools](Tools.md) and your README.md.\n"
    pages = dict.fromkeys(["sow/beds.md", "sow/tools.md", "sow/readme.md"], "")
    assert found(None, skill("sow", body) | pages) == snapshot("""\
sow/SKILL.md:6:5 warning dead-reference: `BEDS.md` is spelled in another case, and on Linux that is another name
sow/SKILL.md:6:22 warning dead-reference: `Tools.md` is spelled in another case, and on Linux that is another name
""")


def test_a_path_may_belong_to_the_skill_that_is_named_beside_it(found):
    other = skill("reap") | {"reap/references/tools.md": ""}
    assert found(None, skill("sow", "In `reap`, read `references/tools.md`.\n") | other) == ""
    assert found(None, skill("sow", "Read `references/tools.md`.\n") | other) != ""


def test_a_plugin_may_reach_its_own_files_and_must_have_them(found):
    body = (
        "Read [this](../../shared.md), then `${CLAUDE_PLUGIN_ROOT}/gone.md`. Use `/garden:rake`.\n"
    )
    files = PLUGIN | under("skills", skill("sow", body)) | {"shared.md": ""}
    assert found(None, files) == snapshot("""\
skills/sow/SKILL.md:6:59 warning dead-reference: `gone.md` is not in this plugin
skills/sow/SKILL.md:6:75 warning dead-reference: the skill or subagent `garden:rake` is not in that plugin
""")


def test_history_tells_what_is_gone_from_what_was_never_here(ledger, tmp_path):
    text = "Use the `reap` skill, or use the `mow` skill. Code is in `src/a.py` and `src/b.py`.\n"
    write(tmp_path, {"AGENTS.md": text, "src/a.py": "", **skill("sow"), **skill("reap")})
    commit()
    assert brief(ledger("lint", "--format", "json")) == ""
    shutil.rmtree(tmp_path / "reap")
    (tmp_path / "src/a.py").rename(tmp_path / "src/c.py")
    commit()
    assert brief(ledger("lint", "--format", "json")) == snapshot("""\
AGENTS.md:1:10 warning dead-reference: the skill or subagent `reap` was removed or renamed
AGENTS.md:1:59 warning dead-reference: `src/a.py` was moved or deleted
""")


def test_a_skill_that_is_a_repository_may_be_cloned_under_any_name(ledger, tmp_path):
    write(tmp_path, {"SKILL.md": skill("sow")["sow/SKILL.md"]})
    assert ledger("lint").code == 1
    commit()
    assert ledger("lint").code == 0


@pytest.mark.parametrize(
    ("name", "fields", "said"),
    [
        ("sow", "description: Dig.\neffort: extreme\n", "no `effort` called `extreme`"),
        ("sow", "description: Dig.\ncontext: forked\n", "no `context` called `forked`"),
        ("sow", "description: Dig.\nhooks: {Stopp: []}\n", "no hook event `Stopp`"),
        ("sow", "description: Dig if depth > 2.\n", "holds `>`"),
        ("synced", "description: Dig.\n", "keeps the folder name"),
    ],
)
def test_a_value_that_some_host_rejects_is_reported(found, name, fields, said):
    assert said in found("frontmatter-field", skill(name, fields=fields))


@pytest.mark.parametrize(
    ("body", "is_reported"),
    [
        ("```sh\nawk '{print $2}' beds\n```", True),
        ("Ask before you spend over $25.", True),
        ("A seed costs $0.02.", False),
        ("```sh\ndig $1\n```", False),
        ("A shed costs $1,500.", False),
        ("```python\nrun('SELECT * FROM beds WHERE id = $1')\n```", False),
        ("Multiply by =$B$6.", False),
    ],
)
def test_a_long_guide_may_illustrate_with_amounts_and_code(found, body, is_reported):
    assert found("live-string", skill("sow", body))
    assert bool(found("live-string", skill("sow", "Dig.\n" * 450 + body))) == is_reported


def test_many_dead_links_into_one_folder_are_one_finding(found):
    links = [*(f"beds/{n}.md" for n in range(5)), "tools/hoe.md"]
    said = found(None, skill("sow", "".join(f"Read [this]({link}).\n" for link in links)))
    assert said.count("dead-reference") == 2
    assert "`beds/0.md` is not in this skill (and 4 more like it)" in said


def test_a_stand_in_or_a_folder_is_not_the_name_of_a_skill(found):
    digger = "---\nname: digger\ndescription: Digs.\nskills: beds/sow\n---\n"
    files = PLUGIN | under("skills", skill("sow", "Use `/garden:skill-name`.\n"))
    assert found(None, files | {"agents/digger.md": digger}) == ""


def test_text_shows_three_of_many_findings_that_say_the_same(ledger, tmp_path):
    write(tmp_path, {f".cursor/rules/bed{n}.md": "Rake.\n" for n in range(11)})
    said = ledger("lint").out
    assert said.count("Cursor ignores") == 3
    assert "and 8 more like it, which `--select frontmatter-syntax` lists" in said
    assert "Found 11 errors." in said
    assert ledger("lint", "--select", "frontmatter-syntax").out.count("Cursor ignores") == 11


def test_a_long_guide_must_spare_the_arguments_that_it_asks_for(found):
    body, fields = "Dig.\n" * 450 + "A seed costs $0.02.", "description: Dig.\nargument-hint: bed\n"
    assert found("live-string", skill("sow", body, fields))
    assert found("live-string", {".claude/commands/sow.md": body})


def test_a_house_style_of_names_in_a_plugin_is_one_finding(found):
    text = "---\nname: bed-{}\ndescription: Dig.\n---\n"
    files = {f"skills/s{n}/SKILL.md": text.format(n) for n in range(5)}
    assert found(None, PLUGIN | files).count("frontmatter-field") == 1
    assert found(None, files).count("error frontmatter-field") == 5


def test_a_products_own_home_and_a_saved_site_are_no_machine_of_the_authors(found):
    body = "In the container, read `/home/sow/beds.md`.\n"
    assert found(None, skill("sow", body)) == ""
    assert found(None, skill("reap") | {"reap/references/llms-full.md": body}) == ""
    assert "machine-path" in found(None, skill("reap") | {"reap/references/beds.md": body})


def test_what_has_stood_for_a_while_must_be_far_over_or_be_edited(ledger, tmp_path):
    for word in ("Dig.", "Rake."):
        pages = dict.fromkeys(["sow/a.md", "sow/b.md"], " ".join(f"bed{n}" for n in range(300)))
        write(tmp_path, skill("sow", f"{word}\n" * 600) | skill("reap", f"{word}\n" * 1300) | pages)
        write(tmp_path, {"sow/a.md": f"{word}\n\n{pages['sow/a.md']}"})
        commit()
    assert found_in(ledger, "lint") == ["reap/SKILL.md:1 warning oversized"]
    write(tmp_path, skill("sow", "Rake.\n" * 601))
    assert "sow/SKILL.md:1 warning oversized" in found_in(ledger, "lint", "--since", "HEAD")


def test_an_amount_that_has_stood_counts_where_arguments_are_asked_for(ledger, tmp_path):
    hinted = "description: Dig.\nargument-hint: bed\n"
    for word in ("Dig.", "Rake."):
        body = f"{word} A seed costs $0.02, and a hoe $12.\n"
        write(tmp_path, skill("sow", body) | skill("reap", body, hinted))
        commit()
    assert found_in(ledger, "lint") == ["reap/SKILL.md:7 warning live-string"]


@pytest.mark.parametrize(
    ("body", "files"),
    [
        ("", {"sow/INSTALLING.md": "Open `/Users/kim/beds.md`."}),
        ("Go on with `sow/peas`.", under("sow", skill("peas"))),
        ("Read `scripts/plan.md`.", {"sow/scripts/plan.py": ""}),
    ],
)
def test_install_steps_routers_and_a_scripts_output_are_meant(found, body, files):
    assert found(None, skill("sow", body) | files) == ""


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("- Python (docs/py.md)", 1),
        ("The steps are in docs/py.md.", 1),
        ("Read [the steps](docs/py.md).", 1),
        ("[steps]: docs/py.md", 1),
        ("Read docs/never.md first.", 0),
        ("Write the steps to docs/py.md", 0),
        ("Name a page, such as docs/py.md", 0),
        ("docs/py.md was dropped.", 0),
        ("See https://example.com/docs/py.md", 0),
    ],
)
def test_a_bare_path_is_dead_only_if_git_once_had_the_file(ledger, tmp_path, text, count):
    write(tmp_path, {"AGENTS.md": f"{text}\n", "docs/py.md": "Steps.", "docs/js.md": ""})
    commit()
    (tmp_path / "docs/py.md").unlink()
    assert len(ledger("lint", "--format", "json").json["findings"]) == count
