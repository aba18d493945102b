"""A family in, packages out. Nothing here touches the user's disk."""

from collections.abc import Mapping, Sequence

from ledger.compiler.contract import contract_of
from ledger.compiler.home import contract_files, gate_files, identity_file
from ledger.compiler.names import Variant, first_bad_name, variants_of
from ledger.compiler.roles import render_role
from ledger.compiler.targets import host_keys
from ledger.compiler.templates import Templates
from ledger.engine.base.files import SKILL_FILE
from ledger.engine.base.findings import Finding
from ledger.engine.base.installation import IDENTITY
from ledger.model.family import Family
from ledger.model.files import File
from ledger.model.package import Package


def compile_family(
    family: Family, *, with_engine: bool = True
) -> tuple[tuple[Package, ...], list[Finding]]:
    """Every package whose `SKILL.md` rendered. Lint needs no engine, and is quicker without."""
    by_role = {role.id: variants_of(family, role) for role in family.roles}
    variants = [variant for tiers in by_role.values() for variant in tiers]
    if bad_names := list(first_bad_name(family, variants)):
        return (), bad_names

    contract = contract_of(family)
    templates = Templates(family, contract)
    shared = contract_files(family, contract) if with_engine and family.home else {}
    packages: list[Package] = []
    findings: dict[Finding, None] = {}
    for variant in variants:
        rendered = render_role(variant, templates, host_keys(family, variant))
        findings.update({fault.finding: None for fault in rendered.faults})
        if any(fault.runaway for fault in rendered.faults):
            return tuple(packages), list(findings)
        if SKILL_FILE in rendered.files:
            files = rendered.files
            if variant.role.gated:
                files = _with_gate(family, variant, by_role, files, shared)
            packages.append(
                Package(
                    variant.name,
                    variant.role,
                    variant.tier,
                    files,
                    rendered.blocks,
                    rendered.source_maps,
                    rendered.citations,
                )
            )
    findings.update(dict.fromkeys(templates.faults_in_unrendered()))
    return tuple(packages), list(findings)


def _with_gate(
    family: Family,
    variant: Variant,
    by_role: Mapping[str, Sequence[Variant]],
    files: Mapping[str, File],
    contract: Mapping[str, File],
) -> dict[str, File]:
    home = variant
    if family.layout == "thin" and (tiers := by_role.get(family.home or "")):
        home = tiers[-1]
    own = {**files, **gate_files()}
    identity = identity_file(family, variant, home.name, by_role[variant.role.id], own)
    return {**own, IDENTITY: identity, **(contract if variant is home else {})}
