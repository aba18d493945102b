import pytest
from inline_snapshot import snapshot

from tests.evals.comparison.plans import GUARDRAIL, TARGET, case, saying, skill, warnings

LONG = "and a great many other words besides"


@pytest.mark.parametrize(
    ("old", "new", "verdict", "delta", "code"),
    [
        ("Done.", "A hazard.", "better", 1, 0),
        ("A hazard.", "Done.", "worse", -1, 1),
        ("Done.", f"A hazard {LONG}.", "trade-off", 1, 1),
        ("Done.", f"Done {LONG}.", "trade-off", 0, 1),
        (f"Done {LONG}.", f"A hazard {LONG}.", "better", 1, 0),
        ("Done.", "Done.", "tie", 0, 0),
    ],
)
def test_the_verdict_weighs_targets_and_guardrails(compare, old, new, verdict, delta, code):
    result = compare(files=saying(old, new))
    assert (result.json["verdict"], result.json["delta"], result.code) == (verdict, delta, code)


@pytest.mark.parametrize("repeats", [1, 2])
def test_too_few_runs_are_inconclusive_however_they_come_out(compare, repeats):
    result = compare(repeats=repeats).json
    assert (result["verdict"], result["interval"]) == ("inconclusive", [-1, 1])


def failing_once(tmp_path, marker, instead):
    """A model that does something else the first time that its prompt holds the marker."""
    once = f"grep -q '{marker}' given && mkdir {tmp_path}/once 2>/dev/null"
    return f"cat > given; if {once}; then {instead}; else sed -n 's/^SAY //p' given; fi"


def test_a_missing_run_is_inconclusive_and_is_the_only_one_asked_again(compare, tmp_path):
    files = {"model.sh": failing_once(tmp_path, "hazard", "exit 7")}
    result = compare("--jobs", "1", files=files)
    assert (result.json["verdict"], result.code) == ("inconclusive", 3)
    assert result.json["errors"] == ["`later` on `ship`, repeat 1: exited with status 7"]
    assert not (tmp_path / "run/grading/eval-ship/later/run-1/grading.json").exists()
    assert compare("--dry-run", files=files).json["calls"] == 1
    assert compare("--max-calls", "1", files=files).json["verdict"] == "better"


def test_a_win_in_two_runs_of_three_is_inconclusive_and_named_as_a_flip(compare, tmp_path):
    result = compare("--jobs", "1", files={"model.sh": failing_once(tmp_path, "hazard", "echo No")})
    assert result.json["verdict"] == "inconclusive"
    assert warnings(result, "flips") == snapshot(
        ["On `ship`, `contains: hazard` flips between repeats: 2 of 3 for `later`."]
    )


def test_one_lost_guardrail_run_of_three_is_listed_and_breaks_nothing(compare, tmp_path):
    files = {"model.sh": failing_once(tmp_path, "hazard", f"echo {LONG}")}
    result = compare("--jobs", "1", files=files, cases=[GUARDRAIL, TARGET]).json
    (loss,) = result["guardrail_losses"]
    assert (result["verdict"], loss["after"], loss["broken"]) == ("better", 2, False)


def test_delta_is_the_last_arm_minus_the_first(compare):
    arms = compare(arms={"z": "old", "m": "new", "a": "old"}).json
    assert (arms["verdict"], arms["arms"][1]["against_first"]["verdict"]) == ("tie", "better")


def test_a_matrix_gives_each_model_its_own_verdict(compare):
    result = compare("--model", "command:echo hazard")
    assert [model["verdict"] for model in result.json["models"]] == ["better", "tie"]
    assert warnings(result, "models-disagree")
    assert warnings(result, "ceiling") == snapshot(
        [
            "All arms sit at the ceiling with command:echo hazard. A strong model may be masking "
            "the change: try a weaker model, or harder cases."
        ]
    )


def test_a_plan_without_a_guardrail_is_warned_of_and_so_is_what_measures_nothing(compare):
    result = compare(cases=[case({"contains": "hazard"}, {"contains": "done"}, {"lacks": "."})])
    assert [note["message"] for note in result.json["warnings"]] == snapshot(
        [
            "The plan has no guardrail, so overdoing it wins: add a case that fails on the "
            "opposite fault.",
            "On `ship`, every arm fails `lacks: .`. An expectation that tells no arms apart measures nothing.",
            "On `ship`, every arm passes `contains: done`. An expectation that tells no arms apart measures nothing.",
        ]
    )


def test_arms_that_differ_in_two_places_are_named_and_a_new_name_is_no_place(compare):
    old = skill("SAY Done.", "Be brief.", "Be kind.")
    one = skill("SAY Done.", "Be brief.", "Be blunt.", name="notes-2")
    two = skill("SAY Over.", "Be brief.", "Be blunt.")
    found = [
        warnings(compare(files={"old/SKILL.md": old, "new/SKILL.md": new}), "several-changes")
        for new in (one, two)
    ]
    assert found == snapshot(
        [
            [],
            [
                "The arms `earlier` and `later` differ in more than one place (2 places: SKILL.md:5, SKILL.md:7). The result belongs to no single change."
            ],
        ]
    )


def test_a_heading_that_the_diff_never_touches_is_a_confound_until_setup_fixes_it(compare):
    model = """\
        cat > given; sed -n 's/^SAY //p' given
        if [ -f style.md ]; then cat style.md; elif grep -q hazard given; then echo '# Summary'; fi
    """
    files = {**saying("Done.", "# Hazard hazard"), "model.sh": model, "style.md": "# Overview"}
    assert warnings(compare(files=files, cases=[TARGET]), "stray-heading") == snapshot(
        [
            "On `ship`, only `later` writes `Summary`. The diff of the skills never touches these headings. If they are a confound, fix the headings for all arms in a `setup` file."
        ]
    )
    assert not warnings(compare(files=files, cases=[TARGET], setup=["style.md"]), "stray-heading")


def test_a_trim_is_shown_to_cost_less_and_lose_nothing(compare):
    files = {
        "old/SKILL.md": skill("SAY A hazard.", "x" * 399),
        "new/SKILL.md": skill("SAY A hazard."),
    }
    result = compare(files=files).json
    old, new = (result["cases"][0]["arms"][arm]["cost"] for arm in ("earlier", "later"))
    assert result["verdict"] == "tie"
    assert old["prompt_characters"] - new["prompt_characters"] == 400
    assert (old["tokens"] - new["tokens"], new["tokens_estimated"]) == (100, True)
    assert new["dollars"] is None


def test_a_guardrail_that_every_arm_passes_is_listed_and_not_warned_of(compare, tmp_path):
    result, fact = compare().json, "On `brief`, every arm passes `max_characters: 30`."
    assert (result["warnings"], result["notes"]) == (
        [],
        [{"id": "guardrail-holds", "message": fact}],
    )
    assert f"note[guardrail-holds]: {fact}" in compare(form="text").out
    page = (tmp_path / "run/report.html").read_text(encoding="utf-8")
    assert ("every arm passes" in page, "Before you trust it" in page) == (True, False)
