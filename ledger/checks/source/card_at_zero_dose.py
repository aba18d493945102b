import re
from collections.abc import Iterator, Sequence

from ledger.checks.registry import check
from ledger.checks.source.residence import first_line_of
from ledger.engine.base.files import SKILL_FILE
from ledger.engine.base.findings import Finding
from ledger.engine.base.spans import Span
from ledger.loader.names import bare_ids
from ledger.model.family import Family
from ledger.model.package import Package


@check("error")
def card_at_zero_dose(family: Family, packages: Sequence[Package]) -> Iterator[Finding]:
    """The `SKILL.md` of a tier with no passes names a card.

    No reviewer runs at that tier, so the card's name promises a check that nobody makes.
    """
    for package in packages:
        if package.tier.spec.passes or not package.tier.sound:
            continue
        named = dict.fromkeys(id for id, _ in bare_ids(package.skill_text))
        for card in filter(family.declared["card"].__contains__, named):
            for span in _origins(card, package, family):
                yield Finding(
                    span,
                    f"`{card}` is named at `{package.tier.id}`, where no reviewer reads it",
                    help="put the mention inside `{% if tier.passes %}`, or reword it",
                )


def _origins(card: str, package: Package, family: Family) -> list[Span]:
    """Of the places that cite the card, those that the rendered text came from."""
    template = first_line_of(package.role)
    blocks = (family.files.get(name) for name in package.blocks.get(SKILL_FILE, ()))
    paths = {template.path, *(block.path for block in blocks if block)}
    cited = [citation.span for citation in family.citations if citation.id == card]
    calls = {(c.span.path, c.span.line) for c in package.citations if c.id == card}
    lines = [line for line in package.skill_text.splitlines() if card in dict(bare_ids(line))]
    written = sorted(span for span in cited if span.path in paths)
    shown = [span for span in written if any(_could_give(span, line) for line in lines)]
    ran = [span for span in shown if "card(" not in span.before or (span.path, span.line) in calls]
    values = [s for s in cited if s.path.endswith(("family.yaml", "tiers.yaml"))]
    return ran or shown or sorted(values)[:1] or [template]


def _could_give(span: Span, rendered: str) -> bool:
    """Whether the fixed text on either side of a citation stands in a rendered line."""
    before = re.sub(r".*[}%]\}|\{[{%].*", "", span.before)
    in_code = re.search(r"\{[{%](?!.*[}%]\})", span.before)
    after = re.split(r"[}%]\}", span.after, maxsplit=1)[-1] if in_code else span.after
    after = re.split(r"\{[{%#]", after)[0]
    return before.strip() in rendered and after.strip() in rendered
