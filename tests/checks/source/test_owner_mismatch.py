import pytest
from inline_snapshot import snapshot

from ledger.checks.source.owners import owner_mismatch
from tests.sources import findings, lint

GUIDE, SCRIPT = "references/courses.md", "scripts/count.py"


def mismatch(owner, artifacts):
    return lint(
        owner_mismatch,
        {SCRIPT: "pass"},
        rules="  faces: {kind: regex, level: ask, message: m, patterns: [photo]}\n",
        ledger=f"  J-04: {{judgment: x, owner: {owner}, artifact: [{artifacts}], backstop: VC-01}}",
    )


@pytest.mark.parametrize(
    ("owner", "fitting", "unfitting"),
    [
        ("D", ["no-gush", SCRIPT, f"no-gush, {GUIDE}"], ["", GUIDE, "no-gush, VC-01"]),
        ("L", ["VC-01", GUIDE, f"VC-01, {SCRIPT}"], ["", SCRIPT, "no-gush, VC-01"]),
        ("D->L", ["no-gush, VC-01", f"{SCRIPT}, {GUIDE}"], ["no-gush", "VC-01"]),
        ("L->D", [f"no-gush, {GUIDE}"], [SCRIPT, GUIDE]),
        ("H", ["", "faces"], ["no-gush", "VC-01", GUIDE]),
    ],
)
def test_each_owner_takes_only_its_own_sorts_of_artifact(owner, fitting, unfitting):
    assert [
        artifacts for artifacts in fitting + unfitting if mismatch(owner, artifacts)
    ] == unfitting


def test_the_message_names_what_is_out_of_place_or_lacking():
    assert mismatch("D", "VC-01") + mismatch("L->D", "VC-01") == snapshot("""\
ledger.yaml:14:30 owner-mismatch: `J-04` belongs to D, and cannot have the card `VC-01` as an artifact
  help: make it the `backstop`, or if both planes decide, write D->L or L->D
ledger.yaml:14:30 owner-mismatch: `J-04` belongs to L->D, so it needs a rule or a script
  help: list it under `artifact`, or change the owner
""")


def test_a_misspelt_artifact_key_is_not_also_a_mismatch():
    assert [f.id for f in findings(ledger=("artifact: [no-gush]", "artifcat: [no-gush]"))] == [
        "schema"
    ]
