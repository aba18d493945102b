from collections.abc import Iterator

from ledger.checks.analysis.means import is_a_person
from ledger.checks.registry import check
from ledger.checks.source.missing_d_backstop import missing_d_backstop
from ledger.checks.source.missing_l_backstop import missing_l_backstop
from ledger.engine.base.findings import Finding
from ledger.model.family import Family


@check("warning")
def false_backstop(family: Family) -> Iterator[Finding]:
    """A row's backstop is not a rule, a card or an H row.

    A file or another machine-made judgment catches nothing by being named, and the table would
    show a safety net that is not there.
    """
    told = {f.span for c in (missing_l_backstop, missing_d_backstop) for f in c.run(family)}
    for row in family.judgments:
        for cited in () if row.span in told else row.backstops:
            idle = cited.kind in ("file", "judgment") and not is_a_person(cited, family)
            if idle and family.defines(cited):
                yield Finding(
                    cited.span,
                    f"`{cited.id}` is not a rule, a card or an H row, so it catches nothing",
                    help="name the rule or the card that does the catching",
                )
