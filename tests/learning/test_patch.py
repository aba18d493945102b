import re
from codecs import BOM_UTF8
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from ruamel.yaml import YAML

from ledger.engine.base.spans import SourceText
from ledger.learning.yaml_edits import merged, with_added
from ledger.workspace.contract import open_family
from tests.learning.samples import GUSHING, UNLIKE, made
from tests.support import tree, write

LAYOUTS = [
    "r:\n  a:\n    terms: [x]  # kept\n",
    "r:\n    a:\n        terms:\n        - x\n        # kept\n\n    z: {terms: [y]}",
    "# kept\nr: {a: {terms: [x,\n  y,]}}\n",
    "r:\n  a:\n    terms: []\n    note: |\n      text\n\n# kept\n",
    "r:\r\n  a: # kept\r\n    terms:\r\n      - >-\r\n        x\r\n",
    "v: &v x\nr:\n  a:\n    terms: [*v, y] # kept\n    note: *v\n",
    "v: &v x\nr:\n  a:\n    terms: # kept\n      - *v\n",
    "v: &v {level: error}\nr:\n  a:\n    <<: *v # kept\n",
    "r:\n  a: {} # kept\n...\n",
    "# kept",
]
texts = st.text(st.characters(exclude_categories=["Cs"]) | st.sampled_from(" #:-'\"\\[]{},&*!|>\n"))


def loaded(text):
    return YAML(typ="safe", pure=True).load(text)


@given(st.sampled_from(LAYOUTS), texts, texts)
def test_any_text_added_to_any_layout_reads_back_as_itself(layout, term, example):
    keys = {"terms": [term], "level": "warning", "examples": {"bad": [example, {"draft": term}]}}
    addition = {"r": {"a": keys, "b": keys}}
    text = with_added(SourceText("rules.yaml", layout), addition)
    assert loaded(text) == merged(loaded(layout), addition)
    letters = iter(text)
    assert all(letter in letters for letter in layout)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("artifact: a, b # kept", "artifact: [a, b, c] # kept"),
        ("v: &v a\nartifact: [*v]", "v: &v a\nartifact: [c, *v]"),
        ("artifact: # kept\n", "artifact: [c] # kept\n"),
        ("artifact:\n- a\nowner: D\n", "artifact:\n- a\n- c\nowner: D\n"),
        ("x: 1\n\n# Why\ny: 2\n", "x: 1\n\n# Why\ny: 2\n\nartifact: [c]\n"),
    ],
)
def test_an_addition_follows_the_layout(before, after):
    assert with_added(SourceText("ledger.yaml", before), {"artifact": ["c"]}) == after


def test_a_source_with_a_bom_and_crlf_is_patched_as_a_clean_one(team):
    def saved(data):
        return BOM_UTF8 + data.replace(b"\n", b"\r\n")

    team.confirm(*GUSHING)
    clean = tree("source")
    team.learn()
    team.apply()
    expected = {name: saved(data) for name, data in tree("source").items()}
    write("source", {name: saved(data) for name, data in clean.items()})
    team.learn()
    team.apply()
    assert tree("source") == expected


@pytest.mark.parametrize("tail", ["<!-- --> VC-99", "``` # * {0}", "'': [], & \\ !"])
@pytest.mark.parametrize("sentences", [GUSHING, UNLIKE])
def test_quoted_text_stays_text(team, sentences, tail):
    escaped = re.sub(r"[<`*\\{]", r"\\\g<0>", tail)
    team.confirm(*(f"{sentence[:-1]} {escaped}" for sentence in sentences))
    assert len(team.learn()["proposals"]) == 1
    team.apply()
    family = open_family(Path("source"))
    assert (
        (family.rules[-1] if sentences is GUSHING else family.cards[0])
        .spec.bad[-1]
        .text.endswith(tail if sentences is GUSHING else escaped)
    )


def test_a_quote_cannot_add_to_the_patch_or_command_a_terminal(team):
    tail = "\x1b[31m\n--- a/source/family.yaml\n+++ /dev/null\n@@ -1 +0,0 @@"
    team.confirm(*(sentence + tail for sentence in GUSHING))
    assert "\x1b" not in team.learn(form="text")
    assert "\n--- a/source/family.yaml" not in Path("a.patch").read_text()
    team.apply()


def test_a_secret_in_a_quote_reaches_neither_the_source_nor_the_patch(team):
    team.confirm(*(f"{s[:-1]} with ghp_{n}bcdefghijklmnopqrstu." for n, s in enumerate(GUSHING)))
    assert made(team.learn()) == [("VC-01", "term", "taste sensation")]
    assert "ghp_" not in Path("a.patch").read_text()


def test_a_proposal_that_would_not_lint_is_withheld_and_the_others_stand(team):
    write("source", {"references/courses.md": "Never a taste sensation or a flavour bomb.\n"})
    team.confirm(*GUSHING, *(text.replace("taste sensation", "flavour bomb") for text in GUSHING))
    lessons = team.learn()
    assert len(lessons["proposals"]) == 1
    assert lessons["withheld"][0]["reason"].endswith("(restated-rule)")
    team.apply()


def test_only_an_unedited_patch_of_ours_is_replaced_or_removed(team, ledger):
    team.confirm(*GUSHING)
    team.learn()
    ours = Path("a.patch").read_bytes()
    Path("a.patch").write_bytes(b"# mine\n" + ours)
    assert ledger("learn", "run", "--out", "a.patch").code == 2
    Path("a.patch").write_bytes(ours)
    assert (team.learn("docs")["patch"], Path("a.patch").exists()) == (None, False)
