import os
import shutil
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from inline_snapshot import snapshot

from ledger.compiler import compile_family
from ledger.diffs import lines_of, merged
from ledger.importers.update.carrying import Carrier
from ledger.importers.update.edits import Edit
from ledger.loader.family import load_family
from ledger.model.files import File, Source
from tests.importers.test_adopt import git
from tests.skills import OTHER_PASSAGE, PASSAGE, skill
from tests.support import FAMILY, tree, write

WATERING = f"## Watering\n\n{PASSAGE}\n\n- Use rain {{{{ water }}}}.\n- Fill the can.\n"
SCRIPT = "#!/bin/sh\n" + "echo dig\n" * 20
SOW, REAP, DIG = (Path(f"skills/{name}/SKILL.md") for name in ("sow", "reap", "dig"))
BLOCK = Path("source/blocks/watering.md")


@pytest.fixture
def garden(ledger):
    for name in ("sow", "reap", "dig"):
        body = f"# {name.title()}\n\nStart early.\n\n{WATERING}\n## End\n\nRest, {name.upper()}.\n"
        write("skills", {**skill(name, body), f"{name}/dig.sh": SCRIPT})
    assert ledger("adopt", "skills", "--in-place").code == 0


@pytest.fixture
def update(ledger):
    def run(*options, folder="skills", code=0):
        result = ledger("adopt", folder, "--update", *options)
        assert result.code == code, result
        assert code or "--dry-run" in options or ledger("build", "--check").code == 0
        return result.out

    return run


def edit(path, old, new):
    data = Path(path).read_bytes()
    assert old.encode() in data
    Path(path).write_bytes(data.replace(old.encode(), new.encode(), 1))
    return Path(path).read_bytes()


def test_an_edit_to_shared_text_is_shown_first_and_then_reaches_every_skill(garden, update):
    edited, before = edit(SOW, "Fill the", "Rinse {% the"), tree(".")
    assert update("--dry-run") == snapshot("""\
edited   skills/sow/SKILL.md -> source/blocks/watering.md
         also changes 2 skills: dig, reap
         @@ -12,7 +12,7 @@
         -- Fill the can.
         +- Rinse {% the can.
Would change 1 file in source.
""")
    assert tree(".") == before
    update()
    assert SOW.read_bytes() == edited
    assert "Rinse {% the can" in REAP.read_text()
    assert update() == "Nothing to change in source.\n"


@pytest.mark.parametrize(
    ("old", "new", "is_shared"),
    [
        ("Start early.", "Start late.", False),
        ("Tend a garden.", "Tend beds.", False),
        ("- Use rain {{ water }}.\n", "", True),
        ("Fill the can.\n", "Fill the can.\n- Lift it.\n", True),
        ("Fill the can.\n", "Fill the can.\n\n## Mine\n\nText.\n", False),
        ("## Watering", "Above it.\n\n## Watering", False),
        ("early.\n\n## Watering", "late.\n\n## Giving water", True),
        (f"{WATERING}\n", "", False),
        (WATERING, "## Watering\n", False),
        (f"{WATERING}\n## End\n\nRest, SOW.\n", f"## End\n\nRest, SOW.\n\n{WATERING}", False),
    ],
)
def test_an_edit_goes_where_its_author_would_expect(garden, update, old, new, is_shared):
    edited, other = edit(SOW, old, new), REAP.read_bytes()
    update()
    assert (SOW.read_bytes(), REAP.read_bytes() != other) == (edited, is_shared)


def test_a_line_that_moves_out_of_a_block_is_not_taken_from_other_skills(garden, update):
    edit(SOW, "- Use rain {{ water }}.\n", "")
    edited, other = edit(SOW, "SOW.\n", "SOW.\n\n- Use rain {{ water }}.\n"), REAP.read_bytes()
    update()
    assert (SOW.read_bytes(), REAP.read_bytes()) == (edited, other)


def test_an_edit_that_the_build_would_undo_is_left(garden, update):
    edit(SOW, "name: sow", "name: seed")
    assert "line 2 is computed or repeated, and would build as `name: sow`" in update(code=1)


def test_detach_keeps_edits_of_a_block_and_of_a_shared_file_to_their_skill(ledger, garden, update):
    edit(SOW, "Fill", "Rinse")
    edit("skills/sow/dig.sh", "dig", "sow")
    before = tree("skills/reap"), tree("skills/sow")
    assert "no longer includes blocks/watering.md" in update("--detach")
    assert (tree("skills/reap"), tree("skills/sow")) == before
    assert ledger("lint", "--strict").code == 0


def test_edits_to_other_lines_of_a_block_merge_and_equal_ones_count_once(garden, update):
    edit(SOW, "Fill the can.\n", "Fill the can.\n- Lift it.\n")
    edit(DIG, "Fill the can.\n", "Fill the can.\n- Lift it.\n")
    edit(REAP, "## Watering", "## Water")
    update()
    assert BLOCK.read_text().startswith("## Water\n")
    assert BLOCK.read_text().endswith("can.\n- Lift it.\n")
    assert DIG.read_text().count("Lift") == 1


def test_two_edits_that_conflict_are_shown_and_kept_while_the_rest_flows(ledger, garden, update):
    edited = edit(SOW, "Fill", "Rinse"), edit(REAP, "Fill", "Empty")
    edit(DIG, "Start early", "Start late")
    assert update(code=1) == snapshot("""\
edited   skills/dig/SKILL.md -> source/roles/dig/SKILL.md.j2
left     skills/reap/SKILL.md: it and sow/SKILL.md change source/blocks/watering.md differently
         @@ -12,7 +12,7 @@
         -- Fill the can.
         +- Empty the can.
left     skills/sow/SKILL.md: it and reap/SKILL.md change source/blocks/watering.md differently
         @@ -12,7 +12,7 @@
         -- Fill the can.
         +- Rinse the can.
Changed 1 file in source.
Left 2 edited files untouched. For each, do one of these:
  undo or mend the part at fault, and run this again;
  run this with --detach, if the edit is to a shared block and meant for one skill;
  make the change in the source. `ledger build --force` then discards the edits.
""")
    assert (SOW.read_bytes(), REAP.read_bytes()) == edited
    assert "edited by hand" in ledger("build").err
    edit(DIG, "## Watering", "## Water")
    assert "it would also change" in update(code=1)
    edit(REAP, "Empty", "Rinse")
    update()
    assert all(text in DIG.read_text() for text in ("late", "## Water\n", "Rinse"))


def test_an_edit_with_which_the_source_would_not_build_is_left(garden, update):
    edit(SOW, "description:", "summary:")
    edit(REAP, "Start early.", "Start late.")
    assert "skills/sow/SKILL.md: the source would have a fault" in update(code=1)
    assert "summary" not in Path("source/roles/sow/SKILL.md.j2").read_text()
    assert "late" in Path("source/roles/reap/SKILL.md.j2").read_text()


def test_where_the_source_has_changed_too_git_gives_the_common_version(ledger, garden, update):
    git("init"), git("add", "."), git("commit", "-m", "Adopt")
    edit(BLOCK, "Fill", "Rinse")
    edit(SOW, "Start early", "Start late")
    Path(".git").rename("away")
    assert "its source has changed too" in update(code=1)
    Path("away").rename(".git")
    assert ledger("adopt", "skills", "--update").code == 0
    assert all(text in SOW.read_text() for text in ("late", "Rinse"))


def test_files_that_are_added_deleted_or_made_runnable_flow_back(garden, update):
    write("skills/sow", {"notes.md": "{{ mine }}\n", "form.j2": "{{ a }}", ".DS_Store": ""})
    Path("skills/reap/dig.sh").unlink()
    Path("skills/dig/dig.sh").chmod(0o755)
    update("--detach")
    assert [*tree("source/roles/reap")] == ["SKILL.md.j2"]
    assert [*tree("source/roles/sow")] == ["SKILL.md.j2", "dig.sh.j2", "form.j2.j2", "notes.md"]
    assert [os.access(f"skills/{name}/dig.sh", os.X_OK) for name in ("dig", "sow")] == [True, False]


def test_an_editors_line_endings_and_mark_are_no_part_of_an_edit(garden, update):
    edited = edit(SOW, "Fill", "Rinse")
    SOW.write_bytes(b"\xef\xbb\xbf" + edited.replace(b"\n", b"\r\n"))
    update()
    assert SOW.read_bytes() == edited


def test_a_new_skill_joins_with_its_faults_and_uses_the_blocks(ledger, garden, update):
    write("skills/late", {**skill("sow", f"[It](gone.md)\n\n{WATERING}"), "sow/dig.sh": SCRIPT})
    before = tree("skills/late")
    assert "new      skills/late/sow -> source/roles/late-sow\n" in update()
    assert "blocks/watering.md" in Path("source/roles/late-sow/SKILL.md.j2").read_text()
    assert "blocks/dig.sh" in Path("source/roles/late-sow/dig.sh.j2").read_text()
    assert (tree("skills/late"), ledger("lint", "--strict").code) == (before, 0)
    shutil.rmtree("skills/late")
    update("--prune")
    assert "folders:" not in Path("source/family.yaml").read_text()


def test_a_skill_that_the_project_excludes_is_not_taken_in(garden, update):
    write(".", {"ledger.toml": 'exclude = ["skills/theirs/"]\n', **skill("skills/theirs")})
    assert update() == "Nothing to change in source.\n"


def test_a_deleted_skill_is_noticed_and_leaves_the_source_only_when_told(ledger, garden, update):
    shutil.rmtree("skills/dig")
    assert (
        "deleted  skills/dig, but source/roles/dig stays"
        in ledger("adopt", "skills", "--update").out
    )
    assert Path("source/roles/dig").exists()
    update("--prune")
    assert not Path("source/roles/dig").exists()


def test_the_folder_that_was_only_read_gives_new_skills_but_no_unproved_edits(ledger, update):
    write("skills", skill("sow", PASSAGE))
    ledger("adopt", "skills")
    write("skills", {**skill("sow", OTHER_PASSAGE), **skill("reap")})
    before = tree("skills")
    assert "no build here says which is newer" in update(code=1)
    assert ([*tree("source/roles")], tree("skills")) == (
        ["reap/SKILL.md.j2", "sow/SKILL.md"],
        before,
    )


def test_in_a_package_with_a_gate_prose_flows_and_computed_text_is_left(ledger, update):
    write("source", FAMILY)
    ledger("build")
    page = Path("build/menu-writer/SKILL.md")
    edit(page, "come from the original", "come from the old menu")
    edit("build/menu-writer-max/contract/references/courses.md", "first", "early")
    assert "also changes 5 skills" in update(folder="build")
    assert 'old menu ({{ rule("no-new-facts") }})' in Path("source/blocks/facts.md").read_text()
    assert "early" in Path("source/references/courses.md").read_text()
    edited, before = edit(page, "`no-new-facts`", "`facts`"), tree("source")
    assert "is computed, near source/" in update(folder="build", code=1)
    assert (page.read_bytes(), tree("source")) == (edited, before)


def test_a_role_with_a_gate_is_not_pruned_because_its_packages_moved(ledger):
    write("source", FAMILY)
    ledger("build")
    for package in list(Path("build").glob("menu-checker*")):
        package.rename(f"{package}-moved")
    assert "is a moved copy of `checker`" in ledger("adopt", "build", "--update", "--prune").err
    assert Path("source/roles/checker").exists()


def test_words_around_a_tag_in_the_frontmatter_flow(ledger, update):
    page = '---\ndescription: "Cook soup for {{ family.name }}. Use when hungry."\n---\n'
    write("source", {"family.yaml": "format: 1\nname: menu\nversion: 1.0.0\n"})
    write("source/roles", {"soup/SKILL.md.j2": page})
    ledger("build")
    edit("build/menu-soup/SKILL.md", "hungry", "cold")
    update(folder="build")
    assert Path("source/roles/soup/SKILL.md.j2").read_text() == page.replace("hungry", "cold")


@pytest.mark.parametrize("options", [["--dry-run"], ["--update"], ["--update", "--draft", "sow"]])
def test_wrong_usage_writes_nothing(ledger, options):
    write("skills", skill("sow"))
    assert (ledger("adopt", "skills", *options).code, [*tree(".")]) == (2, ["skills/sow/SKILL.md"])


def test_a_folder_above_the_output_is_not_mistaken_for_one_without_edits(ledger, garden):
    edit(SOW, "Fill", "Rinse")
    assert "run `ledger adopt skills --update`" in ledger("adopt", ".", "--update").err


def test_conflict_markers_do_not_spread_to_other_skills(garden, update):
    edit(SOW, "- Fill", "<<<<<<< HEAD\nRinse\n=======\nDry\n>>>>>>> other\n- Fill")
    assert "(conflict-marker)" in update(code=1)
    assert "HEAD" not in REAP.read_text()


LINES = st.lists(st.sampled_from(["\n", "a\n", "b c\n", "# D\n", "{{ e }}\n", "{#\n"]), max_size=4)
NESTED = Source.of(
    {
        "family.yaml": b"format: 1\nname: a\nversion: 1.0.0\n",
        "roles/a/SKILL.md": b"",
        "roles/a/b.md.j2": b'{% include "blocks/1" %}\n{% include "blocks/3" %}\n\na\n',
        "blocks/1": b"# One\n\n{% include 'blocks/2' %}\n\n{{ '{{' }} e }}\n",
        "blocks/2": b"b c\nTwo\n",
        "blocks/3": b"# Three\na\n",
    }
)


@given(st.integers(0, 10), st.integers(0, 10), LINES, st.booleans())
def test_any_edit_of_lines_is_carried_and_builds_back(start, length, new, detach):
    family = load_family(NESTED)[0]
    package = compile_family(family)[0][0]
    lines = lines_of(package.files["b.md"].data.decode())
    lines[start : start + length] = new
    file = File("", "".join(lines).encode())
    changes = (
        Carrier(NESTED, family, detach=detach).carry(Edit(package, "a", "b.md", file, file)).changes
    )
    source = NESTED.edited({name: changed.data for name, changed in changes.items()})
    assert compile_family(load_family(source)[0])[0][0].files["b.md"].data == file.data
    assert not (detach and any(name.startswith("blocks/") for name in changes))


@given(LINES.map("".join), LINES.map("".join))
def test_one_version_merges_to_itself(base, version):
    assert merged(base, [version, base, version]) == version
