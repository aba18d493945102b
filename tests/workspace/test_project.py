import pytest
from inline_snapshot import snapshot

from ledger.engine.base.errors import Rejection
from ledger.engine.base.files import read_text
from ledger.workspace.baseline import write_baseline
from ledger.workspace.contract import load_rules, open_family, rules_at
from ledger.workspace.project import examine
from tests.sources import brief, files
from tests.support import write

SPARE = "  spare: {kind: regex, message: m, patterns: ['(x+)+y'], examples: {bad: [xy]}}\n"
COUNTING = "  many: {kind: limit, message: m, count: matches, rules: no-gsuh, max: 1}\n"


@pytest.fixture
def source(tmp_path):
    return lambda more=(), **edits: write(tmp_path / "source", files(more, **edits))


def test_a_project_folder_stands_for_its_source(source):
    folder = source()
    assert examine(folder.parent).root == folder


def test_the_baseline_hides_known_findings_and_no_new_ones(source):
    folder = source(guide="VC-09\n")
    write_baseline(examine(folder).verdict, folder / "baseline.json")
    source(guide="J-09\nVC-09\n")
    assert [finding.span.text for finding in examine(folder).verdict.findings] == ["J-09"]
    assert len(examine(folder, baseline=False).verdict.findings) == 2


def test_no_baseline_or_level_hides_a_package_that_could_not_be_made(source):
    folder = source(writer='{% include "blocks/gone.md" %}', family="lint: {unknown-file: off}")
    write_baseline(examine(folder).verdict, folder / "baseline.json")
    assert not examine(folder).verdict.ok


def test_a_damaged_baseline_is_a_finding(source):
    [finding] = examine(source({"baseline.json": "{"})).verdict.findings
    assert (finding.id, finding.span.path.endswith("baseline.json")) == ("syntax", True)


def test_the_contract_loads_whatever_the_ledger_checks_would_say(source):
    loaded = rules_at(source(rules=SPARE, ledger=None))
    assert (loaded.faults.findings, len(loaded.rules)) == ((), 3)


@pytest.mark.parametrize(
    ("edit", "finding"),
    [
        (SPARE.replace("(x+)+y", "("), ("invalid-pattern", "(", None)),
        (COUNTING, ("unknown-rule", "no-gsuh", "no-gush")),
        (("terms", "trems"), ("schema", "trems", "terms")),
        ("  long: {kind: limit, message: m, count: words}\n", ("schema", "limit", None)),
    ],
)
def test_rules_that_cannot_run_are_not_handed_out(source, edit, finding):
    folder = source(rules=edit)
    for loaded in map(rules_at, (folder, folder / "rules.yaml")):
        assert (bool(loaded.rules), brief(loaded.faults.findings)) == (False, [finding])


def test_a_lone_file_with_no_rules_does_not_pass_everything(source):
    assert not load_rules(read_text(source({"rules.yaml": "rules: {}"}) / "rules.yaml"))[1].ok


def test_opening_a_broken_family_names_the_first_fault(source):
    with pytest.raises(Rejection) as caught:
        open_family(source(family=("version", "verison")))
    assert (caught.value.message.rpartition("/")[2], caught.value.help) == snapshot(
        ("family.yaml:3:1: unknown key `verison`", "run `ledger lint` to see every error")
    )
