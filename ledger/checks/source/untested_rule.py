from collections.abc import Iterator

from ledger.checks.registry import check
from ledger.engine.base.findings import Finding
from ledger.model.family import Family


@check("warning")
def untested_rule(family: Family) -> Iterator[Finding]:
    """A rule has no bad example.

    Nothing then shows that it can fire, and a rule that never fires looks just like clean text.
    A `context` rule only labels, and needs none.
    """
    for rule in family.rules:
        if rule.sound and not rule.spec.bad and not rule.kind.classifier:
            yield Finding(
                rule.span,
                f"nothing shows that `{rule.id}` can fire",
                help="add a text that breaks it, as `examples: {bad: [...]}`",
            )
