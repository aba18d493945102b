import pytest
from inline_snapshot import snapshot

from tests.skills import skill

SHIPPED = {
    "sow/references/soil.md": "",
    "sow/references/two words.md": "",
    "sow/scripts/dig.py": "",
}


@pytest.mark.parametrize(
    "text",
    [
        "See [beds](references/beds.md#size).",
        "![Plan](assets/plan.png)",
        "[beds]: references/beds.md",
        "Read `references/beds.md` first.",
        "Run `python3 scripts/rake.py --all`.",
        "| `references/soil.md` | `references/beds.md` |",
        "1. First:\n\n    See [beds](beds.md).",
        "See [soil](references/Soil.md).",
        "If the user wants to add a bed, see [beds](beds.md).",
        "Do not dig before you read [beds](beds.md).",
    ],
)
def test_a_file_that_does_not_ship_is_a_dead_reference(found, text):
    assert found(None, {**skill("sow", text), **SHIPPED}).count("warning dead-reference") == 1


@pytest.mark.parametrize(
    "text",
    [
        "See [soil](./references/soil.md#clay) and [more](references/two%20words.md).",
        "See [all](references/), [top](#top), [web](https://example.org/a.md) and [x](url).",
        "See [soil](../sow/references/soil.md).",
        "Write `[name](notes.md)`.\n\n- Then:\n  ~~~\n  [a](b.md)\n  ~~~",
        "Like so:\n\n    [a](b.md)",
        "<!-- [old](gone.md) -->",
        "Save it as `references/beds.md`. Later, read `references/beds.md`.",
        "Read `references/<crop>.md` or [it](references/{crop}.md).",
        "Read `docs/plan.md`. Run the project's `scripts/test.sh`.",
        "Link to it, for example [beds](../beds.md).",
        "Read `references/beds.md` if it exists, and `references/api.md` in the reap skill.",
        "Import it from `../lib/soil.ts`.",
    ],
)
def test_examples_placeholders_products_and_the_users_files_are_no_references(found, text):
    assert found(None, {**skill("sow", text), **SHIPPED}) == ""


def test_a_reference_file_may_start_a_path_at_itself_or_at_the_skill(found):
    page = "[a](soil.md), [b](references/soil.md), [c](../SKILL.md)"
    assert found(None, {**skill("sow"), **SHIPPED, "sow/references/beds.md": page}) == ""


def test_a_path_that_leaves_the_skill_is_an_error_even_where_the_file_exists(found):
    body = "See [it](../reap/SKILL.md).\nRun `../reap/cut.sh`.\nSee [mine](/home/me/notes.md).\n"
    assert found(None, {**skill("sow", body), **skill("reap"), "reap/cut.sh": ""}) == snapshot("""\
sow/SKILL.md:6:10 error outside-reference: `../reap/SKILL.md` is outside this skill, so an install leaves it behind
sow/SKILL.md:7:6 error outside-reference: `../reap/cut.sh` is outside this skill, so an install leaves it behind
sow/SKILL.md:8:12 error outside-reference: `/home/me/notes.md` is outside this skill, so an install leaves it behind
""")


def test_a_script_that_is_only_mentioned_is_not_expected_to_ship(found):
    assert (
        found("dead-reference", skill("sow", "Some projects have `scripts/rake.py`.\n") | SHIPPED)
        == ""
    )
