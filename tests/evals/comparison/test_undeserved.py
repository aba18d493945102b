"""An empty output wins nothing, and hiding a key changes no grade."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ledger.runners.keys import hiding_places, with_keys, without_known_keys
from tests.evals.comparison.plans import case, saying
from tests.support import tree

KEY = "dummy-aaaa1111"


@pytest.mark.parametrize("nothing", ["", "<!-- to do -->"])
def test_an_empty_output_meets_no_expectation_and_no_rubric(compare, nothing):
    vote = {"reason": "", "scores": {"brevity": {"A": 5, "B": 5}}}
    files = {
        "model.sh": f"grep -q one.hazard && printf '{nothing}' > o.md || echo Seamless. > o.md",
        "judge.sh": f"echo '{json.dumps(vote)}'",
    }
    result = compare(
        *("--judge", "command:sh judge.sh"),
        files=files,
        output="o.md",
        cases=[case({"lacks": "seamless"}, {"max_characters": 30})],
        panel={"seats": {"chef": "A chef."}, "rubrics": {"brevity": "Is it short?"}},
    ).json
    assert result["verdict"] == "worse"
    assert result["panel"]["rubrics"][0]["means"] == {"earlier": 5, "later": 1}


@pytest.mark.parametrize("value", ["password", KEY])
def test_an_answer_is_graded_as_given_and_again_so_from_the_run(compare, monkeypatch, value):
    monkeypatch.setenv("DB_PASSWORD", value)
    files = saying("Done.", f"Send your {value}.")
    for model in ("sed -n 's/^SAY //p'", "exit 1"):
        result = compare(files={**files, "model.sh": model}, cases=[case({"lacks": value})])
        assert result.json["verdict"] == "worse"
        assert "Send your [hidden]." in result.out
    assert not any(value.encode() in data for data in tree("run/replies").values())


def test_a_key_in_an_output_file_reaches_no_report(compare, monkeypatch):
    monkeypatch.setenv("API_KEY", KEY)
    result = compare(files={"model.sh": "echo $API_KEY > o.md"}, output="o.md")
    holders = [name for name, data in tree("run").items() if KEY.encode() in data]
    assert KEY not in result.out
    assert {name.rpartition("/")[2] for name in holders} == {"o.md"}


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *((name, KEY) for name in ("API_KEY2", "APIKEY", "DB_PASS", "GH_PAT", "MYSQL_PWD")),
        ("API_KEYS", f"dummy-bbbb2222, {KEY}"),
        ("DATABASE_URL", f"postgres://app:{KEY}@localhost/app"),
    ],
)
def test_keys_are_known_by_their_usual_names(monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    assert without_known_keys(f"It is {KEY}.") == "It is [hidden]."


@given(st.lists(st.sampled_from([KEY, f"{KEY}-longer", "[hidden]", " ", "é"])).map("".join))
def test_hiding_can_be_undone_while_the_keys_are_set(text):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("A_KEY", KEY)
        patch.setenv("B_KEY", f"{KEY}-longer")
        assert with_keys(without_known_keys(text), hiding_places(text)) == text
