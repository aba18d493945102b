import json
from pathlib import Path

import pytest

from tests.support import tree, write

SHARED = (
    "## Watering\n\n" + "Water the seedlings early, and let the top of the soil dry. " * 14 + "\n"
)
KIT = {
    ".claude-plugin/plugin.json": '{\n "name": "garden",\n "version": "2.1.0",\n "hooks": "./h.json"\n}\n',
    "skills/sow/SKILL.md": f"---\nname: sow\ndescription: Sow seeds.\n---\n\n{SHARED}",
    "agents/weeder.md": f"---\nname: weeder\ndescription: Pulls weeds.\n---\n\n{SHARED}",
    "commands/plant.md": "Plant {{ $ARGUMENTS }}.\n",
    "h.json": '{"hooks": {}}',
    "README.md": "# Garden\n",
}


def built(folder):
    return {name: data for name, data in tree(folder).items() if not name.startswith(".ledger-")}


@pytest.mark.parametrize("without", [None, "skills/sow/SKILL.md"])
def test_a_plugin_builds_back_whole(ledger, without):
    write("kit", {name: text for name, text in KIT.items() if name != without})
    assert ledger("adopt", "kit").code == ledger("build").code == 0
    assert built("build") == tree("kit")
    settings = Path("source/family.yaml")
    settings.write_text(settings.read_text().replace("2.1.0", "2.2.0"))
    ledger("build")
    assert json.loads(Path("build/.claude-plugin/plugin.json").read_bytes())["version"] == "2.2.0"


def test_in_place_edits_of_its_parts_flow_back(ledger):
    write("kit", KIT)
    adopted = ledger("adopt", "kit", "--in-place", "--format", "json").json
    assert adopted["plugin"] == sorted(KIT.keys() - {"README.md", "skills/sow/SKILL.md"})
    assert built("kit") == {name: text.encode() for name, text in KIT.items()}
    edits = {
        "agents/weeder.md": KIT["agents/weeder.md"].replace("early", "late", 1),
        ".claude-plugin/plugin.json": KIT[".claude-plugin/plugin.json"].replace("2.1", "2.2"),
        "commands/reap.md": "Reap.\n",
    }
    write("kit", edits)
    Path("kit/commands/plant.md").unlink()
    assert ledger("adopt", "kit", "--update").code == ledger("build", "--check").code == 0
    assert "late" in Path("kit/skills/sow/SKILL.md").read_text()
    assert {name: Path("kit", name).read_text() for name in edits} == edits
    assert list(tree("source/plugin/commands")) == ["reap.md"]


def test_a_built_part_is_linted_only_in_its_source(ledger):
    write(".", {**KIT, "commands/plant.md": "Read ${CLAUDE_PLUGIN_ROOT}/gone.md.\n"})
    assert ledger("adopt", ".", "--in-place", "--format", "json").json["known_findings"] == 1
    assert ledger("lint", "--format", "json").json["findings"] == []


def test_the_parts_of_a_plugin_further_down_are_named_as_left_out(ledger):
    write("market/plugins/garden", KIT)
    left_out = ledger("adopt", "market", "--format", "json").json["left_out"]
    assert list(left_out) == [f"market/plugins/garden/{part}" for part in ("agents", "commands")]


def marketplace(*sources):
    plugins = [{"name": f"p{n}", "source": source} for n, source in enumerate(sources)]
    said = {"name": "m", "owner": {"name": "o"}, "plugins": plugins}
    return {".claude-plugin/marketplace.json": json.dumps(said)}


@pytest.mark.parametrize(
    ("more", "broken"),
    [
        (marketplace("./"), 0),
        (marketplace("./", "./skills/reap"), 1),
        ({"skills/reap/.claude-plugin/plugin.json": '{"name": "reap"}'}, 1),
    ],
)
def test_a_skill_that_is_also_offered_alone_may_not_link_to_its_neighbours(ledger, more, broken):
    reap = "---\nname: reap\ndescription: Reap.\n---\nRead [this](../sow/SKILL.md).\n"
    write(".", {**KIT, **more, "skills/reap/SKILL.md": reap})
    lint = ("lint", "--select", "outside-reference", "--format", "json")
    assert len(ledger(*lint).json["findings"]) == broken
    assert ledger("adopt", ".", "--in-place").code == 0
    Path("source/baseline.json").unlink(missing_ok=True)
    assert len(ledger(*lint).json["findings"]) == broken
