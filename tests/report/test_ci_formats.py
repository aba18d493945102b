import os
import subprocess
import sys
from pathlib import Path

from inline_snapshot import snapshot
from ruamel.yaml import YAML

from ledger.engine.base.findings import Finding, Verdict
from ledger.engine.base.spans import Span
from ledger.report import ci
from tests.skills import PASSAGE, skill
from tests.support import ROOT, write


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


def test_the_action_passes_its_inputs_as_arguments_and_never_as_shell_text(tmp_path):
    steps = YAML(typ="safe").load(ROOT / "action.yml")["runs"]["steps"]
    assert not any("${{" in step.get("run", "") for step in steps)
    write(tmp_path / "$(touch x) a", skill("sow", "Seeds cost $25.\n"))
    (tmp_path / "ledger").symlink_to(Path(sys.executable).parent.parent)
    inputs = {"PATHS": "$(touch x) a\n", "STRICT": "true", "BASELINE": "", "SARIF": "out.sarif"}
    done = subprocess.run(
        ["bash", "-eo", "pipefail", "-c", steps[-1]["run"]],
        cwd=tmp_path,
        env={**os.environ, **inputs, "RUNNER_TEMP": str(tmp_path)},
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 1
    assert done.stdout.startswith("::error file=$(touch x) a/sow/SKILL.md,line=6")
    assert "live-string" in (tmp_path / "out.sarif").read_text()


def test_past_githubs_limits_errors_are_kept_and_the_cut_is_told(monkeypatch):
    monkeypatch.setattr(ci, "_MOST_RESULTS", 2)
    levels = ["warning"] * 11 + ["error"]
    verdict = Verdict.of(Finding(Span(f"{n:02}.md"), "m", level=v) for n, v in enumerate(levels))
    (run,) = ci.sarif(verdict, {})["runs"]
    assert [result["level"] for result in run["results"]] == ["error", "warning"]
    assert "the 10 mildest are left out" in str(run["invocations"])
    assert "GitHub annotates 10 findings of each level" in ci.render_annotations(verdict)
