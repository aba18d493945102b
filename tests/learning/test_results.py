import json
import shutil
from pathlib import Path

import pytest

from ledger.engine.base.contract import Installation
from ledger.engine.review.steps import Review
from tests.learning.samples import GUSHING, UNLIKE, made
from tests.reviewing.stand_in import finding
from tests.support import FAMILY, ROOT, write

STORED = ROOT / "tests/formats/1"
ACTIONS = """\
  no-force-push:
    kind: action
    message: Open a pull request
    when: {run: git push --force}
  no-sudo: {kind: action, message: Ask first, when: {run: sudo}}
"""


def counts(lessons):
    return {
        c["id"]: (c["fired"], c["stood"], c["dismissed"]) for c in lessons["counts"] if c["fired"]
    }


def reasons(lessons):
    return {each["path"]: each["reason"] for each in lessons["left_out"]}


@pytest.fixture
def ruled(team, built):
    """Takes sentences through the checker's own review, in which a person rules on each."""
    installation = Installation.open(built / "menu-checker", built / "menu-writer-max")

    def run(sentences, ruling):
        for number, sentence in enumerate(sentences):
            write(".", {"draft.md": f"# Menu\n\n{sentence}\n"})
            review = Review(installation, Path(f"runs/{number}"))
            [brief] = review.start(Path("draft.md")).briefs
            found = [finding("VC-01", sentence, "plausible")]
            review.submit(json.dumps({"brief": brief.id, "findings": found}))
            review.decide("F-1", ruling)

    return run


def test_rulings_in_a_folder_of_runs_are_evidence(team, ruled):
    ruled(GUSHING, "uphold")
    lessons = team.learn("runs")
    assert (made(lessons), counts(lessons)) == (
        [("VC-01", "term", "taste sensation")],
        {"VC-01": (3, 3, 0)},
    )


def test_what_a_person_ruled_on_goes_to_the_card_even_with_a_plan(team, ruled):
    plan = "kind: calibration\ncases: 4\nthresholds: {p0_recall: 1, alignment: 1, false_hits: 0}\n"
    team.source(plan_yaml=plan)
    ruled(UNLIKE, "dismiss")
    lessons = team.learn("runs")
    assert made(lessons) == [("VC-01", "good-example", UNLIKE[1])]
    assert counts(lessons) == {"VC-01": (3, 0, 3)}


def test_a_run_of_other_cards_is_left_out(team, ruled):
    ruled(GUSHING[:1], "uphold")
    team.source(voice_md=FAMILY["voice.md"].replace("pure poetry", "a poem"))
    assert "older source" in reasons(team.learn("runs"))["runs/0/run.json"]


def test_one_finding_counts_once_however_often_it_is_given(team):
    Path("saved.json").write_text(team.confirm(*GUSHING[:2]).out)
    team.review("taste sensation", run="again")
    lessons = team.learn("run", "run/review.json", "saved.json", "again")
    assert (made(lessons), counts(lessons)) == ([], {"VC-01": (2, 2, 0)})


@pytest.mark.parametrize("order", [("first", "later"), ("later", "first")])
def test_a_dismissal_outranks_the_review_that_confirmed_it(team, order):
    team.confirm(*GUSHING, run="first")
    team.dismiss(*GUSHING, run="later")
    assert counts(team.learn(*order)) == {"VC-01": (3, 0, 3)}


def test_a_review_teaches_after_its_pages_are_gone(team):
    team.confirm(*GUSHING)
    shutil.rmtree("docs")
    lessons = team.learn()
    assert [(p["text"], p["caught"]) for p in lessons["proposals"]] == [("taste sensation", 3)]
    assert lessons["missing_pages"] == ["docs/1.md", "docs/2.md", "docs/3.md"]


def test_an_audit_is_counted_and_shows_what_never_fires(team, ledger):
    team.source(rules_yaml=FAMILY["rules.yaml"] + ACTIONS)
    write(".", {"steps.json": '[{"run": "git push --force"}]'})
    audit = ledger("audit", "steps.json", "--source", "source", "--format", "json").out
    Path("audit.json").write_text(audit)
    assert counts(team.learn("audit.json")) == {"no-force-push": (1, 1, 0)}
    assert "Never fired: no-sudo\nNever applied: no-gush," in team.learn("audit.json", form="text")
    team.source(rules_yaml=FAMILY["rules.yaml"] + ACTIONS.replace("Ask first", "Ask"))
    assert "older source" in reasons(team.learn("audit.json"))["audit.json"]


@pytest.mark.parametrize(
    ("name", "old", "new", "reason"),
    [
        ("family.yaml", "name: menu", "name: bar", "from the family `menu`, and this is `bar`"),
        ("voice.md", "rates a dish", "praises a dish", "an older source"),
        ("rules.yaml", "mouth-watering, ", "", "an older source"),
    ],
)
def test_a_review_by_another_source_is_named_and_left_out(team, name, old, new, reason):
    team.confirm(*GUSHING)
    write("source", {name: FAMILY[name].replace(old, new)})
    lessons = team.learn()
    assert (made(lessons), lessons["results"]) == ([], [])
    assert reason in reasons(lessons)["run/review.json"]


def test_files_that_are_no_results_are_named_and_the_rest_is_used(team):
    review = team.confirm(*GUSHING).json
    files = {
        "good.json": ("\ufeff" + json.dumps(review, indent=1).replace("\n", "\r\n")).encode(),
        "notes.txt": "Hello",
        "list.json": "[1]",
        "deep.json": "[" * 100_000,
        "image.png": b"\x89PNG",
        "newer.json": json.dumps(review | {"format": 2}),
        "damaged.json": json.dumps(review | {"findings": [{"id": "VC-01", "path": 1, "text": ""}]}),
    }
    write("saved", files)
    Path("saved/empty").mkdir()
    lessons = team.learn("saved")
    assert lessons["results"] == ["saved/good.json"]
    assert reasons(lessons) == {
        "saved/damaged.json": "it is damaged",
        "saved/deep.json": "it is not JSON; save a review or an audit with --format json",
        "saved/empty": "it holds no results",
        "saved/image.png": "line 1 is not UTF-8",
        "saved/list.json": "it is not the result of a review or an audit",
        "saved/newer.json": "it has format 2, and this version reads 1",
        "saved/notes.txt": "it is not JSON; save a review or an audit with --format json",
    }


def test_stored_results_of_format_1_are_read(team):
    lessons = team.learn(STORED / "unattended")
    assert (len(lessons["results"]), counts(lessons)) == (2, {"VC-01": (1, 1, 0)})


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["nowhere"], "there is no such file or folder"),
        (["source", "--approved", "nowhere"], "nowhere"),
        (["source", "--source", "plain-voice"], "comes with ledger"),
        (["source", "--source", ROOT / "source"], "outside the working folder"),
    ],
)
def test_wrong_usage_is_refused(team, ledger, arguments, message):
    result = ledger("learn", *arguments, "--out", "a.patch")
    assert (result.code, message in result.err) == (2, True)
