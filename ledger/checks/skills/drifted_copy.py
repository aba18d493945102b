from collections.abc import Iterator

from ledger.checks.registry import check
from ledger.checks.skills.copies import copies_in
from ledger.checks.skills.differences import differences
from ledger.engine.findings import Finding, Related
from ledger.model.family import Family
from ledger.model.skill import Skill


@check("warning")
def drifted_copy(skills: tuple[Skill, ...], family: Family | None = None) -> Iterator[Finding]:
    """Two hand-written files hold nearly the same paragraph.

    It was pasted, and then one copy was edited: the skills now give different instructions, and
    nobody decided that they should. The finding shows the words that differ. Copies that differ
    only in naming their own skill are left alone.
    """
    copies = copies_in(skills, family)
    for key, variants in copies.alike.items():
        first, *same = (span for place in copies.places[key] for span in place.spans())
        drifted = []
        for variant in variants:
            spans = [span for place in copies.places[variant] for span in place.spans()]
            elsewhere = [span for span in spans if span.path != first.path]
            if elsewhere and (difference := differences(first, elsewhere[0])):
                drifted += [Related(span, difference) for span in elsewhere]
        if drifted:
            yield Finding(
                first,
                f"a copy of this paragraph has drifted: it {drifted[0].label}",
                help="decide which is right, and keep the text in one place",
                related=(*drifted, *(Related(span, "agrees with this one") for span in same)),
            )
