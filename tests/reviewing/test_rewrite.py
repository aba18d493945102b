"""`ledger rewrite`: a draft, the gates, a review and repairs, and what may be written where."""

import json
from pathlib import Path

import pytest

from ledger.runners import Reply
from tests.reviewing.stand_in import PAGE, TART, brief, finding
from tests.support import FAMILY, tree, write

OUT = ("docs", "--out", "new")
WRITTEN = Path("new/docs/menu.md")
MENDED = PAGE.replace("will change your life", "has plums")


def steps(prompts):
    marks = {"## Faults in it": "repair", "## Repairs to recheck": "recheck", "# Review": "lens"}
    return [next((marks[mark] for mark in marks if mark in prompt), "draft") for prompt in prompts]


def test_a_page_is_drafted_reviewed_repaired_and_rechecked(rewrite, model):
    before = tree("docs")
    code, out, _ = rewrite(*OUT, form="text")
    assert (code, WRITTEN.read_text(), tree("docs")) == (0, MENDED, before)
    assert "Wrote new/docs/menu.md: passed, after 1 repair" in out
    prompts = model.taken()
    assert steps(prompts) == ["draft", "lens", "lens", "repair", "recheck"]
    assert ["<skill>" in prompt for prompt in prompts] == [True, False, False, True, False]
    assert (rewrite(*OUT).code, model.prompts) == (0, [])


def test_the_gates_come_before_any_reviewer(rewrite, model):
    model.draft = "A heavenly soup.\n"
    model.edits = [{"old": "heavenly", "new": "leek"}]
    assert rewrite(*OUT).json["pages"][0]["repaired"][0]["id"] == "no-gush"
    assert steps(model.prompts) == ["draft", "repair", "lens", "lens"]


def test_edits_that_bring_a_new_fact_are_refused_and_the_page_fails(rewrite, model):
    model.edits = [{"old": "will change your life", "new": "has 12 plums"}]
    result = rewrite(*OUT)
    assert (result.code, brief(result)) == (1, ["new/docs/menu.md:5 error VC-01"])
    assert WRITTEN.read_text() == PAGE
    assert "no-new-facts" in model.prompts[-1].partition("was not accepted")[2]


def test_a_writer_that_mends_nothing_is_stopped(rewrite, model):
    idle = json.dumps({"edits": [{"old": "Leek", "new": "Leek and leek"}]})
    model.instead = lambda prompt: "## Faults in it" in prompt and idle
    assert (rewrite(*OUT).code, steps(model.prompts).count("repair")) == (1, 3)


def test_a_doubt_is_put_to_a_person_and_not_repaired(rewrite, model):
    model.faults = [finding("VC-01", "Leek soup", "plausible")]
    result = rewrite(*OUT)
    assert (result.code, result.json["ok"]) == (1, False)
    assert brief(result) == ["new/docs/menu.md:3 ask VC-01"]
    assert "not passed (1 question is still open)" in result.err
    assert "repair" not in steps(model.prompts)


def test_a_page_with_a_missing_answer_is_not_written_and_the_others_are(rewrite, model):
    write(".", {"docs/bar.md": "Cider.\n"})
    model.instead = lambda p: "Cider" in p and "### VC-02" in p and Reply(error="too late")
    result = rewrite(*OUT)
    assert (result.code, [*tree("new")]) == (3, ["docs/menu.md"])
    assert result.json["refusals"] == ["docs/bar.md: the truth reviewer: too late"]


def test_a_page_keeps_its_line_endings_and_loses_the_model_s_fence(rewrite, model):
    write(".", {"docs/menu.md": PAGE.replace("\n", "\r\n").encode("utf-8-sig")})
    model.draft = f"```markdown\n{PAGE}```"
    rewrite(*OUT)
    assert WRITTEN.read_bytes() == MENDED.replace("\n", "\r\n").encode("utf-8-sig")


@pytest.mark.parametrize(("path", "out"), [("docs", "."), ("docs", "docs"), (".", "docs")])
def test_an_input_is_never_the_target(rewrite, model, path, out):
    code, _, err = rewrite(path, "--out", out, "--force", "--exclude", "source")
    assert (code, "an input is never changed" in err, model.prompts) == (2, True, [])


def test_a_hand_edit_is_replaced_only_by_force(rewrite):
    rewrite(*OUT)
    WRITTEN.write_text("Mine.\n")
    assert (rewrite(*OUT).code, WRITTEN.read_text()) == (2, "Mine.\n")
    assert (rewrite(*OUT, "--force").code, WRITTEN.read_text()) == (0, MENDED)


@pytest.mark.parametrize(
    ("file", "flags"),
    [
        ("run/written.json", ()),
        ("run/rewrite.json", ()),
        (WRITTEN, ("--force", "--context", WRITTEN)),
    ],
)
def test_a_file_of_the_user_s_is_not_replaced(rewrite, file, flags):
    write(".", {file: "Mine.\n"})
    assert (rewrite(*OUT, *flags).code, Path(file).read_text()) == (2, "Mine.\n")


@pytest.mark.parametrize("draft", ["```\n```", ".", "---\ntitle: Menu\n---\n"])
def test_a_draft_without_words_is_no_answer(rewrite, model, draft):
    model.draft = draft
    assert (rewrite(*OUT).code, WRITTEN.exists()) == (3, False)


@pytest.mark.parametrize(("id", "line"), [("no-gush", "Try Heavenly Hash."), ("VC-01", TART)])
@pytest.mark.parametrize("by_a_person", [True, False])
def test_a_comment_counts_only_if_the_input_had_it(rewrite, model, id, line, by_a_person):
    model.draft, model.edits = f"{line} <!-- ledger: ignore[{id}] its name -->\n", []
    write(
        ".",
        {"ledger.toml": "waivers = true\n", "docs/menu.md": model.draft if by_a_person else line},
    )
    assert rewrite(*OUT).code == (0 if by_a_person else 1)


def test_a_dry_run_writes_nothing(rewrite):
    assert rewrite(*OUT, "--dry-run").json["calls"] == 1
    assert not {"new", "run"} & {path.name for path in Path().iterdir()}


def test_a_role_that_composes_takes_the_page_as_facts(rewrite, model):
    write("source", {"family.yaml": FAMILY["family.yaml"].replace("mode: write", "mode: compose")})
    assert rewrite(*OUT, "--role", "writer").code == 0
    assert "## Facts that you may use" in model.prompts[0]
    assert "## The text to rewrite" not in model.prompts[0]
