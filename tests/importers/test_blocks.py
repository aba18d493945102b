from pathlib import Path

import pytest
from inline_snapshot import snapshot

from ledger.importers.adopt.names import slug
from ledger.importers.adopt.units import units_of
from tests.skills import OTHER_PASSAGE, PASSAGE, brief, skill
from tests.support import tree, write

WATERING = f"## Watering\n\n{PASSAGE}\n"
PRUNING = f"## Pruning\n\n{OTHER_PASSAGE}\n"


@pytest.fixture
def blocks(ledger):
    def adopted(**bodies):
        for name, body in bodies.items():
            write("skills", skill(name, body))
        assert ledger("adopt", "skills").code == 0
        return {name: data.decode() for name, data in tree("source/blocks").items()}

    return adopted


@pytest.mark.parametrize(
    "whole",
    [
        "| a | b |\n|---|---|\n| 1 | 2 |\n",
        "- one\n\n- two\n\n  more\n",
        "1. Dig.\n\n```sh\ndig\n\n# deep\n```\n\nThen rest.\n\n2. Sow.\n",
        "```\n## No heading\n\ntext\n```\n",
        "<!-- a\n\n# b -->\n",
    ],
)
def test_a_table_a_list_or_a_fence_is_one_unit(whole):
    text = f"Before.\n\n{whole}\nAfter.\n"
    assert [text[u.start : u.end] for u in units_of(text)] == ["Before.\n", whole, "After.\n"]


def test_a_list_that_differs_in_one_item_stays_whole_in_each_skill(blocks):
    items = f"## Steps\n\n- {PASSAGE}\n\n- {OTHER_PASSAGE}\n\n"
    assert blocks(sow=f"{items}- Sow.\n", reap=f"{items}- Reap.\n") == {}


def test_sections_that_always_adjoin_are_one_block_with_both_names(blocks):
    both = f"{WATERING}\n{PRUNING}"
    assert blocks(sow=f"# Sow\n\n{both}", reap=both) == {"watering-and-pruning.md": both}


def test_a_section_that_more_skills_have_is_cut_from_the_one_around_it(blocks):
    care = f"# Spring care\n\n{OTHER_PASSAGE}\n\n"
    assert blocks(sow=care + WATERING, reap=care + WATERING, dig=WATERING) == {
        "spring-care.md": care + '{% include "blocks/watering.md" %}\n',
        "watering.md": WATERING,
    }


def test_no_block_is_made_of_a_heading_and_an_include(blocks):
    care = f"# Spring care\n\n{WATERING}"
    assert blocks(sow=care, reap=care, dig=WATERING) == {"watering.md": WATERING}


def test_a_section_that_differs_only_by_the_skills_name_is_one_block(blocks):
    log = f"## Logging\n\n{PASSAGE} Then water.\n\n```sh\nlog --skill NAME # water\n```\n"
    found = blocks(**{name: log.replace("NAME", name) for name in ("sow", "reap", "dig", "water")})
    assert found == {"logging.md": log.replace("NAME", "{{ role.name }}")}


def test_a_script_in_sections_that_differ_is_a_block_named_for_them(blocks):
    script = "```bash\n" + "dig --deep bed\n" * 12 + "```\n"
    found = blocks(
        **{n: f"## Bed setup\n\nTo {n} here.\n\n{script}\nGo {n}.\n" for n in ("a1", "b1")}
    )
    assert found == {"bed-setup-script.md": script}


def test_a_passage_under_many_headings_is_named_by_its_own_words(blocks):
    found = blocks(**{name: f"# Go {name}\n\n{PASSAGE}\n" for name in ("sow", "reap", "dig")})
    assert list(found) == ["water-seedlings-before-9-in-morning.md"]


def test_two_versions_of_a_section_are_told_apart_by_their_skills(blocks):
    other = WATERING.replace("9", "8")
    bodies = {"sow": WATERING, "reap": WATERING, "dig": WATERING, "pot_a": other, "pot_b": other}
    assert list(blocks(**bodies)) == ["watering-pot-a.md", "watering.md"]


def test_many_shared_files_keep_their_folders(blocks):
    for name in ("reap", "sow"):
        write(f"skills/{name}/beds", {f"{n}/plan.txt": f"{n} {PASSAGE}" for n in range(9)})
    assert list(blocks(reap="", sow="")) == [f"reap/beds/{n}/plan.txt" for n in range(9)]


def test_a_small_repeat_among_much_text_is_left_and_told(ledger):
    for name in ("sow", "reap"):
        write("skills", skill(name, f"{PASSAGE}\n\n" + f"Go and {name}.\n" * 2000))
    assert ledger("adopt", "skills").out.partition("Adopted")[0] == snapshot("""\
Left pasted, as small parts of sections that differ: 1 repeated passage, 233 bytes.
  2 times, as in reap/SKILL.md: Water the seedlings before 9 in the morning, and l…

""")


@pytest.mark.parametrize(
    ("heading", "name"),
    [
        ("Step 2.5: Check the soil (always)", "check-soil"),
        ("B4. Install it", "install"),
        ("II — Plan mode: what is safe", "plan-mode"),
        ("Error codes of GreenhouseController", "error-codes-of-greenhousecontroller"),
        ("3D printing", "3d-printing"),
        ("浇水 时间", "浇水-时间"),
    ],
)
def test_a_name_keeps_the_telling_words_of_a_heading(heading, name):
    assert slug(heading) == name


def test_only_blocks_that_no_skill_can_reach_are_unused(ledger, blocks):
    blocks(sow=WATERING, reap=WATERING)
    more = ["inner.md", "branch.md", "by/reap.md", "by/dig.md", "README.md", "bed.png"]
    write("source/blocks", {"outer.md": '{% include "blocks/inner.md" %}\n'})
    write("source/blocks", dict.fromkeys(more, "Dig.\n"))
    tags = '{% if false %}{% include "blocks/branch.md" %}{% endif %}\n'
    write("source/roles/reap", {"a.md.j2": tags + '{% include "blocks/by/" ~ role.name ~ ".md" %}'})
    assert brief(ledger("lint", "source", "--format", "json")) == snapshot("""\
source/blocks/bed.png:1:1 warning unused-block: no skill uses this block
source/blocks/inner.md:1:1 warning unused-block: no skill uses this block
source/blocks/outer.md:1:1 warning unused-block: no skill uses this block
""")


def test_explain_says_who_uses_a_block(ledger, blocks):
    blocks(sow=WATERING, reap=WATERING, dig=PRUNING)
    assert ledger("explain", "watering").out == snapshot("""\
blocks/watering.md is built into 2 skills.

Used by      reap: SKILL.md
             sow: SKILL.md
Included at  source/roles/reap/SKILL.md.j2:6:13
             source/roles/sow/SKILL.md.j2:6:13
Written at   source/blocks/watering.md
""")
    told = ledger("explain", str(Path("source/blocks/watering.md")), "--format", "json").json
    assert told["used_by"] == {"reap": ["SKILL.md"], "sow": ["SKILL.md"]}
