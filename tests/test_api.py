import pytest

import ledger as api
from tests.support import FAMILY, write


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("source", FAMILY)


def test_every_listed_name_exists():
    assert all(getattr(api, name) for name in api.__all__)
    assert set(api.__all__) <= set(dir(api))


def test_check_returns_findings_and_prints_nothing(capsys):
    write(".", {"menu.md": "A heavenly soup."})
    verdict = api.check("menu.md")
    assert [(f.id, f.span.column) for f in verdict.findings] == [("no-gush", 3)]
    assert (verdict.ok, verdict.unchecked, capsys.readouterr()) == (
        False,
        ("no-new-facts",),
        ("", ""),
    )


def test_a_source_with_an_error_is_a_result_and_builds_nothing():
    assert api.lint().ok and api.build(out="out").ok
    write("source", {"ledger.yaml": "judgments: {}"})
    assert (api.lint("source").ok, api.build().packages) == (False, ())


def test_what_a_command_would_refuse_is_raised():
    with pytest.raises(api.LedgerError) as refusal:
        api.verify("source")
    assert refusal.value.exit_code == 2
