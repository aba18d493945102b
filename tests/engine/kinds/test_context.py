import pytest
from inline_snapshot import snapshot

from ledger.engine.checker import Checker
from ledger.engine.contract import Rule
from ledger.engine.kinds.context import label
from ledger.engine.reading import read
from ledger.engine.spans import SourceText

CLASSES = {
    "steps": {"cues": ["click", "点击"], "headings": ["install"], "structure": ["code", "steps"]},
    "sales": {"cues": ["best", "fastest", "save"], "headings": ["why"]},
    "lookup": {"structure": ["table"]},
    "pointers": {"headings": ["why not read"], "structure": ["links"]},
}
PARTS = Rule("parts", "context", "Reads as {match}", options={"classes": CLASSES})


def labels(text):
    return label(PARTS, read(SourceText("page.md", text)))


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
    ],
)
def test_words_headings_and_shape_decide_the_class(text, expected):
    assert [found.name for found in labels(text)] == [expected]


def test_a_heading_speaks_for_those_under_it_and_no_further():
    names = [found.name for found in labels("# Install\n\n## Linux\n\nWait.\n\n# Other\n\nWait.")]
    assert names == ["steps", "steps", "UNKNOWN"]


def test_confidence_rises_with_support_and_falls_with_conflict():
    texts = ["Wait.", "The best and fastest click.", "The best.", "# Why\n\nThe best."]
    confidences = [labels(text)[0].confidence for text in texts]
    assert confidences == sorted(set(confidences))


def test_each_label_is_evidence_with_its_cues():
    verdict = check("# Install\n\nClick it.\n\n# Other\n\nWait.")
    assert verdict.ok
    assert [(f.span.line, f.level, f.message, f.help) for f in verdict.findings] == snapshot(
        [
            (1, "evidence", "Reads as steps", "class steps, confidence 0.90; cues: install, click"),
            (5, "evidence", "Reads as UNKNOWN", "class UNKNOWN, confidence 0.00; cues: none"),
        ]
    )


def test_a_routed_rule_applies_in_its_class_and_where_the_class_is_unknown():
    rule = Rule("no-wow", "wordlist", "No", contexts=("steps",), options={"terms": ["wow"]})
    verdict = check("# Install\nWow.\n# Why\nWow.\n# Other\nWow.", rule)
    assert [finding.span.line for finding in verdict.errors] == [2, 6]
