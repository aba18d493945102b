import pytest
from inline_snapshot import snapshot

from tests.projects import HOUSE
from tests.support import write


@pytest.fixture
def check(ledger):
    write(".", {**HOUSE, "ledger.toml": 'rules = "house.yaml"'})
    write(".", {"short.md": "Divine bbq stuff.\n", "long.md": "Divine.\n" * 7 + "A bbq.\n" * 3})
    return lambda *arguments: ledger("check", *arguments)


def test_the_concise_form_has_one_line_for_each_finding(check):
    assert check("short.md", "--format=concise")[1:] == snapshot(
        (
            "short.md:1:1: error[no-gush] It gushes\nshort.md:1:8: warning[spelling] Spell it so\n",
            "Found 1 error, 1 warning.\n",
        )
    )


def test_statistics_stand_in_place_of_the_findings(check):
    counts = "      8  error    no-gush\n      4  warning  spelling\nFound 8 errors, 4 warnings.\n"
    assert check(".", "--statistics") == (1, counts, "")
    counted = check(".", "--statistics", "--format=json").json["statistics"]
    assert counted[0] == {"id": "no-gush", "level": "error", "count": 8}


def test_only_a_long_report_ends_with_counts_and_how_to_quiet_a_warning(check):
    assert check("short.md").out.endswith("Found 1 error, 1 warning.\n")
    assert check("long.md").out.partition("Found")[2] == snapshot("""\
 7 errors, 3 warnings.

      7  error    no-gush
      3  warning  spelling

To quiet one, pass `--ignore spelling`, or put `spelling = "off"` under [levels] in ledger.toml.
""")


@pytest.mark.parametrize("form", ["text", "concise", "github"])
def test_evidence_is_shown_only_on_request(check, form):
    assert "vague" not in check("short.md", "--format", form).out
    assert "vague" in check("short.md", "--format", form, "--evidence").out
    assert "vague" in check("short.md", "--format", form, "--select=hint").out
    assert "vague" in check("short.md", "--format=json").out
