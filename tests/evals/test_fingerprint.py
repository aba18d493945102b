import random
from math import isclose

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ledger.engine.base.files import read_text
from ledger.engine.run.examples import mismatches
from ledger.evals.fingerprint import significance
from ledger.workspace.contract import load_rules
from tests.support import write

WORDS = "the a route plugin request sets reads each header when you add value to of in is it key"
HAN = "路由插件请求设置读取每个头部添加数值配置服务上游"


def page(seed, habit="", words=None):
    """Random sentences, with a habit in a different place each time."""
    chance = random.Random(seed)
    pool, space, stop = (words, "", "。") if words else (WORDS.split(), " ", ". ")
    sentences = [space.join(chance.choices(pool, k=9)) for _ in range(12)]
    if habit:
        parts = [space.join(chance.choices(pool, k=3)) for _ in range(3)]
        sentences[chance.randrange(12)] = habit.format(*parts)
    return "".join(sentence.capitalize() + stop for sentence in sentences)


@pytest.fixture
def marks(ledger):
    def run(habit, *options, paired=True, words=None, pages=12):
        write("human", {f"{n}.md": page(n, words=words) for n in range(pages)})
        names = {n: f"{n if paired else 100 + n}.md" for n in range(pages)}
        write("machine", {names[n]: page(n if paired else 100 + n, habit, words) for n in names})
        result = ledger("fingerprint", "human", "machine", "--format", "json", *options).json
        assert result["paired"] is paired
        return [(mark["kind"], mark["text"]) for mark in result["marks"]]

    return run


@pytest.mark.parametrize("paired", [True, False])
@pytest.mark.parametrize(
    ("habit", "mark"),
    [
        ("{} truly seamless magic {}", ("phrase", "truly seamless magic")),
        ("{} — {}", ("punctuation", "—")),
        ("{} not {} but {}", ("frame", "not … but")),
    ],
)
def test_a_dozen_pages_show_a_planted_habit(marks, habit, mark, paired):
    assert mark in marks(habit, paired=paired)


def test_a_phrase_is_reported_once_and_not_by_its_parts(marks):
    assert marks("{} truly seamless magic {}") == [("phrase", "truly seamless magic")]


def test_a_chinese_habit_is_found(marks):
    assert marks("{}一站式{}", words=HAN) == [("phrase", "一站式")]


def test_two_samples_of_one_writer_show_nothing(marks):
    assert marks("", paired=False, pages=40) == []


def test_the_drafted_rules_run_as_they_are(marks, ledger):
    marks("{} not {} — but truly so {}", "--out", "drafts.yaml")
    write(".", {"new.md": "It is not a key — but a way, but truly so.", "plain.md": page(99)})
    found = ledger("check", "new.md", "plain.md", "--rules", "drafts.yaml", "--format", "json").json
    assert {(f["path"], f["id"]) for f in found["findings"]} == {
        ("new.md", f"machine-{kind}") for kind in ("phrase", "frame", "punctuation")
    }


@pytest.mark.parametrize(
    ("habit", "shape"),
    [
        ("\n\n- **{}:** {}\n\n", "bold lead-in"),
        ("\n\n## 🚀 {}\n\n", "emoji heading"),
        ("\n\n---\n\n", "divider"),
        ("{}, the, a, and in", "triplet"),
    ],
)
def test_a_shape_is_found_and_its_draft_passes_its_own_example(marks, habit, shape, tmp_path):
    assert ("shape", shape) in marks(habit, "--out", "drafts.yaml", paired=False)
    rules, _ = load_rules(read_text(tmp_path / "drafts.yaml"))
    assert "machine-" + shape.replace(" ", "-") in {rule.id for rule in rules}
    assert mismatches(rules) == []


def test_a_shape_in_code_is_none(marks):
    assert marks("\n\n```\n- **{}:** {}\n```\n\n") == []


@pytest.mark.parametrize(("budget", "alarms"), [(0, 0), (5, 1)])
def test_drafts_keep_to_their_budget_of_false_alarms(ledger, budget, alarms):
    dashes = {0: 8, 1: 1, 2: 1}
    write("human", {f"h{n}.md": page(n) + "A — a. " * dashes.get(n, 0) for n in range(20)})
    write("machine", {f"m{n}.md": page(n) + "A — a. " * (6 if n < 14 else 30) for n in range(20)})
    run = ledger(
        "fingerprint", "human", "machine", "--out", "d.yaml", "--false-alarms", str(budget)
    )
    found = ledger("check", "human", "machine", "--rules", "d.yaml", "--format", "json").json
    paths = [finding["path"] for finding in found["findings"]]
    assert len(paths) == len(set(paths)) > 5
    assert sum(path.startswith("human") for path in paths) == alarms
    assert f"{budget}% of the human ones" in run.err


def test_inflation_is_measured_and_drafted_as_a_length_rule(ledger, tmp_path):
    write("human", {f"{n}.md": page(n) for n in range(5)})
    write("machine", {f"{n}.md": page(n) * 2 for n in range(5)})
    out = ledger("fingerprint", "human", "machine", "--out", "drafts.yaml").out
    assert "Length: 2.00 times the human's (95%: 2.00 to 2.00)." in out
    assert "tolerance: 0.5" in (tmp_path / "drafts.yaml").read_text()


def test_a_suspect_page_never_serves_as_the_baseline(marks, ledger):
    write("human", {f"new/{n}.md": page(50 + n, "{} — {}") for n in range(12)})
    assert marks("{} — {}", paired=False) == []
    write("human", {"grades.yaml": "grades:\n  new/*: Suspect\n  '*.md': confirmed human\n"})
    assert marks("{} — {}", paired=False) == [("punctuation", "—")]


def test_a_grade_that_matches_no_page_is_refused(ledger):
    write(
        ".",
        {"human/a.md": "A.", "machine/a.md": "B.", "human/grades.yaml": "grades: {b.md: suspect}"},
    )
    code, _, err = ledger("fingerprint", "human", "machine")
    assert (code, err) == (2, "error: human/grades.yaml:1:10: no page matches `b.md`\n")


def test_the_exact_tests_give_their_textbook_values():
    assert isclose(significance.paired(8, 2).p, 56 / 1024)
    assert isclose(significance.unpaired(3, 1, 4, 4).p, 17 / 70)


@given(st.integers(0, 2000))
def test_habits_too_rare_to_be_significant_cost_the_others_nothing(rare):
    trials = {n: significance.paired(n % 3, 2 - n % 3) for n in range(rare)}
    assert significance.discoveries(trials | {"real": significance.paired(6, 0)}) == ["real"]
