"""The regular expressions of rules: whether they compile anywhere, and end in good time."""

from collections.abc import Iterable, Iterator

from ledger.checks.analysis.backtracking import backtracks_exponentially
from ledger.checks.analysis.rescanning import BOUNDED, rescanned_text
from ledger.checks.registry import check
from ledger.engine.base.findings import Finding
from ledger.loader.patterns import invalid_patterns, placed_patterns, why_invalid
from ledger.model.family import Family, Rule


@check("error")
def invalid_pattern(family: Family) -> Iterator[Finding]:
    """A pattern does not compile, or needs Python 3.11.

    A built package runs on Python 3.10, which has no possessive repeats (`a++`) or atomic groups
    (`(?>a)`). Write patterns in single quotes: in double quotes YAML reads `\\b` as a backspace.
    """
    yield from invalid_patterns(family.rules)


@check("error")
def slow_pattern(family: Family) -> Iterator[Finding]:
    """A pattern can take far longer than its text is long.

    Where a repeat can match one text in two ways, as in `(\\w+\\s?)+` or `(a|aa)+`, each further
    word doubles the time that a near miss takes. Repeats whose turns cannot overlap, such as
    `(\\w+\\s)+`, are fine.

    A pattern that reads a long run again from each place in it, as `\\d[\\d,.]*%` does in a row of
    numbers, takes four times as long on twice the text. That is a warning. A run that is a single
    word, as in `\\w+ing`, is not reported.
    """
    for rule in family.rules:
        for pattern, at in placed_patterns(rule):
            if why_invalid(pattern):
                continue
            if _is_slow(pattern, rule):
                yield Finding(
                    at,
                    f"a repeat in this pattern of `{rule.id}` can match one text in many ways",
                    help="drop the inner repeat, or make what separates its turns required",
                )
            elif text := rescanned_text(pattern, rule.kind.ignore_case):
                yield Finding(
                    at,
                    f"this pattern of `{rule.id}` takes quadratic time on runs like {text * 3!r}",
                    help=f"bound each repeat by {BOUNDED} or less, as `{{0,80}}` in place of `*`",
                    level="warning",
                )


def runnable(rules: Iterable[Rule]) -> list[Rule]:
    """The rules that lint may run. Each of the others has a finding already."""
    good = {
        rule.id: rule
        for rule in rules
        if rule.sound
        and not any(why_invalid(p) or _is_slow(p, rule) for p, _ in placed_patterns(rule))
    }
    return [
        rule for rule in good.values() if all(id in good for _, id in rule.kind.counted_rules())
    ]


def _is_slow(pattern: str, rule: Rule) -> bool:
    return backtracks_exponentially(pattern, rule.kind.ignore_case)
