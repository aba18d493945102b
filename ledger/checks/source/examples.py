"""Whether rules have examples, and agree with them."""

import re
from collections.abc import Iterator, Sequence

from ledger.checks.registry import check
from ledger.checks.source.patterns import runnable
from ledger.engine.base import contract
from ledger.engine.base.findings import Finding, Related, Verdict
from ledger.engine.base.spans import SourceText, Span
from ledger.model.family import Card, Family, Rule

#: A paragraph that cannot change how the one after it is read.
_ONE_PLAIN_LINE = re.compile(r"[^\W_][^\n<]*")
_BY_POSITION = ("opening", "raw")


@check("error")
def example_mismatch(family: Family) -> Iterator[Finding]:
    """A rule disagrees with its own examples, or a card's good example breaks a rule.

    A rule must fire on each bad example and on no good one. A card's good example is what writers
    imitate, so it must pass every error-level pattern rule. Lint runs no program of yours: the
    examples of `command` rules run in `verify`.
    """
    # The engine is slow to import, and linting hand-written skills has no use for it.
    from ledger.engine.run.examples import mismatches

    rules = runnable(family.rules)
    for mismatch in mismatches(rule.spec for rule in rules):
        rule = family.declared["rule"][mismatch.rule]
        at = rule.place.at("examples", mismatch.side, mismatch.index).span
        yield Finding(at, mismatch.why, help="mend the rule, or the example")
    gates = [r for r in rules if r.kind.has_matches and r.kind.level == "error"]
    yield from _broken_by_cards(gates, family)


def _broken_by_cards(gates: Sequence[Rule], family: Family) -> Iterator[Finding]:
    cases = [(card, n, good.text) for card in family.cards for n, good in enumerate(card.spec.good)]
    verdicts = _verdicts([rule.spec for rule in gates], [text for _, _, text in cases])
    for card, index, text in cases:
        example, verdict = card.place.at("good", index).span, verdicts.get(text, Verdict())
        if verdict.refusals:
            yield Finding(example, f"this example could not be checked: {verdict.refusals[0]}")
        for hit in verdict.errors:
            rule = family.declared["rule"][hit.id]
            if _share_a_role(card, rule):
                yield Finding(
                    _within(example, hit.span) if example.text == text else example,
                    f"this good example of `{card.id}` breaks `{rule.id}`: {hit.message}",
                    help="reword the example, or add an exception to the rule",
                    related=(Related(rule.span, "the rule"),),
                )


def _verdicts(gates: list[contract.Rule], texts: list[str]) -> dict[str, Verdict]:
    """The verdict on each text. Plain ones are first screened as one, to avoid quadratic time."""
    plain = {text: None for text in texts if _ONE_PLAIN_LINE.fullmatch(text)}
    joined = "\n\n".join(plain)
    verdicts = _check(gates, [joined, *(text for text in texts if text not in plain)])
    screen = verdicts.get(joined, Verdict())
    fired = {finding.id for finding in screen.findings}
    suspects = [g for g in gates if screen.refusals or g.id in fired or g.scope in _BY_POSITION]
    return {**verdicts, **_check(suspects, list(plain))}


def _check(gates: list[contract.Rule], texts: list[str]) -> dict[str, Verdict]:
    from ledger.engine.run.batch import Job, check_texts

    jobs = [Job(SourceText("example.md", text)) for text in texts]
    return dict(zip(texts, check_texts(gates, jobs), strict=True)) if gates and any(texts) else {}


def _share_a_role(card: Card, rule: Rule) -> bool:
    return not card.spec.roles or any(map(rule.spec.applies_to, card.spec.roles))


def _within(example: Span, hit: Span) -> Span:
    """A place in an example, as a place in its file."""
    if example.line != example.end_line:
        return example
    before = example.before + example.text[: hit.column - 1]
    after = example.text[hit.end_column - 1 :] + example.after
    start, end = example.column + hit.column - 1, example.column + hit.end_column - 1
    return Span(example.path, example.line, start, example.line, end, hit.text, before, after)


@check("warning")
def untested_rule(family: Family) -> Iterator[Finding]:
    """A rule has no bad example.

    Nothing then shows that it can fire, and a rule that never fires looks just like clean text.
    A `context` rule only labels, and needs none.
    """
    for rule in family.rules:
        if rule.sound and not rule.spec.bad and not rule.kind.classifier:
            example = "a step" if rule.kind.judges_steps else "a text"
            yield Finding(
                rule.span,
                f"nothing shows that `{rule.id}` can fire",
                help=f"add {example} that breaks it, as `examples: {{bad: [...]}}`",
            )
