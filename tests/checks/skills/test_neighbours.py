"""Instructions, rules, subagents, commands, hooks and manifests."""

import json
from pathlib import Path

import pytest
from inline_snapshot import snapshot

from ledger.workspace.linting.linter import Linter
from tests.projects import commit
from tests.skills import PASSAGE, brief, skill
from tests.support import FAMILY, write

MANIFEST = ".claude-plugin/plugin.json"
MARKETPLACE = ".claude-plugin/marketplace.json"
PLUGIN = {MANIFEST: '{"name": "garden"}'}


def hooks(event="Stop", command="true", **group):
    handlers = [{"type": "command", "command": command}]
    return json.dumps({"hooks": {event: [{"hooks": handlers, **group}]}})


def market(*plugins, **fields):
    return json.dumps({"name": "shed", "owner": {"name": "Shed"}, "plugins": plugins, **fields})


def agent(fields):
    return f"---\n{fields}\n---\n\nDig.\n"


def test_a_sound_plugin_with_instructions_has_no_findings(found):
    files = {
        **PLUGIN,
        MARKETPLACE: market({"name": "garden", "source": "./"}),
        "agents/digger.md": agent("name: digger\ndescription: Digs."),
        "agents/README.md": "# Agents\n",
        "commands/dig.md": "---\nargument-hint: [bed] [depth]\n---\n\nDig bed $1 to $2.\n",
        "hooks/hooks.json": hooks(command='sh "${CLAUDE_PLUGIN_ROOT}/hooks/rake.sh"'),
        "hooks/rake.sh": "exit 0\n",
        ".mcp.json": '{"rain": {"type": "http", "url": "https://example.com"}}',
        ".gemini/settings.json": '{ // soil\n"hooks": {"disabled": []}}',
        ".cursor/rules/beds.mdc": "---\nglobs: *.py,*.md\n---\n\nRake.\n",
        "CLAUDE.md": "Ask @gardener about @shed/tools, or read `@gone.md` and @beds.md.\n",
        "beds.md": "# Beds\n",
    }
    assert found(None, files) == ""


@pytest.mark.parametrize(
    ("name", "text", "said"),
    [
        (MANIFEST, '{"name": "a",}', "syntax: JSON allows no last comma"),
        (MANIFEST, "// a\n{}", "syntax: JSON allows no comments"),
        (MANIFEST, "", "syntax: this is not JSON (it is empty)"),
        (MANIFEST, "[" * 60 + "]" * 60, "syntax: values are nested past the limit"),
        (MANIFEST, "[]", "needs an object here"),
        (MANIFEST, "{}", "with no `name`"),
        (MANIFEST, '{"name": "a b"}', "holds a space"),
        (MANIFEST, '{"name": "a", "author": "Shed"}', "whose `author` is text"),
        (MANIFEST, '{"name": "a", "commands": "dig"}', "does not start with `./`"),
        (MANIFEST, '{"name": "a", "skills": "./../b"}', "climbs out"),
        (MANIFEST, '{"name": "a", "agents": "./"}', "a folder under `agents`"),
        (MANIFEST, '{"name": "a", "hooks": "./hooks/hooks.json"}', "load it twice"),
        (MANIFEST, '{"name": "a", "skills": ["./gone"]}', "dead-reference: `./gone`"),
        (MARKETPLACE, '{"name": "a", "plugins": []}', "with no `owner`"),
        (MARKETPLACE, market(name="agent-skills"), "keeps the name"),
        (MARKETPLACE, market({"name": "a"}), "with no `source`"),
        (MARKETPLACE, market({"name": "a", "source": {"source": "github"}}), "no `repo`"),
        (MARKETPLACE, market({"name": "a", "source": "./gone"}), "cannot load it"),
        (MARKETPLACE, market(*[{"name": "a", "source": "./"}] * 2), "lists `a` twice"),
        (".mcp.json", '{"mcpServers": {"a": {"url": "u"}}}', "a `url` and no `type`"),
        (".claude/settings.json", hooks("preToolUse"), "no hook event `preToolUse`"),
        (".claude/settings.json", '{"Stop": []}', "looks for `Stop` under `hooks`"),
        (".claude/settings.json", '{"hooks": []}', "loads no hooks from a list"),
        (".claude/settings.json", '{"hooks": {"Stop": [{"command": "a"}]}}', "no list of `hooks`"),
        (".claude/settings.json", hooks(hooks=[{"type": "http"}]), "with no `url`"),
        (".claude/settings.json", hooks(hooks=[{"command": "a"}]), "whose `type` is not"),
        (".claude/settings.json", hooks(matcher="Bash(git:*)"), "the tool's name alone"),
        (".claude/settings.json", hooks(command="$CLAUDE_PROJECT_DIR/a.sh"), "cannot run it"),
        (".claude/agents/a.md", agent("name: a"), "has no `description`"),
        (".claude/agents/a.md", agent("description: Digs."), "has no `name`"),
        (".claude/agents/a.md", agent("name: a:b\ndescription: Digs."), "holds `:`"),
        (".claude/agents/a.md", "---\nname: a\n", "skips this subagent"),
        ("CLAUDE.md", "Read @docs/gone.md.\n", "skips the import"),
    ],
)
def test_what_claude_code_refuses_is_an_error_that_names_it(found, name, text, said):
    (line, *_) = [line for line in found(None, {name: text}).splitlines() if said in line]
    assert line.startswith(name)
    assert " error " in line
    assert "Claude Code" in line


def test_each_host_is_held_to_its_own_events_and_files(found):
    files = {
        ".gemini/settings.json": hooks("BeforeTol"),
        ".codex/hooks.json": hooks("Sunrise"),
        ".cursor/hooks.json": '{"hooks": {"sunrise": [], "stop": [{"command": "./gone.sh"}]}}',
        ".cursor/rules/beds.md": "Rake.\n",
    }
    assert found(None, files) == snapshot("""\
.codex/hooks.json:1:12 warning schema: Codex has no hook event `Sunrise`, so these hooks never run
.cursor/hooks.json:1:48 error dead-reference: `./gone.sh` does not exist, so Cursor cannot run it
.cursor/rules/beds.md:1:1 error frontmatter-syntax: Cursor ignores a rule whose name does not end in `.mdc`
.gemini/settings.json:1:12 error schema: Gemini CLI has no hook event `BeforeTol`, so these hooks never run
""")


def test_a_plugins_subagent_loads_with_less_and_ignores_more(found):
    fields = "allowed-tools: Read\npermissionMode: plan\neffort: hihg"
    assert found(None, {**PLUGIN, "agents/digger.md": agent(fields)}) == snapshot("""\
agents/digger.md:1:1 warning frontmatter-field: with no `description`, Claude Code cannot tell when to use this subagent
agents/digger.md:2:1 warning frontmatter-field: Claude Code ignores `allowed-tools` in a subagent
agents/digger.md:3:1 warning frontmatter-field: Claude Code ignores `permissionMode` in a plugin's subagent
agents/digger.md:4:9 warning frontmatter-field: Claude Code knows no `effort` called `hihg`
""")


def test_a_manifest_says_where_a_plugins_parts_are(found):
    manifest = '{"name": "garden", "agents": ["./crew/digger.md"]}'
    files = {
        MANIFEST: manifest,
        "crew/digger.md": agent("name: a"),
        "agents/b.md": agent("name: b"),
    }
    assert found(None, files | {"agents/README.md": ""}) == snapshot("""\
.claude-plugin/plugin.json:1:20 warning schema: Claude Code loads only what `agents` lists, and skips `agents/b.md`
crew/digger.md:1:1 warning frontmatter-field: with no `description`, Claude Code cannot tell when to use this subagent
""")


def test_each_host_is_held_to_its_own_manifest_and_matchers(found):
    prompts = ["Dig.", "Rake. " * 30, "Sow.", "Water.", "Reap."]
    codex = {"skills": "skills/", "hooks": ["./a.json"], "interface": {"defaultPrompt": prompts}}
    files = {
        ".codex-plugin/plugin.json": json.dumps(codex, indent=1),
        ".cursor-plugin/plugin.json": '{"name": "Garden"}',
        ".cursor-plugin/marketplace.json": '{"plugins": [{"name": "a.b", "source": "a"}, {}]}',
        ".claude/settings.json": hooks("SessionStart", matcher="init"),
        ".claude/settings.local.json": hooks("SessionStart", matcher="init|resume"),
    }
    assert found(None, files) == snapshot("""\
.claude/settings.json:1:92 warning schema: Claude Code has no `SessionStart` of this kind, so these hooks never run
.codex-plugin/plugin.json:2:12 error schema: Codex ignores a path that does not start with `./`, or that holds `..`
.codex-plugin/plugin.json:9:4 warning schema: Codex drops this prompt: it shows 3, of up to 128 characters each
.codex-plugin/plugin.json:12:4 warning schema: Codex drops this prompt: it shows 3, of up to 128 characters each
.cursor-plugin/marketplace.json:1:46 warning schema: Cursor's schema needs a plugin's `name` in lower-case letters, digits, `-` and `.`
.cursor-plugin/plugin.json:1:10 warning schema: Cursor's schema needs a plugin's `name` in lower-case letters, digits, `-` and `.`
""")


@pytest.mark.parametrize("command", ["./gone.sh || true", "[ -f ./gone.sh ] && ./gone.sh"])
def test_a_hook_may_do_without_its_script(found, command):
    assert found(None, {".claude/settings.json": hooks(command=command)}) == ""


def test_what_git_ignores_is_for_a_build_or_a_user_to_supply(ledger, tmp_path):
    files = {".claude/settings.json": hooks(command="node ./dist/a.js"), "CLAUDE.md": "@mine.md\n"}
    write(tmp_path, files)
    commit()
    assert len(ledger("lint", "--format", "json").json["findings"]) == 2
    write(tmp_path, {".gitignore": "dist/\nmine.md\n"})
    assert ledger("lint", "--format", "json").json["findings"] == []


def test_imports_are_read_as_far_as_the_host_follows_them(found):
    chain = {f"{n}.md": f"@{n + 1}.md\n" for n in range(1, 6)}
    files = {"CLAUDE.md": "@1.md\n", **chain, "2.md": "@3.md @CLAUDE.md [Beds](beds.md)\n"}
    assert found(None, files) == snapshot("""\
2.md:1:25 warning dead-reference: `beds.md` does not exist
4.md:1:2 error dead-reference: Claude Code follows 4 imports in a row, and skips this one
""")


def test_text_is_compared_across_skills_and_the_files_beside_them(found):
    files = {"AGENTS.md": PASSAGE, ".claude/commands/water.md": PASSAGE, **skill("sow", PASSAGE)}
    assert found("duplicate-text", files).count("has a copy") == 2


def test_an_instruction_file_that_is_named_gives_its_own_findings_only(ledger, tmp_path):
    dead = "Read [this](gone.md).\n"
    write(tmp_path, {"CLAUDE.md": f"@more.md\n{dead}", "more.md": dead, **skill("sow", dead)})
    findings = ledger("lint", "CLAUDE.md", "--format", "json").json["findings"]
    assert [finding["path"] for finding in findings] == ["CLAUDE.md"]


def test_a_new_instruction_file_is_linted_before_it_is_saved(ledger, tmp_path):
    write(tmp_path, skill("sow"))
    verdict = Linter([Path()]).lint_unsaved(Path("CLAUDE.md"), "@gone.md\n")
    assert [finding.id for finding in verdict.findings] == ["dead-reference"]


@pytest.mark.parametrize("source", ["source", "."])
def test_a_skill_beside_a_source_is_linted(ledger, tmp_path, source):
    write(tmp_path / source, FAMILY)
    write(tmp_path / ".claude/skills", skill("sow", "Spend under $5.\n"))
    assert "live-string" in brief(ledger("lint", "--format", "json"))


def test_fixtures_and_pages_for_people_are_not_read(found, ledger):
    broken = {"tests/fixtures/sow/SKILL.md": "Sow.\n", "tests/fixtures/CLAUDE.md": "@gone.md\n"}
    assert found(None, {**skill("reap"), "reap/CHANGELOG.md": "a\u200bb\n", **broken}) == ""
    assert ledger("lint", "tests").code == 1


def test_a_dead_link_among_program_code_is_not_ours_to_report(ledger, tmp_path):
    write(tmp_path, {"AGENTS.md": "Rake.\n", "src/a.py": ""})
    (tmp_path / "src/b.py").symlink_to("gone.py")
    (tmp_path / "README.md").symlink_to("gone.md")
    assert ledger("lint").code == 0
    (tmp_path / "src/AGENTS.md").symlink_to("gone.md")
    assert ledger("lint").code == 1


@pytest.mark.parametrize(
    ("tools", "is_refused"),
    [
        ("read_file, bash", True),
        ("[read, search/codebase]", True),
        ("[read, Grep]", False),
        ("Bash(git log:*)", False),
        ("mcp__rain__forecast", False),
        ('"*"', False),
        ("[]", False),
    ],
)
def test_a_subagent_needs_one_tool_that_its_host_knows(found, tools, is_refused):
    files = {".claude/agents/digger.md": agent(f"name: digger\ndescription: Digs.\ntools: {tools}")}
    assert ("error frontmatter-field" in found(None, files)) == is_refused
