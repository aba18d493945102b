import json
import os
import subprocess
from pathlib import Path

import pytest
from inline_snapshot import snapshot

from tests.support import FAMILY, tree, write

AGENT = "---\nname: taster\ndescription: Tastes a dish.\n---\n\n"
SCRIPT = {"type": "command", "command": 'sh "${CLAUDE_PLUGIN_ROOT}/hooks/log.sh"'}
PLUGIN = {
    **FAMILY,
    "family.yaml": FAMILY["family.yaml"] + "target: plugin\n",
    "blocks/taste.md": "Taste first.\n",
    "plugin/agents/taster.md.j2": AGENT
    + '{% include "blocks/facts.md" %}\n{% include "blocks/taste.md" %}\n',
    "plugin/commands/order.md": "Order {{ soup }} for $ARGUMENTS.\n",
    "plugin/hooks/hooks.json": json.dumps({"hooks": {"Stop": [{"hooks": [SCRIPT]}]}}),
    "plugin/hooks/log.sh": "true\n",
}


@pytest.fixture
def found(ledger):
    def lint(files):
        write("source", {**PLUGIN, **files})
        findings = ledger("lint", "source", "--format", "json").json["findings"]
        return [f"{each['id']} {each['path']}" for each in findings]

    return lint


def test_its_parts_are_rendered_with_the_familys_blocks(ledger, found):
    assert found({}) == []
    assert ledger("build").code == 0
    built = tree("build")
    assert built["agents/taster.md"].endswith(b"(`no-new-facts`).\nTaste first.\n")
    assert built["commands/order.md"] == PLUGIN["plugin/commands/order.md"].encode()
    assert "plugin/: agents/taster.md" in ledger("explain", "taste").out


def test_the_authors_hooks_stand_beside_the_familys_and_never_twice(ledger):
    write("source", PLUGIN)
    ledger("build")
    merged = Path("build/hooks/hooks.json").read_bytes()
    own, ours = json.loads(merged)["hooks"]["Stop"]
    assert (own["hooks"], "gate.py" in ours["hooks"][0]["command"]) == ([SCRIPT], True)
    write("source", {"plugin/hooks/hooks.json": merged})
    assert ledger("build", "--check").code == 0


@pytest.mark.skipif(os.name == "nt", reason="It needs sh.")
def test_a_subagent_reaches_the_gate_of_the_home(ledger):
    page = AGENT + '{{ reference("courses.md") }}\n'
    write("source", {**PLUGIN, "plugin/agents/taster.md.j2": page})
    ledger("build")
    command = Path("build/agents/taster.md").read_text().split("`")[1]
    env = {**os.environ, "CLAUDE_PLUGIN_ROOT": "build"}
    assert b"Starters come first" in subprocess.check_output(["sh", "-c", command], env=env)


@pytest.mark.parametrize(
    ("name", "text", "id"),
    [
        ("agents/b.md.j2", AGENT.replace("taster", "b") + '{{ rule("no-rush") }}', "unknown-rule"),
        ("commands/b.md.j2", '{{ card("VC-" ~ "09") }}', "unknown-card"),
        ("commands/b.md", "See VC-09.\n", "unknown-card"),
        ("commands/b.md.j2", "{{ soup }}", "template"),
        ("commands/b.md", "Run `sh ${CLAUDE_PLUGIN_ROOT}/hooks/gone.sh`.\n", "dead-reference"),
        ("hooks/hooks.json", '{"hooks": {},}', "syntax"),
        ("hooks/hooks.json", '{"hooks": {"Stopp": []}}', "schema"),
        ("skills/menu-writer/more.txt", "", "duplicate-id"),
    ],
)
def test_a_fault_is_reported_in_the_source(found, name, text, id):
    assert found({f"plugin/{name}": text}) == [f"{id} source/plugin/{name}"]


def test_a_manifest_without_a_name_adds_to_the_generated_one(ledger, found):
    assert found({"plugin/.claude-plugin/plugin.json": '{"license": "MIT"}'}) == []
    ledger("build")
    manifest = json.loads(Path("build/.claude-plugin/plugin.json").read_bytes())
    assert (manifest["version"], manifest["license"]) == ("1.2.0", "MIT")


def test_what_a_build_or_an_install_leaves_out_is_said(ledger):
    write("source", PLUGIN)
    assert "only a plugin ships this folder" in ledger("build", "--target", "portable").out
    gateless = {
        "roles/a/SKILL.md.j2": "---\ndescription: Cook.\n---\n",
        "plugin/commands/a.md": "A",
    }
    write(
        "plain", {**gateless, "family.yaml": "format: 1\nname: a\nversion: 1.0.0\ntarget: plugin"}
    )
    assert "nothing of plugin/" in ledger("install", "plain", "--to", "skills").out


def test_files_where_no_build_looks_are_reported(ledger):
    stray = ["agents/a.md", "agents/b.md", ".mcp.json", "roles/a.md", "refrences/a.md", "notes.md"]
    spared = ["README.md", "LICENSE", "evals/a.md", "plan.yaml"]
    write("source", {**FAMILY, **dict.fromkeys([*stray, *spared], "{}")})
    findings = ledger("lint", "source", "--format", "json").json["findings"]
    assert [f"{f['path']}: {f['message']}" for f in findings] == snapshot(
        [
            "source/.mcp.json: no build ships this file",
            "source/agents/a.md: no build ships what is in agents/",
            "source/notes.md: no build ships this file",
            "source/refrences/a.md: no build ships what is in refrences/",
            "source/roles/a.md: no build ships this file",
        ]
    )


@pytest.mark.parametrize(("agent", "is_found"), [("taster", True), ("waiter", False)])
def test_a_skill_may_link_to_a_part_of_its_plugin(found, agent, is_found):
    page = f"---\ndescription: Cook soup.\n---\nAsk [the agent](../../agents/{agent}.md).\n"
    assert (found({"roles/soup/SKILL.md.j2": page}) == []) == is_found
