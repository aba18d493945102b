from dataclasses import replace
from shutil import rmtree

import pytest

from tests.support import tree

TART = ("VC-01", "will change your life")
WILD = ("VC-02", "Wild trout")
DAILY = ("VC-02", "baked daily")
MEND_TART = ("will change your life", "has plums")


def test_no_passes_makes_no_brief_and_lists_what_was_not_examined(agent):
    assert agent.start(tier="lite").json["briefs"] == []
    result = agent.finish().json
    assert (result["ok"], result["unexamined"]) == (True, ["VC-01", "VC-02"])


def test_a_family_without_cards_makes_no_brief_at_any_tier(agent):
    agent.start(tier="max", contract=replace(agent.menu, cards=()))
    assert agent.at == ("done", 0)


def test_one_pass_is_each_lens_then_a_repair_then_one_recheck(agent):
    agent.start()
    assert list(agent.briefs) == ["r1-1-tone", "r1-2-truth"]
    agent.answer(TART)
    assert agent.at == ("repair", 1)
    agent.repair(MEND_TART)
    [recheck] = agent.briefs.values()
    assert "line 3: The tart has plums." in recheck
    agent.answer()
    assert agent.finish().code == 0
    assert tree("out") == {
        "rewritten.md": b"Wild trout with butter.\n\nThe tart has plums.\n\nBread is baked daily.\n"
    }


@pytest.mark.parametrize(("ruling", "state"), [("uphold", "stopped"), ("dismiss", "done")])
def test_a_recheck_that_confirms_again_stops_for_a_person(agent, ruling, state):
    agent.start()
    agent.answer(TART)
    agent.repair(MEND_TART)
    agent.answer(("VC-02", "has plums"))
    assert agent.at == ("stopped", 2)
    assert "give up" in agent.status["findings"][0]["question"]
    assert agent.repair(("has plums", "is sweet")).code == agent.finish().code == 1
    assert agent.review("decide", "F-2", ruling).json["state"] == state


def test_what_a_person_upholds_in_the_last_round_is_repaired_and_rechecked(agent):
    agent.start()
    agent.answer(TART)
    agent.repair(MEND_TART)
    agent.answer(("VC-02", "has plums"), ("VC-02", "daily"))
    agent.review("decide", "F-2", "uphold")
    assert agent.repair(("has plums", "is sweet")).code == 1
    assert "Next: mend F-2." in agent.review("decide", "F-3", "dismiss", "--short").out
    assert agent.repair(("has plums", "is sweet")).json["state"] == "review"
    agent.answer()
    assert agent.finish().json["ok"]


def test_an_edit_elsewhere_leaves_a_confirmed_finding_open_at_its_new_place(agent):
    agent.start()
    agent.answer(TART)
    status = agent.repair(("Wild trout with butter.\n\nThe tart will", "The tart will")).json
    assert status["state"] == "repair"
    assert [(f["id"], f["line"], f["column"]) for f in status["findings"]] == [("F-1", 1, 10)]


@pytest.mark.parametrize(
    "edits",
    [
        [("The tart will change your life.", "One tart will change your life!")],
        [("change your", "change\nyour")],
        [
            ("The tart will change your life.", "Tart."),
            ("daily.", "daily. It will change your life."),
        ],
    ],
)
def test_rewriting_around_a_quote_or_rewrapping_or_moving_it_repairs_nothing(agent, edits):
    agent.start()
    agent.answer(TART)
    [finding] = agent.repair(*edits).json["findings"]
    assert (agent.at, finding["text"].split()) == (("repair", 1), TART[1].split())


def test_an_insertion_that_is_typed_again_is_not_applied_twice(agent):
    agent.start(tier="lite")
    assert [agent.repair(("daily.", "daily. Ask us.")).code for _ in range(2)] == [0, 1]


def test_words_added_next_to_a_quote_go_to_the_recheck(agent):
    agent.start()
    agent.answer(DAILY)
    assert agent.repair(("daily.", "daily. It has nuts.")).json["state"] == "review"


@pytest.mark.parametrize("mends", ["f-1", ["F-1"]])
def test_an_edit_elsewhere_that_names_a_finding_leaves_it_to_the_recheck(agent, mends):
    agent.start()
    agent.answer(DAILY)
    assert agent.repair(("butter.", "butter. Ask us.")).json["state"] == "repair"
    assert agent.repair(("Ask us.", "Ask us about nuts.", mends)).json["state"] == "review"
    [brief] = agent.briefs.values()
    assert "line 1: Wild trout" in brief
    assert "line 5: Bread" in brief
    agent.answer(DAILY)
    assert agent.at == ("stopped", 2)


def test_naming_a_finding_mends_no_gate_answers_no_question_and_needs_a_change(agent):
    agent.start(tier="lite", draft="A heavenly soup.\n")
    assert [agent.repair(("soup", "stew", mends)).code for mends in ("F-9", 1, "F-1")] == [1, 1, 0]
    assert list(agent.standing) == ["F-1"]
    rmtree("my run")
    agent.start()
    agent.answer((*TART, "plausible"), DAILY)
    assert agent.repair(("butter", "oil", "F-1"), ("Bread", "Bread", "F-2")).code == 0
    assert list(agent.standing) == ["F-1", "F-2"]


def test_a_quote_that_occurs_twice_is_rechecked_in_both_places(agent):
    agent.start(draft="A fine soup.\n\nBread.\n\nA fine stew.\n")
    agent.answer(("VC-01", "A fine"))
    assert agent.status["findings"][0]["also_on_lines"] == [5]
    agent.repair(("fine soup", "leek soup"))
    assert "line 1: A leek soup.\nline 5: A fine stew." in agent.briefs["r2-1-recheck"]


def test_many_passes_rescan_until_a_round_confirms_nothing_new(agent):
    agent.start(tier="max")
    agent.answer(TART)
    agent.repair(MEND_TART)
    assert list(agent.briefs) == ["r2-1-tone", "r2-2-truth"]
    agent.answer()
    assert agent.at == ("done", 2)


def test_the_last_round_stops_and_hands_over(agent):
    agent.start(tier="max")
    for claim in (TART, WILD):
        agent.answer(claim)
        agent.repair((claim[1], "is fish"))
    agent.answer(DAILY)
    assert agent.at == ("stopped", 3)
    result = agent.finish("--unresolved")
    assert (result.code, result.json["ok"], list(tree("out"))) == (1, False, ["rewritten.md"])


def test_a_dismissed_finding_does_not_come_back_even_when_a_repair_moves_it(agent):
    agent.start(tier="max")
    agent.answer(TART, WILD)
    agent.review("decide", "F-1", "dismiss")
    tart = "The tart will change your life."
    agent.repair((f"Wild trout with butter.\n\n{tart}", "Trout."), ("daily.", f"daily. {tart}"))
    agent.answer(TART)
    assert (agent.at, agent.standing) == (("done", 2), {})


def test_doubles_merge_and_a_confirmation_outweighs_a_doubt(agent):
    agent.start()
    agent.answer((*TART, "plausible"), ("VC-01", "change your life."), ("VC-02", TART[1]))
    found = [(f["card"], f["verdict"]) for f in agent.status["findings"]]
    assert found == [("VC-01", "confirmed"), ("VC-02", "confirmed")]


def test_falsifying_drops_what_is_not_repeated_and_refers_doubts_to_a_person(agent):
    agent.start("checker", "max")
    agent.answer(TART, WILD, DAILY)
    agent.answer(TART)
    assert "VC-02: Wild trout\n\nVC-02: baked daily" in agent.briefs["r3-2-falsify-truth"]
    agent.answer(TART, (*DAILY, "plausible"), ("VC-02", "with butter"))
    asked = {f["text"]: bool(f["question"]) for f in agent.status["findings"]}
    assert asked == {"will change your life": False, "baked daily": True, "with butter": True}
    assert agent.at == ("human", 3)


def test_a_plausible_finding_waits_until_what_is_confirmed_has_been_repaired(agent):
    agent.start()
    agent.answer(TART, (*WILD, "plausible"))
    agent.repair(MEND_TART)
    agent.answer()
    assert agent.at == ("human", 2)
    assert agent.repair(("Wild trout", "Trout")).code == 1
    assert agent.review("decide", "f-2", "Uphold").json["state"] == "repair"
    assert agent.repair(("Wild trout", "Trout")).json["state"] == "review"


def test_where_nobody_answers_the_work_is_delivered_with_the_open_question(agent):
    agent.start(tier="lite", draft="Soup for Mrs Lee.\n")
    assert (agent.finish().code, tree("out")) == (1, {})
    [finding] = agent.finish("--unresolved").json["findings"]
    assert finding["owner"] == "H"
    assert finding["question"].startswith("About “Mrs”: A guest may be named.")


def test_a_failing_gate_comes_before_any_reviewer_and_a_person_may_dismiss_it(agent):
    agent.start(draft="A heavenly soup.\n")
    assert agent.at == ("repair", 0)
    assert agent.finish("--unresolved").json["unexamined"] == ["VC-01", "VC-02"]
    agent.review("decide", "F-1", "dismiss")
    agent.answer()
    result = agent.finish().json
    assert result["ok"]
    assert [(r["rule"], r["ruling"]) for r in result["rulings"]] == [("no-gush", "dismiss")]


@pytest.mark.parametrize("flags", [(), ("--unresolved",)])
def test_finish_refuses_while_a_brief_is_unanswered(agent, flags):
    agent.start()
    agent.submit("r1-1-tone")
    assert (agent.finish(*flags).code, tree("out")) == (3, {})


def test_a_rejected_step_changes_nothing(agent):
    agent.start()
    before = tree("my run")
    rejected = [
        agent.submit("r1-1-tone", TART, ("VC-01", "Nobody wrote this")),
        agent.submit("r1-1-tone", WILD),
        agent.submit("r9-1-tone"),
        agent.submit(None),
        agent.review("decide", "F-1", "dismiss"),
        agent.repair(MEND_TART),
    ]
    assert {result.code for result in rejected} == {1}
    assert tree("my run") == before


def test_an_answer_may_be_repeated_but_not_withdrawn(agent):
    agent.start()
    assert agent.submit("r1-1-tone", TART) == agent.submit("r1-1-tone", TART)
    assert agent.submit("r1-1-tone").code == 1
    assert agent.standing == {"F-1": TART[1]}


def test_a_reviewed_draft_cannot_be_edited_behind_its_reviewers(agent):
    agent.start()
    agent.answer()
    assert agent.repair(MEND_TART).code == 1


@pytest.mark.parametrize("role", ["checker", "plain"])
def test_a_role_that_does_not_write_reports_and_never_repairs(agent, role):
    agent.start(role)
    agent.answer(WILD)
    assert agent.repair(("Wild trout", "Trout")).code == 1
    assert (agent.finish().code, list(tree("out"))) == (1, ["findings.json", "report.md"])
