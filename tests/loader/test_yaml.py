import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from inline_snapshot import snapshot
from jsonschema import Draft202012Validator

from ledger import resources
from ledger.engine.base.spans import SourceText
from ledger.loader.yaml import load_yaml
from tests.sources import brief, shown

ROW = "judgments:\n  J-01:\n    judgment: Tone\n    owner: D\n"


def read(text, schema="rules"):
    return load_yaml(SourceText("a.yaml", text), schema)


def rule(keys):
    return f"rules:\n  r: {{kind: wordlist, message: m, {keys}}}\n"


def test_a_term_stays_the_text_that_was_typed():
    value, _, _ = read(rule("terms: [1.10, 010, no, null, ~, 2024-01-01, 1e3]"))
    assert value["rules"]["r"]["terms"] == ["1.10", "010", "no", "null", "~", "2024-01-01", "1e3"]


def test_a_free_value_is_typed_only_where_it_would_print_as_typed():
    value, _, _ = read("[3, 0.5, true, ~, 1.10, 010, no, '3']", None)
    assert value == [3, 0.5, True, None, "1.10", "010", "no", "3"]


def test_numbers_and_truth_values_may_be_quoted_or_spelled_out():
    value, _, _ = read("tiers: {a: {passes: '2', falsify: Yes}}", "tiers")
    assert value["tiers"]["a"] == {"passes": 2, "falsify": True}


@pytest.mark.parametrize("typed", ["d->l", "D→L", "D -> L", "d ⟶ l"])
def test_a_keyword_may_be_in_any_case_and_use_a_real_arrow(typed):
    value, _, _ = read(ROW.replace(": D", f": {typed}"), "ledger")
    assert value["judgments"]["J-01"]["owner"] == "D->L"


@pytest.mark.parametrize("typed", ["[a, b-c]", "a, b-c", '"a,b-c,"', "a，b-c", "a,\n      b-c"])
def test_each_id_of_a_list_keeps_its_own_place_however_the_list_is_typed(typed):
    value, place, _ = read(f"{ROW}    artifact: {typed}\n", "ledger")
    assert value["judgments"]["J-01"]["artifact"] == ["a", "b-c"]
    assert place.at("judgments", "J-01", "artifact", 1).span.text == "b-c"


def test_a_glob_is_not_split_inside_its_braces():
    value, _, _ = read(rule("terms: [x], files: '*.{md,mdx}, *.txt'"))
    assert value["rules"]["r"]["files"] == ["*.{md,mdx}", "*.txt"]


def test_a_merge_key_yields_to_the_keys_beside_it():
    text = "rules:\n  a: &a {kind: regex, message: m, patterns: [x]}\n  b: {<<: *a, message: n}\n"
    assert read(text)[0]["rules"]["b"] == {"kind": "regex", "message": "n", "patterns": ["x"]}


def test_every_fault_comes_in_one_run_and_leaves_no_value():
    value, _, found = read(
        "rules:\n"
        "  a: {kind: wordlist, mesage: m, terms: heavenly}\n"
        "  b: {kind: length, message: '', tolerance: -1, colour: red}\n"
        "  c: {kind: regex, level: loud, message: {match}}\n"
        "  a: {}\n"
    )
    assert value is None
    assert shown(found) == snapshot("""\
a.yaml:2:23 schema: unknown key `mesage`
  help: did you mean `message`?
a.yaml:2:41 schema: `terms` must be a list, not `heavenly`
  help: put the items in brackets, or each on a line after `- `
a.yaml:3:30 schema: `message` must not be empty
  help: What is wrong. It may hold {match}, {replacement} and, for a limit, {count}, {min} and {max}.
a.yaml:3:45 schema: `tolerance` must be at least 0
  help: The share by which the length may change: 0.2 is a fifth.
a.yaml:3:49 schema: unknown key `colour`
  help: the keys here are `kind`, `message`, `help`, `level`, `axis`, `assumes`, `roles`, `always`, `files`, `contexts`, `scope`, `blocks`, `skip`, `max_findings`, `examples`, `tolerance` and `direction`
a.yaml:4:3 schema: `c` lacks `patterns`
  help: add `patterns`. Python regular expressions. Write them in single quotes.
a.yaml:4:27 schema: `level` must be `error`, `warning`, `evidence` or `ask`
  help: `evidence` only feeds a reviewer; at `ask`, a person rules.
a.yaml:4:42 schema: `message` must be text, not a mapping
  help: put text that holds `: `, or starts with a bracket, in quotes
a.yaml:5:3 duplicate-id: `a` is defined twice
  help: rename or delete one of them
""")


@pytest.mark.parametrize(
    ("keys", "token", "meant"),
    [
        ("knid: wordlist, message: m, terms: [x]", "knid", "kind"),
        ("kind: wordlst, message: m, terms: [x]", "wordlst", "wordlist"),
        ("kind: spell, message: m, terms: [x]", "spell", None),
        ("message: m, terms: [x]", "r", None),
        ("kind: wordlist, msg: m, terms: [x]", "msg", "message"),
        ("kind: wordlist, message: m, words: [x]", "words", "terms"),
        ("kind: limit, message: m, count: words, mxa: 3", "mxa", "max"),
    ],
)
def test_one_slip_in_a_rule_gives_one_finding(keys, token, meant):
    assert brief(read(f"rules:\n  r: {{{keys}}}")[2]) == [("schema", token, meant)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a: b: c", "mapping values are not allowed"),
        ('a: "\\d"', "unknown escape"),
        ("a: *b", "as an alias"),
        ("a: &a [*a]", "as an alias"),
        ("a: !!python/object/apply:os.getcwd []", "as a tag"),
        ("a: {{ b }}", "a key that is a list or a mapping"),
        ("a: 1\n---\nb: 2", "a second YAML document"),
        ("a: 1\na: 2", "defined twice"),
        ("a: \x07", "control character U+0007"),
        ('a: "\\ud83d"', "half of a character"),
        ("[" * 60 + "]" * 60, "nested past the limit"),
        ("- &0 x\n" + "".join(f"- &{n + 1} [{f'*{n} ,' * 9}]\n" for n in range(30)), "aliases"),
    ],
    ids=lambda value: value[:20],
)
def test_what_does_not_parse_is_one_finding_that_names_the_cause(text, cause):
    [finding] = read(text, None)[2]
    assert (finding.id, cause in finding.message) == ("syntax", True)


def test_a_bracket_left_open_is_reported_where_it_opens():
    assert shown(read("a: [x, y\nb: 1\nc: 2\n", None)[2]) == snapshot("""\
a.yaml:1:4 syntax: this is not YAML: while parsing a flow sequence expected ',' or ']', but got ':'
  help: close the `[`, and put items that hold `:`, `?` or brackets in quotes
""")


@pytest.mark.parametrize("name", ["family", "tiers", "ledger"])
def test_an_editor_can_use_the_schema(name):
    Draft202012Validator.check_schema(resources.schema(name))


WORDS = st.sampled_from(["judgments", "J-01", "judgment", "owner", "artifact", "D", "x", ""])
TREES = st.recursive(WORDS, lambda part: st.lists(part) | st.dictionaries(WORDS, part))
ROWS = st.fixed_dictionaries({"judgment": WORDS, "owner": WORDS}, optional={"artifact": TREES})


@given(TREES | ROWS.map(lambda row: {"judgments": {"J-01": row}}))
def test_what_is_accepted_fits_the_schema_and_what_fits_is_accepted(tree):
    validator = Draft202012Validator(resources.schema("ledger"))
    value, _, found = read(json.dumps(tree), "ledger")
    assert not validator.is_valid(tree) if found else validator.is_valid(value)


@given(st.text("ab:- \n\r\t[]{},'\"#&*|>?!%\\中😀"))
def test_any_text_gives_a_value_or_findings_that_point_into_it(text):
    source = SourceText("a.yaml", text)
    value, _, found = load_yaml(source, "rules")
    assert (value is None) == bool(found)
    assert all(text[slice(*source.extent(f.span))] == f.span.text for f in found)
