import random
import subprocess

import pytest

from ledger.evals.triggers.queries import Query, held_out
from tests.evals.triggers.samples import QUERIES, SKILLS, query

TRAINS = [query(f"Book a train to town {n}", "trips") for n in range(12)]
WIDER = {**SKILLS, "trips": "Book a train."}


def commit():
    identity = ["-c", "user.name=me", "-c", "user.email=me@example.com"]
    for command in (["init", "-q"], ["add", "-A"], [*identity, "commit", "-qm", "Add"]):
        subprocess.run(["git", *command], check=True)


def test_misses_and_wrong_loads_are_listed(triggers):
    queries = [*TRAINS, query("Merging two PDFs", "forms"), query("Sign PDF forms", None, False)]
    misses = triggers(queries=queries).json["misses"]
    assert [(m["query"], m["loaded"]) for m in misses] == [
        *((train["query"], []) for train in TRAINS),
        ("Sign PDF forms", ["forms"]),
    ]
    printed = triggers(queries=queries, form="text").out
    assert all(miss["query"] in printed for miss in misses)


@pytest.mark.parametrize("against", ["HEAD", "git:HEAD:skills"])
def test_an_edit_is_compared_with_a_commit(triggers, against):
    triggers()
    commit()
    result = triggers("--against", against, skills=WIDER, queries=[QUERIES[2], *TRAINS]).json[
        "against"
    ]
    assert result["verdict"] == "better"
    assert [each["query"] for each in result["mended"]] == [train["query"] for train in TRAINS]
    assert [each["query"] for each in result["broken"]] == ["帮我订一张去上海的机票"]


def test_a_worse_revision_fails(triggers):
    files = {"old/trips/SKILL.md": "---\nname: trips\ndescription: Book a train.\n---\n"}
    result = triggers("--against", "old", files=files, queries=[QUERIES[0], *TRAINS], form="text")
    assert result.code == 1
    assert "worse: against old, 1 mended and 12 broken, of 13 queries." in result.out


@pytest.mark.parametrize("form", ["text", "json"])
def test_queries_that_are_held_out_are_never_shown(triggers, form):
    triggers(skills=WIDER)
    commit()
    queries = [query(f"Book train {n} now", "trips") for n in range(12)]
    result = triggers("--against", "HEAD", "--hold-out", "0.25", queries=queries, form=form)
    assert sum(each["query"] in result.out for each in queries) == 9
    assert ('"held_out": {' if form == "json" else "3 broken, of 3 held-out queries") in result.out


def test_a_model_is_asked_of_both_revisions_within_one_budget(triggers):
    triggers()
    commit()
    flags = "--against", "HEAD", "--model", "folder", "--run", "run"
    assert triggers(*flags, "--dry-run").json["calls"] == 5
    assert triggers(*flags, "--dry-run", skills=WIDER).json["calls"] == 10
    assert "10" in triggers(*flags, "--max-calls", "9", skills=WIDER).err
    result = triggers(*flags, "--hold-out", "0.4", skills=WIDER)
    assert (result.code, len(result.json["awaited"])) == (3, 10)
    assert result.json["against"]["verdict"] == "inconclusive"


def test_a_share_that_leaves_one_side_empty_is_refused(triggers):
    result = triggers("--hold-out", "0.01")
    assert result.code == 2
    assert "holding out 1% of 5 leaves no query on one side" in result.err


def test_the_split_ignores_order_and_a_new_query_moves_at_most_one_other():
    rng = random.Random(1)
    queries = [Query(f"q{n}", rng.random() < 0.6, "a") for n in range(80)]
    for size in range(10, len(queries)):
        before = held_out(rng.sample(queries[:size], size), 0.3)
        assert abs(len(before) - 0.3 * size) <= 1
        assert len((held_out(queries[: size + 1], 0.3) ^ before) - {queries[size].text}) <= 1
