import pytest
from inline_snapshot import snapshot

from ledger.engine.base.contract import Rule
from ledger.engine.base.spans import SourceText
from ledger.engine.markdown import read
from ledger.engine.rules.checker import Checker
from ledger.engine.rules.kinds import kind_of
from ledger.engine.rules.kinds.context import Classifier
from ledger.engine.rules.kinds.shapes import BODY_SHAPES

CLASSES = {
    "steps": {"cues": ["click", "点击"], "headings": ["install"], "structure": ["code", "steps"]},
    "sales": {"cues": ["best", "fastest", "save"], "headings": ["why"], "chapters": ["perks"]},
    "lookup": {"structure": ["table", "definitions", "signature"]},
    "answers": {"chapters": ["FAQ"], "structure": ["question"]},
    "news": {"chapters": ["changelog"], "openers": ["fixed", "修复"], "structure": ["version"]},
    "pointers": {"headings": ["why not read"], "structure": ["links", "pointer"]},
}
PARTS = Rule("parts", "context", "Reads as {match}", options={"classes": CLASSES})


def labels(text):
    return list(Classifier(CLASSES).label(read(SourceText("page.md", text))))


def names(text):
    return [found.name for found in labels(text)]


def check(text, *rules):
    return Checker([PARTS, *rules]).check(SourceText("page.md", text))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Click it.", "steps"),
        ("请点击按钮。", "steps"),
        ("It is clickable.", "UNKNOWN"),
        ("Click the best.", "UNKNOWN"),
        ("You install it.", "UNKNOWN"),
        ("# Install\n\nThe best and fastest way to save.", "steps"),
        ("# Click here\n\nIt is the best.", "steps"),
        ("# Why not read on", "pointers"),
        ("```\nmake\n```", "steps"),
        ("1. Open.\n2. Close.", "steps"),
        ("| Key | Use |\n|---|---|\n| a | Click it |", "lookup"),
        ("- [One](1.md)\n- [Two](2.md)", "pointers"),
        ("---\ntitle: Install\n---\n\nWait.", "steps"),
        ("Click, click the best.", "steps"),
        ("Fixed a crash.", "news"),
        ("It crashed. Fixed now.", "news"),
        ("本周：修复崩溃。", "news"),
        ("The size is fixed.", "UNKNOWN"),
        ("- `a`: one\n- `b`: two", "lookup"),
        ("# GET /orders\n\n```\n{}\n```", "lookup"),
        ("# open(path)", "lookup"),
        ("Read [the guide](1.md).", "pointers"),
        ("# Is it slow?\n\n```\nmake\n```\n\n1. Open.\n2. Close.", "answers"),
        ("# 可以退款吗", "answers"),
    ],
)
def test_words_headings_and_shape_decide_the_class(text, expected):
    assert names(text) == [expected]


def test_a_heading_speaks_for_those_under_it_and_no_further():
    page = "# Install\n\n## Linux\n\nWait.\n\n# Other\n\nWait."
    assert names(page) == ["steps", "steps", "UNKNOWN"]


@pytest.mark.parametrize(
    "heading",
    [
        "2.4.0",
        "v1.9",
        "[2.4.0] - 2024-03-02",
        "Quill 4.2.0",
        "3.0.0-rc.1",
        "0.9 (beta)",
        "May 2024",
        "V2.3 版本",
        "2024 年 6 月",
    ],
)
def test_a_version_or_a_date_opens_a_chapter(heading):
    assert names(f"# {heading}\n\n## Core\n\n- [One](1.md)\n- [Two](2.md)") == ["news", "news"]


@pytest.mark.parametrize(
    "heading",
    ["1.2 Limits", "1.2.3 Limits", "TLS 1.3", "3.1 (Optional) Limits", "1.2 版本管理", "2024"],
)
def test_a_numbered_heading_is_no_version(heading):
    assert names(f"# {heading}") == ["UNKNOWN"]


def test_the_outermost_chapter_speaks_until_it_ends():
    page = "# Changelog\n\n## Perks\n\n### Sync\n\n# Perks\n\n## Sync\n\n# Other"
    assert names(page) == ["news", "news", "news", "sales", "sales", "UNKNOWN"]


def test_a_section_with_much_to_show_leaves_its_chapter():
    page = "# FAQ\n\n## Install it?\n\nWait.\n\n## Why us?\n\nThe best and fastest way to save."
    assert names(page) == ["answers", "answers", "sales"]


def test_cues_count_by_density():
    page = "# Install\n\nThe best, the best, the fastest, the fastest: save and save. "
    assert names(page) == ["sales"]
    assert names(page + "Wait a while. " * 50) == ["steps"]


def test_confidence_rises_with_support_and_falls_with_conflict():
    texts = ["Wait.", "The best and fastest click.", "The best.", "# Why\n\nThe best."]
    confidences = [labels(text)[0].confidence for text in texts]
    assert confidences == sorted(set(confidences))


def test_each_label_is_evidence_with_its_cues():
    verdict = check("# Install\n\nClick it.\n\n# Other\n\nWait.")
    assert verdict.ok
    assert [(f.span.line, f.level, f.message, f.help) for f in verdict.findings] == snapshot(
        [
            (1, "evidence", "Reads as steps", "class steps, confidence 0.95; cues: install, click"),
            (5, "evidence", "Reads as UNKNOWN", "class UNKNOWN, confidence 0.00; cues: none"),
        ]
    )


def test_a_routed_rule_applies_in_its_class_and_where_the_class_is_unknown():
    rule = Rule("no-wow", "wordlist", "No", contexts=("steps",), options={"terms": ["wow"]})
    verdict = check("# Install\nWow.\n# Why\nWow.\n# Other\nWow.", rule)
    assert [finding.span.line for finding in verdict.errors] == [2, 6]


def weighted(text, weights):
    page = read(SourceText("page.md", text))
    return [found.name for found in Classifier(CLASSES, weights).label(page)]


def test_weights_correct_the_cues_by_where_they_stand():
    weights = {"sales": {"body.steps": 4}}
    assert weighted("Click it.", weights) == ["sales"]
    assert weighted("# Install\n\nWait.", weights) == ["steps"]


def test_weights_can_use_layout_but_name_no_class_without_a_sign():
    weights = {"sales": {"title": 9}}
    assert weighted("# Install\n\n## Install\n\nWait.", weights) == ["sales", "steps"]
    assert weighted("# Other\n\nWait.", weights) == ["UNKNOWN"]


def test_weights_for_a_class_that_does_not_exist_are_a_fault():
    rule = Rule("parts", "context", "", options={"classes": CLASSES, "weights": {"sale": {}}})
    assert [path for path, _ in kind_of(rule).faults({})] == [("weights", "sale")]


def faults_of(weights):
    rule = Rule("parts", "context", "", options={"classes": CLASSES, "weights": weights})
    return dict(kind_of(rule).faults({}))


def test_a_misspelt_measure_is_a_fault():
    assert faults_of({"sales": {"titel": 1, "body.step": 1, "xyz": 1, "length": 1}}) == {
        ("weights", "sales", "titel"): "a section has no measure `titel`; did you mean `title`?",
        ("weights", "sales", "body.step"): (
            "a section has no measure `body.step`; did you mean `body.steps`?"
        ),
        ("weights", "sales", "xyz"): "a section has no measure `xyz`",
    }


def test_every_measure_that_a_section_has_may_be_weighted():
    page = (
        "# Install\n\n1. Click it.\n2. Wait.\n\n```\nrun\n```\n\n## Install\n\n![A](a.png)\n\n"
        "## B\n\n- [a](a.md)\n- [b](b.md)\n\n## C\n\n| a |\n|-|\n| b |\n\n"
        "## D\n\n- a: b\n- c: d\n\n## E\n\nSee [a](a.md).\n\n## F\n\n" + "Some words. " * 9
    )
    readings = Classifier(CLASSES).read(read(SourceText("page.md", page)))
    measures = {key: 1 for reading in readings for key in reading.measures}
    assert {key[6:] for key in measures if key.startswith("shape.")} == set(BODY_SHAPES)
    assert faults_of({"sales": measures}) == {}
