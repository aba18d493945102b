import json

import pytest
from inline_snapshot import snapshot

from tests.evals.triggers.samples import QUERIES, SKILLS, query

LINES = [json.dumps(item, ensure_ascii=False) for item in QUERIES]


def test_the_sweep_runs_from_saturated_to_silent(triggers):
    result = triggers("--thresholds", "1,0,0.3", form="text")
    assert result.code == 0
    assert result.out == snapshot("""\
UNVERIFIED: keyword scores price the mechanism; they do not predict a model. 5 queries, 3 skills.
Top-1 accuracy: 1.00 on the queries that should fire a skill.

threshold  loaded  silent  saturated  tokens   saved  right  missed  wrong
0            1.20       1          4     135   62.0%      3       0      3
0.3          0.40       4          1      45   87.3%      1       2      1
1            0.00       5          0       0  100.0%      0       3      0

The best threshold, 0, gets 2 of 5 queries right.
query                        should load  loads
Merging two PDFs             forms        forms, sheets
merge my files               sheets       sheets, forms
Chart a course by the stars  not sheets   sheets

competing descriptions  queries  such as
forms and sheets              1  merge my files

resident descriptions   used  budget
Claude Code              142   8,000  characters
Codex                     70   4,000  tokens
Codex, context unknown   233   8,000  characters
""")


def test_each_query_has_its_best_skill_and_a_zero_score_has_none(triggers):
    result = triggers().json
    assert [q["best"] for q in result["queries"]] == ["forms", "sheets", "trips", "sheets", None]
    first, *_, last = result["sweep"]
    assert (first["threshold"], first["silent"], first["right"], first["wrong"]) == (0, 1, 3, 3)
    assert (last["silent"], last["tokens"], last["saved"], last["missed"]) == (5, 0, 1, 3)


def test_a_sweep_that_misses_an_end_exits_1(triggers):
    results = [triggers(queries=[query("Why?", "forms")]), triggers("--thresholds", "0,0.01")]
    assert [(r.code, r.json["ends_missed"]) for r in results] == [
        (1, ["saturated"]),
        (1, ["silent"]),
    ]


def test_a_text_that_should_fire_two_skills_loads_neither_wrongly(triggers):
    result = triggers(queries=[query("merge", "forms"), query("merge", "sheets")])
    assert result.json["sweep"][0]["wrong"] == 0


def test_descriptions_are_held_to_the_hosts_budgets(triggers):
    result = triggers("--context", "10000", skills={**SKILLS, "long": "word " * 400}).json
    assert [budget["used"] > budget["limit"] for budget in result["budgets"]] == [True, True, False]
    assert result["cut_short"] == ["long"]


def test_a_lone_skill_needs_no_naming(triggers):
    queries = [{"query": "sign a form", "should_trigger": True}]
    assert triggers(skills={"forms": SKILLS["forms"]}, queries=queries).json["accuracy"] == 1


def test_a_skill_that_no_host_would_offer_is_skipped_and_named(triggers):
    manual = "Merge PDFs.\ndisable-model-invocation: true"
    result = triggers(skills={**SKILLS, "manual": manual, "blank": ""}).json
    assert result["skipped"] == snapshot(
        {
            "skills/blank": "it has no description",
            "skills/manual": "it sets `disable-model-invocation`",
        }
    )


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(LINES),
        "\ufeff" + "\r\n\r\n".join(LINES) + "\r\n",
        "// mine\n" + ",\n".join(LINES),
        json.dumps({"name": "mine", "queries": QUERIES}, indent=2),
        json.dumps(QUERIES).replace("should_trigger", "shouldTrigger").replace("forms", "Forms"),
        json.dumps(QUERIES).replace("true", '"TRUE"').replace("false", '"false"'),
    ],
)
def test_queries_read_alike_however_they_are_saved(triggers, text):
    assert triggers(queries=text).json == triggers().json


def test_a_fault_in_the_queries_is_placed_and_explained(triggers):
    faults = [
        "",
        LINES[0] + "\n{query: 1}",
        "[" * 100_000,
        ["merge"],
        [{"query": "merge"}],
        [query("merge", "forms", "maybe")],
        [query("merge")],
        f"\n{json.dumps(query('merge', 'sheet'))}",
    ]
    results = [triggers(queries=queries) for queries in faults]
    assert {result.code for result in results} == {2}
    assert [result.err.splitlines()[0] for result in results] == snapshot(
        [
            "error: queries.json holds no queries",
            "error: queries.json:2:2: this is not JSON: Expecting property name enclosed in "
            "double quotes",
            "error: queries.json has a value too deep or long to read",
            "error: queries.json, query 1: 'merge' is not of type 'object'",
            "error: queries.json, query 1: 'should_trigger' is a required property",
            "error: queries.json, query 1: `should_trigger` must be true or false",
            "error: queries.json, query 1: the folder holds several skills, so name one in `skill`",
            "error: queries.json:2: the folder has no skill `sheet`",
        ]
    )
