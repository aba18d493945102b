from collections.abc import Iterator, Sequence

from ledger.checks.registry import check
from ledger.checks.source.residence import first_line_of
from ledger.engine.base.files import SKILL_FILE
from ledger.engine.base.findings import Finding
from ledger.engine.base.installation import GATE
from ledger.model.family import Family
from ledger.model.package import Package


@check("warning")
def missing_protocol(family: Family, packages: Sequence[Package]) -> Iterator[Finding]:
    """A role has a `mode`, and its `SKILL.md` never names the gate.

    The package ships the gate and passes its assertions, yet no agent is told to run it.
    """
    silent = {p.role.id: p.role for p in packages if p.role.spec.mode and GATE not in p.skill_text}
    for role in silent.values():
        rename = "" if f"{SKILL_FILE}.j2" in role.files else "rename this file to SKILL.md.j2, and "
        yield Finding(
            first_line_of(role),
            f"`{role.id}` has a mode, but nothing tells an agent to run its gate",
            help=f"{rename}call {{{{ protocol() }}}} where the steps belong",
        )
