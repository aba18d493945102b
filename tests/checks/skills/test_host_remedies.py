"""What is marked and advised in the files beside skills, and at each host's limits."""

import json
from pathlib import Path

import pytest
from inline_snapshot import snapshot

from tests.checks.skills.test_neighbours import MANIFEST, MARKETPLACE, PLUGIN, agent, hooks, market
from tests.skills import skill


def subagents(*fields, folder=".claude/agents"):
    return {f"{folder}/digger-{n}.md": agent(each) for n, each in enumerate(fields)}


def sound(*fields):
    return subagents(*(f"name: d{n}\ndescription: Digs.\n{f}" for n, f in enumerate(fields)))


def test_a_subagent_that_is_skipped(remedies):
    files = subagents(
        "description: Digs.",
        "name: a",
        "name: -b\ndescription: Digs.",
        "name: c\ndescription: Digs: deep.",
        "name: [d",
    )
    files |= {".claude/agents/plain.md": "Dig.\n", ".claude/agents/README.md": "Diggers.\n"}
    files |= {".github/agents/digger.agent.md": agent("name: e"), ".cursor/rules/a.md": "Rake.\n"}
    assert remedies(files) == snapshot("""\
error at '---': Claude Code skips a subagent that has no `name`
  help: add one
error at '---': Claude Code skips a subagent that has no `description`
  help: say when work should be handed to it
error at '-b': Claude Code skips a subagent whose name holds `:` or starts with `-`
  help: use lower-case letters and hyphens
warning at 'Digs: deep.': YAML cannot read this value: `: ` in a value without quotes; unless it repairs that, Claude Code skips this subagent
  help: put it in quotes
  safe: '"Digs: deep."'
warning at '[d': YAML cannot read this value: expected ',' or ']', but got '<stream end>'; unless it repairs that, Claude Code skips this subagent
  help: put it in quotes
  unsafe: '"[d"'
warning at 'Dig.': there is no frontmatter, so Claude Code does not load this as a subagent
  help: start the file with `---`, a `name`, a `description` and `---`, each on a line
error at 'Rake.': Cursor ignores a rule whose name does not end in `.mdc`
  help: rename the file
error at '---': Copilot on GitHub refuses an agent that has no `description`
  help: say when work should be handed to it
""")


def test_a_field_that_is_ignored(remedies):
    files = sound(
        "allowedTools: Read\nallowed_tools: Read\ndisallowed-tools: Bash",
        "permission-mode: plan\nmax-turns: 3",
        "allowed-tools: Read\ntools: Read",
        "memory: projct\nisolation: none\npermissionMode: ask",
        "tools: bash",
        "tools: [look]",
        "hooks: {Stopp: [], Sunrise: []}",
    )
    files |= {
        ".claude/commands/a.md": agent("allowedTools: Read\nargument_hint: bed\ncontext: own"),
        ".claude/commands/b.md": agent("allowed_tools: Read\nargumentHint: bed\nshell: zsh"),
        ".claude/commands/c.md": agent("description: [Dig"),
        ".cursor/rules/a.mdc": agent("always_apply: true\nalways-apply: true"),
    }
    assert remedies(files) == snapshot("""\
warning at 'allowedTools': Claude Code ignores `allowedTools` in a subagent
  help: did you mean `tools`?
  unsafe: 'tools'
warning at 'allowed_tools': Claude Code ignores `allowed_tools` in a subagent
  help: did you mean `tools`?
  unsafe: 'tools'
warning at 'disallowed-tools': Claude Code ignores `disallowed-tools` in a subagent
  help: did you mean `disallowedTools`?
  unsafe: 'disallowedTools'
warning at 'permission-mode': Claude Code ignores `permission-mode` in a subagent
  help: did you mean `permissionMode`?
  unsafe: 'permissionMode'
warning at 'max-turns': Claude Code ignores `max-turns` in a subagent
  help: did you mean `maxTurns`?
  unsafe: 'maxTurns'
warning at 'projct': Claude Code knows no `memory` called `projct`
  help: did you mean `project`?
  unsafe: 'project'
warning at 'none': Claude Code knows no `isolation` called `none`
  help: write `worktree` or `remote`
warning at 'ask': Claude Code knows no `permissionMode` called `ask`
  help: write `default`, `manual`, `acceptEdits`, `auto`, `dontAsk`, `bypassPermissions` or `plan`
error at 'bash': Claude Code knows none of these `tools`, and refuses to start the subagent
  help: did you mean `Bash`?
error at '[look]': Claude Code knows none of these `tools`, and refuses to start the subagent
  help: use its names, such as `Read`
error at 'Stopp': Claude Code has no hook event `Stopp`, so these hooks never run
  help: did you mean `Stop`?
  unsafe: 'Stop'
warning at 'allowedTools': Claude Code ignores `allowedTools` in a command
  help: did you mean `allowed-tools`?
  unsafe: 'allowed-tools'
warning at 'argument_hint': Claude Code ignores `argument_hint` in a command
  help: did you mean `argument-hint`?
  unsafe: 'argument-hint'
warning at 'own': Claude Code knows no `context` called `own`
  help: write `fork`
warning at 'allowed_tools': Claude Code ignores `allowed_tools` in a command
  help: did you mean `allowed-tools`?
  unsafe: 'allowed-tools'
warning at 'argumentHint': Claude Code ignores `argumentHint` in a command
  help: did you mean `argument-hint`?
  unsafe: 'argument-hint'
warning at 'zsh': Claude Code knows no `shell` called `zsh`
  help: write `bash` or `powershell`
warning at '[Dig': YAML cannot read this value: expected ',' or ']', but got '<stream end>'; unless it repairs that, Claude Code reads none of these fields
  help: put it in quotes
  unsafe: '"[Dig"'
warning at 'always_apply': Cursor ignores `always_apply` in a rule
  help: did you mean `alwaysApply`?
  unsafe: 'alwaysApply'
warning at 'always-apply': Cursor ignores `always-apply` in a rule
  help: did you mean `alwaysApply`?
  unsafe: 'alwaysApply'
""")


def test_every_value_that_claude_code_documents_is_taken(found):
    values = {
        "effort": "low medium high xhigh max inherit",
        "memory": "user project local",
        "isolation": "worktree remote",
        "permissionMode": "default manual acceptEdits auto dontAsk bypassPermissions plan",
    }
    files = sound(*(f"{key}: {each}" for key in values for each in values[key].split()))
    for n, field in enumerate(["context: fork", "context: inline", "shell: bash"]):
        files[f".claude/commands/c{n}.md"] = agent(field)
    assert found(None, files | {".claude/commands/d.md": agent("shell: powershell")}) == ""


def test_what_a_plugin_ignores_or_leaves_out(remedies):
    manifest = '{"name": "a", "agents": "./agents/digger-0.md", "commands": ["./commands"]}'
    files = subagents("hooks: {}\nmcpServers: {}", *["description: Digs."] * 2, folder="agents")
    assert remedies({MANIFEST: manifest, "commands/dig.md": "Dig.\n", **files}) == snapshot("""\
warning at '"agents"': Claude Code loads only what `agents` lists, and skips `agents/digger-1.md` and 1 more file
  help: add what is missing, or leave `agents` out to load the whole folder
warning at '---': with no `description`, Claude Code cannot tell when to use this subagent
  help: say when work should be handed to it
warning at 'hooks': Claude Code ignores `hooks` in a plugin's subagent
  help: delete it
warning at 'mcpServers': Claude Code ignores `mcpServers` in a plugin's subagent
  help: delete it
""")


def test_hooks_that_never_run(remedies):
    group = {"hooks": [{"type": "command", "command": "true"}]}
    handlers = [{"type": kind} for kind in ("command", "http", "mcp_tool", "prompt", "agent", "sh")]
    events = {
        "Stop": {},
        "pre_tool_use": [],
        "Sunrise": [],
        "PreToolUse": [
            {},
            {**group, "matcher": ["Bash"]},
            {**group, "matcher": "tool == 'Bash'"},
            {"hooks": [*handlers, {"type": "command", "command": "true", "timeout": "5"}]},
        ],
        **{event: [{**group, "matcher": "x"}] for event in ("SessionStart", "Setup", "PreCompact")},
        "PostCompact": [{**group, "matcher": "x"}, {**group, "matcher": "x, auto"}],
    }
    files = {
        ".claude/settings.json": json.dumps({"hooks": events}, indent=1),
        ".claude/settings.local.json": '{"Stop": []}',
        ".codex/hooks.json": '{"hooks": []}',
        ".gemini/settings.json": '{"hooks": {"enabled": true, "notifications": true}}',
    }
    assert remedies(files) == snapshot("""\
error at '"Stop"': Claude Code needs a list for `Stop`
  help: put it in `[]`
error at '"pre_tool_use"': Claude Code has no hook event `pre_tool_use`, so these hooks never run
  help: did you mean `PreToolUse`?
  unsafe: '"PreToolUse"'
warning at '"Sunrise"': Claude Code has no hook event `Sunrise`, so these hooks never run
  help: choose an event from the host's reference
error at '{': Claude Code refuses an entry that has no list of `hooks`
  help: write `{"matcher": "...", "hooks": [{"type": "command", "command": "..."}]}`
error at '"matcher"': Claude Code refuses a `matcher` that is a list
  help: write text, such as "Edit|Write"
error at '"tool == \\'Bash\\'"': Claude Code compares `matcher` with the tool's name alone, so this never runs
  help: name the tool here, and put the condition in `if`
error at '"command"': Claude Code refuses a hook of the type `command` with no `command`
  help: None
error at '"http"': Claude Code refuses a hook of the type `http` with no `url`
  help: None
error at '"mcp_tool"': Claude Code refuses a hook of the type `mcp_tool` with no `tool`
  help: None
error at '"prompt"': Claude Code refuses a hook of the type `prompt` with no `prompt`
  help: None
error at '"agent"': Claude Code refuses a hook of the type `agent` with no `prompt`
  help: None
error at '"sh"': Claude Code refuses a hook whose `type` is not `command`, `http`, `mcp_tool`, `prompt` or `agent`
  help: None
error at '"5"': Claude Code refuses a `timeout` that is text
  help: write a number of seconds
warning at '"x"': Claude Code has no `SessionStart` of this kind, so these hooks never run
  help: write `startup`, `resume`, `clear`, `compact` or `fork`
warning at '"x"': Claude Code has no `Setup` of this kind, so these hooks never run
  help: write `init` or `maintenance`
warning at '"x"': Claude Code has no `PreCompact` of this kind, so these hooks never run
  help: write `manual` or `auto`
warning at '"x"': Claude Code has no `PostCompact` of this kind, so these hooks never run
  help: write `manual` or `auto`
error at '"Stop"': Claude Code looks for `Stop` under `hooks`, so this never runs
  help: put the events inside `"hooks": {}`
error at '"hooks"': Codex loads no hooks from a list
  help: write `"hooks": {"EVENT": [...]}`
""")


def test_a_manifest_that_is_refused(remedies):
    manifest = {
        "name": "a b",
        "author": "Shed",
        "keywords": "soil",
        "defaultEnabled": "yes",
        "commands": ["dig", "/dig", "../dig"],
        "agents": "./",
        "skills": ".",
        "hooks": "./hooks/hooks.json",
    }
    servers = {"a": {"url": "u"}, "b": {}, "c": {"type": "sse"}, "d": {"type": "sdk"}, "e": 1}
    files = {MANIFEST: json.dumps(manifest), ".mcp.json": json.dumps(servers)}
    assert remedies(files | {"hooks/hooks.json": hooks()}) == snapshot("""\
error at '"a b"': Claude Code refuses a plugin whose name is empty or holds a space
  help: use lower-case letters, digits and hyphens
error at '"author"': Claude Code refuses a plugin whose `author` is text
  help: write `{"name": "..."}`
error at '"keywords"': Claude Code refuses a plugin whose `keywords` is text
  help: write a list
error at '"defaultEnabled"': Claude Code refuses a plugin whose `defaultEnabled` is text
  help: write `true` or `false`
error at '"dig"': Claude Code refuses a path that does not start with `./`
  help: start it at the folder above `.claude-plugin`
  unsafe: '"./dig"'
error at '"/dig"': Claude Code refuses a path that does not start with `./`
  help: start it at the folder above `.claude-plugin`
error at '"../dig"': Claude Code refuses a path that climbs out with `..`
  help: None
error at '"./"': Claude Code refuses a plugin that lists a folder under `agents`
  help: list each file, or leave `agents` out
error at '"./hooks/hooks.json"': Claude Code loads this file by itself, and refuses to load it twice
  help: list only other files under `hooks`
error at '"a"': Claude Code skips the server `a`, which has a `url` and no `type`
  help: add `"type": "http"`
error at '"b"': Claude Code skips the server `b`, which has no `command`
  help: None
error at '"c"': Claude Code skips the server `c`, which has no `url`
  help: None
""")


@pytest.mark.parametrize(
    "key",
    [
        *("name", "displayName", "version", "description", "homepage", "repository", "license"),
        *("keywords", "dependencies", "author", "defaultEnabled", "skills", "agents", "workflows"),
        *("outputStyles", "commands", "hooks", "mcpServers", "lspServers"),
    ],
)
def test_each_field_of_a_manifest_is_held_to_its_kind(found, key):
    assert f"whose `{key}` is a number" in found(
        None, {MANIFEST: json.dumps({"name": "a", key: 1})}
    )


def test_only_a_plugin_may_list_its_servers_bare(found):
    assert found(None, {**skill("sow"), ".mcp.json": '{"a": {}}'}) == ""
    assert found(None, {**PLUGIN, ".mcp.json": '{"servers": {"a": {}}}'}) == ""


def test_a_marketplace_that_is_refused(remedies):
    sources = [{"source": kind} for kind in ("github", "url", "git-subdir", "npm")]
    plugins = [{"name": f"p{n}", "source": s} for n, s in enumerate([*sources, {}, "beds", "."])]
    plugins += [{"name": "p0", "source": "./", "strict": 1, "tags": "soil"}]
    assert remedies({MARKETPLACE: market(*plugins, name="healthcare", owner={})}) == snapshot("""\
error at '"healthcare"': Claude Code keeps the name `healthcare` for Anthropic, and refuses it elsewhere
  help: choose another name
error at '{': Claude Code refuses an owner with no `name`
  help: None
error at '{': Claude Code refuses a source with no `repo`
  help: None
error at '{': Claude Code refuses a source with no `url`
  help: None
error at '{': Claude Code refuses a source with no `path`
  help: None
error at '{': Claude Code refuses a source with no `package`
  help: None
error at '{': Claude Code refuses a source with no `source`
  help: None
error at '"beds"': Claude Code refuses a path that does not start with `./`
  help: start it at the folder above `.claude-plugin`
  unsafe: '"./beds"'
error at '"p0"': Claude Code refuses a marketplace that lists `p0` twice
  help: rename one, or delete it
error at '"strict"': Claude Code refuses a plugin's entry whose `strict` is a number
  help: write `true` or `false`
error at '"tags"': Claude Code refuses a plugin's entry whose `tags` is text
  help: write a list
""")


def test_a_marketplace_may_root_its_plugins_and_anthropic_may_use_its_own_names(found):
    settings = {"name": "healthcare", "owner": {"name": "Anthropic"}}
    listing = market({"name": "a", "source": "a"}, metadata={"pluginRoot": "./all"}, **settings)
    assert found(None, {MARKETPLACE: listing, "all/a/README.md": ""}) == ""
    assert "dead-reference" in found(None, {MARKETPLACE: listing})


def test_the_manifests_of_other_hosts(remedies):
    prompts = ["a" * 128, "b" * 129]
    codex = {"mcpServers": "a.json", "apps": "./../b", "interface": {"defaultPrompt": prompts}}
    files = {".codex-plugin/plugin.json": json.dumps(codex), ".cursor-plugin/plugin.json": "{}"}
    assert remedies(files) == snapshot("""\
error at '"a.json"': Codex ignores a path that does not start with `./`, or that holds `..`
  help: start it at the folder above `.codex-plugin`
error at '"./../b"': Codex ignores a path that does not start with `./`, or that holds `..`
  help: start it at the folder above `.codex-plugin`
warning at '"bbbbbbbbbbbbbbbbbbbbbbb': Codex drops this prompt: it shows 3, of up to 128 characters each
  help: shorten the list or the prompt
warning at '{': Cursor's schema needs a plugin's `name` in lower-case letters, digits, `-` and `.`
  help: put any other form in `displayName`
""")


def test_skills_that_clash_and_edits_left_half_done(remedies):
    files = {
        **skill("sow", "<<<<<<< ours\nSow.\n=======\nPlant.\n>>>>>>> theirs\n"),
        **skill("reap", "```sh\nreap\n\nThen store the grain.\n"),
        "reap/samples/weed/SKILL.md": skill("weed")["weed/SKILL.md"],
        **subagents("name: a\ndescription: Digs.", "name: a\ndescription: Rakes."),
        MARKETPLACE: market(*[{"name": "a", "source": "./"}] * 2),
    }
    assert remedies(files) == snapshot("""\
error at '"a"': Claude Code refuses a marketplace that lists `a` twice
  help: rename one, or delete it
error at 'a': the name `a` also belongs to 1 different subagent, and Claude Code keeps only one
  help: rename one, or delete it
warning at '```': this code fence never closes, so the rest of the file reads as code
  help: close it; or, if a fence above holds another, give the outer one more backticks
warning at '---': this lies inside the skill `reap`: Codex lists it as another skill, and Claude Code does not find it
  help: if it is a page or a sample, rename it; if it is a skill, move it out
warning at '<<<<<<<': a merge conflict was left unresolved here
  help: keep one version, and delete the markers
""")


def test_what_works_only_on_its_authors_machine(remedies):
    body = (
        "Read /Users/greta/beds.txt. Never write /home/greta/beds.txt.\n\n"
        "Open ~/.claude/skills/sow/a.py first.\n\n"
        "```sh\n./a.py --all\n./b.js\n./c.mjs\n./d.rb\n./e.pl\n./f.sh\n```\n"
    )
    scripts = {f"sow/{name}": "#!\n" for name in ("a.py", "b.js", "c.mjs", "d.rb", "e.pl", "f.sh")}
    command = {"commands/dig.md": "Run `${CLAUDE_PLUGIN_ROOT}/dig.rb`.\n", "dig.rb": "#!\n"}
    assert remedies({**skill("sow", body), **scripts, **PLUGIN, **command}) == snapshot("""\
warning at 'dig.rb': `dig.rb` has no run bit, so this command fails
  help: put `ruby` before it, or commit it with a `#!` line after `chmod +x`
warning at '/Users/greta/beds.txt': this path is in the home folder of `greta`, which others do not have
  help: start it at the skill, at the project or at `~`
warning at '.claude/skills/sow/a.py': this reaches the skill's own file through one install folder of many
  help: write `a.py`, which starts at the skill's folder
warning at 'a.py': `a.py` has no run bit, so this command fails (and 5 more like it)
  help: put `python3` before it, or commit it with a `#!` line after `chmod +x`
""")


@pytest.mark.parametrize(
    ("name", "limit", "header"),
    [
        ("AGENTS.md", 32 * 2**10, ""),
        (".github/agents/a.agent.md", 30_000, "---\ndescription: Digs.\n---\n"),
        ("sow/SKILL.md", 25_000, "---\nname: sow\ndescription: Sows.\n---\n"),
    ],
)
def test_a_file_may_be_as_large_as_its_limit(found, name, limit, header):
    assert found("oversized", {name: header + "a" * limit}) == ""
    assert found("oversized", {name: header + "a" * (limit + 1)}) != ""


def test_what_is_past_a_limit(remedies):
    wordy = f"description: {'Sow. ' * 199}Reap.\n"
    listed = [skill(f"bed-{n}", fields=wordy) for n in range(8)]
    files = {
        "AGENTS.md": "Rake.\n" * 3000,
        "beds/AGENTS.md": "Weed.\n" * 3000,
        ".github/agents/a.agent.md": agent("description: Digs.") + "Dig.\n" * 6000,
        **skill("sow", "Sow it.\n" * 501, f"{wordy}when_to_use: {'In May. ' * 70}Now.\n"),
        **{f".claude/skills/{name}": text for one in listed for name, text in one.items()},
    }
    assert remedies(files) == snapshot("""\
warning at 'description': these 8 skills' descriptions have 8,040 characters in all, and past about 8,000 Claude Code and Codex shorten or drop some
  help: shorten the longest, split the set, or set `disable-model-invocation` on some
error at '---': this agent has 30,006 characters, and Copilot on GitHub takes 30,000
  help: move detail to a skill
error at 'Weed.': Codex stops reading here: with those in the folders above, this file has 36,000 bytes, and its default limit is 32,768
  help: move what few tasks need to a page of its own, and link to that
warning at '---': this skill has 501 lines and about 1,000 tokens; the spec advises 500 and 5,000 at most
  help: move detail to pages under references/, which are read only when needed
error at 'when_to_use': Claude Code cuts this and `description` at 1,536 characters
  help: cut at least 28
""")


def test_a_linked_or_misnamed_skill_file(remedies, tmp_path):
    (tmp_path / "sow").mkdir()
    Path(tmp_path, "sow/SKILL.md").symlink_to("real.md")
    files = {
        "sow/real.md": skill("sow")["sow/SKILL.md"],
        "reap/skill.md": skill("reap")["reap/SKILL.md"],
    }
    assert remedies(files) == snapshot("""\
error at '': hosts look for `SKILL.md`, not `skill.md`
  help: rename the file
warning at '': this file is a link, and Codex skips a linked `SKILL.md`
  help: put the real file here, or link the whole folder
""")


def test_a_garbled_character_in_an_address_is_not_fixed_unseen(remedies):
    body = "Read [this](cafÃ©.md), menus/cafÃ© and cafÃ©.txt at the cafÃ©.\n"
    assert remedies({**skill("sow", body), "sow/cafÃ©.md": "Soup.\n"}).count(" safe: ") == 1


def test_a_link_to_another_skill_is_not_offered_this_ones_own_page(remedies):
    assert remedies(skill("sow", "Then [reap](skills/reap/SKILL.md).\n")) == (
        "warning at 'skills/reap/SKILL.md': `skills/reap/SKILL.md` is not in this skill\n"
        "  help: add the file, or correct the path\n"
    )
