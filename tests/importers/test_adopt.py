import os
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from inline_snapshot import snapshot

from ledger.importers.adopt import proven_source
from ledger.model.files import File
from ledger.workspace.project import examine
from tests.skills import OTHER_PASSAGE, PASSAGE, brief, skill
from tests.support import FAMILY, tree, write

SHARED = f"## Step 2: Watering the trays\n\n{PASSAGE} Keep {{{{ this }}}} and {{% that %}}.\n"
SCRIPT = b"#!/bin/sh\r\n" + b"echo {{ dig }}\r\n" * 20
PICTURE = bytes(range(256))
GARDEN = {
    **skill("sow", f"# Sow\n\nNever sow in frost. Rake {{#first}}.\n\n{SHARED}\n## End\n"),
    **skill("reap", f"# Reap\n\n{SHARED}\nYou must wear gloves. See [it](../sow/SKILL.md).\n"),
    **skill("prune", f"{OTHER_PASSAGE}\n"),
    **skill("graft", OTHER_PASSAGE.replace("every", "each")),
    "windows/SKILL.md": f"\ufeff---\r\nname: other\r\n---\r\n{PASSAGE}\r\n".encode(),
    **{f"{name}/scripts/dig.sh": SCRIPT for name in ("sow", "reap")},
    **{f"{name}/assets/bed.png": PICTURE for name in ("sow", "reap")},
    "sow/assets/label.md.j2": "{{ crop }}\n",
    "sow/latin.md": b"caf\xe9",
    "sow/.hidden": "",
}


@pytest.fixture
def garden(ledger):
    write("garden", GARDEN)
    for name in ("sow", "reap"):
        Path("garden", name, "scripts/dig.sh").chmod(0o755)
    return snapshot_of("garden")


def snapshot_of(folder):
    files = tree(folder).items()
    return {n: (data, os.access(Path(folder, n), os.X_OK)) for n, data in files if "/" in n}


def test_adopted_skills_build_back_to_the_same_bytes_and_run_bits(ledger, garden):
    assert ledger("adopt", "garden").code == 0
    assert ledger("build").code == 0
    assert snapshot_of("build") == snapshot_of("garden") == garden


def test_shared_text_moves_to_named_blocks_and_near_copies_are_listed(ledger, garden):
    assert ledger("adopt", "garden").out == snapshot("""\
Near copies, for you to merge:
  source/blocks/watering-trays.md:3:1
    source/roles/windows/SKILL.md:4:1 lacks "Keep {{ '{{' }} this }} and {{ '{%' }} that %"
  source/roles/graft/SKILL.md:6:1
    source/roles/prune/SKILL.md:6:1 says "every" for "each"

Adopted 5 skills into source, which builds back to the same bytes.
Shared text moved to 4 blocks and saved 630 of 2,707 bytes (23%).
source/baseline.json holds 6 findings that the skills had.
source/ledger.yaml lists 2 must or never sentences that nothing enforces.
Next: ledger build
""")
    assert list(tree("source/blocks")) == snapshot(
        ["bed.png", "dig.sh", "label.md.j2", "watering-trays.md"]
    )
    assert Path("source/roles/sow/SKILL.md.j2").read_text() == snapshot("""\
---
name: sow
description: Tend a garden.
---

# Sow

Never sow in frost. Rake {{ '{#' }}first}.

{% include "blocks/watering-trays.md" %}

## End
""")


def test_old_faults_do_not_block_but_a_new_one_does(ledger, garden):
    ledger("adopt", "garden")
    assert ledger("lint", "source", "--strict").code == 0
    write("source/roles", skill("prune", "See [it](../sow/SKILL.md).\n"))
    assert brief(ledger("lint", "source", "--format", "json")).count("\n") == 1
    assert ledger("build").code == 1


def test_writing_the_sources_baseline_again_keeps_what_it_knew(ledger, garden):
    ledger("adopt", "garden")
    before = Path("source/baseline.json").read_bytes()
    ledger("lint", "source", "--write-baseline", "source/baseline.json")
    assert Path("source/baseline.json").read_bytes() == before


def test_directives_are_drafted_as_rows_that_need_only_an_owner(ledger, garden):
    ledger("adopt", "garden")
    draft = Path("source/ledger.yaml").read_text()
    assert draft.partition("judgments:")[2] == snapshot("""\

  # J-01:  # reap/SKILL.md:12
  #   judgment: "You must wear gloves."
  #   roles: [reap]
  #   owner:
  # J-02:  # sow/SKILL.md:8
  #   judgment: "Never sow in frost."
  #   roles: [sow]
  #   owner:
""")
    Path("source/ledger.yaml").write_text(
        draft.replace("\n  # ", "\n  ").replace("owner:\n", "owner: H\n")
    )
    project = examine(Path("source"))
    assert project.verdict.ok
    assert [row.spec.roles for row in project.family.judgments] == [("reap",), ("sow",)]


def test_one_adopted_skill_gains_tiers_and_rules_while_the_rest_stay_as_they_are(ledger, garden):
    ledger("adopt", "garden")
    family = Path("source/family.yaml").read_text() + "roles:\n  prune: {mode: write}\n"
    contract = {
        name: FAMILY[name] for name in ("tiers.yaml", "rules.yaml", "voice.md", "ledger.yaml")
    }
    template = Path("source/roles/prune/SKILL.md").rename("source/roles/prune/SKILL.md.j2")
    template.write_text(template.read_text() + "\n{{ protocol() }}\n\n{{ ledger_table() }}\n")
    write("source", {**contract, "family.yaml": family})
    assert ledger("build").code == 0
    built = snapshot_of("build")
    assert {"prune-lite/scripts/gate.py", "prune/scripts/gate.py", "prune-max/SKILL.md"} <= {*built}
    assert {n: f for n, f in built.items() if not n.startswith("prune")} == {
        n: f for n, f in garden.items() if not n.startswith("prune")
    }


@pytest.mark.parametrize("into", ["taken", "garden/sow/source"])
def test_adopt_neither_overwrites_nor_writes_into_its_input(ledger, garden, into):
    write("taken", {"notes.md": "Mine."})
    before = tree(".")
    assert ledger("adopt", "garden", "--into", into).code == 2
    assert tree(".") == before


def test_two_skills_of_one_name_are_refused_unless_they_are_the_same(ledger):
    write("all/a", skill("sow"))
    write("all/b", skill("sow", "Otherwise.\n"))
    assert "two different skills are called `sow`" in ledger("adopt", "all").err
    write("all/b", skill("sow"))
    assert ledger("adopt", "all", "--format", "json").json["skills"] == ["sow"]


def test_what_cannot_be_adopted_is_named_and_the_rest_is_adopted(ledger):
    write("garden", {**skill("sow"), "sow/.DS_Store": "x"})
    Path("garden/sow/gone.md").symlink_to("nothing")
    result = ledger("adopt", "garden")
    assert (result.code, result.err) == snapshot(
        (
            0,
            """\
left out: garden/sow/gone.md: this link leads to `nothing`, which does not exist
left out: garden/sow/.DS_Store: an editor or the system left it, and no build ships it
""",
        )
    )


LINES = st.sampled_from(
    [PASSAGE, f"  {OTHER_PASSAGE}", "", " ", "# A", "```", "{{{", "{% raw %}", "{", "\f"]
)
PAGES = st.lists(LINES, max_size=8).map("\n".join)


@given(PAGES, PAGES)
def test_no_mix_of_template_syntax_and_shared_lines_needs_the_fallback(first, second):
    skills = {
        name: {
            "SKILL.md": File(name, skill(name, f"{PASSAGE}\n\n{body}")[f"{name}/SKILL.md"].encode())
        }
        for name, body in (("reap", first), ("sow", second))
    }
    family = "format: 1\nname: garden\nversion: 1.0.0\npackage_name: '{role}'\n"
    assert {"roles/reap/SKILL.md.j2", "roles/sow/SKILL.md.j2"} <= {*proven_source(skills, family)}
