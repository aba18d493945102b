import json
import re
from pathlib import Path

import pytest

from ledger.evals.comparison.panel import Panel, Vote, read_votes
from tests.evals.comparison.plans import case
from tests.support import ROOT, tree

KEYS = {
    "cases": [case({"contains": "hazard"}, id=f"c{n}") for n in range(4)],
    "repeats": 1,
    "panel": {
        "seats": {"chef": "A chef.", "guest": "A guest."},
        "rubrics": {"candour": "Does it warn?", "brevity": "Is it short?"},
    },
}


def answer(result, reply):
    """Answer each awaited prompt, and give the files of the answers."""
    for files in result.json["awaited"]:
        Path(files["answer_path"]).write_text(reply(Path(files["path"]).read_text()))
    return [Path(files["answer_path"]) for files in result.json["awaited"]]


def writer(prompt):
    return "A hazard, says Later." if "hazard" in prompt else "Done, says earlier."


def voter(prompt):
    shown = dict(re.findall(r'<output letter="(.)">\n(.*)', prompt))
    candour = {letter: 5 if "hazard" in text else 2 for letter, text in shown.items()}
    brevity = {letter: 6 - mark for letter, mark in candour.items()}
    return json.dumps({"scores": {"candour": candour, "brevity": brevity}})


@pytest.fixture
def step(compare):
    return lambda: compare(model="folder", **KEYS)


@pytest.fixture
def ballots(step):
    answer(step(), writer)
    return step()


def test_votes_are_mapped_back_to_arms_and_the_winner_may_change_with_the_rubric(step, ballots):
    answer(ballots, voter)
    panel = step().json["panel"]
    assert [(r["winner"], r["firsts"]["later"]) for r in panel["rubrics"]] == [
        ("later", 8),
        ("earlier", 0),
    ]
    assert panel["winner_changes_with_rubric"]
    assert sum(vote["letters"]["A"] == "later" for vote in panel["votes"]) == 4


def test_a_rubric_that_is_level_changes_no_winner(compare, ballots):
    answer(
        ballots, lambda prompt: re.sub(r'(?<="brevity": ).*', '{"A": 3, "B": 3}}}', voter(prompt))
    )
    out = compare(model="folder", form="text", **KEYS).out
    assert "does not change with the rubric, though the top is level on `brevity`." in out


def test_the_winner_changes_if_two_other_arms_share_the_top():
    scores = {"candour": {"A": 5, "B": 1, "C": 1}, "brevity": {"A": 1, "B": 5, "C": 5}}
    vote = Vote("folder", "ship", "chef", {"A": "one", "B": "two", "C": "three"}, scores, "")
    assert Panel([vote]).winner_changes


def test_a_vote_may_name_rubrics_and_letters_in_any_case(step, ballots):
    answer(ballots, lambda prompt: voter(prompt).replace("candour", "Candour").replace('"A', '"a'))
    assert step().json["panel"]["rubrics"][0]["winner"] == "later"


def test_no_arm_is_named_anywhere_while_one_vote_is_out(step, ballots, tmp_path):
    answer(ballots, voter)[0].unlink()
    result = step()
    assert (result.code, len(result.json["awaited"])) == (3, 1)
    ours = {n: data for n, data in tree(tmp_path / "run").items() if not n.startswith("answers")}
    assert not re.search("earlier|later", f"{ours}{result.out}", re.IGNORECASE)


@pytest.mark.parametrize("mark", ["9", "true", "null"])
def test_a_vote_off_the_scale_is_asked_again(step, ballots, mark):
    spoiled = answer(ballots, voter)[0]
    spoiled.write_text(spoiled.read_text().replace("5", mark))
    assert "lacks a score from 1 to 5" in step().json["errors"][0]
    assert answer(step(), voter) == [spoiled]
    assert step().json["panel"]


def test_a_score_cannot_be_edited_once_the_letters_are_unsealed(step, ballots):
    vote = answer(ballots, voter)[0]
    assert step().json["panel"] == step().json["panel"]
    vote.write_text(vote.read_text().replace("5", "4"))
    result = step()
    assert (result.code, result.out) == (3, "")
    assert "a vote has changed" in result.err


def test_a_record_of_format_1_still_opens():
    (tally,) = Panel(read_votes(ROOT / "tests/formats/1/panel/votes.json")).tallies
    assert (tally.winner, tally.means) == ("later", {"later": 4, "earlier": 2})
