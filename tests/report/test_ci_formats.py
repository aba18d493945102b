from inline_snapshot import snapshot

from ledger.engine.base.findings import Finding, Verdict
from ledger.engine.base.spans import Span
from ledger.report import ci
from tests.skills import PASSAGE, skill
from tests.support import write


def test_sarif_holds_rules_regions_related_places_and_fixes(ledger):
    write("my skills", {**skill("reap", PASSAGE), **skill("sow", f"{PASSAGE}\n\n🌱 a\u200bb")})
    result = ledger("lint", "--format", "sarif")
    (run,) = result.json["runs"]
    copy, invisible = run["results"]
    assert (result.code, run["columnKind"]) == (1, "unicodeCodePoints")
    assert run["tool"]["driver"]["rules"][copy["ruleIndex"]]["shortDescription"] == snapshot(
        {"text": "A passage stands in two or more hand-written files."}
    )
    assert copy["relatedLocations"] == snapshot(
        [
            {
                "id": 1,
                "physicalLocation": {
                    "artifactLocation": {"uri": "my%20skills/sow/SKILL.md"},
                    "region": {"startLine": 6, "startColumn": 1, "endLine": 6, "endColumn": 233},
                },
                "message": {"text": "has a copy"},
            }
        ]
    )
    assert invisible["fixes"] == snapshot(
        [
            {
                "artifactChanges": [
                    {
                        "artifactLocation": {"uri": "my%20skills/sow/SKILL.md"},
                        "replacements": [
                            {
                                "deletedRegion": {
                                    "startLine": 8,
                                    "startColumn": 4,
                                    "endLine": 8,
                                    "endColumn": 5,
                                },
                                "insertedContent": {"text": ""},
                            }
                        ],
                    }
                ]
            }
        ]
    )


def test_annotations_escape_what_would_end_a_workflow_command(ledger):
    write("a,b:c", skill("sow", "See [it](100%25%0A%3A%3Aerror.md).\n"))
    assert ledger("lint", "--format", "github").out == snapshot("""\
::warning file=a%2Cb%3Ac/sow/SKILL.md,line=6,endLine=6,col=10,endColumn=33,title=dead-reference::`100%25%0A::error.md` is not in this skill%0Ahelp: add the file, or correct the path
Found 1 warning.
""")


def test_past_githubs_limits_errors_are_kept_and_the_cut_is_told(monkeypatch):
    monkeypatch.setattr(ci, "_MOST_RESULTS", 2)
    levels = ["warning"] * 11 + ["error"]
    verdict = Verdict.of(Finding(Span(f"{n:02}.md"), "m", level=v) for n, v in enumerate(levels))
    (run,) = ci.sarif(verdict, {})["runs"]
    assert [result["level"] for result in run["results"]] == ["error", "warning"]
    assert "the 10 mildest are left out" in str(run["invocations"])
    assert "GitHub annotates 10 findings of each level" in ci.render_annotations(verdict)
