import pytest
from inline_snapshot import snapshot

from ledger.checks.source.patterns import invalid_pattern, slow_pattern
from tests.sources import findings, lint


def rule(*patterns):
    quoted = ", ".join("'" + pattern.replace("'", "''") + "'" for pattern in patterns)
    return f"  r: {{kind: regex, message: m, patterns: [{quoted}], examples: {{bad: [x]}}}}\n"


def test_a_pattern_must_compile_on_every_python_that_runs_a_package():
    swap = '  s: {kind: substitution, regex: true, message: m, swap: {"\\bso": thus}}\n'
    assert lint(invalid_pattern, rules=rule("(a", "a++", "(?>a)") + swap) == snapshot("""\
rules.yaml:16:44 invalid-pattern: this pattern does not compile: missing ), unterminated subpattern at position 0
  help: to match a bracket or another special character, put a backslash before it
rules.yaml:16:50 invalid-pattern: this pattern needs a newer Python than the 3.10 on which packages run
  help: write it with no possessive repeat, atomic group or `\\z`
rules.yaml:16:57 invalid-pattern: this pattern needs a newer Python than the 3.10 on which packages run
  help: write it with no possessive repeat, atomic group or `\\z`
rules.yaml:17:60 invalid-pattern: in double quotes, `\\b` is a backspace
  help: put the pattern in single quotes
""")


def test_what_only_looks_possessive_is_valid():
    assert lint(invalid_pattern, rules=rule(r"C\++", "[*+]+", r"\(?>", r"\\z")) == ""


def test_a_slow_pattern_is_reported_at_the_pattern():
    assert lint(slow_pattern, rules=rule("(a+)+b")) == snapshot("""\
rules.yaml:16:44 slow-pattern: a repeat in this pattern of `r` can match one text in many ways
  help: drop the inner repeat, or make what separates its turns required
""")


@pytest.mark.parametrize(
    "pattern",
    [
        *(r"(\w+\s?)*$", r"(a*)*b", r"(a|aa)+$", r"(a|a)*b", r"(\d|\w\w?)+!", r"(.*,)*x"),
        *(r"(x+x+)+y", r"(a{1,3})+b", r"(?=(\s*\S+)+$)", r"(\w+\s*){1,40}!", r"(a+|Ab?)*c"),
        r"([一-龥]+的?)+。",
    ],
)
def test_a_repeat_that_is_ambiguous_is_slow(pattern):
    assert lint(slow_pattern, rules=rule(pattern))


@pytest.mark.parametrize(
    "pattern",
    [
        *(r"(\w+\s)+$", r"(?:[a-z]+-)*[a-z]+", r"\d{1,3}(,\d{3})*", r"(\d{2})+x", r"(ab|ac)+"),
        *(r"(\b\w+\b\s*)+!", r'"([^"\\]|\\.)*"', r"(\w+\s?){1,3}", r"(?:(?!end).)*", r"\w+\s*\w+"),
        *(r"(?:[^，。]+，)+", r"(\w+)(\s+\1)+", r"(?:\s+[A-Z]\w*)+"),
        *(r"(\w+\b\s*)+!", r"(\s*\b\w+)+!"),
    ],
)
def test_a_repeat_whose_turns_cannot_overlap_is_not(pattern):
    assert "in many ways" not in lint(slow_pattern, rules=rule(pattern))


@pytest.mark.parametrize(
    "pattern",
    [r"\d[\d,.]* ?%", r"\b\d[\d,.]*k", r"\s+$", r"if.*then", r"^a.*b.*c", r"(\w+\s)+$", r"<[^>]+>"],
)
def test_a_pattern_that_reads_a_run_again_is_quadratic(pattern):
    assert "takes quadratic time" in lint(slow_pattern, rules=rule(pattern))


@pytest.mark.parametrize(
    "pattern",
    [
        *(r"\d[\d,.]{0,24}%", r"(?<![\d,.])\d[\d,.]*%", r"\d[\d,.]*", r"^\s+$", r"\w+ing\b"),
        *(r"\bvery\s+\w+", r'"[^"]*"', r'".*"', r"TODO.*$", r"\d{1,3}(,\d{3})*", r"<[^<>]+>"),
    ],
)
def test_a_pattern_that_reads_each_run_once_is_not(pattern):
    assert lint(slow_pattern, rules=rule(pattern)) == ""


@pytest.mark.parametrize("pattern", ["(", "(a+)+b"])
def test_a_bad_pattern_is_not_run_on_its_examples(pattern):
    assert "example-mismatch" not in {finding.id for finding in findings(rules=rule(pattern))}
