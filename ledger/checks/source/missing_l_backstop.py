from collections.abc import Iterator

from ledger.checks.analysis.means import has_card
from ledger.checks.registry import check
from ledger.engine.base.findings import Finding, Related
from ledger.model.family import Family


@check("error")
def missing_l_backstop(family: Family) -> Iterator[Finding]:
    """A row relies on a word list or a pattern, and names no card.

    A list cannot see new words, so a reviewer must. This holds for every row but an H row that has
    a `wordlist`, `substitution` or `regex` artifact. Where the list is complete, waive the check:
    the ledger's table then shows your reason, and a false backstop is worse than none.
    """
    patterns = {rule.id for rule in family.rules if rule.kind.sees_only_listed}
    for row in family.judgments:
        blind = [cited for cited in row.artifacts if cited.id in patterns]
        caught = has_card((*row.artifacts, *row.backstops), family)
        if row.sound and row.spec.owner != "H" and blind and not caught:
            yield Finding(
                row.span,
                f"nothing catches the wording that `{blind[0].id}` misses",
                help=f"name a card as the `backstop` of {row.id}; if the list is complete, say so: "
                "`# ledger: ignore[missing-l-backstop] reason`",
                related=tuple(Related(cited.span, "sees only what it lists") for cited in blind),
            )
