import os
import subprocess
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from inline_snapshot import snapshot

from ledger.importers.adopt import proven_layout
from ledger.importers.adopt.sharing import Sharing
from ledger.model.files import File, Source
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
  source/blocks/watering-trays.md:1:1
    source/roles/windows/SKILL.md:4:1 lacks "Keep {{ '{{' }} this }} and {{ '{%' }} that %"
  source/roles/graft/SKILL.md:6:1
    source/roles/prune/SKILL.md:6:1 says "every" for "each"

Adopted 5 skills into source, which builds back to the same bytes.
Shared text moved to 4 blocks, used in 7 places, and saved 599 of 2,707 bytes (22%).
source/baseline.json holds 6 findings that the skills had.
The skills give 2 orders that nothing enforces (reap 1, sow 1). To draft rules for one:
  ledger adopt garden --draft reap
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

## Step 2: Watering the trays

{% include "blocks/watering-trays.md" %}

## End
""")


def test_old_faults_do_not_block_but_a_new_one_does(ledger, garden):
    ledger("adopt", "garden")
    assert ledger("lint", "source", "--strict").code == 0
    write("source/roles", skill("prune", "See [it](../sow/SKILL.md).\n"))
    assert brief(ledger("lint", "source", "--format", "json")).count("\n") == 1
    assert ledger("build").code == 1


def test_where_links_between_skills_are_the_habit_one_more_stops_no_build(ledger):
    for number in range(10):
        write("skills", skill(f"bed{number}", "See [it](../sow/SKILL.md).\n"))
    write("skills", skill("sow"))
    ledger("adopt", "skills", "--in-place")
    write("skills", skill("sow", "See [it](../bed1/SKILL.md).\n"))
    result = ledger("adopt", "skills", "--update", "--format", "json")
    assert (result.code, [f["level"] for f in result.json["findings"]]) == (0, ["warning"])


def test_writing_the_sources_baseline_again_keeps_what_it_knew(ledger, garden):
    ledger("adopt", "garden")
    before = Path("source/baseline.json").read_bytes()
    ledger("lint", "source", "--write-baseline", "source/baseline.json")
    assert Path("source/baseline.json").read_bytes() == before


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


STRUCTURE = ["# A", "## B", "```", "1. a", "2. b", "---", "<!--", "-->", "Then:", "", " ", "\f"]
SYNTAX = ["{{{", "{% raw %}", "{", "sow", "{sow"]
LINES = st.sampled_from([PASSAGE, f"  {OTHER_PASSAGE}", *STRUCTURE, *SYNTAX])
PAGES = st.lists(LINES, max_size=12).map("\n".join)


@given(PAGES, PAGES, PAGES)
def test_no_mix_of_template_syntax_and_shared_lines_needs_the_fallback(first, second, third):
    pages = {"reap": first, "sow": second, "dig": third}
    skills = {
        name: {
            "SKILL.md": File(name, skill(name, f"{PASSAGE}\n\n{body}")[f"{name}/SKILL.md"].encode())
        }
        for name, body in pages.items()
    }
    family = b"format: 1\nname: garden\nversion: 1.0.0\npackage_name: '{role}'\n"
    layout = proven_layout(skills, Source.of({"family.yaml": family}), Sharing())
    assert {f"roles/{name}/SKILL.md.j2" for name in pages} <= {*layout.files}


def git(*arguments):
    command = ["git", "-c", "user.name=a", "-c", "user.email=a@example.org", *arguments]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def test_in_place_git_sees_only_new_files_and_no_installer_finds_a_skill_in_the_source(
    ledger, garden, monkeypatch
):
    monkeypatch.chdir("garden")
    write(".", {".gitignore": ".env\n", "sow/.env": "KEY=1", **skill("old/sow", "Otherwise.\n")})
    write(
        "reap", {"parts/mow/SKILL.md": "---\nname: mow\n---\n", "bad/SKILL.md": "---\n: [\n---\n"}
    )
    Path("reap/linked.md").symlink_to("../sow/latin.md")
    for command in (["init"], ["add", "."], ["commit", "-m", "Skills"]):
        git(*command)
    result = ledger("adopt", ".", "--in-place")
    assert "left out: reap/linked.md: it is a link, and stays one" in result.err
    assert git("status", "--short") == "?? .ledger-garden.json\n?? source/\n"
    assert ledger("build", "--check").code == ledger("lint", "--strict").code == 0
    assert not [name for name in tree("source") if name.lower().endswith(("skill.md", ".env"))]
    assert "  old-sow: old/sow\n" in Path("source/family.yaml").read_text()
    assert "--update" in ledger("adopt", ".", "--in-place").err


def test_a_skill_at_the_root_takes_what_it_names_and_not_the_skills_below(ledger):
    page = skill("guide", "Read docs/soil.md, then CLAUDE.md.\n")["guide/SKILL.md"]
    others = dict.fromkeys(["docs/soil.md", "docs/other.md", "CLAUDE.md", "scripts/ci.sh"], "Hi.\n")
    write(".", {"SKILL.md": page, **others, **skill("sow"), **skill("tests/fixtures/x")})
    assert ledger("adopt", ".", "--in-place", "--format", "json").json["skills"] == ["guide", "sow"]
    assert list(tree("source/roles")) == [
        "guide/SKILL.md.j2",
        "guide/docs/soil.md",
        "sow/SKILL.md.j2",
    ]
    assert ledger("build", "--check").code == ledger("adopt", ".", "--update").code == 0


def test_a_part_of_the_source_that_git_would_not_commit_is_named(ledger):
    git("init")
    write(".", {".gitignore": "blocks/\n"})
    write("skills", {**skill("sow", SHARED), **skill("reap", SHARED)})
    assert "(use `git add -f`): source/blocks\n" in ledger("adopt", "skills", "--in-place").out
