import pytest

from ledger import resources
from ledger.engine.rules.kinds import KINDS, patterns_of
from ledger.engine.rules.kinds.faults import faults_of
from tests.engine.ruling import rule


@pytest.mark.parametrize(
    ("faulty", "path"),
    [
        (rule("limit", count="words"), ("kind",)),
        (rule("limit", count="words", min=3, max=2), ("min",)),
        (rule("limit", count="matches", max=2), ("count",)),
        (rule("limit", count="words", per="sentence", scope="raw", max=2), ("scope",)),
        (rule("limit", count="matches", rules=["it"], max=2), ("rules", 0)),
        (rule("wordlist", terms=["tea", " "]), ("terms", 1)),
        (rule("substitution", regex=True, swap={"(a)": r"\2"}), ("swap", "(a)")),
        (rule("capitalization", case="pattern"), ("case",)),
    ],
)
def test_a_rule_that_fits_the_schema_and_cannot_work_has_a_fault(faulty, path):
    assert [at for at, _ in faults_of(faulty, {"it": faulty})] == [path]


def test_only_patterns_are_listed_as_patterns():
    keys = {"swap": {"C++": "C"}, "except_": ["C++11"]}
    assert list(patterns_of(rule("substitution", **keys))) == []
    assert dict(patterns_of(rule("substitution", regex=True, **keys))) == {
        ("swap", "C++"): "C++",
        ("except", 0): "C++11",
    }


def test_the_schema_has_a_described_branch_for_every_kind():
    definitions = resources.schema("rules")["$defs"]
    common = definitions["rule"]["properties"]
    assert set(common["kind"]["enum"]) == set(KINDS)
    for kind in KINDS:
        keys = definitions[kind]["properties"]
        assert keys.keys() >= common.keys()
        assert all(common.get(key, shape)["description"] for key, shape in keys.items())
