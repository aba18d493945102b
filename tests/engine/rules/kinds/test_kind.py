import ast
import subprocess
import sys
from dataclasses import fields
from pathlib import Path

import pytest

import ledger
from ledger import resources
from ledger.engine.base.contract import Needs
from ledger.engine.rules.kinds import kind_of
from ledger.engine.rules.kinds.kind import RuleKind
from ledger.engine.rules.kinds.length import Length
from tests.engine.ruling import check, rule

DEFINITIONS = resources.schema("rules")["$defs"]
COMMON = DEFINITIONS["rule"]["properties"]
KINDS = COMMON["kind"]["enum"]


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
    assert [at for at, _ in kind_of(faulty).faults({"it": kind_of(faulty)})] == [path]


def test_only_patterns_are_listed_as_patterns():
    keys = {"swap": {"C++": "C"}, "except_": ["C++11"]}
    assert kind_of(rule("substitution", **keys)).regexes() == []
    assert dict(kind_of(rule("substitution", regex=True, **keys)).regexes()) == {
        ("swap", "C++"): "C++",
        ("except", 0): "C++11",
    }


@pytest.mark.parametrize("name", KINDS)
def test_a_kind_has_the_options_and_defaults_that_the_schema_describes(name):
    keys, kind = DEFINITIONS[name]["properties"], kind_of(rule(name))
    keys = keys | {key: DEFINITIONS[key] for key in keys if keys[key] == {"$ref": f"#/$defs/{key}"}}
    assert keys.keys() >= COMMON.keys()
    assert all(COMMON.get(key, shape)["description"] for key, shape in keys.items())
    options = {field.name.rstrip("_"): getattr(kind, field.name) for field in fields(kind)}
    assert options.keys() - {field.name for field in fields(RuleKind)} <= keys.keys()
    # The judge of steps gives an action's options their types.
    for key in () if kind.judges_steps else keys.keys() - COMMON.keys():
        assert options[key] in (None, keys[key].get("default", options[key]))


def test_a_kind_that_does_not_say_what_it_needs_cannot_be_made():
    class Silent(RuleKind):
        def hits(self, subject):
            return []

    with pytest.raises(TypeError, match="needs"):
        Silent(rule("silent"))


def test_a_kind_that_reads_an_original_it_did_not_ask_for_cannot_pass(monkeypatch):
    monkeypatch.setattr(Length, "needs", Needs.NOTHING)
    assert check("Soup.", rule("length")).exit_code == 3


def test_asking_about_kinds_imports_neither_a_kind_nor_the_markdown_reader():
    script = "import sys, ledger.engine.rules.kinds; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "markdown_it" not in loaded
    assert [name for name in loaded if ".kinds." in name] == ["ledger.engine.rules.kinds.kind"]


def test_nothing_outside_kinds_reads_raw_options_or_compares_the_name_of_a_kind():
    root = Path(ledger.__file__).parent
    offenders = [
        f"{path.relative_to(root)}:{node.lineno}"
        for path in root.rglob("*.py")
        if path.parent != root / "engine/rules/kinds"
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if _goes_around_kinds(node)
    ]
    assert offenders == []


def _goes_around_kinds(node):
    match node:
        case ast.Attribute(attr="options"):
            return True
        case ast.Compare(left=tested) | ast.Match(subject=tested) | ast.Subscript(slice=tested):
            *_, holder, attribute = "", *ast.unparse(tested).split(".")
            names = {each.value for each in ast.walk(node) if isinstance(each, ast.Constant)}
            # Models and a comparison's expectations have kinds of their own with these names.
            names_a_kind = names & (set(KINDS) - {"regex", "command"})
            return attribute == "kind" and (holder in ("rule", "spec") or names_a_kind)
    return False
